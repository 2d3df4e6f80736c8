#include "engine/data/tables/table_layout.h"

#include "engine/core/text.h"
#include "engine/data/tables/cells.h"
#include "engine/data/tables/names.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <span>

namespace espalier::data {
namespace {

constexpr std::size_t rowsToJudge = 200;
constexpr std::size_t cellsToCompare = 200'000;

/// The facts about a row that the search for the header needs.
struct Line {
    Rows::Place place;
    std::size_t width = 0;
    std::size_t fields = 0;
    std::string first = {};
    std::size_t filled = 0;
    bool namesTarget = false;
    bool hasNumber = false;
    bool followsGap = false;
};

std::vector<Line> firstLines(Rows rows, const std::string& target) {
    std::vector<Line> lines;
    for (Rows::Place place = rows.rest(); lines.size() < rowsToJudge && rows.next(); place = rows.rest()) {
        Line line{place, rows.width(), rows.fields().size(), std::string(rows.fields().front())};
        line.followsGap = rows.number() > place.before + 1;
        for (const std::string_view field : rows.fields()) {
            line.filled += field.empty() ? 0 : 1;
            line.hasNumber = line.hasNumber || isNumber(cellOf(field));
            line.namesTarget = line.namesTarget || (!target.empty() && nameKey(field) == target);
        }
        lines.push_back(line);
    }
    return lines;
}

std::int64_t countEvenRows(Rows rows) {
    std::map<std::size_t, std::int64_t> counts;
    std::int64_t most = 0;
    for (std::size_t i = 0; i < rowsToJudge && rows.next(); ++i) {
        if (rows.fields().size() > 1 && !rows.hasOpenQuote()) {
            most = std::max(most, ++counts[rows.fields().size()]);
        }
    }
    return most;
}

std::size_t usualWidth(const std::vector<Line>& lines) {
    std::map<std::size_t, int> counts;
    std::pair<int, std::size_t> usual;
    for (const Line& line : lines) {
        if (line.filled > 1) {
            usual = std::max(usual, {++counts[line.width], line.width});
        }
    }
    return usual.second;
}

/// Whether the rows below `header` each have one field more, and all begin differently.
bool haveRowNames(std::vector<Line>::const_iterator header, const std::vector<Line>& lines,
                  std::size_t width) {
    std::set<std::string> names;
    return header->width + 1 == width && header->filled == header->width && header + 1 != lines.end() &&
           std::all_of(header + 1, lines.end(), [&](const Line& line) {
               return line.fields >= width && names.insert(line.first).second;
           });
}

/// The header is the first row that is as wide as the data. The target's name can point to a narrower one
/// above that, or to one below a title as wide as the table.
Layout layoutWith(std::string_view text, char separator, Rows::Place start, const std::string& target) {
    const std::vector<Line> lines = firstLines({text, separator, start}, target);
    const std::size_t width = usualWidth(lines);
    auto header =
        std::ranges::find_if(lines, [&](const Line& line) { return line.filled > 1 && line.width >= width; });
    if (header == lines.end()) {
        return {separator, start};
    }
    const auto named =
        std::ranges::find_if(lines, [](const Line& line) { return line.filled > 1 && line.namesTarget; });
    if (!header->namesTarget && named != lines.end()) {
        const bool aboveNumbers = named + 1 != lines.end() && named[1].hasNumber;
        const bool belowTitle =
            named - header < 10 && !named->hasNumber && (named->followsGap || aboveNumbers);
        header = named < header || belowTitle ? named : header;
    }
    if (header != lines.begin() && !header->namesTarget && header->hasNumber && !header->followsGap &&
        haveRowNames(header - 1, lines, width)) {
        --header;
    }
    return {separator,
            header->place,
            header != lines.begin(),
            header->namesTarget,
            countEvenRows({text, separator, header->place}),
            width,
            haveRowNames(header, lines, width)};
}

Layout headlessWith(std::string_view text, char separator, Rows::Place start) {
    const std::vector<Line> lines = firstLines({text, separator, start}, {});
    const std::size_t width = usualWidth(lines);
    const auto first = std::ranges::find_if(
        lines, [&](const Line& line) { return line.filled > 1 && line.fields >= width; });
    if (first == lines.end()) {
        return {separator, start};
    }
    return {separator,
            first->place,
            first != lines.begin(),
            false,
            countEvenRows({text, separator, first->place}),
            width};
}

Layout bestLayout(std::string_view text, const std::function<Layout(char, Rows::Place)>& with) {
    const std::string_view first = text.substr(0, text.find('\n'));
    const std::string hint = lowered(first.substr(first.starts_with('"') ? 1 : 0, 5));
    if (hint.size() == 5 && hint.starts_with("sep=")) {
        return with(hint.back(), {first.size() + 1, 1});
    }
    // The comma comes late, because it also occurs within the numbers and names of the other kinds.
    Layout best = with('\t', {});
    for (const char separator : {';', '|', ','}) {
        const Layout other = with(separator, {});
        if (std::pair(other.namesTarget, other.evenRows) > std::pair(best.namesTarget, best.evenRows)) {
            best = other;
        }
    }
    // Spaces occur within all kinds, so they separate only where nothing else fits.
    const Layout spaced = with(' ', {});
    const bool fitsBetter = spaced.namesTarget == best.namesTarget
                                ? spaced.evenRows > 2 * best.evenRows
                                : spaced.namesTarget && spaced.evenRows + 1 >= best.evenRows;
    return fitsBetter ? spaced : best;
}

/// Whether the names are 0, 1, 2 and so on, as pandas gives them. An index before them has no name.
bool areCounted(std::span<const std::string> names) {
    names = names.subspan(names.front().empty() ? 1 : 0);
    std::size_t next = 0;
    return std::ranges::all_of(names,
                               [&](const std::string& name) { return name == std::to_string(next++); });
}

/// Whether the names are numbers that rise, as years and wavelengths do.
bool areRising(const std::vector<std::string>& names) {
    std::vector<double> numbers;
    for (const std::string& name : names) {
        if (isNumber(cellOf(name))) {
            numbers.push_back(numberOf(name, '.'));
        }
    }
    return numbers.size() >= 3 && std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end();
}

/// What a column holds below its supposed name.
struct Below {
    std::int64_t numbers = 0;
    std::int64_t words = 0;
    std::set<std::string, std::less<>> different;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;

