#pragma once

#include "engine/history/series/ranking.h"

// Which checkpoints to keep: a pure function of the catalog's contents and the policy.
namespace espalier::history {

enum class KeptFor : std::uint8_t { Last, Best, Milestone, Thinned, Pin, Fork, InUse };

std::string_view reasonName(KeptFor reason);

struct RetentionPolicy {
    std::int64_t keepLast = 0;
    std::int64_t keepBest = 0;
    std::int64_t milestoneSteps = 0;
    std::int64_t keepThinned = 0;
    std::int64_t maxBytes = 0;
    Ranking ranking;
    bool keepNewest = true; ///< False only for a deleted run.

    static RetentionPolicy of(const Settings& settings);

    bool operator==(const RetentionPolicy&) const = default;
};

/// A valid checkpoint of one run, with the facts that retention needs.
struct Candidate {
    std::int64_t step = 0;
    Score score;
    bool pinned = false;
    bool forked = false;
    bool inUse = false;
    std::vector<std::pair<Hash, std::int64_t>> chunks = {}; ///< With sizes; needed only under a disk budget.
};

struct Verdict {
    /// The reasons to keep each candidate. They are empty for a candidate that is to be pruned.
    std::vector<std::vector<KeptFor>> reasons;

    /// The size of the checkpoints that are always kept, if it exceeds the disk budget; else 0.
    std::int64_t protectedBytes = 0;
};

/// `candidates` are oldest first, and all after `originStep` or at step 0.
Verdict retain(std::span<const Candidate> candidates, const RetentionPolicy& policy, std::int64_t originStep);

/// Which candidates retain() keeps for their steps and scores, before the disk budget.
std::vector<bool> keptByRules(std::span<const Candidate> candidates, const RetentionPolicy& policy,
                              std::int64_t originStep);

} // namespace espalier::history
