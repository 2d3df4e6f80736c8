#include "tests/fuzz/readers.h"

#include "engine/core/error.h"
#include "engine/executors/slurm/job_folder.h"
#include "engine/formats/bundle/bundle.h"
#include "engine/formats/export.h"
#include "engine/formats/tensorboard/event_history.h"
#include "engine/formats/tensorboard/event_records.h"
#include "engine/history/db/record_codec.h"
#include "engine/history/runs/run_filter.h"
#include "engine/store/memory_file.h"
#include "tests/support/lab.h"

#include <fstream>
#include <sstream>

namespace espalier::test {
namespace {

constexpr std::string_view bundleMagic = "ESPALIER-BUNDLE\n";
constexpr std::string_view jobMagic = "ESPALIER-JOB\n";

/// A disk on which each file has the same contents.
class SameFiles final : public store::Files {
public:
    explicit SameFiles(std::string bytes) : bytes_(std::move(bytes)) {}

    std::unique_ptr<store::ReadFile> open(const Path& /*path*/) override {
        return std::make_unique<store::MemoryFile>(bytes_);
    }
    std::unique_ptr<store::WriteFile> create(const Path& /*path*/) override {
        throw std::logic_error("A reader wrote.");
    }
    void rename(const Path& /*from*/, const Path& /*to*/, bool /*replace*/) override {}
    void syncFolder(const Path& /*folder*/) override {}
    bool remove(const Path& /*path*/) noexcept override { return false; }

private:
    std::string bytes_;
};

std::string sealed(std::string_view magic, std::uint32_t version, std::string_view chunks) {
    ByteWriter out;
    out.putRaw(magic).put(version);
    for (ByteReader in(chunks); in.left() > 0;) {
        const auto kind = static_cast<store::ChunkKind>(in.take<std::uint8_t>() % 2);
        const std::string_view data = in.takeText();
        const auto size = static_cast<std::uint32_t>(data.size());
        out.put(store::ChunkHeader{.kind = kind, .stored = size, .size = size, .hash = Hash::of(data)})
            .putRaw(data);
    }
    return out.data();
}

std::string contentsOf(const Path& path) {
    return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

/// The inverse of sealed().
std::string unsealed(std::string_view magic, const Path& path) {
    const store::MemoryFile file(contentsOf(path));
    ByteWriter chunks;
    store::ChunkCodec codec;
    for (std::int64_t position = std::ssize(magic) + 4; position < file.size();) {
        const auto [header, bytes] = codec.read(file, position);
        chunks.put(header.kind).putText(textOf(bytes));
        position += header.length();
    }
    return chunks.data();
}

void readManifest(std::string_view bytes) {
    const store::Manifest manifest = store::Manifest::decode(bytes);
    if (manifest.encode() != bytes) {
        throw std::logic_error("A manifest that was accepted is not written back the same.");
    }
    history::Label::decode(manifest.label);
}

void readBundle(std::string file) {
    formats::BundleReader bundle(std::make_unique<store::MemoryFile>(std::move(file)), "input");
    bundle.readChunks([](store::ChunkKind /*kind*/, const Hash& /*hash*/, Bytes /*data*/) {});
    bundle.readExtras([](const SegmentId& /*segment*/, const script::Provenance& /*provenance*/) {},
                      [](const SegmentId& /*segment*/, const history::Artifact& /*image*/) {});
    bundle.readPoints([](const SegmentId& /*segment*/, std::span<const history::KeyedPoint> /*points*/) {});
}

void readEvents(std::string_view records) {
    std::string file;
    for (ByteReader in(records); in.left() > 0;) {
        file += formats::framedRecord(in.takeText());
    }
    SameFiles disk(file);
    toJson(formats::readEventHistory(disk, {"first", "second"}).hyperparameters);
}

void readJobFile(char form, std::string_view contents) {
    SameFiles disk(
        sealed(jobMagic, 1, ByteWriter().put(store::ChunkKind::Manifest).putText(contents).data()));
    const slurm::JobFolder folder(disk, "job");
    form == 'o'   ? void(folder.readSpec())
    : form == 'u' ? void(folder.readUpdate(0))
                  : void(folder.readRequests());
}

void readFilter(std::string_view text) {
    history::RunFilter filter(text);
    const history::Run run{.name = "run",
                           .settings = {{"optimizer.lr", 0.1}, {"model.hidden", Integers{4}}, {"on", true}}};
    const bool matched = filter.matches(run, 1);
    filter.requireKnown({"optimizer.lr", "model.hidden", "on"}, {});
    if (filter.matches(run, 1) != matched) {
        std::abort();
    }
}

std::string eventRecords(const Path& folder) {
    ByteWriter records;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const store::MemoryFile file(entry.is_regular_file() ? contentsOf(entry.path()) : "");
        formats::RecordReader reader(file);
        while (const std::optional<std::string_view> record = reader.next()) {
            records.putText(*record);
        }
    }
    return records.data();
}

} // namespace

bool readAnything(std::string_view input) {
    try {
        ByteReader in(input);
        const char form = in.take<char>();
        const std::string_view rest = in.takeRaw(in.left());
        if (form == 'm') {
            readManifest(rest);
        } else if (form == 'e') {
            readEvents(rest);
        } else if (form == 'o' || form == 'u' || form == 'r') {
            readJobFile(form, rest);
        } else if (form == 'f') {
            readFilter(rest);
        } else if (form == 't') {
            parseRecipe(rest, "input");
        } else {
            readBundle(form == 'b' ? std::string(rest) : sealed(bundleMagic, form == 's' ? 2 : 1, rest));
        }
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::vector<std::string> validInputs() {
    Lab lab;
    lab.start("run", "toy.weights=3 toy.frozen_bytes=4104", 100);
    const history::Run run = lab.resume("run", "", 200);
    const auto exported = [&](const char* format, const char* name) {
        formats::exportTo(lab.workspace, lab.registry,
                          {history::resolveReference(lab.workspace, "run"), format, lab.folder / name});
        return lab.folder / name;
    };
    const Path plain = exported("bundle", "plain");
    script::storeProvenance(lab.catalog(), run.head.id, {"a.py", {{"a.py", "pass"}, {"../b.py", ""}}});
    history::insertArtifact(lab.catalog(), run.head.id,
                            history::Artifact::fromStored("view", 150, "\x89PNG\r\n"));

    const slurm::JobFolder job(store::Files::real(), lab.folder / "job");
    const slurm::JobUpdate update{.segments = {sync::readFacts(lab.catalog(), run.head)},
                                  .deltas = {{run.head.id, {{"loss", {{150}}}}}},
                                  .records = {lab.checkpoint("run")},
                                  .kept = {lab.checkpoint("run").id},
                                  .head = run.head.id};
    job.make();
    job.writeSpec({.run = run.id, .name = "run", .inputs = update});
    job.writeUpdate(0, update);
    const auto jobFile = [&](const char* name) { return unsealed(jobMagic, job.path() / name).substr(5); };

    return {
        "m" + history::CheckpointReader(lab.workspace, lab.checkpoint("run").id).manifest().encode(),
        "b" + contentsOf(plain),
        "c" + unsealed(bundleMagic, plain),
        "s" + unsealed(bundleMagic, exported("bundle", "script")),
        "e" + eventRecords(exported("tensorboard", "events")),
        "o" + jobFile("order"),
        "u" + jobFile("bulletins/0"),
        "r" + slurm::Requests{true, 2, {{"steps", std::int64_t{9}}}}.encode(),
        R"(flr < 1e-3 state:failed -tag:"a b" hidden = [4] on != true run)",
        "ttrainer = 'ppo' # a.b\nsteps = \"50k\"\n[model]\nhidden = [4, 4]\na.\"b\" = {c = \"\"\"d\"\"\"}\n"};
}

} // namespace espalier::test
