#include "engine/executors/ssh/source.h"

#include "engine/core/encoding.h"

#include <deque>

namespace espalier::ssh {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t mostBytes = 8 << 20;

/// A folder of data may have millions of files.
constexpr int mostEntriesInFolder = 2000;
constexpr int mostFolders = 2000;

bool isLibrary(const Path& folder) {
    std::error_code ignored;
    return fs::exists(folder / "pyvenv.cfg", ignored) || fs::exists(folder / "conda-meta", ignored) ||
           folder.filename() == "site-packages" || folder.filename() == "node_modules";
}

} // namespace

void addNearbySource(script::Provenance& provenance, const Path& script,
                     const std::optional<script::Provenance>& earlier) {
    std::error_code ignored;
    const Path root = fs::weakly_canonical(script, ignored).parent_path();
    std::int64_t room = mostBytes;
    const auto add = [&](const std::string& name) {
        const auto size = static_cast<std::int64_t>(fs::file_size(root / name, ignored));
        if (provenance.files.contains(name) || size < 0 || size > room || !isUtf8(name)) {
            return;
        }
        try {
            if (const std::unique_ptr<store::ReadFile> file = store::Files::real().open(root / name)) {
                std::string bytes(size, '\0');
                file->read(0, writableBytesOf(bytes));
                provenance.files[name] = decodeText(bytes);
                room -= size;
            }
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the script cannot read it either.
        }
    };
    // A record from elsewhere may name any file, so only modules are taken from it.
    for (const auto& [name, text] : earlier.value_or(script::Provenance()).files) {
        if (name.ends_with(".py")) {
            add(name);
        }
    }
    std::deque<Path> folders = {{}};
    for (int visited = 0; !folders.empty() && visited < mostFolders; ++visited, folders.pop_front()) {
        int entries = 0;
        for (fs::directory_iterator entry(root / folders.front(), ignored);
             entry != fs::directory_iterator() && ++entries <= mostEntriesInFolder;
             entry.increment(ignored)) {
            const Path name = folders.front() / entry->path().filename();
            if (name.filename().string().starts_with('.')) {
                continue;
            }
            if (entry->is_directory(ignored) && !entry->is_symlink(ignored) && !isLibrary(entry->path())) {
                folders.push_back(name);
            } else if (name.extension() == ".py" || name.extension() == ".yaml" ||
                       name.extension() == ".yml") {
                add(name);
            }
        }
    }
}

} // namespace espalier::ssh
