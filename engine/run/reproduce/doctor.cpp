#include "engine/run/reproduce/doctor.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/runs/runs.h"
#include "engine/process/command.h"
#include "engine/run/plan/remote.h"
#include "engine/run/queue/queue.h"
#include "engine/run/reproduce/reproduce.h"
#include "engine/store/scratch_folder.h"

#include <algorithm>

namespace espalier::run {
namespace {

constexpr std::int64_t usualIterations = 20;

/// The tracked name to which a part of a script's checkpoint belongs.
std::string trackedName(const std::string& part) {
    std::vector<std::string> levels = process::splitAt(part, '/');
    if (levels.size() > 2 && levels[0] == "ranks") {
        levels.erase(levels.begin(), levels.begin() + 2);
    }
    const std::string& name = levels.size() > 1 && levels[0] != "model" ? levels[1] : levels[0];
    return name == "#random" ? "random" : name;
}

class Doctor {
public:
    Doctor(const Registry& registry, const Recipe& recipe, const LaunchOptions& options)
        : registry_(registry), recipe_(recipe), workspace_(folder_.path, history::Workspace::Access::Create),
          queue_(workspace_, registry_, {}, Queue::Scope::Private),
          options_{.device = isRemote(options.device) ? "" : options.device,
                   .changes = options.changes.with({{"metrics.every_steps", std::int64_t{1}},
                                                    {"checkpoint.every_seconds", 0.0},
                                                    {"checkpoint.keep_last", std::int64_t{9}},
                                                    {"checkpoint.keep_every_steps", std::int64_t{0}},
                                                    {"checkpoint.keep_best", std::int64_t{0}}}),
                   .cancelled = options.cancelled,
                   .probes = std::make_shared<ProbeCache>(),
                   .apart = true} {}

    Diagnosis examine(std::optional<std::int64_t> steps) {
        // Only the script knows how many steps an iteration takes, and how many its run has.
        Launch launch = start(1, 0);
        const history::Run first = history::whyUnresumable(launch.segment.settings).empty()
                                       ? train(std::move(launch))
                                       : history::Run{.settings = launch.segment.settings};
        if (const std::string cause = history::whyUnresumable(first.settings); !cause.empty()) {
            return {.causes = {i18n("The script's state is not saved. %1", cause)}};
        }
        const std::int64_t stride = first.progress.step;
        const std::int64_t iterations =
            std::min((steps.value_or(usualIterations * stride) + stride - 1) / stride,
                     (first.settings.integer("steps") - 1) / stride);
        if (iterations < 2) {
            throwInvalidField(
                "steps",
                "The test needs two iterations before the run's last one, and an iteration takes "
                "%1 steps. Give it more steps.",
                stride);
        }
        // The resume comes after an odd number of iterations, so that it falls within any short cycle.
        const std::int64_t resumeAt = stride * ((iterations / 2 - 1) | 1);
        const history::Run straight = train(start(iterations * stride, resumeAt));
        const std::vector<history::Checkpoint> saved = checkpointsOf(straight);
        if (saved.size() < 2) {
            throwInvalid("The script left its loop at step %1, before there was anything to resume.",
                         straight.progress.step);
        }
        Diagnosis diagnosis{.resumedAt = saved.front().step(), .steps = straight.progress.step};
        // What changes only late shows in a resume at the end, which need not train.
        if (straight.state != history::RunState::Finished) {
            diagnosis.causes = causesOf(train(fork(straight, saved.back())));
        }
        const history::Run resumed = train(fork(straight, saved.front()));
        for (const std::string& cause : causesOf(resumed)) {
            const auto sameVariable = [&](const std::string& known) {
                return known.starts_with(cause.substr(0, cause.find(' ') + 1));
            };
            if (std::ranges::none_of(diagnosis.causes, sameVariable)) {
                diagnosis.causes.push_back(cause);
            }
        }
        if (const history::Checkpoint last = checkpointsOf(resumed).back();
            diagnosis.exact() && last.digest != saved.back().digest) {
            diagnosis.causes.push_back(unexplained(last, saved.back()));
        }
        return diagnosis;
    }

private:
    Launch start(std::int64_t until, std::int64_t saveEvery) {
        LaunchOptions options = options_;
        options.until = until;
        options.changes["checkpoint.every_steps"] = saveEvery;
        return planStart(registry_, recipe_, options);
    }

    Launch fork(const history::Run& run, const history::Checkpoint& from) {
        return planFork(
            workspace_, registry_, {run, from.id},
            {.until = run.progress.step, .cancelled = options_.cancelled, .probes = options_.probes});
    }

    history::Run train(Launch launch) {
        const RunId id = queue_.submit(launch).id;
        while (!queue_.waitUntilIdle(std::chrono::milliseconds(50))) {
            if (options_.cancelled && options_.cancelled()) {
                throwInvalid("The test was cancelled.");
            }
        }
        history::Run run = history::readRun(workspace_, id);
        // A resume that has named what it lost may well fail for the lack of it.
        if (run.state == history::RunState::Failed && run.head.inexact.empty()) {
            fail(Fault::Work, run.head.start.empty() ? "The script failed. %1" : "The resume failed. %1",
                 run.note);
        }
        return run;
    }

    std::vector<history::Checkpoint> checkpointsOf(const history::Run& run) {
        history::Catalog& catalog = workspace_.catalog();
        return history::checkpointsOn(catalog, history::lineageOf(catalog, run), history::Records::Valid);
    }

    static std::vector<std::string> causesOf(const history::Run& run) {
        std::vector<std::string> causes;
        for (const std::string& cause : process::splitAt(run.head.inexact, ';')) {
            if (!trimmed(cause).empty()) {
                causes.emplace_back(trimmed(cause));
            }
        }
        return causes;
    }

    std::string unexplained(const history::Checkpoint& one, const history::Checkpoint& other) {
        const std::vector<std::string> parts =
            differingParts(history::CheckpointReader(workspace_, one.id).manifest(),
                           history::CheckpointReader(workspace_, other.id).manifest());
        const auto telling =
            std::ranges::find_if(parts, [](const std::string& part) { return part != "index"; });
        return i18n(
            "%1 differs after the resume, through something that Python cannot see, such as a library's "
            "own state, a thread, or a generator without a seed",
            telling != parts.end() ? trackedName(*telling) : "state");
    }

    const Registry& registry_;
    const Recipe& recipe_;
    const store::ScratchFolder folder_;
    history::Workspace workspace_;
    Queue queue_;
    const LaunchOptions options_;
};

} // namespace

std::string Diagnosis::text() const {
    if (exact()) {
        return i18n("The resume at step %1 is exact: at step %2 it has the straight run's bits.", resumedAt,
                    steps);
    }
    return i18n("A resume is not exact.") + "\n- " + joined(causes, "\n- ");
}

Diagnosis diagnose(const Registry& registry, const Recipe& recipe, const LaunchOptions& options) {
    if (!recipeTrainer(registry, recipe).capabilities.runsUserCode) {
        throwInvalid("Only a script needs this test. The built-in trainers always resume exactly.");
    }
    return Doctor(registry, recipe, options).examine(options.until);
}

} // namespace espalier::run
