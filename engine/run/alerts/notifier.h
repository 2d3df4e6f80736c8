#pragma once

#include "engine/history/db/records.h"
#include "engine/history/db/workspace.h"

// The command that the user wants to be run when a run finishes, fails or raises an alert. It is kept among
// the user's own preferences, so no workspace, bundle or recipe can set it.
namespace espalier::run {

/// Empty if the user has chosen none.
std::string notifyCommand();
void setNotifyCommand(std::string_view command);

enum class Event : std::uint8_t { Finished, Failed, Alert };

/// Starts the command, if there is one, with the facts as JSON on its input. It waits for the command only
/// briefly. If the command fails, that is printed to standard error.
void notify(history::Workspace& workspace, const history::Run& run, Event event);

/// Runs the command with an event named test, and waits for it. Throws what it printed if it fails.
void testNotifyCommand();

} // namespace espalier::run
