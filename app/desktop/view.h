#pragma once

#include "engine/history/checkpoint_data.h"
#include "engine/history/pruning.h"
#include "engine/run/trainer.h"
#include "widgets/curve.h"

#include <set>

// What the window knows of a workspace: plain values, read on another thread.
namespace espalier {

/// What the window is looking at, and so what has to be read.
struct Focus {
    Id run;
    Id checkpoint;
    std::map<Id, bool> overrides; ///< Runs shown or hidden by hand. Otherwise the run's family is shown.
    std::multiset<Id> pending;    ///< Checkpoints that open forms start from.
    Settings preview;             ///< Changes to the run's retention that are not applied yet.

    bool operator==(const Focus&) const = default;
};

struct RunView {
    Run run;
    int depth = 0;
    Score score; ///< The newest value of its best metric.
    bool shown = false;

    /// Why this version can only list it: a newer one made it, with a trainer or a setting of its own.
    std::string unusable = {};

    // Only for the focused run and those that are shown, if usable:
    Line line = {};
    PrunePlan plan = {};
    std::map<std::string, CurvePoints> curves = {};
};

struct CheckpointView {
    PrunePlan::Entry entry;
    Footprint footprint;
    std::string inexact; ///< Why resuming it on this machine would not be exact.
    int forks = 0;       ///< How many forks keep it.
};

struct WorkspaceView {
    Focus focus;
    std::vector<RunView> runs; ///< Each after its parent.

    std::optional<Checkpoint> newest; ///< The newest sound checkpoint on the focused run's line.
    std::int64_t keptBytes = 0;       ///< What the focused run's checkpoints take.
    std::optional<CheckpointView> checkpoint;
    PolicyLoss preview;

    std::vector<DeviceInfo> devices;
    std::int64_t bytes = 0;
    std::int64_t freeBytes = 0;
    bool writable = false;

    [[nodiscard]] const RunView* find(const Id& run) const;
    /// Null also if that run is unusable.
    [[nodiscard]] const RunView* focused() const;

    /// The selected checkpoint, else the newest.
    [[nodiscard]] std::optional<Checkpoint> target() const;
};

} // namespace espalier
