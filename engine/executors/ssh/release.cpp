#include "engine/executors/ssh/release.h"

#include "engine/executors/ssh/link.h"
#include "engine/history/checkpoints/remote_copies.h"

namespace espalier::ssh {
namespace {

constexpr double shortestPauseSeconds = 600;
constexpr double longestPauseSeconds = 7 * 24 * 3600;

/// The ids of the checkpoints and the runs, by place.
std::map<std::string, std::vector<std::string>> unwantedCopies(history::Catalog& catalog) {
    std::map<std::string, std::vector<std::string>> unwanted;
    for (history::Catalog::Rows row =
             catalog.query("SELECT place, checkpoint FROM remote_copies r WHERE retry <= ? AND"
                           " ((SELECT status FROM checkpoints WHERE id = r.checkpoint) = ? OR"
                           " (SELECT deleted FROM runs WHERE id = r.checkpoint))",
                           wallTime(), history::Checkpoint::Status::Pruned);
         row.next();) {
        const std::string place = row.text();
        unwanted[place].push_back(row.text());
    }
    return unwanted;
}

/// A try at a machine that is gone holds up a command, so the pause grows with the time since it was last
/// used.
double pauseAfterFailure(history::Catalog& catalog, const Address& address) {
    history::Catalog::Rows row = catalog.query(
        "SELECT max(coalesce(c.created, r.created)) FROM remote_copies LEFT JOIN checkpoints c ON"
        " c.id = checkpoint LEFT JOIN runs r ON r.id = checkpoint WHERE machine = ?",
        address.machine());
    return std::clamp(row.next() ? wallTime() - row.real() : 0, shortestPauseSeconds, longestPauseSeconds);
}

void release(history::Workspace& workspace, const Address& address, const std::vector<std::string>& ids,
             double pause) {
    history::Catalog& catalog = workspace.catalog();
    std::set<std::string> gone;
    try {
        ByteWriter arguments;
        putTexts(arguments.putText(senderOf(workspace)), ids);
        withAgent(address, [&](Link& link) {
            const std::string answer = link.call(Call::Release, arguments);
            ByteReader in(answer);
            std::ranges::move(takeTexts(in), std::inserter(gone, gone.end()));
        });
    } catch (const Error&) {
        pause = pauseAfterFailure(catalog, address);
    }
    workspace.writeEvenIfFull(
        [&] {
            for (const std::string& id : ids) {
                if (gone.contains(id)) {
                    history::dropRemoteCopy(catalog, id, address.machine());
                }
                catalog.run("UPDATE remote_copies SET retry = ? WHERE checkpoint = ? AND machine = ?",
                            wallTime() + pause, id, address.machine());
            }
        },
        history::Catalog::Durable::No);
}

} // namespace

bool hasUnwanted(history::Catalog& catalog) {
    return !unwantedCopies(catalog).empty();
}

void releaseUnwanted(history::Workspace& workspace, bool jobsAreOpen) {
    for (const auto& [place, ids] : unwantedCopies(workspace.catalog())) {
        // Without an open job, a checkpoint that stays is held only by a process that is about to end.
        release(workspace, Address::parse(place), ids, jobsAreOpen ? shortestPauseSeconds : 1);
    }
}

void releaseSoon(history::Catalog& catalog, const Address& address) {
    catalog.run("UPDATE remote_copies SET retry = 0 WHERE retry > 0 AND machine = ?", address.machine());
}

} // namespace espalier::ssh
