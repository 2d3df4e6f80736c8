#include "engine/formats/bundle/bundle.h"

#include "engine/core/encoding.h"
#include "engine/core/error.h"
#include "engine/history/db/record_codec.h"
#include "engine/history/series/metrics.h"

#include <algorithm>

namespace espalier::formats {
namespace {

constexpr std::string_view magic = "ESPALIER-BUNDLE\n";
// A bundle without extras is written in the first format, which older versions read too.
constexpr std::uint32_t plainVersion = 1;
constexpr std::uint32_t bundleVersion = 2;
enum class Extra : std::uint8_t { Provenance, Artifact };
constexpr std::uint32_t mostSegments = 100'000;
constexpr std::size_t longestKey = 1000;

void require(bool condition, std::string_view otherwise) {
    if (!condition) {
        fail(Fault::Damage, otherwise);
    }
}

std::unique_ptr<store::ReadFile> openRegular(store::Files& files, const Path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) {
        throwInvalid("There is no file %1.", path);
    }
    return files.open(path);
}

std::string encode(const BundleContents& contents) {
    const history::Run& run = contents.run;
    ByteWriter out;
    out.putText(history::Label{contents.checkpoint, contents.lineage.back().segment, run.name, run.trainer,
                               run.recipe}
                    .encode());
    out.put(contents.checkpoint.manifest).putText(toJson(run.settings));
    out.put(static_cast<std::uint32_t>(contents.lineage.size() - 1));
    for (std::size_t i = 0; i + 1 < contents.lineage.size(); ++i) {
        history::put(out, contents.lineage[i].segment);
    }
    for (const history::Checkpoint& checkpoint : contents.earlier) {
        history::put(out, checkpoint);
    }
    return out.data();
}

BundleContents decode(std::string_view bytes) {
    ByteReader in(bytes);
    const history::Label label = history::Label::decode(in.takeText());
    BundleContents contents{.run = {.id = label.checkpoint.run,
                                    .name = label.runName,
                                    .trainer = label.trainer,
                                    .recipe = label.recipe},
                            .checkpoint = label.checkpoint};
    contents.checkpoint.manifest = in.take<Hash>();
    contents.run.settings = settingsFromJson(in.takeText());

    const auto older = in.take<std::uint32_t>();
    if (older >= mostSegments) {
        fail(Fault::Damage, "it has more than the limit of %1 segments", mostSegments);
    }
    history::Lineage& lineage = contents.lineage;
    while (lineage.size() <= older) {
        history::Segment segment = lineage.size() < older ? history::takeSegment(in) : label.segment;
        if (!lineage.empty()) {
            require(segment.parent == lineage.back().segment.id &&
                        segment.startStep >= lineage.back().segment.startStep,
                    "its segments do not form a line");
            lineage.back().endStep = segment.startStep;
        }
        lineage.push_back({std::move(segment), contents.checkpoint.step()});
    }
    require(contents.checkpoint.segment == label.segment.id &&
                contents.checkpoint.step() >= label.segment.startStep,
            "its checkpoint is not at the end of its line");

    while (in.left() > 0) {
        history::Checkpoint& record = contents.earlier.emplace_back(history::takeCheckpoint(in));
        record.status = history::Checkpoint::Status::Pruned;
        require(record.id != contents.checkpoint.id && record.step() < contents.checkpoint.step() &&
                    history::isOn(lineage, record),
                "it lists a checkpoint that is not on its line");
    }
    return contents;
}

bool hasExtras(history::Catalog& catalog, const history::Lineage& lineage) {
    return !history::artifactSteps(catalog, lineage).empty() ||
           std::ranges::any_of(lineage, [&](const history::SegmentRange& range) {
               return script::findProvenance(catalog, range.segment.id).has_value();
           });
}

void writeExtras(history::Catalog& catalog, const history::Lineage& lineage,
                 const std::function<void(const ByteWriter&)>& write) {
    for (std::uint32_t index = 0; index < lineage.size(); ++index) {
        if (const std::optional<script::Provenance> provenance =
                script::findProvenance(catalog, lineage[index].segment.id)) {
            write(ByteWriter().put(index).put(Extra::Provenance).putRaw(provenance->encode()));
        }
        const history::Lineage range = {lineage[index]};
        for (const auto& [key, steps] : history::artifactSteps(catalog, range)) {
            for (const std::int64_t step : steps) {
                write(ByteWriter()
                          .put(index)
                          .put(Extra::Artifact)
                          .putText(key)
                          .put(step)
                          .putRaw(history::readArtifact(catalog, range, key, step).stored()));
            }
        }
    }
    write({});
}

} // namespace

