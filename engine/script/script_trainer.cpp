#include "engine/script/script_trainer.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/db/record_codec.h"
#include "engine/script/command.h"
#include "engine/script/connection.h"
#include "engine/script/provenance.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace espalier::script {
namespace {

using Clock = std::chrono::steady_clock;
using Json = Connection::Json;

/// Two doubles, as the client sends them.
struct AtStep {
    double step;
    double value;
};

/// What the script did in a batch of iterations. Each value carries the step at which its iteration began.
struct Report {
    struct Series {
        std::string key;
        std::vector<AtStep> values;
        std::size_t next = 0;
    };

    std::deque<AtStep> bounds; ///< The step and the time after each iteration.
    std::vector<Series> series;
    std::vector<history::Artifact> artifacts;
    bool wantsCheckpoint = false;
    bool wantsStop = false;
    bool finishes = false;
};

struct StoppedEarly {};

store::ElementType typeNamed(const std::string& name) {
    for (std::size_t i = 0; i < store::elementTypeCount; ++i) {
        if (store::elementName(static_cast<store::ElementType>(i)) == name) {
            return static_cast<store::ElementType>(i);
        }
    }
    fail(Fault::Work, "The script sent an array of the unknown type %1.", name);
}

/// A round trip for each iteration would slow a fast script, so the script trains in batches of iterations
/// that end where the run loop next needs its state. advance() then reports them one iteration at a time.
class ScriptTrainer final : public run::Trainer, private run::StateSource {
public:
    ScriptTrainer(std::string device, run::StateRegistry& state) : device_(std::move(device)) {
        state.setSource(*this);
    }
    ScriptTrainer(ScriptTrainer&&) = delete;

    ~ScriptTrainer() override {
        script_.reset();
        std::error_code ignored;
        std::filesystem::remove_all(scratch_, ignored);
    }

    bool begin(run::TrainerContext& context, history::CheckpointReader* start) override {
        context_ = &context;
        const Settings& settings = context.run.settings;
        scratch_ = context.workspace.newScratchPath();
        secondsBefore_ = start != nullptr ? start->checkpoint().progress.seconds : 0;
        try {
            script_ = std::make_unique<Connection>(withClient(commandOf(settings), device_, settings),
                                                   context.print, [this] { checkPatience(); });
            const Json hello = script_->receive({"hello"});
            phase_ = Phase::Starting;
            Provenance provenance = Provenance::decode(hello.at("provenance").dump());
            const std::optional<Provenance> planned =
                findProvenance(context.workspace.catalog(), context.run.head.id);
            requireAsPlanned(planned, provenance);
            sendState(start);
            provenance = Provenance::decode(script_->receive({"ready"}).at("provenance").dump());
            provenance.defaults = planned ? planned->defaults : Settings();
            if (context.trains && !context.reproduces) {
                history::Catalog& catalog = context.workspace.catalog();
                catalog.write(history::Catalog::Durable::No,
                              [&] { storeProvenance(catalog, context.run.head.id, provenance); });
            }
        } catch (const StoppedEarly&) {
            return false;
        }
        phase_ = Phase::Training;
        return true;
    }

    void advance(history::Progress& progress) override {
        if (!ahead()) {
            fetchStretch();
        }
        if (failure_ && report_.bounds.empty()) {
            std::rethrow_exception(failure_);
        }
        const auto [step, elapsed] = report_.bounds.front();
        report_.bounds.pop_front();
        longestIteration_ = std::max(longestIteration_, secondsBefore_ + elapsed - progress.seconds);
        progress = {static_cast<std::int64_t>(step), progress.updates + 1, secondsBefore_ + elapsed};
        for (Report::Series& series : report_.series) {
            for (; series.next < series.values.size() && series.values[series.next].step < step;
                 ++series.next) {
                const double value = series.values[series.next].value;
                history::isEvaluation(series.key) ? events_.samples[series.key].push_back(value)
                                                  : sums_[series.key].add(value);
            }
        }
        if (report_.bounds.empty()) {
            std::ranges::move(std::exchange(report_.artifacts, {}), std::back_inserter(events_.artifacts));
            events_.wantsStop = report_.wantsStop;
            events_.finished = report_.finishes ? i18n("The script left its loop at step %1.", progress.step)
                               : left_ ? i18n("The script ended from within its loop at step %1. That "
                                              "checkpoint is of the state as it exited.",
                                              progress.step)
                                       : "";
        }
    }

