#pragma once

#include "engine/core/id.h"
#include "engine/core/settings.h"
#include "engine/core/statistics.h"
#include "widgets/plot/step_axis.h"
#include "widgets/study/study_data.h"

#include <set>

// What the window asks of a workspace.
namespace espalier {

enum class Tab : std::uint8_t { Plots, Study, Groups, Compare, Watch, Log };

/// Which runs are listed, and in what order.
struct ListOptions {
    std::string project; ///< Empty for all runs.
    std::string sweep;   ///< If it is set, the project does not matter.
    std::string filter;
    std::string sortBy = ":created"; ///< A column's key.
    bool descending = true;
    bool withArchived = false;
    std::set<RunId> folded;
    std::set<RunId> deleted; ///< Runs that are in the trash.

    bool operator==(const ListOptions&) const = default;
};

/// How the listed runs are set side by side.
struct StudyOptions {
    bool asTable = false;             ///< The table is open, and then all listed runs are shown.
    std::vector<std::string> columns; ///< Empty to let them choose themselves.
    std::set<std::string> flipped; ///< The table's headings that are folded or unfolded against their habit.
    Brushes brushes;               ///< They narrow the listed runs further while the table is open.
    std::vector<std::string> groupBy; ///< As a study::Grouper takes them; empty for no groups.
    Statistic statistic = Statistic::Confidence;
    std::string
        colourBy; ///< :score, :name or a setting's key. Empty is by name for a few runs, else by score.

    // These two are for the Groups tab:
    std::string metric; ///< Empty for the runs' best metric.
    std::string moment;

    bool operator==(const StudyOptions&) const = default;
};

/// What the tabs and the timeline need.
struct Scope {
    Tab tab = Tab::Plots;
    std::set<std::string> metrics; ///< The metrics whose plots are in view.
    Measure measure = Measure::Steps;
    std::optional<StepRange> zoom;
    bool allSettings = false; ///< Compares all settings, and not only those that differ.

    bool operator==(const Scope&) const = default;
};

/// What the window is looking at, and so what has to be read.
struct Focus {
    RunId run;
    CheckpointId checkpoint;
    std::set<RunId> selected;            ///< If several runs are selected, only they are shown.
    std::map<RunId, bool> overrides;     ///< Runs shown or hidden by hand.
    std::multiset<CheckpointId> pending; ///< Checkpoints that open forms start from.
    std::multiset<RunId> resuming;       ///< Runs whose resume is being planned, or has its form open.
    Settings preview;                    ///< Changes to the run's retention that are not applied yet.
    ListOptions list;
    StudyOptions study;
    Scope scope;

    bool operator==(const Focus&) const = default;
};

} // namespace espalier
