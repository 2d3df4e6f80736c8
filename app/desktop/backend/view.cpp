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

} // namespace espalier
