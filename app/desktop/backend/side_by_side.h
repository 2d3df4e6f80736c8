#pragma once

#include "app/desktop/backend/shown_run.h"

// What follows from all the runs that are shown, taken together.
namespace espalier {

using ShownRuns = std::span<ShownRun* const>;

/// Orders the lanes so that a later fork lies nearer to its parent, and so no two branches cross.
std::vector<Lane> inDrawingOrder(std::vector<Lane> lanes);

/// Returns the range that the runs cover, with room for those that are training.
StepRange wholeRange(ShownRuns runs, Measure measure);

/// Returns a plot for each metric. Plots that the view's scope does not ask for have no curves.
std::vector<PlotData> plotsOf(ShownRuns runs, const run::Registry& registry, const WorkspaceView& view);

/// Returns a plot without curves, which knows whether its metric is one to smooth.
PlotData emptyPlot(const std::string& key, const run::TrainerType& type);

/// Returns nothing for a run that has no place on the plot, such as one that is in none of the groups.
std::optional<Curve> curveOf(const ShownRun& shown, const CurvePoints& points, const WorkspaceView& view,
                             bool parentShown);

Comparison compare(ShownRuns runs, const run::Registry& registry, const WorkspaceView& view);

} // namespace espalier
