#include "engine/executors/ssh/collection.h"

#include "engine/executors/ssh/ingest.h"
#include "engine/executors/ssh/link.h"
#include "engine/executors/ssh/release.h"
#include "engine/executors/ssh/submission.h"
#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/process/file_lock.h"
#include "engine/run/alerts/watchdog.h"
#include "engine/run/plan/opening.h"

#include <fcntl.h>
#include <sys/file.h>

#include <future>
#include <list>

namespace espalier::ssh {
namespace {

constexpr const char* turnName = "ssh.lock";
constexpr std::chrono::milliseconds visitAgain{250};
constexpr double refusedPauseSeconds = 15;
constexpr double longestPauseSeconds = 60;

struct Job {
    JobScope scope;
    bool handedOver = false;
    std::int64_t records = 0;
    std::string requests;   ///< As they were last passed on.
    double pausedUntil = 0; ///< After a failure, so that each command does not wait for it again.
    bool stopTried = false;
    bool troubled = false;
    std::set<SegmentId> lately = {}; ///< The segments of the last update.
};

std::vector<Job> openJobs(history::Catalog& catalog) {
    return history::collect(
        catalog.query(
            "SELECT id, run, segment, place, released, taken, requests, gone, stopping,"
            " iif(report = '', '{}', report) FROM jobs WHERE done = 0 AND place LIKE 'ssh:%' ORDER BY rowid"),
        [&](history::Catalog::Rows& row) {
            Job job{{row.text(), row.text(),
                     history::findSegment(catalog, row.text()).value_or(history::Segment()),
                     Address::parse(row.text())},
                    row.flag(),
                    row.integer(),
                    row.text(),
                    row.real(),
                    row.flag()};
            const Settings report = settingsFromJson(row.text());
            job.troubled = report.contains("trouble");
            for (const std::string& segment :
                 process::splitWords(report.contains("segments") ? report.text("segments") : "", {})) {
                job.scope.segments.emplace(segment);
            }
            return job;
        });
}

void storeJob(history::Catalog& catalog, const Job& job) {
    Settings report = {{"segments", joined({job.scope.segments.begin(), job.scope.segments.end()}, " ")}};
    if (job.troubled) {
        report["trouble"] = true;
    }
    catalog.run(
        "UPDATE jobs SET taken = ?2, requests = ?3, gone = ?4, stopping = ?5, report = ?6 WHERE id = ?1 AND"
        " NOT done AND (taken, requests, gone, stopping, report) != (?2, ?3, ?4, ?5, ?6)",
        job.scope.job, job.records, job.requests, job.pausedUntil, job.stopTried, toJson(report));
}

/// One look at the jobs of one machine.
class Visit {
public:
    Visit(history::Workspace& workspace, std::list<Job> jobs)
        : workspace_(workspace), catalog_(workspace.catalog()), jobs_(std::move(jobs)) {}

    void make() {
        const double began = wallTime();
        try {
            jobs_.remove_if([this](Job& job) { return !job.handedOver && !handOverNow(job); });
            while (!jobs_.empty()) {
                poll();
            }
        } catch (...) {
            const double pause = std::min(10 * (wallTime() - began), longestPauseSeconds);
            for (Job& job : jobs_) {
                noteTrouble(job, run::explainFailure(), pause);
            }
        }
    }

private:
    /// False if there is nothing to ask for, because another process is at it or the job was refused.
    bool handOverNow(Job& job) {
        if (workspace_.isLocked(job.scope.job)) {
            return false;
        }
        if (const history::Run run = history::readRun(workspace_, job.scope.run);
            run.head.id == job.scope.standIn.id && run.active()) {
            try {
                // The other machine may have pruned an input since it was first sent.
                sendInputs(workspace_, job.scope.address, run.head);
                handOver(workspace_, job.scope.job, run);
            } catch (const RemoteError& refusal) {
                run.stopRequested ? executors::closeJob(workspace_, job.scope.job, run.id, {})
                                  : noteTrouble(job, refusal.what(), refusedPauseSeconds);
                return false;
            }
        }
        return jobOf(catalog_, job.scope.run).has_value();
    }

