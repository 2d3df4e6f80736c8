#include "engine/history/checkpoints/remote_copies.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/db/marks.h"

#include <atomic>

namespace espalier::history {
namespace {

std::atomic<Fetcher> fetcher = nullptr;

std::string firstText(Catalog::Rows rows) {
    return rows.next() ? rows.text() : "";
}

} // namespace

void listRemoteCheckpoint(Catalog& catalog, const CheckpointId& checkpoint, const std::string& machine,
                          const std::string& place, const Id& job) {
    if (hasMark(catalog, checkpoint, SyncMark::Absent)) {
        setMark(catalog, checkpoint, SyncMark::Absent, false);
        catalog.run("UPDATE checkpoints SET status = ? WHERE id = ?", Checkpoint::Status::Stored, checkpoint);
        catalog.run("INSERT OR IGNORE INTO remote_copies VALUES (?, ?, ?, ?, 0)", checkpoint, machine, place,
                    job);
    }
}

void noteRemoteCopy(Catalog& catalog, const Id& id, const std::string& machine, const std::string& place) {
    catalog.run("INSERT OR IGNORE INTO remote_copies VALUES (?, ?, ?, '', 0)", id, machine, place);
}

void dropRemoteCopy(Catalog& catalog, const CheckpointId& checkpoint, const std::string& machine) {
    const bool wasAway = !awayAt(catalog, checkpoint).empty();
    catalog.run("DELETE FROM remote_copies WHERE checkpoint = ? AND machine = ?", checkpoint, machine);
    if (wasAway && awayAt(catalog, checkpoint).empty()) {
        forgetCheckpoints(catalog, {&checkpoint, 1});
    }
}

std::string awayAt(Catalog& catalog, const CheckpointId& checkpoint) {
    return firstText(
        catalog.query("SELECT place FROM remote_copies r JOIN checkpoints c ON c.id = r.checkpoint"
                      " WHERE c.id = ? AND status IN (0, 1) AND"
                      " NOT EXISTS (SELECT 1 FROM uses u WHERE u.checkpoint = c.n)",
                      checkpoint));
}

bool wasSavedOn(Catalog& catalog, const CheckpointId& checkpoint, const std::string& machine) {
    return catalog.integer("SELECT 1 FROM remote_copies WHERE checkpoint = ? AND machine = ? AND job != ''",
                           checkpoint, machine) != 0;
}

std::string lastPlaceOf(Catalog& catalog, const RunId& run, const CheckpointId& checkpoint) {
    const std::string saved = firstText(
        catalog.query("SELECT place FROM remote_copies WHERE checkpoint = ? AND job != ''", checkpoint));
    return !saved.empty()
               ? saved
               : firstText(catalog.query(
                     "SELECT place FROM jobs WHERE run = ? AND place LIKE 'ssh:%' ORDER BY rowid DESC", run));
}

void bringHere(Workspace& workspace, const CheckpointId& checkpoint) {
    const std::string place = awayAt(workspace.catalog(), checkpoint);
    if (place.empty()) {
        return;
    }
    const Lease lease(workspace, checkpoint);
    const Checkpoint record = requireData(workspace.catalog(), checkpoint);
    if (fetcher == nullptr || !workspace.writable()) {
        fail(Fault::Work,
             "The checkpoint at step %1 is on %2, and cannot be fetched into a read-only workspace.",
             record.step(), place);
    }
    fetcher.load()(workspace, record, place);
}

void setFetcher(Fetcher fetch) {
    fetcher = fetch;
}

} // namespace espalier::history
