#include "engine/run/loop/loop.h"

#include "engine/core/error.h"
#include "engine/history/runs/runs.h"
#include "engine/history/runs/transitions.h"
#include "engine/history/series/metrics.h"
#include "engine/run/api/common_settings.h"
#include "engine/run/api/input_check.h"
#include "engine/run/api/transfer.h"
#include "engine/run/loop/cadence.h"
#include "engine/run/loop/observer.h"
#include "engine/run/loop/profiler_capture.h"
#include "engine/run/loop/repetition.h"
#include "engine/run/loop/system_metrics.h"
#include "engine/run/loop/weight_histograms.h"
#include "engine/run/loop/writer.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace espalier::run {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double telemetrySeconds = 1;

double secondsSince(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
}

/// The settings that each iteration asks for, looked up once.
struct Watch : Cadence {
    Watch(const TrainerType& type, const Settings& settings)
        : Cadence(settings), saveSeconds(settings.real("checkpoint.every_seconds")),
          keepsBest(settings.integer("checkpoint.keep_best") > 0), ranking(history::Ranking::of(settings)),
          rule(StopRule::of(type, settings)),
          histograms{type.capabilities.inProcess ? histogramInterval(settings) : 0} {}

    [[nodiscard]] bool judgesWindows() const {
        return rule.enabled() && !history::isEvaluation(rule.ranking.metric);
    }

    double saveSeconds;
    bool keepsBest;
    history::Ranking ranking;
    StopRule rule;
    Interval histograms;
};

/// The run loop: advance the trainer, then ask the cadence whether to record, evaluate, save or stop.
class Loop {
public:
    Loop(history::Workspace& workspace, const Registry& registry, const history::Run& run)
        : workspace_(workspace), devices_(*registry.devices), type_(registry.trainer(run.trainer)), run_(run),
          learner_(registry, type_, run.settings, run.head.device, run.head.fingerprint.text("path"),
                   watch_.histograms.steps > 0),
          loaded_(load()), writer_(workspace, run, std::move(loaded_), learner_.state.bytesToCopy()),
          profilerCapture_(workspace, devices_, run_, learner_,
                           [this](const std::string& line) { writer_.print(line + "\n"); }) {}

    Outcome run(std::optional<std::int64_t> until, Control& control, const std::shared_ptr<void>& standby) {
        const std::atomic<bool>& stop = control.stop;
        TrainerContext context{.workspace = workspace_,
                               .type = type_,
                               .run = run_,
                               .trains = true,
                               .print = [this](std::string_view output) { writer_.print(output); },
                               .stopping = [&] { return stop || writer_.stopRequested() || goalReached_; },
                               .horizon = [&] { return std::min(horizon(), until.value_or(watch_.steps)); },
                               .standby = standby,
                               .expectState = [this](std::int64_t bytes) { writer_.prepare(bytes); },
                               .lose = [this](const std::string& cause) { lost_.push_back(cause); }};
        if (!trainer().begin(context, start_.get())) {
            writer_.finish();
            return {};
        }
        start_.reset();
        takeFindings();
        if (!history::whyUnresumable(run_.settings).empty()) {
            control.decline(history::whyUnresumable(run_.settings));
            return follow(until, context.stopping);
        }
        savedAt_ = tick_ = Clock::now();
        learner_.stopwatch.restart();
        // Once the loaded initial weights are saved, the run no longer depends on their source.
        if (borrowed_) {
            save();
        }
        Outcome outcome{progress().step >= watch_.steps ? history::RunState::Finished
                                                        : history::RunState::Stopped};
        const auto halted = [&] { return stop || stopRequested_ || (until && progress().step >= *until); };
        while (outcome.state == history::RunState::Stopped && (trainer().ahead() || !halted())) {
            outcome =
                !trainer().ahead() && givesWay(control) ? Outcome{history::RunState::Queued} : iterate();
        }
        profilerCapture_.finish();
        if (progress().step != savedStep_) {
            save();
        }
        writer_.awaitSnapshot();
        end(outcome);
        writer_.finish();
        return outcome;
    }

private:
    history::Progress& progress() { return learner_.progress; }
    Trainer& trainer() { return *learner_.trainer; }

    store::Manifest load() {
        if (run_.head.start.empty()) {
            borrowed_ =
                type_.capabilities.inProcess && loadInitialWeights(workspace_, run_.settings, learner_.state);
            return {};
        }
        start_ = std::make_unique<history::CheckpointReader>(workspace_, run_.head.start);
        observer_ = learner_.restore(*start_);
        savedStep_ = progress().step;
        return start_->manifest();
    }

