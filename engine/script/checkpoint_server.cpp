#include "engine/script/checkpoint_server.h"

#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/script/provenance.h"
#include "engine/script/rank_parts.h"

#include <nlohmann/json.hpp>

namespace espalier::script {

void serveCheckpoint(history::Workspace& workspace, const history::Reference& reference,
                     std::istream& requests, const std::function<void(std::string_view)>& write) {
    using Json = nlohmann::json;
    const history::ValidCheckpoint valid = history::requireValid(workspace, reference);
    history::CheckpointReader reader(workspace, valid.checkpoint.id);
    const std::vector<store::StoredArray>& arrays = reader.manifest().arrays;
    const std::string notes = notesByRank(reader.manifest()).front();
    Json parts = Json::array();
    for (const store::StoredArray& array : arrays) {
        parts.push_back({array.info.name, store::elementName(array.info.type), array.info.shape});
    }
    if (!notes.empty()) {
        parts.push_back({"notes", "U8", Json::array({notes.size()})});
    }
    const Json listing = {
        {"parts", parts},
        {"step", valid.checkpoint.step()},
        {"notice", valid.notice},
        {"trusted", !trustedCommands(workspace.catalog(), valid.checkpoint.segment).empty()}};
    write(listing.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
    for (std::size_t number = 0; requests >> number;) {
        if (number < arrays.size()) {
            reader.read(arrays[number], [&](Bytes block) { write(textOf(block)); });
        } else {
            write(notes);
        }
    }
}

} // namespace espalier::script
