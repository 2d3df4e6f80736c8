#include "engine/sweep/definition.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/core/toml_file.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace espalier::sweep {
namespace {

Dimension rangeOf(const std::string& key, const toml::table& table, const std::string& source) {
    const Schema schema({{"min", "", 0.0, ""}, {"max", "", 0.0, ""}, {"log", "", false, ""}});
    Recipe parts{.source = i18n("%1, in the range of %2", source, key)};
    flattenInto(parts, table);
    const Settings range = parts.resolve(schema);
    if (!parts.settings.contains("min") || !parts.settings.contains("max")) {
        throwInvalid("%1: the range of %2 needs a min and a max.", placeIn(source, table.source().begin.line),
                     key);
    }
    return {.key = key, .min = range.real("min"), .max = range.real("max"), .log = range.flag("log")};
}

/// A key may be in quotes or dotted.
void readSpace(const toml::table& table, const std::string& prefix, const std::string& source, Space& space) {
    for (const auto& [name, node] : table) {
        const std::string key = prefix + std::string(name.str());
        if (const toml::table* inner = node.as_table()) {
            inner->contains("min") || inner->contains("max") || inner->empty()
                ? space.push_back(rangeOf(key, *inner, source))
                : readSpace(*inner, key + ".", source, space);
        } else if (const toml::array* list = node.as_array()) {
            Dimension& dimension = space.emplace_back(Dimension{key});
            for (const toml::node& choice : *list) {
                dimension.choices.push_back(valueIn(choice, key, source));
            }
        } else {
            throwInvalid("%1: %2 must be a list of choices, or a range such as { min = 0, max = 1 }.",
                         placeIn(source, node.source().begin.line), key);
        }
    }
}

} // namespace

Schema sweepSchema() {
    using namespace declare;
    return Schema(
        {choice("method", "Method", {"random", "grid", "bayes", "halving", "pbt"},
                "grid tries every combination; bayes looks near the best results so far; halving drops the "
                "worse "
                "half at each selection; pbt replaces the worst quarter by changed clones of the best."),
         whole("runs", "Runs", 8, 1, SweepDefinition::mostRuns,
               "How many begin. A grid has one for each combination."),
         {"metric", "Metric", std::string(),
          "What they are compared by; if empty, the recipe's checkpoint.best_metric."},
         choice("mode", "Best is", {"", "max", "min"}, "Whether the highest or the lowest value is best."),
         steps("every_steps", "Select every", 0,
               "Steps between the selections of halving and pbt; 0 is a tenth of all."),
         whole("parallel", "In parallel", 4, 1, SweepDefinition::mostRuns,
               "For bayes, how many runs may train at once. A run does not wait for the results of that many "
               "before it."),
         {"halving", "With halving", false,
          "For bayes, whether a run that is in the worse half is dropped early."},
         whole("seed", "Seed", 1, 0, 1e15, "Keys the sweep's own draws. The runs have the recipe's seed.")});
}

SweepDefinition loadSweep(const std::string& path) {
    toml::table table = parseToml(readTomlFile(path), path);
    const auto take = [&](const char* name) {
        const toml::table* part = table[name].as_table();
        toml::table taken = part != nullptr ? std::move(*table[name].as_table()) : toml::table();
        if (part != nullptr) {
            table.erase(name);
        }
        return taken;
    };
    SweepDefinition sweep;
    readSpace(take("space"), "", path, sweep.space);
    Recipe changes{.source = path};
    flattenInto(changes, take("set"));
    Recipe top{.source = path};
    flattenInto(top, table);
    const auto takeText = [&](const char* key) {
        return top.settings.contains(key)
                   ? std::string(trimmed(valueText(top.settings.extract(key).mapped())))
                   : "";
    };
    const std::string named = takeText("recipe");
    sweep.project = takeText("project");
    if (named.empty()) {
        throwInvalid(
            "%1 names no recipe. Put a line such as recipe = \"ppo-cartpole\" before its first [section].",
            path);
    }
    sweep.plan = top.resolve(sweepSchema());
    if (!top.settings.contains("halving")) {
        sweep.plan.erase("halving"); // Planning then goes by every_steps.
    }

    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    sweep.recipe = loadRecipe(named.find_first_of("./") != std::string::npos
                                  ? std::filesystem::absolute(folder / named).string()
                                  : lowered(named));
    sweep.recipe.settings = sweep.recipe.settings.with(changes.settings);
    sweep.recipe.folder = sweep.recipe.folder.empty() ? folder.string() : sweep.recipe.folder;
    if (!changes.settings.empty()) {
        sweep.recipe.source = path;
        sweep.recipe.lines = changes.lines;
    }
    return sweep;
}

double SweepDefinition::runCount() const {
    double combinations = 1;
    for (const Dimension& dimension : space) {
        combinations *= static_cast<double>(dimension.choices.size());
    }
    return method() == "grid" ? combinations : static_cast<double>(plan.integer("runs"));
}

std::string SweepDefinition::encode() const {
    using Json = nlohmann::json;
    Json dimensions = Json::array();
    for (const Dimension& each : space) {
        Json choices = Json::array();
        for (const Value& choice : each.choices) {
            choices.push_back(Json::parse(toJson({{"value", choice}})));
        }
        dimensions.push_back({{"key", each.key},
                              {"choices", choices},
                              {"min", each.min},
                              {"max", each.max},
                              {"log", each.log},
                              {"whole", each.whole}});
    }
    return Json{{"recipe", recipe.name},
                {"trainer", recipe.trainer},
                {"settings", Json::parse(toJson(recipe.settings))},
                {"plan", Json::parse(toJson(plan))},
                {"space", dimensions},
                {"device", device},
                {"project", project}}
        .dump(-1, ' ', false, Json::error_handler_t::replace);
}

SweepDefinition SweepDefinition::decode(std::string_view json) {
    const nlohmann::json all = nlohmann::json::parse(json);
    SweepDefinition sweep{{.name = all.at("recipe"),
                           .source = all.at("recipe"),
                           .trainer = all.at("trainer"),
                           .settings = settingsFromJson(all.at("settings").dump())},
                          settingsFromJson(all.at("plan").dump()),
                          {},
                          all.at("device"),
                          all.value("project", "")};
    for (const nlohmann::json& each : all.at("space")) {
        Dimension& dimension = sweep.space.emplace_back(
            Dimension{each.at("key"), {}, each.at("min"), each.at("max"), each.at("log"), each.at("whole")});
        for (const nlohmann::json& choice : each.at("choices")) {
            dimension.choices.push_back(settingsFromJson(choice.dump()).value("value"));
        }
    }
    return sweep;
}

} // namespace espalier::sweep
