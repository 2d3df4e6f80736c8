#include "engine/script/rank_parts.h"

#include "engine/run/loop/observer.h"

namespace espalier::script {
namespace {

/// One rank's notes are compressed with zlib, and so never begin like this.
constexpr std::string_view ranksPrefix = "ranks/";

} // namespace

std::string partOfRank(int rank, const std::string& name) {
    return std::string(ranksPrefix) + std::to_string(rank) + "/" + name;
}

std::map<std::string, const store::StoredArray*> partsOfRank(const store::Manifest& manifest, int rank) {
    const std::string own = partOfRank(rank, "");
    std::map<std::string, const store::StoredArray*> parts;
    for (const store::StoredArray& array : manifest.arrays) {
        if (const std::string& name = array.info.name; name.starts_with(own)) {
            parts[name.substr(own.size())] = &array;
        } else if (!name.starts_with(ranksPrefix)) {
            parts.emplace(name, &array);
        }
    }
    return parts;
}

std::string joinNotes(const std::vector<std::string>& notes) {
    if (notes.size() == 1) {
        return notes.front();
    }
    ByteWriter out;
    out.putRaw(ranksPrefix);
    for (const std::string& each : notes) {
        out.putText(each);
    }
    return out.data();
}

std::vector<std::string> notesByRank(const store::Manifest& manifest) {
    const std::string all = run::Observer::decode(manifest.observer).first.notes;
    if (!all.starts_with(ranksPrefix)) {
        return {all};
    }
    ByteReader in(std::string_view(all).substr(ranksPrefix.size()));
    std::vector<std::string> notes;
    do {
        notes.emplace_back(in.takeText());
    } while (in.left() > 0);
    return notes;
}

} // namespace espalier::script