    /// A script shows only in an iteration what it changes, so no run gives way before its first.
    bool givesWay(Control& control) {
        if (progress().step == run_.head.startStep || !control.yield.exchange(false)) {
            return false;
        }
        const std::string cause = !provenInexact_.empty()     ? provenInexact_
                                  : type_.inputChecks.empty() ? trainer().whyNotResumable()
                                                              : changeOfInputs(workspace_, type_, run_);
        if (!cause.empty()) {
            control.decline(cause.ends_with('.') ? cause : cause + ".");
        }
        return cause.empty();
    }

    [[nodiscard]] std::int64_t horizon() const {
        std::int64_t step = watch_.steps;
        for (const Interval interval : {watch_.save, watch_.milestone, watch_.evaluation,
                                        watch_.judgesWindows() ? watch_.window : Interval()}) {
            step = interval.next(learner_.progress.step, step);
        }
        return step;
    }

    void end(Outcome& outcome) {
        try {
            trainer().end(outcome.state == history::RunState::Finished);
        } catch (const Error& error) {
            if (outcome.state == history::RunState::Finished) {
                throw;
            }
            outcome.note = i18n("It was saved, but did not exit cleanly. %1", error.what());
        }
        takeEvents();
        if (progress().step > run_.head.startStep) {
            exchange();
            return;
        }
        // A segment that only ran a script's epilogue has no step of its own, so what it logged goes to the
        // parent segment.
        history::Catalog& catalog = workspace_.catalog();
        if (!points_.empty() || !artifacts_.empty()) {
            catalog.write(history::Catalog::Durable::Yes, [&] {
                history::insertPoints(catalog, run_.head.parent, points_);
                for (const history::Artifact& artifact : artifacts_) {
                    history::insertArtifact(catalog, run_.head.parent, artifact);
                }
            });
        }
    }

    /// The loop of a run that is only recorded. The script sets the pace, and each of its values is a point.
    Outcome follow(std::optional<std::int64_t> until, const std::function<bool()>& stopping) {
        const auto finishes = [&] { return progress().step >= watch_.steps || !finishedEarly_.empty(); };
        while (trainer().follow(progress())) {
            takeEvents();
            sampleDevice();
            exchange();
            goalReached_ = finishes() || (until && progress().step >= *until);
        }
        const bool finished = finishes() || !stopping();
        if (finished && watch_.steps == history::unknownLength) {
            adopt({{"steps", std::max<std::int64_t>(progress().step, 1)}});
        }
        exchange();
        writer_.finish();
        return {finished ? history::RunState::Finished : history::RunState::Stopped, finishedEarly_};
    }

    /// Makes the settings that the trainer has worked out the segment's own.
    void adopt(const Settings& derived) {
        if (const Settings changes = derived.changedSince(run_.head.settings); !changes.empty()) {
            history::Catalog& catalog = workspace_.catalog();
            catalog.write(history::Catalog::Durable::Yes,
                          [&] { history::reviseSettings(catalog, run_.head.id, changes); });
            run_.settings =
                run_.head.settings.with(changes).with(run_.settings.changedSince(run_.head.settings));
            run_.head.settings = run_.head.settings.with(changes);
            watch_ = {type_, run_.settings};
            writer_.setSegment(run_.head);
        }
    }

    /// Records what the trainer has found out in beginning.
    void takeFindings() {
        adopt(trainer().takeEvents().derived);
        takeLosses();
        if (type_.capabilities.runsUserCode && run_.head.inexact.empty()) {
            repetition_.emplace(workspace_.catalog(), type_.schema, run_.head);
        }
        writer_.setSegment(run_.head);
    }

    void takeLosses() {
        if (!lost_.empty()) {
            markInexact(joined(std::exchange(lost_, {}), "; "));
        }
    }

    void markInexact(const std::string& reason) {
        history::markInexact(workspace_.catalog(), run_.head.id, reason);
        run_.head.inexact += (run_.head.inexact.empty() ? "" : "; ") + reason;
        writer_.print(i18n("This continuation is not exact: %1.", reason) + "\n");
        writer_.setSegment(run_.head);
        repetition_.reset();
        provenInexact_ = reason;
    }

    void takeEvents() {
        TrainerEvents events = trainer().takeEvents();
        adopt(events.derived);
        takeLosses();
        record(events.samples);
        for (history::Artifact& artifact : events.artifacts) {
            artifact.step = progress().step;
            artifacts_.push_back(std::move(artifact));
        }
        stopRequested_ |= events.wantsStop;
        finishedEarly_ = finishedEarly_.empty() ? events.finished : finishedEarly_;
    }

