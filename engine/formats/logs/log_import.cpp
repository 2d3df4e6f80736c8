#include "engine/formats/logs/log_import.h"

#include "engine/core/error.h"
#include "engine/core/version.h"
#include "engine/data/reading.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"
#include "engine/run/api/common_settings.h"
#include "engine/run/loop/observer.h"

#include <algorithm>
#include <cmath>

namespace espalier::formats {
namespace {

namespace fs = std::filesystem;

/// The event files by folder.
using EventFolders = std::map<Path, std::vector<Path>>;

bool isEventFile(const Path& path) {
    const std::string name = path.filename();
    std::error_code ignored;
    return name.find("tfevents") != std::string::npos && !name.starts_with('.') &&
           !name.ends_with(".profile-empty") && fs::is_regular_file(path, ignored);
}

Path resolved(const Path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

/// Guesses which metric matters most, for the run list to show.
std::string headline(const EventHistory& history) {
    for (const char* word : {"return", "rew", "acc", "loss", ""}) {
        for (const char* kind : {"eval", "val", "test", ""}) {
            for (const auto& [tag, entries] : history.tags) {
                const std::string name = lowered(tag.second);
                if (!tag.first && name.find(word) != std::string::npos &&
                    name.find(kind) != std::string::npos) {
                    return tag.second;
                }
            }
        }
    }
    return "loss";
}

history::Run runOf(const EventHistory& history, const LogSource& source) {
    history::Run run{.id = newId(),
                     .trainer = std::string(importedTrainer),
                     .recipe = source.tool,
                     .state = history::RunState::Finished};
    double first = HUGE_VAL;
    double last = -HUGE_VAL;
    for (const auto& [tag, entries] : history.tags) {
        run.progress.step = std::max(run.progress.step, entries.back().step);
        first = std::min(first, entries.front().wallTime);
        last = std::max(last, entries.back().wallTime);
    }
    run.progress.seconds = std::max(last - first, 0.0);
    const std::string metric = headline(history);
    const Schema schema = importedType().schema;
    run.settings =
        schema.resolve({{"steps", std::max<std::int64_t>(run.progress.step, 1)},
                        {"source.folder", source.place.string()},
                        {"checkpoint.best_metric", metric},
                        {"checkpoint.best_mode", std::string(run::soundsLikeLoss(metric) ? "min" : "max")}});
    for (const auto& [key, value] : history.hyperparameters) {
        // A seed means the same here. Espalier's other settings do not, so a name that they have gets a
        // prefix.
        const auto* whole = std::get_if<std::int64_t>(&value);
        const bool free = schema.find(key) == nullptr || (key == "seed" && whole != nullptr && *whole >= 0);
        run.settings[free ? key : "hparams." + key] = value;
    }
    run.head = {.id = newId(),
                .settings = run.settings,
                .fingerprint = source.sizes,
                .build = std::string(version()),
                .created = first};
    run.created = wallTime();
    return run;
}

void insertHistory(history::Workspace& workspace, const history::Segment& segment,
                   const EventHistory& history, const std::vector<Path>& files) {
    for (const auto& [tag, entries] : history.tags) {
        std::vector<history::KeyedPoint> points;
        for (const EventHistory::Entry& entry : entries) {
            if (!tag.first) {
                history::Point& point =
                    points
                        .emplace_back(history::KeyedPoint{tag.second, run::pointOf(entry.sum, {entry.step})})
                        .point;
                point.at.seconds = entry.wallTime - segment.created;
                point.wallTime = entry.wallTime;
            } else if (const std::unique_ptr<store::ReadFile> file =
                           workspace.files().open(files[entry.file])) {
                std::string bytes(entry.size, '\0');
                file->read(entry.position, writableBytesOf(bytes));
                history::insertArtifact(workspace.catalog(), segment.id,
                                        artifactOf(tag.second, entry, std::move(bytes)));
            }
        }
        history::insertPoints(workspace.catalog(), segment.id, points);
    }
}

/// An imported segment's fingerprint holds the size of each file that was read.
bool hasOnlyGrown(const history::Run& run, const Path& folder, const Settings& sizes) {
    return run.trainer == importedTrainer && run.settings.text("source.folder") == folder.string() &&
           std::ranges::all_of(run.head.fingerprint, [&](const auto& file) {
               return sizes.contains(file.first) && sizes.value(file.first) >= file.second;
           });
}

/// PyTorch's add_hparams() writes into a subfolder that is named for the time. These are the newest such
/// folder's files.
std::vector<Path> hyperparameterFiles(const Path& folder, const EventFolders& folders) {
    std::vector<Path> files;
    for (auto inner = folders.upper_bound(folder);
         inner != folders.end() && inner->first.string().starts_with(folder.string() + "/"); ++inner) {
        const std::string name = inner->first.filename();
        if (inner->first.parent_path() == folder &&
            name.find_first_not_of("0123456789.") == std::string::npos && name.find('.') == 10) {
            files = inner->second;
        }
    }
    return files;
}

LogSource tensorBoardRunIn(const Path& folder, const EventFolders& folders) {
    const std::vector<Path>& files = folders.at(folder);
    return {"TensorBoard", folder, sizesOf(folder, files),
            [files, more = hyperparameterFiles(folder, folders)](store::Files& disk) {
                EventHistory history = readEventHistory(disk, files);
                history.hyperparameters =
                    readEventHistory(disk, more).hyperparameters.with(history.hyperparameters);
                return history;
            },
            files};
}

bool isDatabase(const Path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) &&
           (path.extension() == ".db" || path.extension().string().starts_with(".sqlite"));
}

/// Adds the sources below `root`, except TensorBoard's, whose files go into `events`.
void search(const Path& root, std::vector<LogSource>& sources, EventFolders& events) {
    std::set<Path> seen = {root};
    for (std::vector<Path> waiting = {root}; !waiting.empty();) {
        const Path folder = waiting.back();
        waiting.pop_back();
        if (std::optional<LogSource> run = mlflowRunIn(folder)) {
            sources.push_back(std::move(*run));
            continue;
        }
        std::error_code ignored;
        // People gather runs by linking their folders.
        for (const auto& entry : fs::directory_iterator(folder, ignored)) {
            if (isEventFile(entry.path())) {
                events[folder].push_back(entry.path());
            } else if (isDatabase(entry.path())) {
                std::ranges::move(mlflowRunsIn(entry.path()), std::back_inserter(sources));
            } else if (entry.is_directory(ignored) && seen.insert(resolved(entry.path())).second) {
                waiting.push_back(entry.path());
            }
        }
        // Two loggers in one folder have recorded the same run.
        if (std::optional<LogSource> run = events.contains(folder) ? std::nullopt : lightningRunIn(folder)) {
            sources.push_back(std::move(*run));
        }
    }
}

RunId importSource(history::Workspace& workspace, const LogSource& source, const std::string& name,
                   const std::vector<history::Run>& runs, std::vector<std::string>& notices) {
    const Path& folder = source.place;
    const Settings& sizes = source.sizes;
    const auto known =
        std::ranges::find_if(runs, [&](const history::Run& run) { return hasOnlyGrown(run, folder, sizes); });
    if (known != runs.end() && known->head.fingerprint == sizes) {
        notices.push_back(i18n("%1 is already here, as '%2'.", folder, known->name));
        return known->id;
    }
    EventHistory history;
    try {
        history = source.read(workspace.files());
    } catch (const Error& error) {
        if (error.fault() != Fault::Request) {
            throw;
        }
        // The other runs are still worth having.
        notices.emplace_back(error.what());
        return {};
    }
    notices.insert(notices.end(), history.notices.begin(), history.notices.end());
    if (history.tags.empty()) {
        notices.push_back(i18n("%1 holds no scalars and no pictures.", folder));
        return {};
    }
    history::Catalog& catalog = workspace.catalog();
    history::Run run = runOf(history, source);
    catalog.write(history::Catalog::Durable::Yes, [&] {
        insertHistory(workspace, run.head, history, source.files);
        if (known == runs.end()) {
            run.name = history::freeName(catalog, name);
            history::insertRun(catalog, run);
            return;
        }
        run.id = known->id;
        run.name = known->name;
        run.settings = run.settings.with(known->settings.changedSince(known->head.settings));
        history::insertSegment(catalog, run.head);
        history::moveRun(catalog, run);
        history::dropUnreachableRecords(catalog);
    });
    notices.push_back(i18n(known == runs.end() ? "Imported '%1', to step %2." : "Brought '%1' up to step %2.",
                           run.name, run.progress.step));
    if (history.replaced > 0) {
        notices.back() +=
            " " + i18n("Values that a restart went back over are left out: %1.", history.replaced);
    }
    return run.id;
}

} // namespace

run::TrainerType importedType() {
    const Schema common =
        run::withCommonSettings({{"source.folder", "Folder", std::string(), "Where the logs were."}}, {}, {});
    return {.name = std::string(importedTrainer),
            .schema = Schema(common.settings(), Schema::Open::Yes),
            .capabilities = {.logsImages = true}};
}

bool meansLogs(const Path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored) || isEventFile(path) || isDatabase(path) ||
           path.filename() == "metrics.csv";
}

