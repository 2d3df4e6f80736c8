#include "app/desktop/curve_reader.h"

#include "engine/history/summaries.h"

#include <algorithm>

namespace espalier {
namespace {

std::vector<CurvePoint> pointsOf(const std::vector<Summary>& rows) {
    std::vector<CurvePoint> points;
    points.reserve(rows.size());
    for (const Summary& row : rows) {
        points.push_back({{static_cast<double>(row.at.step), static_cast<double>(row.at.updates),
                           row.at.seconds, row.wallTime},
                          row.mean,
                          row.min,
                          row.max,
                          static_cast<float>(row.finite),
                          row.finite < row.points});
    }
    return points;
}

/// A clock can be set back, and a line can move to a machine whose clock is behind.
void keepInOrder(std::vector<CurvePoint>& points) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        std::ranges::transform(points[i].at.values, points[i - 1].at.values, points[i].at.values.begin(),
                               std::ranges::max);
    }
}

std::int64_t stepOf(const CurvePoint& point) {
    return static_cast<std::int64_t>(point.at.step());
}

StepRange padded(const StepRange& zoom) {
    return {zoom.from - zoom.span() / 2, zoom.to + zoom.span() / 2};
}

} // namespace

bool CurveReader::satisfies(const Request& request) const {
    if (request.revision != served_.revision || request.most > 2 * served_.most) {
        return false;
    }
    const StepRange covered = padded(served_.zoom.value_or(StepRange()));
    return !request.zoom ||
           (served_.zoom && request.measure == served_.measure && covered.contains(request.zoom->from) &&
            covered.contains(request.zoom->to) && request.zoom->span() > served_.zoom->span() * 0.6);
}

void CurveReader::read(Workspace& workspace, const Line& line, const std::string& key,
                       const Request& request) {
    Catalog& catalog = workspace.catalog();
    if (request.most > 2 * served_.most || std::ssize(overview_) > 2 * request.most) {
        overview_.clear();
        served_.most = request.most;
        if (workspace.writable()) {
            summarizeOldSeries(catalog, line, key);
        }
    }
    const std::vector<CurvePoint> fresh =
        pointsOf(readSummaries(catalog, line, key, overview_.empty() ? -1 : stepOf(overview_.back()),
                               line.back().endStep, request.most));
    const bool wasZoomed = served_.zoom.has_value();
    served_ = {request.revision, served_.most, request.measure, request.zoom};
    if (fresh.empty() && !request.zoom && !wasZoomed && !overview_.empty()) {
        return;
    }
    overview_.insert(overview_.end(), fresh.begin(), fresh.end());
    keepInOrder(overview_);

    // Summaries nest, so a run of them can be replaced by finer ones exactly. Those may be refined in turn.
    std::vector<CurvePoint> points = overview_;
    for (bool finer = request.zoom && !points.empty(); finer;) {
        const StepRange wanted = padded(request.zoom.value_or(StepRange()));
        const auto place = [&](const CurvePoint& point) { return point.at[request.measure]; };
        // One more before it lets the smoothing settle.
        auto first = std::ranges::lower_bound(points, wanted.from, {}, place);
        first -= first != points.begin() ? 1 : 0;
        const auto last = std::min(std::ranges::lower_bound(points, wanted.to, {}, place), points.end() - 1);
        if (std::all_of(first, last + 1,
                        [](const CurvePoint& point) { return point.finite == 1 && !point.nonFinite; })) {
            break;
        }
        const std::vector<CurvePoint> detail =
            pointsOf(readSummaries(catalog, line, key, first != points.begin() ? stepOf(first[-1]) : -1,
                                   stepOf(*last), 2 * request.most));
        finer = std::ssize(detail) > last + 1 - first;
        if (finer) {
            points.insert(points.erase(first, last + 1), detail.begin(), detail.end());
            keepInOrder(points);
        }
    }
    points_ = points.empty() ? nullptr : std::make_shared<const std::vector<CurvePoint>>(std::move(points));
}

} // namespace espalier
