#pragma once

#include "engine/sweep/records.h"
#include "engine/sweep/trial.h"

namespace espalier::sweep {

struct Standing {
    Member member;
    history::Run run;     ///< Empty until the member is launched.
    history::Score score; ///< The newest score; none if the run has failed or been deleted.
};

/// The members that are still in the sweep, the best first, and then the ended members, those that lasted
/// longest first. A clone has no score here until it has recorded one of its own.
std::vector<Standing> standingsOf(history::Workspace& workspace, const Sweep& sweep);

Standing standingOf(history::Workspace& workspace, const history::Ranking& ranking, const Member& member);

/// Sorts by Ranking::order(), and puts the members without a finite score last.
std::vector<Standing> ranked(const history::Ranking& ranking, const std::vector<Standing>& standings);

/// A run as a trial. It has a result once it has finished or been dropped. Where all runs are compared at one
/// step, as in `generations`, any score counts.
Trial trialOf(const history::Run& run, const history::Score& score, Settings point, bool generations);

/// The range of steps in a lineage that one member trained.
struct Ancestor {
    RunId run;
    std::int64_t from = 0;
    std::int64_t to = 0;
    Settings point;
};

/// The members that trained `member`'s lineage, the oldest first and `member` itself last.
std::vector<Ancestor> ancestryOf(const std::vector<Standing>& standings, const Standing& member);

} // namespace espalier::sweep
