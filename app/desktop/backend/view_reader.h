#pragma once

#include "app/desktop/backend/study_reader.h"
#include "engine/run/queue/ledger.h"

#include <chrono>

namespace espalier {

/// Reads WorkspaceViews, fetching only what is new and in view. It leases the checkpoints in focus, so that
/// none is pruned between being clicked and being forked.
class ViewReader {
public:
    ViewReader(history::Workspace workspace, const run::Registry& registry)
        : workspace_(std::move(workspace)), registry_(registry) {}
    ViewReader(ViewReader&&) = delete;

    /// Returns null if nothing can have changed since the last call. A large read comes as several views.
    std::shared_ptr<const WorkspaceView> readIfChanged(const Focus& focus);

private:
    using Clock = std::chrono::steady_clock;

    void lease(const Focus& focus);
    std::vector<int> readList(WorkspaceView& view, const std::vector<RunIndex::Node>& nodes);
    std::vector<ShownRun*> readShown(WorkspaceView& view, const std::vector<RunIndex::Node>& nodes,
                                     const std::vector<int>& chosen);
    void readSelectionSize(WorkspaceView& view);
    void applyColours(WorkspaceView& view) const;
    void lightAncestry(WorkspaceView& view) const;
    void readFocused(WorkspaceView& view);
    void readCurves(WorkspaceView& view, std::span<ShownRun* const> runs);
    void readTab(WorkspaceView& view, std::span<ShownRun* const> runs);

    /// Whether there is time for more in this view. If not, the view is incomplete.
    bool inTime(WorkspaceView& view) const;

    history::Workspace workspace_;
    const run::Registry& registry_;
    run::LedgerFile ledger_ = run::LedgerFile::shared();
    RunIndex index_{workspace_};
    StudyReader study_{workspace_, registry_, index_};
    std::pair<std::set<RunId>, std::int64_t>
        sized_; ///< The last selection, and the revision of its checkpoints.
    std::map<CheckpointId, history::Lease> leases_;
    std::map<RunId, ShownRun> shown_;
    std::shared_ptr<const WorkspaceView> last_;
    std::int64_t revision_ = 0;
    Clock::time_point readAt_;
    Clock::duration lastTook_{};
    Clock::time_point deadline_;
    bool hurried_ = false; ///< This view leaves all that it can to the next.
    std::optional<StepRange> askedZoom_;
    Clock::time_point machineReadAt_;
    Clock::time_point logReadAt_;
};

} // namespace espalier
