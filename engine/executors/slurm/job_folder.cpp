#include "engine/executors/slurm/job_folder.h"

#include "engine/core/error.h"
#include "engine/history/db/marks.h"
#include "engine/history/db/record_codec.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/store/chunk.h"
#include "engine/store/output_file.h"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>

namespace espalier::slurm {
namespace {

constexpr std::string_view magic = "ESPALIER-JOB\n";
constexpr std::uint32_t jobVersion = 1;

template <class Items, class Put>
void putAll(ByteWriter& out, const Items& items, Put putOne) {
    out.put(static_cast<std::uint32_t>(items.size()));
    std::ranges::for_each(items, putOne);
}

template <class Take>
auto takeAll(ByteReader& in, Take takeOne) {
    std::vector<decltype(takeOne())> items;
    for (auto count = in.take<std::uint32_t>(); count > 0; --count) {
        items.push_back(takeOne());
    }
    return items;
}

std::string takeString(ByteReader& in) {
    return std::string(in.takeText());
}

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

void putUpdate(ByteWriter& out, const JobUpdate& update) {
    putAll(out, update.segments, [&](const sync::SegmentFacts& facts) {
        history::put(out, facts.segment);
        out.putText(facts.provenance).putText(textOf(std::as_bytes(std::span<const double>(facts.timings))));
        out.putText(facts.failure ? history::stateName(facts.failure->state) : "");
        if (facts.failure) {
            out.putText(facts.failure->note).put(facts.failure->step);
        }
    });
    putAll(out, update.deltas, [&](const sync::SegmentDelta& delta) { putDelta(out, delta); });
    putAll(out, update.records, [&](const history::Checkpoint& record) {
        history::put(out, record);
        out.put(record.manifest).put(record.status);
    });
    putAll(out, update.kept, [&](const CheckpointId& id) { out.putText(id); });
    out.putText(update.head).put(update.progress).put(update.stepsPerSecond);
    out.putText(history::stateName(update.state)).putText(update.note);
}

JobUpdate takeUpdate(ByteReader& in) {
    const auto takeFacts = [&] {
        sync::SegmentFacts facts{history::takeSegment(in), takeString(in)};
        const std::string_view timings = in.takeText();
        std::memcpy(facts.timings.data(), timings.data(), std::min(timings.size(), sizeof facts.timings));
        if (const std::string_view state = in.takeText(); !state.empty()) {
            facts.failure =
                history::Failure{history::stateNamed(state), takeString(in), in.take<std::int64_t>()};
        }
        return facts;
    };
    const auto takeRecord = [&] {
        history::Checkpoint record = history::takeCheckpoint(in);
        record.manifest = in.take<Hash>();
        record.status = in.take<history::Checkpoint::Status>();
        return record;
    };
    return {takeAll(in, takeFacts),  takeAll(in, [&] { return takeDelta(in); }),
            takeAll(in, takeRecord), takeAll(in, [&] { return CheckpointId(takeString(in)); }),
            takeString(in),          in.take<history::Progress>(),
            in.take<double>(),       history::stateNamed(in.takeText()),
            takeString(in)};
}

Path updateName(std::int64_t number) {
    return Path("bulletins") / std::to_string(number);
}

} // namespace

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

std::string Requests::encode() const {
    return toJson({{"stop", stop}, {"saves", saves}, {"settings", toJson(settings)}});
}

void JobFolder::make() const {
    // The folder is private: it holds the user's source, and a script's checkpoints can hold code.
    for (const Path& folder : {path_, chunkStore(), path_ / updateName(0).parent_path()}) {
        if (mkdir(folder.c_str(), 0700) != 0) {
            throw Error(Fault::Request,
                        i18n("The job's folder %1 cannot be made: %2.", folder,
                             std::generic_category().message(errno)),
                        "slurm.shared", ErrorCode::Unreachable);
        }
    }
    // With exec, Slurm's warning signal reaches the program itself. It is ignored until a handler is set.
    store::OutputFile script(files_, path_ / "job.sh", false);
    script.append(std::string_view("#!/bin/sh\ntrap '' USR1\nexec \"$@\"\n"));
    script.commit();
}

void JobFolder::write(const Path& name, std::string_view contents, bool replace) const {
    store::ChunkCodec codec;
    const auto [header, stored] =
        codec.encode(store::ChunkKind::Manifest, Hash::of(contents), bytesOf(contents));
    store::OutputFile out(files_, path_ / name, replace);
    out.append(ByteWriter().putRaw(magic).put(jobVersion).put(header).data());
    out.append(stored);
    out.commit();
}

std::optional<std::string> JobFolder::read(const Path& name) const {
    const std::unique_ptr<store::ReadFile> file = files_.open(path_ / name);
    if (!file) {
        return std::nullopt;
    }
    try {
        std::string head(magic.size() + sizeof jobVersion, '\0');
        file->read(0, writableBytesOf(head));
        if (!head.starts_with(magic)) {
            fail(Fault::Damage, "it is not a job's file");
        }
        if (ByteReader(std::string_view(head).substr(magic.size())).take<std::uint32_t>() != jobVersion) {
            fail(Fault::Work,
                 "%1 is from another version of Espalier. Use the same one here and on the nodes.",
                 path_ / name);
        }
        store::ChunkCodec codec;
        return std::string(textOf(codec.read(*file, std::ssize(head)).bytes));
    } catch (const Error& error) {
        if (error.fault() != Fault::Damage) {
            throw;
        }
        fail(Fault::Damage, "%1 is damaged: %2.", path_ / name, error.what());
    }
}

void JobFolder::writeSpec(const JobSpec& spec) const {
    ByteWriter out;
    out.putText(spec.run).putText(spec.name).putText(spec.trainer).putText(spec.recipe);
    out.put(spec.until.value_or(-1)).put(static_cast<std::uint8_t>(spec.wantsGpu));
    putUpdate(out, spec.inputs);
    write("order", out.data(), false);
}

JobSpec JobFolder::readSpec() const {
    requireReachable();
    const std::string contents = read("order").value_or("");
    ByteReader in(contents);
    JobSpec spec{takeString(in), takeString(in),          takeString(in),
                 takeString(in), in.take<std::int64_t>(), in.take<std::uint8_t>() != 0,
                 takeUpdate(in)};
    spec.until = spec.until >= 0 ? spec.until : std::nullopt;
    return spec;
}

void JobFolder::requireReachable() const {
    if (!files_.open(path_ / "order")) {
        fail(Fault::Work, "The job's folder %1 cannot be reached.", path_);
    }
}

void JobFolder::writeUpdate(std::int64_t number, const JobUpdate& update) const {
    ByteWriter out;
    putUpdate(out, update);
    write(updateName(number), out.data(), false);
}

std::optional<JobUpdate> JobFolder::readUpdate(std::int64_t number) const {
    const std::optional<std::string> contents = read(updateName(number));
    if (!contents) {
        return std::nullopt;
    }
    ByteReader in(*contents);
    return takeUpdate(in);
}

void JobFolder::writeRequests(const Requests& requests) const {
    write("requests", requests.encode(), true);
}

std::optional<Requests> JobFolder::readRequests() const {
    const std::optional<std::string> contents = read("requests");
    if (!contents) {
        return std::nullopt;
    }
    const Settings values = settingsFromJson(*contents);
    return Requests{values.flag("stop"), values.integer("saves"), settingsFromJson(values.text("settings"))};
}

std::string JobFolder::endOfLog() const {
    const std::unique_ptr<store::ReadFile> file = files_.open(path_ / "slurm.log");
    std::string bytes(file ? std::min<std::int64_t>(file->size(), 2000) : 0, '\0');
    if (file) {
        file->read(file->size() - std::ssize(bytes), writableBytesOf(bytes));
    }
    const std::string text(trimmed(history::plainOutput(bytes)));
    std::size_t from = text.size();
    for (int lines = 0; lines < 5 && from != std::string::npos && from > 0; ++lines) {
        from = text.rfind('\n', from - 1);
    }
    return std::string(trimmed(text.substr(from == std::string::npos ? 0 : from)));
}

bool JobFolder::lags() const {
    constexpr std::array<std::int64_t, 5> local = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                                   TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC};
    struct statfs status{};
    return statfs(path_.c_str(), &status) != 0 || std::ranges::count(local, status.f_type) == 0;
}

} // namespace espalier::slurm
