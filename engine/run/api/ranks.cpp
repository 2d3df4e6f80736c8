#include "engine/run/api/ranks.h"

#include "engine/core/numbers.h"
#include "engine/process/command.h"

namespace espalier::run {
namespace {

std::int64_t countIn(const Settings& settings, const char* key, std::int64_t least) {
    const Value value = settings.contains(key) ? settings.value(key) : Value();
    const auto* text = std::get_if<std::string>(&value);
    const auto* number = std::get_if<std::int64_t>(&value);
    const std::int64_t count = number != nullptr ? *number
                               : text != nullptr ? parseInteger(*text).value_or(0)
                                                 : 0;
    return count > least && count <= Ranks::most ? count : least;
}

} // namespace

Ranks Ranks::askedBy(const Settings& settings) {
    const std::int64_t nodes = countIn(settings, nodesKey, 1);
    return {countIn(settings, nprocKey, nodes > 1 ? 1 : 0), nodes};
}

Ranks Ranks::of(const Settings& fingerprint) {
    return {countIn(fingerprint, "nproc", 0), countIn(fingerprint, "nodes", 1)};
}

Settings Ranks::fingerprint() const {
    Settings parts;
    if (perNode > 0) {
        parts["nproc"] = perNode;
    }
    if (nodes > 1) {
        parts["nodes"] = nodes;
    }
    return parts;
}

Ranks Ranks::here() const {
    const bool inJob = !process::variable("SLURMD_NODENAME").empty() &&
                       parseInteger(process::variable("SLURM_JOB_NUM_NODES")).value_or(1) >= nodes;
    return {perNode, inJob ? nodes : 1};
}

} // namespace espalier::run
