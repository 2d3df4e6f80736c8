#include "app/cli/commands.h"
#include "app/cli/commands/training.h"
#include "app/cli/listing.h"
#include "app/cli/terminal.h"
#include "engine/core/error.h"
#include "engine/executors/jobs/jobs.h"
#include "engine/executors/slurm/job.h"
#include "engine/executors/slurm/place.h"
#include "engine/executors/ssh/install.h"
#include "engine/executors/ssh/link.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/output.h"
#include "engine/process/signals.h"
#include "engine/run/plan/remote.h"
#include "engine/service/agent/agent.h"
#include "engine/service/registry.h"
#include "engine/sync/sync.h"

#include <unistd.h>

namespace espalier::cli {
namespace {

constexpr std::chrono::milliseconds tick{200};

/// Shows one job's run as a local one is shown, and tells where it is whenever that changes.
class Follower {
public:
    explicit Follower(const history::Run& run) : id_(run.id), segment_(run.head.id) {}

    /// Shows the run's news. Returns the exit status once the run has ended, and nothing before.
    std::optional<int> look(history::Workspace& workspace, ProgressBar* bar,
                            std::optional<std::int64_t> until) {
        const history::Run run =
            history::findRun(workspace, id_).value_or(history::Run{.state = history::RunState::Stopped});
        if (bar != nullptr) {
            bar->echo(history::readOutput(workspace.catalog(), segment_, printed_));
        }
        if (std::exchange(segment_, run.head.id) != run.head.id) {
            printed_ = 0;
            announce(bar, i18n("Training '%1' on %2 from step %3.", run.name, run.head.device,
                               run.head.startStep));
            announce(bar, run.head.inexact.empty()
                              ? ""
                              : i18n("This continuation is not exact: %1.", run.head.inexact));
            return look(workspace, bar, until);
        }
        if (run.active()) {
            // The same failure to connect comes with other words of ssh's after the first sentence.
            const std::string gist = run.note.substr(0, run.note.find(". "));
            announce(bar, std::exchange(note_, gist) != gist ? run.note : "");
            if (const std::int64_t steps = run.settings.integer("steps"); bar != nullptr && bar->visible()) {
                bar->draw(run, std::min(until.value_or(steps), steps), latestScore(workspace, run));
            }
            return std::nullopt;
        }
        announce(bar, summaryOf(workspace, run) + (run.note.empty() ? "" : " " + run.note));
        return run.state == history::RunState::Failed || run.state == history::RunState::Interrupted
                   ? exitFailed
                   : exitDone;
    }

    /// Asks the run to stop. False if its job is unreachable, so that waiting has no point.
    bool stop(history::Workspace& workspace) const {
        workspace.writeEvenIfFull([&] {
            if (const std::optional<history::Run> run = history::findRun(workspace, id_);
                run && run->active() && !run->stopRequested) {
                history::requestStop(workspace, id_);
            }
        });
        return !executors::isUnreachable(workspace.catalog(), id_);
    }

private:
    static void announce(const ProgressBar* bar, const std::string& line) {
        printError(bar != nullptr && bar->visible() && !line.empty() ? "\r\x1b[K" + line : line);
    }

