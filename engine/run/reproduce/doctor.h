#pragma once

#include "engine/run/plan/launch.h"

namespace espalier::run {

struct Diagnosis {
    std::vector<std::string> causes; ///< Why a resume is not exact. Each begins with a variable's name.
    std::int64_t resumedAt = 0;
    std::int64_t steps = 0; ///< How far both runs trained.

    [[nodiscard]] bool exact() const { return causes.empty(); }
    [[nodiscard]] std::string text() const;
};

/// Trains a script's first steps straight and again through a resume, in a workspace that is thrown away.
/// `options.until` says how many, and by default there are 20 iterations. The run never reaches its end, so
/// the code after its loop does not run. Fails if the script does.
Diagnosis diagnose(const Registry& registry, const Recipe& recipe, const LaunchOptions& options);

} // namespace espalier::run
