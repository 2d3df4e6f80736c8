#include "engine/data/reading.h"
#include "engine/formats/logs/log_source.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <sstream>

// MLflow keeps its runs in folders, with a file for each metric and parameter, or in an SQLite database.
namespace espalier::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t longestValue = 1000;
constexpr double millisecond = 1e-3;

/// MLflow gives the step 0 to each value that is logged without one. Such a metric's values are counted
/// instead.
void finish(EventHistory& history) {
    for (auto& [tag, entries] : history.tags) {
        if (std::ranges::all_of(entries, [](const EventHistory::Entry& entry) { return entry.step == 0; })) {
            for (std::int64_t step = 0; EventHistory::Entry& entry : entries) {
                entry.step = step++;
            }
        }
    }
    orderScalars(history);
}

/// A key with slashes is a path of folders.
std::vector<Path> filesBelow(const Path& folder) {
    std::vector<Path> files;
    std::error_code ignored;
    for (const auto& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied, ignored)) {
        if (entry.is_regular_file(ignored) && !entry.path().filename().string().starts_with('.')) {
            files.push_back(entry.path());
        }
    }
    return files;
}

/// Each line holds a time, a value and a step. Returns whether all lines did.
bool readMetric(const Path& file, const std::string& key, EventHistory& history) {
    bool whole = true;
    std::ifstream in(file);
    for (std::string line; std::getline(in, line);) {
        std::istringstream words(line);
        std::int64_t time = 0;
        std::string text;
        std::int64_t step = 0;
        double value = 0;
        if (words >> time >> text >> step &&
            std::from_chars(text.data(), text.data() + text.size(), value).ptr == text.data() + text.size()) {
            addScalar(history, key, step, static_cast<double>(time) * millisecond, value);
        } else {
            whole = whole && trimmed(line).empty();
        }
    }
    return whole && in.eof();
}

EventHistory readFolder(const Path& folder) {
    EventHistory history;
    for (const Path& file : filesBelow(folder / "metrics")) {
        if (!readMetric(file, file.lexically_relative(folder / "metrics"), history)) {
            history.notices.push_back(i18n("%1 is partly damaged; what could be read is used.", file));
        }
    }
    for (const Path& file : filesBelow(folder / "params")) {
        history.hyperparameters[nameIn(file.lexically_relative(folder / "params").string())] =
            parameterValue(data::fileStart(file, longestValue));
    }
    finish(history);
    return history;
}

template <class Work>
auto withDatabase(const Path& path, Work work) {
    try {
        SQLite::Database database(path.string(), SQLite::OPEN_READONLY, 10'000);
        return work(database);
    } catch (const SQLite::Exception& error) {
        throwInvalid("%1 cannot be read as MLflow's database: %2.", path, error.what());
    }
}

EventHistory readRows(const SQLite::Database& database, const std::string& run) {
    EventHistory history;
    SQLite::Statement metrics(database, "SELECT key, step, timestamp, value, is_nan FROM metrics WHERE "
                                        "run_uuid = ? ORDER BY timestamp, rowid");
    for (metrics.bind(1, run); metrics.executeStep();) {
        // The database holds an infinity as the largest number.
        const double value = metrics.getColumn(3).getDouble();
        addScalar(history, metrics.getColumn(0).getString(), metrics.getColumn(1).getInt64(),
                  static_cast<double>(metrics.getColumn(2).getInt64()) * millisecond,
                  metrics.getColumn(4).getInt() != 0                      ? std::nan("")
                  : std::abs(value) == std::numeric_limits<double>::max() ? std::copysign(HUGE_VAL, value)
                                                                          : value);
    }
    SQLite::Statement parameters(database, "SELECT key, value FROM params WHERE run_uuid = ? AND key != ''");
    for (parameters.bind(1, run); parameters.executeStep();) {
        history.hyperparameters[nameIn(parameters.getColumn(0).getString())] =
            parameterValue(parameters.getColumn(1).getString());
    }
    finish(history);
    return history;
}

} // namespace

std::optional<LogSource> mlflowRunIn(const Path& folder) {
    std::error_code ignored;
    if (!fs::is_regular_file(folder / "meta.yaml", ignored) ||
        !fs::is_directory(folder / "metrics", ignored)) {
        return std::nullopt;
    }
    Settings facts = readYaml(folder / "meta.yaml");
    // A logged model's folder looks like a run's, but for this key.
    if (!facts.contains("run_id") || facts["lifecycle_stage"] == Value("deleted") ||
        std::ranges::count(folder, Path(".trash")) > 0) {
        return std::nullopt;
    }
    const Path name = folder / "tags" / "mlflow.runName";
    return LogSource{.tool = "MLflow",
                     .place = folder,
                     .sizes = sizesOf(folder, filesBelow(folder / "metrics"))
                                  .with(sizesOf(folder, filesBelow(folder / "params"))),
                     .read = [folder](store::Files& /*disk*/) { return readFolder(folder); },
                     .name = fs::exists(name, ignored) ? nameIn(data::fileStart(name, longestValue)) : ""};
}

std::vector<LogSource> mlflowRunsIn(const Path& database) {
    if (!data::fileStart(database, 16).starts_with("SQLite format 3")) {
        return {};
    }
    return withDatabase(database, [&](const SQLite::Database& opened) {
        std::vector<LogSource> sources;
        if (!opened.tableExists("experiments") || !opened.tableExists("latest_metrics")) {
            return sources;
        }
        SQLite::Statement runs(
            opened, "SELECT run_uuid, name, (SELECT count(*) FROM metrics WHERE run_uuid = r.run_uuid),"
                    " (SELECT count(*) FROM params WHERE run_uuid = r.run_uuid)"
                    " FROM runs r WHERE lifecycle_stage != 'deleted' ORDER BY start_time");
        while (runs.executeStep()) {
            const std::string run = runs.getColumn(0).getString();
            sources.push_back({.tool = "MLflow",
                               .place = database.string() + "/" + nameIn(run),
                               .sizes = {{"metrics", runs.getColumn(2).getInt64()},
                                         {"params", runs.getColumn(3).getInt64()}},
                               .read =
                                   [=](store::Files& /*disk*/) {
                                       return withDatabase(database, [&](const SQLite::Database& again) {
                                           return readRows(again, run);
                                       });
                                   },
                               .name = nameIn(runs.getColumn(1).getString())});
        }
        return sources;
    });
}

} // namespace espalier::formats
