#pragma once

#include "app/desktop/backend/focus.h"
#include "app/desktop/backend/queue_rows.h"
#include "app/desktop/backend/study_view.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/run/api/trainer.h"
#include "widgets/plot/drawing.h"
#include "widgets/timeline/lane.h"
#include "widgets/views/compare_table.h"

#include <set>

// What the window knows of a workspace: plain values, read on another thread.
namespace espalier {

/// Returns whether the run can be resumed as it is.
inline bool hasStepsLeft(const history::Run& run) {
    return !run.active() && run.state != history::RunState::Finished && !run.sideBranch;
}

struct ListEntry {
    std::shared_ptr<const RunInfo> info;
    int depth = 0;
    int descendants = 0;
    bool folded = false;
    bool shown = false;
    Tint colour = {};

    bool operator==(const ListEntry&) const = default;
};

/// The focused run.
struct RunView {
    history::Run run;
    history::Score score;
    std::string parentName;
    bool waiting = false; ///< As in RunInfo.

    /// Why this version can only list the run: a newer one made it, with a trainer or a setting of its own.
    std::string unusable;

    // These are set only if the run is usable:
    history::Lineage lineage;
    std::shared_ptr<const history::PrunePlan> plan;
};

struct CheckpointView {
    history::PrunePlan::Entry entry;
    history::Footprint footprint;
    std::string inexact; ///< Why resuming it on this machine would not be exact.
    int forks = 0;       ///< How many forks keep it.
    std::string away;    ///< The machine that has its data, unless that is here.
};

/// The steps of a run's artifacts, by key.
struct Album {
    RunId run;
    QString name;
    std::shared_ptr<const std::map<std::string, std::vector<std::int64_t>>> steps;
    Tint colour = {};
};

struct WorkspaceView {
    /// No more runs than this are drawn, whatever is selected.
    static constexpr std::size_t mostShown = 1000;

    Focus focus;
    bool complete = true; ///< False while there is more to read; another view follows at once.

    std::vector<ListEntry> list; ///< Each run comes after its parent.
    std::size_t runCount = 0;    ///< Counts all runs, listed or not.
    std::size_t matchCount = 0;
    std::size_t notShown = 0; ///< Counts the runs left out for being beyond mostShown.
    std::string filterError;
    RunId replacement; ///< A run to focus, if the focused one is not listed.
    std::vector<std::shared_ptr<const RunInfo>> selection;
    std::vector<history::Run> ended;            ///< The runs that have ended since the last view.
    std::vector<history::Run> alerted;          ///< The runs that have raised an alert since the last view.
    std::optional<std::int64_t> selectionFrees; ///< The bytes that deleting the selected runs would free.
    std::shared_ptr<const Collections> collections = std::make_shared<Collections>();
    std::vector<sweep::Sweep> sweeps;
    std::map<std::string, std::string> savedViews;
    std::shared_ptr<const RunTable> table; ///< Null while the table is closed.
    int running = 0;
    int queued = 0;
    std::vector<QueueRow> queue;

    std::optional<RunView> current;
    std::optional<history::Checkpoint> newest;  ///< The newest valid checkpoint in the focused run's lineage.
    std::optional<history::Checkpoint> healthy; ///< The newest from before the trouble that its alert names.
    std::int64_t keptBytes = 0;                 ///< What the focused run's checkpoints take.
    std::optional<CheckpointView> checkpoint;
    history::PolicyLoss preview;

    // These describe the runs that are shown:
    std::vector<RunId> shown;
    std::vector<Lane> lanes;
    std::vector<PlotData> plots;
    StepRange whole;
    std::set<RunId> playable;
    QHash<QString, double> lit; ///< In a sweep, up to which step each ancestor of the focused run trained it.

    // While the table is open, these describe all listed runs, and else those that are shown:
    std::shared_ptr<const study::Variation> variation = std::make_shared<study::Variation>();
    std::shared_ptr<const Colouring> colouring = std::make_shared<Colouring>();

    // Each of these is filled only while its tab is open:
    std::shared_ptr<const Comparison> comparison;
    std::shared_ptr<const StudyView> studied; ///< It is also filled while there is a brush.
    std::shared_ptr<const GroupsView> groups;
    std::vector<Album> albums;
    QString log;

    std::vector<run::DeviceInfo> devices;
    std::int64_t bytes = 0;
    std::int64_t freeBytes = 0;
    bool writable = false;

    /// Returns the focused run, or null if there is none or it is unusable.
    [[nodiscard]] const RunView* focused() const {
        return current && current->unusable.empty() ? &*current : nullptr;
    }

    /// The selected checkpoint, else the newest.
    [[nodiscard]] std::optional<history::Checkpoint> target() const {
        return checkpoint ? checkpoint->entry.checkpoint : newest;
    }

    /// The focused run's step at a place on the axis.
    [[nodiscard]] std::int64_t stepAt(double place) const;

    /// The nearest step at which the focused run is known to have ended an iteration, so that a replay can
    /// stop there.
    [[nodiscard]] std::int64_t boundaryNear(double place) const;

    /// The focused run's nearest stored checkpoint, if one is within `reach` on the axis.
    [[nodiscard]] CheckpointId checkpointNear(double place, double reach) const;

    [[nodiscard]] const sweep::Sweep* sweepNamed(const std::string& name) const;
};

} // namespace espalier
