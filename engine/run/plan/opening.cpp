#include "engine/run/plan/opening.h"

#include "engine/core/text.h"
#include "engine/history/runs/branching.h"
#include "engine/process/signals.h"

namespace espalier::run {

history::Run openLaunch(history::Workspace& workspace, Launch& launch, const RunId& newRun) {
    history::Catalog& catalog = workspace.catalog();
    workspace.restoreReserve();
    history::Run run = launch.run;
    catalog.write(history::Catalog::Durable::Yes, [&] {
        if (launch.record) {
            launch.record(catalog, launch.segment.id);
        }
        if (launch.until) {
            catalog.run("INSERT INTO goals VALUES (?, ?)", launch.segment.id, *launch.until);
        }
        if (launch.resumes()) {
            const history::Reopened reopened = history::reopenRun(workspace, run, launch.segment);
            run = reopened.run;
            if (!reopened.sideBranch.empty()) {
                launch.notices.push_back(i18n("What came after step %1 is kept as the side branch '%2'.",
                                              launch.segment.startStep, reopened.sideBranch));
            }
        } else {
            run.id = newRun;
            run.head = launch.segment;
            run = history::openRun(workspace, run, launch.renameIfTaken);
        }
    });
    if (const std::string notice = workspace.notice(); !notice.empty()) {
        launch.notices.push_back(notice);
    }
    launch.lease.reset();
    return run;
}

std::optional<std::int64_t> goalOf(history::Catalog& catalog, const SegmentId& segment) {
    history::Catalog::Rows row = catalog.query("SELECT until FROM goals WHERE segment = ?", segment);
    return row.next() ? std::optional(row.integer()) : std::nullopt;
}

void noteCutShort(history::Catalog& catalog, const Id& id) {
    catalog.run("INSERT OR IGNORE INTO cut_short VALUES (?)", id);
}

bool wasCutShort(history::Catalog& catalog, const Id& id) {
    return catalog.integer("SELECT 1 FROM cut_short WHERE id = ?", id) != 0;
}

void noteIfCutShort(history::Workspace& workspace, const Id& id) {
    if (process::shutdownSignalled()) {
        workspace.writeEvenIfFull([&] { noteCutShort(workspace.catalog(), id); });
    }
}

} // namespace espalier::run
