#include "engine/data/tables/table_survey.h"

#include "engine/data/reading.h"
#include "engine/data/tables/names.h"

#include <algorithm>

namespace espalier::data {
namespace {

constexpr char unknown = '\0';

void checkNumbers(const TableFile& file, std::size_t column, const ColumnSurvey& survey) {
    if (survey[Cell::Word].count > 0) {
        refuseWord(file, column, survey[Cell::Word]);
    }
    if (const Sighting infinite = survey[Cell::Infinite]; infinite.count > 0) {
        throwInvalidField(
            "data.path",
            "%1, row %2: column '%3' holds '%4', which is not a finite number. Correct it or leave it empty.",
            file.path(), infinite.row, file.names()[column], infinite.value);
    }
}

char markFromSetting(const TableFile& file, std::size_t column, const ColumnSurvey& survey,
                     std::string_view setting) {
    const bool point = setting == "point";
    if (const Sighting other = survey[point ? Cell::Comma : Cell::Point]; other.count > 0) {
        throwInvalidField("data.decimal",
                          "%1, row %2: '%3' in column '%4' is not a number when data.decimal is %5.",
                          file.path(), other.row, other.value, file.names()[column], setting);
    }
    return point ? '.' : ',';
}

char markFromColumn(const TableFile& file, std::size_t column, const ColumnSurvey& survey) {
    Sighting rare = survey[Cell::Comma];
    Sighting usual = survey[Cell::Point];
    if (rare.count == 0 || usual.count == 0) {
        return usual.count > 0 ? '.' : rare.count > 0 ? ',' : unknown;
    }
    if (rare.count > usual.count) {
        std::swap(rare, usual);
    }
    throwInvalidField(
        "data.path",
        "%1, row %2: column '%3' holds '%4', but '%5' in row %6. Use one decimal mark in a column.",
        file.path(), rare.row, file.names()[column], rare.value, usual.value, usual.row);
}

/// Chooses the decimal mark of a column that does not show its own. `shared` is the mark that the other
/// columns agree on.
char markFromTable(const TableFile& file, std::size_t column, const ColumnSurvey& survey, char shared,
                   std::vector<std::string>& notices) {
    const Sighting point = survey[Cell::EitherPoint];
    const Sighting comma = survey[Cell::EitherComma];
    if (shared != unknown) {
        if (const Sighting& grouped = shared == '.' ? comma : point; grouped.count > 0) {
            notices.push_back(
                i18n("In column '%1', '%2' is read as %3, going by the other columns' decimal mark.",
                     file.names()[column], grouped.value, exactNumber(numberOf(grouped.value, shared))));
        }
        return shared;
    }
    // Spreadsheets separate with semicolons in locales where a point marks thousands, so 1.234 is unclear.
    if (comma.count == 0 && (point.count == 0 || file.separator() != ';')) {
        return '.';
    }
    const Sighting& unclear = comma.count > 0 ? comma : point;
    throwInvalidField(
        "data.decimal",
        "%1, row %2: '%3' in column '%4' could be %5 or %6. Set data.decimal to point or comma.", file.path(),
        unclear.row, unclear.value, file.names()[column], exactNumber(numberOf(unclear.value, '.')),
        exactNumber(numberOf(unclear.value, ',')));
}

} // namespace

void ColumnSurvey::add(std::string_view field, std::int64_t row) {
    const Cell cell = cellOf(field);
    Seen& seen = seen_[static_cast<std::size_t>(cell)];
    if (seen.count++ == 0) {
        seen.row = row;
        seen.value = excerpt(field);
    }
    if (first_.size() < 4 && cell != Cell::Missing) {
        first_.push_back(excerpt(field));
    }
}

Sighting ColumnSurvey::operator[](Cell cell) const {
    const Seen& seen = seen_[static_cast<std::size_t>(cell)];
    return {seen.count, seen.row, seen.value};
}

std::int64_t ColumnSurvey::numbers() const {
    std::int64_t total = 0;
    for (std::size_t kind = 0; isNumber(static_cast<Cell>(kind)); ++kind) {
        total += seen_[kind].count;
    }
    return total;
}

bool ColumnSurvey::isEmpty() const {
    return numbers() + (*this)[Cell::Word].count + (*this)[Cell::Infinite].count == 0;
}

bool ColumnSurvey::holdsText() const {
    const std::int64_t words = (*this)[Cell::Word].count;
    // Codes such as 1, 2 and 3+ are whole, and their words recur.
    const bool codes = numbers() == (*this)[Cell::Whole].count && words >= 3 && words * 20 >= numbers();
    return words > numbers() || codes;
}

std::string ColumnSurvey::sample() const {
    const bool commas = std::ranges::any_of(
        first_, [](const std::string& value) { return value.find(',') != std::string::npos; });
    return joined(first_, commas ? "; " : ", ");
}

void refuseWord(const TableFile& file, std::size_t column, const Sighting& word) {
    throwInvalidField(
        "data.path",
        "%1, row %2: column '%3' holds numbers, but '%4' is not one. Correct it, leave it empty, or name the "
        "column in data.categorical or data.ignore.",
        file.path(), word.row, file.names()[column], word.value);
}

std::vector<char> decimalMarks(const TableFile& file, const std::vector<ColumnSurvey>& surveys,
                               const std::vector<std::size_t>& numeric, std::string_view setting,
                               std::vector<std::string>& notices) {
    std::vector<char> marks(surveys.size(), unknown);
    for (const std::size_t column : numeric) {
        checkNumbers(file, column, surveys[column]);
        marks[column] = setting == "auto" ? markFromColumn(file, column, surveys[column])
                                          : markFromSetting(file, column, surveys[column], setting);
    }
    const bool points = std::ranges::count(marks, '.') > 0;
    const bool commas = std::ranges::count(marks, ',') > 0;
    std::vector<std::string> unclear;
    for (const std::size_t column : numeric) {
        if (setting == "auto" && marks[column] == ',' && (points || file.separator() == ',')) {
            unclear.push_back(i18n("%1 in '%2'", surveys[column][Cell::Comma].value, file.names()[column]));
        }
    }
    if (!unclear.empty()) {
        notices.push_back(i18n("Commas are read as decimal marks, as in %1. If a column holds lists, name it "
                               "in data.categorical.",
                               someOf(unclear)));
    }
    const char shared = points == commas ? unknown : points ? '.' : ',';
    for (const std::size_t column : numeric) {
        if (marks[column] == unknown) {
            marks[column] = markFromTable(file, column, surveys[column], shared, notices);
        }
    }
    return marks;
}

} // namespace espalier::data
