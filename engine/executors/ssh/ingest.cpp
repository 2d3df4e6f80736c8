#include "engine/executors/ssh/ingest.h"

#include "engine/core/encoding.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/script/provenance.h"

#include <cmath>

namespace espalier::ssh {
namespace {

void require(bool condition, const JobScope& scope) {
    if (!condition) {
        fail(Fault::Damage, "%1 has sent records that do not belong to this run, so they were not taken.",
             scope.address.host);
    }
}

/// The settings that every run has, and that each listing reads.
bool isCommon(const std::string& key) {
    return std::ranges::any_of(
        std::array{"steps", "threads", "seed", "checkpoint.", "metrics.", "eval.", "stop.", "script."},
        [&](const char* start) { return key.starts_with(start); });
}

/// Gives a segment the names by which this machine knows its device, its script and its environment.
void translate(history::Segment& segment, const JobScope& scope) {
    const Settings& planned = scope.standIn.settings;
    segment.settings = planned.with(segment.settings);
    for (const auto& [key, value] : planned) {
        // A change of the retention policy is made here, and is kept with the run.
        if (key == "script.path" || key == "script.folder" || key == "script.python" || key == "env.python" ||
            key == "env.folder" || key.starts_with("checkpoint.keep_") || key == "checkpoint.max_bytes") {
            segment.settings[key] = value;
        } else if (isCommon(key) && key != "stop.at") {
            require(value.index() == segment.settings.value(key).index(), scope);
        }
    }
    segment.device = Address{scope.address.user,
                             scope.address.host,
                             scope.address.port,
                             scope.address.folder,
                             {{"device", segment.device}}}
                         .text();
}

void admitSegments(history::Catalog& catalog, JobScope& scope, executors::JobUpdate& update) {
    for (sync::SegmentFacts& facts : update.segments) {
        history::Segment& segment = facts.segment;
        const history::Segment& first = scope.standIn;
        const bool fromStart = segment.parent == first.parent && segment.start == first.start &&
                               segment.startStep == first.startStep;
        const bool goesOn = scope.segments.contains(segment.parent) && segment.startStep >= first.startStep;
        require(scope.segments.contains(segment.id) ||
                    ((fromStart || goesOn) && !history::findSegment(catalog, segment.id)),
                scope);
        translate(segment, scope);
        scope.segments.insert(segment.id);
    }
}

void admitDeltas(const JobScope& scope, executors::JobUpdate& update) {
    for (sync::SegmentDelta& delta : update.deltas) {
        require(std::ranges::all_of(delta.points, isUtf8, &history::KeyedPoint::key) &&
                    std::ranges::all_of(delta.artifacts, isUtf8, &history::Artifact::key),
                scope);
        if (!scope.segments.contains(delta.segment)) {
            // What follows a script's loop is recorded at the end of the segment before.
            const std::int64_t step = scope.standIn.startStep;
            require(delta.segment == scope.standIn.parent, scope);
            std::erase_if(delta.points,
                          [&](const history::KeyedPoint& each) { return each.point.at.step != step; });
            std::erase_if(delta.artifacts, [&](const history::Artifact& each) { return each.step != step; });
            delta.output.clear();
        }
    }
}

/// Lists the checkpoints that the job keeps as stored, and those that it has pruned as gone from there.
bool follow(history::Catalog& catalog, const JobScope& scope, const std::vector<CheckpointId>& kept) {
    const auto listed = [&] {
        return history::firstColumn<CheckpointId>(
            catalog.query("SELECT checkpoint FROM remote_copies WHERE job = ? ORDER BY 1", scope.job));
    };
    const std::vector<CheckpointId> before = listed();
    const std::set<CheckpointId> there(kept.begin(), kept.end());
    for (const CheckpointId& id : there) {
        if (!std::ranges::binary_search(before, id) &&
            scope.segments.contains(
                history::findCheckpoint(catalog, id).value_or(history::Checkpoint()).segment)) {
            history::listRemoteCheckpoint(catalog, id, scope.address.machine(), scope.address.text(),
                                          scope.job);
        }
    }
    for (const CheckpointId& id : before) {
        if (!there.contains(id)) {
            history::dropRemoteCopy(catalog, id, scope.address.machine());
        }
    }
    return listed() != before;
}

} // namespace

bool ingest(history::Catalog& catalog, JobScope& scope, executors::JobUpdate update) {
    admitSegments(catalog, scope, update);
    admitDeltas(scope, update);
    for (const history::Checkpoint& record : update.records) {
        require(scope.segments.contains(record.segment) &&
                    record.status <= history::Checkpoint::Status::NonFinite,
                scope);
    }
    const history::Progress& progress = update.progress;
    require(update.head.empty() ||
                (scope.segments.contains(update.head) && progress.step >= scope.standIn.startStep &&
                 progress.step <= history::unknownLength && std::isfinite(progress.seconds) &&
                 std::isfinite(update.stepsPerSecond)),
            scope);
    executors::storeUpdate(catalog, scope.run, update);
    for (const auto& [segment, provenance, timings, failure] : update.segments) {
        // Until a segment begins, its device may change and its script may import more.
        history::setDevice(catalog, segment.id, segment.device);
        if (!provenance.empty()) {
            script::storeProvenance(catalog, segment.id, script::Provenance::decode(provenance));
        }
        executors::inheritFromStandIn(catalog, segment, scope.standIn.id);
    }
    return !update.head.empty() && follow(catalog, scope, update.kept);
}

} // namespace espalier::ssh
