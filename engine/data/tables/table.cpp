#include "engine/data/tables/table.h"

#include "engine/data/reading.h"
#include "engine/data/tables/names.h"
#include "engine/data/tables/table_columns.h"
#include "engine/data/tables/table_survey.h"
#include "engine/data/tables/table_target.h"

#include <algorithm>
#include <cmath>

namespace espalier::data {
namespace {

using Use = Column::Use;

constexpr std::size_t maxCategories = 100;
constexpr std::int64_t previewRows = 1000;
constexpr float missing = std::numeric_limits<float>::quiet_NaN();

/// pandas saves its index without a name, and gives it this one when it reads the file again.
bool isUnnamed(std::string_view name) {
    return name.empty() || nameKey(name).starts_with("unnamed: ");
}

void describe(Column& column, const ColumnSurvey& survey) {
    column.text = column.declared || survey.holdsText();
    column.missing = survey[Cell::Missing].count + (column.text ? 0 : survey[Cell::Dash].count);
    column.sample = survey.sample();
    if (column.use == Use::Input && (survey.isEmpty() || isUnnamed(column.name))) {
        column.use = Use::Ignored;
    }
}

/// Whether a column of text really holds numbers, with a word such as "unknown" for a missing one.
bool hasPlaceholders(const Categories& categories) {
    const auto numbers = std::ranges::count_if(
        categories.entries(), [](const auto& entry) { return isNumber(cellOf(entry.name)); });
    return numbers > 20 && std::ssize(categories.entries()) - numbers <= 3;
}

/// How much of a column's numbers is lost in 32 bits.
struct Precision {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    double error = 0;

    void add(double value) {
        least = std::min(least, value);
        most = std::max(most, value);
        error = std::max(error, std::abs(value - static_cast<float>(value)));
    }

    [[nodiscard]] bool suffers() const { return most > least && error * 1000 > most - least; }
};

std::vector<Categories> categoriesFor(const std::vector<Column>& columns, const ExampleSource& source) {
    std::vector<Categories> all;
    all.reserve(columns.size());
    for (const Column& column : columns) {
        all.emplace_back(source.keepCase, column.declared);
    }
    return all;
}

/// Reads a table in two passes: the first finds what each column holds, and the second converts it.
class TableReader {
public:
    explicit TableReader(const ExampleSource& source)
        : source_(source), file_(source, TableFile::Extent::Whole), surveys_(file_.names().size()),
          precisions_(surveys_.size()) {}

    Examples read() {
        checkNamesInSettings(file_, source_);
        result_.columns = namedColumns(file_, source_);
        result_.notices = file_.notices();
        categories_ = categoriesFor(result_.columns, source_);
        survey();
        plan();
        checkTarget();
        convert();
        settleCategories();
        setTargets();
        noteMergedCases();
        noteLostPrecision();
        noteMissing();
        return std::move(result_);
    }

private:
    template <class Visit>
    void eachRow(Visit visit) const {
        const auto rowsPerLook = static_cast<std::int64_t>(maxColumns / surveys_.size());
        std::int64_t seen = 0;
        for (Rows row = file_.rows(); row.next();) {
            if (seen++ % rowsPerLook == 0) {
                checkCancelled(source_);
            }
            if (file_.holdsData(row)) {
                visit(row);
            }
        }
    }

    void survey() {
        std::int64_t totals = 0;
        std::int64_t lastTotal = 0;
        eachRow([&](const Rows& row) {
            lastTotal =
                isTotal(*std::ranges::find_if_not(row.fields(), &std::string_view::empty)) ? row.number() : 0;
            totals += lastTotal > 0 ? 1 : 0;
            if (++result_.count > maxExamples) {
                throwInvalidField("data.path", "%1 has more than %2 rows, which is the limit.", file_.path(),
                                  maxExamples);
            }
            for (std::size_t i = 0; i < surveys_.size(); ++i) {
                surveys_[i].add(row.fields()[i], row.number());
            }
        });
        if (result_.count == 0) {
            throwInvalidField("data.path", "%1 has no rows below its header.", file_.path());
        }
        if (totals == 1 && lastTotal > 0) { // Several such rows make "total" a category.
            throwInvalidField("data.path",
                              "%1, row %2: this looks like a row of totals, not an example. Delete it.",
                              file_.path(), lastTotal);
        }
    }

