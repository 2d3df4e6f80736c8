#pragma once

#include "engine/history/runs/lineage.h"

namespace espalier::history {

/// Something that a run logged and that is not a number, such as a picture. The run loop, the catalog,
/// bundles, sync and jobs carry any media type without knowing it.
struct Artifact {
    std::string key;
    std::int64_t step = 0;
    std::string mediaType; ///< All artifacts of one key have the same kind, such as "image/".
    std::string bytes;

    /// The media type and the bytes as one string, which is how every format stores them. See docs/format.md.
    [[nodiscard]] std::string stored() const;
    static Artifact fromStored(std::string key, std::int64_t step, std::string stored);
};

/// The beginning of the media types of pictures. A video is a GIF, and so counts as one.
inline constexpr std::string_view pictureKind = "image/";
inline constexpr std::string_view textType = "text/plain";

void insertArtifact(Catalog& catalog, const SegmentId& segment, const Artifact& artifact);

/// Returns the steps of the lineage's artifacts whose media type begins with `kind`, in order, by key.
std::map<std::string, std::vector<std::int64_t>> artifactSteps(Catalog& catalog, const Lineage& lineage,
                                                               std::string_view kind = {});

/// Its bytes are empty if the lineage has no artifact with this key and step.
Artifact readArtifact(Catalog& catalog, const Lineage& lineage, const std::string& key, std::int64_t step);

} // namespace espalier::history
