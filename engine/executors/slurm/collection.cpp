#include "engine/executors/slurm/collection.h"

#include "engine/core/error.h"
#include "engine/executors/slurm/ingest.h"
#include "engine/executors/slurm/slurm.h"
#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/process/file_lock.h"
#include "engine/run/alerts/watchdog.h"
#include "engine/run/loop/loop.h"
#include "engine/run/plan/remote.h"

#include <fcntl.h>
#include <sys/file.h>

namespace espalier::slurm {
namespace {

constexpr double askEverySeconds = 5;
constexpr double askAgainSeconds = 30; ///< After Slurm has not answered, which takes a while each time.
constexpr double lagSeconds = 90;      ///< NFS may hide a new file for a minute.
constexpr double stopSeconds = 600;    ///< For saving, before the job is cancelled outright.

struct Job {
    Id id;
    RunId run;
    Path folder;
    std::string number;
    bool released = false;
    std::string requests; ///< The hash of the requests that were last written.
    double looked = 0;    ///< When Slurm was last asked.
    double stopping = 0;  ///< Since when the job has been told to stop.
    double gone = 0;      ///< Since when Slurm has said that the job has ended.
    Settings report;      ///< Slurm's last answer, and what is wrong.

    [[nodiscard]] std::string said(std::string_view key) const {
        return report.contains(key) ? report.text(key) : "";
    }
};

std::vector<Job> openJobs(history::Catalog& catalog) {
    return history::collect(
        catalog.query("SELECT id, run, folder, number, released, requests, looked, stopping,"
                      " gone, iif(report = '', '{}', report) FROM jobs WHERE done = 0 AND place LIKE "
                      "'slurm%' ORDER BY rowid"),
        [](history::Catalog::Rows& row) {
            return Job{row.text(), row.text(), row.text(), row.text(), row.flag(),
                       row.text(), row.real(), row.real(), row.real(), settingsFromJson(row.text())};
        });
}

void close(history::Workspace& workspace, const Job& job, const run::Outcome& outcome) {
    executors::closeJob(workspace, job.id, job.run, outcome);
}

Path turnFile(const history::Workspace& workspace) {
    return executors::turnFile(workspace, "jobs.lock");
}

/// Slurm's list of jobs, asked for at most once.
class Listing {
public:
    slurm::Status statusOf(const Job& job) {
        if (!jobs_ && !failure_) {
            try {
                jobs_ = slurm::listJobs();
            } catch (const Error&) {
                failure_ = std::current_exception();
            }
        }
        if (!jobs_) {
            std::rethrow_exception(failure_);
        }
        // The user's own settings can hide a job from the list, so one that is missing is asked for by
        // number.
        const auto found = jobs_->find(job.folder.filename());
        return found != jobs_->end() ? found->second : slurm::statusOf(job.number, job.folder);
    }

private:
    std::optional<std::map<std::string, slurm::Status>> jobs_;
    std::exception_ptr failure_;
};

/// One look at one job.
class Visit {
public:
    Visit(history::Workspace& workspace, Job job)
        : workspace_(workspace), catalog_(workspace.catalog()), job_(std::move(job)), before_(job_),
          folder_(workspace.files(), job_.folder) {}

    /// Passes on requests and ingests the job's updates. True if the job has ended.
    bool takeResults() {
        guarded("folder", [&] {
            folder_.requireReachable();
            passOnRequests();
            const std::optional<JobUpdate> last = ingestUpdates(workspace_, folder_, job_.id);
            if (last && last->last()) {
                finish({last->state, last->note}, false);
            } else if (last) {
                heard_ = last->state;
                run::checkDivergence(workspace_, history::readRun(workspace_, job_.run));
            }
        });
        // The job has begun since Slurm was last asked.
        if (heard_ == history::RunState::Running && job_.said("state") == "PENDING") {
            job_.report.erase("state");
            job_.looked = 0;
        }
        return finished_;
    }

    void askSlurm(Listing& listing) {
        const history::Run run = history::readRun(workspace_, job_.run);
        const double now = wallTime();
        const double pause = !job_.said("slurm").empty() ? askAgainSeconds
                             : run.stopRequested         ? 1
                                                         : askEverySeconds;
        const bool urgent = run.stopRequested && job_.stopping == 0;
        if (urgent || std::abs(now - job_.looked) >= pause) {
            job_.stopping = urgent ? now : job_.stopping;
            guarded("slurm", [&] { steer(run, listing.statusOf(job_)); });
            job_.looked = wallTime();
        }
        if (job_.gone > 0) {
            // Only now is it certain that the job will publish no more.
            const bool settled =
                job_.report.contains("never ran") || !folder_.lags() || now - job_.gone > lagSeconds;
            if (!takeResults() && settled && (job_.said("folder").empty() || damaged_)) {
                finish(causeOfDeath(), true);
            }
        }
    }

