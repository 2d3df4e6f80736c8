#pragma once

#include "engine/run/loop/loop.h"
#include "engine/run/loop/placement.h"
#include "engine/run/plan/launch.h"

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace espalier::run {

/// Gives each of this process's runs a thread once its device has a free slot and enough memory, in the
/// order of submission. Safe to use from any thread.
class Queue {
public:
    /// Called on the run's thread after the attempt to record the run's end. It must not call the queue.
    using Listener = std::function<void(const history::Run&, const Outcome&)>;

    /// Whether the runs raise alerts and notify the user. Those in a temporary workspace do not.
    enum class Alerts : bool { No, Yes };

    /// `registry` must outlive the queue.
    Queue(const history::Workspace& workspace, const Registry& registry, Listener onEnd = {},
          Alerts alerts = Alerts::Yes);
    Queue(Queue&&) = delete;

    /// Saves and stops every run.
    ~Queue();

    /// Opens the segment and queues it. Adds to the launch's notices.
    history::Run submit(Launch& launch);

    /// While the result lives, small runs that would share kernel launches wait until they fill a slot.
    /// Otherwise the first of many would be done before the last is submitted.
    [[nodiscard]] std::shared_ptr<void> gather();

    /// Queues a launch whose run another process has opened, and that this process owns by now.
    void adopt(Launch& launch);

    /// The runs that are queued or training, as they were when submitted, and in that order.
    [[nodiscard]] std::vector<history::Run> unfinished();

    /// Asks every run, queued or training, to save and stop. Does not wait.
    void stopAll();

    /// Overrides the number of slots of each named device. Runs that are training go on.
    void setSlots(std::map<std::string, int> chosen);

    /// Whether all runs ended within `patience`.
    bool waitUntilIdle(std::chrono::milliseconds patience);

private:
    struct Job {
        history::Run run;
        std::optional<std::int64_t> until;
        std::string failure;
        std::vector<std::shared_ptr<const void>> inputs;
        std::shared_ptr<void> standby;
        Claim claim;
        std::atomic<bool> stop = false;
        bool done = false;
        std::thread thread;
    };

    [[nodiscard]] std::vector<DeviceInfo> capacities();
    [[nodiscard]] std::vector<Claim> claims() const;
    void place(Launch& launch);
    void enqueue(const history::Run& run, Launch& launch);
    void dispatch();
    void execute(Job& job);
    Outcome trainAndRecord(Job& job);
    [[nodiscard]] std::vector<RunId> training();
    void keepWatch(const std::stop_token& done);
    [[nodiscard]] bool idle() const;

    const Registry& registry_;
    Listener onEnd_;
    Alerts alerts_;

    std::mutex submitting_;
    history::Workspace workspace_;

    std::mutex mutex_;
    std::condition_variable ended_;
    std::map<std::string, std::int64_t> freeWhenIdle_; ///< By device.
    std::map<std::string, int> chosenSlots_;
    int gathering_ = 0;
    std::list<Job> jobs_;
    std::jthread watcher_; ///< Has a Watchdog for each run that trains.
};

} // namespace espalier::run
