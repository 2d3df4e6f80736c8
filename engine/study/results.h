#pragma once

#include "engine/core/statistics.h"
#include "engine/study/groups.h"
#include "engine/study/text_table.h"

// One metric's statistics for each group of runs.
namespace espalier::study {

/// Which of its values stands for a run.
struct Moment {
    enum class Kind : std::uint8_t { Last, Best, Step };

    Kind kind = Kind::Last;
    std::int64_t step = 0;

    /// Takes last, best or a step.
    static Moment parse(std::string_view text);

    bool operator==(const Moment&) const = default;
};

/// At a step, this is the last value by then, of a run that has come that far. What a fork has inherited is
/// its parent's sample, and does not count.
history::Score sampleOf(history::Catalog& catalog, const history::Run& run, const history::Ranking& ranking,
                        const Moment& moment);

struct GroupResult {
    Group group;
    std::vector<double> values;  ///< Finite and ascending. The members that have no such value are left out.
    std::string caveat;          ///< What a reader should know: which runs are left out, or end early.
    std::int64_t unfinished = 0; ///< How many of the values are from runs that have not reached their end.
};

std::vector<GroupResult> resultsOf(Runs runs, std::vector<Group> groups, const Moment& moment,
                                   const std::function<history::Score(const history::Run&)>& sample);

/// Every statistic by the name that it has in JSON and CSV. One that needs more values than there are is
/// none.
std::vector<std::pair<std::string, Value>> statisticsOf(const GroupResult& result, Estimator& estimator);

/// A table for people has one statistic, rounded, with the best in bold. One for a spreadsheet has all,
/// exactly.
TextTable tableOf(std::span<const GroupResult> results, const std::string& metric,
                  std::optional<bool> lowerIsBetter, Statistic statistic, TextTable::Format format);

} // namespace espalier::study
