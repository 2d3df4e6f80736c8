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

EventHistory readMetrics(const Path& file) {
    const data::TableFile table({.path = file, .header = "yes"}, data::TableFile::Extent::Whole);
    const std::vector<std::string>& names = table.names();
    const auto steps = static_cast<std::size_t>(std::ranges::find(names, "step") - names.begin());
    if (steps == names.size()) {
        throwInvalid("%1 has no column 'step', so it is not a log of Lightning's.", file);
    }
    // The file records no times.
    struct stat status{};
    const double time = stat(file.c_str(), &status) == 0 ? static_cast<double>(status.st_mtime) : 0;
    const char decimalMark = table.separator() == ';' ? ',' : '.';
    EventHistory history;
    std::vector<std::string> notices;
    for (data::Rows row = table.rows(); row.next();) {
        if (!table.fits(row) && !data::Rows(row).next()) {
            notices.push_back(i18n("%1 ends in the middle of a record, which is left out.", file));
        } else if (table.holdsData(row)) {
            const std::optional<std::int64_t> step =
                wholeNumber(data::numberOf(row.fields()[steps], decimalMark));
            if (!step || !data::isNumber(data::cellOf(row.fields()[steps]))) {
                throwInvalid("%1 has no step in row %2.", file, row.number());
            }
            for (std::size_t i = 0; i < names.size(); ++i) {
                const std::string_view field = row.fields()[i];
                const data::Cell cell = data::cellOf(field);
                if (i != steps &&
                    (data::isNumber(cell) || cell == data::Cell::Infinite || lowered(field) == "nan")) {
                    const double infinity = field.starts_with('-') ? -HUGE_VAL : HUGE_VAL;
                    addScalar(history, names[i], *step, time,
                              cell == data::Cell::Infinite ? infinity : data::numberOf(field, decimalMark));
                }
            }
        }
    }
    orderScalars(history);
    history.notices.insert(history.notices.end(), notices.begin(), notices.end());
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
