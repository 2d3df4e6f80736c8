#include "engine/executors/ssh/submission.h"

#include "engine/core/encoding.h"
#include "engine/executors/ssh/collection.h"
#include "engine/executors/ssh/link.h"
#include "engine/executors/ssh/source.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/run/plan/opening.h"
#include "engine/run/plan/remote.h"

namespace espalier::ssh {
namespace {

void requireAccepted(const Address& address, const Settings& settings) {
    withAgent(address, [&](Link& link) {
        link.call(Call::Accept, ByteWriter().putText(address.text()).putText(toJson(settings)));
    });
}

/// Gives the other machine the source of the run's script, unless it has just that. Returns the script's path
/// there.
std::string sendSource(history::Catalog& catalog, const Address& address, const history::Segment& segment) {
    const std::optional<script::Provenance> planned = script::findProvenance(catalog, segment.id);
    if (!planned) {
        return {};
    }
    script::Provenance source{.script = planned->script,
                              .files = planned->files,
                              .commit = planned->commit,
                              .dirty = planned->dirty};
    addNearbySource(source, segment.settings.text("script.path"),
                    script::findProvenance(catalog, segment.parent));
    const std::string encoded = source.encode();
    std::string path;
    withAgent(address, [&](Link& link) {
        path = link.call(Call::Source, ByteWriter().put(Hash::of(encoded)));
        if (path.empty()) {
            link.sendChunk(store::ChunkKind::Manifest, Hash::of(encoded), bytesOf(encoded));
            path = link.receive();
        }
    });
    return path;
}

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

class SshExecutor final : public executors::Executor {
public:
    [[nodiscard]] std::string_view name() const override { return run::sshDevice; }

    void requireAcceptable(const std::string& device, const Settings& settings) const override {
        requireAccepted(Address::parse(device), settings);
    }

    history::Run submit(history::Workspace& workspace, run::Launch& launch) const override {
        const Address address = Address::parse(launch.segment.device);
        requireAccepted(address, launch.segment.settings);
        sendInputs(workspace, address, launch.segment);
        history::Catalog& catalog = workspace.catalog();
        const Id job = newId();
        // While this is held, no collector hands the job over too.
        const store::Descriptor submitting = workspace.lock(job);
        history::Run run;
        launch.segment.device = address.text();
        catalog.write(history::Catalog::Durable::Yes, [&] {
            run = run::openLaunch(workspace, launch);
            catalog.run("INSERT INTO jobs (id, run, segment, place, folder, number, requests) VALUES (?, ?, "
                        "?, ?, ?, ?, ?)",
                        job, run.id, run.head.id, address.withoutGpus().text(), address.folder, address.host,
                        executors::Requests{.settings = run.settings}.encode());
            history::assignOwner(catalog, run.id, job, address.host);
        });
        launch.inputs.clear();
        try {
            std::ranges::move(handOver(workspace, job, run), std::back_inserter(launch.notices));
            launch.notices.push_back(i18n("'%1' has gone to %2.", run.name, address.host));
        } catch (const Error& error) {
            launch.notices.push_back(i18n("%1 '%2' goes there as soon as a command or a window reaches it.",
                                          error.what(), run.name));
        }
        return run;
    }

    void collect(history::Workspace& workspace) const override { collectJobs(workspace); }

    [[nodiscard]] std::optional<executors::JobStanding> jobOf(history::Catalog& catalog,
                                                              const RunId& run) const override {
        return ssh::jobOf(catalog, run);
    }

    void abandon(history::Workspace& workspace, const RunId& run) const override {
        abandonJob(workspace, run);
    }
};

} // namespace

const executors::Executor& executor() {
    static const SshExecutor instance;
    return instance;
}

void sendInputs(history::Workspace& workspace, const Address& address, const history::Segment& segment) {
    history::Catalog& catalog = workspace.catalog();
    for (const history::Checkpoint& record : executors::inputsOf(catalog, segment)) {
        ByteWriter arguments;
        executors::putRecord(arguments, record);
        executors::put(
            arguments,
            sync::readFacts(catalog, history::findSegment(catalog, record.segment).value_or(segment)));
        withAgent(address, [&](Link& link) {
            if (link.call(Call::Put, arguments).empty()) {
                history::CheckpointReader reader(workspace, record.id);
                sendCheckpoint(link, reader);
                link.receive();
            }
        });
        history::noteRemoteCopy(catalog, record.id, address.machine(), address.withoutGpus().text());
    }
}

std::vector<std::string> handOver(history::Workspace& workspace, const Id& job, const history::Run& run) {
    const Address address = Address::parse(run.head.device);
    history::Catalog& catalog = workspace.catalog();
    executors::JobSpec spec = executors::specFor(catalog, run);
    spec.until = run::goalOf(catalog, run.head.id);
    std::vector<std::string> notices;
    try {
        ByteWriter arguments;
        executors::put(
            arguments.putText(job).putText(address.text()).putText(sendSource(catalog, address, run.head)),
            spec);
        withAgent(address, [&](Link& link) {
            const std::string answer = link.call(Call::Submit, arguments);
            ByteReader in(answer);
            notices = takeTexts(in);
        });
    } catch (const RemoteError& refusal) {
        if (refusal.code() != ErrorCode::None) {
            throw;
        }
        executors::closeJob(workspace, job, run.id, {history::RunState::Failed, refusal.what()});
    }
    catalog.run("UPDATE jobs SET released = 1 WHERE id = ?", job);
    return notices;
}

std::vector<run::DeviceInfo> devicesOf(const Address& address) {
    std::vector<run::DeviceInfo> devices;
    withAgent(address, [&](Link& link) {
        const std::string answer = link.call(Call::Devices);
        ByteReader in(answer);
        devices = executors::takeAll(in, [&] {
            return run::DeviceInfo{decodeText(in.takeText()), decodeText(in.takeText()),
                                   in.take<std::int64_t>(), in.take<std::int64_t>(), in.take<int>()};
        });
    });
    return devices;
}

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
