#include "tests/fuzz/readers.h"

#include "engine/core/error.h"
#include "engine/formats/bundle/bundle.h"
#include "engine/formats/export.h"
#include "engine/history/db/record_codec.h"
#include "tests/support/lab.h"

namespace espalier::test {
namespace {

constexpr std::string_view bundleStart("ESPALIER-BUNDLE\n\1\0\0\0", 20);

class MemoryFile final : public store::ReadFile {
public:
    explicit MemoryFile(std::string bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] std::int64_t size() const override { return std::ssize(bytes_); }

    void read(std::int64_t position, WritableBytes out) const override {
        ByteReader in(bytes_);
        in.takeRaw(position);
        std::ranges::copy(bytesOf(in.takeRaw(out.size())), out.begin());
    }

private:
    std::string bytes_;
};

std::string sealed(std::string_view chunks) {
    ByteWriter out;
    out.putRaw(bundleStart);
    for (ByteReader in(chunks); in.left() > 0;) {
        const auto kind = static_cast<store::ChunkKind>(in.take<std::uint8_t>() % 2);
        const std::string_view data = in.takeText();
        const auto size = static_cast<std::uint32_t>(data.size());
        out.put(store::ChunkHeader{.kind = kind, .stored = size, .size = size, .hash = Hash::of(data)})
            .putRaw(data);
    }
    return out.data();
}

} // namespace

bool readAnything(std::string_view input) {
    try {
        ByteReader in(input);
        const char form = in.take<char>();
        const std::string_view rest = in.takeRaw(in.left());
        if (form == 'm') {
            const store::Manifest manifest = store::Manifest::decode(rest);
            if (manifest.encode() != rest) {
                throw std::logic_error("A manifest that was accepted is not written back the same.");
            }
            history::Label::decode(manifest.label);
        } else {
            formats::BundleReader bundle(
                std::make_unique<MemoryFile>(form == 'b' ? std::string(rest) : sealed(rest)), "input");
            bundle.readChunks([](store::ChunkKind /*kind*/, const Hash& /*hash*/, Bytes /*data*/) {});
            bundle.readExtras([](const SegmentId& /*segment*/, const script::Provenance& /*provenance*/) {},
                              [](const SegmentId& /*segment*/, const history::Artifact& /*image*/) {});
            bundle.readPoints(
                [](const SegmentId& /*segment*/, std::span<const history::KeyedPoint> /*points*/) {});
        }
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::vector<std::string> validInputs() {
    Lab lab;
    lab.start("run", "toy.weights=3 toy.frozen_bytes=4104", 100);
    lab.resume("run", "", 200);
    formats::exportTo(lab.workspace, lab.registry,
                      {history::resolveReference(lab.workspace, "run"), "bundle", lab.folder / "bundle"});
    const std::unique_ptr<store::ReadFile> file = store::Files::real().open(lab.folder / "bundle");
    std::string bundle(file->size(), '\0');
    file->read(0, writableBytesOf(bundle));

    ByteWriter chunks;
    store::ChunkCodec codec;
    for (std::int64_t position = std::ssize(bundleStart); position < file->size();) {
        const auto [header, bytes] = codec.read(*file, position);
        chunks.put(header.kind).putText(textOf(bytes));
        position += header.length();
    }
    return {"m" + history::CheckpointReader(lab.workspace, lab.checkpoint("run").id).manifest().encode(),
            "b" + bundle, "c" + chunks.data()};
}

} // namespace espalier::test
