#pragma once

#include "engine/history/db/catalog.h"
#include "engine/study/variation.h"

namespace espalier::study {

/// In place of the keys to group by, this puts together the runs that differ only in their seed. Forks
/// that began at different steps stay apart, and so do runs that had different settings earlier.
inline const std::string overSeeds = ":seeds";

struct Group {
    Settings traits;                  ///< What its runs share, and what tells it from the other groups.
    std::string name;                 ///< The traits in few words: lr 1e-3, clip 0.2.
    std::vector<std::size_t> members; ///< Indices into the runs.
    bool repeatsSeed = false;         ///< Two of its runs are the same experiment with the same seed.
};

/// Remembers what it has read of the runs' pasts, so grouping again is quick.
class Grouper {
public:
    Grouper(history::Catalog& catalog, const run::Registry& registry)
        : catalog_(catalog), registry_(registry) {}

    /// Groups the runs by their values of the settings in `by`. The groups are in the order of those values.
    /// A side branch and a close-up only repeat a run, so they are in no group.
    std::vector<Group> operator()(Runs runs, const std::vector<std::string>& by);

private:
    /// The values that the run's line has given up, with their last steps: lr 1e-5 @ 8,192.
    const std::string& pastOf(const history::Run& run);

    history::Catalog& catalog_;
    const run::Registry& registry_;
    std::map<SegmentId, std::string> pasts_;
};

/// Turns what a user has typed into what a Grouper takes. Each name is a setting's whole key or its last
/// parts, as lr for optimizer.lr. No names mean over seeds. Refuses a name that fits no setting, or several.
std::vector<std::string> groupingNamed(const std::vector<std::string>& names, Runs runs);

/// The last part of a key, or the whole key if another of `keys` ends in the same.
std::string shortKey(const std::string& key, const std::vector<std::string>& keys);

} // namespace espalier::study
