#include "engine/executors/slurm/job.h"

#include "engine/core/error.h"
#include "engine/executors/slurm/publisher.h"
#include "engine/executors/slurm/slurm.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/process/signals.h"
#include "engine/run/api/shards.h"
#include "engine/run/queue/queue.h"

#include <algorithm>
#include <csignal>

namespace espalier::slurm {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// A GPU for each rank, or for each shard as far as there are any. Slurm shows a job only its own GPUs.
std::string firstGpus(const Settings& settings, const run::Devices& devices) {
    const std::int64_t count = std::max(run::Ranks::askedBy(settings).perNode,
                                        std::min(run::shardCount(settings), std::ssize(devices.list()) - 1));
    std::string device = "cuda:0";
    for (std::int64_t number = 1; number < count; ++number) {
        device += "," + std::to_string(number);
    }
    return device;
}

/// An attempt's scratch folder. Making one removes what killed attempts of the same job left on this node.
class PrivateFolder {
public:
    PrivateFolder(const Path& scratch, const std::string& job) : path_(scratch / (job + "-" + newId())) {
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(scratch, ignored)) {
            if (entry.path().filename().string().starts_with(job + "-") &&
                !history::Workspace::inUse(entry.path())) {
                fs::remove_all(entry.path(), ignored);
            }
        }
        fs::create_directories(path_, ignored);
        fs::permissions(path_, fs::perms::owner_all, ignored);
    }
    PrivateFolder(PrivateFolder&&) = delete;
    ~PrivateFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

class Attempt {
public:
    Attempt(const run::Registry& registry, const Path& folder, const JobSurroundings& around)
        : registry_(registry), around_(around), folder_(store::Files::real(), folder),
          spec_(folder_.readSpec()), private_(around.scratch, folder.filename()),
          workspace_(private_.path(), history::Workspace::Access::Create), catalog_(workspace_.catalog()) {}

    JobAttempt take() {
        if (!restore()) {
            return JobAttempt::Last;
        }
        Publisher publisher(workspace_, folder_, spec_, updates_);
        run::Outcome outcome;
        try {
            outcome = train(publisher);
        } catch (...) {
            outcome = {history::RunState::Failed, run::explainFailure()};
        }
        const history::Run run = history::readRun(workspace_, spec_.run);
        const bool atGoal =
            spec_.until && run.progress.step >= *spec_.until && outcome.state == history::RunState::Stopped;
        // Slurm's signal also reaches a script or an environment, which may die of it.
        const bool cutShort =
            around_.terminated() || (around_.warned() && outcome.state == history::RunState::Stopped);
        if (cutShort && outcome.state != history::RunState::Finished && !stopAsked_ && !atGoal) {
            outcome = {history::RunState::Queued};
        }
        if (outcome.state == history::RunState::Queued && around_.warned() &&
            run.progress.step <= firstStep_) {
            outcome = {history::RunState::Failed,
                       i18n("The time limit came before the first step. Give the job more time.")};
        }
        around_.tell(outcome.note);
        history::prune(workspace_, run.id, history::Reclaim::Quick);
        // This node has the only copy of the unpublished results, so the job keeps trying as long as it can.
        for (int triesLeft = 10; !attempt([&] { publisher.publish(outcome.state, outcome.note); });) {
            if (around_.terminated() && --triesLeft == 0) {
                break;
            }
            std::this_thread::sleep_for(4 * around_.tick);
        }
        return publisher.toldTheEnd() ? JobAttempt::Last : JobAttempt::Paused;
    }

private:
    /// Builds the workspace from the job spec and the earlier attempts' updates. False if the job has ended.
    bool restore() {
        const JobUpdate& inputs = spec_.inputs;
        JobUpdate last = inputs;
        last.kept.clear();
        catalog_.write(history::Catalog::Durable::No, [&] {
            // The inputs have an owner of their own, so that the run's retention leaves them alone.
            const Id lender = newId();
            storeUpdate(catalog_, lender, inputs);
            const history::Segment head =
                history::findSegment(catalog_, inputs.head).value_or(history::Segment());
            history::Run run{.id = spec_.run,
                             .name = spec_.name,
                             .trainer = spec_.trainer,
                             .recipe = spec_.recipe,
                             .head = head,
                             .settings = head.settings,
                             .origin = head.start,
                             .state = history::RunState::Stopped,
                             .progress = inputs.progress};
            history::insertRun(catalog_, run);
            run.id = run.name = lender;
            history::insertRun(catalog_, run);
            while (std::optional<JobUpdate> next = folder_.readUpdate(updates_)) {
                storeUpdate(catalog_, spec_.run, last = std::move(*next));
                ++updates_;
            }
            if (updates_ > 0 && last.state == history::RunState::Running) {
                history::markInterrupted(catalog_, spec_.run);
            }
        });
        if (last.last()) {
            return false;
        }
        JobChunkStore chunkStore(workspace_.files(), folder_.chunkStore());
        last.kept.insert(last.kept.end(), inputs.kept.begin(), inputs.kept.end());
        for (const CheckpointId& id : last.kept) {
            const history::Checkpoint record =
                history::findCheckpoint(catalog_, id).value_or(history::Checkpoint());
            try {
                chunkStore.fetch(workspace_, record);
            } catch (const Error& error) {
                fail(error.fault(), "The checkpoint at step %1 cannot be fetched: %2.", record.step(),
                     error.what());
            }
        }
        return true;
    }

