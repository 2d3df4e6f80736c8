#pragma once

#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/runs/lineage.h"
#include "engine/history/runs/references.h"
#include "engine/run/api/trainer.h"

namespace espalier::formats {

struct CheckpointExport;

struct ExportRequest {
    history::Reference what;
    std::string format;
    Path out;
    bool replace = false;
};

struct ExportFormat {
    std::string name;
    std::string extension; ///< Includes the dot; empty for a folder.
    std::string description;

    /// A format that exports a checkpoint sets this function, which writes a single file.
    void (*writeCheckpoint)(const CheckpointExport&) = nullptr;

    /// A format that exports a run's records sets this function, and needs no checkpoint.
    void (*writeLineage)(history::Workspace&, const history::Lineage&, const ExportRequest&) = nullptr;

    /// Returns why a run of this trainer cannot be exported in this format, or an empty string if it can. The
    /// pointer is null if every run can.
    std::string (*obstacle)(const run::TrainerType&, const history::Run&) = nullptr;

    /// A format that exports a checkpoint as several files sets this function.
    void (*writeFolder)(history::CheckpointReader&, store::Files&, const Path& folder,
                        bool replace) = nullptr;
};

const std::vector<ExportFormat>& exportFormats();

/// The formats in which `run` can be exported, with a checkpoint or without one.
std::vector<ExportFormat> exportFormatsFor(const run::Registry& registry, const history::Run& run,
                                           bool hasCheckpoint);

/// The format that a file's extension stands for, or null.
const ExportFormat* formatOfFile(const Path& file);

/// Refuses a path that is one of the workspace's own files.
void requireOutside(const history::Workspace& workspace, const Path& out);

/// Writes the file whole or not at all. Returns what the user should know, if anything.
std::string exportTo(history::Workspace& workspace, const run::Registry& registry,
                     const ExportRequest& request);

/// Exports each run's best checkpoint, or else its newest, into `folder` under the run's name. A run that is
/// refused stops no other. Returns the refusals and notices, each with its run's name.
std::vector<std::string> exportEach(history::Workspace& workspace, const run::Registry& registry,
                                    std::span<const RunId> runs, const std::string& format, bool best,
                                    const Path& folder, const std::function<bool(std::size_t done)>& goesOn);

} // namespace espalier::formats
