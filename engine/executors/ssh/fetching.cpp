#include "engine/executors/ssh/fetching.h"

#include "engine/executors/ssh/link.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/run/plan/remote.h"

namespace espalier::ssh {
namespace {

/// A job that was given up may have trained on, and pruned what is still listed here.
void dropPruned(history::Workspace& workspace, const Address& address, const RunId& run) {
    history::Catalog& catalog = workspace.catalog();
    std::set<std::string> listed;
    for (const history::Checkpoint& each : history::checkpointsOf(catalog, run, history::Records::WithData)) {
        listed.insert(each.id);
    }
    ByteWriter arguments;
    putTexts(arguments, {listed.begin(), listed.end()});
    withAgent(address, [&](Link& link) {
        const std::string answer = link.call(Call::Pruned, arguments);
        ByteReader in(answer);
        const std::vector<std::string> pruned = takeTexts(in);
        workspace.writeEvenIfFull([&] {
            for (const std::string& id : pruned) {
                if (listed.contains(id)) {
                    history::dropRemoteCopy(catalog, id, address.machine());
                }
            }
        });
    });
}

} // namespace

void fetch(history::Workspace& workspace, const history::Checkpoint& checkpoint, const std::string& place) {
    // The caller may be reading the catalog.
    history::Workspace own = workspace.connect();
    const Address address = Address::parse(place);
    try {
        try {
            withAgent(address, [&](Link& link) {
                link.call(Call::Get, ByteWriter().putText(checkpoint.id));
                receiveCheckpoint(link, own, checkpoint, [&](history::Checkpoint& record) {
                    record.run = history::requireData(own.catalog(), record.id).run;
                });
            });
        } catch (const RemoteError&) {
            dropPruned(own, address, checkpoint.run);
            throw;
        }
    } catch (const Error& error) {
        if (history::awayAt(own.catalog(), checkpoint.id).empty()) {
            fail(Fault::Work,
                 "The checkpoint at step %1 was only on %2, which has pruned it. The run's list of "
                 "checkpoints "
                 "is now up to date, so try again.",
                 checkpoint.step(), address.host);
        }
        // A Fault::Damage would have an older checkpoint taken in this one's place, and a Fault::Request
        // would have it passed over as pruned.
        throw Error(error.fault() == Fault::DiskFull ? Fault::DiskFull : Fault::Work,
                    i18n("The checkpoint at step %1 is on %2, and cannot be fetched. %3", checkpoint.step(),
                         run::machineOf(place), error.what()));
    }
}

} // namespace espalier::ssh
