#include "engine/executors/slurm/ingest.h"

#include "engine/core/error.h"
#include "engine/executors/slurm/job_chunk_store.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/db/marks.h"

#include <ranges>

namespace espalier::slurm {
namespace {

class Ingest {
public:
    Ingest(history::Workspace& workspace, const JobFolder& folder, const Id& job)
        : workspace_(workspace), catalog_(workspace.catalog()), folder_(folder), job_(job) {
        if (history::Catalog::Rows row =
                catalog_.query("SELECT run, segment, taken FROM jobs WHERE id = ?", job);
            row.next()) {
            run_ = row.text();
            standIn_ = row.text();
            taken_ = row.integer();
        }
    }

    /// The newest update counts as taken only once its checkpoints have been fetched.
    std::optional<JobUpdate> take() {
        for (std::optional<JobUpdate> update = folder_.readUpdate(taken_); update;) {
            catalog_.write(history::Catalog::Durable::No, [&] { store(*update); });
            std::optional<JobUpdate> next = following(*update);
            if (!next && fetch(*update)) {
                if (!update->last()) {
                    count();
                }
                return update;
            }
            count();
            update = next ? std::move(next) : folder_.readUpdate(taken_);
        }
        return std::nullopt;
    }

private:
    /// Reads the next update. If it is damaged, fetches the checkpoints of `update`, so the run can go on.
    std::optional<JobUpdate> following(const JobUpdate& update) {
        try {
            return folder_.readUpdate(taken_ + 1);
        } catch (const Error&) {
            fetch(update);
            throw;
        }
    }

    void store(const JobUpdate& update) {
        storeUpdate(catalog_, run_, update);
        // What was recorded for the stand-in segment also holds for the segments that the job opens.
        for (const sync::SegmentFacts& facts : update.segments) {
            const history::Segment& own = facts.segment;
            catalog_.run("INSERT OR IGNORE INTO trusted SELECT ?, command FROM trusted WHERE segment = ?",
                         own.id, standIn_);
            executors::inheritFromStandIn(catalog_, own, standIn_);
        }
    }

    void count() { catalog_.run("UPDATE jobs SET taken = ? WHERE id = ?", ++taken_, job_); }

    /// Fetches the update's checkpoints. False if the job has since pruned one and written a newer update.
    bool fetch(const JobUpdate& update) {
        JobChunkStore chunkStore(workspace_.files(), folder_.chunkStore());
        bool gained = false;
        std::string damage;
        for (const CheckpointId& id : std::views::reverse(update.kept)) {
            const history::Checkpoint record =
                history::findCheckpoint(catalog_, id).value_or(history::Checkpoint());
            if (!record.hasData() && history::hasMark(catalog_, id, history::SyncMark::Absent)) {
                try {
                    chunkStore.fetch(workspace_, record);
                    gained = true;
                } catch (const Error& error) {
                    if (error.fault() != Fault::Damage) {
                        throw;
                    }
                    if (folder_.readUpdate(taken_ + 1)) {
                        return false;
                    }
                    // The other checkpoints may be valid, so go on with them.
                    damage =
                        i18n("The checkpoint at step %1 cannot be fetched: %2.", record.step(), error.what());
                }
            }
        }
        if (!damage.empty()) {
            throw Error(Fault::Damage, damage);
        }
        if (gained) {
            history::prune(workspace_, run_, history::Reclaim::Quick);
        }
        return true;
    }

    history::Workspace& workspace_;
    history::Catalog& catalog_;
    const JobFolder& folder_;
    Id job_;
    RunId run_;
    SegmentId standIn_;
    std::int64_t taken_ = 0;
};

} // namespace

std::optional<JobUpdate> ingestUpdates(history::Workspace& workspace, const JobFolder& folder,
                                       const Id& job) {
    return Ingest(workspace, folder, job).take();
}

} // namespace espalier::slurm
