#include "engine/run/api/input_check.h"

#include "engine/core/error.h"
#include "engine/history/runs/references.h"
#include "engine/history/runs/runs.h"

#include <algorithm>

namespace espalier::run {

bool InputCheck::changes(const std::string& key) const {
    const Value& before =
        request.settings.contains(key) ? request.settings.value(key) : result.type.schema.at(key).fallback;
    return request.changes.contains(key) && request.changes.value(key) != before;
}

Settings InputCheck::savedWith() const {
    return result.type.schema.resolve(history::findSegment(request.references().catalog(), request.stateFrom)
                                          .value_or(history::Segment())
                                          .settings);
}

Path InputCheck::anchor(const std::string& key) {
    std::string text = settings.text(key);
    if (const char* home = std::getenv("HOME"); home != nullptr && text.starts_with("~/")) {
        text = home + text.substr(1);
    }
    const Path from = changes(key) || request.folder.empty() ? "." : request.folder;
    const Path path = std::filesystem::absolute(from / text).lexically_normal();
    settings[key] = (path.has_filename() ? path : path.parent_path()).string();
    return settings.text(key);
}

std::unique_ptr<history::CheckpointReader>
InputCheck::open(const std::string& key, std::string_view reference, const std::string& finding) {
    if (!finding.empty() && !request.settingsFrom.empty() && !changes(key) &&
        !settings.text(finding).empty()) {
        reference = settings.text(finding);
    }
    try {
        if (!request.references) {
            throwInvalid("There is no workspace in which to look for '%1'.", reference);
        }
        history::Workspace& workspace = request.references();
        const history::ValidCheckpoint valid =
            history::requireValid(workspace, history::resolveReference(workspace, reference));
        result.inputs.push_back(valid.lease);
        result.notices.push_back(valid.notice);
        return std::make_unique<history::CheckpointReader>(workspace, valid.checkpoint.id);
    } catch (const Error& error) {
        throwInvalidField(key, "%1 is %2. %3", key, settings.text(key), error.what());
    }
}

ProbeResult inspect(const TrainerType& type, const ProbeRequest& request) {
    ProbeResult result{type, request.settings, request.changes};
    if (type.inputChecks.empty()) {
        return result;
    }
    std::erase_if(result.changes,
                  [&](const auto& entry) { return type.schema.at(entry.first).refers == Refers::ToFinding; });
    const Settings asked = type.schema.resolve(result.base.with(result.changes));
    InputCheck inputCheck{request, result, asked};
    try {
        for (const auto& inspector : type.inputChecks) {
            inspector(inputCheck);
        }
    } catch (const Error& error) {
        if (error.code() == ErrorCode::NeedsConsent) {
            throw;
        }
        if (error.fault() == Fault::Request) {
            result.objection = std::make_shared<Error>(error);
        } else {
            result.failure = error.what();
        }
    }
    for (const auto& [key, value] : inputCheck.settings.changedSince(asked)) {
        (result.changes.contains(key) ? result.changes : result.base)[key] = value;
    }
    std::erase(result.notices, std::string());
    return result;
}

std::string changeOfInputs(history::Workspace& workspace, const TrainerType& type, const history::Run& run) {
    try {
        const ProbeResult now =
            inspect(type, {.settings = run.settings,
                           .device = run.head.device,
                           .workspace = &workspace,
                           .settingsFrom = run.head.id,
                           .stateFrom = run.head.id,
                           .references = [&]() -> history::Workspace& { return workspace; }});
        return now.objection ? now.objection->what() : now.failure.empty() ? now.inexact : now.failure;
    } catch (const Error& error) {
        return error.what();
    }
}

std::string alignedText(const std::vector<std::vector<std::string>>& rows) {
    const auto length = [](const std::string& cell) {
        return static_cast<std::size_t>(
            std::ranges::count_if(cell, [](char c) { return (c & 0xC0) != 0x80; }));
    };
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], length(row[i]));
        }
    }
    std::vector<std::string> lines;
    for (std::vector<std::string> row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            std::ranges::replace_if(row[i], [](char c) { return c >= 0 && c < ' '; }, ' ');
            row[i].append(i + 1 < row.size() ? widths[i] - length(row[i]) : 0, ' ');
        }
        lines.push_back(joined(row, "  "));
    }
    return joined(lines, "\n");
}

} // namespace espalier::run
