#include "engine/run/loop.h"

#include "engine/core/error.h"
#include "engine/history/metrics.h"
#include "engine/history/pruning.h"
#include "engine/run/observer.h"
#include "engine/run/writer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace espalier {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view shrinkAdvice = "Make the network or the batch smaller, or stop other runs.";

double secondsSince(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
}

/// The run loop: advance the trainer, then ask the clocks whether to record, evaluate, save or stop.
class Loop {
public:
    Loop(Workspace& workspace, const Platform& platform, const Run& run)
        : workspace_(workspace), type_(platform.trainer(run.trainer)), run_(run),
          learner_(platform, type_, run.settings, run.head.device), loaded_(load()),
          writer_(workspace, run, std::move(loaded_), learner_.state.bytesToCopy()) {}

    Outcome run(std::optional<std::int64_t> until, const std::atomic<bool>& stop) {
        Host host{.workspace = workspace_,
                  .type = type_,
                  .run = run_,
                  .trains = true,
                  .print = [this](std::string_view output) { writer_.print(output); },
                  .stopping = [&] { return stop || writer_.stopRequested(); },
                  .horizon = [&] { return std::min(horizon(), until.value_or(setting("steps"))); }};
        if (!trainer().begin(host, start_.get())) {
            writer_.finish();
            return {};
        }
        start_.reset();
        savedAt_ = tick_ = Clock::now();
        Outcome outcome{progress().step >= setting("steps") ? RunState::Finished : RunState::Stopped};
        const auto halted = [&] { return stop || stopRequested_ || (until && progress().step >= *until); };
        while (outcome.state != RunState::Finished && (trainer().ahead() || !halted())) {
            outcome = iterate();
        }
        if (progress().step != savedStep_) {
            save();
        }
        writer_.awaitSnapshot();
        end(outcome);
        writer_.finish();
        return outcome;
    }

private:
    Progress& progress() { return learner_.progress; }
    Trainer& trainer() { return *learner_.trainer; }
    [[nodiscard]] std::int64_t setting(std::string_view key) const { return run_.settings.integer(key); }

    Manifest load() {
        if (run_.head.start.empty()) {
            return {};
        }
        start_ = std::make_unique<CheckpointReader>(workspace_, run_.head.start);
        CheckpointReader& reader = *start_;
        learner_.state.restore(reader);
        const auto [observer, openWindow] = Observer::decode(reader.manifest().observer);
        observer_ = observer;
        trainer().setWindowSums(openWindow);
        savedStep_ = progress().step;
        progress().seconds = reader.checkpoint().progress.seconds;
        return reader.manifest();
    }

    [[nodiscard]] std::int64_t horizon() const {
        const StopRule rule = StopRule::of(type_, run_.settings);
        const bool judgesWindows = rule.enabled() && !isEvaluation(rule.ranking.metric);
        std::int64_t step = setting("steps");
        for (const std::int64_t every :
             {setting("checkpoint.every_steps"), setting("checkpoint.keep_every_steps"),
              setting("eval.every_steps"), judgesWindows ? setting("metrics.every_steps") : 0}) {
            step = every > 0 ? std::min(step, (learner_.progress.step / every + 1) * every) : step;
        }
        return step;
    }

    void end(Outcome& outcome) {
        try {
            trainer().end(outcome.state == RunState::Finished);
        } catch (const Error& error) {
            if (outcome.state == RunState::Finished) {
                throw;
            }
            outcome.note = say("It was saved, but did not exit cleanly. %1", error.what());
        }
        takeNews();
        if (progress().step > run_.head.startStep) {
            exchange();
            return;
        }
        // A segment that only ran a script's ending has no step of its own, so that belongs to the one
        // before.
        Catalog& catalog = workspace_.catalog();
        if (!points_.empty() || !images_.empty()) {
            catalog.write(Catalog::Durable::Yes, [&] {
                insertPoints(catalog, run_.head.parent, points_);
                for (const Image& image : images_) {
                    insertImage(catalog, run_.head.parent, image);
                }
            });
        }
    }

