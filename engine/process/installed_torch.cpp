#include "engine/process/installed_torch.h"

#include <dlfcn.h>
#include <link.h>

#include <fstream>

namespace espalier::process {

std::optional<InstalledTorch> installedTorch() {
    // libc10 is the small base of LibTorch, and lies beside the rest.
    void* library = dlopen("libc10.so", RTLD_LAZY | RTLD_LOCAL);
    const link_map* loaded = nullptr;
    if (library == nullptr || dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) != 0) {
        return std::nullopt;
    }
    const Path folder = Path(loaded->l_name).lexically_normal().parent_path().parent_path();
    constexpr std::string_view assignment = "__version__ = '";
    std::ifstream file(folder / "version.py");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(assignment)) {
            const std::string version = line.substr(assignment.size(), line.rfind('\'') - assignment.size());
            const std::size_t plus = version.find('+');
            return InstalledTorch{folder, version.substr(0, plus),
                                  plus == std::string::npos ? "" : version.substr(plus + 1)};
        }
    }
    return std::nullopt;
}

} // namespace espalier::process
