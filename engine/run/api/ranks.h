#pragma once

#include "engine/core/settings.h"

namespace espalier::run {

inline constexpr const char* nprocKey = "script.nproc";
inline constexpr const char* nodesKey = "script.nodes";

/// The processes that train one run together, under torchrun.
struct Ranks {
    static constexpr std::int64_t most = 1024; ///< On a node, and of nodes.

    std::int64_t perNode = 0; ///< 0 for a run that is one plain process.
    std::int64_t nodes = 1;

    [[nodiscard]] std::int64_t count() const { return perNode * nodes; }

    /// What the settings ask for. A value that their schema will refuse counts as the default.
    static Ranks askedBy(const Settings& settings);

    /// What a segment with this fingerprint has.
    static Ranks of(const Settings& fingerprint);
    [[nodiscard]] Settings fingerprint() const;

    /// The ranks that this process can start. It has other nodes only within a Slurm job.
    [[nodiscard]] Ranks here() const;
};

} // namespace espalier::run