    void takeNews() {
        News news = trainer().takeNews();
        record(news.samples);
        for (Image& image : news.images) {
            image.step = progress().step;
            images_.push_back(std::move(image));
        }
        stopRequested_ |= news.wantsStop;
        finishedEarly_ = finishedEarly_.empty() ? news.finished : finishedEarly_;
    }

    void advance() {
        try {
            trainer().advance(progress());
        } catch (...) {
            exchange();
            throw;
        }
        if (!type_.runsScript()) {
            progress().seconds += std::chrono::duration<double>(Clock::now() - tick_).count();
            tick_ = Clock::now();
        }
    }

    Outcome iterate() {
        const std::int64_t before = progress().step;
        advance();
        if (progress().step <= before) {
            fail(Fault::Work, "The trainer did not advance beyond step %1.", before);
        }
        const auto due = [&](std::string_view key) { return crossed(setting(key), before, progress().step); };

        // A stop does not close the window, so stopping leaves no trace in the metrics. The end does.
        if (due("metrics.every_steps")) {
            closeWindow();
        }
        takeNews();
        if (trainer().ahead()) {
            return {};
        }
        if (due("eval.every_steps")) {
            evaluate();
        }
        const bool finished = progress().step >= setting("steps") || !finishedEarly_.empty();
        Outcome outcome{finished ? RunState::Finished : RunState::Stopped, finishedEarly_};
        if (finished && !due("metrics.every_steps")) {
            closeWindow();
        }
        if (finished && !due("eval.every_steps") && setting("eval.every_steps") > 0) {
            evaluate();
        }

        const Ranking ranking = Ranking::of(run_.settings);
        const Score score = isEvaluation(ranking.metric) ? newValue(ranking.metric) : std::nullopt;
        const bool suspect = turnedNonFinite();
        exchange();
        if (finished) {
            // A script has finished only when what follows its loop has run too.
            save(type_.runsScript() ? std::nullopt : std::optional(outcome.note));
            return outcome;
        }
        const double everySeconds = run_.settings.real("checkpoint.every_seconds");
        if (suspect || saveRequested_ || trainer().wantsCheckpoint() || due("checkpoint.every_steps") ||
            due("checkpoint.keep_every_steps") ||
            (everySeconds > 0 && secondsSince(savedAt_) >= everySeconds) ||
            (score && ranksAmongBest(*score))) {
            save();
        }
        if (suspect) {
            // Saving is what examines the state; if that is not finite either, this throws.
            writer_.awaitSnapshot();
        }
        return outcome;
    }

    void record(const std::string& key, const Sum& sum) {
        if (sum.count == 0) {
            return;
        }
        points_.push_back({key, pointOf(sum, progress())});
        const StopRule rule = StopRule::of(type_, run_.settings);
        if (key == rule.ranking.metric) {
            const std::string verdict = observer_.judge(rule, points_.back().point.mean);
            finishedEarly_ = finishedEarly_.empty() ? verdict : finishedEarly_;
        }
    }

    void closeWindow() {
        for (const auto& [key, sum] : trainer().windowSums()) {
            record(key, sum);
        }
        trainer().setWindowSums({});
        const Progress start = std::exchange(observer_.windowStart, progress());
        Sum rate;
        rate.add(static_cast<double>(progress().step - start.step) /
                 std::max(progress().seconds - start.seconds, 1e-9));
        record("system/steps_per_second", rate);
    }

    void record(const Samples& samples) {
        for (const auto& [key, values] : samples) {
            Sum sum;
            std::ranges::for_each(values, [&](double value) { sum.add(value); });
            record(key, sum);
        }
    }

    void evaluate() {
        record(trainer().evaluate(progress().step, setting("eval.episodes")));
        takeNews();
        ++observer_.evaluations;
    }

    [[nodiscard]] Score newValue(const std::string& key) const {
        const auto found = std::ranges::find(points_, key, &KeyedPoint::key);
        return found != points_.end() ? Score(found->point.mean) : std::nullopt;
    }

