#pragma once

#include "engine/core/id.h"
#include "engine/store/files.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

// The order and the reservations that all of a user's processes on this machine share.
namespace espalier::run {

/// What a run takes. Devices go by DeviceInfo::id here, because processes may number their GPUs differently.
struct Claim {
    std::vector<std::string> devices; ///< Where it trains, or is expected to.
    double slots = 1; ///< On each device. Less than one for a small run that shares its kernel launches.
    double bytes = 0; ///< On each device.
    std::vector<std::string> alternatives = {}; ///< All devices that give the same bits, if it may choose.

    [[nodiscard]] bool isSmall() const { return slots > 0 && slots < 1; }
    bool operator==(const Claim&) const = default;
};

/// A run that waits or trains.
struct Reservation {
    SegmentId segment;
    std::string name;
    std::int64_t member = 0; ///< The LedgerFile::member() of the process that has the run.
    Claim claim;
    bool training = false;
    bool urgent = false;    ///< It waits, and may displace others.
    bool yields = false;    ///< It trains, and is to give its place to an urgent run.
    std::string stays = {}; ///< Why it cannot be displaced; empty if that may be possible.
    bool displaced = false; ///< It waits because it has given way.

    bool operator==(const Reservation&) const = default;
};

struct Capacity {
    std::int64_t slots = 1;
    std::int64_t freeWhenIdle = 0; ///< The free bytes before the runs that are training there began.
    std::int64_t free = 0;
    std::int64_t total = 0; ///< 0 for the CPU, whose memory is often full of what can be swapped out.
};

/// The number of slots that a user has chosen for a device. It holds while its member lives.
struct ChosenSlots {
    std::int64_t member = 0;
    std::int64_t slots = 1;

    bool operator==(const ChosenSlots&) const = default;
};

struct Ledger {
    std::vector<Reservation> runs; ///< The waiting ones stand in the order in which they are served.
    std::map<std::string, Capacity> devices;
    std::map<std::string, ChosenSlots> chosen;
};

/// One process's access to a ledger, for one thread at a time.
///
/// The file is replaced whole, and is never flushed, since it means nothing after a restart. A member holds a
/// lock for as long as it lives, and what a dead member has entered is dropped. Each member knows its own
/// runs, and enters them again if the file is lost.
class LedgerFile {
public:
    /// Opens the machine's ledger, or the one that ESPALIER_QUEUE names.
    static LedgerFile shared();

    /// A ledger that is in memory, and has no other member.
    LedgerFile() = default;

    [[nodiscard]] std::int64_t member() const { return member_; }

    /// Why the last call could not use the file, and so knew only this member's runs. Usually empty.
    [[nodiscard]] const std::string& trouble() const { return trouble_; }

    /// Whether the file lacks the last change, because it could not be written.
    [[nodiscard]] bool isBehind() const { return presence_ && !trouble_.empty(); }

    const Ledger& read();

    /// Lets `change` alter the ledger, while no other process can. If it throws, nothing is written.
    void update(const std::function<void(Ledger&)>& change);

    /// Whether the ledger has been written, or a member has died, since the last call of the two above.
    [[nodiscard]] bool hasNews() const;

    /// Whether that member's process is stopped, as by Ctrl-Z, and so cannot begin a run.
    [[nodiscard]] static bool isSuspended(std::int64_t member);

private:
    void join();
    void load();
    void store();
    [[nodiscard]] bool isAlive(std::int64_t member) const;
    [[nodiscard]] std::int64_t revisionOnDisk() const;

    Path folder_;
    std::int64_t member_ = 1;
    std::unique_ptr<store::Descriptor> presence_;
    std::string trouble_;
    Ledger ledger_;
    std::int64_t revision_ = 0;
};

} // namespace espalier::run
