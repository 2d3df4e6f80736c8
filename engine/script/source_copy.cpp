#include "engine/script/source_copy.h"

#include "engine/process/command.h"
#include "engine/store/output_file.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace espalier::script {
namespace {

namespace fs = std::filesystem;

/// A copy has other names for the folders above its script, so a package within a package may need a link
/// too.
void linkModule(const Path& root, const Path& script, const std::string& module, const std::string& file) {
    const std::vector<std::string> names = process::splitAt(module, '.');
    const std::vector<Path> places = placesOf(module, file);
    if (module.find('/') != std::string::npos || std::ranges::count(names, "") > 0 || names.empty() ||
        places.front() == names.front() || places.front() == names.front() + ".py") {
        return;
    }
    std::error_code ignored;
    Path link = importsFolder(script);
    for (std::size_t level = 0; level < names.size(); ++level) {
        const Path target = (script.parent_path() / places[level]).lexically_normal();
        link /= names[level] + (fs::is_regular_file(target, ignored) ? ".py" : "");
        if (*target.lexically_relative(root).begin() != ".." && fs::exists(target, ignored)) {
            fs::create_directories(link.parent_path(), ignored);
            fs::create_symlink(fs::relative(target, link.parent_path(), ignored), link, ignored);
        }
    }
}

} // namespace

void writeRunnable(store::Files& disk, const Provenance& source, const Path& folder) {
    source.writeSource(disk, folder, true);
    for (const auto& [module, file] : source.modules) {
        linkModule(folder.lexically_normal(), source.scriptIn(folder), module, file);
    }
    const nlohmann::json facts = {
        {"commit", source.commit}, {"dirty", source.dirty}, {"modules", source.modules}};
    store::OutputFile origin(disk, folder / ".espalier-source", true);
    origin.append(facts.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    origin.commit();
}

Path importsFolder(const Path& script) {
    return script.parent_path() / ".espalier-imports";
}

std::vector<Path> placesOf(const std::string& module, const Path& file) {
    const auto above = [](const Path& place) {
        const Path folder = (place / "..").lexically_normal();
        return folder.has_filename() ? folder : folder.parent_path();
    };
    std::vector<Path> places = {file.filename() == "__init__.py" ? above(file) : file};
    for (auto dots = std::ranges::count(module, '.'); dots > 0; --dots) {
        places.push_back(above(places.back()));
    }
    std::ranges::reverse(places);
    return places;
}

} // namespace espalier::script
