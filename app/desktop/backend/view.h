#pragma once

#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/run/api/trainer.h"
#include "widgets/plot/drawing.h"
#include "widgets/timeline/lane.h"
#include "widgets/views/compare_table.h"

#include <set>

// What the window knows of a workspace: plain values, read on another thread.
namespace espalier {

enum class Tab : std::uint8_t { Plots, Compare, Watch, Log };

/// Which runs are listed, and in what order.
struct ListOptions {
    std::string filter;
    std::string sortBy = ":created"; ///< Or :name, :score, :step, :state, or a setting's key.
    bool descending = true;
    bool withArchived = false;
    std::set<RunId> folded;
    std::set<RunId> deleted; ///< Runs that are in the trash.

    bool operator==(const ListOptions&) const = default;
};

/// What the tabs and the timeline need.
struct Scope {
    /// For groupBy: runs that differ in nothing but their seed.
    static constexpr std::string_view seeds = ":seeds";

    Tab tab = Tab::Plots;
    std::set<std::string> metrics; ///< The metrics whose plots are in view.
    Measure measure = Measure::Steps;
    std::optional<StepRange> zoom;
    std::string groupBy;
    bool allSettings = false; ///< Compares all settings, and not only those that differ.

    bool operator==(const Scope&) const = default;
};

/// What the window is looking at, and so what has to be read.
struct Focus {
    RunId run;
    CheckpointId checkpoint;
    std::set<RunId> selected; ///< If several runs are selected, they are shown instead of the run's family.
    std::map<RunId, bool> overrides;     ///< Runs shown or hidden by hand.
    std::multiset<CheckpointId> pending; ///< Checkpoints that open forms start from.
    Settings preview;                    ///< Changes to the run's retention that are not applied yet.
    ListOptions list;
    Scope scope;

    bool operator==(const Focus&) const = default;
};

struct RunInfo {
    history::Run run;     ///< Perhaps with only the settings that listBriefly() gives.
    history::Score score; ///< The newest value of its best metric.
    double scoredAt = 0;
};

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

    bool operator==(const ListEntry&) const = default;
};

/// The focused run.
struct RunView {
    history::Run run;
    history::Score score;
    std::string parentName;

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
};

/// The steps of a run's artifacts, by key.
struct Album {
    RunId run;
    QString name;
    std::shared_ptr<const std::map<std::string, std::vector<std::int64_t>>> steps;
    std::int64_t colour = 0;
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
    std::vector<history::Run> ended; ///< The runs that have ended since the last view.
    int running = 0;
    int queued = 0;

    std::optional<RunView> current;
    std::optional<history::Checkpoint> newest; ///< The newest valid checkpoint in the focused run's lineage.
    std::int64_t keptBytes = 0;                ///< What the focused run's checkpoints take.
    std::optional<CheckpointView> checkpoint;
    history::PolicyLoss preview;

    // These describe the runs that are shown:
    std::vector<RunId> shown;
    std::vector<Lane> lanes;
    std::vector<PlotData> plots;
    StepRange whole;
    std::vector<std::string> settingKeys;
    std::set<std::string> differing;
    std::set<RunId> playable;

    // Each of these is filled only while its tab is open:
    std::shared_ptr<const Comparison> comparison;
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
};

} // namespace espalier
