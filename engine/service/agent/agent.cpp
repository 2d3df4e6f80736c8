#include "engine/service/agent/agent.h"

#include "engine/executors/ssh/protocol.h"
#include "engine/history/db/workspace_folder.h"
#include "engine/process/file_lock.h"
#include "engine/service/agent/hosted_jobs.h"
#include "engine/service/agent/hosted_scripts.h"
#include "engine/service/registry.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <thread>

namespace espalier::service {
namespace {

using executors::takeString;
using ssh::Call;

/// It is no std::exception, so that nothing takes it for a fault of the call at hand.
struct Disconnected {};

/// Takes over standard output, so that nothing that a library prints gets between the frames.
class StandardWire final : public ssh::Wire {
public:
    StandardWire() : out_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        std::signal(SIGPIPE, SIG_IGN);
        StandardWire::write(bytesOf("\n" + std::string(ssh::agentGreeting) + "\n"));
    }

    /// For how long a read may wait before the link counts as lost.
    void setPatience(std::optional<std::chrono::milliseconds> patience) { patience_ = patience; }

private:
    static std::size_t moved(ssize_t count) {
        if (count == 0 || (count < 0 && errno != EINTR)) {
            throw Disconnected(); // NOLINT(bugprone-std-exception-baseclass)
        }
        return std::max<ssize_t>(count, 0);
    }

    void write(Bytes bytes) override {
        while (!bytes.empty()) {
            bytes = bytes.subspan(moved(::write(out_.get(), bytes.data(), bytes.size())));
        }
    }

    void read(WritableBytes out) override {
        while (!out.empty()) {
            if (pollfd input{STDIN_FILENO, POLLIN, 0};
                patience_ && poll(&input, 1, static_cast<int>(patience_->count())) == 0) {
                throw Disconnected(); // NOLINT(bugprone-std-exception-baseclass)
            }
            out = out.subspan(moved(::read(STDIN_FILENO, out.data(), out.size())));
        }
    }

    store::Descriptor out_;
    std::optional<std::chrono::milliseconds> patience_;
};

std::jthread heartbeatOn(ssh::Wire& wire) {
    return std::jthread([&wire](const std::stop_token& done) {
        std::mutex unshared;
        std::unique_lock asleep(unshared);
        try {
            for (std::condition_variable_any wake; !wake.wait_for(asleep, done, std::chrono::seconds(2),
                                                                  [&] { return done.stop_requested(); });) {
                wire.sendHeartbeat();
            }
        } catch (const Disconnected&) { // NOLINT(bugprone-empty-catch): the main thread finds that out too.
        }
    });
}

class Agent {
public:
    explicit Agent(const Path& folder) : folder_(folder), jobs_(folder) {}

    void serve() {
        while (true) {
            const std::string request = wire_.receive();
            const std::jthread heartbeat = heartbeatOn(wire_);
            try {
                ByteReader in(request);
                answer(in.take<Call>(), in);
            } catch (const Error& error) {
                endStaging();
                wire_.sendError(error);
            } catch (const std::exception&) {
                endStaging();
                wire_.sendError({Fault::Work, run::explainFailure()});
            }
        }
    }

private:
    void answer(Call call, ByteReader& in) {
        ByteWriter out;
        switch (call) {
        case Call::Devices:
            executors::putAll(out, builtinRegistry().devices->list(), [&](const run::DeviceInfo& device) {
                out.putText(device.name)
                    .putText(device.model)
                    .put(device.freeBytes)
                    .put(device.totalBytes)
                    .put(device.slots);
            });
            break;
        case Call::Accept: {
            const ssh::Address address = ssh::Address::parse(in.takeText());
            jobs_.requireAcceptable(address, settingsFromJson(in.takeText()));
            break;
        }
        case Call::Put:
            return takeInput(in);
        case Call::Get: {
            history::CheckpointReader reader(jobs_.workspace(), takeString(in));
            wire_.send(out);
            ssh::sendCheckpoint(wire_, reader);
            return;
        }
        case Call::Source:
            if (const auto hash = in.take<Hash>(); !hasSource(jobs_.workspace(), hash.hex())) {
                wire_.send("");
                keepSource(jobs_.workspace(), hash.hex(), textOf(wire_.receiveChunk(hash)));
            }
            out.putRaw(std::string_view("here"));
            break;
        case Call::Submit: {
            const std::string sender = takeString(in);
            const Id job = takeString(in);
            const ssh::Address address = ssh::Address::parse(in.takeText());
            const std::string source = takeString(in);
            ssh::putTexts(out, jobs_.submit(sender, job, address, source, executors::takeSpec(in)));
            break;
        }
        case Call::Poll:
            return tellNews(executors::takeAll(in, [&] { return ssh::takeInquiry(in); }));
        case Call::Release: {
            const std::string sender = takeString(in);
            ssh::putTexts(out, jobs_.release(sender, ssh::takeTexts(in)));
            break;
        }
        case Call::Pruned:
            ssh::putTexts(out, jobs_.pruned(ssh::takeTexts(in)));
            break;
        case Call::Stage:
            stage(in);
            break;
        case Call::Merge:
            merge({in.take<char>() != 0, in.take<char>() != 0}, out);
            break;
        case Call::PutSynced: {
            history::Checkpoint record = executors::takeRecord(in);
            record.pinned = in.take<char>() != 0;
            history::Workspace& workspace = target();
            wire_.send(out);
            ssh::receiveCheckpoint(wire_, workspace, record,
                                   [&](history::Checkpoint& come) { sync::acceptData(workspace, come); });
            break;
        }
        }
        wire_.send(out);
    }

