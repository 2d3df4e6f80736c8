#include "engine/run/alerts/patrol.h"

#include "engine/history/runs/runs.h"
#include "engine/run/alerts/watchdog.h"

#include <condition_variable>

namespace espalier::run {
namespace {

/// Time is counted in these pauses, so that a suspended process or a sleeping machine is no stall.
constexpr std::chrono::seconds lookEvery(2);

void keepWatch(const std::stop_token& done, const history::Workspace& shared,
               const std::function<std::vector<RunId>()>& training) {
    std::map<SegmentId, Watchdog> watchdogs;
    std::optional<history::Workspace> workspace;
    std::mutex unshared;
    std::unique_lock asleep(unshared);
    for (std::condition_variable_any wake;
         !wake.wait_for(asleep, done, lookEvery, [&] { return done.stop_requested(); });) {
        try {
            std::map<SegmentId, Watchdog> kept;
            for (const RunId& id : training()) {
                history::Workspace& own = workspace ? *workspace : workspace.emplace(shared.connect());
                if (const std::optional<history::Run> run = history::findRun(own, id); run && run->active()) {
                    Watchdog& watchdog = kept[run->head.id] = watchdogs[run->head.id];
                    watchdog.look(own, *run, lookEvery.count(),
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

} // namespace

Patrol::Patrol(const history::Workspace& workspace, std::function<std::vector<RunId>()> training)
    : thread_(keepWatch, std::cref(workspace), std::move(training)) {}

} // namespace espalier::run