    void plan() {
        std::vector<std::size_t> numeric;
        std::vector<std::string> empty;
        for (std::size_t i = 0; i < surveys_.size(); ++i) {
            Column& column = result_.columns[i];
            const bool wanted = column.use == Use::Input;
            describe(column, surveys_[i]);
            if (column.use == Use::Input) {
                inputs_.push_back(i);
            } else if (column.use == Use::Target) {
                target_ = i;
            } else if (wanted && !surveys_[i].isEmpty()) {
                result_.notices.push_back(
                    i18n("Column %1 has no name, so it is taken for an index and ignored.", i + 1));
            } else if (wanted && !column.name.empty()) {
                empty.push_back(column.name);
            }
            if (column.use != Use::Ignored && !column.text) {
                numeric.push_back(i);
            }
        }
        if (!empty.empty()) {
            result_.notices.push_back(i18n("These columns are empty, and are ignored: %1.", someOf(empty)));
        }
        marks_ = decimalMarks(file_, surveys_, numeric, source_.decimal, result_.notices);
    }

    void checkTarget() const {
        const Column& column = result_.columns[target_];
        const ColumnSurvey& survey = surveys_[target_];
        if (column.missing > 0) {
            const Sighting first = survey[survey[Cell::Missing].count > 0 ? Cell::Missing : Cell::Dash];
            throwInvalidField(
                "data.target",
                "%1, row %2: the target '%3' is missing. Fill in or delete such rows, %4 in all.",
                file_.path(), first.row, column.name, column.missing);
        }
        if (column.declared && source_.task == "regression") {
            throwInvalidField("data.categorical",
                              "'%1' is the target of a regression, so it cannot be in data.categorical.",
                              column.name);
        }
        if (column.text && source_.task == "regression") {
            throwInvalidField("data.task",
                              "%1, row %2: the target '%3' holds '%4', and regression needs numbers.",
                              file_.path(), survey[Cell::Word].row, column.name, survey[Cell::Word].value);
        }
    }

    /// Returns the field's number or, in a column of text, the index of its entry in Categories.
    double valueOf(const Rows& row, std::size_t column) {
        const std::string_view field = row.fields()[column];
        if (result_.columns[column].text) {
            return isMissing(field) ? missing : static_cast<double>(categories_[column].add(field));
        }
        const double value = numberOf(field, marks_[column]);
        if (std::abs(value) > std::numeric_limits<float>::max()) {
            throwInvalidField("data.path",
                              "%1, row %2: '%3' in column '%4' is too large for a 32-bit number.",
                              file_.path(), row.number(), excerpt(field), file_.names()[column]);
        }
        precisions_[column].add(value);
        // There is one NaN and one zero, so that the fingerprint does not depend on their spelling.
        return std::isnan(value) ? missing : value + 0.0;
    }

    void convert() {
        const std::size_t rowBytes = (inputs_.size() + 1) * sizeof(float) + sizeof(double);
        checkMemory(file_.path(), static_cast<double>(file_.bytes() + result_.count * rowBytes),
                    source_.memoryLimit);
        result_.values.reserve(result_.count * inputs_.size());
        targets_.reserve(result_.count);
        eachRow([&](const Rows& row) {
            for (const std::size_t column : inputs_) {
                result_.values.push_back(static_cast<float>(valueOf(row, column)));
            }
            targets_.push_back(valueOf(row, target_));
        });
    }

    void checkMixed(std::size_t column) {
        if (surveys_[column].numbers() == 0 || result_.columns[column].declared) {
            return;
        }
        const bool classes = column == target_ && source_.task == "classification";
        if (!classes && hasPlaceholders(categories_[column])) {
            refuseWord(file_, column, surveys_[column][Cell::Word]);
        }
        const Sighting word = surveys_[column][Cell::Word];
        result_.notices.push_back(
            i18n("Column '%1' holds both numbers and words, such as '%2' in row %3, so it is read as text.",
                 file_.names()[column], word.value, word.row));
    }

    /// Fixes a text column's categories, and returns each entry's index among them. A column that turns out
    /// to hold identifiers is set to Use::Ignored.
    std::vector<float> settle(std::size_t index) {
        Column& column = result_.columns[index];
        const Categories& categories = categories_[index];
        checkMixed(index);
        if (categories.areIdentifiers()) {
            column.use = Use::Ignored;
            result_.notices.push_back(
                i18n("Column '%1' has another text in nearly every row, so it is taken for an "
                     "identifier and ignored.",
                     column.name));
            return {};
        }
        if (isDate(categories.entries().front().name)) {
            result_.notices.push_back(i18n("Column '%1' holds dates, which are read as categories. To use "
                                           "their order, save them as numbers.",
                                           column.name));
        }
        if (categories.entries().size() > maxCategories) {
            result_.notices.push_back(
                i18n("Column '%1' has %2 categories. The %3 most frequent are kept, and the rest share one.",
                     column.name, categories.entries().size(), maxCategories - 1));
        }
        Categories::Order order = categories.order(maxCategories);
        column.categories = std::move(order.names);
        return std::move(order.places);
    }

