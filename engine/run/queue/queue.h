#pragma once

#include "engine/run/alerts/patrol.h"
#include "engine/run/plan/launch.h"
#include "engine/run/queue/ledger.h"
#include "engine/run/queue/turn.h"

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace espalier::run {

/// This process's part of the machine's queue. It enters its runs in the ledger, and gives each a thread when
/// the ledger says that it may begin. Safe to use from any thread.
class Queue {
public:
    /// Called on one of the queue's threads after the attempt to record the run's end. It must not call the
    /// queue.
    using Listener = std::function<void(const history::Run&, const Outcome&)>;

    enum class Scope : bool {
        Private, ///< For a temporary workspace. The runs wait only for each other, and raise no alerts.
        Machine,
    };

    /// `registry` must outlive the queue.
    Queue(const history::Workspace& workspace, const Registry& registry, Listener onEnd = {},
          Scope scope = Scope::Machine);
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

    /// The runs that are queued or training, as they were when last queued, in the order of submission.
    [[nodiscard]] std::vector<history::Run> unfinished();

    /// The names of the devices among which this queued or training run may choose. Empty if it has no
    /// choice.
    [[nodiscard]] std::vector<std::string> choicesOf(const RunId& run);

    /// Asks every run, queued or training, to save and stop. Does not wait.
    void stopAll();

    /// Overrides the number of slots of each named device, for all processes while this queue lives. Runs
    /// that are training go on.
    void setSlots(std::map<std::string, int> chosen);

    /// Whether all runs ended within `patience`.
    bool waitUntilIdle(std::chrono::milliseconds patience);

private:
    struct Job {
        enum class State : std::uint8_t { Waiting, Training, Leaving };

        Turn turn;               ///< Only the job's own thread uses it while the job trains.
        history::Run run;        ///< As it was queued.
        Reservation reservation; ///< As this process would enter it in a ledger that lacks it.
        Control control;
        State state = State::Waiting;
        std::thread thread;
    };
    using Jobs = std::list<Job>;

    Claim place(Launch& launch);
    void enqueue(const history::Run& run, Launch& launch, Claim claim);
    void measure(Ledger& ledger);
    void enter(Ledger& ledger);
    std::vector<Jobs::iterator> takeAdmitted(Ledger& ledger);
    void dispatch();
    void begin(Jobs::iterator job);
    void execute(Jobs::iterator job, std::unique_lock<std::mutex>& lock);
    void findWithdrawn(history::Workspace& workspace, std::unique_lock<std::mutex>& lock);
    void serve(const std::stop_token& done);
    [[nodiscard]] std::vector<RunId> training();

    const Registry& registry_;
    Listener onEnd_;
    Scope scope_;

    std::mutex submitting_;
    history::Workspace workspace_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    LedgerFile ledger_;
    std::map<std::string, std::string> names_; ///< The devices' names in this process, by their ids.
    std::map<std::string, int> chosenSlots_;
    int gathering_ = 0;
    bool stale_ = false; ///< The ledger has yet to hear of a change.
    Jobs jobs_;
    std::vector<std::thread> ended_;
    std::jthread server_; ///< Follows the ledger, and ends the jobs that will not train.
    std::optional<Patrol> patrol_;
};

} // namespace espalier::run