    /// True at the first non-finite point after finite ones.
    bool turnedNonFinite() {
        if (points_.empty()) {
            return false;
        }
        const bool finite = std::ranges::all_of(
            points_, [](const KeyedPoint& entry) { return std::isfinite(entry.point.mean); });
        return std::exchange(metricsFinite_, finite) && !finite;
    }

    bool ranksAmongBest(double score) {
        if (setting("checkpoint.keep_best") == 0) {
            return false;
        }
        writer_.awaitSnapshot();
        run_.progress = progress();
        return wouldRank(workspace_, run_, score);
    }

    void exchange() {
        const Writer::Requests requests =
            writer_.exchange(progress(), std::exchange(points_, {}), std::exchange(images_, {}));
        stopRequested_ |= requests.stop;
        saveRequested_ = requests.save;
        if (requests.copyEverything) {
            learner_.state.forgetSaved();
        }
        if (requests.settings) {
            run_.settings = type_.schema.resolve(*requests.settings);
        }
    }

    void save(std::optional<std::string> finished = {}) {
        Snapshot& snapshot = writer_.awaitSnapshot();
        learner_.state.capture(snapshot);
        snapshot.observer = observer_.encode(trainer().windowSums());
        writer_.save(std::move(finished));
        savedStep_ = progress().step;
        savedAt_ = Clock::now();
    }

    Workspace& workspace_;
    const TrainerType& type_;
    Run run_;
    Learner learner_;
    Observer observer_;
    std::int64_t savedStep_ = -1;
    std::unique_ptr<CheckpointReader> start_;
    Manifest loaded_; // After the four above, which load() fills.
    Writer writer_;

    std::vector<KeyedPoint> points_;
    std::vector<Image> images_;
    std::string finishedEarly_;
    bool metricsFinite_ = true;
    bool stopRequested_ = false;
    bool saveRequested_ = false;
    Clock::time_point tick_ = Clock::now();
    Clock::time_point savedAt_ = Clock::now();
};

} // namespace

Learner::Learner(const Platform& platform, const TrainerType& type, const Settings& settings,
                 const std::string& device) {
    const std::int64_t available = chooseDevice(*platform.devices, device, false).freeBytes;
    const double needed = type.memoryNeeded(settings);
    if (needed > static_cast<double>(available)) {
        fail(Fault::Work, "Out of memory: these settings need about %1, and %2 has %3 free. %4",
             byteSize(static_cast<std::int64_t>(std::min(needed, 1e18))), device, byteSize(available),
             shrinkAdvice);
    }
    // Entering a GPU would take memory there that the script needs.
    if (!type.runsScript()) {
        platform.devices->enter(device, static_cast<int>(settings.integer("threads")));
    }
    state.add("clock/step", progress.step);
    state.add("clock/updates", progress.updates);
    trainer = type.make(settings, device, state);
}

Outcome train(Workspace& workspace, const Platform& platform, const Run& run,
              std::optional<std::int64_t> until, const std::atomic<bool>& stop) {
    try {
        return Loop(workspace, platform, run).run(until, stop);
    } catch (...) {
        return {RunState::Failed, explainFailure()};
    }
}

std::string explainFailure() {
    try {
        throw;
    } catch (const Error& error) {
        return error.fault() == Fault::DiskFull ? say("%1 Free some space, then try again.", error.what())
                                                : error.what();
    } catch (const std::bad_alloc&) {
        return say("Out of memory. %1", shrinkAdvice);
    } catch (const std::exception& error) {
        // LibTorch appends a stack trace, and has no one type for running out of memory.
        const std::string_view what = error.what();
        const std::string cause(what.substr(0, what.find('\n')));
        const bool memory = cause.find("out of memory") != std::string::npos ||
                            cause.find("allocate memory") != std::string::npos;
        return memory ? say("Out of memory. %1 (%2)", shrinkAdvice, cause) : cause;
    } catch (...) {
        return say("An unknown kind of exception was thrown.");
    }
}

} // namespace espalier