    void add(std::string_view field) {
        if (const Cell cell = cellOf(field); isNumber(cell)) {
            ++numbers;
            least = std::min(least, numberOf(field, '.'));
            most = std::max(most, numberOf(field, '.'));
        } else if (cell == Cell::Word) {
            ++words;
            different.emplace(field);
        }
    }
};

} // namespace

Layout layoutOf(std::string_view text, const std::string& target) {
    return bestLayout(
        text, [&](char separator, Rows::Place start) { return layoutWith(text, separator, start, target); });
}

Layout layoutWithoutHeader(std::string_view text) {
    return bestLayout(
        text, [&](char separator, Rows::Place start) { return headlessWith(text, separator, start); });
}

bool looksLikeData(const std::vector<std::string>& names, Rows below) {
    std::vector<Below> columns(names.size());
    for (std::size_t cells = 0; cells < cellsToCompare && below.next(); cells += names.size()) {
        const std::vector<std::string_view>& fields = below.fields();
        if (fields.size() >= names.size() && !std::equal(names.begin(), names.end(), fields.begin())) {
            for (std::size_t i = 0; i < names.size(); ++i) {
                columns[i].add(fields[i]);
            }
        }
    }
    std::int64_t votes = 0;
    bool allWithin = true;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Below& column = columns[i];
        const Cell cell = cellOf(names[i]);
        if (column.numbers > column.words && cell == Cell::Word && !column.different.contains(names[i])) {
            return false;
        }
        if (column.numbers > column.words && isNumber(cell)) {
            ++votes;
            const double margin = column.most - column.least;
            allWithin &=
                std::abs(numberOf(names[i], '.') - std::midpoint(column.least, column.most)) <= margin;
        } else if (column.different.contains(names[i])) {
            ++votes;
        } else if (!names[i].empty() && std::ssize(column.different) * 2 <= column.words) {
            --votes; // A category would recur. An identifier says nothing.
        }
    }
    return votes > 0 && !areCounted(names) && (allWithin || !areRising(names));
}

} // namespace espalier::data
