#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"

#include <QObject>

#include <mutex>
#include <set>

namespace espalier {

/// Holds deleted runs while their deletion can be undone. Nothing changes in the workspace until the trash is
/// emptied, so a crash loses nothing. Any thread may use the trash.
class Trash : public QObject {
    Q_OBJECT

public:
    void put(std::vector<history::Run> runs);

    /// Takes the runs of the last put() out of the trash, and returns them.
    std::vector<history::Run> takeBack();

    void takeBack(const RunId& run);

    /// Deletes the runs for good, except any that was resumed meanwhile. With `name`, deletes only that run.
    void empty(history::Workspace& workspace, const std::optional<std::string>& name = {});

    [[nodiscard]] bool canUndo() const;

    /// Returns the runs that the list must leave out.
    [[nodiscard]] std::set<RunId> hidden() const;

Q_SIGNALS:
    void changed();

private:
    std::vector<history::Run> take(const std::function<bool(const history::Run&)>& wanted);
    void reveal(const std::vector<history::Run>& runs);

    mutable std::mutex mutex_;
    std::vector<std::vector<history::Run>> batches_;
    std::set<RunId> hidden_;
};

} // namespace espalier
