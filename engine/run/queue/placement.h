#pragma once

#include "engine/run/queue/ledger.h"

// Which devices a run goes to, when it may begin there, and which runs give way to it. These are pure
// functions of the ledger, so every process comes to the same answer.
namespace espalier::run {

/// The devices on which `wanted` can begin soonest, behind all runs of the ledger. It prefers a device with
/// room, then the least busy, then the one with the most free memory.
std::vector<std::string> placeAmong(const Ledger& ledger, const Claim& wanted);

/// Returns the places in `ledger.runs` of the waiting runs that may begin now, and gives them their devices.
///
/// A run that has to wait reserves devices, and no later run overtakes it there. So small runs cannot starve
/// one that needs several GPUs. A run that is alone on a device may always begin, so a run that can never fit
/// fails instead of waiting. For an urgent run, the fewest and newest runs are marked to yield. If those
/// that can yield are not enough, the run stops being urgent.
///
/// The waiting runs of a member for which `isAbsent` holds are passed over.
std::vector<std::size_t> admit(Ledger& ledger, const std::function<bool(std::int64_t member)>& isAbsent);

/// Puts a waiting run at this position among those that wait, counted from 1. A greater one means the last.
void moveTo(Ledger& ledger, const SegmentId& segment, std::int64_t position);

} // namespace espalier::run