    void advance() {
        if (type_.capabilities.inProcess) {
            profilerCapture_.beforeIteration();
        }
        learner_.stopwatch.enter(history::Phase::Training);
        try {
            trainer().advance(progress());
        } catch (...) {
            try {
                receiveWindow();
            } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): it was lost with the device.
            }
            exchange();
            throw;
        }
        if (type_.capabilities.inProcess) {
            progress().seconds += std::chrono::duration<double>(Clock::now() - tick_).count();
            tick_ = Clock::now();
        }
        learner_.stopwatch.enter(history::Phase::Metrics);
        receiveWindow();
    }

    Outcome iterate() {
        const std::int64_t before = progress().step;
        advance();
        if (progress().step <= before) {
            fail(Fault::Work, "The trainer did not advance beyond step %1.", before);
        }
        const bool windowDue = watch_.window.due(before, progress().step);

        // A stop does not close the window, so stopping leaves no trace in the metrics. The end does.
        if (windowDue) {
            closeWindow();
        }
        takeEvents();
        if (trainer().ahead()) {
            return {};
        }
        if (watch_.histograms.due(before, progress().step)) {
            trainer().catchUp();
            std::ranges::move(weightHistograms(learner_), std::back_inserter(artifacts_));
        }
        // An evaluation may itself finish the run, through the stop rule.
        const bool evaluated = watch_.evaluates(before, progress().step, false);
        if (evaluated) {
            evaluate();
        }
        const bool finished = progress().step >= watch_.steps || !finishedEarly_.empty();
        Outcome outcome{finished ? history::RunState::Finished : history::RunState::Stopped, finishedEarly_};
        if (finished && !windowDue) {
            closeWindow();
        }
        if (!evaluated && watch_.evaluates(before, progress().step, finished)) {
            evaluate();
        }

        const history::Ranking& ranking = watch_.ranking;
        const history::Score score =
            history::isEvaluation(ranking.metric) ? newValue(ranking.metric) : std::nullopt;
        if (finished) {
            receiveWindow();
        }
        const bool suspect = turnedNonFinite();
        exchange();
        if (finished) {
            // A script has finished only when what follows its loop has run too.
            save(type_.capabilities.hasEpilogue ? std::nullopt : std::optional(outcome.note));
            return outcome;
        }
        const double everySeconds = watch_.saveSeconds;
        if (suspect || saveRequested_ || trainer().wantsCheckpoint() ||
            watch_.saves(before, progress().step) ||
            (everySeconds > 0 && secondsSince(savedAt_) >= everySeconds) ||
            (score && ranksAmongBest(*score))) {
            save();
        }
        if (suspect) {
            // Saving checks the state, so this throws if the state is non-finite like the metrics.
            writer_.awaitSnapshot();
        }
        return outcome;
    }

    void record(const std::string& key, const Sum& sum, const history::Progress& at) {
        if (sum.count == 0) {
            return;
        }
        points_.push_back({key, pointOf(sum, at)});
        if (repetition_ && !isSystemMetric(key)) {
            if (const std::string reason = repetition_->contradiction(points_.back());
                !reason.empty() && trainer().compares(key)) {
                markInexact(reason);
            }
        }
        const StopRule& rule = watch_.rule;
        if (key == rule.ranking.metric) {
            const std::string verdict = observer_.judge(rule, points_.back().point.mean);
            finishedEarly_ = finishedEarly_.empty() ? verdict : finishedEarly_;
        }
    }

    void closeWindow() {
        closed_ = trainer().closeWindow();
        const history::Progress start = std::exchange(observer_.windowStart, progress());
        // A stop rule must finish the run at the same step on every device, so it waits for late sums.
        if (!closed_.late || watch_.judgesWindows()) {
            receiveWindow();
        }
        record({{speedMetric,
                 {static_cast<double>(progress().step - start.step) /
                  std::max(progress().seconds - start.seconds, 1e-9)}}});
        sampleDevice();
    }

    void sampleDevice() {
        if (run_.head.device != "cpu" && secondsSince(sampledAt_) >= telemetrySeconds) {
            sampledAt_ = Clock::now();
            record(gpuMetrics(devices_, run_.head.device));
        }
    }

    void receiveWindow() {
        if (closed_.sums) {
            for (const auto& [key, sum] : std::exchange(closed_, {}).sums()) {
                record(key, sum, observer_.windowStart);
            }
        }
    }

    /// Waits for the device first, so that the wait counts towards the phase that gave the device its work.
    void catchUpAndEnter(history::Phase phase) {
        trainer().catchUp();
        learner_.stopwatch.enter(phase);
    }

    void record(const Samples& samples) {
        for (const auto& [key, values] : samples) {
            Sum sum;
            std::ranges::for_each(values, [&](double value) { sum.add(value); });
            record(key, sum, progress());
        }
    }

    void evaluate() {
        catchUpAndEnter(history::Phase::Evaluation);
        record(trainer().evaluate(progress().step, episodesIn(run_.settings)));
        learner_.stopwatch.enter(history::Phase::Metrics);
        takeEvents();
        ++observer_.evaluations;
    }

    [[nodiscard]] history::Score newValue(const std::string& key) const {
        const auto found = std::ranges::find(points_, key, &history::KeyedPoint::key);
        return found != points_.end() ? history::Score(found->point.mean) : std::nullopt;
    }

    /// True at the first non-finite point after finite ones.
    bool turnedNonFinite() {
        auto own = points_ | std::views::filter(
                                 [](const history::KeyedPoint& entry) { return !isSystemMetric(entry.key); });
        if (own.empty()) {
            return false;
        }
        const bool finite = std::ranges::all_of(
            own, [](const history::KeyedPoint& entry) { return std::isfinite(entry.point.mean); });
        return std::exchange(metricsFinite_, finite) && !finite;
    }

    bool ranksAmongBest(double score) {
        if (!watch_.keepsBest) {
            return false;
        }
        learner_.stopwatch.enter(history::Phase::Saving);
        return writer_.wouldRank(workspace_.catalog(), run_, score);
    }

    void exchange() {
        const Writer::Requests requests =
            writer_.exchange(progress(), learner_.stopwatch.timings(), std::exchange(points_, {}),
                             std::exchange(artifacts_, {}));
        stopRequested_ |= requests.stop;
        saveRequested_ |= requests.save;
        if (requests.copyEverything) {
            learner_.state.forgetSaved();
        }
        if (requests.settings) {
            run_.settings = type_.schema.resolve(*requests.settings);
            watch_ = {type_, run_.settings};
        }
    }

    void save(std::optional<std::string> finished = {}) {
        catchUpAndEnter(history::Phase::Saving);
        store::Snapshot& snapshot = writer_.awaitSnapshot();
        // The metrics up to this step belong in the checkpoint's commit.
        receiveWindow();
        exchange();
        saveRequested_ = false;
        learner_.capture(observer_, snapshot);
        writer_.save(std::move(finished));
        savedStep_ = progress().step;
        savedAt_ = Clock::now();
    }

    history::Workspace& workspace_;
    const Devices& devices_;
    const TrainerType& type_;
    history::Run run_;
    Watch watch_{type_, run_.settings};
    Learner learner_;
    Observer observer_;
    std::int64_t savedStep_ = -1;
    bool borrowed_ = false; ///< The initial weights were loaded from init.from.
    std::unique_ptr<history::CheckpointReader> start_;
    store::Manifest loaded_; // After the five above, which load() fills.
    Writer writer_;
    ProfilerCapture profilerCapture_;
    std::vector<std::string> lost_;        ///< What the trainer could not restore.
    std::string provenInexact_;            ///< How this segment has shown that a resume is not exact.
    std::optional<Repetition> repetition_; ///< Only while the segment counts as exact.

    ClosedWindow closed_; ///< Kept until its sums are recorded. It ended at observer_.windowStart.
    std::vector<history::KeyedPoint> points_;
    std::vector<history::Artifact> artifacts_;
    std::string finishedEarly_;
    bool metricsFinite_ = true;
    bool stopRequested_ = false;
    bool saveRequested_ = false;
    bool goalReached_ = false; ///< A script that is only recorded has come as far as it was meant to.
    Clock::time_point tick_ = Clock::now();
    Clock::time_point savedAt_ = Clock::now();
    Clock::time_point sampledAt_;
};

} // namespace

Outcome train(history::Workspace& workspace, const Registry& registry, const history::Run& run,
              std::optional<std::int64_t> until, Control& control, const std::shared_ptr<void>& standby) {
    const TrainerType& type = registry.trainer(run.trainer);
    try {
        return Loop(workspace, registry, run).run(until, control, standby);
    } catch (...) {
        const std::string lost =
            !type.capabilities.inProcess ? "" : registry.devices->lostTo(run.head.device);
        if (lost.empty()) {
            return {history::RunState::Failed, explainFailure(type.shrinkAdvice(run.settings))};
        }
        return {
            history::RunState::Failed,
            i18n("An error on the GPU has left CUDA unusable in this process, for every run in it: %1. The "
                 "checkpoints are unharmed, and a new process can resume from them.",
                 lost),
            true};
    }
}

} // namespace espalier::run
