#include "app/cli/commands.h"
#include "app/cli/commands/reproduce.h"
#include "app/cli/terminal.h"
#include "engine/core/error.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/repair/check.h"
#include "engine/history/repair/recovery.h"
#include "engine/history/runs/references.h"
#include "engine/history/runs/runs.h"
#include "engine/service/registry.h"
#include "engine/service/session.h"

#include <algorithm>

namespace espalier::cli {
namespace {

/// A checkpoint that is named outright need not load for its pin to change.
history::ValidCheckpoint named(history::Workspace& workspace, const history::Reference& reference) {
    if (!reference.checkpoint.empty()) {
        return {history::requireData(workspace.catalog(), reference.checkpoint)};
    }
    history::ValidCheckpoint newest = history::requireValid(workspace, reference);
    printError(newest.notice);
    return newest;
}

void warnIfExpired(history::Workspace& workspace, const history::Checkpoint& checkpoint) {
    const std::optional<history::Run> owner = history::findRun(workspace, checkpoint.run);
    if (owner && std::ranges::count(history::planPruning(workspace, *owner).expired(), checkpoint.id) > 0) {
        printError(i18n("Nothing keeps the checkpoint at step %1 now, so it goes at the next save or prune.",
                        checkpoint.step()));
    }
}

} // namespace

int pin(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    const Target target(workspace, arguments);
    const auto [checkpoint, notice, lease] = named(workspace, target.reference);
    service::pin(workspace, checkpoint.id);
    printError(i18n("Pinned the checkpoint at step %1.", checkpoint.step()));
    return exitDone;
}

int unpin(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    const history::Checkpoint checkpoint =
        named(workspace, history::resolveReference(workspace, arguments.target)).checkpoint;
    history::setPinned(workspace, checkpoint.id, false);
    warnIfExpired(workspace, checkpoint);
    return exitDone;
}

int release(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    const history::Checkpoint checkpoint =
        named(workspace, history::resolveReference(workspace, arguments.target)).checkpoint;
    history::releaseForkPoint(workspace, checkpoint.id);
    warnIfExpired(workspace, checkpoint);
    return exitDone;
}

int pruneRuns(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(arguments.dryRun ? history::Workspace::Access::Read
                                                                   : history::Workspace::Access::Write);

    const Settings changes = arguments.changes();
    if (arguments.target.empty() && !changes.empty()) {
        throwInvalid("--set changes one run's policy, so name the run.");
    }
    const service::Pruned pruned =
        service::Session(workspace, service::builtinRegistry())
            .prune({arguments.target.empty()
                        ? std::vector<RunId>()
                        : std::vector{history::resolveRun(workspace, arguments.target).id},
                    changes, arguments.damaged, arguments.dryRun});
    executors::collectJobs(workspace);
    printError(joined(pruned.warnings, "\n"));
    std::vector<std::vector<std::string>> rows = {{"RUN", "STEP", "ID"}};
    for (const auto& [name, checkpoint] : pruned.checkpoints) {
        rows.push_back({name, groupedNumber(checkpoint.step()), checkpoint.id.substr(0, 8)});
    }
    if (pruned.checkpoints.empty()) {
        printError(i18n("There is nothing to prune."));
    } else {
        printTable(rows);
        flushOutput();
        printError(i18n(arguments.dryRun ? "Pruning these would free %1." : "Pruned these, which freed %1.",
                        byteSize(pruned.freedBytes)));
    }
    return exitDone;
}

int remove(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    if (const std::optional<int> status = removeIfSweep(workspace, arguments)) {
        return *status;
    }
    const history::Run run = history::resolveRun(workspace, arguments.target);
    history::deleteRun(workspace, run.id, arguments.force);
    executors::collectJobs(workspace);
    printError(i18n("Deleted '%1'.", run.name));
    return exitDone;
}

int importFile(const Arguments& arguments) {
    std::optional<history::Workspace> workspace;
    printError(
        service::importPath(arguments.target, service::builtinRegistry(), [&]() -> history::Workspace& {
            return workspace.emplace(arguments.open(history::Workspace::Access::Create));
        }).notice);
    return exitDone;
}

int check(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const history::CheckReport report = history::checkWorkspace(workspace);
    for (const auto& [run, checkpoint, cause] : report.damaged) {
        printError(i18n("%1@%2 (%3): %4", run, std::to_string(checkpoint.step()), checkpoint.id, cause));
    }
    if (!report.strays.empty()) {
        printError(
            i18n("Data files that the catalog does not know: %1, such as %2. Either the catalog or they come "
                 "from a "
                 "backup. Run 'espalier-cli recover' to take them in.",
                 report.strays.size(), report.strays.front()));
        return exitFailed;
    }
    if (report.valid()) {
        printError(i18n("The catalog and all checkpoints (%1) are sound.", report.checked));
        return exitDone;
    }
    printError(
        i18n("Damaged checkpoints: %1 of %2. Put the files back and check again, or drop them with 'prune "
             "--damaged'. "
             "Resuming passes over them.",
             report.damaged.size(), report.checked));
    return exitFailed;
}

int recover(const Arguments& arguments) {
    const history::Recovery recovery =
        history::recoverWorkspace(history::Workspace::locate(arguments.workspace));
    printError(
        i18n("The catalog is rebuilt. Runs: %1. Sound checkpoints: %2. Damaged checkpoints: %3. Metric "
             "points: %4.",
             recovery.runs, recovery.checkpoints, recovery.damaged, recovery.points));
    if (!recovery.setAside.empty()) {
        printError(i18n("The old catalog is kept in %1.", recovery.setAside));
    }
    return exitDone;
}

} // namespace espalier::cli