    Inquiry inquiryOf(const Job& job) {
        const history::Run run = history::readRun(workspace_, job.scope.run);
        const std::string requests =
            executors::Requests{run.stopRequested, run.savesRequested, run.settings}.encode();
        Inquiry inquiry{.job = job.scope.job,
                        .standIn = job.scope.standIn.id,
                        .head = run.head.id,
                        .provenance = Hash::of(sync::readFacts(catalog_, run.head).provenance),
                        .records = job.records,
                        .requests = requests != job.requests ? requests : "",
                        .saves = executors::Requests::decode(job.requests).saves};
        std::set<SegmentId> known = job.lately;
        known.insert({run.head.id, run.head.parent});
        for (const SegmentId& segment : known) {
            inquiry.cursors[segment] = sync::cursorOf(catalog_, segment);
        }
        return inquiry;
    }

    /// Asks about all jobs at once, and keeps those that have more to tell.
    void poll() {
        std::vector<Inquiry> inquiries;
        std::ranges::transform(jobs_, std::back_inserter(inquiries),
                               [this](const Job& job) { return inquiryOf(job); });
        ByteWriter arguments;
        executors::putAll(arguments, inquiries, [&](const Inquiry& inquiry) { put(arguments, inquiry); });
        withAgent(jobs_.front().scope.address, [&](Link& link) {
            link.call(Call::Poll, arguments);
            auto job = jobs_.begin();
            for (const Inquiry& inquiry : inquiries) {
                const std::string answer = link.receive();
                // A second try goes through the same answers, of which some may have been taken.
                if (job != jobs_.end() && job->scope.job == inquiry.job) {
                    job = takeOrComplain(*job, inquiry, answer) ? std::next(job) : jobs_.erase(job);
                }
            }
        });
    }

    bool takeOrComplain(Job& job, const Inquiry& inquiry, const std::string& answer) {
        try {
            ByteReader in(answer);
            Job changed = job;
            const bool more = take(changed, inquiry, takeNews(in));
            job = std::move(changed);
            return more;
        } catch (const Error& error) {
            noteTrouble(job, error.what(), 5);
            return false;
        }
    }

    /// Returns whether the job has more to tell.
    bool take(Job& job, const Inquiry& inquiry, const JobNews& news) {
        const std::string& host = job.scope.address.host;
        const executors::JobUpdate& update = news.update;
        if (!news.trouble.empty()) {
            fail(Fault::Work, "On %1: %2", host, news.trouble);
        }
        job.requests = inquiry.requests.empty() ? job.requests : inquiry.requests;
        job.records = std::max(inquiry.records, news.records);
        job.troubled = false;
        job.pausedUntil = 0;
        job.lately.clear();
        std::ranges::for_each(update.segments,
                              [&](const sync::SegmentFacts& facts) { job.lately.insert(facts.segment.id); });
        const history::Run before = history::readRun(workspace_, job.scope.run);
        bool saved = false;
        catalog_.write(history::Catalog::Durable::No, [&] {
            saved = ingest(catalog_, job.scope, update);
            storeJob(catalog_, job);
            if (news.cutShort && !before.stopRequested) {
                run::noteCutShort(catalog_, update.head);
            }
            if (!news.partial && update.last()) {
                releaseSoon(catalog_, job.scope.address);
            } else if (!news.partial) {
                history::recordRemoteState(
                    catalog_, before.id, job.scope.job, update.state,
                    news.position > 0
                        ? i18n("It waits at position %1 in the queue of %2.", news.position, host)
                        : update.note,
                    news.job.empty() ? host : host + ", " + news.job);
            }
        });
        if (!news.partial && update.last()) {
            executors::closeJob(workspace_, job.scope.job, before.id, {update.state, update.note});
        } else if (!update.deltas.empty()) {
            run::checkDivergence(workspace_, history::readRun(workspace_, before.id));
        }
        if (saved) {
            history::prune(workspace_, before.id, history::Reclaim::Quick);
        }
        return news.partial && !update.deltas.empty();
    }

    void noteTrouble(Job& job, const std::string& cause, double pause) {
        workspace_.writeEvenIfFull(
            [&] {
                const history::Run run = history::readRun(workspace_, job.scope.run);
                job.troubled = true;
                job.stopTried = run.stopRequested;
                job.pausedUntil = wallTime() + pause;
                storeJob(catalog_, job);
                history::recordRemoteState(catalog_, run.id, job.scope.job, run.state, cause, run.host);
            },
            history::Catalog::Durable::No);
    }

