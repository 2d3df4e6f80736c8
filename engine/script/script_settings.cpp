#include "engine/script/script_settings.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/history/db/records.h"
#include "engine/run/api/common_settings.h"

#include <algorithm>

namespace espalier::script {
namespace {

std::vector<Setting> launchSettings() {
    const auto text = [](std::string key, std::string label, std::string fallback, std::string help) {
        return Setting{std::move(key), std::move(label), std::move(fallback), std::move(help)};
    };
    const auto patience = [](std::string key, std::string label, double fallback, std::string help) {
        return Setting{std::move(key), std::move(label), fallback, std::move(help), Change::Anytime, 0, 1e9,
                       Scale::Linear,  Unit::Seconds};
    };
    return {
        text("script.path", "Script", "", "The Python file that trains."),
        text("script.python", "Interpreter", "python3",
             "The Python that runs it; by default the first python3 on the PATH."),
        text("script.args", "Arguments", "",
             "Its command line. Quotes group words as in a shell, and {run.folder} stands for the run's own "
             "folder."),
        text("script.folder", "Working folder", "", "Where it runs."),
        text("script.env", "Variables", "",
             "Environment variables to add, as in NAME=value OTHER='two words'."),
        patience("script.stop_seconds", "Wait on Stop", 30,
                 "How long a stop waits for the script before it is killed, and at least three times its "
                 "longest iteration. 0 waits for ever."),
        patience("script.connect_seconds", "Wait for connect", 300,
                 "How long the script may take to reach espalier.connect(), or to read its options. 0 waits "
                 "for ever."),
    };
}

std::vector<Setting> rankSettings() {
    constexpr auto most = static_cast<double>(run::Ranks::most);
    return {{.key = run::nprocKey,
             .label = "Ranks",
             .fallback = std::int64_t{0},
             .help =
                 "How many processes torchrun starts on each node, each with a GPU of its own. With none, "
                 "the script runs without torchrun.",
             .min = 0,
             .max = most,
             .fallbackName = "none"},
            {.key = run::nodesKey,
             .label = "Nodes",
             .fallback = std::int64_t{1},
             .help = "Over how many nodes of a Slurm job the ranks are spread.",
             .min = 1,
             .max = most},
            {hangKey, "Wait for a rank", 600.0,
             "How long one rank may keep the others waiting before the run fails. 0 waits for ever.",
             Change::Anytime, 0, 1e9, Scale::Linear, Unit::Seconds}};
}

Setting ownSetting(const Declaration& declared) {
    const auto& [key, fallback, help, choices] = declared;
    if (key == history::unresumableKey) {
        return {.key = key,
                .label = "Only recorded",
                .fallback = fallback,
                .help = "Why the run saves no state; empty if it does.",
                .refers = Refers::ToFinding};
    }
    // Python programmers write dropout=0 where they mean 0.0.
    const bool maybeReal = fallback == Value(std::int64_t{0}) || fallback == Value(std::int64_t{1});
    return {.key = key,
            .label = key,
            .fallback = fallback,
            .help = help.empty() ? "Declared by the script." : help,
            .choices = choices,
            .prominent = true,
            .accepts = fallback == Value() ? Accepts::Anything
                       : maybeReal         ? Accepts::AnyNumber
                                           : Accepts::OwnType};
}

/// The largest of 1, 2, 5, 10, 20, ... that is at most `limit`.
std::int64_t roundDown(std::int64_t limit) {
    std::int64_t power = 1;
    while (power <= limit / 10) {
        power *= 10;
    }
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

} // namespace

Settings intervalsFor(std::int64_t steps) {
    return {{"metrics.every_steps", roundDown(steps / 1000)},
            {"eval.every_steps", roundDown(steps / 10)},
            {"checkpoint.every_steps", roundDown(steps / 10)}};
}

Schema scriptSchema(const std::optional<Defaults>& defaults) {
    std::vector<Setting> settings =
        run::withCommonSettings(declare::all({launchSettings(), rankSettings()}), {}, {}).settings();
    const auto find = [&](const std::string& key) { return std::ranges::find(settings, key, &Setting::key); };
    for (const auto& [key, value] : intervalsFor(usualSteps).with({{"steps", usualSteps}})) {
        find(key)->fallback = value;
    }
    if (!defaults) {
        return Schema(std::move(settings), Schema::Open::Yes);
    }
    Settings declared;
    std::vector<Setting> own;
    for (const Declaration& declaration : *defaults) {
        const std::string& key = declaration.key;
        const Value& value = declared[key] = declaration.fallback;
        const auto common = find(key);
        if (common == settings.end()) {
            own.push_back(ownSetting(declaration));
            continue;
        }
        try {
            common->fallback = common->accept(value);
        } catch (const Error& error) {
            throwInvalid("The script's default does not fit a setting that every run has: %1", error.what());
        }
    }
    if (declared.contains("checkpoint.best_metric") && !declared.contains("checkpoint.best_mode")) {
        const bool lower = run::soundsLikeLoss(valueText(declared.value("checkpoint.best_metric")));
        find("checkpoint.best_mode")->fallback = std::string(lower ? "min" : "max");
    }
    if (declared.contains(history::unresumableKey)) {
        for (const auto& [key, value] :
             intervalsFor(history::unknownLength).with({{"steps", history::unknownLength}})) {
            find(key)->fallback = value;
            find(key)->fallbackName = "auto";
        }
        find("steps")->help = "The run's length. With auto, the script sets it.";
    }
    settings.insert(settings.begin(), own.begin(), own.end());
    return Schema(std::move(settings));
}

} // namespace espalier::script
