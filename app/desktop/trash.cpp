#include "app/desktop/trash.h"

#include "engine/history/pruning.h"
#include "engine/history/runs.h"

#include <QScopeGuard>

#include <ranges>

namespace espalier {

void Trash::put(std::vector<Run> runs) {
    std::unique_lock lock(mutex_);
    for (const Run& run : runs) {
        hidden_.insert(run.id);
    }
    batches_.push_back(std::move(runs));
    lock.unlock();
    Q_EMIT changed();
}

std::vector<Run> Trash::takeBack() {
    std::unique_lock lock(mutex_);
    std::vector<Run> runs;
    if (!batches_.empty()) {
        runs = std::move(batches_.back());
        batches_.pop_back();
    }
    for (const Run& run : runs) {
        hidden_.erase(run.id);
    }
    lock.unlock();
    Q_EMIT changed();
    return runs;
}

void Trash::empty(Workspace& workspace) {
    std::unique_lock lock(mutex_);
    const std::vector<std::vector<Run>> batches = std::exchange(batches_, {});
    lock.unlock();
    if (batches.empty()) {
        return;
    }
    Q_EMIT changed();
    // Whichever is still there afterwards is listed again.
    const auto reveal = qScopeGuard([&] {
        lock.lock();
        for (const Run& run : batches | std::views::join) {
            hidden_.erase(run.id);
        }
        lock.unlock();
        Q_EMIT changed();
    });
    std::vector<Id> doomed;
    for (const Run& seen : batches | std::views::join) {
        if (const std::optional<Run> run = findRun(workspace, seen.id);
            run && !run->deleted && run->head.id == seen.head.id) {
            doomed.push_back(seen.id);
        }
    }
    deleteRuns(workspace, doomed, true);
}

void Trash::freeName(Workspace& workspace, const std::string& name) {
    std::unique_lock lock(mutex_);
    const bool taken = std::ranges::count(batches_ | std::views::join, name, &Run::name) > 0;
    lock.unlock();
    if (taken) {
        empty(workspace);
    }
}

bool Trash::canUndo() const {
    const std::scoped_lock lock(mutex_);
    return !batches_.empty();
}

std::set<Id> Trash::hidden() const {
    const std::scoped_lock lock(mutex_);
    return hidden_;
}

} // namespace espalier
