#include "engine/sweep/rerun.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"

namespace espalier::sweep {

Rerun rerun(history::Workspace& workspace, const run::Registry& registry, run::Queue& queue,
            const history::Run& original, const run::LaunchOptions& options) {
    history::Catalog& catalog = workspace.catalog();
    const Schema& schema = registry.trainer(original.trainer).schema;
    std::vector<history::Checkpoint> records =
        history::checkpointsOn(catalog, history::lineageOf(catalog, original), history::Records::All);
    std::erase_if(records, [](const history::Checkpoint& record) {
        return record.status == history::Checkpoint::Status::NonFinite;
    });
    if (records.empty()) {
        throwInvalid("'%1' has no checkpoint yet.", original.name);
    }
    const history::Checkpoint& end = records.back();
    const history::Lineage lineage = history::lineageTo(catalog, end.segment, end.step());
    // Probe the segments as part of the original run, so that a command from a bundle needs consent.
    std::vector<Settings> chosen; // For each segment, without what its script has worked out.
    for (const history::SegmentRange& range : lineage) {
        history::Run then = original;
        then.head = range.segment;
        then.settings = range.segment.settings;
        if (&range == &lineage.front() || range.segment.settings != (&range - 1)->segment.settings) {
            chosen.push_back(then.settings.changedSince(
                run::probeContinuation(workspace, registry, then, {}, run::Continuation::Resume, options)
                    .derived));
        } else {
            chosen.push_back(chosen.back());
        }
    }
    history::Run run;
    for (std::size_t i = 0; i < lineage.size(); ++i) {
        const Settings& settings = chosen[i];
        while (i + 1 < lineage.size() &&
               schema.only(Change::NewSegment, chosen[i + 1].changedSince(settings)).empty()) {
            ++i;
        }
        run::LaunchOptions leg = options;
        leg.apart = true;
        leg.project = original.annotation.project;
        leg.until = lineage[i].endStep;
        leg.workspace = [&]() -> history::Workspace& { return workspace; };
        leg.changes = run.id.empty() ? Settings()
                                     : schema.only(Change::NewSegment, settings.changedSince(run.settings));
        run::Launch launch = run.id.empty() ? run::planStart(registry,
                                                             {.name = original.recipe,
                                                              .source = original.name,
                                                              .trainer = original.trainer,
                                                              .settings = settings},
                                                             leg)
                                            : run::planResume(workspace, registry, {run, {}}, leg);
        launch.run.name = run.id.empty() && options.name.empty() ? original.name + "-rerun" : launch.run.name;
        for (run = queue.submit(launch); run.active(); run = history::readRun(workspace, run.id)) {
            workspace.writeEvenIfFull(
                [&] {
                    if (options.cancelled && options.cancelled() &&
                        history::readRun(workspace, run.id).active()) {
                        history::requestStop(workspace, run.id);
                    }
                },
                history::Catalog::Durable::No);
            queue.waitUntilIdle(std::chrono::milliseconds(50));
        }
        if (run.progress.step < lineage[i].endStep || run.state == history::RunState::Failed) {
            return {run,
                    i18n("'%1' is %2, at step %3. %4", run.name, translated(history::stateName(run.state)),
                         run.progress.step, run.note),
                    run.state == history::RunState::Failed};
        }
    }
    const bool same = history::newestValid(catalog, run).value_or(history::Checkpoint()).digest == end.digest;
    return {run,
            i18n(same ? "'%1' has the same digest as '%2' at step %3."
                      : "'%1' has another digest than '%2' at step %3.",
                 run.name, original.name, end.step()),
            !same};
}

} // namespace espalier::sweep
