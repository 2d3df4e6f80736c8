#include "engine/script/command.h"

#include "engine/core/error.h"
#include "engine/core/hash.h"
#include "engine/run/api/devices.h"
#include "engine/script/source_copy.h"
#include "engine/store/output_file.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <ranges>

namespace espalier::script {
namespace {

namespace fs = std::filesystem;

using ClientFiles = std::vector<std::pair<std::string, std::string_view>>;

void writeClient(const Path& folder, const ClientFiles& files) {
    for (const auto& [name, text] : files) {
        const Path path = folder / "espalier" / (name + ".py");
        fs::create_directories(path.parent_path());
        if (std::ifstream file(path); std::string(std::istreambuf_iterator(file), {}) != text) {
            store::OutputFile out(store::Files::real(), path, true);
            out.append(text);
            out.commit();
        }
    }
}

/// The folder that makes `import espalier` work. Its name changes with its contents, so that two
/// versions of the program do not disturb one another.
Path clientFolder() {
    static const ClientFiles files = {
#include "client_files.inc"
    };
    ByteWriter all;
    for (const auto& [name, text] : files) {
        all.putText(name).putText(text);
    }
    const Path given = process::variable("XDG_CACHE_HOME");
    const Path cache = given.is_absolute() ? given : Path(process::variable("HOME")) / ".cache";
    try {
        const Path folder =
            fs::absolute(cache) / "espalier" / ("client-" + Hash::of(all.data()).hex().substr(0, 12));
        writeClient(folder, files);
        return folder;
    } catch (const std::exception&) {
        // Clusters often mount the home folder read-only.
        static const Path own = [] {
            std::string pattern = fs::temp_directory_path() / "espalier-client-XXXXXX";
            if (mkdtemp(pattern.data()) == nullptr) {
                store::failOnFile(errno, "The Python client cannot be written to %1: %2.", pattern);
            }
            return pattern;
        }();
        writeClient(own, files);
        return own;
    }
}

/// The child's CUDA_VISIBLE_DEVICES for `device`. cuda:N counts among the GPUs that this process sees.
std::string visibleDevice(const std::string& device) {
    if (device == "cpu") {
        return {};
    }
    const std::vector<std::string> ours = process::splitAt(process::variable("CUDA_VISIBLE_DEVICES"), ',');
    std::vector<std::string> visible;
    for (const std::string& gpu : run::splitDevice(device)) {
        const std::string number = gpu.substr(gpu.find(':') + 1);
        const auto index = static_cast<std::size_t>(parseInteger(number).value_or(0));
        visible.push_back(index < ours.size() ? std::string(trimmed(ours[index])) : number);
    }
    return joined(visible, ",");
}

/// Python imports the sitecustomize.py in this folder before it runs the script.
void addStartup(process::Command& command) {
    const std::string entry = (clientFolder() / "espalier" / "_startup").string() + ":";
    if (std::string& path = command.variables["PYTHONPATH"]; !path.starts_with(entry)) {
        path.insert(0, entry);
    }
}

} // namespace

process::Command commandOf(const Settings& settings) {
    for (const char* key : {"script.python", "script.path", "script.args", "script.folder", "script.env"}) {
        if (settings.text(key).find('\0') != std::string::npos) {
            throwInvalidField(key, "%1 holds a zero byte.", key);
        }
    }
    process::Command command{{settings.text("script.python"), settings.text("script.path")},
                             settings.text("script.folder"),
                             {},
                             "script.python",
                             "script.folder"};
    std::ranges::move(process::splitWords(settings.text("script.args"), "script.args"),
                      std::back_inserter(command.words));
    for (const std::string& word : process::splitWords(settings.text("script.env"), "script.env")) {
        const std::size_t equals = word.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throwInvalidField("script.env",
                              "script.env must be like NAME=value OTHER='two words', but has '%1'.", word);
        }
        command.variables[word.substr(0, equals)] = word.substr(equals + 1);
    }
    return command;
}

process::Command withClient(process::Command command, const std::string& device, const Settings& settings) {
    const std::string threads = std::to_string(settings.integer("threads"));
    command.variables.insert({{"PYTHONPATH", process::variable("PYTHONPATH")},
                              {"PYTHONHASHSEED", "0"},
                              {"PYTHONUNBUFFERED", "1"},
                              {"PYTHONIOENCODING", "utf-8:backslashreplace"},
                              {"PYTHONFAULTHANDLER", "1"},
                              {"OMP_NUM_THREADS", threads},
                              {"MKL_NUM_THREADS", threads},
                              {"OPENBLAS_NUM_THREADS", threads}});
    std::string& path = command.variables["PYTHONPATH"];
    path = clientFolder().string() + (path.empty() ? "" : ":" + path);
    command.variables["CUDA_VISIBLE_DEVICES"] = visibleDevice(device);
    command.variables["ESPALIER_SEED"] = std::to_string(settings.integer("seed"));
    return command;
}

process::Command launchCommand(const Settings& settings, const std::string& device, const Path& folder,
                               const run::Ranks& ranks) {
    process::Command command = commandOf(settings);
    const auto fillIn = [&](std::string& text) {
        constexpr std::string_view placeholder = "{run.folder}";
        const bool found = text.find(placeholder) != std::string::npos;
        boost::algorithm::replace_all(text, placeholder, folder.string());
        return found;
    };
    if (std::ranges::count_if(command.words, fillIn) +
            std::ranges::count_if(std::views::values(command.variables), fillIn) >
        0) {
        command.variables["ESPALIER_RUN_FOLDER"] = folder.string();
    }
    // A run that the script starts itself would wait for ever for the slot that the script has.
    command.variables.emplace("ESPALIER_QUEUE", "within a script");
    command = withClient(std::move(command), device, settings);
    std::error_code ignored;
    if (const Path imports = importsFolder(settings.text("script.path"));
        fs::is_directory(imports, ignored)) {
        command.variables["PYTHONPATH"] += ":" + imports.string();
    }
    if (ranks.count() > 0) {
        // With this, a script that was started with other ranks has another command.
        command.variables["ESPALIER_LAYOUT"] = toJson(ranks.fingerprint());
        if (device == "cpu") {
            command.variables.emplace("ACCELERATE_USE_CPU", "true");
        }
        addStartup(command);
    }
    return command;
}

process::Command withStartup(process::Command command) {
    command.variables["ESPALIER_SCRIPT"] = command.words.at(1);
    addStartup(command);
    return command;
}

} // namespace espalier::script
