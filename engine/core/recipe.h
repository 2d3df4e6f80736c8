#pragma once

#include "engine/core/schema.h"

namespace espalier {

/// A TOML file of settings that names a trainer.
struct Recipe {
    std::string name;
    std::string source; ///< The file's path, or the name of a built-in recipe.
    std::string trainer;
    std::string description;
    Settings settings; ///< As written; not yet checked against the trainer's schema.
    std::map<std::string, int, std::less<>> lines = {};
    std::string folder = {};     ///< Where its relative paths begin; empty for the working folder.
    std::string copiedFrom = {}; ///< The segment that the settings come from, if they are a run's.

    /// Schema::resolve, with the file and the line in any refusal.
    [[nodiscard]] Settings resolve(const Schema& schema) const;
};

const std::vector<Recipe>& builtinRecipes();

/// A built-in recipe by name, or a file by path. A Python file is the recipe that runs it.
Recipe loadRecipe(const std::string& nameOrPath);

Recipe parseRecipe(std::string_view file, const std::string& source);

} // namespace espalier
