#pragma once

#include "app/desktop/view.h"
#include "widgets/metric_plot.h"
#include "widgets/run_delegate.h"
#include "widgets/timeline.h"

#include <QCoreApplication>

namespace espalier {

/// Turns a WorkspaceView into what the widgets take, and into words.
class Presentation {
    Q_DECLARE_TR_FUNCTIONS(Presentation)

public:
    Presentation(const WorkspaceView& view, const Platform& platform) : view_(view), platform_(platform) {}

    [[nodiscard]] std::vector<RunRow> rows() const;
    [[nodiscard]] std::vector<PlotData> plots() const;
    [[nodiscard]] std::vector<Lane> lanes() const;

    /// All steps of the runs that are shown, with room for those that are training.
    [[nodiscard]] StepRange range() const;

    [[nodiscard]] QString activity() const;  ///< 2 running · 1 queued
    [[nodiscard]] QString resources() const; ///< Devices and disk.

    static QString status(const Run& run); ///< Running · cpu · 12 s left

private:
    [[nodiscard]] bool shown(const Id& run) const;
    [[nodiscard]] Lane lane(const RunView& entry) const;
    [[nodiscard]] Mark mark(const PrunePlan::Entry& entry, const Run& run) const;

    const WorkspaceView& view_;
    const Platform& platform_;
};

} // namespace espalier
