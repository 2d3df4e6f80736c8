#pragma once

#include "engine/run/loop/loop.h"

namespace espalier::run {

/// What a run needs to train, once the queue lets it.
struct Turn {
    history::Run run;
    std::optional<std::int64_t> until;
    std::string failure; ///< If there is one, the run fails with it at once.
    std::vector<std::shared_ptr<const void>> inputs;
    std::shared_ptr<void> standby;
};

/// Trains the run on the calling thread, on the device that its head names, and records how it ended. It does
/// not throw. A run that has given way is queued again with a new segment, which `turn.run` then has.
Outcome takeTurn(const history::Workspace& shared, const Registry& registry, Turn& turn, Control& control,
                 bool notifies);

} // namespace espalier::run
