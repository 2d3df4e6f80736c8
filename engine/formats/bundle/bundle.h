#pragma once

#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/series/artifacts.h"
#include "engine/script/provenance.h"
#include "engine/store/output_file.h"

// A bundle is one checkpoint with the lineage that leads to it. The bundle of a script's run also holds its
// source and pictures; importing runs nothing. docs/format.md has the layout.
namespace espalier::formats {

/// The records at the start of a bundle, before its data.
struct BundleContents {
    history::Run run; ///< Only the id, name, trainer, recipe and settings are stored.
    history::Checkpoint checkpoint;
    history::Lineage lineage;
    std::vector<history::Checkpoint> earlier; ///< The lineage's other checkpoints, without their data.
};

void writeBundle(history::Workspace& workspace, const history::Run& run, history::CheckpointReader& reader,
                 store::OutputFile& out);

/// Reads a bundle in bounded memory. Whatever is wrong with the file is refused, naming it.
class BundleReader {
public:
    /// Reads and checks the contents and the manifest.
    BundleReader(store::Files& files, const Path& path);
    BundleReader(std::unique_ptr<store::ReadFile> file, const Path& path);

    [[nodiscard]] const BundleContents& contents() const { return contents_; }
    [[nodiscard]] const store::Manifest& manifest() const { return manifest_; }

    /// Passes `take` the manifest's own chunk, then the chunks of its arrays.
    void readChunks(const std::function<void(store::ChunkKind, const Hash&, Bytes)>& take);

    /// Reads the segments' provenance and pictures. Call it after readChunks().
    void
    readExtras(const std::function<void(const SegmentId& segment, const script::Provenance&)>& takeProvenance,
               const std::function<void(const SegmentId& segment, const history::Artifact&)>& takeArtifact);

    /// Reads the metric points, which run to the end of the file. Call it after readExtras().
    void readPoints(
        const std::function<void(const SegmentId& segment, std::span<const history::KeyedPoint>)>& take);

private:
    store::ChunkCodec::Chunk next(store::ChunkKind kind);
    void refusingDamage(const std::function<void()>& read) const;

    Path path_;
    std::unique_ptr<store::ReadFile> file_;
    store::ChunkCodec codec_;
    bool hasExtras_ = false;
    std::int64_t position_ = 0;
    std::int64_t manifestPosition_ = 0;
    BundleContents contents_;
    store::Manifest manifest_;
};

} // namespace espalier::formats
