#include "engine/run/alerts/watchdog.h"

#include "engine/core/text.h"
#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/runs/alerts.h"
#include "engine/history/runs/runs.h"
#include "engine/run/alerts/divergence.h"
#include "engine/run/alerts/notifier.h"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace espalier::run {
namespace {

using Kind = history::Alert::Kind;

constexpr double shortestStall = 300;
constexpr double shortestStallAtStart = 1800; ///< Loading data and compiling can take long.
constexpr double trendSeconds = 600;
constexpr double warningSeconds = 1800;
constexpr std::int64_t leastRoom = 64 << 20;

void note(history::Workspace& workspace, history::Run run, Kind kind,
          const std::optional<history::Alert>& alert) {
    if (history::noteAlert(workspace, run, kind, alert)) {
        run.alert = alert;
        notify(workspace, run, Event::Alert);
    }
}

} // namespace

void Watchdog::look(history::Workspace& workspace, const history::Run& run, double elapsed,
                    std::int64_t freeBytes) {
    now_ += elapsed;
    if (const std::int64_t before = std::exchange(step_, run.progress.step); before != step_) {
        longestPause_ = before > run.head.startStep ? std::max(longestPause_, now_ - steppedAt_) : 0;
        steppedAt_ = now_;
        checkDivergence(workspace, run);
    }
    free_.emplace_back(now_, freeBytes);
    while (free_.front().first < now_ - trendSeconds) {
        free_.pop_front();
    }
    note(workspace, run, Kind::Stalled, stall(run));
    note(workspace, run, Kind::DiskFilling, diskTrouble(workspace.catalog(), run));
}

std::optional<history::Alert> Watchdog::stall(const history::Run& run) const {
    // What follows a script's loop takes no steps either.
    const bool inLoop = step_ > run.head.startStep && step_ < run.settings.integer("steps");
    const double pause = now_ - steppedAt_;
    if (pause < std::max(inLoop ? shortestStall : shortestStallAtStart, 5 * longestPause_)) {
        return std::nullopt;
    }
    return history::Alert{
        Kind::Stalled, step_,
        i18n("It has stalled: it has been at step %1 for more than %2.", step_, duration(pause))};
}

std::optional<history::Alert> Watchdog::diskTrouble(history::Catalog& catalog,
                                                    const history::Run& run) const {
    const std::int64_t free = free_.back().second;
    const std::int64_t needed =
        leastRoom + 2 * history::newestValid(catalog, run).value_or(history::Checkpoint()).bytes;
    if (free < needed) {
        return history::Alert{Kind::DiskFilling, step_,
                              i18n("The disk is nearly full: %1 are free, and going on safely takes %2.",
                                   byteSize(free), byteSize(needed))};
    }
    // Space must have gone in both halves of the time, so that one large file makes no trend.
    const auto [start, freeAtStart] = free_.front();
    const auto [middle, freeInMiddle] = free_[free_.size() / 2];
    if (now_ - start < trendSeconds / 5 || middle <= start || middle >= now_) {
        return std::nullopt;
    }
    const double rate = std::min(static_cast<double>(freeAtStart - freeInMiddle) / (middle - start),
                                 static_cast<double>(freeInMiddle - free) / (now_ - middle));
    const double secondsLeft =
        run.length() && run.stepsPerSecond > 0
            ? static_cast<double>(run.settings.integer("steps") - step_) / run.stepsPerSecond
            : warningSeconds;
    if (rate <= 0 || static_cast<double>(free) / rate > std::min(warningSeconds, secondsLeft)) {
        return std::nullopt;
    }
    return history::Alert{Kind::DiskFilling, step_,
                          i18n("The disk is filling: at this rate, its free %1 last for %2.", byteSize(free),
                               duration(static_cast<double>(free) / rate))};
}

void checkDivergence(history::Workspace& workspace, const history::Run& run) {
    note(workspace, run, Kind::Diverged, divergenceAlert(workspace.catalog(), run));
}

void reportEnd(history::Workspace& workspace, const RunId& run) noexcept {
    try {
        std::optional<history::Run> ended = history::findRun(workspace, run);
        if (!ended || ended->deleted) {
            return;
        }
        checkDivergence(workspace, *ended);
        if (ended->state == history::RunState::Finished || ended->state == history::RunState::Failed) {
            notify(workspace, *ended,
                   ended->state == history::RunState::Failed ? Event::Failed : Event::Finished);
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
}

} // namespace espalier::run
