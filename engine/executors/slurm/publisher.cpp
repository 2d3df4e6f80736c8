#include "engine/executors/slurm/publisher.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"

#include <algorithm>
#include <list>

namespace espalier::slurm {

Publisher::Publisher(history::Workspace& workspace, const JobFolder& folder, const JobSpec& spec,
                     std::int64_t number)
    : workspace_(workspace), folder_(folder), spec_(spec),
      chunkStore_(workspace.files(), folder.chunkStore()), number_(number) {
    history::Catalog& catalog = workspace.catalog();
    const history::Run run = history::readRun(workspace, spec.run);
    told_.head = run.head.id;
    told_.progress = run.progress;
    for (const history::SegmentRange& range : history::lineageOf(catalog, run)) {
        told_.cursors[range.segment.id] = sync::cursorOf(catalog, range.segment.id);
    }
    for (const history::Checkpoint& record : history::checkpointsOf(catalog, run.id, history::Records::All)) {
        told_.records.insert(record.id);
        if (record.stored()) {
            told_.kept.push_back(record.id);
        }
    }
}

JobUpdate Publisher::gather(Told& told, std::vector<history::Checkpoint>& kept, bool& partial) {
    history::Catalog& catalog = workspace_.catalog();
    const history::Run run = history::readRun(workspace_, spec_.run);
    JobUpdate update{.segments = {sync::readFacts(catalog, run.head)}};
    // What follows a script's loop may be recorded in the segment before.
    for (const auto& [segment, end] :
         {std::pair{run.head.parent, run.head.startStep}, {run.head.id, run.progress.step}}) {
        sync::SegmentDelta delta = sync::readDelta(catalog, segment, end, told.cursors[segment]);
        partial |= delta.partial;
        if (!delta.empty()) {
            update.deltas.push_back(std::move(delta));
        }
    }
    if (partial) {
        update.kept = told.kept;
        return update;
    }
    for (const history::Checkpoint& record : history::checkpointsOf(catalog, run.id, history::Records::All)) {
        if (told.records.insert(record.id).second) {
            update.records.push_back(record);
        }
        if (record.stored()) {
            kept.push_back(record);
            update.kept.push_back(record.id);
        }
    }
    told.kept = update.kept;
    told.head = update.head = run.head.id;
    told.progress = update.progress = run.progress;
    update.stepsPerSecond = run.stepsPerSecond;
    if (run.state == history::RunState::Finished) {
        update.state = run.state;
        update.note = run.note;
    }
    return update;
}

/// Copies the new checkpoints to the job chunk store. False if one has been pruned meanwhile.
bool Publisher::storeChunks(const std::vector<history::Checkpoint>& kept) {
    std::list<history::Lease> holds;
    std::vector<CheckpointId> fresh;
    for (const history::Checkpoint& checkpoint : kept) {
        if (std::ranges::count(told_.kept, checkpoint.id) == 0) {
            fresh.push_back(checkpoint.id);
        }
    }
    try {
        // Lease only the newest: they are pruned next, and a process can hold only so many leases.
        for (const CheckpointId& id : std::span(fresh).last(std::min<std::size_t>(fresh.size(), 100))) {
            holds.emplace_back(workspace_, id);
        }
    } catch (const Error& error) {
        if (error.fault() != Fault::Request) {
            throw;
        }
        return false;
    }
    for (const CheckpointId& id : fresh) {
        history::CheckpointReader reader(workspace_, id);
        chunkStore_.put(reader);
    }
    return true;
}

void Publisher::send(const JobUpdate& update, Told told) {
    const bool arrived = doubtful_ && folder_.readUpdate(number_);
    doubtful_ = std::pair(update, told);
    if (!arrived) {
        folder_.writeUpdate(number_, update);
    }
    doubtful_.reset();
    ++number_;
    told_ = std::move(told);
    ended_ = update.last();
}

void Publisher::publish(history::RunState state, const std::string& note) {
    if (doubtful_) {
        const auto [update, told] = *doubtful_;
        send(update, told);
    }
    while (!ended_) {
        Told told = told_;
        std::vector<history::Checkpoint> kept;
        bool partial = false;
        JobUpdate update;
        workspace_.catalog().read([&] { update = gather(told, kept, partial); });
        if (partial) {
            send(update, std::move(told));
            continue;
        }
        if (!update.last()) {
            update.state = state;
            update.note = note;
        }
        const bool sameCheckpoints = told.kept == told_.kept && update.records.empty();
        if (update.state == history::RunState::Running && sameCheckpoints && update.deltas.empty() &&
            told.head == told_.head && told.progress == told_.progress) {
            return;
        }
        // The script's source is large, so it is sent once for each segment.
        if (told.head == told_.head) {
            update.segments.front().provenance.clear();
        }
        if (storeChunks(kept)) {
            send(update, std::move(told));
            if (!sameCheckpoints && !ended_) {
                kept.insert(kept.end(), spec_.inputs.records.begin(), spec_.inputs.records.end());
                chunkStore_.keepOnly(kept);
            }
            return;
        }
    }
}

} // namespace espalier::slurm
