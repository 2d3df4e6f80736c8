#include "engine/history/series/timings.h"

#include "engine/core/bytes.h"
#include "engine/history/db/catalog.h"

namespace espalier::history {

void storeTimings(Catalog& catalog, const SegmentId& segment, const Timings& timings) {
    catalog.run("INSERT INTO timings VALUES (?1, ?2) ON CONFLICT DO UPDATE SET seconds = ?2", segment,
                std::as_bytes(std::span<const double>(timings)));
}

Timings readTimings(Catalog& catalog, const SegmentId& segment) {
    Timings timings{};
    if (Catalog::Rows row = catalog.query("SELECT seconds FROM timings WHERE segment = ?", segment);
        row.next()) {
        const std::string bytes = row.text();
        std::memcpy(timings.data(), bytes.data(), std::min(bytes.size(), sizeof timings));
    }
    return timings;
}

} // namespace espalier::history