    run::Outcome train(Publisher& publisher) {
        obey();
        history::Run run = history::readRun(workspace_, spec_.run);
        // The private workspace ends with the job, so a script's own files go where it runs.
        if (std::error_code ignored; run.settings.contains("script.folder")) {
            fs::create_directory_symlink(Path(run.settings.text("script.folder")) / "espalier-files",
                                         workspace_.runFolder(run.id).parent_path(), ignored);
        }
        firstStep_ = history::newestValid(catalog_, run).value_or(history::Checkpoint()).step();
        if (stopAsked_ || around_.terminated()) {
            return {};
        }
        run::Launch launch = run::planResume(
            workspace_, registry_, {run, {}},
            {.device = spec_.wantsGpu || around_.hasGpu ? firstGpus(run.settings, *registry_.devices) : "cpu",
             .until = spec_.until ? std::optional(std::max(*spec_.until, firstStep_)) : std::nullopt,
             .agrees =
                 [](const std::string& /*question*/) {
                     return true;
                 }, // The user agreed before the submission.
             .cancelled = around_.terminated});
        run::Outcome outcome;
        run::Queue queue(
            workspace_, registry_,
            [&](const history::Run& /*run*/, const run::Outcome& ended) { outcome = ended; },
            run::Queue::Scope::Private);
        run = queue.submit(launch);
        around_.tell(i18n("Training '%1' on %2 from step %3.", run.name,
                          run.head.device + "@" + history::hostName(), firstStep_));
        around_.tell(
            run.head.inexact.empty() ? "" : i18n("This continuation is not exact: %1.", run.head.inexact));

        // The listener has its own thread, so that a shared folder which hangs cannot keep the run from being
        // saved.
        history::Workspace own = workspace_.connect();
        const std::jthread listener([&](const std::stop_token& done) {
            for (; !done.stop_requested(); std::this_thread::sleep_for(around_.tick / 5)) {
                // A warning can come at once. Heeding it before any step would make the job queue for ever.
                if (stopAsked_ || around_.terminated() || (around_.warned() && hasAdvanced(own))) {
                    queue.stopAll();
                }
            }
        });
        const Clock::time_point begun = Clock::now();
        for (Clock::time_point due = begun; !queue.waitUntilIdle(around_.tick);) {
            obey();
            if (Clock::now() >= due) {
                attempt([&] { publisher.publish(history::RunState::Running); });
                // Each update is a file, so a long job publishes less often.
                due = Clock::now() + std::clamp<Clock::duration>((Clock::now() - begun) / 100,
                                                                 4 * around_.tick, 60 * around_.tick);
            }
        }
        return outcome;
    }

    bool hasAdvanced(history::Workspace& workspace) const {
        try {
            return history::readRun(workspace, spec_.run).progress.step > firstStep_;
        } catch (...) {
            return true;
        }
    }

    void obey() {
        std::optional<Requests> requests;
        try {
            requests = folder_.readRequests();
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): publishing reports a folder that is away.
        }
        if (!requests) {
            return;
        }
        stopAsked_ = requests->stop;
        executors::applyRequests(workspace_, registry_, spec_.run, *requests,
                                 std::exchange(saves_, requests->saves));
    }

    /// Runs `work`, and returns whether it succeeded. Of several failures in a row, it reports the first.
    bool attempt(const std::function<void()>& work) {
        try {
            work();
            troubled_ = false;
        } catch (...) {
            if (!std::exchange(troubled_, true)) {
                around_.tell(i18n("%1 The job keeps its results, and tries again.", run::explainFailure()));
            }
        }
        return !troubled_;
    }

    const run::Registry& registry_;
    const JobSurroundings& around_;
    JobFolder folder_;
    JobSpec spec_;
    PrivateFolder private_;
    history::Workspace workspace_;
    history::Catalog& catalog_;
    std::int64_t updates_ = 0;
    std::int64_t firstStep_ = 0;
    std::int64_t saves_ = 0;
    std::atomic<bool> stopAsked_ = false;
    bool troubled_ = false;
};

std::atomic<bool> warningCame = false;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

JobAttempt trainJob(const run::Registry& registry, const Path& folder, const JobSurroundings& surroundings) {
    return Attempt(registry, folder, surroundings).take();
}

void runSlurmJob(const run::Registry& registry, const Path& folder,
                 const std::function<void(const std::string&)>& tell) {
    const std::string number = variable("SLURM_JOB_ID");
    if (number.empty()) {
        throwInvalid("This command is for Slurm to run. To submit a run, give it --device slurm.");
    }
    process::catchStopSignals();
    std::signal(SIGUSR1, [](int /*signal*/) { warningCame = true; });
    const std::string scratch = variable("SLURM_TMPDIR");
    const JobSurroundings surroundings{[] { return warningCame.load(); }, process::stopSignalled, tell,
                                       scratch.empty() ? fs::temp_directory_path() : Path(scratch),
                                       !variable("SLURM_JOB_GPUS").empty()};
    if (trainJob(registry, folder, surroundings) == JobAttempt::Last) {
        return;
    }
    // Exiting would end the job, so keep asking until Slurm answers or kills the process.
    for (bool told = false;; std::this_thread::sleep_for(std::chrono::seconds(2))) {
        try {
            // SIGTERM is also how Slurm cancels a job, and how it ends an attempt that it has requeued.
            const slurm::Status status = slurm::statusOf(number, folder);
            if (status.state == "RUNNING" || status.state == "TIMEOUT" || status.state == "PREEMPTED" ||
                (status.state == "COMPLETING" && (status.reason == "TimeLimit" || status.preempted))) {
                tell(i18n("It is saved, and goes back into the queue."));
                slurm::requeue(number);
            }
            return;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::Unreachable) {
                throw;
            }
            tell(std::exchange(told, true) ? "" : error.what());
        }
    }
}

} // namespace espalier::slurm
