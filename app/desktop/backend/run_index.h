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
        std::shared_ptr<const Measures> measures = std::make_shared<Measures>();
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

    /// The runs of the last arrange(), in order but not as a tree.
    [[nodiscard]] const std::vector<const Slot*>& listed() const { return listed_; }

    /// The focused run, if it is listed although it no longer matches.
    [[nodiscard]] const Slot* straggler() const { return straggler_; }

    /// Reads what these columns need of all runs, and keeps that up to date from then on.
    void provide(const std::vector<std::string>& columns);
    void readAllSettings();

    /// Changes whenever a run, or the set of listed runs, does. Their order does not matter.
    [[nodiscard]] std::int64_t revision() const { return counter_; }

    [[nodiscard]] const std::vector<sweep::Sweep>& sweeps() const { return sweeps_; }
    [[nodiscard]] std::shared_ptr<const Collections> collections(const ListOptions& options);

    [[nodiscard]] const Slot* find(const RunId& run) const;
    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] const std::set<RunId>& active() const { return active_; }
    [[nodiscard]] const std::string& filterError() const { return filterError_; }

    /// The runs that have stopped training since the last call.
    std::vector<history::Run> takeEnded() { return std::exchange(ended_, {}); }
    std::vector<history::Run> takeAlerted() { return std::exchange(alerted_, {}); }

private:
    void store(history::Run run);
    void reread(const RunId& id);
    void readSweeps();
    void measure(Slot& slot, const std::vector<std::string>& metrics, bool size);
    history::RunFilter filterOf(const std::string& text);
    std::vector<const Slot*> matching(const ListOptions& options, const RunId& kept);

    history::Workspace& workspace_;
    std::unordered_map<RunId, Slot, std::hash<Id>> slots_;
    std::set<RunId> active_;
    std::vector<history::Run> ended_;
    std::vector<history::Run> alerted_;
    std::vector<sweep::Sweep> sweeps_;
    std::set<std::string> runningSweeps_;
    std::int64_t seen_ = -1;
    std::int64_t unread_ = 0; ///< The number of the newest run that has not been read yet.
    std::int64_t counter_ = 0;
    bool hasAllSettings_ = false;
    std::set<std::string> settingKeys_;
    std::set<std::string> metricKeys_;
    std::int64_t seriesSeen_ = 0;
    std::vector<std::string> measuredMetrics_;
    bool measuresSize_ = false;
    std::shared_ptr<const Collections> collections_;
    std::pair<std::int64_t, std::int64_t> collectedAt_; ///< The counts of reshapings and of keys by then.
    double openedAt_ = wallTime();

    std::vector<Node> nodes_;
    std::vector<const Slot*> listed_;
    const Slot* straggler_ = nullptr;
    std::int64_t reshapings_ = 0;
    ListOptions arranged_;
    bool reshaped_ = true; ///< Runs have come, gone or moved in the tree.
    bool changed_ = true;
    std::string filterError_;
};

} // namespace espalier
