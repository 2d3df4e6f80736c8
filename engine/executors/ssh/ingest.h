#pragma once

#include "engine/executors/api/job_records.h"
#include "engine/executors/ssh/address.h"

#include <set>

namespace espalier::ssh {

/// A job, as far as its updates are concerned.
struct JobScope {
    Id job;
    RunId run;
    history::Segment standIn;
    Address address;
    std::set<SegmentId> segments; ///< Those that the job has opened so far.
};

/// Stores an update, and adds to the scope's segments. Call it in a transaction. The update can only go on
/// from the job's start: one that touches anything else is a Fault::Damage. No command and no checkpoint of
/// it is trusted. Returns whether the list of checkpoints has changed.
bool ingest(history::Catalog& catalog, JobScope& scope, executors::JobUpdate update);

} // namespace espalier::ssh
