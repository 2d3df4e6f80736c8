#pragma once

#include "app/desktop/backend/view.h"
#include "engine/history/runs/runs.h"

#include <unordered_map>

namespace espalier {

/// All of a workspace's runs, as a filtered and sorted tree. It rereads only the runs that changed.
class RunIndex {
public:
    struct Slot {
        std::shared_ptr<const RunInfo> info;
        std::int64_t revision = 0;
        std::int64_t checkpointRevision = 0;
    };

    struct Node {
        const Slot* slot;
        int parent; ///< The index of the nearest ancestor that is listed; -1 if none is.
        int depth;
        int descendants = 0;
        bool hidden = false; ///< Set when an ancestor is folded.
    };

    explicit RunIndex(history::Workspace& workspace) : workspace_(workspace) {}

    /// Reads the runs that changed. The first calls each also read a batch of runs, newest first. It notices
    /// runs whose process has died too, although that commits nothing.
    void refresh();
    [[nodiscard]] bool complete() const { return unread_ <= 0; }

    /// Returns the listed runs depth first, valid until the next refresh() or arrange(). Once listed,
    /// `focused` stays listed until the filter changes, so that no other run takes its place while the user
    /// works on it.
    const std::vector<Node>& arrange(const ListOptions& options, const RunId& focused);

    [[nodiscard]] const Slot* find(const RunId& run) const;
    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] const std::set<RunId>& active() const { return active_; }
    [[nodiscard]] const std::string& filterError() const { return filterError_; }

    /// The runs that have stopped training since the last call.
    std::vector<history::Run> takeEnded() { return std::exchange(ended_, {}); }

private:
    void store(history::Run run);
    void reread(const RunId& id);
    void readAllSettings();
    std::vector<const Slot*> matching(const ListOptions& options, const Slot* kept);

    history::Workspace& workspace_;
    std::unordered_map<RunId, Slot, std::hash<Id>> slots_;
    std::set<RunId> active_;
    std::vector<history::Run> ended_;
    std::int64_t seen_ = -1;
    std::int64_t unread_ = 0; ///< The number of the newest run that has not been read yet.
    std::int64_t counter_ = 0;
    bool hasAllSettings_ = false;
    std::set<std::string> settingKeys_;
    double openedAt_ = wallTime();

    std::vector<Node> nodes_;
    ListOptions arranged_;
    bool reshaped_ = true; ///< Runs have come, gone or moved in the tree.
    bool changed_ = true;
    std::string filterError_;
};

} // namespace espalier
