#include "engine/executors/ssh/protocol.h"

#include "engine/core/encoding.h"
#include "engine/core/version.h"
#include "engine/history/db/migrations.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace espalier::ssh {
namespace {

using executors::putAll;
using executors::takeAll;
using executors::takeString;

/// Raise this with any change to what the two ends say.
constexpr int protocolVersion = 2;

void putSteps(ByteWriter& out, const std::map<std::string, std::int64_t>& steps) {
    putAll(out, steps, [&](const auto& entry) { out.putText(entry.first).put(entry.second); });
}

std::map<std::string, std::int64_t> takeSteps(ByteReader& in) {
    const auto pairs = takeAll(in, [&] { return std::pair{takeString(in), in.take<std::int64_t>()}; });
    return {pairs.begin(), pairs.end()};
}

} // namespace

std::string identity() {
    return joined({std::string(version()), std::to_string(protocolVersion), std::to_string(numericsVersion),
                   std::to_string(history::migrations().size())},
                  "-");
}

std::string senderOf(const history::Workspace& workspace) {
    struct statx folder{};
    if (statx(AT_FDCWD, workspace.root().c_str(), 0, STATX_INO | STATX_BTIME, &folder) != 0) {
        store::failOnFile(errno, "%1 cannot be read: %2.", workspace.root());
    }
    const std::int64_t born = (folder.stx_mask & STATX_BTIME) != 0 ? folder.stx_btime.tv_sec : 0;
    return std::to_string(folder.stx_ino) + "-" + std::to_string(born);
}

std::vector<Hash> blockHashes(const Path& file) {
    const std::unique_ptr<store::ReadFile> opened = store::Files::real().open(file);
    std::vector<Hash> hashes;
    std::string block;
    for (std::int64_t position = 0; opened && position < opened->size(); position += catalogBlock) {
        block.resize(std::min(catalogBlock, opened->size() - position));
        opened->read(position, writableBytesOf(block));
        hashes.push_back(Hash::of(block));
    }
    return hashes;
}

void put(ByteWriter& out, const Inquiry& inquiry) {
    out.putText(inquiry.job)
        .putText(inquiry.standIn)
        .putText(inquiry.head)
        .put(inquiry.provenance)
        .put(inquiry.records);
    out.putText(inquiry.requests).put(inquiry.saves);
    putAll(out, inquiry.cursors, [&](const auto& entry) {
        putSteps(out.putText(entry.first), entry.second.points);
        putSteps(out, entry.second.artifacts);
        out.put(entry.second.output);
    });
}

Inquiry takeInquiry(ByteReader& in) {
    Inquiry inquiry{takeString(in),  takeString(in),          takeString(in),
                    in.take<Hash>(), in.take<std::int64_t>(), {},
                    takeString(in),  in.take<std::int64_t>()};
    for (auto count = in.take<std::uint32_t>(); count > 0; --count) {
        inquiry.cursors.insert({takeString(in), {takeSteps(in), takeSteps(in), in.take<std::int64_t>()}});
    }
    return inquiry;
}

void put(ByteWriter& out, const JobNews& news) {
    executors::put(out.putText(news.trouble), news.update);
    out.put(news.partial).put(news.position).putText(news.job).put(news.records).put(news.cutShort);
}

JobNews takeNews(ByteReader& in) {
    JobNews news{decodeText(in.takeText()), executors::takeUpdate(in), in.take<char>() != 0,
                 in.take<std::int64_t>(),   decodeText(in.takeText()), in.take<std::int64_t>(),
                 in.take<char>() != 0};
    news.update.note = decodeText(news.update.note);
    return news;
}

void put(ByteWriter& out, const sync::SyncReport& report) {
    out.put(report.added)
        .put(report.advanced)
        .put(report.sweeps)
        .put(report.points)
        .put(report.other)
        .put(report.leftOut);
    putTexts(out, report.notices);
    putTexts(out, report.problems);
}

sync::SyncReport takeReport(ByteReader& in) {
    const auto count = [&] { return in.take<std::int64_t>(); };
    return {.added = count(),
            .advanced = count(),
            .sweeps = count(),
            .points = count(),
            .other = count(),
            .leftOut = count(),
            .notices = takeTexts(in),
            .problems = takeTexts(in)};
}

void putTexts(ByteWriter& out, const std::vector<std::string>& texts) {
    putAll(out, texts, [&](const std::string& text) { out.putText(text); });
}

std::vector<std::string> takeTexts(ByteReader& in) {
    return takeAll(in, [&] { return decodeText(in.takeText()); });
}

std::int64_t sendCheckpoint(Wire& wire, history::CheckpointReader& reader,
                            const std::function<bool()>& cancelled) {
    const Hash& manifest = reader.checkpoint().manifest;
    const Bytes encoded = reader.readChunk(manifest);
    std::int64_t bytes = std::ssize(encoded);
    wire.sendChunk(store::ChunkKind::Manifest, manifest, encoded);
    const std::vector<Hash> chunks = reader.manifest().chunks();
    // One byte for each of the manifest's chunks, so that no other can be asked for.
    const std::string lacking = wire.receive();
    for (std::size_t i = 0; i < std::min(chunks.size(), lacking.size()); ++i) {
        if (cancelled()) {
            fail(Fault::Work, "The copying was stopped. What has been copied stays.");
        }
        if (lacking[i] != 0) {
            const Bytes block = reader.readChunk(chunks[i]);
            bytes += std::ssize(block);
            wire.sendChunk(store::ChunkKind::Block, chunks[i], block);
        }
    }
    return bytes;
}

void receiveCheckpoint(Wire& wire, history::Workspace& workspace, history::Checkpoint record,
                       const std::function<void(history::Checkpoint&)>& alongside) {
    const std::string encoded(textOf(wire.receiveChunk(record.manifest)));
    const store::Manifest manifest = store::Manifest::decode(encoded);
    if (manifest.digest() != record.digest) {
        fail(Fault::Damage, "The checkpoint at step %1 is damaged: %2.", record.step(),
             i18n("its digest is not the one in the catalog"));
    }
    history::ChunkReader existing(workspace);
    std::vector<Hash> wanted;
    std::string lacking;
    for (const Hash& hash : manifest.chunks()) {
        lacking += existing.hasValid(hash) ? '\0' : '\1';
        if (lacking.back() != 0) {
            wanted.push_back(hash);
        }
    }
    history::ChunkSink sink(workspace, true);
    sink.add(store::ChunkKind::Manifest, record.manifest, bytesOf(encoded));
    wire.send(lacking);
    // The sender does not listen until it has sent all, so a full disk is reported only then.
    std::exception_ptr failure;
    for (const Hash& hash : wanted) {
        const Bytes block = wire.receiveChunk(hash);
        try {
            failure ? void() : sink.add(store::ChunkKind::Block, hash, block);
        } catch (const Error&) {
            failure = std::current_exception();
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
    record.status = history::Checkpoint::Status::Stored;
    if (!sink.commit(record, manifest, [&] { alongside(record); })) {
        fail(Fault::Work,
             "Blocks that the checkpoint at step %1 shares were pruned as it was copied. Try again.",
             record.step());
    }
}

} // namespace espalier::ssh
