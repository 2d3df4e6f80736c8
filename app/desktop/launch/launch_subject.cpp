#include "app/desktop/launch/launch_subject.h"

#include "app/desktop/launch/launcher.h"
#include "engine/history/runs/runs.h"
#include "widgets/style/format.h"

namespace espalier {

Settings moreSteps(const Settings& settings, std::int64_t step) {
    const std::int64_t steps = settings.integer("steps");
    return steps > step ? Settings() : Settings{{"steps", steps * (step / steps + 1)}};
}

LaunchSubject LaunchSubject::loading(const WorkspaceView& view, const CheckpointId& checkpoint) {
    const history::Run run = view.focused()->run;
    return {[=, devices = view.devices](const service::Session& session, const run::LaunchOptions& options) {
                run::ProbeResult description = run::probeStart(
                    session.registry(),
                    run::recipeLoading(session.workspace(), session.registry(),
                                       history::referenceTo(session.workspace(), run.id, checkpoint), {}),
                    options);
                std::vector<Setting> settings = description.type.schema.settings();
                std::ranges::stable_partition(settings,
                                              [](Setting& setting) { return setting.key == "init.load"; });
                settings.front().prominent = true;
                description.type.schema = Schema(settings);
                return LaunchDialog::Setup{.description = description,
                                           .baseline = description.base,
                                           .name = qs(run.name + "-fork"),
                                           .automaticDevice = Launcher::tr("auto"),
                                           .devices = devices,
                                           .project = qs(run.annotation.project)};
            },
            [=](const service::Session& session, const run::LaunchOptions& options) {
                return run::planLoadingFork(session.workspace(), session.registry(),
                                            history::referenceTo(session.workspace(), run.id, checkpoint), {},
                                            options);
            }};
}

LaunchSubject LaunchSubject::starting(const run::Registry& registry, const Recipe& recipe,
                                      const std::vector<run::DeviceInfo>& devices) {
    const QString automatic =
        devices.size() > 1 ? Launcher::tr("auto · GPU if it pays") : Launcher::tr("auto · cpu (no GPU)");
    return {[=](const service::Session& session, const run::LaunchOptions& options) {
                const run::ProbeResult description = run::probeStart(session.registry(), recipe, options);
                return LaunchDialog::Setup{.description = description,
                                           .baseline = description.base,
                                           .name = qs(recipe.name),
                                           .automaticDevice = automatic,
                                           .devices = devices,
                                           .testable = description.type.capabilities.runsUserCode};
            },
            [=](const service::Session& session, const run::LaunchOptions& options) {
                return run::planStart(session.registry(), recipe, options);
            },
            registry.capabilitiesOf(recipe.trainer).probesSettings,
            [=](const service::Session& session, const run::LaunchOptions& options) {
                return run::diagnose(session.registry(), recipe, options);
            }};
}

LaunchSubject LaunchSubject::continuing(const run::Registry& registry, const WorkspaceView& view,
                                        const std::optional<history::Checkpoint>& start,
                                        const CheckpointId& wanted, run::Continuation continuation) {
    const history::Run run = view.focused()->run;
    const run::TrainerType& type = registry.trainer(run.trainer);
    const bool forks = continuation == run::Continuation::Fork;
    const std::int64_t step = start ? start->step() : 0;
    const Settings then = run::forkSettings(type, run, view.focused()->lineage, step);
    const bool withEpilogue = !forks && run::epiloguePending(type, run, step);
    const LaunchDialog::Setup setup{
        .baseline = then,
        .proposed = withEpilogue ? Settings() : moreSteps(forks ? then : run.settings, step),
        .withEpilogue = withEpilogue,
        .step = start ? std::optional(step) : std::nullopt,
        .name = forks ? std::optional(qs(run.name + "-fork")) : std::nullopt,
        .automaticDevice = Launcher::tr("as before · %1")
                               .arg(qs(history::segmentAfter(view.focused()->lineage, step - 1).device)),
        .devices = view.devices,
        .project = qs(run.annotation.project)};
    return {[=](const service::Session& session, const run::LaunchOptions& options) {
                LaunchDialog::Setup described = setup;
                described.description = run::probeContinuation(
                    session.workspace(), session.registry(), run, start, continuation,
                    run::stayingRemote(session.workspace().catalog(), run, start, options));
                if (described.description.derived.contains("steps")) {
                    // A proposed number of steps would win over the one that the script works out.
                    described.proposed = {};
                }
                return described;
            },
            [=](const service::Session& session, const run::LaunchOptions& options) {
                const history::Reference from = history::referenceTo(session.workspace(), run.id, wanted);
                return forks ? run::planFork(session.workspace(), session.registry(), from, options)
                             : session.planResume(from, options);
            },
            type.capabilities.probesSettings};
}

LaunchSubject LaunchSubject::startingLike(const run::Registry& registry, const WorkspaceView& view) {
    const history::Run& run = view.focused()->run;
    const Recipe recipe{.name = run.recipe, .source = run.name, .trainer = run.trainer};
    LaunchSubject subject = starting(registry, recipe, view.devices);
    // The form submits every setting. Probing through the run needs consent if its command came in a bundle.
    subject.describe = [=, devices = view.devices](const service::Session& session,
                                                   const run::LaunchOptions& options) {
        run::ProbeResult description = run::probeContinuation(session.workspace(), session.registry(), run,
                                                              {}, run::Continuation::Resume, options);
        description.inexact.clear();
        // A value that the script worked out would count as the user's own choice.
        for (const auto& [key, value] : description.derived) {
            if (const Setting* setting = description.type.schema.find(key)) {
                description.base[key] = setting->fallback;
            }
        }
        return LaunchDialog::Setup{.description = description,
                                   .baseline = description.base,
                                   .name = qs(run.recipe),
                                   .automaticDevice = Launcher::tr("auto"),
                                   .devices = devices,
                                   .project = qs(run.annotation.project)};
    };
    return subject;
}

} // namespace espalier