    void record() {
        if (finished_) {
            return;
        }
        const history::Run run = history::readRun(workspace_, job_.run);
        const Status status{job_.said("state"), job_.said("reason")};
        const bool waits = status.state == "PENDING" || status.held();
        const history::RunState state = waits ? history::RunState::Queued : heard_.value_or(run.state);
        std::string note = !job_.said("folder").empty() ? job_.said("folder") : job_.said("slurm");
        note = note.empty() ? noteOn(status) : note;
        const std::string nodes = job_.said("nodes");
        const std::string host = std::string(run::jobHostPrefix) + bareNumber(job_.number) +
                                 (nodes.empty() ? "" : " (" + nodes + ")");
        if (state == run.state && note == run.note && host == run.host && job_.looked == before_.looked &&
            job_.report == before_.report && job_.requests == before_.requests) {
            return;
        }
        catalog_.write(history::Catalog::Durable::No, [&] {
            history::recordRemoteState(catalog_, run.id, job_.id, state, note, host);
            catalog_.run(
                "UPDATE jobs SET released = ?, requests = ?, looked = ?, stopping = ?, gone = ?, report = ?"
                " WHERE id = ?",
                job_.released, job_.requests, job_.looked, job_.stopping, job_.gone, toJson(job_.report),
                job_.id);
        });
    }

private:
    /// Why the job is not training. Empty if it is, or is about to.
    [[nodiscard]] std::string noteOn(const Status& status) const {
        const std::string reason = status.reason == "None" ? "" : status.reason;
        const std::string both = status.state + (reason.empty() ? "" : ", " + reason);
        if (status.held() && job_.released) {
            return i18n("Slurm holds the job (%1), so it will not start by itself. scontrol release %2 lets "
                        "it go on.",
                        both, bareNumber(job_.number));
        }
        if (status.state == "PENDING") {
            return reason.empty() ? "" : i18n("It waits in Slurm's queue: %1.", reason);
        }
        const bool usual = status.ended() || status.state == "RUNNING" || status.state == "CONFIGURING" ||
                           status.state == "COMPLETING";
        return usual ? "" : i18n("Slurm reports the job as %1.", both);
    }

    void guarded(const std::string& what, const std::function<void()>& work) {
        try {
            work();
            job_.report.erase(what);
        } catch (const Error& error) {
            job_.report[what] = std::string(error.what());
            damaged_ |= error.fault() == Fault::Damage;
        } catch (...) {
            job_.report[what] = run::explainFailure();
        }
    }

    void passOnRequests() {
        const history::Run run = history::readRun(workspace_, job_.run);
        const Requests requests{run.stopRequested, run.savesRequested, run.settings};
        if (const std::string hash = Hash::of(requests.encode()).hex(); hash != job_.requests) {
            try {
                folder_.writeRequests(requests);
                job_.requests = hash;
                job_.report.erase("requests");
            } catch (const Error& error) {
                // A folder that is full can still be read.
                job_.report["requests"] = std::string(error.what());
            }
        }
    }

    void steer(const history::Run& run, const slurm::Status& status) {
        if (job_.gone > 0 && status.ended()) {
            return;
        }
        job_.gone = status.ended() ? wallTime() : 0;
        job_.report = job_.report.with({{"state", status.state},
                                        {"reason", status.reason},
                                        {"nodes", status.nodes},
                                        {"exit", status.exit}});
        if (status.ended()) {
            if (status.neverRan) {
                job_.report["never ran"] = true;
            }
        } else if (run.stopRequested) {
            // A running job reads the request in its folder, and so has all the time it needs to save.
            const bool deaf = !job_.said("folder").empty() || !job_.said("requests").empty() ||
                              status.state == "SUSPENDED" || wallTime() - job_.stopping > stopSeconds;
            if (deaf || status.state != "RUNNING") {
                slurm::cancel(job_.number,
                              deaf || status.state.ends_with("_HOLD") || status.state == "SPECIAL_EXIT"
                                  ? slurm::Which::Anyway
                                  : slurm::Which::IfWaiting);
            }
        } else if (!job_.released) {
            if (status.state == "PENDING") {
                slurm::release(job_.number);
                job_.report.erase("reason");
            }
            job_.released = true;
        }
    }

