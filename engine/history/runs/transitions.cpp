#include "engine/history/runs/transitions.h"

#include "engine/history/runs/runs.h"

namespace espalier::history {

bool transferQueuedRun(Catalog& catalog, const RunId& run, const Id& from, const Id& to) {
    return catalog.run("UPDATE runs SET owner = ? WHERE id = ? AND owner = ? AND state = 'queued'", to, run,
                       from) != 0;
}

void assignOwner(Catalog& catalog, const RunId& run, const Id& owner, const std::string& host) {
    catalog.run("UPDATE runs SET owner = ?, host = ? WHERE id = ?", owner, host, run);
}

void recordRemoteState(Catalog& catalog, const RunId& run, const Id& owner, RunState state,
                       const std::string& note, const std::string& host) {
    catalog.run("UPDATE runs SET state = ?2, note = ?3, host = ?4 WHERE id = ?1 AND owner = ?5 AND"
                " (state, note, host) != (?2, ?3, ?4)",
                run, stateName(state), note, host, owner);
}

void recordRemoteEnd(Catalog& catalog, const RunId& run, const Id& owner, RunState state,
                     const std::string& note) {
    catalog.run(
        "UPDATE runs SET state = ?, note = ?, owner = '', stop_requested = 0 WHERE id = ? AND owner = ?",
        stateName(state), note, run, owner);
}

void markInterrupted(Catalog& catalog, const RunId& run) {
    catalog.run("UPDATE runs SET state = 'interrupted' WHERE id = ?", run);
}

void addSaveRequest(Catalog& catalog, const RunId& run) {
    catalog.run("UPDATE runs SET saves_requested = saves_requested + 1 WHERE id = ?", run);
}

void setHead(Catalog& catalog, const RunId& run, const SegmentId& segment) {
    catalog.run("UPDATE runs SET head = ? WHERE id = ?", segment, run);
}

void setOrigin(Catalog& catalog, const RunId& run, const CheckpointId& checkpoint) {
    catalog.run("UPDATE runs SET origin = ? WHERE id = ?", checkpoint, run);
}

void releaseOrigin(Catalog& catalog, const RunId& run) {
    catalog.run("UPDATE runs SET holds_origin = 0 WHERE id = ?", run);
}

void setSideBranch(Catalog& catalog, const RunId& run, bool sideBranch) {
    catalog.run("UPDATE runs SET archived = ? WHERE id = ?", sideBranch, run);
}

void setDeleted(Catalog& catalog, const RunId& run, bool deleted, const std::string& name) {
    catalog.run("UPDATE runs SET deleted = ?, name = ? WHERE id = ?", deleted, name, run);
}

void setDevice(Catalog& catalog, const SegmentId& segment, const std::string& device) {
    catalog.run("UPDATE segments SET device = ? WHERE id = ?", device, segment);
}

void reviseSettings(Catalog& catalog, const SegmentId& segment, const Settings& changes) {
    if (const std::optional<Segment> record = findSegment(catalog, segment)) {
        catalog.run("UPDATE segments SET settings = ? WHERE id = ?", toJson(record->settings.with(changes)),
                    segment);
    }
}

void mergeInexact(Catalog& catalog, const SegmentId& segment, const std::string& reasons) {
    catalog.run("UPDATE segments SET inexact = ?2 WHERE id = ?1 AND length(inexact) < length(?2)", segment,
                reasons);
}

void transferCheckpoint(Catalog& catalog, const CheckpointId& checkpoint, const RunId& run) {
    catalog.run("UPDATE checkpoints SET run = ? WHERE id = ?", run, checkpoint);
}

void pinRecord(Catalog& catalog, const CheckpointId& checkpoint) {
    catalog.run("UPDATE checkpoints SET pinned = 1 WHERE id = ?", checkpoint);
}

} // namespace espalier::history
