#pragma once

#include "engine/core/text.h"

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace espalier {

enum class Fault : std::uint8_t {
    Request,  ///< The request was wrong, and nothing changed.
    Work,     ///< A valid request could not be carried out.
    Damage,   ///< Stored data is missing, or is not what was written.
    DiskFull, ///< The same request can succeed once there is room.
};

/// A cause that a caller reacts to, beyond showing the message.
enum class ErrorCode : std::uint8_t {
    None,
    NeedsConsent, ///< The user has not agreed to run a command. The message is the question to ask.
    FileExists,   ///< The only obstacle is a file that would be replaced.
    Unreachable,  ///< Another machine or a shared folder cannot be reached now, and may be later.
    NeedsInstall, ///< Another machine lacks this version of Espalier. The message offers to install it.
    JobLimit,     ///< The cluster takes no more of this user's jobs until some have ended.
};

/// An Error's message is for the user: it names the thing, the cause and, where there is one, the next step.
class Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& message, std::string field = {}, ErrorCode code = ErrorCode::None)
        : std::runtime_error(message), fault_(fault), code_(code), field_(std::move(field)) {}
    Error(Fault fault, const std::string& message, ErrorCode code) : Error(fault, message, {}, code) {}

    [[nodiscard]] ErrorCode code() const { return code_; }
    [[nodiscard]] Fault fault() const { return fault_; }

    /// Names the input to blame: a setting's key, "name" or "device". It is empty if no single input is.
    [[nodiscard]] const std::string& field() const { return field_; }

private:
    Fault fault_;
    ErrorCode code_;
    std::string field_;
};

template <class... Args>
[[noreturn]] void fail(Fault fault, std::string_view pattern, const Args&... args) {
    throw Error(fault, i18n(pattern, args...));
}

template <class... Args>
[[noreturn]] void throwInvalid(std::string_view pattern, const Args&... args) {
    fail(Fault::Request, pattern, args...);
}

template <class... Args>
[[noreturn]] void throwInvalidField(const std::string& field, std::string_view pattern, const Args&... args) {
    throw Error(Fault::Request, i18n(pattern, args...), field);
}

} // namespace espalier
