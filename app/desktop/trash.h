#pragma once

#include "engine/history/records.h"
#include "engine/history/workspace.h"

#include <QObject>

#include <mutex>
#include <set>

namespace espalier {

/// Deleted runs, for as long as that can be undone. Until it is emptied, the workspace is untouched, so a
/// crash loses nothing. Safe to use from any thread.
class Trash : public QObject {
    Q_OBJECT

public:
    void put(std::vector<Run> runs);

    /// Gives back those of the last put().
    std::vector<Run> takeBack();

    /// Deletes them for good, except any that has been resumed meanwhile.
    void empty(Workspace& workspace);

    /// Does that if one of them has this name.
    void freeName(Workspace& workspace, const std::string& name);

    [[nodiscard]] bool canUndo() const;

    /// Those that are to be left out of the list.
    [[nodiscard]] std::set<Id> hidden() const;

Q_SIGNALS:
    void changed();

private:
    mutable std::mutex mutex_;
    std::vector<std::vector<Run>> batches_;
    std::set<Id> hidden_;
};

} // namespace espalier