    [[nodiscard]] run::Outcome causeOfDeath() const {
        const std::string state = job_.said("state");
        if (damaged_) {
            return {history::RunState::Failed, job_.said("folder")};
        }
        if (history::readRun(workspace_, job_.run).stopRequested) {
            return {};
        }
        if (state == "CANCELLED") {
            return {history::RunState::Stopped,
                    i18n("Job %1 was cancelled in Slurm.", bareNumber(job_.number))};
        }
        const std::string exit = job_.said("exit");
        const std::string signal = exit.substr(exit.find(':') + 1);
        std::vector<std::string> parts = {
            state.empty() ? i18n("Job %1 has ended without a word, and Slurm no longer knows how.",
                                 bareNumber(job_.number))
                          : i18n("Job %1 has ended as %2.", bareNumber(job_.number), state),
            // The last two are Slurm's codes for a failed launch and for memory, not signals.
            exit.empty() || exit == "0:0" || signal == "53" || signal == "125" ? ""
            : signal != "0" ? i18n("It was killed by signal %1.", signal)
                            : i18n("Its exit status was %1.", exit.substr(0, exit.find(':'))),
            state == "OUT_OF_MEMORY" ? i18n("Ask for more with sbatch's option --mem.") : ""};
        try {
            const std::string log = folder_.endOfLog();
            parts.push_back(log.empty() ? i18n("It has written no log. Do the nodes see %1?", job_.folder)
                                        : "\n" + i18n("The end of %1:\n%2", job_.folder / "slurm.log", log));
        } catch (const Error& error) {
            parts.emplace_back(error.what());
        }
        std::erase(parts, std::string());
        const bool blameless = state == "TIMEOUT" || state == "PREEMPTED" || state == "NODE_FAIL" ||
                               state == "BOOT_FAIL" || state == "DEADLINE";
        return {blameless ? history::RunState::Interrupted : history::RunState::Failed, joined(parts, " ")};
    }

    void finish(const run::Outcome& outcome, bool died) {
        close(workspace_, job_, outcome);
        finished_ = true;
        // A folder that may hold uncollected results stays whole. Otherwise only a dead job's log is kept.
        std::error_code ignored;
        if (!died || (outcome.state == history::RunState::Stopped && !job_.said("state").empty())) {
            std::filesystem::remove_all(job_.folder, ignored);
        } else if (!damaged_ && !job_.said("state").empty()) {
            for (const char* name : {"checkpoints", "bulletins", "order", "requests", "job.sh"}) {
                std::filesystem::remove_all(job_.folder / name, ignored);
            }
        }
    }

    history::Workspace& workspace_;
    history::Catalog& catalog_;
    Job job_;
    const Job before_;
    JobFolder folder_;
    std::optional<history::RunState> heard_; ///< The state in this visit's newest job update.
    bool damaged_ = false;
    bool finished_ = false;
};

} // namespace

void collectJobs(history::Workspace& workspace) {
    history::Catalog& catalog = workspace.catalog();
    if (catalog.integer("SELECT 1 FROM jobs WHERE done = 0 AND place LIKE 'slurm%'") == 0) {
        return;
    }
    const store::Descriptor turn(open(turnFile(workspace).c_str(), O_RDWR | O_CLOEXEC));
    if (flock(turn.get(), LOCK_EX | LOCK_NB) != 0) {
        return;
    }
    Listing listing;
    for (const Job& job : openJobs(catalog)) {
        // A recovery may have rebuilt the run without its job.
        if (catalog.integer("SELECT 1 FROM runs WHERE id = ? AND owner = ?", job.run, job.id) == 0) {
            close(workspace, job, {});
            continue;
        }
        Visit visit(workspace, job);
        if (!visit.takeResults()) {
            visit.askSlurm(listing);
            visit.record();
        }
    }
}

std::optional<executors::JobStanding> jobOf(history::Catalog& catalog, const RunId& run) {
    // A new job's report is empty, which is not JSON.
    history::Catalog::Rows row = catalog.query(
        "SELECT number, nullif(report, '') ->> 'folder' NOTNULL OR nullif(report, '') ->> 'slurm' NOTNULL"
        " FROM runs JOIN jobs ON jobs.id = owner WHERE runs.id = ? AND place LIKE 'slurm%'",
        run);
    return row.next() ? std::optional(executors::JobStanding{bareNumber(row.text()), row.flag()})
                      : std::nullopt;
}

void abandonJob(history::Workspace& workspace, const RunId& run) {
    const process::FileLock turn(turnFile(workspace));
    for (const Job& job : openJobs(workspace.catalog())) {
        if (job.run == run) {
            try {
                if (!slurm::statusOf(job.number, job.folder).ended()) {
                    slurm::cancel(job.number, slurm::Which::Anyway);
                }
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): that is why it is given up.
            }
            close(workspace, job,
                  {history::RunState::Stopped,
                   i18n("Job %1 was given up. Its folder was %2.", bareNumber(job.number), job.folder)});
        }
    }
}

} // namespace espalier::slurm
