#include "engine/executors/ssh/source.h"

#include "engine/core/encoding.h"
#include "engine/process/command.h"
#include "engine/script/source_copy.h"

#include <algorithm>
#include <deque>

namespace espalier::ssh {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t mostBytes = 8 << 20;

/// A folder of data may have millions of files.
constexpr int mostEntriesInFolder = 2000;
constexpr std::size_t mostFolders = 2000;

bool isLibrary(const Path& folder) {
    std::error_code ignored;
    return fs::exists(folder / "pyvenv.cfg", ignored) || fs::exists(folder / "conda-meta", ignored) ||
           folder.filename() == "site-packages" || folder.filename() == "node_modules";
}

bool hasExtension(const Path& file, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, file.extension().string()) > 0;
}

/// The configuration files in the working folder that an argument or a setting names. Settings may come from
/// another machine, so no file elsewhere and no hidden one counts.
std::vector<Path> namedConfiguration(const Settings& settings, const Path& working) {
    std::vector<std::string> words = process::splitWords(settings.text("script.args"), "script.args");
    for (const auto& [key, value] : settings) {
        words.push_back(valueText(value));
    }
    std::vector<Path> files;
    for (const std::string& word : words) {
        const Path file = (working / word.substr(word.rfind('=') + 1)).lexically_normal();
        if (std::error_code ignored;
            hasExtension(file, {".yaml", ".yml", ".json", ".toml", ".ini", ".cfg", ".gin"}) &&
            std::ranges::none_of(file.lexically_relative(working),
                                 [](const Path& part) { return part.string().starts_with('.'); }) &&
            fs::is_regular_file(file, ignored)) {
            files.push_back(file);
        }
    }
    return files;
}

/// Adds files to a record until its room is used up.
class Packer {
public:
    Packer(script::Provenance& source, Path root) : source_(source), root_(std::move(root)) {}

    /// A relative path leads from the script's folder.
    void add(const Path& path) {
        const Path file = (root_ / path).lexically_normal();
        const std::string name = file.lexically_relative(root_);
        std::error_code ignored;
        const auto size = static_cast<std::int64_t>(fs::file_size(file, ignored));
        if (source_.files.contains(name) || size < 0 || size > room_ || !isUtf8(name)) {
            return;
        }
        try {
            if (const std::unique_ptr<store::ReadFile> opened = store::Files::real().open(file)) {
                std::string bytes(size, '\0');
                opened->read(0, writableBytesOf(bytes));
                source_.files[name] = decodeText(bytes);
                room_ -= size;
            }
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the script cannot read it either.
        }
    }

    /// Adds the Python and YAML files in and below these folders, the shallowest first.
    void addBelow(std::deque<Path> folders) {
        std::set<Path> visited;
        for (std::error_code ignored; !folders.empty() && visited.size() < mostFolders; folders.pop_front()) {
            const Path folder = (root_ / folders.front() / "").lexically_normal();
            if (!visited.insert(folder).second) {
                continue;
            }
            int entries = 0;
            for (fs::directory_iterator entry(folder, ignored);
                 entry != fs::directory_iterator() && ++entries <= mostEntriesInFolder;
                 entry.increment(ignored)) {
                const Path& path = entry->path();
                if (path.filename().string().starts_with('.')) {
                    continue;
                }
                if (entry->is_directory(ignored) && !entry->is_symlink(ignored) && !isLibrary(path)) {
                    folders.push_back(path);
                } else if (hasExtension(path, {".py", ".yaml", ".yml"})) {
                    add(path);
                }
            }
        }
    }

private:
    script::Provenance& source_;
    Path root_;
    std::int64_t room_ = mostBytes;
};

} // namespace

script::Provenance sourceToSend(const script::Provenance& planned, const Settings& settings,
                                const std::optional<script::Provenance>& earlier) {
    script::Provenance source{.script = planned.script,
                              .files = planned.files,
                              .commit = planned.commit,
                              .dirty = planned.dirty,
                              .modules = planned.modules};
    std::error_code ignored;
    Packer packer(source, fs::weakly_canonical(settings.text("script.path"), ignored).parent_path());
    if (earlier) {
        source.modules.insert(earlier->modules.begin(), earlier->modules.end());
        // A record from elsewhere may name any file, so only modules are taken from it.
        for (const auto& [name, text] : earlier->files) {
            if (name.ends_with(".py")) {
                packer.add(name);
            }
        }
    }
    const Path working = fs::weakly_canonical(settings.text("script.folder"), ignored);
    std::deque<Path> folders = {".", working / "conf", working / "config", working / "configs"};
    for (const Path& file : namedConfiguration(settings, working)) {
        packer.add(file);
        if (file.parent_path() != working) {
            folders.push_back(file.parent_path());
        }
    }
    for (const auto& [module, file] : planned.modules) {
        packer.add(file);
        folders.push_back(script::placesOf(module, file).front());
    }
    packer.addBelow(std::move(folders));
    return source;
}

} // namespace espalier::ssh
