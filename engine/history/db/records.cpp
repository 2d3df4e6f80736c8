#include "engine/history/db/records.h"

#include "engine/core/error.h"

#include <algorithm>
#include <array>

namespace espalier::history {
namespace {

constexpr std::array<std::string_view, 6> stateNames = {"queued",   "running",     "stopped",
                                                        "finished", "interrupted", "failed"};

} // namespace

std::string_view stateName(RunState state) {
    return stateNames.at(static_cast<std::size_t>(state));
}

RunState stateNamed(std::string_view name) {
    const auto* found = std::ranges::find(stateNames, name);
    if (found == stateNames.end()) {
        fail(Fault::Damage, "A run has the unknown state '%1'.", name);
    }
    return static_cast<RunState>(found - stateNames.begin());
}

std::string whyUnresumable(const Settings& settings) {
    const auto found = settings.find(unresumableKey);
    return found != settings.end() ? valueText(found->second) : std::string();
}

std::optional<std::int64_t> Run::length() const {
    const std::int64_t steps = settings.integer("steps");
    return steps != unknownLength ? std::optional(steps) : std::nullopt;
}

} // namespace espalier::history
