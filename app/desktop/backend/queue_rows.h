#pragma once

#include "engine/core/id.h"

#include <QString>

#include <optional>
#include <vector>

namespace espalier {

class RunIndex;

namespace run {
struct DeviceInfo;
struct Ledger;
} // namespace run

/// A line of the queue's panel: a heading, a run that trains, or a run that waits.
struct QueueRow {
    QString text;
    SegmentId segment = {};           ///< Empty for a heading.
    RunId run = {};                   ///< Empty also for a run of another workspace.
    std::int64_t position = 0;        ///< From 1 for a run that waits in this machine's queue.
    std::optional<double> share = {}; ///< How much of the run is done.
    QString tip = {};

    bool operator==(const QueueRow&) const = default;
};

/// What trains on each device and each other machine, and then what waits.
std::vector<QueueRow> queueRows(const run::Ledger& ledger, const RunIndex& index,
                                const std::vector<run::DeviceInfo>& devices);

} // namespace espalier
