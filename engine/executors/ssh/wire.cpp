#include "engine/executors/ssh/wire.h"

#include "engine/core/encoding.h"
#include "engine/store/memory_file.h"

namespace espalier::ssh {
namespace {

constexpr std::size_t largestFrame = 1 << 30;

/// A frame is read in pieces, so that its length alone cannot take memory.
constexpr std::size_t piece = 1 << 20;

} // namespace

void Wire::sendFrame(Kind kind, std::string_view payload) {
    if (payload.size() > largestFrame) {
        fail(Fault::Work, "More than %1 cannot be sent at once.", byteSize(largestFrame));
    }
    const std::scoped_lock lock(sending_);
    write(bytesOf(ByteWriter().put(kind).putText(payload).data()));
}

void Wire::sendError(const Error& error) {
    sendFrame(Kind::Failure, ByteWriter()
                                 .put(error.fault())
                                 .put(error.code())
                                 .putText(error.field())
                                 .putText(error.what())
                                 .data());
}

std::string Wire::receive() {
    while (true) {
        std::string head(sizeof(Kind) + sizeof(std::uint32_t), '\0');
        read(writableBytesOf(head));
        ByteReader in(head);
        const auto kind = in.take<Kind>();
        const std::size_t size = in.take<std::uint32_t>();
        if (kind > Kind::Heartbeat || size > largestFrame) {
            throw Error(Fault::Work,
                        attribute(i18n("It has sent something that Espalier does not understand.")));
        }
        std::string payload;
        while (payload.size() < size) {
            const std::size_t more = std::min(piece, size - payload.size());
            payload.resize(payload.size() + more);
            read(writableBytesOf(payload).last(more));
        }
        if (kind == Kind::Data) {
            return payload;
        }
        if (kind == Kind::Failure) {
            ByteReader failure(payload);
            const auto fault = std::min(failure.take<Fault>(), Fault::DiskFull);
            const auto code = failure.take<ErrorCode>();
            const std::string field(failure.takeText());
            // The other end may not make this one ask the user anything.
            const bool passes = code == ErrorCode::Unreachable || code == ErrorCode::JobLimit;
            throw RemoteError(fault, attribute(decodeText(failure.takeText())), field,
                              passes ? code : ErrorCode::None);
        }
    }
}

void Wire::sendChunk(store::ChunkKind kind, const Hash& hash, Bytes data) {
    const auto [header, stored] = codec_.encode(kind, hash, data);
    send(ByteWriter().put(header).putRaw(textOf(stored)));
}

Bytes Wire::receiveChunk(const Hash& hash) {
    const store::ChunkCodec::Chunk chunk = codec_.read(store::MemoryFile(receive()), 0);
    if (chunk.header.hash != hash) {
        fail(Fault::Damage, "Another block has come than was asked for.");
    }
    return chunk.bytes;
}

} // namespace espalier::ssh
