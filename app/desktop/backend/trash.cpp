#include "app/desktop/backend/trash.h"

#include "engine/history/checkpoints/pruning.h"
#include "engine/history/runs/runs.h"

#include <QScopeGuard>

namespace espalier {

void Trash::put(std::vector<history::Run> runs) {
    std::unique_lock lock(mutex_);
    // A double click deletes once.
    std::erase_if(runs, [&](const history::Run& run) { return !hidden_.insert(run.id).second; });
    if (!runs.empty()) {
        batches_.push_back(std::move(runs));
    }
    lock.unlock();
    Q_EMIT changed();
}

std::vector<history::Run> Trash::take(const std::function<bool(const history::Run&)>& wanted) {
    const std::scoped_lock lock(mutex_);
    std::vector<history::Run> taken;
    for (std::vector<history::Run>& batch : batches_) {
        std::ranges::copy_if(batch, std::back_inserter(taken), wanted);
        std::erase_if(batch, wanted);
    }
    std::erase(batches_, std::vector<history::Run>());
    return taken;
}

void Trash::reveal(const std::vector<history::Run>& runs) {
    std::unique_lock lock(mutex_);
    for (const history::Run& run : runs) {
        hidden_.erase(run.id);
    }
    lock.unlock();
    Q_EMIT changed();
}

std::vector<history::Run> Trash::takeBack() {
    std::vector<history::Run> runs;
    if (const std::scoped_lock lock(mutex_); !batches_.empty()) {
        runs = std::move(batches_.back());
        batches_.pop_back();
    }
    reveal(runs);
    return runs;
}

void Trash::takeBack(const RunId& run) {
    reveal(take([&](const history::Run& each) { return each.id == run; }));
}

void Trash::empty(history::Workspace& workspace, const std::optional<std::string>& name) {
    const std::vector<history::Run> runs =
        take([&](const history::Run& run) { return !name || run.name == name; });
    if (runs.empty()) {
        return;
    }
    // Any run that still exists afterwards is listed again.
    const auto afterwards = qScopeGuard([&] { reveal(runs); });
    std::vector<RunId> expired;
    for (const history::Run& seen : runs) {
        if (const std::optional<history::Run> run = history::findRun(workspace, seen.id);
            run && !run->deleted && run->head.id == seen.head.id) {
            expired.push_back(seen.id);
        }
    }
    history::deleteRuns(workspace, expired, true);
}

bool Trash::canUndo() const {
    const std::scoped_lock lock(mutex_);
    return !batches_.empty();
}

std::set<RunId> Trash::hidden() const {
    const std::scoped_lock lock(mutex_);
    return hidden_;
}

} // namespace espalier
