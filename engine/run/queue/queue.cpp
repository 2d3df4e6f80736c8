#include "engine/run/queue/queue.h"

#include "engine/core/text.h"
#include "engine/history/checkpoints/reclaim.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/run/api/ranks.h"
#include "engine/run/api/shards.h"
#include "engine/run/plan/opening.h"
#include "engine/run/queue/placement.h"

#include <sys/resource.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <unordered_map>

namespace espalier::run {
namespace {

using Clock = std::chrono::steady_clock;

/// How often the ledger is looked at while a run waits, and while all of them train. Each look may take a
/// core from a run.
constexpr std::chrono::milliseconds waitingTick{15};
constexpr std::chrono::milliseconds trainingTick{200};

/// How often the free memory is measured, and the catalog is asked for runs that were stopped as they waited.
constexpr std::chrono::milliseconds slowTick{400};

Claim claimOf(const Registry& registry, const Launch& launch) {
    const TrainerType& type = registry.trainer(launch.run.trainer);
    const history::Segment& segment = launch.segment;
    const std::int64_t processes = std::max<std::int64_t>(Ranks::of(segment.fingerprint).perNode, 1);
    Claim claim{.slots = segment.device == "cpu"
                             ? static_cast<double>(threadsInUse(segment.settings) * processes)
                             : 1.0 / type.runsInSlot(segment.settings, segment.fingerprint.text("path")),
                .bytes = memoryOnEach(type, segment.settings, segment.device)};
    const std::vector<std::string> own = splitDevice(segment.device);
    for (const DeviceInfo& device : registry.devices->list()) {
        const bool planned = std::ranges::count(own, device.name) > 0;
        if (planned) {
            claim.devices.push_back(device.identity());
        }
        if (!launch.alternatives.empty() &&
            (planned || std::ranges::count(launch.alternatives, device.name) > 0)) {
            claim.alternatives.push_back(device.identity());
        }
    }
    return claim;
}

std::string nameOf(const Claim& claim, const std::map<std::string, std::string>& names) {
    std::vector<std::string> own;
    std::ranges::transform(claim.devices, std::back_inserter(own),
                           [&](const std::string& id) { return names.at(id); });
    std::ranges::sort(own, {}, [](const std::string& name) { return std::pair(name.size(), name); });
    return joinDevices(own);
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

Queue::Queue(const history::Workspace& workspace, const Registry& registry, Listener onEnd, Scope scope)
    : registry_(registry), onEnd_(std::move(onEnd)), scope_(scope), workspace_(workspace.connect()),
      ledger_(scope == Scope::Machine ? LedgerFile::shared() : LedgerFile()) {
    history::removeLeftovers(workspace_);
    server_ = std::jthread([this](const std::stop_token& done) { serve(done); });
    if (scope == Scope::Machine) {
        patrol_.emplace(workspace_, [this] { return training(); });
    }
}

Queue::~Queue() {
    stopAll();
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return jobs_.empty(); });
    std::vector<std::thread> ended = std::exchange(ended_, {});
    lock.unlock();
    std::ranges::for_each(ended, &std::thread::join);
}

history::Run Queue::submit(Launch& launch) {
    const std::scoped_lock turn(submitting_);
    Claim claim = place(launch);
    const history::Run run = openLaunch(workspace_, launch);
    enqueue(run, launch, std::move(claim));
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
    Claim claim = place(launch);
    if (std::exchange(launch.run.head.device, launch.segment.device) != launch.segment.device) {
        workspace_.writeEvenIfFull(
            [&] { history::setDevice(workspace_.catalog(), launch.segment.id, launch.segment.device); });
    }
    enqueue(launch.run, launch, std::move(claim));
}

/// Gives the launch the devices on which it is expected to train. It takes equal ones if they come free
/// first.
Claim Queue::place(Launch& launch) {
    // This refuses a device that has gone since the plan was made.
    chooseDevice(*registry_.devices, launch.segment.device, false);
    Claim claim = claimOf(registry_, launch);
    if (!claim.alternatives.empty()) {
        const std::scoped_lock lock(mutex_);
        Ledger ledger = ledger_.read();
        measure(ledger);
        enter(ledger);
        claim.devices = placeAmong(ledger, claim);
        launch.segment.device = nameOf(claim, names_);
    }
    return claim;
}

void Queue::enqueue(const history::Run& run, Launch& launch, Claim claim) {
    if (claim.isSmall()) {
        allowManyFiles();
    }
    const std::scoped_lock lock(mutex_);
    Job& job = jobs_.emplace_back();
    job.run = run;
    job.turn = {run, launch.until, launch.failure, std::exchange(launch.inputs, {}),
                std::exchange(launch.standby, {})};
    job.reservation = {.segment = run.head.id,
                       .name = run.name,
                       .member = ledger_.member(),
                       .claim = std::move(claim),
                       .stays = history::whyUnresumable(run.settings)};
    job.control.decline = [this, &job](const std::string& cause) {
        const std::scoped_lock again(mutex_);
        job.reservation.stays = cause;
        stale_ = true;
    };
    job.state = launch.failure.empty() ? Job::State::Waiting : Job::State::Leaving;
    // Of many runs that come together, the server enters all but the first, some at a time.
    if (gathering_ == 0 || jobs_.size() == 1) {
        dispatch();
    } else {
        stale_ = true;
    }
    if (!ledger_.trouble().empty()) {
        launch.notices.push_back(ledger_.trouble());
    }
    changed_.notify_all();
}

std::vector<history::Run> Queue::unfinished() {
    const std::scoped_lock lock(mutex_);
    std::vector<history::Run> runs;
    std::ranges::transform(jobs_, std::back_inserter(runs), &Job::run);
    return runs;
}

std::vector<std::string> Queue::choicesOf(const RunId& run) {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> names;
    if (const auto job = std::ranges::find(jobs_, run, [](const Job& each) { return each.run.id; });
        job != jobs_.end()) {
        std::ranges::transform(job->reservation.claim.alternatives, std::back_inserter(names),
                               [this](const std::string& id) { return names_.at(id); });
    }
    return names;
}

void Queue::stopAll() {
    const std::scoped_lock lock(mutex_);
    for (Job& job : jobs_) {
        job.control.stop = true;
        job.state = job.state == Job::State::Waiting ? Job::State::Leaving : job.state;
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
    return changed_.wait_for(lock, patience, [this] { return jobs_.empty(); });
}

/// Notes the devices' slots and free memory. A busy device keeps its figure from when it was idle, unless
/// more is free now, so that the memory of its runs is not counted twice.
void Queue::measure(Ledger& ledger) {
    std::set<std::string> busy;
    for (const Reservation& run : ledger.runs) {
        if (run.training) {
            busy.insert(run.claim.devices.begin(), run.claim.devices.end());
        }
    }
    std::erase_if(ledger.chosen, [&](const auto& entry) { return entry.second.member == ledger_.member(); });
    for (const DeviceInfo& device : registry_.devices->list()) {
        const std::string& id = device.identity();
        names_[id] = device.name;
        Capacity& capacity = ledger.devices[id];
        capacity = {device.slots, std::max(busy.contains(id) ? capacity.freeWhenIdle : 0, device.freeBytes),
                    device.freeBytes, device.isCpu() ? 0 : device.totalBytes};
        if (const auto chosen = chosenSlots_.find(device.name); chosen != chosenSlots_.end()) {
            ledger.chosen.emplace(id, ChosenSlots{ledger_.member(), chosen->second});
        }
    }
}

/// Makes the ledger agree with this process's jobs.
void Queue::enter(Ledger& ledger) {
    std::unordered_map<std::string_view, const Job*> missing;
    for (const Job& job : jobs_) {
        if (job.state != Job::State::Leaving) {
            missing[job.reservation.segment] = &job;
        }
    }
    std::erase_if(ledger.runs, [&](const Reservation& run) {
        return run.member == ledger_.member() && !missing.contains(run.segment);
    });
    for (Reservation& run : ledger.runs) {
        if (const auto own = missing.extract(run.segment)) {
            run.stays = own.mapped()->reservation.stays;
            run.training = own.mapped()->reservation.training;
        }
    }
    for (const Job& job : jobs_) {
        if (missing.contains(job.reservation.segment)) {
            ledger.runs.push_back(job.reservation);
            if (job.reservation.displaced) {
                moveTo(ledger, job.reservation.segment,
                       std::ranges::count_if(ledger.runs, &Reservation::urgent) + 1);
            }
        }
    }
}

/// Marks this process's runs that may begin as training, and returns their jobs. Passes on who is to yield.
std::vector<Queue::Jobs::iterator> Queue::takeAdmitted(Ledger& ledger) {
    std::unordered_map<std::string_view, Jobs::iterator> own;
    double gathered = 0;
    for (auto job = jobs_.begin(); job != jobs_.end(); ++job) {
        own[job->reservation.segment] = job;
        const Claim& claim = job->reservation.claim;
        gathered += claim.isSmall() && job->state == Job::State::Waiting ? claim.slots : 0;
    }
    const bool smallOnesWait = gathering_ > 0 && gathered < 1;
    std::vector<Jobs::iterator> admitted;
    for (const std::size_t place : admit(ledger, LedgerFile::isSuspended)) {
        Reservation& run = ledger.runs[place];
        if (run.member == ledger_.member() && !(smallOnesWait && run.claim.isSmall())) {
            run.training = true;
            run.urgent = false;
            Job& job = *admitted.emplace_back(own.at(run.segment));
            if (!std::ranges::is_permutation(run.claim.devices, job.reservation.claim.devices)) {
                job.turn.run.head.device = nameOf(job.reservation.claim = run.claim, names_);
            }
        }
    }
    for (const Reservation& run : ledger.runs) {
        if (run.member == ledger_.member()) {
            own.at(run.segment)->control.yield = run.yields;
        }
    }
    return admitted;
}

/// Starts the jobs that may start. If the queue itself fails, the waiting jobs fail with the cause, so that
/// none waits for ever.
void Queue::dispatch() {
    stale_ = false;
    std::vector<Jobs::iterator> admitted;
    std::string fault;
    try {
        ledger_.update([&](Ledger& ledger) {
            enter(ledger);
            measure(ledger);
            admitted = takeAdmitted(ledger);
        });
    } catch (...) {
        fault = explainFailure();
    }
    std::ranges::for_each(admitted, [this](Jobs::iterator job) { begin(job); });
    for (Job& job : jobs_) {
        if (job.state == Job::State::Waiting) {
            // A script that waited would hold memory that no slot accounts for, so it starts again at its
            // turn.
            job.turn.standby.reset();
            job.turn.failure = fault;
            job.state = fault.empty() ? job.state : Job::State::Leaving;
        }
    }
}

void Queue::begin(Jobs::iterator job) {
    job->state = Job::State::Training;
    job->reservation.training = true;
    try {
        job->thread = std::thread([this, job] {
            std::unique_lock lock(mutex_);
            execute(job, lock);
        });
    } catch (...) {
        job->turn.failure = i18n("No thread could be started for it. %1", explainFailure());
        job->state = Job::State::Leaving;
    }
}

/// Carries the job out with the lock released. Then removes it, or lets it wait again if it has given way.
void Queue::execute(Jobs::iterator job, std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    Turn& turn = job->turn;
    const Outcome outcome = takeTurn(workspace_, registry_, turn, job->control, scope_ == Scope::Machine);
    const bool waitsAgain = outcome.state == history::RunState::Queued;
    turn.standby.reset();
    try {
        if (!waitsAgain) {
            turn.inputs.clear();
            onEnd_ ? onEnd_(turn.run, outcome) : void();
        }
    } catch (...) {
        std::cerr << i18n("The end of '%1' could not be reported. %2", turn.run.name, explainFailure())
                  << '\n';
    }
    lock.lock();
    const bool trained = job->thread.joinable();
    if (trained) {
        ended_.push_back(std::move(job->thread));
    }
    if (waitsAgain) {
        job->run = turn.run;
        job->reservation.segment = turn.run.head.id;
        job->reservation.training = false;
        job->reservation.displaced = true;
        job->state = job->control.stop ? Job::State::Leaving : Job::State::Waiting;
    } else {
        jobs_.erase(job);
    }
    stale_ = true;
    if (trained || jobs_.empty()) {
        dispatch();
    }
    changed_.notify_all();
}

/// Any process can stop a waiting run in the catalog, without a word to this one.
void Queue::findWithdrawn(history::Workspace& workspace, std::unique_lock<std::mutex>& lock) {
    std::set<std::string> withdrawn;
    for (const Job& job : jobs_) {
        if (job.state == Job::State::Waiting) {
            withdrawn.insert(job.reservation.segment);
        }
    }
    lock.unlock();
    try {
        for (history::Catalog::Rows row = workspace.catalog().query(
                 "SELECT head FROM runs WHERE state = 'queued' AND owner = ?", workspace.owner());
             row.next();) {
            withdrawn.erase(row.text());
        }
    } catch (const Error&) {
        // Each run finds out at its turn what is wrong with the catalog.
        withdrawn.clear();
    }
    lock.lock();
    for (Job& job : jobs_) {
        if (job.state == Job::State::Waiting && withdrawn.contains(job.reservation.segment)) {
            job.control.stop = true;
            job.state = Job::State::Leaving;
        }
    }
}

void Queue::serve(const std::stop_token& done) {
    std::optional<history::Workspace> workspace;
    std::unique_lock lock(mutex_);
    for (Clock::time_point due = Clock::now() + slowTick; changed_.wait(
             lock, done, [&] { return !jobs_.empty() || (ledger_.isBehind() && !done.stop_requested()); });) {
        if (const auto leaving = std::ranges::find(jobs_, Job::State::Leaving, &Job::state);
            leaving != jobs_.end()) {
            execute(leaving, lock);
            continue;
        }
        if (Clock::now() >= due && std::ranges::count(jobs_, Job::State::Waiting, &Job::state) > 0) {
            due = Clock::now() + slowTick;
            stale_ = true;
            try {
                findWithdrawn(workspace ? *workspace : workspace.emplace(workspace_.connect()), lock);
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): it connects again at the next tick.
            }
        }
        if (stale_ || ledger_.isBehind() || ledger_.hasNews()) {
            dispatch();
        }
        std::vector<std::thread> ended = std::exchange(ended_, {});
        lock.unlock();
        std::ranges::for_each(ended, &std::thread::join);
        std::this_thread::sleep_for(waitingTick);
        lock.lock();
        changed_.wait_for(lock, done, trainingTick, [this] {
            return stale_ || std::ranges::count(jobs_, Job::State::Training, &Job::state) < std::ssize(jobs_);
        });
    }
}

std::vector<RunId> Queue::training() {
    const std::scoped_lock lock(mutex_);
    std::vector<RunId> runs;
    for (const Job& job : jobs_) {
        if (job.state == Job::State::Training) {
            runs.push_back(job.run.id);
        }
    }
    return runs;
}

} // namespace espalier::run
