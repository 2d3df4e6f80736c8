#pragma once

#include <QString>

namespace espalier {

/// Puts this program into the user's own menu of applications, and returns a sentence that says so.
/// Throws an Error if a file cannot be written.
QString addToDesktopMenu();

} // namespace espalier
