#include "engine/run/plan/launch.h"

#include "engine/core/error.h"
#include "engine/core/version.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/runs/branching.h"
#include "engine/history/runs/runs.h"
#include "engine/run/api/code_path.h"
#include "engine/run/api/input_check.h"
#include "engine/run/api/shards.h"
#include "engine/run/loop/observer.h"
#include "engine/run/plan/intervals.h"
#include "engine/run/plan/place.h"
#include "engine/run/plan/remote.h"
#include "engine/run/plan/settings_change.h"

#include <algorithm>

namespace espalier::run {
namespace {

void requireUntil(const LaunchOptions& options, std::int64_t startStep) {
    if (options.until && *options.until < startStep) {
        throwInvalid("--until %1 is before step %2, where training would begin.", *options.until, startStep);
    }
}

void requireTrainable(const TrainerType& type) {
    if (!type.trainable()) {
        throwInvalid(
            "A close-up, or a run imported from another tool, can only be viewed: it has no state to go on "
            "from.");
    }
}

ProbeResult describe(const TrainerType& type, ProbeRequest request, const LaunchOptions& options) {
    requireTrainable(type);
    if (!type.capabilities.probesSettings &&
        (options.changes.contains(nprocKey) || options.changes.contains(nodesKey))) {
        throwInvalidField(nprocKey, "Only a script can have ranks. A built-in trainer is one process.");
    }
    request.changes = options.changes;
    request.agrees = options.agrees;
    request.cancelled = options.cancelled;
    request.references = options.workspace;
    request.trains = options.trains;
    request.probes = options.probes;
    request.keepsProcess = options.keepsProcess;
    request.apart |= options.apart;
    request.elsewhere = isOverSsh(options.device);
    if (history::Workspace* workspace = request.workspace) {
        request.references = [workspace]() -> history::Workspace& { return *workspace; };
    }
    return type.capabilities.probesSettings ? type.probe(request) : inspect(type, request);
}

void requireState(const history::Run& run) {
    if (const std::string cause = history::whyUnresumable(run.settings); !cause.empty()) {
        throwInvalid("'%1' was only recorded, so it has no state to go on from. %2", run.name, cause);
    }
}

LaunchOptions keepingProcess(LaunchOptions options) {
    options.keepsProcess = true;
    return options;
}

/// The default intervals for the settings that were asked for.
Settings intervalsOf(const ProbeResult& description) {
    Settings chosen = description.base;
    for (const char* key : {"steps", "env.count"}) {
        if (description.changes.contains(key)) {
            chosen[key] = description.changes.value(key);
        }
    }
    return description.type.intervals(description.type.schema.resolve(chosen));
}

/// The base settings with default intervals added. Intervals that are already set there stay.
Settings withIntervals(const ProbeResult& description) {
    return description.type.schema.resolve(intervalsOf(description).with(description.base));
}

/// The fingerprint that a continuation's device should match; null if the options name a device.
const Settings* keeping(const history::Segment& before, const LaunchOptions& options) {
    return options.device.empty() ? &before.fingerprint : nullptr;
}

/// The fingerprint of shards leaves the number of GPUs out. A continuation takes as many as its parent had,
/// or else as many of that model as there are.
DeviceInfo spreadAsBefore(const Devices& devices, const DeviceInfo& chosen, const history::Segment& parent,
                          const Settings& settings) {
    for (std::int64_t count = std::min(std::ssize(splitDevice(parent.device)), shardCount(settings));
         count > 1 && !chosen.isCpu(); --count) {
        if (const auto gpus = equalGpus(devices, chosen, count); gpus && gpus->model == chosen.model) {
            return *gpus;
        }
    }
    return chosen;
}

/// The device on which a script is asked for its settings. Too few GPUs are no reason to refuse that, since a
/// form needs the answer in order to offer fewer ranks.
std::string probingDevice(const Registry& registry, const TrainerType& type, const LaunchOptions& options,
                          const Settings* like, const Settings& settings) {
    const DeviceInfo device = placeFor(registry, type, options, like, {}, false).device;
    const std::int64_t ranks = type.ranks(settings.with(options.changes)).perNode;
    return ranks > 0 && !device.isCpu() && isAutomatic(options.device)
               ? equalGpus(*registry.devices, device, ranks).value_or(device).name
               : device.name;
}

bool wantsCpu(const Registry& registry, const TrainerType& type, const Settings& settings,
              const LaunchOptions& options) {
    std::vector<Cost> runs;
    for (const Settings& changes : options.together.empty() ? std::vector<Settings>(1) : options.together) {
        runs.push_back(type.cost(settings.with(type.schema.accept(changes))));
    }
    return prefersCpu(runs, registry.devices->list().front().slots);
}

Launch launchOf(const Registry& registry, const ProbeResult& description, const Settings& settings,
                const Place& place, const LaunchOptions& options, const Settings& fingerprintBefore = {}) {
    const DeviceInfo& device = place.device;
    const TrainerType& type = description.type;
    if (description.objection) {
        throw Error(*description.objection);
    }
    Launch launch{.segment = {.id = newId(),
                              .settings = settings,
                              .device = options.device,
                              .build = std::string(version()),
                              .created = wallTime()},
                  .until = options.until,
                  .notices = description.notices,
                  .diff = description.diff,
                  .failure = description.failure,
                  .inputs = description.inputs,
                  .record = description.record};
    // A launch that has already failed stays local, since reporting the failure needs no cluster.
    if (isRemote(options.device) && launch.failure.empty()) {
        return launch;
    }
    const Ranks ranks = type.ranks(settings);
    if (ranks.here().nodes != ranks.nodes && launch.failure.empty()) {
        throwInvalidField(nodesKey,
                          "A run on %1 nodes has to be a Slurm job. Give it --device slurm, or --nodes 1.",
                          ranks.nodes);
    }
    requireShardsFor(*registry.devices, type, settings, device);
    type.checkOn(settings, device);
    if (!place.notice.empty()) {
        launch.slowdowns.push_back(place.notice);
    }
    const std::string path =
        firstWorkingPath(registry, type, settings, device,
                         possiblePaths(type, settings, device, fingerprintBefore), launch.slowdowns);
    launch.notices.insert(launch.notices.end(), launch.slowdowns.begin(), launch.slowdowns.end());
    launch.standby = description.standby;
    launch.segment.device = device.name;
    launch.segment.fingerprint = fingerprintOf(registry, type, device, settings, path, ranks);
    launch.alternatives = alternativesTo(registry, device, options);
    return launch;
}

history::Segment segmentBefore(history::Catalog& catalog, const history::Run& run,
                               const std::optional<history::Checkpoint>& start) {
    return start ? history::lineageTo(catalog, start->segment, start->step(), start->step()).back().segment
                 : run.head;
}

/// The part that forks and resumes share.
Launch planContinuation(history::Workspace& workspace, const Registry& registry, const history::Run& run,
                        const std::optional<history::ValidCheckpoint>& start, Continuation continuation,
                        const LaunchOptions& given) {
    history::Catalog& catalog = workspace.catalog();
    const std::optional<history::Checkpoint> checkpoint =
        start ? std::optional(start->checkpoint) : std::nullopt;
    const history::Segment parent = segmentBefore(catalog, run, checkpoint);
    const LaunchOptions options = stayingRemote(catalog, run, checkpoint, given);
    const std::int64_t step = start ? start->checkpoint.step() : 0;
    // Fresh weights with a fork's settings would be another run under the same name.
    if (!start && run.originStep > 0) {
        throwInvalid("'%1' has no checkpoint left. To go on from its end, replay to %1@%2.", run.name,
                     std::to_string(run.progress.step));
    }
    requireUntil(options, step);
    const ProbeResult description =
        probeContinuation(workspace, registry, run, checkpoint, continuation, keepingProcess(options));
    const TrainerType& type = description.type;
    const Settings settings = settingsForSegment(
        type, description.base, description.changes, start ? std::optional(step) : std::nullopt,
        (continuation == Continuation::Resume && epiloguePending(type, run, step)) ||
            derivesNewSteps(description, description.changes));

    Place place = placeFor(registry, type, options, keeping(parent, options), type.ranks(settings),
                           wantsCpu(registry, type, settings, options));
    if (options.device.empty()) {
        place.device = spreadAsBefore(*registry.devices, place.device, parent, settings);
    }
    Launch launch = launchOf(registry, description, settings, place, options, parent.fingerprint);
    if (!start) {
        launch.notices.push_back(i18n("'%1' has no checkpoint, so it starts again from step 0.", run.name));
        return launch;
    }
    const Settings then =
        forkSettings(registry.trainer(run.trainer), run, history::lineageOf(catalog, run, step), step);
    if (!isOverSsh(options.device)) {
        history::bringHere(workspace, start->checkpoint.id);
    }
    launch.lease = start->lease;
    launch.segment.parent = parent.id;
    launch.segment.start = start->checkpoint.id;
    launch.segment.startStep = step;
    std::vector<std::string> reasons = {
        isRemote(launch.segment.device) ? "" : differences(parent.fingerprint, launch.segment.fingerprint),
        description.inexact};
    std::erase(reasons, std::string());
    launch.segment.inexact = joined(reasons, "; ");
    launch.scheduleChanges = scheduleChanges(type, then, settings, step);

    launch.notices.push_back(start->notice);
    if (const std::string unasked =
            changeLabel(type.schema, then.with(type.schema.accept(description.changes)),
                        run.settings.with(type.schema.accept(description.changes)));
        continuation == Continuation::Resume && !unasked.empty()) {
        launch.notices.push_back(i18n(
            "It goes on with the run's present settings, not those it had at step %1: %2.", step, unasked));
    }
    if (!launch.segment.inexact.empty()) {
        launch.notices.push_back(i18n("This continuation is not exact: %1.", launch.segment.inexact));
    }
    std::erase(launch.notices, std::string());
    return launch;
}

} // namespace

ProbeResult probeStart(const Registry& registry, const Recipe& recipe, const LaunchOptions& options) {
    const TrainerType& type = recipeTrainer(registry, recipe);
    std::ignore = recipe.resolve(type.schema);
    ProbeResult description =
        describe(type,
                 {.settings = recipe.settings,
                  .device = probingDevice(registry, type, options, nullptr, recipe.settings),
                  .folder = recipe.folder,
                  .settingsFrom = recipe.copiedFrom},
                 options);
    // Check the recipe again, now that a script's own settings are known.
    std::ignore = recipe.resolve(description.type.schema);
    description.base = withIntervals(description);
    if (type.usualWidth > 0) {
        description.type.intervals = intervalsByWidth(type, recipe);
        description.base = description.base.with(intervalsOf(description));
    }
    return description;
}

ProbeResult probeContinuation(history::Workspace& workspace, const Registry& registry,
                              const history::Run& run, const std::optional<history::Checkpoint>& start,
                              Continuation continuation, const LaunchOptions& options) {
    const TrainerType& type = registry.trainer(run.trainer);
    const std::int64_t step = start ? start->step() : 0;
    const history::Lineage lineage = history::lineageOf(workspace.catalog(), run, step);
    const history::Segment before = segmentBefore(workspace.catalog(), run, start);
    // A fork goes on with the settings that the lineage had there, and a resume with the run's present ones.
    const bool resumes = continuation == Continuation::Resume;
    const Settings settings = resumes ? run.settings : forkSettings(type, run, lineage, step);
    ProbeResult description =
        describe(type,
                 {.settings = settings,
                  .device = probingDevice(registry, type, options, keeping(before, options), settings),
                  .workspace = &workspace,
                  .settingsFrom = resumes ? run.head.id : history::segmentAfter(lineage, step).id,
                  .stateFrom = start ? before.id : SegmentId(),
                  .apart = !resumes,
                  .stateIsThere = !start || history::wasSavedOn(workspace.catalog(), start->id,
                                                                machineOf(options.device))},
                 options);
    if (description.fresh) {
        description.base = withIntervals(description);
    }
    return description;
}

LaunchOptions stayingRemote(history::Catalog& catalog, const history::Run& run,
                            const std::optional<history::Checkpoint>& start, LaunchOptions options) {
    if (options.device.empty() && isOverSsh(segmentBefore(catalog, run, start).device)) {
        options.device = history::lastPlaceOf(catalog, run.id, start ? start->id : CheckpointId());
    }
    return options;
}

bool epiloguePending(const TrainerType& type, const history::Run& run, std::int64_t step) {
    return type.capabilities.hasEpilogue && run.state != history::RunState::Finished &&
           step == run.progress.step;
}

Launch planStart(const Registry& registry, const Recipe& recipe, const LaunchOptions& options) {
    requireUntil(options, 0);
    const ProbeResult description = probeStart(registry, recipe, keepingProcess(options));
    const TrainerType& type = description.type;
    const Settings settings = settingsForSegment(type, description.base, description.changes, std::nullopt);
    const Settings* like = options.like && isAutomatic(options.device) ? &*options.like : nullptr;
    Launch launch = launchOf(registry, description, settings,
                             placeFor(registry, type, options, like, type.ranks(settings),
                                      wantsCpu(registry, type, settings, options)),
                             options);
    launch.run = {.name = options.name.empty() ? recipe.name : options.name,
                  .trainer = type.name,
                  .recipe = recipe.name,
                  .annotation = {.project = options.project.value_or("")}};
    history::requireOneLine(launch.run.annotation.project, "project");
    launch.renameIfTaken = options.name.empty();
    return launch;
}

Launch planFork(history::Workspace& workspace, const Registry& registry, const history::Reference& from,
                const LaunchOptions& options) {
    const history::Run& parent = from.run;
    requireTrainable(registry.trainer(parent.trainer));
    requireState(parent);
    Launch launch = planContinuation(workspace, registry, parent, history::requireValid(workspace, from),
                                     Continuation::Fork, options);
    launch.run = {.name = options.name.empty() ? parent.name + "-fork" : options.name,
                  .trainer = parent.trainer,
                  .recipe = parent.recipe,
                  .annotation = {.project = options.project.value_or(parent.annotation.project)}};
    launch.renameIfTaken = options.name.empty();
    return launch;
}

Launch planResume(history::Workspace& workspace, const Registry& registry, const history::Reference& from,
                  const LaunchOptions& options) {
    const history::Run& run = from.run;
    history::requireIdle(run);
    // A run that has recorded nothing can begin again, and a sweep needs its members' results.
    if (run.state == history::RunState::Finished || (run.progress.step > 0 && !options.apart)) {
        requireState(run);
    }
    Launch launch = planContinuation(workspace, registry, run, history::findValid(workspace, from),
                                     Continuation::Resume, options);
    // A setting that is newer than the run is no change.
    const TrainerType& type = registry.trainer(run.trainer);
    const Settings changed = launch.segment.settings.changedSince(
        type.capabilities.probesSettings ? type.schema.resolve({}).with(run.head.settings)
                                         : type.schema.resolve(run.head.settings));
    if (run.state == history::RunState::Finished && launch.segment.startStep == run.progress.step &&
        changed.empty() && launch.diff.empty()) {
        const bool byRule = StopRule::of(type, run.settings).enabled();
        throwInvalidField("stop.at",
                          byRule ? "'%1' finished early: %2 Change stop.at or stop.patience to go on."
                                 : "'%1' finished early: %2 Change a setting or the script to go on.",
                          run.name, run.note);
    }
    // What follows the checkpoint goes to a side branch, under the old policy.
    history::Run resumed = run;
    resumed.head.id = launch.segment.parent.empty() ? run.head.id : launch.segment.parent;
    resumed.progress.step = launch.segment.startStep;
    if (const history::PolicyLoss loss = history::lossUnder(workspace, resumed, launch.segment.settings);
        !loss.expired.empty()) {
        launch.notices.push_back(loss.sentence());
    }
    launch.run = run;
    return launch;
}

Recipe recipeLoading(history::Workspace& workspace, const Registry& registry, const history::Reference& from,
                     const std::string& pattern) {
    const history::Run& run = from.run;
    const TrainerType& type = registry.trainer(run.trainer);
    requireTrainable(type);
    if (!type.weights) {
        throwInvalid(
            "Only a built-in trainer can load some of the weights. Export them, and load them in the "
            "script.");
    }
    const history::Checkpoint checkpoint = history::requireValid(workspace, from).checkpoint;
    return {.name = run.recipe,
            .source = run.name,
            .trainer = run.trainer,
            .settings =
                forkSettings(type, run, history::lineageOf(workspace.catalog(), run), checkpoint.step())
                    .with({{"init.from", checkpoint.id}, {"init.load", pattern}}),
            .copiedFrom =
                history::segmentAfter(history::lineageOf(workspace.catalog(), run), checkpoint.step()).id};
}

Launch planLoadingFork(history::Workspace& workspace, const Registry& registry,
                       const history::Reference& from, const std::string& pattern, LaunchOptions options) {
    options.workspace = [&]() -> history::Workspace& { return workspace; };
    options.project = options.project.value_or(from.run.annotation.project);
    Launch launch = planStart(registry, recipeLoading(workspace, registry, from, pattern), options);
    launch.run.name = options.name.empty() ? from.run.name + "-fork" : options.name;
    return launch;
}

const TrainerType& recipeTrainer(const Registry& registry, const Recipe& recipe) {
    try {
        return registry.trainer(recipe.trainer);
    } catch (const Error& error) {
        throwInvalid("%1: %2", recipe.source, error.what());
    }
}

Settings forkSettings(const TrainerType& type, const history::Run& run, const history::Lineage& lineage,
                      std::int64_t step) {
    return type.schema.resolve(
        history::segmentAfter(lineage, step).settings.with(type.schema.only(Change::Anytime, run.settings)));
}

std::string inexactHere(const Registry& registry, const TrainerType& type, const history::Segment& segment) {
    const DeviceInfo device =
        deviceLike(*registry.devices, segment.fingerprint, !type.capabilities.inProcess);
    return differences(segment.fingerprint,
                       fingerprintOf(registry, type, device, segment.settings,
                                     pathLike(type, segment, device), Ranks::of(segment.fingerprint).here()));
}

} // namespace espalier::run
