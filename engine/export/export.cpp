#include "engine/export/export.h"

#include "engine/core/error.h"
#include "engine/export/safetensors.h"

namespace espalier {

const std::vector<ExportFormat>& exportFormats() {
    static const std::vector<ExportFormat> formats = {
        {"safetensors", ".safetensors", "Weights as safetensors"}};
    return formats;
}

std::string exportTo(Workspace& workspace, const Platform& /*platform*/, const ExportRequest& request) {
    if (request.format != "safetensors") {
        refuse("There is no export format '%1'. Choose from safetensors.", request.format);
    }
    std::string notice;
    CheckpointReader reader(workspace, requireCheckpoint(workspace, request.what, notice).id);
    OutputFile out(workspace.files(), request.out, request.replace);
    writeSafetensors(reader,
                     {{"run", request.what.run.name},
                      {"step", std::to_string(reader.checkpoint().step())},
                      {"digest", reader.checkpoint().digest.hex()}},
                     out);
    out.commit();
    return notice;
}

} // namespace espalier
