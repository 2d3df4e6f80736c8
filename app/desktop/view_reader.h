#pragma once

#include "app/desktop/view.h"

namespace espalier {

/// Reads WorkspaceViews, fetching only the points that are new. It holds the checkpoints in focus,
/// so that none is pruned between being clicked and being forked.
class ViewReader {
public:
    ViewReader(Workspace workspace, const Platform& platform)
        : workspace_(std::move(workspace)), platform_(platform) {}

    /// Null if nothing can have changed since the last call.
    std::shared_ptr<const WorkspaceView> readIfChanged(const Focus& focus);

private:
    struct Cached {
        Id head;
        std::int64_t step = -1;
        Score score;
        std::string scoreMetric;
        std::map<std::string, CurvePoints> curves;
    };

    void hold(const Focus& focus);
    void readRuns(WorkspaceView& view, const std::vector<Run>& runs);
    void readDetails(RunView& view, Cached& cached);
    void readFocused(WorkspaceView& view, const RunView& focused);

    Workspace workspace_;
    const Platform& platform_;
    std::map<Id, Hold> holds_;
    std::map<Id, Cached> cache_;
    std::shared_ptr<const WorkspaceView> last_;
    std::int64_t revision_ = 0;
    double readAt_ = 0;
    std::vector<DeviceInfo> devices_;
    double devicesReadAt_ = 0;
};

} // namespace espalier
