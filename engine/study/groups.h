#pragma once

#include "engine/study/variation.h"

namespace espalier::study {

/// In place of the keys to group by, this puts together the runs that differ only in their seed. Forks
/// that began at different steps stay apart.
inline const std::string overSeeds = ":seeds";

struct Group {
    Settings traits;                  ///< What its runs share, and what tells it from the other groups.
    std::string name;                 ///< The traits in few words: lr 1e-3, clip 0.2.
    std::vector<std::size_t> members; ///< Indices into the runs.
};

/// Groups the runs by their values of the settings in `by`. The groups are in the order of those values. A
/// side branch and a close-up only repeat a run, so they are in no group.
std::vector<Group> groupRuns(Runs runs, const std::vector<std::string>& by, const run::Registry& registry);

/// Turns what a user has typed into what groupRuns() takes. Each name is a setting's whole key or its last
/// parts, as lr for optimizer.lr. No names mean over seeds. Refuses a name that fits no setting, or several.
std::vector<std::string> groupingNamed(const std::vector<std::string>& names, Runs runs);

/// The last part of a key, or the whole key if another of `keys` ends in the same.
std::string shortKey(const std::string& key, const std::vector<std::string>& keys);

} // namespace espalier::study