void writeBundle(history::Workspace& workspace, const history::Run& run, history::CheckpointReader& reader,
                 store::OutputFile& out) {
    history::Catalog& catalog = workspace.catalog();
    store::ChunkCodec codec;
    const auto write = [&](store::ChunkKind kind, Bytes data) {
        const auto [header, stored] = codec.encode(kind, Hash::of(data), data);
        out.append(std::as_bytes(std::span(&header, 1)));
        out.append(stored);
    };

    BundleContents contents{
        run, reader.checkpoint(),
        history::lineageTo(catalog, reader.checkpoint().segment, reader.checkpoint().step())};
    contents.checkpoint.run = run.id;
    contents.earlier = history::checkpointsOn(catalog, contents.lineage, history::Records::All);
    std::erase_if(contents.earlier, [&](const history::Checkpoint& record) {
        return record.step() >= contents.checkpoint.step();
    });

    const bool extras = hasExtras(catalog, contents.lineage);
    out.append(ByteWriter().putRaw(magic).put(extras ? bundleVersion : plainVersion).data());
    write(store::ChunkKind::Manifest, bytesOf(encode(contents)));
    write(store::ChunkKind::Manifest, reader.readChunk(contents.checkpoint.manifest));
    for (const Hash& hash : reader.manifest().chunks()) {
        write(store::ChunkKind::Block, reader.readChunk(hash));
    }
    if (extras) {
        writeExtras(catalog, contents.lineage, [&](const ByteWriter& extra) {
            write(store::ChunkKind::Manifest, bytesOf(extra.data()));
        });
    }

    for (std::uint32_t index = 0; index < contents.lineage.size(); ++index) {
        const history::Lineage range = {contents.lineage[index]};
        for (const std::string& key : history::metricKeys(catalog, range)) {
            ByteWriter page;
            const auto flush = [&] {
                write(store::ChunkKind::Block,
                      bytesOf(ByteWriter().put(index).putText(key).putRaw(page.data()).data()));
                page = {};
            };
            history::forEachPoint(catalog, range, key, [&](const history::Point& point) {
                if (std::ssize(page.data()) > store::blockSize / 2) {
                    flush();
                }
                history::put(page, point);
            });
            flush();
        }
    }
    // An empty chunk ends the bundle, so that a file cut between two chunks is noticed too.
    write(store::ChunkKind::Block, {});
}

BundleReader::BundleReader(store::Files& files, const Path& path)
    : BundleReader(openRegular(files, path), path) {}

BundleReader::BundleReader(std::unique_ptr<store::ReadFile> file, const Path& path)
    : path_(path), file_(std::move(file)) {
    std::string head(magic.size() + sizeof bundleVersion, '\0');
    if (file_ && file_->size() >= std::ssize(head)) {
        file_->read(0, writableBytesOf(head));
    }
    if (!head.starts_with(magic)) {
        throwInvalid("%1 is not an Espalier bundle. 'export --format bundle' makes one.", path);
    }
    const auto found = ByteReader(std::string_view(head).substr(magic.size())).take<std::uint32_t>();
    hasExtras_ = found == bundleVersion;
    if (found != plainVersion && found != bundleVersion) {
        throwInvalid(
            "%1 is a bundle of format %2, from a newer version of Espalier. Update Espalier to import it.",
            path, found);
    }
    position_ = std::ssize(head);
    refusingDamage([&] {
        contents_ = decode(textOf(next(store::ChunkKind::Manifest).bytes));
        manifestPosition_ = position_;
        const auto [header, bytes] = next(store::ChunkKind::Manifest);
        manifest_ = store::Manifest::decode(textOf(bytes));
        require(header.hash == contents_.checkpoint.manifest &&
                    manifest_.digest() == contents_.checkpoint.digest,
                "its data does not have its checkpoint's digest");
    });
}

