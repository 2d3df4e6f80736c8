#pragma once

#include "app/desktop/backend/columns.h"
#include "engine/study/results.h"
#include "engine/sweep/records.h"
#include "widgets/plot/legend.h"
#include "widgets/study/study_data.h"

#include <unordered_map>

// The parts of a WorkspaceView that describe many runs together.
namespace espalier {

/// The projects, sweeps and saved views to choose from, and the words that a filter can use.
struct Collections {
    std::map<std::string, std::int64_t> projects; ///< How many runs each has.
    std::map<std::string, std::int64_t> sweepSizes;
    std::set<std::string> tags;
    std::set<std::string> settings;
    std::set<std::string> metrics;

    bool operator==(const Collections&) const = default;
};

/// Each run's one colour, and what the colours mean.
struct Colouring {
    struct Entry {
        Tint tint;
        QString group = {};
    };

    std::unordered_map<RunId, Entry, std::hash<Id>> runs;
    Legend legend;
    bool byRun = true; ///< A colour only tells a run from the others.

    [[nodiscard]] Tint tintOf(const history::Run& run) const {
        const auto found = runs.find(run.id);
        return found != runs.end() ? found->second.tint : byRun ? Tint(run.colour) : Tint::neutral();
    }
};

struct RunTable {
    /// A row that stands for a sweep or a group.
    struct Heading {
        std::string key; ///< As in StudyOptions::flipped.
        QString title;
        std::string sweep; ///< Empty for a group.
        bool folded = false;
        std::vector<RunId> runs = {};
        std::vector<Value> cells = {}; ///< One for each column.
    };

    struct Row {
        std::shared_ptr<const RunInfo> info; ///< For a heading, that of its first or its best run.
        std::shared_ptr<const Measures> measures;
        std::shared_ptr<const Heading> heading = {};
        bool indented = false;
    };

    std::vector<std::string> columns;
    history::Ranking ranking; ///< Has no metric unless all runs are scored by the same.
    std::vector<Row> rows;
    std::vector<Row> runs; ///< All runs in order, folded or not.
};

struct StudyView {
    /// What the plots need of a run beside its line.
    struct Course {
        double from = 0; ///< The steps that the run itself has trained.
        double to = 0;
        bool hasFinalScore = false;
    };

    std::shared_ptr<const StudyData> data;
    std::vector<Course> courses; ///< One for each line.
    history::Ranking ranking;
    std::vector<std::pair<QString, double>> importance;
    QString whyNoImportance;
    std::shared_ptr<const RunInfo> best;
    std::int64_t alike = 0; ///< How many runs have that ranking.
    std::int64_t done = 0;  ///< How many runs have finished, failed or been dropped.
};

struct GroupsView {
    std::string metric;
    std::optional<bool> lowerIsBetter;
    std::vector<study::GroupResult> results;
    std::vector<Estimate> estimates; ///< One for each result.
    std::vector<QStringList> runs;   ///< The ids of each group's runs.
    study::TextTable table;          ///< Has a row for each result.
    QString problem;
    bool blamesMoment = false;
};

} // namespace espalier