    [[nodiscard]] bool ahead() const override { return !report_.bounds.empty() || failure_; }
    [[nodiscard]] run::Sums windowSums() const override { return sums_; }
    void setWindowSums(const run::Sums& sums) override { sums_ = sums; }
    [[nodiscard]] bool wantsCheckpoint() const override { return report_.wantsCheckpoint; }
    run::TrainerEvents takeEvents() override { return std::exchange(events_, {}); }

    [[nodiscard]] run::Samples evaluate(std::int64_t /*step*/, std::int64_t /*episodes*/) const override {
        run::Samples samples;
        if (!left_) {
            phase_ = Phase::Serving;
            script_->send({{"is", "evaluate"}});
            Report report = readReport(script_->receive({"evaluation"}));
            samples = samplesOf(report, "eval/");
            std::ranges::move(report.artifacts, std::back_inserter(events_.artifacts));
            report_.wantsCheckpoint |= report.wantsCheckpoint;
            events_.wantsStop |= report.wantsStop;
        }
        return samples;
    }

    void end(bool finished) override {
        if (left_) {
            return;
        }
        phase_ = Phase::Training;
        stopSeen_.reset();
        leaving_ = !finished;
        script_->send({{"is", finished ? "finish" : "stop"}});
        Report last = readReport(script_->receive({"end"}));
        if (finished) {
            events_ = {samplesOf(last, ""), std::move(last.artifacts)};
        }
        script_->awaitSuccess();
    }

private:
    enum class Phase : std::uint8_t {
        Connecting,
        Starting,
        Training,
        Serving, ///< Saving or evaluating, which may well take longer than an iteration.
    };

    void checkPatience() {
        const Clock::time_point now = Clock::now();
        const auto since = [&](Clock::time_point then) {
            return std::chrono::duration<double>(now - then).count();
        };
        const Settings& settings = context_->run.settings;
        if (const double limit = settings.real("script.connect_seconds");
            phase_ == Phase::Connecting && limit > 0 && since(launched_) > limit) {
            script_->failAsStuck(
                i18n("The script did not reach espalier.connect() within %1.", duration(limit)));
        }
        if (!leaving_ && !context_->stopping()) {
            return;
        }
        if (phase_ < Phase::Training) {
            throw StoppedEarly(); // NOLINT(bugprone-std-exception-baseclass): nothing but begin() may catch
                                  // it.
        }
        stopSeen_ = stopSeen_.value_or(now);
        const double given = settings.real("script.stop_seconds");
        const double limit = std::max(given, 3 * longestIteration_) * (phase_ == Phase::Serving ? 10 : 1);
        if (given > 0 && since(*stopSeen_) > limit) {
            script_->failAsStuck(
                i18n("The script did not stop within %1, so it was killed. script.stop_seconds "
                     "sets that limit.",
                     duration(limit)));
        }
    }

    /// A segment that is recorded as exact must not train with other code than was checked at planning.
    void requireAsPlanned(const std::optional<Provenance>& planned, const Provenance& now) const {
        const history::Segment& head = context_->run.head;
        if (context_->trains && planned && !head.start.empty() && head.inexact.empty() &&
            (planned->files != now.files || !softwareChanges(*planned, now).empty())) {
            fail(Fault::Work,
                 "%1 or its packages changed while the run was queued. Resume it to go on with the "
                 "new code.",
                 now.script);
        }
    }

    /// The settings that bear on training and differ from those that the checkpoint was saved with.
    [[nodiscard]] std::vector<std::string> changedSince(const history::CheckpointReader& start) const {
        const history::Run& run = context_->run;
        std::vector<std::string> keys;
        const Settings saved = history::Label::decode(start.manifest().label).segment.settings;
        for (const auto& [key, value] :
             context_->type.schema.only(Change::NewSegment, run.settings.changedSince(saved))) {
            if (key != "threads" && (key == "script.args" || !key.starts_with("script."))) {
                keys.push_back(key);
            }
        }
        // An edit can change a constant just as a setting does.
        if (context_->trains && !run.head.inexact.empty()) {
            keys.emplace_back("script.source");
        }
        return keys;
    }

    void sendState(history::CheckpointReader* start) {
        const std::vector<store::StoredArray> none;
        const std::vector<store::StoredArray>& arrays = start != nullptr ? start->manifest().arrays : none;
        Json sizes = Json::array();
        for (const store::StoredArray& array : arrays) {
            sizes.push_back({array.info.name, array.info.bytes()});
        }
        script_->send({{"is", "train"},
                       {"settings", Json::parse(toJson(context_->run.settings))},
                       {"changed", start != nullptr ? changedSince(*start) : std::vector<std::string>()},
                       {"device", device_ == "cpu" ? "cpu" : "cuda"},
                       {"scratch", scratch_.string()},
                       {"step", start != nullptr ? start->checkpoint().step() : 0},
                       {"arrays", sizes}});
        for (const store::StoredArray& array : arrays) {
            start->read(array, [&](Bytes block) { script_->write(block); });
        }
    }

