#include "engine/history/checkpoints/retention.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace espalier::history {
namespace {

using Indices = std::vector<std::size_t>;
using Candidates = std::span<const Candidate>;

// Each rule returns the indices of the candidates that it keeps, the most valuable first.

Indices last(Candidates candidates, std::int64_t count) {
    Indices kept(std::min<std::size_t>(candidates.size(), count));
    std::iota(kept.rbegin(), kept.rend(), candidates.size() - kept.size());
    return kept;
}

Indices best(Candidates candidates, const RetentionPolicy& policy) {
    std::vector<Score> scores(candidates.size());
    std::ranges::transform(candidates, scores.begin(), &Candidate::score);
    return policy.ranking.order(scores, policy.keepBest);
}

/// The first checkpoint in each interval of `width` steps, from interval `from` on. Intervals are
/// aligned to absolute steps, so a later checkpoint never changes which one is first.
Indices firstInEach(Candidates candidates, std::int64_t width, std::int64_t from) {
    Indices kept;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const std::int64_t interval = candidates[i].step / width;
        if (interval >= from && (i == 0 || candidates[i - 1].step / width != interval)) {
            kept.push_back(i);
        }
    }
    std::ranges::reverse(kept);
    return kept;
}

Indices milestones(Candidates candidates, std::int64_t every, std::int64_t originStep) {
    return every > 0 ? firstInEach(candidates, every, originStep / every + 1) : Indices();
}

/// For every power of two, the first checkpoint in each of the newest `density` intervals of that
/// width: the gaps double as the distance from the newest checkpoint does.
Indices thinned(Candidates candidates, std::int64_t density) {
    Indices kept;
    for (int power = 62; density > 0 && !candidates.empty() && power >= 0; --power) {
        const std::int64_t width = std::int64_t{1} << power;
        for (const std::size_t i :
             firstInEach(candidates, width, candidates.back().step / width - density + 1)) {
            if (std::ranges::find(kept, i) == kept.end()) {
                kept.push_back(i);
            }
        }
    }
    return kept;
}

/// What each rule keeps, from the most valuable rule down.
std::array<std::pair<KeptFor, Indices>, 4> applyRules(Candidates candidates, const RetentionPolicy& policy,
                                                      std::int64_t originStep) {
    return {{{KeptFor::Best, best(candidates, policy)},
             {KeptFor::Last,
              last(candidates, std::max<std::int64_t>(policy.keepLast, policy.keepNewest ? 1 : 0))},
             {KeptFor::Milestone, milestones(candidates, policy.milestoneSteps, originStep)},
             {KeptFor::Thinned, thinned(candidates, policy.keepThinned)}}};
}

/// Sums the sizes of chunks, counting each once.
class Usage {
public:
    void add(const Candidate& candidate) {
        for (const auto& [hash, size] : candidate.chunks) {
            bytes_ += users_[hash]++ == 0 ? size : 0;
        }
    }

    [[nodiscard]] std::int64_t bytes() const { return bytes_; }

private:
    std::map<Hash, int> users_;
    std::int64_t bytes_ = 0;
};

/// Keeps checkpoints in order of value until one exceeds the disk budget. That one and the rest expire.
void applyBudget(Candidates candidates, const RetentionPolicy& policy, const Indices& byValue,
                 Verdict& verdict) {
    Usage usage;
    std::vector<bool> fits(candidates.size());
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Candidate& candidate = candidates[i];
        fits[i] = candidate.pinned || candidate.forked || candidate.inUse ||
                  (policy.keepNewest && i + 1 == candidates.size());
        if (fits[i]) {
            usage.add(candidate);
        }
    }
    verdict.protectedBytes = usage.bytes() > policy.maxBytes ? usage.bytes() : 0;
    for (const std::size_t i : byValue) {
        usage.add(candidates[i]);
        if (usage.bytes() > policy.maxBytes) {
            break;
        }
        fits[i] = true;
    }
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (!fits[i]) {
            verdict.reasons[i].clear();
        }
    }
}

} // namespace

std::string_view reasonName(KeptFor reason) {
    constexpr std::array<std::string_view, 7> names = {"last", "best", "milestone", "thinned",
                                                       "pin",  "fork", "in-use"};
    return names.at(static_cast<std::size_t>(reason));
}

RetentionPolicy RetentionPolicy::of(const Settings& settings) {
    return {.keepLast = settings.integer("checkpoint.keep_last"),
            .keepBest = settings.integer("checkpoint.keep_best"),
            .milestoneSteps = settings.integer("checkpoint.keep_every_steps"),
            .keepThinned = settings.integer("checkpoint.keep_thinned"),
            .maxBytes = settings.integer("checkpoint.max_bytes"),
            .ranking = Ranking::of(settings)};
}

std::vector<bool> keptByRules(Candidates candidates, const RetentionPolicy& policy, std::int64_t originStep) {
    std::vector<bool> kept(candidates.size(), policy.keepLast >= std::ssize(candidates));
    if (policy.keepLast < std::ssize(candidates)) {
        for (const auto& [reason, indices] : applyRules(candidates, policy, originStep)) {
            std::ranges::for_each(indices, [&](std::size_t i) { kept[i] = true; });
        }
    }
    return kept;
}

Verdict retain(Candidates candidates, const RetentionPolicy& policy, std::int64_t originStep) {
    Verdict verdict{.reasons = std::vector<std::vector<KeptFor>>(candidates.size())};
    Indices byValue;
    for (const auto& [reason, kept] : applyRules(candidates, policy, originStep)) {
        for (const std::size_t i : kept) {
            verdict.reasons[i].push_back(reason);
        }
        byValue.insert(byValue.end(), kept.begin(), kept.end());
    }

    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Candidate& candidate = candidates[i];
        for (const auto& [applies, reason] : {std::pair{candidate.pinned, KeptFor::Pin},
                                              {candidate.forked, KeptFor::Fork},
                                              {candidate.inUse, KeptFor::InUse}}) {
            if (applies) {
                verdict.reasons[i].push_back(reason);
            }
        }
        std::ranges::sort(verdict.reasons[i]);
    }
    if (policy.maxBytes > 0) {
        applyBudget(candidates, policy, byValue, verdict);
    }
    return verdict;
}

} // namespace espalier::history
