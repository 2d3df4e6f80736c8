#include "engine/data/reading.h"
#include "engine/data/tables/cells.h"
#include "engine/data/tables/table_file.h"
#include "engine/formats/logs/log_source.h"

#include <sys/stat.h>

#include <algorithm>
#include <cmath>

// Lightning's CSVLogger writes metrics.csv, with a row for each call and a column for each key, and
// hparams.yaml.
namespace espalier::formats {
namespace {

/// Lightning writes decimal points and no groups. A spreadsheet may have saved the file with decimal commas.
std::optional<double> numberIn(std::string_view field, char separator) {
    const data::Cell cell = data::cellOf(field);
    if (cell == data::Cell::Infinite) {
        return field.starts_with('-') ? -HUGE_VAL : HUGE_VAL;
    }
    const bool comma = cell == data::Cell::Comma || (cell == data::Cell::EitherComma && separator != ',');
    return data::isNumber(cell) || lowered(field) == "nan"
               ? std::optional(data::numberOf(field, comma ? ',' : '.'))
               : std::nullopt;
}

EventHistory readMetrics(const Path& file) {
    const data::TableFile table({.path = file, .header = "yes"}, data::TableFile::Extent::Whole);
    const std::vector<std::string>& names = table.names();
    const auto isStep = [](const std::string& name) { return lowered(name) == "step"; };
    const auto steps = static_cast<std::size_t>(std::ranges::find_if(names, isStep) - names.begin());
    if (steps == names.size()) {
        throwInvalid("%1 has no column 'step', so it is not a log of Lightning's.", file);
    }
    // The file records no times.
    struct stat status{};
    const double time = stat(file.c_str(), &status) == 0 ? static_cast<double>(status.st_mtime) : 0;
    EventHistory history;
    std::string cut;
    std::string odd;
    for (data::Rows row = table.rows(); row.next();) {
        if (!table.fits(row) && !data::Rows(row).next()) {
            cut = i18n("%1 ends in the middle of a record, which is left out.", file);
        } else if (table.holdsData(row)) {
            const std::optional<std::int64_t> step =
                wholeNumber(numberIn(row.fields()[steps], table.separator()).value_or(0.5));
            if (!step) {
                throwInvalid("%1 has no step in row %2.", file, row.number());
            }
            for (std::size_t i = 0; i < names.size(); ++i) {
                const std::optional<double> value = numberIn(row.fields()[i], table.separator());
                if (value && i != steps) {
                    addScalar(history, names[i], *step, time, *value);
                } else if (!value && odd.empty() && !data::isMissing(row.fields()[i])) {
                    odd =
                        i18n("Cells of %1 that are not numbers are left out, such as that of '%2' in row %3.",
                             file, names[i], row.number());
                }
            }
        }
    }
    orderScalars(history);
    std::ranges::copy_if(std::array{cut, odd}, std::back_inserter(history.notices),
                         [](const std::string& notice) { return !notice.empty(); });
    return history;
}

} // namespace

std::optional<LogSource> lightningRunIn(const Path& folder) {
    const Path metrics = folder / "metrics.csv";
    const Path parameters = folder / "hparams.yaml";
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(metrics, ignored)) {
        return std::nullopt;
    }
    const bool hasParameters = std::filesystem::is_regular_file(parameters, ignored);
    return LogSource{"Lightning", folder, sizesOf(folder, {metrics}), [=](store::Files& /*disk*/) {
                         EventHistory history = readMetrics(metrics);
                         try {
                             history.hyperparameters = hasParameters ? readYaml(parameters) : Settings();
                         } catch (const Error& error) {
                             history.notices.push_back(i18n("The settings are left out. %1", error.what()));
                         }
                         return history;
                     }};
}

} // namespace espalier::formats