void BundleReader::refusingDamage(const std::function<void()>& read) const {
    try {
        read();
    } catch (const Error& error) {
        if (error.fault() != Fault::Damage) {
            throw;
        }
        throwInvalid(
            "The bundle %1 is damaged or incomplete (%2), so nothing was imported. Copy or export it again.",
            path_, error.what());
    }
}

store::ChunkCodec::Chunk BundleReader::next(store::ChunkKind kind) {
    const store::ChunkCodec::Chunk chunk = codec_.read(*file_, position_);
    require(chunk.header.kind == kind, "its chunks are out of order");
    position_ += chunk.header.length();
    return chunk;
}

void BundleReader::readChunks(const std::function<void(store::ChunkKind, const Hash&, Bytes)>& take) {
    std::map<Hash, std::int64_t> sizes;
    position_ = manifestPosition_;
    store::ChunkCodec::Chunk chunk;
    refusingDamage([&] {
        for (const store::StoredArray& array : manifest_.arrays) {
            for (std::int64_t i = 0; !array.inlined() && i < std::ssize(array.blocks); ++i) {
                const std::int64_t size = array.info.bytesInBlock(i);
                require(sizes.try_emplace(array.blocks[i], size).first->second == size,
                        "a block has two sizes");
            }
        }
        chunk = next(store::ChunkKind::Manifest);
    });
    take(store::ChunkKind::Manifest, chunk.header.hash, chunk.bytes);
    for (const auto& expected : sizes) {
        refusingDamage([&] {
            chunk = next(store::ChunkKind::Block);
            require(chunk.header.hash == expected.first && std::ssize(chunk.bytes) == expected.second,
                    "a block is missing");
        });
        take(store::ChunkKind::Block, chunk.header.hash, chunk.bytes);
    }
}

void BundleReader::readExtras(
    const std::function<void(const SegmentId&, const script::Provenance&)>& takeProvenance,
    const std::function<void(const SegmentId&, const history::Artifact&)>& takeArtifact) {
    for (bool more = hasExtras_; more;) {
        const history::SegmentRange* range = nullptr;
        std::variant<script::Provenance, history::Artifact> extra;
        refusingDamage([&] {
            ByteReader in(textOf(next(store::ChunkKind::Manifest).bytes));
            more = in.left() > 0;
            if (!more) {
                return;
            }
            const auto index = in.take<std::uint32_t>();
            require(index < contents_.lineage.size(), "a record belongs to no segment");
            range = &contents_.lineage[index];
            if (in.take<Extra>() == Extra::Provenance) {
                extra = script::Provenance::decode(in.takeRaw(in.left()));
                return;
            }
            const std::string key(in.takeText());
            const auto step = in.take<std::int64_t>();
            const auto artifact =
                history::Artifact::fromStored(key, step, std::string(in.takeRaw(in.left())));
            require(artifact.key.size() <= longestKey && isUtf8(artifact.key) &&
                        artifact.step > range->segment.startStep && artifact.step <= range->endStep,
                    "a picture is malformed");
            extra = artifact;
        });
        if (const auto* artifact = std::get_if<history::Artifact>(&extra)) {
            takeArtifact(range->segment.id, *artifact);
        } else if (more) {
            takeProvenance(range->segment.id, std::get<script::Provenance>(extra));
        }
    }
}

void BundleReader::readPoints(
    const std::function<void(const SegmentId&, std::span<const history::KeyedPoint>)>& take) {
    for (bool more = true; more;) {
        const history::SegmentRange* range = nullptr;
        std::vector<history::KeyedPoint> points;
        refusingDamage([&] {
            ByteReader in(textOf(next(store::ChunkKind::Block).bytes));
            more = in.left() > 0;
            if (!more) {
                require(position_ == file_->size(), "something follows its end");
                return;
            }
            const auto index = in.take<std::uint32_t>();
            const std::string key(in.takeText());
            require(index < contents_.lineage.size() && key.size() <= longestKey && isUtf8(key),
                    "a metric is malformed");
            range = &contents_.lineage[index];
            while (in.left() > 0) {
                const std::int64_t step =
                    points.emplace_back(history::KeyedPoint{key, history::takePoint(in)}).point.at.step;
                require(step > range->segment.startStep && step <= range->endStep,
                        "a point is not on its line");
            }
        });
        if (range != nullptr) {
            take(range->segment.id, points);
        }
    }
}

} // namespace espalier::formats
