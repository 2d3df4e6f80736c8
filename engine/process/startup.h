#pragma once

namespace espalier::process {

/// Each program calls this first. It opens the standard descriptors that were closed, so that no file takes
/// their numbers, raises the limit on open files as far as is allowed, and defers Ctrl-Z.
void prepareProgram();

} // namespace espalier::process
