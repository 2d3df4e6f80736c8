#include "engine/run/queue/order.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"
#include "engine/run/queue/placement.h"

#include <algorithm>
#include <set>
#include <thread>

namespace espalier::run {
namespace {

Reservation& waiting(Ledger& ledger, const SegmentId& head, const std::string& name) {
    const auto found = std::ranges::find(ledger.runs, head, &Reservation::segment);
    if (found == ledger.runs.end() || found->training) {
        throwInvalid("'%1' does not wait in this machine's queue.", name);
    }
    return *found;
}

/// Why the runs that are in the way of `wanted` stay.
std::string obstaclesTo(const Ledger& ledger, const Claim& wanted) {
    const std::vector<std::string>& devices =
        wanted.alternatives.empty() ? wanted.devices : wanted.alternatives;
    std::vector<std::string> lines;
    for (const Reservation& run : ledger.runs) {
        if (run.training &&
            std::ranges::find_first_of(run.claim.devices, devices) != run.claim.devices.end()) {
            lines.push_back(
                !run.stays.empty() ? i18n("'%1' would not resume exactly: %2", run.name, run.stays)
                : LedgerFile::isSuspended(run.member) ? i18n("The process of '%1' is suspended.", run.name)
                                                      : "");
        }
    }
    std::erase(lines, std::string());
    return joined(lines, "\n");
}

} // namespace

std::map<SegmentId, std::int64_t> positionsIn(const Ledger& ledger) {
    std::map<SegmentId, std::int64_t> positions;
    for (const Reservation& run : ledger.runs) {
        if (!run.training) {
            positions.emplace(run.segment, std::ssize(positions) + 1);
        }
    }
    return positions;
}

std::vector<QueuedRun> listQueue(history::Workspace& workspace) {
    LedgerFile file = LedgerFile::shared();
    const std::map<SegmentId, std::int64_t> positions = positionsIn(file.read());
    std::vector<QueuedRun> listed;
    for (const RunId& id : history::firstColumn<RunId>(workspace.catalog().query(
             "SELECT id FROM runs WHERE state IN ('queued', 'running') ORDER BY rowid"))) {
        if (history::Run run = history::findRun(workspace, id).value_or(history::Run()); run.active()) {
            const auto found = positions.find(run.head.id);
            const bool waits = found != positions.end() && run.state == history::RunState::Queued;
            listed.push_back({std::move(run), waits ? std::optional(found->second) : std::nullopt});
        }
    }
    std::ranges::stable_sort(listed, {}, &QueuedRun::position);
    return listed;
}

std::optional<std::int64_t> positionOf(const history::Run& run) {
    LedgerFile file = LedgerFile::shared();
    const std::map<SegmentId, std::int64_t> positions = positionsIn(file.read());
    const auto found = positions.find(run.head.id);
    return found != positions.end() ? std::optional(found->second) : std::nullopt;
}

void moveInQueue(const SegmentId& head, const std::string& name, std::int64_t position) {
    if (position < 1) {
        throwInvalid("A position in the queue is counted from 1, so it cannot be %1.", position);
    }
    LedgerFile::shared().update([&](Ledger& ledger) {
        waiting(ledger, head, name).urgent = false;
        moveTo(ledger, head, position);
    });
}

std::string runNow(const SegmentId& head, const std::string& name, const std::function<bool()>& cancelled) {
    LedgerFile file = LedgerFile::shared();
    std::set<std::string> yielding;
    // Returns whether the run still waits.
    const auto follow = [&](const Ledger& ledger, Fault fault) {
        const auto run = std::ranges::find(ledger.runs, head, &Reservation::segment);
        const bool waits = run != ledger.runs.end() && !run->training;
        if (waits && !run->urgent) {
            fail(fault, "No run can give way to '%1', so it waits.\n%2", name,
                 obstaclesTo(ledger, run->claim));
        }
        for (const Reservation& other : ledger.runs) {
            if (other.yields) {
                yielding.insert(other.name);
            } else if (other.training) {
                yielding.erase(other.name);
            }
        }
        return waits;
    };
    file.update([&](Ledger& ledger) {
        waiting(ledger, head, name).urgent = true;
        moveTo(ledger, head, 1);
        admit(ledger, LedgerFile::isSuspended);
        follow(ledger, Fault::Request);
    });
    while (follow(file.read(), Fault::Work)) {
        if (cancelled()) {
            return {};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return yielding.empty() ? i18n("'%1' trains now.", name)
                            : i18n("'%1' trains now. Saved, and at the front of the queue: %2.", name,
                                   joined({yielding.begin(), yielding.end()}));
}

} // namespace espalier::run
