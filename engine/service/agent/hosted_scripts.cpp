#include "engine/service/agent/hosted_scripts.h"

#include "engine/core/encoding.h"
#include "engine/core/text.h"
#include "engine/history/runs/runs.h"
#include "engine/script/source_copy.h"
#include "engine/store/output_file.h"

#include <algorithm>
#include <fstream>

namespace espalier::service {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostNamed = 5;

Path copyOf(const history::Workspace& jobs, const std::string& name) {
    return jobs.root() / "scripts" / name;
}

/// It is written last, and so says that the copy is whole.
Path recordOf(const history::Workspace& jobs, const std::string& name) {
    return copyOf(jobs, name + ".json");
}

std::string textIn(const Path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator(file), {}};
}

void replace(store::Files& disk, const Path& path, std::string_view text) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && textIn(path) == text) {
        return;
    }
    fs::create_directories(path.parent_path(), ignored);
    store::OutputFile file(disk, path, true);
    file.append(text);
    file.commit();
}

/// Besides the link of each job, a run's folder has one of this name for each sender.
std::string senderLink(const RunId& run, const std::string& sender) {
    return run + "." + sender;
}

} // namespace

bool hasSource(const history::Workspace& jobs, const std::string& name) {
    std::error_code ignored;
    return fs::exists(recordOf(jobs, name), ignored);
}

void keepSource(history::Workspace& jobs, const std::string& name, std::string_view record) {
    script::writeRunnable(jobs.files(), script::Provenance::decode(record), copyOf(jobs, name));
    replace(jobs.files(), recordOf(jobs, name), record);
}

std::vector<std::string> placeScript(history::Workspace& jobs, const std::string& source,
                                     const std::string& host, Settings& settings) {
    const script::Provenance copy = script::Provenance::decode(textIn(recordOf(jobs, source)));
    const Path home = Path(settings.text("script.path")).parent_path();
    const Path working = settings.text("script.folder");
    // A machine without the sender's folder gets a mirror of it, so that relative paths lead to the same
    // files.
    const Path mirror = jobs.root().parent_path() / "work";
    std::error_code ignored;
    const bool mirrors = !fs::is_directory(working, ignored);
    std::vector<std::string> differing;
    for (const auto& [name, text] : copy.files) {
        const Path path = (home / name).lexically_normal();
        if (name.ends_with(".py") || name == copy.script) {
            continue;
        }
        if (mirrors) {
            replace(jobs.files(), mirror / path.relative_path(), text);
        } else if (differing.size() < mostNamed &&
                   (fs::is_regular_file(path, ignored)
                        ? decodeText(textIn(path)) != text
                        : settings.text("script.args").find(path.filename()) != std::string::npos)) {
            differing.push_back(path);
        }
    }
    settings["script.path"] = copy.scriptIn(copyOf(jobs, source)).string();
    if (mirrors) {
        const Path folder = mirror / working.relative_path();
        fs::create_directories(folder, ignored);
        settings["script.folder"] = folder.string();
        return {i18n("%1 has no folder %2, so the script runs in %3.", host, working, folder)};
    }
    if (differing.empty()) {
        return {};
    }
    return {
        i18n("The script runs in the folder of the same path on %1, where these files are missing or differ "
             "from yours: %2.",
             host, joined(differing))};
}

void shareRunFolder(const history::Workspace& jobs, const std::string& sender, const RunId& run,
                    const Id& job) {
    std::error_code ignored;
    fs::create_directories(jobs.runFolder(run), ignored);
    for (const std::string& link : {std::string(job), senderLink(run, sender)}) {
        fs::create_directory_symlink(run.c_str(), jobs.runFolder(link), ignored);
    }
}

FolderLinks folderLinks(const history::Workspace& jobs) {
    FolderLinks links;
    std::error_code ignored;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(jobs.root() / history::Workspace::runFoldersName, ignored)) {
        if (entry.is_symlink(ignored)) {
            links[fs::read_symlink(entry, ignored)].insert(entry.path().filename());
        }
    }
    return links;
}

bool releaseRunFolder(history::Workspace& jobs, const std::string& sender, const RunId& run,
                      const std::set<std::string>& links) {
    const std::string own = senderLink(run, sender);
    if (!links.contains(own)) {
        return true;
    }
    if (std::ranges::any_of(links, [&](const std::string& job) {
            const std::optional<history::Run> found = history::findRun(jobs, job);
            return found && found->active();
        })) {
        return false;
    }
    std::error_code ignored;
    if (std::ranges::count_if(
            links, [&](const std::string& link) { return link.starts_with(senderLink(run, "")); }) == 1) {
        fs::remove_all(jobs.runFolder(run), ignored);
    }
    fs::remove(jobs.runFolder(own), ignored);
    return true;
}

} // namespace espalier::service
