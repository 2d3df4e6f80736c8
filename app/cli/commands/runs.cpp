#include "engine/history/runs/runs.h"
#include "app/cli/commands.h"
#include "app/cli/listing.h"
#include "engine/core/error.h"
#include "engine/executors/ssh/submission.h"
#include "engine/formats/csv.h"
#include "engine/formats/run_log.h"
#include "engine/history/runs/alerts.h"
#include "engine/history/runs/references.h"
#include "engine/history/series/metrics.h"
#include "engine/script/provenance.h"
#include "engine/service/registry.h"
#include "engine/study/selection.h"
#include "engine/sweep/records.h"

#include <algorithm>

namespace espalier::cli {
namespace {

std::string parentName(history::Workspace& workspace, const history::Run& run) {
    const std::optional<history::Run> parent = history::findRun(workspace, run.parent);
    return parent ? parent->name : "";
}

/// Empty if the run's script has made no folder of its own.
std::string folderOf(const history::Workspace& workspace, const history::Run& run) {
    std::error_code ignored;
    const Path folder = workspace.runFolder(run.id);
    return std::filesystem::is_directory(folder, ignored) ? folder.string() : "";
}

Json summary(const history::Run& run, const std::string& parent) {
    return {{"id", run.id},
            {"name", run.name},
            {"state", history::stateName(run.state)},
            {"step", run.progress.step},
            {"parent", textOrNull(parent)},
            {"sweep", textOrNull(run.sweep)},
            {"project", textOrNull(run.annotation.project)},
            {"updates", run.progress.updates},
            {"seconds", run.progress.seconds},
            {"trainer", run.trainer},
            {"recipe", run.recipe},
            {"device", run.head.device},
            {"host", textOrNull(run.host)},
            {"archived", run.sideBranch || run.annotation.archived},
            {"resumable", service::isResumable(run)},
            {"side_branch", run.sideBranch},
            {"tags", run.annotation.tags},
            {"notes", run.annotation.notes},
            {"note", textOrNull(run.note)},
            {"alert", run.alert ? Json{{"kind", history::alertName(run.alert->kind)},
                                       {"healthy_step", run.alert->healthyStep},
                                       {"text", run.alert->message}}
                                : Json()}};
}

Json codeOf(history::Catalog& catalog, const history::Segment& segment) {
    const std::optional<script::Provenance> code = script::findProvenance(catalog, segment.id);
    if (!code) {
        return nullptr;
    }
    Json files = Json::array();
    for (const auto& [name, text] : code->files) {
        files.push_back(name);
    }
    return {{"files", files},
            {"commit", textOrNull(code->commit)},
            {"dirty", code->dirty},
            {"python", code->python},
            {"packages", code->packages}};
}

Json segments(history::Catalog& catalog, const history::Lineage& lineage) {
    Json result = Json::array();
    for (const auto& [segment, endStep] : lineage) {
        result.push_back({{"id", segment.id},
                          {"start_step", segment.startStep},
                          {"end_step", endStep},
                          {"device", segment.device},
                          {"build", segment.build},
                          {"fingerprint", jsonOf(segment.fingerprint)},
                          {"inexact", textOrNull(segment.inexact)},
                          {"code", codeOf(catalog, segment)}});
    }
    return result;
}

} // namespace

int runs(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    Listing listing({"ID", "NAME", "STATE", "STEP", "OF", "DEVICE", "PARENT"});
    for (const history::Run& run :
         study::selectRuns(workspace, history::RunFilter(arguments.filter), study::Archived::Always)) {
        const std::string parent = parentName(workspace, run);
        listing.add(
            summary(run, parent),
            {run.id.substr(0, 8), run.name,
             std::string(history::stateName(run.state)) +
                 (run.sideBranch || run.annotation.archived ? ", archived" : ""),
             groupedNumber(run.progress.step),
             run.length() ? groupedNumber(run.settings.integer("steps")) : "", run.head.device,
             parent + (parent.empty() || run.origin.empty() ? "" : "@" + std::to_string(run.originStep))});
    }
    listing.print(arguments.json);
    return exitDone;
}

int show(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const history::Run run = history::resolveRun(workspace, arguments.target);
    const std::string parent = parentName(workspace, run);
    const history::Lineage lineage = history::lineageOf(workspace.catalog(), run);
    if (arguments.json) {
        Json json = summary(run, parent);
        json["settings"] = jsonOf(run.settings);
        json["folder"] = textOrNull(folderOf(workspace, run));
        json["remote_folders"] = ssh::foldersOf(workspace, run.id);
        json["segments"] = segments(workspace.catalog(), lineage);
        printJson(json);
        return exitDone;
    }
    std::vector<std::vector<std::string>> rows = {
        {"name", run.name},
        {"id", run.id},
        {"state", std::string(history::stateName(run.state)) +
                      (run.note.empty() ? "" : ": " + run.note.substr(0, run.note.find('\n')))},
        {"step", i18n("%1, after %2 updates and %3", run.progress.step, run.progress.updates,
                      duration(run.progress.seconds))},
        {"recipe", run.recipe}};
    for (const auto& [name, text] : {std::pair{"tags", joined(run.annotation.tags)},
                                     {"notes", run.annotation.notes},
                                     {"project", run.annotation.project},
                                     {"alert", run.alert ? run.alert->message : ""},
                                     {"folder", folderOf(workspace, run)},
                                     {"remote folder", joined(ssh::foldersOf(workspace, run.id))}}) {
        if (!text.empty()) {
            rows.push_back({name, text});
        }
    }
    if (!parent.empty()) {
        rows.push_back({"parent", run.origin.empty() ? i18n("%1, for weights only", parent)
                                                     : i18n("%1, at step %2", parent, run.originStep)});
    }
    for (const auto& [segment, endStep] : lineage) {
        rows.push_back({"segment", i18n("%1 to %2 on %3%4", segment.startStep, endStep, segment.device,
                                        segment.inexact.empty() ? "" : "; not exact: " + segment.inexact)});
        if (const std::optional<script::Provenance> code =
                script::findProvenance(workspace.catalog(), segment.id)) {
            rows.push_back({"", code->summary()});
        }
    }
    rows.emplace_back();
    for (const auto& [key, value] : run.settings) {
        rows.push_back({key, valueText(value)});
    }
    printTable(rows);
    return exitDone;
}

int edit(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Write);
    if (const std::optional<sweep::Sweep> named = sweep::findSweep(workspace, arguments.target)) {
        sweep::editSweep(workspace, *named, arguments.edit);
    } else {
        history::editRuns(workspace, std::array{history::resolveRun(workspace, arguments.target).id},
                          arguments.edit);
    }
    return exitDone;
}

int log(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    print(formats::runLog(workspace, service::builtinRegistry(),
                          history::resolveRun(workspace, arguments.target)));
    return exitDone;
}

int metrics(const Arguments& arguments) {
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const history::Run run = history::resolveRun(workspace, arguments.target);
    const history::Lineage lineage = history::lineageOf(workspace.catalog(), run);
    std::vector<std::string> keys = history::metricKeys(workspace.catalog(), lineage);
    if (!arguments.key.empty()) {
        const run::TrainerType& type = service::builtinRegistry().trainer(run.trainer);
        if (std::ranges::find(keys, arguments.key) == keys.end() && type.metric(arguments.key) == nullptr) {
            throwInvalid("'%1' has no metric '%2'.%3", run.name, arguments.key,
                         suggestion(arguments.key, keys));
        }
        keys = {arguments.key};
    }
    formats::writeMetricsCsv(workspace.catalog(), lineage, keys, printData);
    return exitDone;
}

} // namespace espalier::cli
