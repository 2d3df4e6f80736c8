#include "engine/export/export.h"

#include "engine/core/error.h"
#include "engine/export/bundle.h"
#include "engine/export/csv.h"
#include "engine/export/onnx.h"
#include "engine/export/pytorch.h"
#include "engine/export/safetensors.h"
#include "engine/export/tensorboard.h"
#include "engine/history/metrics.h"

#include <algorithm>

namespace espalier {
namespace {

void checkRequest(const Workspace& workspace, const ExportRequest& request) {
    std::vector<std::string> names(exportFormats().size());
    std::ranges::transform(exportFormats(), names.begin(), &ExportFormat::name);
    if (std::ranges::find(names, request.format) == names.end()) {
        refuse("There is no export format '%1'.%2 Choose from %3.", request.format,
               suggestion(request.format, names), joined(names));
    }
    if (workspace.owns(request.out)) {
        refuse("%1 is one of the workspace's own files. Export to another place.", request.out);
    }
}

void exportMetrics(Workspace& workspace, const ExportRequest& request) {
    Catalog& catalog = workspace.catalog();
    const std::optional<Checkpoint> end = findCheckpoint(catalog, request.what.checkpoint);
    const Line line = end ? lineTo(catalog, end->segment, end->step()) : lineOf(catalog, request.what.run);
    if (request.format == "tensorboard") {
        writeTensorBoard(catalog, line, workspace.files(), request.out, request.replace);
        return;
    }
    OutputFile out(workspace.files(), request.out, request.replace);
    writeMetricsCsv(catalog, line, metricKeys(catalog, line),
                    [&](std::string_view text) { out.append(text); });
    out.commit();
}

} // namespace

const std::vector<ExportFormat>& exportFormats() {
    static const std::vector<ExportFormat> formats = {
        {"safetensors", ".safetensors", "Weights as safetensors"},
        {"pt", ".pt", "Weights for torch.load"},
        {"onnx", ".onnx", "Policy as ONNX"},
        {"bundle", ".espalier", "Bundle, to resume in another workspace"},
        {"csv", ".csv", "Metrics as CSV"},
        {"tensorboard", "", "Metrics as a TensorBoard folder"},
    };
    return formats;
}

std::string exportTo(Workspace& workspace, const Platform& platform, const ExportRequest& request) {
    checkRequest(workspace, request);
    if (request.format == "csv" || request.format == "tensorboard") {
        exportMetrics(workspace, request);
        return {};
    }

    const Run& run = request.what.run;
    OutputFile out(workspace.files(), request.out, request.replace);
    const SoundCheckpoint sound = requireSound(workspace, request.what);
    CheckpointReader reader(workspace, sound.checkpoint.id);
    const std::map<std::string, std::string> metadata = {{"run", run.name},
                                                         {"step", std::to_string(reader.checkpoint().step())},
                                                         {"digest", reader.checkpoint().digest.hex()}};
    if (request.format == "safetensors") {
        writeSafetensors(reader, metadata, out);
    } else if (request.format == "pt") {
        writePyTorch(reader, out);
    } else if (request.format == "bundle") {
        writeBundle(workspace, run, reader, out);
    } else if (const TrainerType& type = platform.trainer(run.trainer); type.policy) {
        writeOnnx(reader, type.policy(type.schema.resolve(run.settings)), metadata, out);
    } else {
        refuse("The trainer '%1' has no policy to export as ONNX. Export its weights as safetensors or pt.",
               type.name);
    }
    out.commit();
    return sound.notice;
}

} // namespace espalier
