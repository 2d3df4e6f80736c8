#include "engine/run/loop/queue.h"

#include "engine/core/text.h"
#include "engine/history/checkpoints/reclaim.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/process/signals.h"
#include "engine/run/alerts/watchdog.h"
#include "engine/run/plan/opening.h"

#include <sys/resource.h>

#include <algorithm>
#include <iostream>

namespace espalier::run {
namespace {

void endAtLastCheckpoint(history::Workspace& workspace, const history::Run& run, const std::string& note) {
    history::Catalog& catalog = workspace.catalog();
    workspace.writeEvenIfFull([&] {
        history::recordProgress(catalog, run.id,
                                history::newestValid(catalog, history::readRun(workspace, run.id))
                                    .value_or(history::Checkpoint())
                                    .progress,
                                0);
        history::endTraining(workspace, run, history::RunState::Interrupted, note);
    });
}

Claim claimOf(const Registry& registry, const Launch& launch) {
    const TrainerType& type = registry.trainer(launch.run.trainer);
    const history::Segment& segment = launch.segment;
    return {segment.device,
            segment.device == "cpu"
                ? static_cast<double>(segment.settings.integer("threads"))
                : 1.0 / type.runsInSlot(segment.settings, segment.fingerprint.text("path")),
            type.memoryNeeded(segment.settings)};
}

/// Each run that trains has several files open, and the usual limit of 1,024 is too low for a full GPU.
void allowManyFiles() {
    constexpr rlim_t enough = 16'384;
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < enough) {
        files.rlim_cur = std::min(enough, files.rlim_max);
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

} // namespace

Queue::Queue(const history::Workspace& workspace, const Registry& registry, Listener onEnd, Alerts alerts)
    : registry_(registry), onEnd_(std::move(onEnd)), alerts_(alerts), workspace_(workspace.connect()) {
    history::removeLeftovers(workspace_);
    if (alerts == Alerts::Yes) {
        watcher_ = std::jthread([this](const std::stop_token& done) { keepWatch(done); });
    }
}

void Queue::keepWatch(const std::stop_token& done) {
    // Time is counted in these pauses, so that a suspended process or a sleeping machine is no stall.
    constexpr std::chrono::seconds pause(2);
    std::map<SegmentId, Watchdog> watchdogs;
    std::optional<history::Workspace> workspace;
    std::mutex unshared;
    std::unique_lock asleep(unshared);
    for (std::condition_variable_any wake;
         !wake.wait_for(asleep, done, pause, [&] { return done.stop_requested(); });) {
        try {
            std::map<SegmentId, Watchdog> kept;
            for (const RunId& id : training()) {
                history::Workspace& own = workspace ? *workspace : workspace.emplace(workspace_.connect());
                if (const std::optional<history::Run> run = history::findRun(own, id); run && run->active()) {
                    Watchdog& watchdog = kept[run->head.id] = watchdogs[run->head.id];
                    watchdog.look(own, *run, pause.count(),
                                  static_cast<std::int64_t>(std::filesystem::space(own.root()).available));
                }
            }
            watchdogs = std::move(kept);
        } catch (...) {
            // Whatever keeps the catalog from being read also fails the runs, which report it.
            workspace.reset();
        }
    }
}

std::vector<RunId> Queue::training() {
    const std::scoped_lock lock(mutex_);
    std::vector<RunId> runs;
    for (const Job& job : jobs_) {
        if (job.thread.joinable() && !job.done) {
            runs.push_back(job.run.id);
        }
    }
    return runs;
}

Queue::~Queue() {
    stopAll();
    std::unique_lock lock(mutex_);
    ended_.wait(lock, [this] { return idle(); });
    lock.unlock();
    for (Job& job : jobs_) {
        if (job.thread.joinable()) {
            job.thread.join();
        }
    }
}

history::Run Queue::submit(Launch& launch) {
    const std::scoped_lock turn(submitting_);
    place(launch);
    const history::Run run = openLaunch(workspace_, launch);
    enqueue(run, launch);
    return run;
}

std::shared_ptr<void> Queue::gather() {
    const std::scoped_lock lock(mutex_);
    ++gathering_;
    return {this, [this](void* /*queue*/) {
                const std::scoped_lock again(mutex_);
                --gathering_;
                dispatch();
            }};
}

void Queue::adopt(Launch& launch) {
    const std::scoped_lock turn(submitting_);
    place(launch);
    // Only this queue knows which of the equal devices is least busy.
    if (std::exchange(launch.run.head.device, launch.segment.device) != launch.segment.device) {
        workspace_.writeEvenIfFull(
            [&] { history::setDevice(workspace_.catalog(), launch.segment.id, launch.segment.device); });
    }
    enqueue(launch.run, launch);
}

void Queue::enqueue(const history::Run& run, Launch& launch) {
    const Claim claim = launch.failure.empty() ? claimOf(registry_, launch) : Claim{run.head.device, 0};
    if (claim.isSmall()) {
        allowManyFiles();
    }
    const std::scoped_lock lock(mutex_);
    Job& job = jobs_.emplace_back();
    job.run = run;
    job.until = launch.until;
    job.failure = launch.failure;
    job.inputs = std::exchange(launch.inputs, {});
    job.standby = std::exchange(launch.standby, {});
    job.claim = claim;
    dispatch();
}

std::vector<history::Run> Queue::unfinished() {
    const std::scoped_lock lock(mutex_);
    std::vector<history::Run> runs;
    for (const Job& job : jobs_) {
        if (!job.done) {
            runs.push_back(job.run);
        }
    }
    return runs;
}

void Queue::stopAll() {
    const std::scoped_lock lock(mutex_);
    for (Job& job : jobs_) {
        job.stop = true;
    }
}

void Queue::setSlots(std::map<std::string, int> chosen) {
    const std::scoped_lock lock(mutex_);
    chosenSlots_ = std::move(chosen);
    std::erase_if(chosenSlots_, [](const auto& entry) { return entry.second < 1; });
    dispatch();
}

bool Queue::waitUntilIdle(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    return ended_.wait_for(lock, patience, [this] { return idle(); });
}

bool Queue::idle() const {
    return std::ranges::all_of(jobs_, &Job::done);
}

/// Lists the devices with their slots and free memory. A busy device keeps its figure from when it was idle,
/// unless more is free now, so that the memory of its runs is not counted twice.
std::vector<DeviceInfo> Queue::capacities() {
    std::vector<DeviceInfo> devices = registry_.devices->list();
    for (DeviceInfo& device : devices) {
        const bool busy = std::ranges::any_of(jobs_, [&](const Job& job) {
            return job.claim.device == device.name && job.thread.joinable() && !job.done;
        });
        std::int64_t& free = freeWhenIdle_[device.name];
        device.freeBytes = free = busy ? std::max(free, device.freeBytes) : device.freeBytes;
        if (const auto chosen = chosenSlots_.find(device.name); chosen != chosenSlots_.end()) {
            device.slots = chosen->second;
        }
    }
    return devices;
}

std::vector<Claim> Queue::claims() const {
    std::vector<Claim> claims;
    for (const Job& job : jobs_) {
        claims.push_back(job.done ? Claim{{}, 0} : job.claim);
    }
    return claims;
}

void Queue::place(Launch& launch) {
    // This refuses a device that has gone since the plan was made.
    chooseDevice(*registry_.devices, launch.segment.device, false);
    const Claim claim = claimOf(registry_, launch);
    const std::scoped_lock lock(mutex_);
    std::vector<DeviceInfo> candidates = capacities();
    std::erase_if(candidates, [&](const DeviceInfo& device) {
        return device.name != launch.segment.device &&
               std::ranges::count(launch.alternatives, device.name) == 0;
    });
    if (candidates.size() > 1) {
        launch.segment.device = placeAmong(candidates, claims(), claim);
    }
}

/// Starts the jobs that may start. A job that cannot be started fails with the cause, so that none waits for
/// ever.
void Queue::dispatch() {
    jobs_.remove_if([](Job& job) {
        if (!job.done || job.thread.get_id() == std::this_thread::get_id()) {
            return false;
        }
        if (job.thread.joinable()) {
            job.thread.join();
        }
        return true;
    });
    std::vector<bool> may;
    std::string fault;
    try {
        may = admitted(capacities(), claims());
    } catch (...) {
        fault = explainFailure();
    }
    double gathered = 0;
    for (const Job& job : jobs_) {
        gathered += job.claim.isSmall() && !job.thread.joinable() ? job.claim.slots : 0;
    }
    const bool smallOnesWait = gathering_ > 0 && gathered < 1;
    std::size_t index = 0;
    for (Job& job : jobs_) {
        const bool admits = !fault.empty() || (may[index++] && !(smallOnesWait && job.claim.isSmall()));
        if (job.thread.joinable()) {
            continue;
        }
        if (!admits) {
            // A script that waited would hold memory that no slot accounts for, so it starts again at its
            // turn.
            job.standby.reset();
            continue;
        }
        job.failure = job.failure.empty() ? fault : job.failure;
        try {
            job.thread = std::thread([this, &job] {
                execute(job);
                const std::scoped_lock lock(mutex_);
                job.done = true;
                dispatch();
                ended_.notify_all();
            });
        } catch (...) {
            job.failure = i18n("No thread could be started for it. %1", explainFailure());
            execute(job);
            job.done = true;
            ended_.notify_all();
        }
    }
}

Outcome Queue::trainAndRecord(Job& job) {
    Outcome outcome;
    try {
        history::Workspace workspace = workspace_.connect();
        try {
            if (!history::beginTraining(workspace, job.run)) {
                return outcome;
            }
            if (!job.failure.empty()) {
                outcome = {history::RunState::Failed, job.failure};
            } else if (!job.stop) {
                history::Run run = history::readRun(workspace, job.run.id);
                run.savesRequested = 0;
                outcome = train(workspace, registry_, run, job.until, job.stop, job.standby);
            }
        } catch (...) {
            outcome = {history::RunState::Failed, explainFailure()};
        }
        // A shutdown's signal also reaches a script's helpers and an environment's process, which die of it.
        const bool killed =
            outcome.state == history::RunState::Failed && job.failure.empty() && process::shutdownSignalled();
        if (outcome.state == history::RunState::Stopped || killed) {
            noteIfCutShort(workspace, job.run.head.id);
        }
        if (killed) {
            endAtLastCheckpoint(workspace, job.run, outcome.note);
        } else {
            history::endTraining(workspace, job.run, outcome.state, outcome.note);
        }
        if (alerts_ == Alerts::Yes) {
            reportEnd(workspace, job.run.id);
        }
    } catch (...) {
        // The catalog cannot be written. The run reads as interrupted once this process is gone.
        outcome = {history::RunState::Failed,
                   outcome.state == history::RunState::Failed ? outcome.note : explainFailure()};
    }
    return outcome;
}

void Queue::execute(Job& job) {
    const Outcome outcome = trainAndRecord(job);
    job.inputs.clear();
    job.standby.reset();
    try {
        if (onEnd_) {
            onEnd_(job.run, outcome);
        }
    } catch (...) {
        std::cerr << i18n("The end of '%1' could not be reported. %2", job.run.name, explainFailure())
                  << '\n';
    }
}

} // namespace espalier::run
