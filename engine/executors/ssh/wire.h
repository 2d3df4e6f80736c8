#pragma once

#include "engine/core/error.h"
#include "engine/store/chunk.h"

#include <mutex>

namespace espalier::ssh {

/// An error that the other end has reported. The wire can still be used.
class RemoteError : public Error {
public:
    using Error::Error;
};

/// Frames over a stream of bytes. One thread receives, and any may send.
class Wire {
public:
    virtual ~Wire() = default;

    void send(std::string_view payload) { sendFrame(Kind::Data, payload); }
    void send(const ByteWriter& payload) { send(payload.data()); }

    /// The other end's receive() throws this error.
    void sendError(const Error& error);

    /// Tells the other end that this one is still at work. Its receive() passes over that.
    void sendHeartbeat() { sendFrame(Kind::Heartbeat, {}); }

    std::string receive();

    /// A chunk is compressed for the way, and must match its hash. The bytes are valid until the next call.
    void sendChunk(store::ChunkKind kind, const Hash& hash, Bytes data);
    Bytes receiveChunk(const Hash& hash);

protected:
    virtual void write(Bytes bytes) = 0;
    virtual void read(WritableBytes out) = 0;

    /// Says whose error it is.
    [[nodiscard]] virtual std::string attribute(const std::string& message) const { return message; }

private:
    enum class Kind : std::uint8_t { Data, Failure, Heartbeat };

    void sendFrame(Kind kind, std::string_view payload);

    std::mutex sending_;
    store::ChunkCodec codec_;
};

} // namespace espalier::ssh
