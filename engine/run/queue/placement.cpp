#include "engine/run/queue/placement.h"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace espalier::run {
namespace {

/// A GPU with less than this share of its memory free counts as full. A script does not say what it needs.
constexpr double leastFreeShare = 0.1;

/// A device, with what has been promised of it.
struct Load {
    Capacity capacity;
    double slots = 0;
    double bytes = 0;
    bool reserved = false; ///< For a run that waits.

    void add(const Claim& claim, double times = 1) {
        slots += times * std::min(claim.slots, static_cast<double>(capacity.slots));
        bytes += times * claim.bytes;
    }

    [[nodiscard]] bool isIdle() const { return slots < 1e-9; }

    [[nodiscard]] bool isFull(std::int64_t free) const {
        return static_cast<double>(free) < leastFreeShare * static_cast<double>(capacity.total);
    }

    /// Whether the programs outside the queue leave room for the claim.
    [[nodiscard]] bool everFits(const Claim& claim) const {
        return claim.bytes <= static_cast<double>(capacity.freeWhenIdle) && !isFull(capacity.freeWhenIdle);
    }

    [[nodiscard]] bool admits(const Claim& claim) const {
        Load after = *this;
        after.add(claim);
        return !reserved && (isIdle() || (after.slots <= static_cast<double>(capacity.slots) + 1e-9 &&
                                          after.bytes <= static_cast<double>(capacity.freeWhenIdle) &&
                                          !isFull(capacity.free)));
    }
};

class Loads {
public:
    explicit Loads(const Ledger& ledger) {
        for (const auto& [id, capacity] : ledger.devices) {
            loads_[id].capacity = capacity;
        }
        for (const auto& [id, chosen] : ledger.chosen) {
            loads_[id].capacity.slots = chosen.slots;
        }
    }

    Load& operator[](const std::string& device) { return loads_[device]; }

    void add(const Claim& claim) {
        for (const std::string& device : claim.devices) {
            loads_[device].add(claim);
        }
    }

    /// As many of the claim's possible devices as it needs, those with the greatest `merit`.
    template <class Merit>
    std::vector<std::string> best(const Claim& claim, Merit merit) {
        if (claim.alternatives.empty()) {
            return claim.devices;
        }
        std::vector<std::string> devices = claim.alternatives;
        std::ranges::stable_sort(devices, std::greater(), [&](const std::string& device) {
            return std::tuple(loads_[device].everFits(claim), merit(device));
        });
        devices.resize(std::min(devices.size(), claim.devices.size()));
        return devices;
    }

    /// With `stays`, the devices that the claim has are kept if they admit it.
    std::vector<std::string> soonest(const Claim& claim, bool stays) {
        return best(claim, [&](const std::string& device) {
            const Load& load = loads_[device];
            const bool admits = load.admits(claim);
            return std::tuple(admits, stays && admits && std::ranges::count(claim.devices, device) > 0,
                              !load.reserved, -load.slots / static_cast<double>(load.capacity.slots),
                              static_cast<double>(load.capacity.freeWhenIdle) - load.bytes);
        });
    }

private:
    std::map<std::string, Load> loads_;
};

using Victims = std::vector<Reservation*>;

/// The first of `candidates` that have to leave the device for the claim to begin. Nothing if all are too
/// few.
std::optional<Victims> victimsOn(const std::string& device, Load load, const Claim& claim,
                                 const Victims& candidates) {
    Victims victims;
    for (Reservation* run : candidates) {
        if (!load.admits(claim) && std::ranges::count(run->claim.devices, device) > 0) {
            load.add(run->claim, -1);
            victims.push_back(run);
        }
    }
    return load.admits(claim) ? std::optional(victims) : std::nullopt;
}

/// Marks the runs that are to yield to the claim, and returns its devices. Nothing if it cannot be done.
std::optional<std::vector<std::string>> makeRoom(Loads& loads, const Claim& claim,
                                                 const Victims& candidates) {
    std::vector<std::string> devices = loads.best(claim, [&](const std::string& device) {
        const std::optional<Victims> victims = victimsOn(device, loads[device], claim, candidates);
        const auto first =
            std::ranges::find(candidates, victims && !victims->empty() ? victims->front() : nullptr);
        return std::tuple(victims.has_value(), -std::ssize(victims.value_or(Victims())),
                          candidates.begin() - first);
    });
    Victims all;
    for (const std::string& device : devices) {
        const std::optional<Victims> victims = victimsOn(device, loads[device], claim, candidates);
        if (!victims) {
            return std::nullopt;
        }
        all.insert(all.end(), victims->begin(), victims->end());
    }
    std::ranges::for_each(all, [](Reservation* run) { run->yields = true; });
    return devices;
}

} // namespace

std::vector<std::string> placeAmong(const Ledger& ledger, const Claim& wanted) {
    Loads loads(ledger);
    std::ranges::for_each(ledger.runs, [&](const Reservation& run) { loads.add(run.claim); });
    return loads.soonest(wanted, false);
}

std::vector<std::size_t> admit(Ledger& ledger, const std::function<bool(std::int64_t member)>& isAbsent) {
    Loads loads(ledger);
    std::map<std::int64_t, bool> known;
    const auto absent = [&](const Reservation& run) {
        const auto [found, added] = known.try_emplace(run.member);
        found->second = added ? isAbsent(run.member) : found->second;
        return found->second;
    };
    Victims candidates;
    for (Reservation& run : std::views::reverse(ledger.runs)) {
        if (run.training) {
            loads.add(run.claim);
        }
        if (run.training && run.stays.empty() && !absent(run)) {
            candidates.push_back(&run);
        }
    }
    // A run that has been asked before may be saving already.
    std::ranges::stable_partition(candidates, &Reservation::yields);
    std::ranges::for_each(ledger.runs, [](Reservation& run) { run.yields = false; });

    std::vector<std::size_t> admitted;
    for (std::size_t place = 0; place < ledger.runs.size(); ++place) {
        Reservation& run = ledger.runs[place];
        if (run.training || absent(run)) {
            continue;
        }
        std::vector<std::string> devices = loads.soonest(run.claim, true);
        if (std::ranges::all_of(devices,
                                [&](const std::string& each) { return loads[each].admits(run.claim); })) {
            if (!std::ranges::is_permutation(devices, run.claim.devices)) {
                run.claim.devices = devices;
            }
            loads.add(run.claim);
            admitted.push_back(place);
            continue;
        }
        if (run.urgent) {
            const std::optional<std::vector<std::string>> cleared = makeRoom(loads, run.claim, candidates);
            if (!cleared) {
                // Those that have given way to it in vain go on first.
                run.urgent = false;
                std::ranges::stable_partition(
                    ledger.runs.begin() + static_cast<std::ptrdiff_t>(place), ledger.runs.end(),
                    [](const Reservation& each) { return each.displaced || each.urgent || each.training; });
                return admit(ledger, isAbsent);
            }
            devices = *cleared;
        }
        std::ranges::for_each(devices, [&](const std::string& each) { loads[each].reserved = true; });
    }
    return admitted;
}

void moveTo(Ledger& ledger, const SegmentId& segment, std::int64_t position) {
    std::vector<Reservation>& runs = ledger.runs;
    if (const auto found = std::ranges::find(runs, segment, &Reservation::segment); found != runs.end()) {
        Reservation moved = std::move(*found);
        runs.erase(found);
        runs.insert(std::ranges::find_if(
                        runs, [&](const Reservation& run) { return !run.training && --position <= 0; }),
                    std::move(moved));
    }
}

} // namespace espalier::run