std::vector<LogSource> findLogs(const Path& path) {
    const Path root = resolved(path);
    std::vector<LogSource> sources;
    EventFolders events;
    if (isEventFile(root)) {
        events[root.parent_path()] = {root};
    } else if (isDatabase(root)) {
        sources = mlflowRunsIn(root);
    } else if (data::isFolder(root)) {
        search(root, sources, events);
    } else if (std::optional<LogSource> run = lightningRunIn(root.parent_path())) {
        sources.push_back(std::move(*run));
    }
    for (auto& [folder, files] : events) {
        std::ranges::sort(files);
    }
    for (const auto& [folder, files] : events) {
        sources.push_back(tensorBoardRunIn(folder, events));
    }
    if (sources.empty()) {
        throwInvalid("%1 holds no TensorBoard event files, whose names contain 'tfevents', no metrics.csv of "
                     "Lightning's, and no run of MLflow's.",
                     path);
    }
    std::ranges::stable_sort(sources, {}, &LogSource::place);
    return sources;
}

Imported importLogs(history::Workspace& workspace, const Path& path, const std::vector<LogSource>& sources) {
    workspace.restoreReserve();
    const std::vector<history::Run> runs = history::listRuns(workspace);
    const Path root = resolved(path);
    std::vector<std::string> notices;
    RunId last;
    for (const LogSource& source : sources) {
        const Path& folder = source.place;
        const Path name = folder == root || folder == root.parent_path() ? folder.filename()
                                                                         : folder.lexically_relative(root);
        const RunId run =
            importSource(workspace, source, source.name.empty() ? name.string() : source.name, runs, notices);
        last = run.empty() ? last : run;
    }
    if (last.empty()) {
        throwInvalid("Nothing was imported. %1", joined(notices, " "));
    }
    return {last, joined(notices, "\n")};
}

} // namespace espalier::formats
