#pragma once

#include "engine/history/runs/annotations.h"
#include "engine/sweep/definition.h"

// Sweeps in the catalog.
namespace espalier::sweep {

struct Sweep {
    Id id;
    std::string name;
    SweepDefinition definition;
    std::int64_t generation = 0; ///< How many selections have been made.
    history::RunState state = history::RunState::Stopped;
    std::string note = {};
    bool stopRequested = false;

    /// The step at which this generation ends.
    [[nodiscard]] std::int64_t target() const;
};

/// This value of `sweeps.stop_requested` means that another process is to go on with the sweep.
inline constexpr std::int64_t stopToDetach = 2;

struct Member {
    std::int64_t number = 0;
    Settings point;          ///< The member's values of the settings that the sweep varies.
    CheckpointId donor = {}; ///< The checkpoint that the member is cloned from, if any.
    RunId run = {};          ///< Empty until the member is launched.
    bool ended = false;      ///< A selection has replaced or dropped the member.
};

/// Lists the sweeps, the oldest first.
std::vector<Sweep> listSweeps(history::Workspace& workspace);
std::optional<Sweep> findSweep(history::Workspace& workspace, std::string_view name);
Sweep requireSweep(history::Workspace& workspace, const std::string& name);
enum class Members : bool { All, Going };
std::vector<Member> membersOf(history::Catalog& catalog, const Id& sweep, Members which = Members::All);

/// Refuses to resume, on its own, a member of a sweep that has not finished. That goes for a member that the
/// sweep has ended too, because the sweep still ranks it and may delete its checkpoints.
void requireOutsideSweep(history::Catalog& catalog, const history::Run& run);

void insertMember(history::Catalog& catalog, const Id& sweep, const Member& member);

/// Refuses a sweep that is running or has finished.
void requireResumable(const Sweep& sweep);

/// Asks a sweep to stop. Refuses a sweep that is not running.
void requestSweepStop(history::Workspace& workspace, const Sweep& sweep);

/// Applies `edit` to all of the sweep's runs. A project also takes the runs that are still to come.
void editSweep(history::Workspace& workspace, const Sweep& sweep, const history::Edit& edit);

/// Deletes a sweep together with its runs.
void deleteSweep(history::Workspace& workspace, const Sweep& sweep, bool evenPinned);

} // namespace espalier::sweep
