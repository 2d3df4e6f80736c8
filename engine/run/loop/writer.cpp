#include "engine/run/loop/writer.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"

#include <sched.h>

#include <atomic>
#include <utility>

namespace espalier::run {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds commitEvery{100};

/// A run that saves small states several times a second returns their space in batches.
constexpr std::chrono::seconds reclaimEvery{1};
constexpr std::int64_t smallState = 1 << 20;

/// A block that a checkpoint shares with the one before is read back, in case the disk has lost it. For a
/// large state, that is done only this often.
constexpr std::int64_t largeState = 64 << 20;
constexpr std::chrono::minutes verifyEvery{30};

/// The rate shown is measured over at least this long, so that the time left does not flicker.
constexpr double rateSeconds = 2;

} // namespace

Writer::Writer(const history::Workspace& workspace, const history::Run& run, store::Manifest previous,
               std::int64_t snapshotBytes)
    : workspace_(workspace.connectToWrite()), run_(run), previous_(std::move(previous)),
      previousId_(run.head.start), rateFrom_(run.progress), pending_{run.progress, {}},
      toPrepare_(snapshotBytes), thread_([this] { work(); }) {}

Writer::~Writer() {
    close();
}

void Writer::close() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) {
        thread_.join();
    }
}

void Writer::rethrowFailure() const {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

Writer::Requests Writer::exchange(const history::Progress& progress, const history::Timings& timings,
                                  std::vector<history::KeyedPoint> points,
                                  std::vector<history::Artifact> artifacts) {
    const std::scoped_lock lock(mutex_);
    rethrowFailure();
    pending_.progress = progress;
    pending_.timings = timings;
    std::ranges::move(points, std::back_inserter(pending_.points));
    std::ranges::move(artifacts, std::back_inserter(pending_.artifacts));
    return std::exchange(requests_, {.stop = requests_.stop});
}

void Writer::print(std::string_view output) {
    const std::scoped_lock lock(mutex_);
    output_.add(output);
}

bool Writer::stopRequested() {
    const std::scoped_lock lock(mutex_);
    rethrowFailure();
    return requests_.stop;
}

Writer::Batch Writer::takePending() {
    return {pending_.progress, std::exchange(pending_.points, {}), std::exchange(pending_.artifacts, {}),
            output_.take(), pending_.timings};
}

void Writer::prepare(std::int64_t snapshotBytes) {
    {
        const std::scoped_lock lock(mutex_);
        toPrepare_ = snapshotBytes;
    }
    changed_.notify_all();
}

void Writer::setSegment(history::Segment segment) {
    const std::scoped_lock lock(mutex_);
    segment_ = std::move(segment);
}

store::Snapshot& Writer::awaitSnapshot() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return (!toPrepare_ && !saving_) || failure_; });
    rethrowFailure();
    return snapshot_;
}

bool Writer::wouldRank(history::Catalog& catalog, const history::Run& run, double score) {
    awaitSnapshot();
    return retainer_.wouldRank(catalog, run, score);
}

void Writer::save(std::optional<std::string> finished) {
    {
        const std::scoped_lock lock(mutex_);
        saving_ = takePending();
        saving_->finished = std::move(finished);
    }
    changed_.notify_all();
}

void Writer::finish() {
    close();
    rethrowFailure();
}

