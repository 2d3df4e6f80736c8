#include "engine/run/launch.h"

#include "engine/core/error.h"
#include "engine/core/version.h"
#include "engine/history/branching.h"
#include "engine/history/pruning.h"
#include "engine/run/settings_change.h"

namespace espalier {
namespace {

Settings fingerprintOf(const Platform& platform, const TrainerType& type, const DeviceInfo& device,
                       const Settings& settings) {
    return platform.devices->fingerprint(device).with({{"numerics", std::int64_t{numericsVersion}},
                                                       {"path", type.codePath},
                                                       {"threads", settings.value("threads")}});
}

std::string differences(const Settings& before, const Settings& after) {
    const auto text = [](const Settings& fingerprint, const std::string& key) {
        return valueText(fingerprint.contains(key) ? fingerprint.value(key) : Value());
    };
    std::vector<std::string> parts;
    for (const auto& [key, value] : before.with(after)) {
        if (text(before, key) != text(after, key)) {
            parts.push_back(say("%1 was %2 and is now %3", key, text(before, key), text(after, key)));
        }
    }
    return joined(parts, "; ");
}

Segment newSegment(const Platform& platform, const TrainerType& type, const Settings& settings,
                   const DeviceInfo& device) {
    return {.id = newId(),
            .settings = settings,
            .device = device.name,
            .fingerprint = fingerprintOf(platform, type, device, settings),
            .build = std::string(version()),
            .created = wallTime()};
}

void requireUntil(const LaunchOptions& options, std::int64_t startStep) {
    if (options.until && *options.until < startStep) {
        refuse("--until %1 is before step %2, where training would begin.", *options.until, startStep);
    }
}

/// The part that forks and resumes share. A fork goes on with the settings that the line had there,
/// and a resume with the run's present ones.
Launch planContinuation(Workspace& workspace, const Platform& platform, const Run& run,
                        const std::optional<SoundCheckpoint>& start, bool resumes,
                        const LaunchOptions& options) {
    Catalog& catalog = workspace.catalog();
    const TrainerType& type = platform.trainer(run.trainer);
    const std::int64_t step = start ? start->checkpoint.step() : 0;
    const Settings then = forkSettings(type, run, lineOf(catalog, run), step);
    const Settings settings = settingsForSegment(type, resumes ? run.settings : then, options.changes,
                                                 start ? std::optional(step) : std::nullopt);
    requireUntil(options, step);

    const Segment parent = start ? lineTo(catalog, start->checkpoint.segment, step).back().segment : run.head;
    const DeviceInfo device =
        options.device.empty() ? deviceLike(*platform.devices, parent.fingerprint)
                               : chooseDevice(*platform.devices, options.device, type.prefersCpu(settings));
    Launch launch{.segment = newSegment(platform, type, settings, device), .until = options.until};
    if (!start) {
        launch.notices.push_back(say("'%1' has no checkpoint, so it starts again from step 0.", run.name));
        return launch;
    }
    launch.hold = start->hold;
    launch.segment.parent = parent.id;
    launch.segment.start = start->checkpoint.id;
    launch.segment.startStep = step;
    launch.segment.inexact = differences(parent.fingerprint, launch.segment.fingerprint);
    launch.scheduleChanges = scheduleChanges(type, then, settings, step);

    launch.notices.push_back(start->notice);
    if (const std::string unasked =
            changeLabel(type.schema, then.with(type.schema.accept(options.changes)), settings);
        !unasked.empty()) {
        launch.notices.push_back(say(
            "It goes on with the run's present settings, not those it had at step %1: %2.", step, unasked));
    }
    if (!launch.segment.inexact.empty()) {
        launch.notices.push_back(say("This continuation is not exact: %1.", launch.segment.inexact));
    }
    std::erase(launch.notices, std::string());
    return launch;
}

} // namespace

Launch planStart(const Platform& platform, const Recipe& recipe, const LaunchOptions& options) {
    const TrainerType& type = recipeTrainer(platform, recipe);
    const Settings settings =
        settingsForSegment(type, recipe.resolve(type.schema), options.changes, std::nullopt);
    requireUntil(options, 0);
    const DeviceInfo device = chooseDevice(
        *platform.devices, options.device.empty() ? "auto" : options.device, type.prefersCpu(settings));
    return {.run = {.name = options.name.empty() ? recipe.name : options.name,
                    .trainer = type.name,
                    .recipe = recipe.name},
            .segment = newSegment(platform, type, settings, device),
            .renameIfTaken = options.name.empty(),
            .until = options.until};
}

Launch planFork(Workspace& workspace, const Platform& platform, const Reference& from,
                const LaunchOptions& options) {
    const Run& parent = from.run;
    Launch launch =
        planContinuation(workspace, platform, parent, requireSound(workspace, from), false, options);
    launch.run = {.name = options.name.empty() ? parent.name + "-fork" : options.name,
                  .trainer = parent.trainer,
                  .recipe = parent.recipe};
    launch.renameIfTaken = options.name.empty();
    return launch;
}

Launch planResume(Workspace& workspace, const Platform& platform, const Reference& from,
                  const LaunchOptions& options) {
    const Run& run = from.run;
    requireIdle(run);
    Launch launch = planContinuation(workspace, platform, run, findSound(workspace, from), true, options);
    const Settings changed = launch.segment.settings.changedSince(run.head.settings);
    if (run.state == RunState::Finished && launch.segment.startStep == run.progress.step && changed.empty()) {
        refuseField("stop.at", "'%1' finished early: %2 Change stop.at or stop.patience to go on.", run.name,
                    run.note);
    }
    // What follows the checkpoint goes to a side branch, under the old policy.
    Run resumed = run;
    resumed.head.id = launch.segment.parent.empty() ? run.head.id : launch.segment.parent;
    resumed.progress.step = launch.segment.startStep;
    if (const PolicyLoss loss = lossUnder(workspace, resumed, launch.segment.settings);
        !loss.doomed.empty()) {
        launch.notices.push_back(loss.sentence());
    }
    launch.run = run;
    return launch;
}

const TrainerType& recipeTrainer(const Platform& platform, const Recipe& recipe) {
    try {
        return platform.trainer(recipe.trainer);
    } catch (const Error& error) {
        refuse("%1: %2", recipe.source, error.what());
    }
}

Settings forkSettings(const TrainerType& type, const Run& run, const Line& line, std::int64_t step) {
    return type.schema.resolve(
        segmentAfter(line, step).settings.with(type.schema.only(Change::Anytime, run.settings)));
}

std::string inexactHere(const Platform& platform, const TrainerType& type, const Segment& segment) {
    const DeviceInfo device = deviceLike(*platform.devices, segment.fingerprint);
    return differences(segment.fingerprint, fingerprintOf(platform, type, device, segment.settings));
}

} // namespace espalier
