#include "engine/process/spawn.h"

#include "engine/core/error.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <csignal>

namespace espalier::process {
namespace {

std::vector<std::string> environmentOf(const Command& command) {
    std::map<std::string, std::string> variables = command.variables;
    variables["PWD"] = command.folder;
    std::vector<std::string> entries;
    for (char* const* entry = environ; *entry != nullptr; ++entry) {
        if (const std::string text = *entry; !variables.contains(text.substr(0, text.find('=')))) {
            entries.push_back(text);
        }
    }
    for (const auto& [name, value] : variables) {
        entries.push_back(joined({name, value}, "="));
    }
    return entries;
}

std::vector<char*> pointersTo(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

} // namespace

pid_t spawn(const Command& command, const store::Descriptor& output, const store::Descriptor* channel) {
    if (std::error_code ignored;
        !command.folderKey.empty() && !std::filesystem::is_directory(command.folder, ignored)) {
        fail(Fault::Work, "The working folder %1 does not exist. Set %2.", command.folder, command.folderKey);
    }
    std::vector<std::string> words = command.words;
    std::vector<std::string> environment = environmentOf(command);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDERR_FILENO);
    if (channel != nullptr) {
        posix_spawn_file_actions_adddup2(&actions, channel->get(), channelNumber);
    }
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, channelNumber + (channel != nullptr ? 1 : 0));
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    pid_t process = 0;
    const int error = posix_spawnp(&process, words.front().c_str(), &actions, &attributes,
                                   pointersTo(words).data(), pointersTo(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (store::meansTooManyFiles(error)) {
        store::failOnFile(error, {}, {});
    }
    if (error != 0) {
        fail(Fault::Work,
             command.interpreterKey.empty()
                 ? "The program %1 cannot be run: %2."
                 : "The interpreter %1 cannot be run: %2. Set %3 to a Python 3.9 or later.",
             words.front(), std::generic_category().message(error), command.interpreterKey);
    }
    return process;
}

} // namespace espalier::process
