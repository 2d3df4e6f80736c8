#include "engine/envs/environment_settings.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/envs/gymnasium/gymnasium_process.h"
#include "engine/envs/gymnasium/options.h"
#include "engine/script/provenance.h"

#include <algorithm>

namespace espalier::envs {
namespace {

/// The first releases split env.options as a shell does, which lost quotes and kept commas.
std::vector<std::string> wordsOfShell(const Settings& settings) {
    return process::splitWords(settings.text("env.options"), "env.options");
}

/// Options that the first releases read otherwise count as software, so that their runs do not go on as
/// exact.
std::string softwareOf(const GymnasiumProcess& process, const Settings& settings) {
    const std::vector<std::string> words = optionWords(settings.text("env.options"));
    return process.software() +
           (words == wordsOfShell(settings) ? "" : ", options read as " + joined(words, " "));
}

/// The settings of a run that came in a bundle can name any program and any module.
void requireConsent(const run::ProbeRequest& request, const Schema& schema, const std::string& command) {
    if (request.settingsFrom.empty()) {
        return;
    }
    history::Workspace& workspace = request.references();
    const std::set<std::string> agreed = script::trustedCommands(workspace.catalog(), request.settingsFrom);
    const Settings before = schema.resolve(request.settings);
    if (agreed.contains(command) ||
        (request.elsewhere && script::hasAgreedTo(workspace.catalog(), command)) ||
        agreed.contains(gymnasiumCommand(before).text()) ||
        agreed.contains(gymnasiumCommand(before, wordsOfShell(before)).text())) {
        return;
    }
    const std::string question =
        i18n("This run was not made in this workspace. Its environment is run by this command:\n\n    %1",
             command);
    if (!request.agrees || !request.agrees(question)) {
        throw Error(Fault::Request, question, ErrorCode::NeedsConsent);
    }
    if (workspace.writable()) {
        workspace.catalog().write(history::Catalog::Durable::Yes,
                                  [&] { script::trust(workspace.catalog(), request.settingsFrom, command); });
    }
}

/// Finds the interpreter and the folder. A resume may run in any folder, with another PATH, or elsewhere.
void locate(run::InputCheck& inputCheck) {
    Settings& settings = inputCheck.settings;
    std::error_code ignored;
    const auto forgetIfGone = [&](const std::string& key) {
        const std::string& path = settings.text(key);
        if (!inputCheck.request.settingsFrom.empty() && !inputCheck.changes(key) && path.starts_with('/') &&
            !std::filesystem::exists(path, ignored)) {
            inputCheck.result.notices.push_back(i18n("%1 is not here, so %2 takes its default.", path, key));
            settings[key] = std::string();
        }
    };
    forgetIfGone("env.python");
    forgetIfGone("env.folder");
    const std::string asked = settings.text("env.python").empty() ? "python3" : settings.text("env.python");
    const Path python =
        asked.find('/') == std::string::npos ? process::findProgram(asked) : inputCheck.anchor("env.python");
    if (!std::filesystem::is_regular_file(python, ignored)) {
        throwInvalidField("env.python",
                          "There is no interpreter '%1'. Set env.python to a Python that has Gymnasium.",
                          asked);
    }
    settings["env.python"] = python.string();
    if (!std::filesystem::is_directory(inputCheck.anchor("env.folder"), ignored)) {
        throwInvalidField("env.folder", "The folder %1 does not exist.", settings.text("env.folder"));
    }
}

} // namespace

std::vector<Setting> environmentSettings(const std::string& defaultId) {
    using namespace declare;
    Setting id =
        fixed(input({"env.id", "Environment", defaultId,
                     "The task to learn: a built-in one, gymnasium:Name-v1, or gymnasium:module:Name-v1."}));
    std::ranges::transform(environmentSpecs(), std::back_inserter(id.choices), &EnvironmentSpec::id);
    id.openPrefix = gymnasiumPrefix;
    std::vector<Setting> settings = {
        id,
        input({"env.options", "Gymnasium's options", std::string(),
               "Keyword arguments for gymnasium.make, as in is_slippery=False map_name='8x8'."}),
        fixed(input(
            {"env.keys", "Observed keys", std::string(),
             "The keys of a Dict observation that the agent sees, as in image,direction; if empty, all."})),
        input({"env.python", "Gymnasium's Python", std::string(),
               "The interpreter that runs a Gymnasium environment; if empty, the first python3 on the PATH."},
              Refers::ToPath),
        input(
            {"env.folder", "Gymnasium's folder", std::string(),
             "Where it runs, and finds your module; if empty, the recipe's folder or else the working one."},
            Refers::ToPath),
        found("env.spaces", "Spaces", "What a Gymnasium environment observes and takes."),
        found("env.software", "Software",
              "The versions and the source that a Gymnasium environment ran with.")};
    for (Setting& setting : std::span(settings).subspan(1)) {
        setting.dependsOn = id.key;
    }
    return settings;
}

Setting environmentCountSetting(std::int64_t fallback) {
    Setting count = declare::fixed(declare::whole("env.count", "Environments", fallback, 1, 1e6,
                                                  "How many copies of the environment step together."));
    count.scale = Scale::Log;
    return count;
}

void inspectEnvironment(run::InputCheck& inputCheck, ActionParts parts) {
    Settings& settings = inputCheck.settings;
    if (!settings.text("env.id").starts_with(gymnasiumPrefix)) {
        for (const char* key : {"env.options", "env.keys"}) {
            if (!settings.text(key).empty()) {
                throwInvalidField(key, "%1 is for a Gymnasium environment, such as gymnasium:%2.", key,
                                  settings.text("env.id"));
            }
        }
        settings["env.spaces"] = settings["env.software"] = std::string();
        return;
    }
    constexpr std::int64_t mostCopies = 4096;
    if (settings.contains("env.count") && settings.integer("env.count") > mostCopies) {
        throwInvalidField("env.count", "A Gymnasium environment can have at most %1 copies.", mostCopies);
    }
    const run::ProbeRequest& request = inputCheck.request;
    locate(inputCheck);
    const std::string command = gymnasiumCommand(settings).text();
    requireConsent(request, inputCheck.result.type.schema, command);
    inputCheck.result.record = [command](history::Catalog& catalog, const SegmentId& segment) {
        script::trust(catalog, segment, command);
    };

    const Settings before = inputCheck.fromCheckpoint() ? inputCheck.savedWith() : Settings();
    settings["env.spaces"] = inputCheck.fromCheckpoint() ? before.text("env.spaces") : "";
    const GymnasiumProcess process(
        settings, GymnasiumProcess::For::Asking, [](std::string_view) {}, request.cancelled, parts);
    if (inputCheck.fromCheckpoint() && before.text("env.spaces") != process.spaces()) {
        throwInvalidField("env.id",
                          "The environment's spaces were %1 and are now %2, so the checkpoint does not fit.",
                          before.text("env.spaces"), process.spaces());
    }
    settings["env.spaces"] = process.spaces();
    settings["env.software"] = softwareOf(process, settings);
    if (!inputCheck.fromCheckpoint()) {
        if (!process.hasTimeLimit()) {
            inputCheck.result.notices.push_back(i18n(
                "The environment declares no time limit, so evaluations are cut off after %1 steps. If its "
                "episodes do not end by themselves, set one in env.options, as in max_episode_steps=200.",
                GymnasiumProcess::longestEvaluation));
        }
        inputCheck.result.preview = i18n("%1: %2; %3.", settings.text("env.id"),
                                         environmentSpec(settings).summary(), process.software());
    } else if (before.text("env.software") != settings.text("env.software")) {
        inputCheck.result.inexact = i18n("the environment ran with %1 and now runs with %2",
                                         before.text("env.software"), settings.text("env.software"));
    }
}

run::MetricInfo trainingReturnMetric() {
    return {"episode/return", "The total reward of each training episode that ended."};
}

run::MetricInfo evaluationReturnMetric() {
    return {"eval/return",
            "The total reward of each evaluation episode, played with the most likely action."};
}

run::MetricInfo episodeLengthMetric() {
    return {"episode/length", "The steps of each training episode that ended."};
}

} // namespace espalier::envs
