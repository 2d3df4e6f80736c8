#pragma once

#include "engine/core/recipe.h"
#include "engine/history/runs/lineage.h"
#include "engine/history/runs/references.h"
#include "engine/run/api/trainer.h"

// Planning a start, a fork or a resume. A plan checks everything and opens nothing; Queue::submit
// carries it out. Planning a script runs it as far as espalier.connect(), which can take seconds.
namespace espalier::run {

struct LaunchOptions {
    std::string name;   ///< If empty, one is made from the recipe's or the parent's.
    std::string device; ///< If empty: auto for a start, else one like the checkpoint's.
    Settings changes;   ///< Text is parsed.
    std::optional<std::int64_t> until = {};
    std::function<bool(const std::string& question)> agrees = {}; ///< Consent to run a bundle's code.
    std::function<bool()> cancelled = {};

    /// Gives the workspace to a start whose settings name a checkpoint. It is called only then.
    std::function<history::Workspace&()> workspace = {};

    // As in ProbeRequest:
    bool trains = true;
    std::shared_ptr<ProbeCache> probes = {};
    bool keepsProcess = false; ///< A plan keeps the process in any case.
    bool apart = false;        ///< A fork is apart in any case.

    // For a start among several, so that auto chooses once for them all:
    std::vector<Settings> together = {}; ///< For the first run: how each run's settings differ from it.
    std::optional<Settings> like = {};   ///< For the other runs: the first run's fingerprint.

    std::optional<std::string> project = {}; ///< Of a new run. Without it, a fork joins its parent's.
};

struct Launch {
    history::Run
        run; ///< For a resume, the run as it was read; else only its name, trainer, recipe and project.
    history::Segment segment;
    bool renameIfTaken = false;
    std::optional<std::int64_t> until;

    /// Devices with the segment's fingerprint that the queue may take instead of its own.
    std::vector<std::string> alternatives = {};

    std::vector<std::string> notices = {}; ///< What the user should know: exactness, damage, side branches.
    std::vector<std::string> scheduleChanges = {}; ///< Not among the notices: a form has shown them already.

    /// The notices that tell of a slower device or path. A sweep shows only these.
    std::vector<std::string> slowdowns = {};

    std::shared_ptr<history::Lease> lease = {}; ///< Keeps the starting checkpoint until the segment opens.

    // These are copied from the ProbeResult:
    std::string diff = {};
    std::string failure = {};
    std::vector<std::shared_ptr<const void>> inputs = {};
    std::function<void(history::Catalog&, const SegmentId& segment)> record = {};
    std::shared_ptr<void> standby = {};

    [[nodiscard]] bool resumes() const { return !run.id.empty(); }
};

// The probe functions give a form what it needs before there is a plan: the settings that exist, with their
// values before any change. Of the changes, only those that say how to launch a script have an effect.
ProbeResult probeStart(const Registry& registry, const Recipe& recipe, const LaunchOptions& options);

enum class Continuation : bool { Fork, Resume };
ProbeResult probeContinuation(history::Workspace& workspace, const Registry& registry,
                              const history::Run& run, const std::optional<history::Checkpoint>& start,
                              Continuation continuation, const LaunchOptions& options);

/// Unless the options name a device, a run that trained over SSH goes on at the same machine. Plans apply
/// this.
LaunchOptions stayingRemote(history::Catalog& catalog, const history::Run& run,
                            const std::optional<history::Checkpoint>& start, LaunchOptions options);

Launch planStart(const Registry& registry, const Recipe& recipe, const LaunchOptions& options);
Launch planFork(history::Workspace& workspace, const Registry& registry, const history::Reference& from,
                const LaunchOptions& options);
Launch planResume(history::Workspace& workspace, const Registry& registry, const history::Reference& from,
                  const LaunchOptions& options);

/// The recipe of a fork that takes only the weights that match `pattern`, and begins at step 0.
Recipe recipeLoading(history::Workspace& workspace, const Registry& registry, const history::Reference& from,
                     const std::string& pattern);
Launch planLoadingFork(history::Workspace& workspace, const Registry& registry,
                       const history::Reference& from, const std::string& pattern, LaunchOptions options);

/// Whether a resume at `step` has work to do even with no steps left: what follows a script's loop.
bool epiloguePending(const TrainerType& type, const history::Run& run, std::int64_t step);

/// The recipe's trainer. An unknown trainer is refused with a message that names the recipe.
const TrainerType& recipeTrainer(const Registry& registry, const Recipe& recipe);

/// The settings that a fork at `step` starts with. They are those with which the run's lineage went on from
/// there, so an unchanged fork reproduces it, but with the run's present values for Change::Anytime settings.
Settings forkSettings(const TrainerType& type, const history::Run& run, const history::Lineage& lineage,
                      std::int64_t step);

/// Why going on from what `segment` saved, with its threads, would not be exact on this machine.
/// Empty if it would be.
std::string inexactHere(const Registry& registry, const TrainerType& type, const history::Segment& segment);

} // namespace espalier::run
