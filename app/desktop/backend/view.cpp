#include "app/desktop/backend/view.h"

#include "widgets/style/format.h"

#include <algorithm>
#include <cmath>

namespace espalier {

std::int64_t WorkspaceView::stepAt(double place) const {
    const history::Run& run = focused()->run;
    const Measure measure = focus.scope.measure;
    const auto lane = std::ranges::find(lanes, qs(run.id), &Lane::run);
    if (lane != lanes.end() && measure != Measure::Steps && lane->to[measure] > lane->from[measure]) {
        place = std::lerp(lane->from.step(), lane->to.step(),
                          (place - lane->from[measure]) / (lane->to[measure] - lane->from[measure]));
    }
    return std::llround(std::clamp(place, 0.0, static_cast<double>(run.progress.step)));
}

std::int64_t WorkspaceView::boundaryNear(double place) const {
    const QString run = qs(focused()->run.id);
    std::optional<Place> nearest;
    const auto consider = [&](const Place& at) {
        const Measure measure = focus.scope.measure;
        if (!nearest || std::abs(at[measure] - place) < std::abs((*nearest)[measure] - place)) {
            nearest = at;
        }
    };
    for (const PlotData& plot : plots) {
        if (const auto curve = std::ranges::find(plot.curves, run, &Curve::run); curve != plot.curves.end()) {
            std::ranges::for_each(*curve->points, consider, &CurvePoint::at);
        }
    }
    if (!nearest) {
        return stepAt(place);
    }
    if (const auto lane = std::ranges::find(lanes, run, &Lane::run); lane != lanes.end()) {
        std::ranges::for_each(*lane->marks, consider, &Mark::at);
    }
    return std::llround(nearest.value_or(0).step());
}

CheckpointId WorkspaceView::checkpointNear(double place, double reach) const {
    CheckpointId nearest;
    const auto lane = std::ranges::find(lanes, qs(focus.run), &Lane::run);
    for (const Mark& mark : lane != lanes.end() ? std::span(*lane->marks) : std::span<const Mark>()) {
        if (const double distance = std::abs(mark.at[focus.scope.measure] - place);
            mark.selectable && distance <= reach) {
            reach = distance;
            nearest = mark.id.toStdString();
        }
    }
    return nearest;
}

const sweep::Sweep* WorkspaceView::sweepNamed(const std::string& name) const {
    const auto found = std::ranges::find(sweeps, name, &sweep::Sweep::name);
    return found != sweeps.end() ? &*found : nullptr;
}

} // namespace espalier
