#include "engine/history/series/artifacts.h"

namespace espalier::history {
namespace {

constexpr std::string_view typeHeader = "Content-Type: ";

} // namespace

std::string Artifact::stored() const {
    const bool bare = mediaType == "image/png" || mediaType == "image/jpeg" || mediaType == "image/gif";
    return bare ? bytes : std::string(typeHeader) + mediaType + "\n" + bytes;
}

Artifact Artifact::fromStored(std::string key, std::int64_t step, std::string stored) {
    std::string type = stored.starts_with("GIF")        ? "image/gif"
                       : stored.starts_with("\xFF\xD8") ? "image/jpeg"
                                                        : "image/png";
    if (const std::size_t end = stored.find('\n');
        stored.starts_with(typeHeader) && end != std::string::npos) {
        type = stored.substr(typeHeader.size(), end - typeHeader.size());
        stored.erase(0, end + 1);
    }
    return {std::move(key), step, std::move(type), std::move(stored)};
}

void insertArtifact(Catalog& catalog, const SegmentId& segment, const Artifact& artifact) {
    catalog.run("INSERT INTO images VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", segment, artifact.key,
                artifact.step, bytesOf(artifact.stored()));
}

std::map<std::string, std::vector<std::int64_t>> artifactSteps(Catalog& catalog, const Lineage& lineage,
                                                               std::string_view kind) {
    std::map<std::string, std::vector<std::int64_t>> steps;
    for (const auto& [segment, endStep] : lineage) {
        Catalog::Rows rows =
            catalog.query("SELECT key, step FROM images WHERE segment = ? AND step <= ? ORDER BY key, step",
                          segment.id, endStep);
        while (rows.next()) {
            std::vector<std::int64_t>& ofKey = steps[rows.text()];
            ofKey.push_back(rows.integer());
        }
    }
    std::erase_if(steps, [&](const auto& ofKey) {
        return !kind.empty() &&
               !readArtifact(catalog, lineage, ofKey.first, ofKey.second.front()).mediaType.starts_with(kind);
    });
    return steps;
}

Artifact readArtifact(Catalog& catalog, const Lineage& lineage, const std::string& key, std::int64_t step) {
    Catalog::Rows row = catalog.query("SELECT bytes FROM images WHERE segment = ? AND key = ? AND step = ?",
                                      segmentAfter(lineage, step - 1).id, key, step);
    return Artifact::fromStored(key, step, row.next() ? row.text() : std::string());
}

} // namespace espalier::history
