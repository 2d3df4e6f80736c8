#include "engine/run/queue.h"

#include "engine/core/text.h"
#include "engine/history/branching.h"
#include "engine/history/reclaim.h"
#include "engine/history/runs.h"

#include <algorithm>

namespace espalier {

Queue::Queue(const Workspace& workspace, const Platform& platform, Listener onEnd)
    : platform_(platform), onEnd_(std::move(onEnd)), workspace_(workspace.connect()) {
    removeLeftovers(workspace_);
}

Queue::~Queue() {
    stopAll();
    std::unique_lock lock(mutex_);
    ended_.wait(lock, [this] { return idle(); });
    lock.unlock();
    for (Job& job : jobs_) {
        job.thread.join();
    }
}

Run Queue::submit(Launch& launch) {
    const std::scoped_lock turn(submitting_);
    const DeviceInfo device = chooseDevice(*platform_.devices, launch.segment.device, false);
    workspace_.restoreReserve();
    Run run = launch.run;
    workspace_.catalog().write(Catalog::Durable::Yes, [&] {
        if (launch.record) {
            launch.record(workspace_.catalog(), launch.segment.id);
        }
        if (launch.resumes()) {
            const Reopened reopened = reopenRun(workspace_, run, launch.segment);
            run = reopened.run;
            if (!reopened.sideBranch.empty()) {
                launch.notices.push_back(say("What came after step %1 is kept as the side branch '%2'.",
                                             launch.segment.startStep, reopened.sideBranch));
            }
        } else {
            run.head = launch.segment;
            run = openRun(workspace_, run, launch.renameIfTaken);
        }
    });

    launch.hold.reset();

    const std::scoped_lock lock(mutex_);
    capacity_[device.name] = device.slots;
    Job& job = jobs_.emplace_back();
    job.run = run;
    job.until = launch.until;
    job.failure = launch.failure;
    job.slots = !launch.failure.empty() ? 0
                : device.isCpu()        ? static_cast<int>(run.settings.integer("threads"))
                                        : 1;
    dispatch();
    return run;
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

void Queue::dispatch() {
    std::map<std::string, int> capacity = chosenSlots_;
    capacity.insert(capacity_.begin(), capacity_.end());
    std::map<std::string, int> free = capacity;
    for (auto job = jobs_.begin(); job != jobs_.end();) {
        if (job->done && job->thread.get_id() != std::this_thread::get_id()) {
            job->thread.join();
            job = jobs_.erase(job);
            continue;
        }
        // A waiting job counts too, so that later ones cannot overtake it.
        int& left = free[job->run.head.device];
        left -= job->done ? 0 : std::min(job->slots, capacity[job->run.head.device]);
        if ((left >= 0 || job->slots == 0) && !job->thread.joinable()) {
            job->thread = std::thread([this, &started = *job] { execute(started); });
        }
        ++job;
    }
}

Outcome Queue::trainAndRecord(Job& job) {
    Outcome outcome;
    try {
        Workspace workspace = workspace_.connect();
        try {
            if (!beginTraining(workspace, job.run)) {
                return outcome;
            }
            if (!job.failure.empty()) {
                outcome = {RunState::Failed, job.failure};
            } else if (!job.stop) {
                Run run = readRun(workspace, job.run.id);
                run.savesRequested = 0;
                outcome = train(workspace, platform_, run, job.until, job.stop);
            }
        } catch (...) {
            outcome = {RunState::Failed, explainFailure()};
        }
        endTraining(workspace, job.run, outcome.state, outcome.note);
    } catch (...) {
        // The catalog cannot be written. The run reads as interrupted once this process is gone.
        outcome = {RunState::Failed, outcome.state == RunState::Failed ? outcome.note : explainFailure()};
    }
    return outcome;
}

void Queue::execute(Job& job) {
    const Outcome outcome = trainAndRecord(job);
    if (onEnd_) {
        onEnd_(job.run, outcome);
    }
    const std::scoped_lock lock(mutex_);
    job.done = true;
    dispatch();
    ended_.notify_all();
}

} // namespace espalier
