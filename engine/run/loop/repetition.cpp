#include "engine/run/loop/repetition.h"

#include "engine/core/text.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"
#include "engine/run/loop/system_metrics.h"

#include <cmath>

namespace espalier::run {
namespace {

bool same(double one, double other) {
    return one == other || (std::isnan(one) && std::isnan(other));
}

} // namespace

Repetition::Repetition(history::Catalog& catalog, const Schema& schema, const history::Segment& segment)
    : catalog_(catalog) {
    if (segment.start.empty()) {
        return;
    }
    for (const std::string& id :
         history::firstColumn(catalog.query("SELECT id FROM segments WHERE id = ? OR (parent = ?1 AND start "
                                            "= ? AND id != ? AND inexact = '')",
                                            segment.parent, segment.start, segment.id))) {
        const history::Segment other = history::findSegment(catalog, SegmentId(id)).value_or(segment);
        const Settings changed = segment.settings.changedSince(other.settings);
        if (!schema.only(Change::NewSegment, changed).empty() || changed.contains("eval.episodes")) {
            continue;
        }
        constexpr std::int64_t end = std::numeric_limits<std::int64_t>::max();
        if (const auto last = history::lastPoint(catalog, {{other, end}}, speedMetric, end);
            last && last->at.step > segment.startStep) {
            earlier_.push_back({other, last->at.step});
        }
    }
}

std::string Repetition::contradiction(const history::KeyedPoint& entry) const {
    const history::Point& now = entry.point;
    for (const history::SegmentRange& range : earlier_) {
        const std::optional<history::Point> then =
            now.at.step <= range.endStep ? history::lastPoint(catalog_, {range}, entry.key, now.at.step)
                                         : std::nullopt;
        // Two windows that end together and hold equally many values hold the same ones.
        if (then && then->at.step == now.at.step && then->count == now.count &&
            !(same(then->mean, now.mean) && same(then->min, now.min) && same(then->max, now.max))) {
            return i18n("%1 is %2 at step %3, but was %4 when that step was first trained", entry.key,
                        valueText(now.mean), now.at.step, valueText(then->mean));
        }
    }
    return {};
}

} // namespace espalier::run
