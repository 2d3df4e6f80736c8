#include "app/desktop/backend/table_layout.h"

#include "widgets/style/format.h"

#include <algorithm>
#include <ranges>

namespace espalier {
namespace {

using Rows = std::vector<RunTable::Row>;

const RunTable::Row& bestOf(const Rows& members) {
    const history::Ranking ranking = members.front().info->ranking;
    std::vector<history::Score> scores;
    for (const RunTable::Row& row : members) {
        scores.push_back(row.info->run.dropped || row.info->run.state == history::RunState::Failed
                             ? std::nullopt
                             : row.info->score);
    }
    const std::vector<std::size_t> order = ranking.order(scores, 1);
    return members[order.empty() ? 0 : order.front()];
}

/// Sizes and times add up. A group has the mean of a metric, and any other value that all of its runs share.
Value summaryOf(const Rows& members, const std::string& column) {
    const bool adds = column == ":size" || column == ":seconds";
    const bool averages = column == ":score" || metricOf(column);
    const Value first = cellOf(*members.front().info, *members.front().measures, column);
    double total = 0;
    double count = 0;
    for (const RunTable::Row& row : members) {
        const Value value = cellOf(*row.info, *row.measures, column);
        if (!adds && !averages && !sameValue(value, first)) {
            return {};
        }
        if (const double number = numberIn(value).value_or(HUGE_VAL); std::isfinite(number)) {
            total += number;
            ++count;
        }
    }
    return adds ? Value(total) : !averages ? first : count > 0 ? Value(total / count) : Value();
}

struct Section {
    RunTable::Heading heading;
    Rows members = {};
};

void add(RunTable& table, Section section, const StudyOptions& options) {
    RunTable::Heading& heading = section.heading;
    const bool isSweep = !heading.sweep.empty();
    RunTable::Row lead = isSweep ? bestOf(section.members) : section.members.front();
    heading.folded = isSweep != options.flipped.contains(heading.key);
    for (const std::string& column : table.columns) {
        const bool ofBest = isSweep && column != ":size" && column != ":seconds" && column != ":state";
        heading.cells.push_back(ofBest ? cellOf(*lead.info, *lead.measures, column)
                                       : summaryOf(section.members, column));
    }
    for (RunTable::Row& member : section.members) {
        heading.runs.push_back(member.info->run.id);
        member.indented = true;
    }
    lead.heading = std::make_shared<const RunTable::Heading>(heading);
    table.rows.push_back(lead);
    if (!heading.folded) {
        std::ranges::move(section.members, std::back_inserter(table.rows));
    }
}

} // namespace

std::vector<std::string> usualColumns(study::Runs runs, const study::Variation& variation) {
    constexpr std::size_t mostSettings = 10;
    std::vector<std::string> columns = {":name", ":state", ":score"};
    if (std::ranges::any_of(runs,
                            [&](const history::Run* run) { return run->recipe != runs.front()->recipe; })) {
        columns.emplace_back(":recipe");
    }
    std::ranges::copy(variation.chosen | std::views::take(mostSettings), std::back_inserter(columns));
    columns.insert(columns.end(), {":step", ":size", ":created"});
    return columns;
}

RunTable layOutTable(std::span<const RunIndex::Slot* const> runs, std::vector<std::string> columns,
                     const Colouring& colouring, const Focus& focus) {
    RunTable table{std::move(columns), runs.empty() ? history::Ranking() : runs.front()->info->ranking};
    // A section stands where its first run would.
    std::vector<Section> sections;
    std::map<std::string, std::size_t> places;
    for (const RunIndex::Slot* slot : runs) {
        const history::Run& run = slot->info->run;
        if (!table.ranking.metric.empty() && slot->info->ranking != table.ranking) {
            table.ranking = {};
        }
        const auto coloured =
            focus.study.groupBy.empty() ? colouring.runs.end() : colouring.runs.find(run.id);
        RunTable::Heading heading;
        if (coloured != colouring.runs.end()) {
            heading = {"group " + coloured->second.group.toStdString(), coloured->second.group};
        } else if (focus.study.groupBy.empty() && focus.list.sweep.empty() && !run.sweep.empty()) {
            heading = {"sweep " + run.sweep, qs(run.sweep), run.sweep};
        }
        const std::size_t place = heading.key.empty()
                                      ? sections.size()
                                      : places.try_emplace(heading.key, sections.size()).first->second;
        if (place == sections.size()) {
            sections.push_back({std::move(heading)});
        }
        sections[place].members.push_back(table.runs.emplace_back(RunTable::Row{slot->info, slot->measures}));
    }
    for (Section& section : sections) {
        if (section.heading.key.empty()) {
            table.rows.push_back(std::move(section.members.front()));
        } else {
            add(table, std::move(section), focus.study);
        }
    }
    return table;
}

} // namespace espalier
