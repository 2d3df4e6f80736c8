#include "engine/run/alerts/notifier.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoints.h"
#include "engine/history/runs/alerts.h"
#include "engine/history/series/metrics.h"
#include "engine/history/series/output.h"
#include "engine/history/series/ranking.h"
#include "engine/process/spawn.h"
#include "engine/store/output_file.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <future>
#include <sstream>

namespace espalier::run {
namespace {

Path commandFile() {
    const std::string chosen = process::variable("XDG_CONFIG_HOME");
    return (chosen.starts_with('/') ? Path(chosen) : Path("/") / process::variable("HOME") / ".config") /
           "espalier" / "notify";
}

/// Starts the command in a shell. The facts reach it only as its input, and never as words of a command. The
/// result is why it failed, or else empty.
std::future<std::string> launch(const std::string& command, const Settings& facts, bool printsFailure) {
    const std::string line = toJson(facts) + "\n";
    const store::Descriptor input(memfd_create("facts", MFD_CLOEXEC));
    store::Descriptor output(memfd_create("printed", MFD_CLOEXEC));
    if (!output || pwrite(input.get(), line.data(), line.size(), 0) != std::ssize(line)) {
        fail(Fault::Work, "The command for notifications cannot be started: %1.",
             std::generic_category().message(errno));
    }
    const pid_t child = process::spawn({{"/bin/sh", "-c", "exec <&3 3<&-; " + command}, "."}, output, &input);
    std::packaged_task<std::string()> wait([child, printsFailure, printed = std::move(output)] {
        int status = 0;
        while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
        if (status == 0) {
            return std::string();
        }
        std::array<char, 2000> start{};
        const auto size = std::max<ssize_t>(0, pread(printed.get(), start.data(), start.size(), 0));
        const std::string failure =
            i18n("The command for notifications ended with status %1. %2",
                 WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 trimmed(history::plainOutput({start.data(), static_cast<std::size_t>(size)})));
        if (printsFailure) {
            std::fprintf(stderr, "%s\n", failure.c_str());
        }
        return failure;
    });
    std::future<std::string> result = wait.get_future();
    std::thread(std::move(wait)).detach();
    return result;
}

Value orNone(const std::string& text) {
    return text.empty() ? Value() : Value(text);
}

Settings factsOf(history::Workspace& workspace, const history::Run& run, Event event) {
    const std::string metric = history::Ranking::of(run.settings).metric;
    const std::optional<history::Point> score = history::newestPoint(workspace.catalog(), run, metric);
    const std::optional<history::Alert> alert = event == Event::Alert ? run.alert : std::nullopt;
    const std::optional<history::Checkpoint> healthy =
        history::newestValidUpTo(workspace.catalog(), run, alert ? alert->healthyStep : run.progress.step);
    const std::string state(history::stateName(run.state));
    const std::string text =
        alert ? run.name + ": " + alert->message : i18n("'%1' %2. %3", run.name, translated(state), run.note);
    return {{"event", alert ? "alert" : state},
            {"alert", alert ? Value(std::string(history::alertName(alert->kind))) : Value()},
            {"text", std::string(trimmed(text))},
            {"name", run.name},
            {"id", run.id},
            {"state", state},
            {"step", run.progress.step},
            {"metric", metric},
            {"score", score && std::isfinite(score->mean) ? Value(score->mean) : Value()},
            {"checkpoint_step", healthy ? Value(healthy->step()) : Value()},
            {"project", orNone(run.annotation.project)},
            {"sweep", orNone(run.sweep)},
            {"host", run.host},
            {"workspace", workspace.root().string()}};
}

} // namespace

std::string notifyCommand() {
    std::ostringstream text;
    text << std::ifstream(commandFile()).rdbuf();
    return std::string(trimmed(text.str()));
}

void setNotifyCommand(std::string_view command) {
    std::error_code ignored;
    std::filesystem::create_directories(commandFile().parent_path(), ignored);
    store::OutputFile file(store::Files::real(), commandFile(), true);
    file.append(std::string(trimmed(command)) + "\n");
    file.commit();
}

void notify(history::Workspace& workspace, const history::Run& run, Event event) {
    if (const std::string command = notifyCommand(); !command.empty()) {
        // The wait lets a quick command finish, or show its error, before a short-lived program exits.
        launch(command, factsOf(workspace, run, event), true).wait_for(std::chrono::seconds(1));
    }
}

void testNotifyCommand() {
    const std::string command = notifyCommand();
    if (command.empty()) {
        throwInvalid("No command for notifications is set.");
    }
    std::future<std::string> result = launch(
        command, {{"event", std::string("test")}, {"text", i18n("This is a test from Espalier.")}}, false);
    if (result.wait_for(std::chrono::seconds(30)) != std::future_status::ready) {
        fail(Fault::Work, "The command for notifications has not ended after 30 seconds.");
    }
    if (const std::string failure = result.get(); !failure.empty()) {
        throw Error(Fault::Work, failure);
    }
}

} // namespace espalier::run
