#include "engine/executors/slurm/slurm.h"

#include "engine/core/error.h"
#include "engine/history/series/output.h"
#include "engine/process/child.h"
#include "engine/run/api/ranks.h"

#include <algorithm>
#include <set>
#include <sstream>

namespace espalier::slurm {
namespace {

using namespace std::chrono_literals;

struct Reply {
    bool done = false;
    std::string text;

    [[nodiscard]] bool has(std::string_view words) const { return text.find(words) != std::string::npos; }

    [[nodiscard]] std::vector<std::string> lines() const {
        std::vector<std::string> all;
        std::istringstream stream(text);
        for (std::string line; std::getline(stream, line);) {
            all.push_back(line);
        }
        return all;
    }
};

[[noreturn]] void failToReach(const std::string& cause) {
    throw Error(Fault::Work, i18n("Slurm cannot be reached: %1", cause), ErrorCode::Unreachable);
}

Reply ask(std::vector<std::string> words, std::chrono::seconds patience = 20s) {
    const std::string name = words.front();
    words.front() = process::findProgram(name);
    if (words.front().empty()) {
        throw Error(
            Fault::Request,
            i18n("Slurm's %1 is not on the PATH. Use Espalier on a machine that can submit jobs.", name),
            "device");
    }
    std::string text;
    process::Child child({words, "/"}, [&](std::string_view bytes) { text += bytes; });
    for (const auto deadline = std::chrono::steady_clock::now() + patience;
         !child.wait(process::Child::For::Exit);) {
        if (std::chrono::steady_clock::now() > deadline) {
            failToReach(
                i18n("%1 has not answered in %2.", name, duration(static_cast<double>(patience.count()))));
        }
    }
    const process::Child::Exit exit = child.exit().value_or(process::Child::Exit{1});
    return {exit.status == 0 && exit.signal == 0, std::string(trimmed(history::plainOutput(text)))};
}

/// Runs a program about one job, on that job's cluster. The job's number is the last word.
Reply askAbout(const std::string& number, std::vector<std::string> words) {
    if (const std::string bare = bareNumber(number); bare != number) {
        words.insert(words.begin() + 1, {"-M", number.substr(bare.size() + 1)});
    }
    words.push_back(bareNumber(number));
    return ask(words);
}

void require(const Reply& reply) {
    if (!reply.done) {
        failToReach(reply.text);
    }
}

/// The value of `name` in a line of NAME=VALUE pairs. The job's name comes early in the line and may hold
/// anything, so the last match counts.
std::string valueIn(const std::string& line, const std::string& name) {
    const std::size_t at = line.rfind(" " + name + "=");
    const std::size_t from = at + name.size() + 2;
    return at == std::string::npos ? "" : line.substr(from, line.find(' ', from) - from);
}

/// Looks a job up in the cluster's accounting, if any. The controller forgets a job after a few minutes.
Status recall(const std::string& number, const Path& folder) {
    try {
        const Reply reply = askAbout(number, {"sacct", "--allocations", "--noheader", "--parsable2",
                                              "--format=State,ExitCode,NodeList,WorkDir", "--jobs"});
        for (const std::string& line : reply.done ? reply.lines() : std::vector<std::string>()) {
            std::istringstream fields(line);
            Status status;
            std::getline(std::getline(std::getline(fields, status.state, '|'), status.exit, '|'),
                         status.nodes, '|');
            status.state = status.state.substr(0, status.state.find(' '));
            if (line.ends_with(folder.filename().string()) && status.ended()) {
                return status;
            }
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the job has ended either way.
    }
    return {};
}

std::vector<std::string> sbatch(const SlurmPlace& place, const std::string& name, const Settings& settings) {
    // Slurm may send the warning up to a minute earlier still.
    const std::int64_t warning = std::clamp<std::int64_t>(place.seconds().value_or(1200) / 10, 10, 300);
    const run::Ranks ranks = run::Ranks::askedBy(settings);
    if (place.gpus > 0 && place.gpus < ranks.perNode) {
        throwInvalidField("slurm.gpus",
                          "Each of the %1 ranks on a node needs a GPU of its own, and the job asks for %2.",
                          ranks.perNode, place.gpus);
    }
    // The user's options come after these, and so win. A node has one task, which is its torchrun.
    std::vector<std::string> words = {
        "sbatch",
        "--job-name=" + name,
        "--nodes=" + std::to_string(ranks.nodes),
        "--cpus-per-task=" +
            std::to_string(settings.integer("threads") * std::max<std::int64_t>(ranks.perNode, 1)),
        "--ntasks=" + std::to_string(ranks.nodes),
        "--signal=B:USR1@" + std::to_string(warning)};
    for (const auto& [option, value] : {std::pair{"--partition=", place.partition},
                                        {"--time=", place.time},
                                        {"--gres=gpu:", place.gpus > 0 ? std::to_string(place.gpus) : ""}}) {
        if (!value.empty()) {
            words.push_back(option + value);
        }
    }
    std::ranges::move(process::splitWords(place.options, "slurm.options"), std::back_inserter(words));
    return words;
}

/// Runs sbatch. A cluster that gives out whole nodes may know no generic resources, and is then asked without
/// one.
std::pair<Reply, bool> askSbatch(SlurmPlace place, const std::string& name, const Settings& settings,
                                 const std::vector<std::string>& more) {
    const auto attempt = [&] {
        std::vector<std::string> words = sbatch(place, name, settings);
        words.insert(words.end(), more.begin(), more.end());
        return ask(words, 120s);
    };
    const Reply reply = attempt();
    if (reply.done || place.gpus == 0 || !reply.has("Invalid generic resource")) {
        return {reply, false};
    }
    for (const std::string& line : ask({"scontrol", "show", "config"}).lines()) {
        if (line.starts_with("GresTypes") && line.find("gpu") != std::string::npos) {
            return {reply, false};
        }
    }
    place.gpus = 0;
    return {attempt(), true};
}

[[noreturn]] void reportRefusal(const Reply& reply) {
    if (reply.has("Unable to contact") || reply.has("timed out") || reply.has("Zero Bytes")) {
        failToReach(reply.text);
    }
    if (reply.has("MaxSubmit") || reply.has("GrpSubmit")) {
        throw Error(Fault::Request, i18n("Slurm has refused the job:\n%1", reply.text), ErrorCode::JobLimit);
    }
    throwInvalid("Slurm has refused the job:\n%1", reply.text);
}

} // namespace

bool Status::ended() const {
    static const std::set<std::string_view> ends = {"",          "BOOT_FAIL", "CANCELLED", "COMPLETED",
                                                    "DEADLINE",  "FAILED",    "NODE_FAIL", "OUT_OF_MEMORY",
                                                    "PREEMPTED", "TIMEOUT"};
    return ends.contains(state);
}

bool Status::held() const {
    const std::string why = lowered(reason);
    return state.ends_with("_HOLD") || state == "SPECIAL_EXIT" ||
           (state == "PENDING" && (why.find("held") != std::string::npos || why.starts_with("jobhold")));
}

std::string bareNumber(const std::string& number) {
    return number.substr(0, number.find(';'));
}

void test(const SlurmPlace& place, const Settings& settings) {
    if (const Reply reply = askSbatch(place, "espalier", settings, {"--test-only", "--wrap=true"}).first;
        !reply.done) {
        reportRefusal(reply);
    }
}

Submitted submit(const SlurmPlace& place, const Path& folder, const std::string& name,
                 const Settings& settings) {
    const std::string program =
        place.program.empty() ? process::besideProgram("espalier-cli").string() : place.program;
    // Slurm reads the log's path as a pattern, together with the working folder if the path is relative.
    std::string log;
    for (const char c : (folder / "slurm.log").string()) {
        log.append(c == '%' ? 2 : 1, c);
    }
    const auto [reply, withoutGres] =
        askSbatch(place, name, settings,
                  {"--parsable", "--hold", "--requeue", "--chdir=" + folder.string(), "--output=" + log,
                   "--open-mode=append", folder / "job.sh", program, "job", folder});
    for (const std::string& line : reply.done ? reply.lines() : std::vector<std::string>()) {
        if (const std::string number = bareNumber(line);
            !number.empty() && number.find_first_not_of("0123456789") == std::string::npos) {
            return {line, withoutGres};
        }
    }
    reportRefusal(reply);
}

void release(const std::string& number) {
    require(askAbout(number, {"scontrol", "release"}));
}

void requeue(const std::string& number) {
    const Reply reply = askAbout(number, {"scontrol", "requeue"});
    if (reply.has("disabled") || reply.has("permission denied")) {
        fail(Fault::Work, "Slurm does not let the job requeue itself, so resume the run by hand: %1",
             reply.text);
    }
    require(reply);
}

void cancel(const std::string& number, Which which) {
    require(which == Which::IfWaiting ? askAbout(number, {"scancel", "--quiet", "--state=PENDING"})
                                      : askAbout(number, {"scancel", "--quiet"}));
}

std::map<std::string, Status> listJobs() {
    const Reply reply = ask({"squeue", "--me", "--all", "--noheader", "--format=%T|%r|%N|%Z"});
    require(reply);
    std::map<std::string, Status> jobs;
    for (const std::string& line : reply.lines()) {
        std::istringstream fields(line);
        Status status;
        std::getline(std::getline(std::getline(fields, status.state, '|'), status.reason, '|'), status.nodes,
                     '|');
        if (!status.ended()) {
            jobs[line.substr(line.rfind('/') + 1)] = status;
        }
    }
    return jobs;
}

Status statusOf(const std::string& number, const Path& folder) {
    const Reply reply = askAbout(number, {"scontrol", "--all", "--oneliner", "show", "job"});
    if (reply.done ? !reply.has(folder.filename().string()) : reply.has("Invalid job id")) {
        return recall(number, folder);
    }
    require(reply);
    // The rest of the line holds paths and comments, which could look like NAME=VALUE pairs.
    const std::string line = reply.text.substr(0, reply.text.rfind(" NumNodes="));
    const std::string preempted = valueIn(line, "PreemptTime");
    Status status{valueIn(line, "JobState"),
                  valueIn(line, "Reason"),
                  valueIn(line, "BatchHost"),
                  valueIn(line, "ExitCode"),
                  valueIn(line, "BatchHost").empty() && valueIn(line, "Restarts") == "0",
                  !preempted.empty() && preempted != "None"};
    if (status.state.empty()) {
        failToReach(reply.text);
    }
    return status;
}

} // namespace espalier::slurm
