#include "engine/history/runs/lineage.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"

#include <algorithm>
#include <set>

namespace espalier::history {

Lineage lineageTo(Catalog& catalog, const SegmentId& segment, std::int64_t step, std::int64_t since) {
    Lineage lineage;
    std::set<SegmentId> seen;
    // A recovered workspace may lack the oldest segments. The lineage then begins after step 0.
    for (auto next = findSegment(catalog, segment); next;
         next = lineage.back().segment.startStep < since
                    ? std::nullopt
                    : findSegment(catalog, lineage.back().segment.parent)) {
        if (!seen.insert(next->id).second) {
            fail(Fault::Damage, "The catalog is damaged: segment %1 descends from itself.", next->id);
        }
        const std::int64_t end = lineage.empty() ? step : lineage.back().segment.startStep;
        lineage.push_back({std::move(*next), end});
    }
    if (lineage.empty()) {
        fail(Fault::Damage, "The catalog is damaged: segment %1 is missing.", segment);
    }
    std::ranges::reverse(lineage);
    return lineage;
}

void searchBack(Catalog& catalog, const SegmentId& segment, std::int64_t step,
                const std::function<bool(const Lineage& one)>& visit) {
    std::set<SegmentId> seen;
    for (Lineage one = {{{.id = segment}, step}}; seen.insert(one.front().segment.id).second;) {
        Segment& next = one.front().segment;
        {
            Catalog::Rows row =
                catalog.query("SELECT parent, start_step FROM segments WHERE id = ?", next.id);
            if (!row.next()) {
                return;
            }
            next.parent = row.text();
            next.startStep = row.integer();
        }
        if (visit(one)) {
            return;
        }
        one = {{{.id = next.parent}, next.startStep}};
    }
}

const Segment& segmentAfter(const Lineage& lineage, std::int64_t step) {
    const auto found =
        std::ranges::find_if(lineage, [&](const SegmentRange& range) { return range.endStep > step; });
    return (found != lineage.end() ? *found : lineage.back()).segment;
}

bool isOn(const Lineage& lineage, const Checkpoint& checkpoint) {
    return std::ranges::any_of(lineage, [&](const SegmentRange& range) {
        return range.segment.id == checkpoint.segment && checkpoint.step() <= range.endStep;
    });
}

} // namespace espalier::history
