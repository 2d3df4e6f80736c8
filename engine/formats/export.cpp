#include "engine/formats/export.h"

#include "engine/core/error.h"
#include "engine/formats/bundle/bundle.h"
#include "engine/formats/csv.h"
#include "engine/formats/tensorboard/tensorboard.h"
#include "engine/formats/weights/onnx.h"
#include "engine/formats/weights/pretrained.h"
#include "engine/formats/weights/pytorch.h"
#include "engine/formats/weights/safetensors.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"

#include <algorithm>
#include <ranges>

namespace espalier::formats {

struct CheckpointExport {
    history::Workspace& workspace;
    const run::Registry& registry;
    const history::Run& run;
    history::CheckpointReader& reader;
    store::OutputFile& out;

    [[nodiscard]] std::map<std::string, std::string> metadata() const {
        return {{"run", run.name},
                {"step", std::to_string(reader.checkpoint().step())},
                {"digest", reader.checkpoint().digest.hex()}};
    }
};

namespace {

const ExportFormat& formatNamed(const std::string& name) {
    const auto found = std::ranges::find(exportFormats(), name, &ExportFormat::name);
    if (found == exportFormats().end()) {
        std::vector<std::string> names(exportFormats().size());
        std::ranges::transform(exportFormats(), names.begin(), &ExportFormat::name);
        throwInvalid("There is no export format '%1'.%2 Choose from %3.", name, suggestion(name, names),
                     joined(names));
    }
    return *found;
}

/// The records of a run from a newer version can be exported although its trainer is unknown.
std::string obstacleTo(const ExportFormat& format, const run::Registry& registry, const history::Run& run) {
    const run::TrainerType* type = registry.find(run.trainer);
    return format.obstacle != nullptr && type != nullptr ? format.obstacle(*type, run) : "";
}

std::string withoutPolicy(const run::TrainerType& type, const history::Run& /*run*/) {
    return type.policy ? ""
                       : i18n("The trainer '%1' has no policy to export as ONNX. Export its weights as "
                              "safetensors or pt.",
                              type.name);
}

constexpr std::string_view noPictures = "'%1' has logged no pictures.";
constexpr std::string_view noSource = "'%1' has no recorded source. Only a script's runs have.";

/// Turns a text into a file name that is safe as one component of a path, and adds it to `used`.
std::string unusedFileName(std::string text, std::set<std::string>& used) {
    std::ranges::replace_if(text, [](char c) { return c == '/' || c == '.' || (c >= 0 && c < ' '); }, '_');
    text = text.substr(0, 200);
    while (!used.insert(text).second) {
        text += "_";
    }
    return text;
}

void makeFolder(const Path& folder) {
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error) {
        throwInvalid("The folder %1 cannot be made: %2.", folder, error.message());
    }
}

void exportImages(history::Workspace& workspace, const history::Lineage& lineage,
                  const ExportRequest& request) {
    const auto all = history::artifactSteps(workspace.catalog(), lineage, history::pictureKind);
    if (all.empty()) {
        throwInvalid(noPictures, request.what.run.name);
    }
    std::set<std::string> used;
    for (const auto& [key, steps] : all) {
        const std::string name = unusedFileName(key, used);
        makeFolder(request.out / name);
        for (const std::int64_t step : steps) {
            const history::Artifact picture = history::readArtifact(workspace.catalog(), lineage, key, step);
            std::string number = std::to_string(step);
            number.insert(0, std::to_string(steps.back()).size() - number.size(), '0');
            number += picture.mediaType == "image/gif"    ? ".gif"
                      : picture.mediaType == "image/jpeg" ? ".jpg"
                                                          : ".png";
            store::OutputFile out(workspace.files(), request.out / name / number, request.replace);
            out.append(picture.bytes);
            out.commit();
        }
    }
}

void exportSource(history::Workspace& workspace, const history::Lineage& lineage,
                  const ExportRequest& request) {
    for (const history::SegmentRange& range : std::views::reverse(lineage)) {
        if (const std::optional<script::Provenance> provenance =
                script::findProvenance(workspace.catalog(), range.segment.id)) {
            provenance->writeSource(workspace.files(), request.out, request.replace);
            return;
        }
    }
    throwInvalid(noSource, request.what.run.name);
}

void exportCsv(history::Workspace& workspace, const history::Lineage& lineage, const ExportRequest& request) {
    store::OutputFile out(workspace.files(), request.out, request.replace);
    writeMetricsCsv(workspace.catalog(), lineage, history::metricKeys(workspace.catalog(), lineage),
                    [&](std::string_view text) { out.append(text); });
    out.commit();
}

void exportTensorBoard(history::Workspace& workspace, const history::Lineage& lineage,
                       const ExportRequest& request) {
    writeTensorBoard(workspace.catalog(), lineage, workspace.files(), request.out, request.replace);
}

void exportOnnx(const CheckpointExport& job) {
    const run::TrainerType& type = job.registry.trainer(job.run.trainer);
    writeOnnx(
        job.reader,
        [&](run::PolicyGraph& graph) { type.policy(type.schema.resolve(job.run.settings), graph); },
        job.metadata(), job.out);
}

} // namespace

