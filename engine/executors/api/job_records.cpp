#include "engine/executors/api/job_records.h"

#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/db/marks.h"
#include "engine/history/db/record_codec.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/history/series/metrics.h"
#include "engine/history/series/ranking.h"
#include "engine/run/alerts/watchdog.h"

#include <fcntl.h>

#include <set>

namespace espalier::executors {
namespace {

void putDelta(ByteWriter& out, const sync::SegmentDelta& delta) {
    out.putText(delta.segment);
    putAll(out, delta.points,
           [&](const history::KeyedPoint& each) { history::put(out.putText(each.key), each.point); });
    putAll(out, delta.artifacts, [&](const history::Artifact& each) {
        out.putText(each.key).put(each.step).putText(each.stored());
    });
    putAll(out, delta.output,
           [&](const history::OutputPiece& each) { out.put(each.position).putText(each.bytes); });
}

history::Artifact takeArtifact(ByteReader& in) {
    std::string key = takeString(in);
    const auto step = in.take<std::int64_t>();
    return history::Artifact::fromStored(std::move(key), step, takeString(in));
}

sync::SegmentDelta takeDelta(ByteReader& in) {
    return {takeString(in),
            takeAll(in, [&] { return history::KeyedPoint{takeString(in), history::takePoint(in)}; }),
            takeAll(in, [&] { return takeArtifact(in); }),
            takeAll(in, [&] { return history::OutputPiece{in.take<std::int64_t>(), takeString(in)}; })};
}

} // namespace

std::vector<history::Checkpoint> inputsOf(history::Catalog& catalog, const history::Segment& segment) {
    std::set<CheckpointId> ids = {segment.start};
    for (const auto& [key, value] : segment.settings) {
        if (const auto* text = std::get_if<std::string>(&value);
            text != nullptr && (segment.start.empty() || !key.starts_with("init."))) {
            ids.insert(*text);
        }
    }
    std::vector<history::Checkpoint> inputs;
    for (const CheckpointId& id : ids) {
        if (const std::optional<history::Checkpoint> found = history::findCheckpoint(catalog, id);
            found && found->stored()) {
            inputs.push_back(*found);
        }
    }
    return inputs;
}

JobSpec specFor(history::Catalog& catalog, const history::Run& run) {
    JobSpec spec{run.id, run.name, run.trainer, run.recipe};
    JobUpdate& inputs = spec.inputs;
    inputs.head = run.head.id;
    inputs.progress = run.progress;
    inputs.records = inputsOf(catalog, run.head);
    std::set<SegmentId> segments = {run.head.id};
    for (const history::Checkpoint& record : inputs.records) {
        inputs.kept.push_back(record.id);
        segments.insert(record.segment);
    }
    for (const SegmentId& id : segments) {
        history::Segment segment = history::findSegment(catalog, id).value_or(history::Segment());
        // The job's workspace knows no other run by name.
        if (const auto loaded = segment.settings.find("init.checkpoint");
            id == run.head.id && segment.start.empty() && loaded != segment.settings.end() &&
            loaded->second != Value(std::string())) {
            segment.settings["init.from"] = loaded->second;
        }
        inputs.segments.push_back(sync::readFacts(catalog, segment));
    }
    // Of the lineage's metrics, retention needs only the score that a first checkpoint may inherit.
    const std::string metric = history::Ranking::of(run.settings).metric;
    if (const std::optional<history::Point> point = history::newestPoint(catalog, run, metric)) {
        inputs.deltas.push_back({run.head.parent, {{metric, *point}}});
    }
    return spec;
}

void storeUpdate(history::Catalog& catalog, const RunId& run, const JobUpdate& update) {
    for (const sync::SegmentFacts& facts : update.segments) {
        sync::storeFacts(catalog, facts);
    }
    for (const sync::SegmentDelta& delta : update.deltas) {
        sync::storeDelta(catalog, delta);
    }
    for (history::Checkpoint record : update.records) {
        record.run = run;
        history::insertRecord(catalog, record);
    }
    if (!update.head.empty()) {
        history::setHead(catalog, run, update.head);
        history::recordProgress(catalog, run, update.progress, update.stepsPerSecond);
    }
}

void inheritFromStandIn(history::Catalog& catalog, const history::Segment& own, const SegmentId& standIn) {
    catalog.run("INSERT OR IGNORE INTO goals SELECT ?, until FROM goals WHERE segment = ?", own.id, standIn);
    catalog.run("INSERT OR IGNORE INTO setbacks SELECT ?, state, note, step FROM setbacks JOIN segments ON"
                " id = segment WHERE id = ? AND start = ?",
                own.id, standIn, own.start);
}

std::string Requests::encode() const {
    return toJson({{"stop", stop}, {"saves", saves}, {"settings", toJson(settings)}});
}

Requests Requests::decode(std::string_view text) {
    const Settings values = settingsFromJson(text);
    return {values.flag("stop"), values.integer("saves"), settingsFromJson(values.text("settings"))};
}

void applyRequests(history::Workspace& workspace, const run::Registry& registry, const RunId& id,
                   const Requests& requests, std::int64_t saves) {
    const history::Run run = history::readRun(workspace, id);
    if (const Settings changes = registry.trainer(run.trainer)
                                     .schema.only(Change::Anytime, requests.settings)
                                     .changedSince(run.settings);
        !changes.empty()) {
        history::storeWatchSettings(workspace, id, changes);
    }
    if (saves != requests.saves) {
        history::addSaveRequest(workspace.catalog(), id);
    }
}

void closeJob(history::Workspace& workspace, const Id& job, const RunId& id, const run::Outcome& outcome) {
    history::Catalog& catalog = workspace.catalog();
    workspace.writeEvenIfFull([&] {
        if (const std::optional<history::Run> run = history::findRun(workspace, id);
            run && run->active() && outcome.state != history::RunState::Failed &&
            outcome.state != history::RunState::Finished) {
            const history::Progress saved =
                history::newestValid(catalog, *run).value_or(history::Checkpoint()).progress;
            if (saved.step < run->progress.step && saved.step >= run->head.startStep) {
                history::recordProgress(catalog, run->id, saved, 0);
            }
        }
        history::recordRemoteEnd(catalog, id, job, outcome.state, outcome.note);
        catalog.run("UPDATE jobs SET done = 1, requests = '', report = '' WHERE id = ?", job);
    });
    run::reportEnd(workspace, id);
}

Path turnFile(const history::Workspace& workspace, const char* name) {
    Path path = workspace.root() / name;
    const store::Descriptor made(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    return path;
}

std::string takeString(ByteReader& in) {
    return std::string(in.takeText());
}

void putRecord(ByteWriter& out, const history::Checkpoint& record) {
    history::put(out, record);
    out.put(record.manifest).put(record.status);
}

history::Checkpoint takeRecord(ByteReader& in) {
    history::Checkpoint record = history::takeCheckpoint(in);
    record.manifest = in.take<Hash>();
    record.status = in.take<history::Checkpoint::Status>();
    return record;
}

void put(ByteWriter& out, const sync::SegmentFacts& facts) {
    history::put(out, facts.segment);
    out.putText(facts.provenance).putText(textOf(std::as_bytes(std::span<const double>(facts.timings))));
    out.putText(facts.failure ? history::stateName(facts.failure->state) : "");
    if (facts.failure) {
        out.putText(facts.failure->note).put(facts.failure->step);
    }
}

sync::SegmentFacts takeFacts(ByteReader& in) {
    sync::SegmentFacts facts{history::takeSegment(in), takeString(in)};
    const std::string_view timings = in.takeText();
    std::memcpy(facts.timings.data(), timings.data(), std::min(timings.size(), sizeof facts.timings));
    if (const std::string_view state = in.takeText(); !state.empty()) {
        facts.failure = history::Failure{history::stateNamed(state), takeString(in), in.take<std::int64_t>()};
    }
    return facts;
}

void put(ByteWriter& out, const JobUpdate& update) {
    putAll(out, update.segments, [&](const sync::SegmentFacts& facts) { put(out, facts); });
    putAll(out, update.deltas, [&](const sync::SegmentDelta& delta) { putDelta(out, delta); });
    putAll(out, update.records, [&](const history::Checkpoint& record) { putRecord(out, record); });
    putAll(out, update.kept, [&](const CheckpointId& id) { out.putText(id); });
    out.putText(update.head).put(update.progress).put(update.stepsPerSecond);
    out.putText(history::stateName(update.state)).putText(update.note);
}

JobUpdate takeUpdate(ByteReader& in) {
    return {takeAll(in, [&] { return takeFacts(in); }),
            takeAll(in, [&] { return takeDelta(in); }),
            takeAll(in, [&] { return takeRecord(in); }),
            takeAll(in, [&] { return CheckpointId(takeString(in)); }),
            takeString(in),
            in.take<history::Progress>(),
            in.take<double>(),
            history::stateNamed(in.takeText()),
            takeString(in)};
}

void put(ByteWriter& out, const JobSpec& spec) {
    out.putText(spec.run).putText(spec.name).putText(spec.trainer).putText(spec.recipe);
    out.put(spec.until.value_or(-1)).put(static_cast<std::uint8_t>(spec.wantsGpu));
    put(out, spec.inputs);
}

JobSpec takeSpec(ByteReader& in) {
    JobSpec spec{takeString(in), takeString(in),          takeString(in),
                 takeString(in), in.take<std::int64_t>(), in.take<std::uint8_t>() != 0,
                 takeUpdate(in)};
    spec.until = spec.until >= 0 ? spec.until : std::nullopt;
    return spec;
}

} // namespace espalier::executors