    RunId id_;
    SegmentId segment_;
    std::int64_t printed_ = 0;
    std::string note_;
};

/// Replaces the terminal's last line. A file or a pipe gets nothing.
void redraw(const std::string& line) {
    if (isatty(STDERR_FILENO) != 0) {
        std::fputs(("\r\x1b[K" + line).c_str(), stderr);
    }
}

std::string standingRequest() {
    return i18n("The request to stop stands, and any later command passes it on. If the machine is gone for "
                "good, give the job up: "
                "espalier-cli stop RUN --force");
}

} // namespace

history::Workspace Arguments::open(history::Workspace::Access access) const {
    history::Workspace opened(history::Workspace::locate(workspace), access);
    try {
        executors::collectJobs(opened);
    } catch (const Error& error) {
        // The command may be the very one that frees space, or examines the damage.
        printError(i18n("The results of the jobs on other machines were not collected. %1", error.what()));
    }
    return opened;
}

std::string Arguments::place() const {
    if (run::kindOfDevice(device) == run::slurmDevice) {
        return slurm::SlurmPlace::of(slurm).device();
    }
    if (run::isOverSsh(device)) {
        ssh::Address address = ssh::Address::parse(device);
        for (const auto& [field, value] : slurm) {
            address.options[field.substr(field.find('.') + 1)] = valueText(value);
        }
        reach(address.text());
        return address.text();
    }
    if (!slurm.empty()) {
        throwInvalid("--shared, --partition, --gpus, --time, --sbatch and --program need --device slurm.");
    }
    return device;
}

void Arguments::reach(const std::string& address) const {
    try {
        ssh::withAgent(ssh::Address::parse(address), [](ssh::Link& /*link*/) {});
    } catch (const Error& error) {
        if (error.code() != ErrorCode::NeedsInstall) {
            throw;
        }
        if (!install && !(canAsk() && ask(i18n("%1\n\nInstall it?", error.what())))) {
            throwInvalid("%1 To agree, add --install.", error.what());
        }
        ssh::install(ssh::Address::parse(address), process::stopSignalled,
                     [](std::int64_t done, std::int64_t total) {
                         redraw(i18n("Installing: %1 of %2 ", byteSize(done), byteSize(total)));
                     });
        redraw({});
        printError(i18n("Espalier is installed in %1.", run::machineOf(address)));
    }
}

int trainOnCluster(history::Workspace& workspace, const Arguments& arguments,
                   std::vector<run::Launch> launches) {
    process::catchStopSignals();
    std::vector<Follower> followers;
    const service::Submitted submitted =
        service::Session(workspace, service::builtinRegistry())
            .submit(launches, {.cancelled = process::stopSignalled,
                               .opened = [&](const run::Launch& launch, const history::Run& run) {
                                   followers.empty() ? printPlan(launch) : printError(launch.notices.back());
                                   followers.emplace_back(run);
                               }});
    if (!submitted.refusal.empty()) {
        throw Error(Fault::Work, submitted.refusal);
    }
    if (arguments.trainInBackground && !process::stopSignalled()) {
        return exitDone;
    }
    ProgressBar bar;
    int status = exitDone;
    for (; !followers.empty(); std::this_thread::sleep_for(tick)) {
        if (process::shutdownSignalled()) {
            printError(i18n("The job goes on. Any later command collects its results."));
            return status;
        }
        const bool reachable =
            !process::stopSignalled() ||
            std::ranges::count_if(followers, [&](const Follower& each) { return each.stop(workspace); }) > 0;
        executors::collectJobs(workspace);
        std::erase_if(followers, [&](Follower& each) {
            const std::optional<int> ended =
                each.look(workspace, launches.size() == 1 ? &bar : nullptr, launches.front().until);
            status = std::max(status, ended.value_or(exitDone));
            return ended.has_value();
        });
        if (!reachable && !followers.empty()) {
            printError(standingRequest());
            return exitFailed;
        }
    }
    return status;
}

int stopJob(history::Workspace& workspace, const history::Run& run, bool force) {
    history::requestStop(workspace, run.id);
    for (;; std::this_thread::sleep_for(tick)) {
        executors::collectJobs(workspace);
        const std::optional<executors::JobStanding> job = executors::jobOf(workspace.catalog(), run.id);
        if (job && job->unreachable && force) {
            executors::abandonJob(workspace, run.id);
            break;
        }
        if (job && job->unreachable) {
            fail(Fault::Work, "%1\n%2", history::readRun(workspace, run.id).note, standingRequest());
        }
        if (!job || !history::readRun(workspace, run.id).stopRequested) {
            break;
        }
    }
    return reportStop(history::readRun(workspace, run.id));
}

int job(const Arguments& arguments) {
    slurm::runSlurmJob(service::builtinRegistry(), arguments.target,
                       [](const std::string& line) { printError(line); });
    return exitDone;
}

int agent(const Arguments& arguments) {
    arguments.target.empty() ? print(ssh::identity() + "\n") : service::serveAsAgent(arguments.target);
    return exitDone;
}

int syncTo(const Arguments& arguments) {
    history::Workspace source = arguments.open(history::Workspace::Access::Read);
    const sync::SyncOptions options{arguments.resultsOnly, arguments.undelete, process::stopSignalled,
                                    [](std::int64_t done, std::int64_t total) {
                                        redraw(
                                            i18n("Checkpoints: %1 of %2 ", byteSize(done), byteSize(total)));
                                    }};
    if (run::isOverSsh(arguments.target)) {
        arguments.reach(arguments.target);
    }
    process::catchStopSignals();
    const sync::SyncReport report = service::syncTo(source, arguments.target, options);
    redraw({});
    printError(joined(report.notices, "\n"));
    printError(joined(report.problems, "\n"));
    printError(report.summary());
    if (arguments.json) {
        print(Json{{"runs_added", report.added},
                   {"runs_advanced", report.advanced},
                   {"runs_left_out", report.leftOut},
                   {"sweeps", report.sweeps},
                   {"points", report.points},
                   {"checkpoints", report.checkpoints},
                   {"bytes", report.bytes}}
                  .dump(2) +
              "\n");
    }
    return report.problems.empty() ? exitDone : exitFailed;
}

} // namespace espalier::cli