    void settleCategories() {
        std::vector<std::vector<float>> places(inputs_.size());
        std::vector<std::size_t> kept;
        for (std::size_t i = 0; i < inputs_.size(); ++i) {
            if (result_.columns[inputs_[i]].text) {
                places[i] = settle(inputs_[i]);
            }
            if (result_.columns[inputs_[i]].use == Use::Input) {
                kept.push_back(i);
            }
        }
        if (kept.empty()) {
            throwInvalidField(
                "data.path",
                "%1 has no column to learn from: all but the target are empty, identifiers, or in "
                "data.ignore.",
                file_.path());
        }
        std::vector<float>& values = result_.values;
        std::size_t end = 0;
        for (std::size_t row = 0; row < values.size(); row += inputs_.size()) {
            for (const std::size_t i : kept) {
                const float value = values[row + i];
                values[end++] = places[i].empty() || std::isnan(value)
                                    ? value
                                    : places[i][static_cast<std::size_t>(value)];
            }
        }
        values.resize(end);
        result_.shape = {std::ssize(kept)};
    }

    void setTargets() {
        const Column& column = result_.columns[target_];
        if (column.text) {
            checkMixed(target_);
            setTextTargets(result_, source_, column.name, targets_, categories_[target_]);
        } else {
            setNumberTargets(result_, source_, column.name, targets_);
        }
    }

    void noteMergedCases() {
        std::vector<std::string> merged;
        for (std::size_t i = 0; i < categories_.size(); ++i) {
            for (const Categories::Entry& entry : categories_[i].entries()) {
                if (!entry.otherCases.empty() && result_.columns[i].use != Use::Ignored) {
                    merged.push_back(i18n("%1 in '%2'", entry.name + " = " + joined(entry.otherCases, " = "),
                                          file_.names()[i]));
                }
            }
        }
        if (!merged.empty()) {
            result_.notices.push_back(
                i18n("Values that differ only in letter case count as one: %1. To keep them "
                     "apart, set data.keep_case to true.",
                     someOf(merged)));
        }
    }

    void noteLostPrecision() {
        for (std::size_t i = 0; i < precisions_.size(); ++i) {
            const bool classes = i == target_ && !result_.classes.empty();
            if (const Precision& column = precisions_[i]; column.suffers() && !classes) {
                result_.notices.push_back(
                    i18n("Column '%1' has more digits than the network's 32-bit numbers hold, so values that "
                         "are up to %2 "
                         "apart become one. Subtract %3 from the column, or name it in data.ignore.",
                         file_.names()[i], shortNumber(2 * column.error, 2), exactNumber(column.least)));
            }
        }
    }

    void noteMissing() {
        std::int64_t total = 0;
        std::vector<std::string> counts;
        for (const Column& column : result_.columns) {
            if (column.use == Use::Input && column.missing > 0) {
                total += column.missing;
                counts.push_back(i18n("%1 in '%2'", column.missing, column.name));
            }
        }
        if (total > 0) {
            result_.notices.push_back(i18n("Values are missing, %1 in all: %2.", total, someOf(counts)));
        }
    }

    const ExampleSource& source_;
    TableFile file_;
    std::vector<ColumnSurvey> surveys_;
    std::vector<Precision> precisions_;
    std::vector<Categories> categories_;
    std::vector<char> marks_;
    std::vector<std::size_t> inputs_;
    std::size_t target_ = 0;
    std::vector<double> targets_;
    Examples result_;
};

} // namespace

Examples readTable(const ExampleSource& source) {
    return TableReader(source).read();
}

std::vector<Column> previewTable(const ExampleSource& source) {
    const TableFile file(source, TableFile::Extent::Start);
    std::vector<Column> columns = namedColumns(file, source);
    std::vector<ColumnSurvey> surveys(columns.size());
    std::vector<Categories> categories = categoriesFor(columns, source);
    for (Rows row = file.rows(); row.next() && row.number() <= file.headerRow() + previewRows;) {
        for (std::size_t i = 0; i < columns.size() && file.fits(row); ++i) {
            surveys[i].add(row.fields()[i], row.number());
            if ((columns[i].declared || surveys[i][Cell::Word].count > 0) && !isMissing(row.fields()[i])) {
                categories[i].add(row.fields()[i]);
            }
        }
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
        describe(columns[i], surveys[i]);
        if (columns[i].use == Use::Input && columns[i].text) {
            if (categories[i].areIdentifiers()) {
                columns[i].use = Use::Ignored;
            } else {
                columns[i].categories = categories[i].order(maxCategories).names;
            }
        }
    }
    return columns;
}

} // namespace espalier::data
