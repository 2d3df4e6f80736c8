#pragma once

#include "app/desktop/backend/curve_reader.h"
#include "app/desktop/backend/run_index.h"

#include <QCoreApplication>

namespace espalier {

/// All that has been read of a run that is on show. Each part is read again only when it may have changed.
class ShownRun {
    Q_DECLARE_TR_FUNCTIONS(ShownRun)

public:
    ShownRun(history::Workspace& workspace, const run::Registry& registry)
        : workspace_(workspace), registry_(registry) {}

    [[nodiscard]] bool isCurrent(const RunIndex::Slot& slot) const;

    /// `focus` is null unless this is the focused run.
    void update(const RunIndex::Slot& slot, const Focus* focus);

    struct Standing {
        double last = 0;
        history::Score lowest;
        history::Score highest;
    };

    const std::map<std::string, Standing>& standings();
    Album album();

    history::Run run;
    bool waiting = false; ///< As in RunInfo.
    std::int64_t revision = 0;
    std::string unusable;
    history::Lineage lineage;
    std::vector<std::string> keys;
    Lane lane;
    std::map<std::string, CurveReader> curves;

    // These are set only while the run has the focus:
    std::shared_ptr<const history::PrunePlan> plan;
    history::PolicyLoss preview;

private:
    void layOutLane(const history::PrunePlan& own);
    void labelLane();
    [[nodiscard]] Mark markOf(const history::PrunePlan::Entry& entry) const;

    history::Workspace& workspace_;
    const run::Registry& registry_;
    std::int64_t checkpointRevision_ = -1;
    std::optional<std::tuple<CheckpointId, std::multiset<CheckpointId>, Settings>> plannedFor_;
    std::optional<std::map<std::string, Standing>> standings_;
    Album album_;
};

} // namespace espalier