void Writer::work() {
    // Under the default policy, this thread takes the training thread's core on waking, even if one is idle.
    const sched_param priority{};
    sched_setscheduler(0, SCHED_BATCH, &priority);
    std::unique_lock lock(mutex_);
    for (bool last = false, saved = false; !last && !failure_; changed_.notify_all()) {
        // A run that saves several times a second needs no commits in between.
        changed_.wait_for(lock, saved ? 2 * commitEvery : commitEvery,
                          [this] { return saving_ || closing_ || toPrepare_; });
        if (const std::optional<std::int64_t> bytes = toPrepare_; bytes && !saving_) {
            lock.unlock();
            snapshot_.prepare(*bytes);
            lock.lock();
            toPrepare_ = toPrepare_ != bytes ? toPrepare_ : std::nullopt;
            continue;
        }
        run_.head = std::exchange(segment_, {}).value_or(run_.head);
        const bool saves = saving_.has_value();
        last = closing_ && !saves;
        saved = saves;
        const Batch batch = saving_ ? std::move(*saving_) : takePending();
        lock.unlock();
        std::exception_ptr failure;
        try {
            if (saves) {
                store(batch);
            } else if (batch.progress != run_.progress || !batch.points.empty() || !batch.artifacts.empty() ||
                       !batch.output.empty()) {
                workspace_.catalog().write(history::Catalog::Durable::No, [&] { commit(batch); });
            }
            run_.progress = batch.progress;
            reclaim(last || batch.finished);
            if (!last && !batch.finished) {
                fetchRequests();
            }
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        failure_ = failure;
        if (saves) {
            saving_.reset();
        }
    }
}

void Writer::commit(const Batch& batch) {
    const double elapsed = batch.progress.seconds - rateFrom_.seconds;
    if (elapsed >= rateSeconds || (elapsed > 0 && !rateSettled_)) {
        stepsPerSecond_ = static_cast<double>(batch.progress.step - rateFrom_.step) / elapsed;
    }
    if (elapsed >= rateSeconds) {
        rateFrom_ = batch.progress;
        rateSettled_ = true;
    }
    history::insertPoints(workspace_.catalog(), run_.head.id, batch.points);
    for (const history::Artifact& artifact : batch.artifacts) {
        history::insertArtifact(workspace_.catalog(), run_.head.id, artifact);
    }
    history::appendOutput(workspace_.catalog(), run_.head.id, batch.output);
    history::storeTimings(workspace_.catalog(), run_.head.id, batch.timings);
    history::recordProgress(workspace_.catalog(), run_.id, batch.progress, stepsPerSecond_);
}

void Writer::store(const Batch& batch) {
    const auto alongside = [&](bool finite) {
        commit(batch);
        if (batch.finished && finite) {
            history::endTraining(workspace_, run_, history::RunState::Finished, *batch.finished);
        }
        retainer_.beforeAdding(workspace_, run_.id);
    };
    const bool verifies = previous_.stateBytes() < largeState || Clock::now() - verifiedAt_ >= verifyEvery;
    verifiedAt_ = verifies ? Clock::now() : verifiedAt_;
    snapshot_.trustsPrevious =
        !verifies &&
        history::findCheckpoint(workspace_.catalog(), previousId_).value_or(history::Checkpoint()).stored();
    const CheckpointId id = newId();
    history::Saved saved =
        history::saveCheckpoint(workspace_, run_, batch.progress, snapshot_, previous_, alongside, id,
                                [&] { retainer_.afterAdding(workspace_, id); });
    if (!saved.nonFinite.empty()) {
        fail(Fault::Work,
             "Training turned non-finite by step %1: %2 holds a NaN or an infinity. A lower learning rate "
             "often helps.",
             batch.progress.step, saved.nonFinite);
    }
    previous_ = std::move(saved.manifest);
    previousId_ = saved.checkpoint.id;
    owesReclaim_ = true;
}

void Writer::reclaim(bool now) {
    // Reclaiming frees the space of every run in the workspace, so the process's writers share one timer.
    static std::atomic<Clock::time_point> anyTurn;
    const Clock::time_point time = Clock::now();
    if (owesReclaim_ && (now || previous_.stateBytes() > smallState ||
                         time - anyTurn.load() >= reclaimEvery || time - reclaimedAt_ >= 30 * reclaimEvery)) {
        owesReclaim_ = false;
        anyTurn = reclaimedAt_ = time;
        history::reclaimSpace(workspace_, history::Reclaim::Quick);
    }
}

void Writer::fetchRequests() {
    // Reading the whole run takes long, and is seldom needed.
    const std::string asked = history::requestsOf(workspace_.catalog(), run_.id);
    const std::optional<history::Run> current = std::exchange(asked_, asked) != asked
                                                    ? std::optional(history::readRun(workspace_, run_.id))
                                                    : std::nullopt;
    const std::optional<history::Checkpoint> previous =
        history::findCheckpoint(workspace_.catalog(), previousId_);
    const std::scoped_lock lock(mutex_);
    requests_.copyEverything = previous && !previous->stored();
    if (!current) {
        return;
    }
    requests_.stop = current->stopRequested;
    requests_.save |= std::exchange(run_.savesRequested, current->savesRequested) != current->savesRequested;
    if (current->settings != run_.settings) {
        run_.settings = current->settings;
        requests_.settings = current->settings;
    }
}

} // namespace espalier::run