    [[nodiscard]] std::vector<AtStep> readPairs(const Json& count) const {
        const std::string bytes = script_->read(count.get<std::int32_t>() * std::int64_t{sizeof(AtStep)});
        std::vector<AtStep> pairs(bytes.size() / sizeof(AtStep));
        std::ranges::copy(bytesOf(bytes), std::as_writable_bytes(std::span(pairs)).begin());
        return pairs;
    }

    [[nodiscard]] Report readReport(const Json& message) const {
        const std::vector<AtStep> bounds = readPairs(message.at("bounds"));
        const std::set<std::string> wants = message.at("wants");
        Report report{.bounds = {bounds.begin(), bounds.end()},
                      .wantsCheckpoint = wants.contains("checkpoint"),
                      .wantsStop = wants.contains("stop"),
                      .finishes = wants.contains("finish")};
        for (const Json& series : message.at("series")) {
            report.series.push_back({series.at(0), readPairs(series.at(1))});
        }
        for (const Json& artifact : message.at("artifacts")) {
            report.artifacts.push_back({.key = artifact.at(0),
                                        .mediaType = artifact.at(1),
                                        .bytes = script_->read(artifact.at(2).get<std::int64_t>())});
        }
        return report;
    }

    static run::Samples samplesOf(const Report& report, const std::string& prefix) {
        run::Samples samples;
        for (const Report::Series& series : report.series) {
            for (const AtStep& entry : series.values) {
                samples[series.key.starts_with(prefix) ? series.key : prefix + series.key].push_back(
                    entry.value);
            }
        }
        return samples;
    }

    void fetchStretch() {
        phase_ = Phase::Training;
        script_->send({{"is", "advance"}, {"until", context_->horizon()}});
        const Json message = script_->receive({"report", "end"});
        report_ = readReport(message);
        if (message.at("is") == "report") {
            return;
        }
        // What the script logged before it failed is reported first, and the failure after it.
        try {
            if (!message.at("left").get<bool>()) {
                script_->failWithExit({});
            }
            lastArrays_ = receiveList();
            for (const Array& array : lastArrays_) {
                lastBytes_.emplace_back(array.info.bytes(), '\0');
                script_->read(writableBytesOf(lastBytes_.back()));
            }
            script_->awaitSuccess();
            left_ = true;
        } catch (const Error&) {
            failure_ = std::current_exception();
        }
    }

    std::vector<Array> receiveList() {
        phase_ = Phase::Serving;
        const Json message = script_->receive({"state"});
        std::vector<Array> arrays;
        for (const Json& array : message.at("arrays")) {
            arrays.push_back({{array.at(0), typeNamed(array.at(1)), array.at(2)}, array.at(3)});
        }
        return arrays;
    }

    std::vector<Array> listArrays() override {
        if (left_) {
            return lastArrays_;
        }
        script_->send({{"is", "capture"}});
        return receiveList();
    }

    void readArray(WritableBytes out) override {
        if (left_) {
            std::ranges::copy(bytesOf(lastBytes_.front()), out.begin());
            lastBytes_.pop_front();
        } else {
            script_->read(out);
        }
    }

    std::string device_;
    run::TrainerContext* context_ = nullptr;
    Path scratch_;
    std::unique_ptr<Connection> script_;
    run::Sums sums_;
    double secondsBefore_ = 0;
    double longestIteration_ = 0;
    std::exception_ptr failure_;
    Clock::time_point launched_ = Clock::now();
    std::optional<Clock::time_point> stopSeen_;
    bool leaving_ = false;

    // An evaluation changes no training state, but it does change these members.
    mutable Phase phase_ = Phase::Connecting;
    mutable Report report_;
    mutable run::TrainerEvents events_;

    // A script that ends from within its loop sends its state as it exits.
    bool left_ = false;
    std::vector<Array> lastArrays_;
    std::deque<std::string> lastBytes_;
};

} // namespace

std::unique_ptr<run::Trainer> makeScriptTrainer(const std::string& device, run::StateRegistry& state) {
    return std::make_unique<ScriptTrainer>(device, state);
}

} // namespace espalier::script
