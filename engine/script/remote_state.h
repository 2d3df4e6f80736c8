#pragma once

#include "engine/run/api/state.h"
#include "engine/script/connection.h"

namespace espalier::script {

/// A script's state, as the source of its checkpoints.
///
/// An array that lies together in the script's memory is copied straight from there, where Linux allows that.
/// Everything else comes through the socket.
class RemoteState {
public:
    using Array = run::StateSource::Array;

    /// `memory` is from the client's `ready`: its process, and a token with its address.
    RemoteState(Connection& script, const Connection::Json& memory);

    /// Has the script begin a capture, and lists its arrays. read() must follow.
    std::vector<Array> list();
    void read(WritableBytes out);

    /// Takes the state that a script sends unasked as it exits. From then on, list() and read() give that
    /// state.
    void receiveLast();

    /// What the last capture holds outside the digest.
    [[nodiscard]] const std::string& notes() const { return notes_; }

private:
    void receiveList();

    Connection& script_;
    pid_t process_ = 0; ///< 0 if its memory cannot be read.
    std::vector<Array> arrays_;
    std::vector<std::uint64_t> addresses_;
    std::string notes_;
    std::optional<std::string> last_;
};

} // namespace espalier::script