    void takeInput(ByteReader& in) {
        const std::string sender = takeString(in);
        const history::Checkpoint record = executors::takeRecord(in);
        const sync::SegmentFacts facts = executors::takeFacts(in);
        if (jobs_.has(record.id)) {
            wire_.send("here");
            return;
        }
        wire_.send("");
        ssh::receiveCheckpoint(wire_, jobs_.workspace(), record, [&](history::Checkpoint& come) {
            come.run = jobs_.openLender(sender, come, facts);
        });
        wire_.send("");
    }

    void tellNews(const std::vector<ssh::Inquiry>& inquiries) {
        jobs_.refresh();
        wire_.send("");
        for (const ssh::Inquiry& inquiry : inquiries) {
            ByteWriter out;
            ssh::put(out, jobs_.news(inquiry));
            wire_.send(out);
        }
    }

    history::Workspace& target() {
        return target_ ? *target_ : target_.emplace(folder_, history::Workspace::Access::Create);
    }

    /// Makes the staged catalog the same as the sender's. The folder stays locked until it has been merged.
    void stage(ByteReader& in) {
        target();
        staged_ = folder_ / "incoming" / Hash::of(in.takeText()).hex();
        const auto size = in.take<std::int64_t>();
        history::makePrivateFolders(staged_);
        staging_.reset();
        staging_.emplace(staged_.parent_path());
        // A link that has gone silent must not keep the lock for longer than another sync waits for it.
        wire_.setPatience(process::lockPatience / 2);
        const Path file = staged_ / history::Workspace::catalogName;
        for (const char* suffix : {"-wal", "-shm"}) {
            store::Files::real().remove(file.string() + suffix);
        }
        const store::Descriptor out(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        if (!out || ftruncate(out.get(), size) != 0) {
            store::failOnFile(errno, "%1 cannot be written: %2.", file);
        }
        const std::vector<Hash> hashes = ssh::blockHashes(file);
        wire_.send(textOf(std::as_bytes(std::span(hashes))));
        const std::string list = wire_.receive();
        ByteReader changed(list);
        int failure = 0;
        for (auto count = changed.take<std::uint32_t>(); count > 0; --count) {
            const auto number = changed.take<std::int64_t>();
            const Bytes block = wire_.receiveChunk(changed.take<Hash>());
            // A short write sets no error, and means a full disk.
            errno = ENOSPC;
            if (failure == 0 && pwrite(out.get(), block.data(), block.size(), number * ssh::catalogBlock) !=
                                    std::ssize(block)) {
                failure = errno;
            }
        }
        if (failure != 0) {
            store::failOnFile(failure, "%1 cannot be written: %2.", file);
        }
    }

    void endStaging() {
        staging_.reset();
        wire_.setPatience({});
    }

    void merge(const sync::SyncOptions& options, ByteWriter& out) {
        sync::SyncReport report;
        std::vector<std::string> wanted;
        {
            history::Workspace source(staged_, history::Workspace::Access::Read);
            std::ranges::transform(sync::syncRecords(source, target(), options, report),
                                   std::back_inserter(wanted), &history::Checkpoint::id);
        }
        endStaging();
        ssh::put(out, report);
        ssh::putTexts(out, wanted);
    }

    Path folder_;
    StandardWire wire_;
    HostedJobs jobs_;
    std::optional<history::Workspace> target_;
    Path staged_;
    std::optional<process::FileLock> staging_;
};

} // namespace

void serveAsAgent(const Path& folder) {
    try {
        Agent(folder).serve();
    } catch (const Disconnected&) { // NOLINT(bugprone-empty-catch): that is how every link ends.
    }
}

} // namespace espalier::service
