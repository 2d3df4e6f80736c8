#pragma once

#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/run/api/trainer.h"

// Checking a built-in trainer's inputs before it starts: environments, data and weights.
namespace espalier::run {

/// The argument that each of TrainerType::inputChecks gets in turn. A check refuses by throwing.
struct InputCheck {
    const ProbeRequest& request;
    ProbeResult& result;

    /// The settings with the changes applied. The last launch's findings stand until a check replaces them.
    Settings settings;

    [[nodiscard]] bool fromCheckpoint() const { return !request.stateFrom.empty(); }
    [[nodiscard]] bool changes(const std::string& key) const;

    /// The settings with which the checkpoint was saved.
    [[nodiscard]] Settings savedWith() const;

    /// Makes the path in the setting `key` absolute. A relative path starts at the recipe's folder, or at the
    /// working folder if this launch changes the setting.
    Path anchor(const std::string& key);

    /// Opens the checkpoint that `reference` names, and leases it until the run ends. A refusal blames `key`.
    /// While a run leaves `key` unchanged, the id recorded in the setting `finding` replaces `reference`.
    std::unique_ptr<history::CheckpointReader> open(const std::string& key, std::string_view reference,
                                                    const std::string& finding = {});
};

/// Runs the type's input checks. A refusal becomes the result's objection, and another Error its failure.
ProbeResult inspect(const TrainerType& type, const ProbeRequest& request);

/// How the inputs of a run that is training have changed since it began; empty if they have not.
std::string changeOfInputs(history::Workspace& workspace, const TrainerType& type, const history::Run& run);

/// Formats the rows as lines of text, with the columns aligned.
std::string alignedText(const std::vector<std::vector<std::string>>& rows);

} // namespace espalier::run
