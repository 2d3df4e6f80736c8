#pragma once

#include "engine/core/id.h"
#include "engine/store/files.h"

namespace espalier::store {

/// A new path in the system's temporary folder. Whatever is made there is removed with this object.
struct ScratchFolder {
    Path path = std::filesystem::temp_directory_path() / ("espalier-check-" + newId());

    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

} // namespace espalier::store
