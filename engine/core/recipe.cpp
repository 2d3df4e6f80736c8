#include "engine/core/recipe.h"

#include "engine/core/encoding.h"
#include "engine/core/error.h"

#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace espalier {
namespace {

constexpr std::int64_t largestRecipe = 1'000'000;

std::string place(const std::string& source, std::int64_t line) {
    return say("%1, line %2", source, std::to_string(line));
}

std::optional<Value> valueOf(const toml::node& node) {
    if (const toml::array* array = node.as_array()) {
        Integers numbers;
        for (const toml::node& element : *array) {
            const std::optional<std::int64_t> number = element.value<std::int64_t>();
            if (!number || !element.is_number()) {
                return std::nullopt;
            }
            numbers.push_back(*number);
        }
        return numbers;
    }
    switch (node.type()) {
    case toml::node_type::boolean:
        return node.ref<bool>();
    case toml::node_type::integer:
        return node.ref<std::int64_t>();
    case toml::node_type::floating_point:
        return node.ref<double>();
    case toml::node_type::string:
        return node.ref<std::string>();
    default:
        return std::nullopt;
    }
}

void flatten(const toml::table& table, const std::string& prefix, Recipe& recipe) {
    for (const auto& [name, node] : table) {
        const std::string key = prefix + std::string(name.str());
        if (const toml::table* inner = node.as_table()) {
            flatten(*inner, key + ".", recipe);
            continue;
        }
        const auto line = static_cast<int>(node.source().begin.line);
        const std::optional<Value> value = valueOf(node);
        if (!value) {
            refuse("%1: %2 must be a number, text, true, false or a list of whole numbers.",
                   place(recipe.source, line), key);
        }
        if (!recipe.settings.emplace(key, *value).second) {
            refuse("%1: %2 is set twice.", place(recipe.source, std::max(line, recipe.lines[key])), key);
        }
        recipe.lines[key] = line;
    }
}

std::string takeText(Recipe& recipe, const std::string& key) {
    const auto entry = recipe.settings.extract(key);
    if (entry && !std::holds_alternative<std::string>(entry.mapped())) {
        refuse("%1: %2 must be text in quotes.", place(recipe.source, recipe.lines[key]), key);
    }
    return entry ? std::get<std::string>(entry.mapped()) : std::string();
}

std::string readRecipeFile(const std::string& path) {
    std::ifstream stream(path, std::ios::binary);
    std::string file(largestRecipe + 1, '\0');
    stream.read(file.data(), largestRecipe + 1);
    if (!stream.eof() && !stream) {
        refuse("The recipe %1 cannot be read: %2.", path, std::generic_category().message(errno));
    }
    if (stream.gcount() > largestRecipe) {
        refuse("%1 is larger than %2, so it is not a recipe.", path, byteSize(largestRecipe));
    }
    file.resize(stream.gcount());
    return file;
}

} // namespace

Settings Recipe::resolve(const Schema& schema) const {
    try {
        return schema.resolve(settings);
    } catch (const Error& error) {
        const auto line = lines.find(error.field());
        refuse("%1: %2", line != lines.end() ? place(source, line->second) : source, error.what());
    }
}

Recipe parseRecipe(std::string_view file, const std::string& source) {
    toml::table table;
    try {
        table = toml::parse(decodeText(file));
    } catch (const toml::parse_error& error) {
        refuse("%1: this is not valid TOML. %2.", place(source, error.source().begin.line),
               error.description());
    } catch (const Error& error) {
        refuse("%1 cannot be read: %2.", source, error.what());
    }
    Recipe recipe{.name = std::filesystem::path(source).stem(), .source = source};
    flatten(table, "", recipe);
    recipe.trainer = lowered(trimmed(takeText(recipe, "trainer")));
    recipe.description = takeText(recipe, "description");
    if (recipe.trainer.empty()) {
        refuse("%1 names no trainer. Put a line such as trainer = \"ppo\" before its first [section].",
               source);
    }
    return recipe;
}

const std::vector<Recipe>& builtinRecipes() {
    static const std::vector<Recipe> recipes = [] {
        const std::vector<std::pair<std::string, std::string_view>> files = {
#include "builtin_recipes.inc"
        };
        std::vector<Recipe> parsed;
        parsed.reserve(files.size());
        for (const auto& [name, file] : files) {
            parsed.push_back(parseRecipe(file, name));
        }
        // The one to try first leads the list, and the trainers follow from the best known on.
        std::ranges::stable_sort(parsed, {}, [](const Recipe& recipe) {
            constexpr std::array<std::string_view, 7> order = {"ppo",      "dqn", "c51", "sac",
                                                               "selfplay", "bcq", "bc"};
            return recipe.name == "ppo-drone" ? -1 : std::ranges::find(order, recipe.trainer) - order.begin();
        });
        return parsed;
    }();
    return recipes;
}

Recipe loadRecipe(const std::string& nameOrPath) {
    std::vector<std::string> names;
    for (const Recipe& recipe : builtinRecipes()) {
        if (recipe.name == nameOrPath) {
            return recipe;
        }
        names.push_back(recipe.name);
    }
    std::error_code ignored;
    if (nameOrPath.find_first_of("./") == std::string::npos &&
        !std::filesystem::exists(nameOrPath, ignored)) {
        refuse("There is no recipe '%1'.%2 The built-in ones are %3.", nameOrPath,
               suggestion(nameOrPath, names), joined(names));
    }
    if (const std::filesystem::path path = nameOrPath; lowered(path.extension().string()) == ".py") {
        return {.name = path.stem(),
                .source = nameOrPath,
                .trainer = "script",
                .settings = {{"script.path", nameOrPath}}};
    }
    Recipe recipe = parseRecipe(readRecipeFile(nameOrPath), nameOrPath);
    recipe.folder = std::filesystem::path(nameOrPath).parent_path();
    return recipe;
}

} // namespace espalier
