#pragma once

#include "engine/executors/ssh/address.h"
#include "engine/executors/ssh/protocol.h"
#include "engine/process/child.h"

namespace espalier::ssh {

/// The system's ssh, logged in, with a shell script at its other end. It uses the user's own configuration,
/// and asks for no password. A connection that fails is thrown with its cause.
class Link final : public Wire {
public:
    /// `script` finds the address's folder in $folder, and the folder of this version's installation in $app.
    /// It is read whole before it runs, so all that follows is its own to read.
    Link(const Address& address, const std::string& script);

    /// The rest of the next line that begins with one of these words, after that word.
    std::pair<std::string_view, std::string> awaitLine(std::initializer_list<std::string_view> words);

    /// Sends a request, and returns the first frame of its answer.
    std::string call(Call what, const ByteWriter& arguments = {});

    void write(Bytes bytes) override;

private:
    void read(WritableBytes out) override;
    [[nodiscard]] std::string attribute(const std::string& message) const override;
    void await(process::Child::For what);
    [[noreturn]] void failAsLost();

    Address address_;
    std::string complaints_; ///< The end of what ssh and the other end have printed as errors.
    bool loggedIn_ = false;
    process::Child child_;
};

/// Calls `work` with a link to the agent, which is kept for the next call. If a link that was kept turns out
/// to be broken, `work` is called once more with a new one. A machine without this version of Espalier is
/// refused with ErrorCode::NeedsInstall.
void withAgent(const Address& address, const std::function<void(Link&)>& work);

} // namespace espalier::ssh
