#include "engine/executors/background/detach.h"

#include "engine/core/error.h"
#include "engine/executors/background/interrupted.h"
#include "engine/executors/background/worker.h"
#include "engine/history/runs/runs.h"
#include "engine/process/file_lock.h"
#include "engine/process/spawn.h"
#include "engine/run/plan/opening.h"
#include "engine/sweep/sweeper.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <set>

namespace espalier::background {
namespace {

constexpr std::chrono::milliseconds tick{20};

/// Identifies the worker for this program and these environment variables. A worker serves only senders that
/// share both, because scripts and CUDA depend on them.
Id workerId() {
    std::set<std::string> entries;
    for (char* const* entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (!std::set<std::string>{"_", "PWD", "OLDPWD", "SHLVL"}.contains(text.substr(0, text.find('=')))) {
            entries.insert(text);
        }
    }
    std::error_code ignored;
    const auto built = std::filesystem::last_write_time(workerProgram(), ignored).time_since_epoch().count();
    return Hash::of(workerProgram().string() + std::to_string(built) +
                    joined({entries.begin(), entries.end()}, "\n"))
        .hex();
}

Path logOf(const history::Workspace& workspace) {
    return workspace.root() / "background.log";
}

pid_t startWorker(const history::Workspace& workspace, const Id& id) {
    const store::Descriptor log(
        open(logOf(workspace).c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (log.get() < 0) {
        store::failOnFile(errno, "%1 cannot be written: %2.", logOf(workspace));
    }
    return process::spawn({{workerProgram(), "--workspace", workspace.root(), "work", id}, "/"}, log,
                          nullptr);
}

/// Waits until a worker has taken the posted work. An idle worker may exit at any moment, so this starts one
/// whenever it finds none and has not started one yet.
void awaitWorker(history::Workspace& workspace, const Id& id) {
    const auto waiting = [&] {
        return workspace.catalog().integer("SELECT 1 FROM handovers WHERE sender = ?", workspace.owner()) !=
               0;
    };
    for (pid_t started = 0; waiting(); std::this_thread::sleep_for(tick)) {
        if (started == 0 && !workspace.isLocked(id)) {
            started = startWorker(workspace, id);
        } else if (started != 0 && waitpid(started, nullptr, WNOHANG) != 0 && waiting()) {
            fail(Fault::Work, "The background process ended before it took the work. %1 may say why.",
                 logOf(workspace));
        }
    }
}

void post(history::Workspace& workspace, const Id& worker, std::string_view kind, const Id& target,
          const Settings& details) {
    workspace.catalog().run("INSERT INTO handovers VALUES (?, ?, ?, ?, ?)", worker, workspace.owner(), kind,
                            target, toJson(details));
}

std::vector<sweep::Sweep> stopOwnSweeps(history::Workspace& workspace) {
    const auto own = [&](const char* condition) {
        return history::firstColumn(workspace.catalog().query(
            std::string("SELECT id FROM sweeps WHERE owner = ?") + condition, workspace.owner()));
    };
    std::vector<Id> wanted;
    workspace.writeEvenIfFull([&] {
        wanted = own(" AND NOT stop_requested");
        workspace.catalog().run("UPDATE sweeps SET stop_requested = ? WHERE owner = ? AND NOT stop_requested",
                                sweep::stopToDetach, workspace.owner());
    });
    while (!own("").empty()) {
        std::this_thread::sleep_for(tick);
    }
    std::vector<sweep::Sweep> sweeps = sweep::listSweeps(workspace);
    std::erase_if(sweeps,
                  [&](const sweep::Sweep& sweep) { return std::ranges::count(wanted, sweep.id) == 0; });
    return sweeps;
}

void requireExact(const std::string& reason) {
    if (!reason.empty()) {
        throwInvalid("This continuation is not exact: %1.", reason);
    }
}

} // namespace

Path workerProgram() {
    return process::besideProgram("espalier-cli");
}

std::vector<history::Run> detach(history::Workspace& workspace, DetachedWork& work) {
    // Senders take turns, so that two do not each start a worker.
    const process::FileLock turn(workspace.packFolder());

    history::Catalog& catalog = workspace.catalog();
    const Id worker = workerId();
    std::vector<history::Run> runs;
    catalog.write(history::Catalog::Durable::Yes, [&] {
        catalog.run("DELETE FROM handovers");
        for (const auto& [device, count] : work.deviceSlots) {
            post(workspace, worker, work_kinds::deviceSlots, device, {{"count", std::int64_t{count}}});
        }
        for (run::Launch& launch : work.launches) {
            runs.push_back(run::openLaunch(workspace, launch));
            post(workspace, worker, work_kinds::run, runs.back().id,
                 {{"failure", launch.failure}, {"alternatives", joined(launch.alternatives, " ")}});
        }
        for (const Id& sweep : work.sweeps) {
            post(workspace, worker, work_kinds::sweep, sweep, {});
        }
    });
    try {
        awaitWorker(workspace, worker);
    } catch (const Error&) {
        workspace.writeEvenIfFull([&] { catalog.run("DELETE FROM handovers"); });
        for (const history::Run& run : runs) {
            history::endTraining(workspace, run, history::RunState::Stopped, {});
        }
        throw;
    }
    return runs;
}

std::vector<std::string> moveToBackground(history::Workspace& workspace, const run::Registry& registry,
                                          run::Queue& queue, const std::map<std::string, int>& deviceSlots) {
    const std::vector<sweep::Sweep> sweeps = stopOwnSweeps(workspace);
    std::vector<history::Run> runs = queue.unfinished();
    // A run that the user has asked to stop is not detached.
    std::erase_if(runs, [&](const history::Run& begun) {
        const history::Run now = history::findRun(workspace, begun.id).value_or(history::Run());
        return !now.active() || now.stopRequested || now.head.id != begun.head.id;
    });
    std::map<RunId, std::vector<std::string>> choices;
    for (const history::Run& run : runs) {
        choices[run.id] = queue.choicesOf(run.id);
    }
    do {
        queue.stopAll();
    } while (!queue.waitUntilIdle(tick));

    DetachedWork work{.deviceSlots = deviceSlots};
    std::vector<std::string> left;
    const auto offer = [&](const auto& each, const std::function<void()>& plan) {
        try {
            if (each.state == history::RunState::Stopped) {
                plan();
            } else if (each.state == history::RunState::Failed) {
                left.push_back(i18n("'%1' failed. %2", each.name, each.note));
            }
        } catch (const Error& error) {
            left.push_back(i18n("'%1' is saved and stopped. %2", each.name, error.what()));
        }
    };
    for (const history::Run& begun : runs) {
        const history::Run run = history::findRun(workspace, begun.id).value_or(history::Run());
        offer(run, [&] {
            run::Launch launch = planRecovery(workspace, registry, run, {.device = run.head.device});
            // If the segment had not begun, the user has already accepted what was inexact about it.
            if (launch.segment.start != run.head.start || launch.segment.inexact != run.head.inexact) {
                requireExact(launch.segment.inexact);
            }
            if (!launch.failure.empty()) {
                throwInvalid("%1", launch.failure);
            }
            launch.alternatives = choices.at(begun.id);
            work.launches.push_back(std::move(launch));
        });
    }
    for (const sweep::Sweep& sweep : sweeps) {
        offer(sweep, [&] {
            requireExact(sweep::prepareToResume(workspace, registry, sweep, {}));
            work.sweeps.push_back(sweep.id);
        });
    }
    if (!work.launches.empty() || !work.sweeps.empty()) {
        detach(workspace, work);
    }
    return left;
}

} // namespace espalier::background