const std::vector<ExportFormat>& exportFormats() {
    static const std::vector<ExportFormat> formats = {
        {"safetensors", ".safetensors", "Weights as safetensors",
         [](const CheckpointExport& job) {
             writeSafetensors(job.reader, weightsOf(job.reader), job.metadata(), job.out);
         }},
        {"pt", ".pt", "Weights for torch.load",
         [](const CheckpointExport& job) { writePyTorch(job.reader, job.out); }},
        {"onnx", ".onnx", "Policy as ONNX", exportOnnx, nullptr, withoutPolicy},
        {"pretrained", "", "Model or LoRA adapter, as a folder for from_pretrained", nullptr, nullptr,
         [](const run::TrainerType& type, const history::Run& run) {
             return type.capabilities.runsUserCode
                        ? ""
                        : i18n("'%1' has no model of transformers or PEFT.", run.name);
         },
         writePretrained},
        {"bundle", ".espalier", "Bundle, to resume in another workspace",
         [](const CheckpointExport& job) { writeBundle(job.workspace, job.run, job.reader, job.out); }},
        {"csv", ".csv", "Metrics as CSV", nullptr, exportCsv},
        {"tensorboard", "", "Metrics as a TensorBoard folder", nullptr, exportTensorBoard},
        {"images", "", "Logged pictures and videos as a folder", nullptr, exportImages,
         [](const run::TrainerType& type, const history::Run& run) {
             return type.capabilities.logsImages ? "" : i18n(noPictures, run.name);
         }},
        {"script", "", "The script's recorded source as a folder", nullptr, exportSource,
         [](const run::TrainerType& type, const history::Run& run) {
             return type.capabilities.runsUserCode ? "" : i18n(noSource, run.name);
         }},
    };
    return formats;
}

std::vector<ExportFormat> exportFormatsFor(const run::Registry& registry, const history::Run& run,
                                           bool hasCheckpoint) {
    std::vector<ExportFormat> formats = exportFormats();
    std::erase_if(formats, [&](const ExportFormat& format) {
        return (format.writeLineage == nullptr && !hasCheckpoint) ||
               !obstacleTo(format, registry, run).empty();
    });
    return formats;
}

const ExportFormat* formatOfFile(const Path& file) {
    const std::string extension = lowered(file.extension().string());
    const auto found =
        std::ranges::find(exportFormats(), extension == ".pth" ? ".pt" : extension, &ExportFormat::extension);
    return !extension.empty() && found != exportFormats().end() ? &*found : nullptr;
}

void requireOutside(const history::Workspace& workspace, const Path& out) {
    if (workspace.owns(out)) {
        throwInvalid("%1 is one of the workspace's own files. Export to another place.", out);
    }
}

std::string exportTo(history::Workspace& workspace, const run::Registry& registry,
                     const ExportRequest& request) {
    const ExportFormat& format = formatNamed(request.format);
    requireOutside(workspace, request.out);
    const history::Run& run = request.what.run;
    if (const std::string obstacle = obstacleTo(format, registry, run); !obstacle.empty()) {
        throw Error(Fault::Request, obstacle);
    }
    if (format.writeLineage != nullptr) {
        history::Catalog& catalog = workspace.catalog();
        const std::optional<history::Checkpoint> end =
            history::findCheckpoint(catalog, request.what.checkpoint);
        format.writeLineage(workspace,
                            end ? history::lineageTo(catalog, end->segment, end->step())
                                : history::lineageOf(catalog, run),
                            request);
        return {};
    }
    if (const std::string cause = history::whyUnresumable(run.settings); !cause.empty()) {
        throwInvalid("'%1' was only recorded, so it has no checkpoint. %2", run.name, cause);
    }
    const history::ValidCheckpoint valid = history::requireValid(workspace, request.what);
    history::CheckpointReader reader(workspace, valid.checkpoint.id);
    if (format.writeFolder != nullptr) {
        format.writeFolder(reader, workspace.files(), request.out, request.replace);
        return valid.notice;
    }
    store::OutputFile out(workspace.files(), request.out, request.replace);
    format.writeCheckpoint({workspace, registry, run, reader, out});
    out.commit();
    const ExportFormat* named = formatOfFile(request.out);
    return named == nullptr || named == &format
               ? valid.notice
               : std::string(trimmed(valid.notice + " " +
                                     i18n("%1 holds the format %2, although its name says %3.",
                                          request.out.filename(), format.name, named->name)));
}

std::vector<std::string> exportEach(history::Workspace& workspace, const run::Registry& registry,
                                    std::span<const RunId> runs, const std::string& format, bool best,
                                    const Path& folder, const std::function<bool(std::size_t done)>& goesOn) {
    const ExportFormat& chosen = formatNamed(format);
    requireOutside(workspace, folder);
    makeFolder(folder);
    std::vector<std::string> refusals;
    std::set<std::string> used;
    for (std::size_t done = 0; done < runs.size() && goesOn(done); ++done) {
        const history::Run run = history::findRun(workspace, runs[done]).value_or(history::Run());
        try {
            const bool ranks = best && chosen.writeLineage == nullptr;
            const std::string notice =
                exportTo(workspace, registry,
                         {history::resolveReference(workspace, runs[done] + (ranks ? "@best" : "")), format,
                          folder / (unusedFileName(run.name, used) + chosen.extension)});
            if (!notice.empty()) {
                refusals.push_back(run.name + ": " + notice);
            }
        } catch (const Error& error) {
            if (error.fault() == Fault::DiskFull) {
                throw;
            }
            refusals.push_back(run.name + ": " + error.what());
        }
    }
    return refusals;
}

} // namespace espalier::formats
