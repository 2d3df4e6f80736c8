#pragma once

#include "engine/script/connection.h"
#include "engine/store/snapshot.h"

namespace espalier::script {

/// A script's state, as the source of its checkpoints.
///
/// An array that lies together in a rank's memory is copied straight from there, where Linux allows that.
/// Everything else comes through the socket. Another rank's array is kept only if it differs from rank 0's,
/// and each rank's shard of a tensor goes to its place in the whole.
class RemoteState {
public:
    /// `memories` are from each rank's `ready`: its process, and a token with its address.
    RemoteState(Connection& script, const std::vector<Connection::Json>& memories);

    // As in run::StateSource.
    std::int64_t beginCapture();
    void read(WritableBytes room, store::Snapshot& into);

    /// Takes the state that a script sends unasked as it exits. From then on, a capture gives that state.
    void receiveLast();

    /// What the last capture holds outside the digest.
    [[nodiscard]] std::string notes() const;

private:
    struct Part {
        store::ArrayInfo info;
        bool mustBeFinite = true;
        std::uint64_t address = 0;
        std::vector<std::int64_t> corner =
            {}; ///< Where a shard begins in the whole. Empty for any other part.
        std::vector<std::int64_t> extent = {}; ///< The shard's shape.

        [[nodiscard]] std::int64_t bytesSent() const;
    };

    struct Rank {
        pid_t process = 0; ///< 0 if its memory cannot be read.
        std::vector<Part> parts = {};
        std::string notes = {};
    };

    struct Whole;

    void takeList(int rank, const Connection::Json& message);
    void copy(int rank, const Part& part, WritableBytes out);
    void placeShard(int rank, const Part& part, Whole& whole);

    Connection& script_;
    std::vector<Rank> ranks_;
    std::string buffer_;
    std::optional<std::string> last_;
};

} // namespace espalier::script
