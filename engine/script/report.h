#pragma once

#include "engine/run/api/trainer.h"
#include "engine/script/connection.h"

#include <deque>

namespace espalier::script {

/// Two doubles, as the client sends them.
struct AtStep {
    double step;
    double value;
};

/// What the script did in a batch of iterations. Each value carries the step at which its iteration began.
struct Report {
    struct Series {
        std::string key;
        std::vector<AtStep> values;
        std::size_t next = 0;
    };

    Connection::Json message = {}; ///< Rank 0's.
    std::deque<AtStep> bounds;     ///< The step and the time after each iteration.
    std::vector<Series> series;    ///< In the order of the ranks, so that sums do not depend on their timing.
    std::vector<history::Artifact> artifacts;
    Settings derived = {}; ///< The settings that the script has worked out since its last report.
    std::vector<Connection::Json> imports = {}; ///< What each rank has imported since its last report.
    bool wantsCheckpoint = false;
    bool wantsStop = false;
    bool finishes = false;

    /// The values by key, each of which is made to begin with `prefix`.
    [[nodiscard]] run::Samples samples(const std::string& prefix) const;
};

/// Reads what follows one rank's message.
Report readReport(Connection& script, const Connection::Json& message, int rank = 0);

/// The next report of all ranks, as one. Meanwhile it holds the ranks' votes: after each iteration, they all
/// pause if one of them wants to.
Report receiveReport(Connection& script, Connection::Kinds kinds);

} // namespace espalier::script
