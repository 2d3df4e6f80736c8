#include "engine/executors/jobs/jobs.h"

#include "engine/executors/slurm/submission.h"
#include "engine/executors/ssh/fetching.h"
#include "engine/executors/ssh/submission.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/run/plan/remote.h"

#include <condition_variable>

namespace espalier::executors {
namespace {

std::span<const Executor* const> all() {
    static const std::array executors = {&slurm::executor(), &ssh::executor()};
    return executors;
}

} // namespace

void allowFetching() {
    history::setFetcher(ssh::fetch);
}

const Executor* executorOf(std::string_view device) {
    const auto found = std::ranges::find(all(), run::kindOfDevice(device), &Executor::name);
    return found != all().end() ? *found : nullptr;
}

void requireAcceptable(const std::string& device, const Settings& settings) {
    if (const Executor* executor = executorOf(device)) {
        executor->requireAcceptable(device, settings);
    }
}

void collectJobs(history::Workspace& workspace) {
    if (workspace.writable()) {
        for (const Executor* executor : all()) {
            executor->collect(workspace);
        }
    }
}

std::optional<JobStanding> jobOf(history::Catalog& catalog, const RunId& run) {
    for (const Executor* executor : all()) {
        if (std::optional<JobStanding> job = executor->jobOf(catalog, run)) {
            return job;
        }
    }
    return std::nullopt;
}

bool isUnreachable(history::Catalog& catalog, const RunId& run) {
    const std::optional<JobStanding> job = jobOf(catalog, run);
    return job && job->unreachable;
}

void abandonJob(history::Workspace& workspace, const RunId& run) {
    for (const Executor* executor : all()) {
        executor->abandon(workspace, run);
    }
}

JobMonitor::JobMonitor(const history::Workspace& workspace)
    : thread_([own = workspace.connect()](const std::stop_token& done) mutable {
          std::mutex mutex;
          std::condition_variable_any woken;
          std::unique_lock lock(mutex);
          while (!woken.wait_for(lock, done, std::chrono::milliseconds(300),
                                 [&] { return done.stop_requested(); })) {
              try {
                  collectJobs(own);
              } catch (...) { // NOLINT(bugprone-empty-catch): the jobs' folders keep it all.
              }
          }
      }) {}

} // namespace espalier::executors
