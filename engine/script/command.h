#pragma once

#include "engine/core/settings.h"
#include "engine/process/command.h"
#include "engine/run/api/ranks.h"

namespace espalier::script {

/// The command that the script.* settings describe. Refuses settings that cannot be split into words.
process::Command commandOf(const Settings& settings);

/// Adds the variables that the Python client and a repeatable run need. The user's own variables win, except
/// that they cannot take a GPU other than `device`.
process::Command withClient(process::Command command, const std::string& device, const Settings& settings);

/// As withClient(), for a training script, which need not import the client. `folder` takes the place of
/// {run.folder} in its arguments and variables.
process::Command launchCommand(const Settings& settings, const std::string& device, const Path& folder,
                               const run::Ranks& ranks);

/// Lets the client take hold of the script before its first line, in case it is an unchanged one.
process::Command withStartup(process::Command command);

} // namespace espalier::script
