#include "engine/history/runs/branching.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/db/marks.h"
#include "engine/history/runs/runs.h"

namespace espalier::history {
namespace {

Progress startOf(Catalog& catalog, const Segment& segment) {
    return segment.start.empty() ? Progress() : requireData(catalog, segment.start).progress;
}

void claim(Workspace& workspace, const RunId& run, const Segment& head) {
    Catalog& catalog = workspace.catalog();
    insertSegment(catalog, head);
    moveRun(catalog, {.id = run,
                      .head = head,
                      .settings = head.settings,
                      .state = RunState::Queued,
                      .progress = startOf(catalog, head)});
    catalog.run("UPDATE runs SET owner = ?, host = ?, stop_requested = 0, saves_requested = 0, archived = 0 "
                "WHERE id = ?",
                workspace.owner(), hostName(), run);
}

/// Hands the part of the run's lineage after `head`'s start to a new run, and returns that run's name.
/// Returns an empty name if that part has no checkpoint to keep.
std::string leaveSideBranch(Catalog& catalog, const Run& run, const Segment& head, bool beforeOrigin) {
    const std::int64_t after = head.start.empty() ? -1 : head.startStep;
    if (catalog.integer("SELECT 1 FROM checkpoints c WHERE run = ? AND step > ? AND (status IN (0, 1) OR"
                        " EXISTS (SELECT 1 FROM marks WHERE id = c.id AND kind = ?))",
                        run.id, after, SyncMark::Absent) == 0) {
        return {};
    }
    Run side = run;
    side.id = newId();
    side.name = freeName(catalog, run.name + "-branch");
    side.sideBranch = true;
    side.created = wallTime();
    if (!beforeOrigin) {
        side.origin = head.start;
        side.holdsOrigin = false;
    }
    insertRun(catalog, side);
    catalog.run("UPDATE checkpoints SET run = ? WHERE run = ? AND step > ?", side.id, run.id, after);
    return side.name;
}

} // namespace

void requireIdle(const Run& run) {
    if (run.active()) {
        throwInvalid("'%1' is already %2 on %3. Stop it first, or fork it.", run.name,
                     translated(stateName(run.state)), run.host);
    }
}

Run openRun(Workspace& workspace, Run run, bool renameIfTaken) {
    Catalog& catalog = workspace.catalog();
    run.id = run.id.empty() ? newId() : run.id;
    run.settings = run.head.settings;
    run.origin = run.head.start;
    run.holdsOrigin = !run.origin.empty();
    run.created = wallTime();
    catalog.write(Catalog::Durable::Yes, [&] {
        if (renameIfTaken) {
            run.name = freeName(catalog, run.name);
        }
        requireFreeName(catalog, run.name);
        insertRun(catalog, run);
        claim(workspace, run.id, run.head);
        run = readRun(workspace, run.id);
    });
    return run;
}

Reopened reopenRun(Workspace& workspace, const Run& seen, const Segment& head) {
    Catalog& catalog = workspace.catalog();
    Reopened result;
    catalog.write(Catalog::Durable::Yes, [&] {
        const Run run = readRun(workspace, seen.id);
        requireIdle(run);
        if (run.head.id != seen.head.id || run.progress.step != seen.progress.step) {
            throwInvalid("'%1' has just been trained by another process. Look at it again before resuming.",
                         run.name);
        }
        const bool beforeOrigin =
            !run.origin.empty() && (head.start.empty() || head.startStep < run.originStep);
        result.sideBranch = leaveSideBranch(catalog, run, head, beforeOrigin);
        if (beforeOrigin) {
            catalog.run("UPDATE runs SET origin = ? WHERE id = ?", head.start, run.id);
        }
        if (run.state == RunState::Failed || run.state == RunState::Interrupted) {
            catalog.run("INSERT INTO setbacks SELECT ?, ?, note, step FROM runs WHERE id = ?", head.id,
                        stateName(run.state), run.id);
        }
        claim(workspace, run.id, head);
        result.run = readRun(workspace, run.id);
    });
    return result;
}

} // namespace espalier::history
