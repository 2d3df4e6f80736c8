#pragma once

#include "engine/core/recipe.h"
#include "engine/store/files.h"

namespace espalier::test {

/// The built-in recipes whose trainer is PPO, with or without self-play.
std::vector<Recipe> ppoRecipes();

/// Assignments that make a built-in recipe's networks, batches and data small. An iteration then has 32
/// steps, or with PPO 128. What data it needs is written into `folder`.
std::string shrunk(const Recipe& recipe, const Path& folder);

} // namespace espalier::test
