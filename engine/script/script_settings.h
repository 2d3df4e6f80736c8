#pragma once

#include "engine/run/api/trainer.h"

namespace espalier::script {

/// The default of `steps` for a script that declares none.
inline constexpr std::int64_t usualSteps = 10'000;

inline constexpr const char* hangKey = "script.hang_seconds";

/// One setting as a script declares it.
struct Declaration {
    std::string key;
    Value fallback;
    std::string help = {};
    std::vector<std::string> choices = {};
};

using Defaults = std::vector<Declaration>; ///< In the order of declaration.

/// The settings of a script that declares these defaults. With nullopt, the schema is open: the script's own
/// settings were checked when the run was planned.
Schema scriptSchema(const std::optional<Defaults>& defaults);

/// Intervals that suit a run of this length, since a script's step may take a microsecond or a minute.
Settings intervalsFor(std::int64_t steps);

} // namespace espalier::script
