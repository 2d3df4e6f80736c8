#pragma once

#include "engine/script/provenance.h"

// A copy of a script's recorded source, written out to be run.
namespace espalier::script {

/// Writes the source into `folder`. A file at the copy's root stands in for the repository.
void writeRunnable(store::Files& disk, const Provenance& source, const Path& folder);

/// Beside the script of such a copy, this folder has a link to each package that lies elsewhere in the copy.
/// It goes on Python's path, since whatever made the original packages importable leads past the copy.
Path importsFolder(const Path& script);

/// Where a module's outermost package lies, then each package within that, and last the module itself.
std::vector<Path> placesOf(const std::string& module, const Path& file);

} // namespace espalier::script
