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

/// Gives the other machine the source of the run's script, unless it has just that. Returns the name of that
/// copy, which is empty if the run has no script.
std::string sendSource(history::Catalog& catalog, const Address& address, const history::Segment& segment) {
    const std::optional<script::Provenance> planned = script::findProvenance(catalog, segment.id);
    if (!planned) {
        return {};
    }
    const std::string encoded =
        sourceToSend(*planned, segment.settings, script::findProvenance(catalog, segment.parent)).encode();
    const Hash hash = Hash::of(encoded);
    withAgent(address, [&](Link& link) {
        if (link.call(Call::Source, ByteWriter().put(hash)).empty()) {
            link.sendChunk(store::ChunkKind::Manifest, hash, bytesOf(encoded));
            link.receive();
        }
    });
    return hash.hex();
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
            if (run.settings.contains("script.path")) {
                history::noteRemoteCopy(catalog, run.id, address.machine(), address.withoutGpus().text());
            }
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
        executors::putRecord(arguments.putText(senderOf(workspace)), record);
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
        arguments.putText(senderOf(workspace)).putText(job).putText(address.text());
        executors::put(arguments.putText(sendSource(catalog, address, run.head)), spec);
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

std::vector<std::string> foldersOf(history::Workspace& workspace, const RunId& run) {
    std::vector<std::string> folders = history::firstColumn(
        workspace.catalog().query("SELECT machine FROM remote_copies WHERE checkpoint = ?", run));
    for (std::string& folder : folders) {
        folder = Path(folder) / jobsName / history::Workspace::runFoldersName / run.c_str();
    }
    return folders;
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

} // namespace espalier::ssh
