#pragma once

#include "engine/core/settings.h"

namespace espalier::ssh {

/// A folder on another machine, as in ssh://[USER@]HOST[:PORT]/FOLDER[?device=D]. It travels as the text of a
/// device.
struct Address {
    std::string user;
    std::string host;
    std::string port;
    std::string folder; ///< Absolute, or beginning with "/~/" for one in the home folder.

    /// The keys are device, python and program, and for Slurm those of SlurmPlace::fields() without their
    /// prefix.
    std::map<std::string, std::string> options;

    /// Refuses what is no such address.
    static Address parse(std::string_view text);

    /// The address without its options.
    [[nodiscard]] std::string machine() const;
    [[nodiscard]] std::string text() const;

    /// Empty if it is not given.
    [[nodiscard]] std::string option(const std::string& key) const;

    /// The address of later jobs, which take any GPU like the one that this address names.
    [[nodiscard]] Address withoutGpus() const;
};

} // namespace espalier::ssh
