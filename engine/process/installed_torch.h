#pragma once

#include "engine/store/files.h"

#include <optional>

namespace espalier::process {

/// The PyTorch package whose LibTorch this program loads.
struct InstalledTorch {
    Path folder;
    std::string release; ///< As in 2.11.0.
    std::string variant; ///< As in cu130 or cpu. It may be empty.
};

/// Returns nothing if LibTorch is not found, or is not part of a Python package, like the copy in the .deb.
std::optional<InstalledTorch> installedTorch();

} // namespace espalier::process
