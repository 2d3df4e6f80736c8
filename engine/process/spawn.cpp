#include "engine/process/spawn.h"

#include "engine/core/error.h"

#include <fcntl.h>
#include <sys/wait.h>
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

/// What a new process needs between vfork() and exec, where it shares its parent's memory and may not
/// allocate.
struct Plan {
    std::vector<char*> words;
    std::vector<char*> environment;
    const char* folder = nullptr;
    int output = -1;
    int channel = -1;
    bool talksOnStdio = false;
    std::vector<int> unwanted; ///< The descriptors to close.
    int error = 0;             ///< The new process sets this if it cannot run the program.
};

[[noreturn]] void becomeProgram(Plan& plan) {
    for (int number = 1; number < NSIG; ++number) {
        std::signal(number, SIG_DFL);
    }
    setsid();
    dup2(plan.output, STDOUT_FILENO);
    dup2(plan.output, STDERR_FILENO);
    if (plan.channel >= 0) {
        dup2(plan.channel, channelNumber);
        fcntl(channelNumber, F_SETFD, 0);
    }
    for (const int descriptor : plan.unwanted) {
        close(descriptor);
    }
    close(STDIN_FILENO);
    if (open("/dev/null", O_RDONLY) == STDIN_FILENO && chdir(plan.folder) == 0) {
        if (plan.talksOnStdio) {
            dup2(channelNumber, STDIN_FILENO);
            dup2(channelNumber, STDOUT_FILENO);
            close(channelNumber);
        }
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, nullptr);
        execvpe(plan.words.front(), plan.words.data(), plan.environment.data());
    }
    plan.error = errno;
    _exit(127);
}

/// posix_spawn() cannot change the folder in glibc 2.28, and fork() would copy the page tables of all
/// training state.
pid_t start(Plan& plan) {
    // None of this program's signal handlers may run in the new process.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t process = vfork(); // NOLINT(*-vfork,*-unsafe-functions)
    if (process == 0) {
        becomeProgram(plan); // NOLINT(clang-analyzer-unix.Vfork)
    }
    if (process < 0) {
        plan.error = errno;
    } else if (plan.error != 0) {
        waitpid(process, nullptr, 0);
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return process;
}

} // namespace

pid_t spawn(const Command& command, const store::Descriptor& output, const store::Descriptor* channel) {
    if (std::error_code ignored;
        !command.folderKey.empty() && !std::filesystem::is_directory(command.folder, ignored)) {
        fail(Fault::Work, "The working folder %1 does not exist. Set %2.", command.folder, command.folderKey);
    }
    std::vector<std::string> words = command.words;
    std::vector<std::string> environment = environmentOf(command);

    Plan plan{pointersTo(words),
              pointersTo(environment),
              command.folder.c_str(),
              output.get(),
              channel != nullptr ? channel->get() : -1,
              command.talksOnStdio};
    std::error_code listing;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", listing)) {
        if (const int descriptor = std::stoi(entry.path().filename());
            descriptor >= channelNumber + (channel != nullptr ? 1 : 0)) {
            plan.unwanted.push_back(descriptor);
        }
    }
    const pid_t process = listing ? -1 : start(plan);
    const int error = listing ? listing.value() : plan.error;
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