    history::Workspace& workspace_;
    history::Catalog& catalog_;
    std::list<Job> jobs_;
};

std::int64_t openJobCount(history::Catalog& catalog) {
    return catalog.integer("SELECT count(*) FROM jobs WHERE done = 0 AND place LIKE 'ssh:%'");
}

/// The jobs that are to be asked now, by machine.
std::map<std::string, std::list<Job>> dueJobs(history::Workspace& workspace) {
    std::map<std::string, std::list<Job>> byMachine;
    for (Job& job : openJobs(workspace.catalog())) {
        const JobScope& scope = job.scope;
        const double pause = job.pausedUntil - wallTime();
        if (pause <= 0 || pause > longestPauseSeconds ||
            (!job.stopTried && history::readRun(workspace, scope.run).stopRequested)) {
            byMachine[scope.address.machine()].push_back(std::move(job));
        }
    }
    return byMachine;
}

/// Visits several machines at once. While one keeps its visit waiting, the others are visited again and
/// again.
void visitAll(history::Workspace& workspace) {
    std::map<std::string, std::list<Job>> due = dueJobs(workspace);
    if (due.size() == 1) {
        Visit(workspace, std::move(due.begin()->second)).make();
        return;
    }
    std::map<std::string, std::future<void>> visits;
    const auto begin = [&](const std::string& machine, std::list<Job> jobs) {
        visits[machine] =
            std::async(std::launch::async, [own = workspace.connect(), jobs = std::move(jobs)]() mutable {
                Visit(own, std::move(jobs)).make();
            });
    };
    std::set<std::string> unanswered;
    for (auto& [machine, jobs] : due) {
        begin(machine, std::move(jobs));
        unanswered.insert(machine);
    }
    while (!unanswered.empty()) {
        const auto deadline = std::chrono::steady_clock::now() + visitAgain;
        for (auto visit = visits.begin(); visit != visits.end();) {
            if (visit->second.wait_until(deadline) == std::future_status::ready) {
                unanswered.erase(visit->first);
                visits.extract(visit++).mapped().get();
            } else {
                ++visit;
            }
        }
        for (auto& [machine, jobs] : unanswered.empty() ? decltype(due)() : dueJobs(workspace)) {
            if (!visits.contains(machine)) {
                begin(machine, std::move(jobs));
            }
        }
    }
}

} // namespace

void collectJobs(history::Workspace& workspace) {
    history::Catalog& catalog = workspace.catalog();
    const std::int64_t openBefore = openJobCount(catalog);
    if (openBefore == 0 && !hasUnwanted(catalog)) {
        return;
    }
    const store::Descriptor turn(open(executors::turnFile(workspace, turnName).c_str(), O_RDWR | O_CLOEXEC));
    if (flock(turn.get(), LOCK_EX | LOCK_NB) != 0) {
        return;
    }
    for (const Job& job : openJobs(catalog)) {
        // A recovery may have rebuilt the run without its job.
        if (catalog.integer("SELECT 1 FROM runs WHERE id = ? AND owner = ?", job.scope.run, job.scope.job) ==
            0) {
            executors::closeJob(workspace, job.scope.job, job.scope.run, {});
        }
    }
    visitAll(workspace);
    releaseUnwanted(workspace, openJobCount(catalog) > 0);
}

std::optional<executors::JobStanding> jobOf(history::Catalog& catalog, const RunId& run) {
    history::Catalog::Rows row = catalog.query(
        "SELECT number, nullif(report, '') ->> 'trouble' NOTNULL FROM runs JOIN jobs ON jobs.id = owner"
        " WHERE runs.id = ? AND place LIKE 'ssh:%'",
        run);
    return row.next() ? std::optional(executors::JobStanding{row.text(), row.flag()}) : std::nullopt;
}

void abandonJob(history::Workspace& workspace, const RunId& run) {
    const process::FileLock turn(executors::turnFile(workspace, turnName));
    for (const Job& job : openJobs(workspace.catalog())) {
        if (job.scope.run == run) {
            executors::closeJob(
                workspace, job.scope.job, run,
                {history::RunState::Stopped,
                 i18n("It was given up, and may still train in %1.", job.scope.address.machine())});
        }
    }
}

} // namespace espalier::ssh
