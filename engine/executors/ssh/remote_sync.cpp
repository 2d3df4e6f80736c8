#include "engine/executors/ssh/remote_sync.h"

#include "engine/executors/ssh/link.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/db/workspace_folder.h"
#include "engine/history/runs/runs.h"
#include "engine/store/scratch_folder.h"

namespace espalier::ssh {
namespace {

void stage(Link& link, const std::string& name, const Path& file) {
    const std::vector<Hash> ours = blockHashes(file);
    const std::unique_ptr<store::ReadFile> opened = store::Files::real().open(file);
    const std::string theirs = link.call(Call::Stage, ByteWriter().putText(name).put(opened->size()));
    std::vector<std::int64_t> changed;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        if (theirs.size() < (i + 1) * sizeof(Hash) ||
            theirs.compare(i * sizeof(Hash), sizeof(Hash), textOf(ours[i].bytes)) != 0) {
            changed.push_back(static_cast<std::int64_t>(i));
        }
    }
    ByteWriter list;
    executors::putAll(list, changed, [&](std::int64_t number) { list.put(number).put(ours[number]); });
    link.send(list);
    std::string block;
    for (const std::int64_t number : changed) {
        block.resize(std::min(catalogBlock, opened->size() - number * catalogBlock));
        opened->read(number * catalogBlock, writableBytesOf(block));
        link.sendChunk(store::ChunkKind::Block, ours[number], bytesOf(block));
    }
    link.receive();
}

void sendData(history::Workspace& source, const Address& address, const history::Checkpoint& checkpoint,
              const sync::SyncOptions& options, sync::SyncReport& report) {
    try {
        history::CheckpointReader reader(source, checkpoint.id);
        ByteWriter arguments;
        executors::putRecord(arguments, reader.checkpoint());
        withAgent(address, [&](Link& link) {
            link.call(Call::PutSynced, ByteWriter(arguments).put(reader.checkpoint().pinned));
            const std::int64_t bytes = sendCheckpoint(link, reader, options.cancelled);
            link.receive();
            report.bytes += bytes;
        });
        ++report.checkpoints;
    } catch (const RemoteError&) {
        throw;
    } catch (const Error& error) {
        // A Fault::Request without a field means that the checkpoint has been pruned since the sync began.
        if (error.fault() == Fault::Damage || !history::awayAt(source.catalog(), checkpoint.id).empty()) {
            report.problems.push_back(
                i18n("'%1': %2 It was not copied.",
                     history::findRun(source, checkpoint.run).value_or(history::Run()).name, error.what()));
        } else if (error.fault() != Fault::Request || !error.field().empty()) {
            throw;
        }
    }
}

} // namespace

sync::SyncReport syncTo(history::Workspace& source, const Address& address,
                        const sync::SyncOptions& options) {
    sync::requireSource(source);
    const store::ScratchFolder scratch;
    history::makePrivateFolders(scratch.path);
    sync::SyncReport own;
    const std::shared_ptr<void> holds = sync::copyCatalog(source, scratch.path, options, own);
    const std::string name = Hash::of(history::hostName() + ":" + source.root().string()).hex();
    sync::SyncReport report;
    std::vector<history::Checkpoint> wanted;
    withAgent(address, [&](Link& link) {
        stage(link, name, scratch.path / history::Workspace::catalogName);
        const std::string answer =
            link.call(Call::Merge, ByteWriter().put(options.resultsOnly).put(options.undelete));
        ByteReader in(answer);
        report = takeReport(in);
        wanted.clear();
        for (const std::string& id : takeTexts(in)) {
            if (const auto found = history::findCheckpoint(source.catalog(), id);
                found && !options.resultsOnly) {
                wanted.push_back(*found);
            }
        }
    });
    report.notices.insert(report.notices.begin(), own.notices.begin(), own.notices.end());
    sync::forEachWanted(std::move(wanted), options, [&](const history::Checkpoint& each) {
        sendData(source, address, each, options, report);
    });
    return report;
}

} // namespace espalier::ssh
