#include "engine/script/script_trainer.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/db/record_codec.h"
#include "engine/script/command.h"
#include "engine/script/metric_names.h"
#include "engine/script/rank_parts.h"
#include "engine/script/remote_state.h"
#include "engine/script/report.h"
#include "engine/script/script_settings.h"
#include "engine/script/source_record.h"
#include "engine/script/standby.h"

#include <algorithm>
#include <utility>

namespace espalier::script {
namespace {

using Clock = std::chrono::steady_clock;
using Json = Connection::Json;

struct StoppedEarly {};

/// The texts that the ranks list under this key. One that rank 0 does not share says whose it is.
std::vector<std::string> causesIn(const std::vector<Json>& answers, const char* key) {
    std::vector<std::string> causes;
    std::set<std::string> seen;
    for (std::size_t rank = 0; rank < answers.size(); ++rank) {
        for (const std::string& cause : answers[rank].at(key).get<std::vector<std::string>>()) {
            if (seen.insert(cause).second) {
                causes.push_back(rank == 0 ? cause : i18n("%1 (on rank %2)", cause, rank));
            }
        }
    }
    return causes;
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
        scratch_ = context.workspace.newScratchPath();
        secondsBefore_ = start != nullptr ? start->checkpoint().progress.seconds : 0;
        try {
            const Json hello = launch();
            phase_ = Phase::Starting;
            const Provenance found = Provenance::decode(hello.at("provenance").dump());
            const std::optional<Provenance> planned =
                findProvenance(context.workspace.catalog(), context.run.head.id);
            if (planned) {
                requireAsPlanned(context, *planned, found, edited_);
            }
            const Provenance before = planned.value_or(found);
            const std::vector<Json> answers =
                restore(start, before, context.reproduces ? before.format : found.format);
            const Json& ready = answers.front();
            std::vector<Json> memories;
            std::ranges::transform(answers, std::back_inserter(memories),
                                   [](const Json& each) { return each.at("memory"); });
            state_.emplace(*script_, memories);
            ready.at("uncompared").get_to(uncompared_);
            std::ranges::for_each(causesIn(answers, "lost"), context.lose);
            context.expectState(ready.at("bytes"));

            source_ = std::make_unique<SourceRecord>(context, before, answers, start == nullptr);
            events_.derived = source_->derived();
            onlyRecorded_ = !history::whyUnresumable(source_->derived()).empty();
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
            if (!report_.derived.empty()) {
                announce(std::exchange(report_.derived, {}));
            }
            events_.wantsStop = report_.wantsStop;
            events_.finished = report_.finishes ? i18n("The script left its loop at step %1.", progress.step)
                               : left_ ? i18n("The script ended from within its loop at step %1. That "
                                              "checkpoint is of the state as it exited.",
                                              progress.step)
                                       : "";
        }
    }

    bool follow(history::Progress& progress) override {
        try {
            checkPatience();
            Report report = readReport(*script_, script_->receive({"report", "end"}));
            if (report.message.at("is") == "report") {
                const auto [step, elapsed] = report.bounds.at(0);
                progress = {static_cast<std::int64_t>(step), 0, elapsed};
                events_ = {report.samples(""), std::move(report.artifacts)};
                if (!report.derived.empty()) {
                    announce(report.derived);
                }
                return true;
            }
            script_->awaitSuccess();
        } catch (const Error&) {
            // An interrupted script ends with a traceback, or is killed.
            if (!stopSeen_) {
                throw;
            }
        }
        return false;
    }

    [[nodiscard]] bool ahead() const override { return !report_.bounds.empty() || failure_; }
    [[nodiscard]] run::Sums windowSums() const override { return sums_; }
    void setWindowSums(const run::Sums& sums) override { sums_ = sums; }
    [[nodiscard]] bool wantsCheckpoint() const override { return report_.wantsCheckpoint; }
    run::TrainerEvents takeEvents() override { return std::exchange(events_, {}); }
    [[nodiscard]] std::string notes() const override { return state_ ? state_->notes() : ""; }
    [[nodiscard]] bool compares(const std::string& metric) const override {
        return mustRepeat(metric, uncompared_);
    }

    [[nodiscard]] run::Samples evaluate(std::int64_t /*step*/, std::int64_t /*episodes*/) const override {
        run::Samples samples;
        if (!left_) {
            phase_ = Phase::Serving;
            script_->broadcast({{"is", "evaluate"}});
            Report report = receive({"evaluation"});
            samples = report.samples("eval/");
            std::ranges::move(report.artifacts, std::back_inserter(events_.artifacts));
            report_.wantsCheckpoint |= report.wantsCheckpoint;
            events_.wantsStop |= report.wantsStop;
        }
        return samples;
    }

    [[nodiscard]] std::string whyNotResumable() override {
        phase_ = Phase::Serving;
        script_->broadcast({{"is", "examine"}});
        std::vector<Json> answers(script_->ranks());
        script_->gather({"doubts"}, [&](int rank, Json& message) {
            answers[rank] = std::move(message);
            return Connection::Next::OtherRanks;
        });
        return joined(causesIn(answers, "causes"), "; ");
    }

    void end(bool finished) override {
        if (left_) {
            return;
        }
        phase_ = Phase::Training;
        stopSeen_.reset();
        leaving_ = !finished;
        script_->broadcast({{"is", finished ? "finish" : "stop"}});
        // What follows the loop is often rank 0's work alone.
        hangsCount_ = false;
        Report last = receive({"end"});
        if (finished) {
            events_ = {last.samples(""), std::move(last.artifacts)};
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

    /// Takes over the process that planning has checked, if its command stands. Returns the script's `hello`.
    Json launch() {
        const Settings& settings = context_->run.settings;
        const run::Ranks ranks = run::Ranks::of(context_->run.head.fingerprint).here();
        const process::Command plain = launchCommand(settings, device_, folder(), ranks);
        const bool unchanged = settings.contains(history::unresumableKey);
        const process::Command command = unchanged ? withStartup(plain) : plain;
        if (const auto standby = std::static_pointer_cast<Standby>(context_->standby)) {
            script_ = std::move(standby->script);
            // An unchanged script gets its seed with the order to train.
            if (unchanged) {
                standby->command.variables["ESPALIER_SEED"] = command.variables.at("ESPALIER_SEED");
            }
            if (script_ && (standby->command == command || standby->command == withStartup(plain))) {
                script_->handOver(context_->print, [this] { checkPatience(); });
                context_->print(standby->output);
                return standby->hello;
            }
            script_.reset();
        }
        script_ = std::make_unique<Connection>(
            command, context_->print, [this] { checkPatience(); }, Connection::script(), ranks);
        Json hello = script_->receive({"hello"});
        // The script may import some of the modules that saved the checkpoint only later.
        if (const std::optional<Provenance> earlier =
                findProvenance(context_->workspace.catalog(), context_->run.head.parent)) {
            script_->send({{"is", "compare"}, {"earlier", Json::parse(earlier->encode())}});
            edited_ = !script_->receive({"changes"}).at("files").empty();
        }
        return hello;
    }

    [[nodiscard]] Path folder() const {
        return visits(*context_) ? scratch_ / context_->run.id.c_str()
                                 : context_->workspace.runFolder(context_->run.id);
    }

    void announce(const Settings& derived) {
        events_.derived = derived;
        source_->addDerived(derived);
    }

    [[nodiscard]] Report receive(const Connection::Kinds& kinds) const {
        Report report = receiveReport(*script_, kinds);
        source_->addImports(report.imports);
        return report;
    }

    void checkPatience() {
        const Clock::time_point now = Clock::now();
        const auto since = [&](Clock::time_point then) {
            return std::chrono::duration<double>(now - then).count();
        };
        const Settings& settings = context_->run.settings;
        script_->setHangSeconds(hangsCount_ && phase_ >= Phase::Training ? settings.real(hangKey) : 0);
        if (const double limit = settings.real("script.connect_seconds");
            phase_ == Phase::Connecting && limit > 0 && since(launched_) > limit) {
            script_->failAsStuck(
                i18n("The script did not reach espalier.connect(), or read its options, within %1.",
                     duration(limit)));
        }
        if (!leaving_ && !context_->stopping()) {
            return;
        }
        if (phase_ < Phase::Training) {
            throw StoppedEarly(); // NOLINT(bugprone-std-exception-baseclass): nothing but begin() may catch
                                  // it.
        }
        if (onlyRecorded_ && !stopSeen_) {
            script_->interrupt();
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

    /// The settings that bear on training and have changed since the checkpoint, with the values that they
    /// had.
    [[nodiscard]] Settings changedSince(const history::CheckpointReader& start) const {
        const history::Run& run = context_->run;
        Settings changed;
        const Settings saved = history::Label::decode(start.manifest().label).segment.settings;
        for (const auto& [key, value] :
             context_->type.schema.only(Change::NewSegment, run.settings.changedSince(saved))) {
            if (key != "threads" && (key == "script.args" || !key.starts_with("script."))) {
                changed[key] = saved.contains(key) ? saved.value(key) : Value();
            }
        }
        if (std::ssize(notesByRank(start.manifest())) != script_->ranks()) {
            changed[run::nprocKey] = Value();
        }
        // An edit can change a constant just as a setting does.
        if (context_->trains && !run.head.inexact.empty()) {
            changed["script.source"] = Value();
        }
        return changed;
    }

    /// Tells each rank to train, and sends it each array of the checkpoint that it asks for. Returns the
    /// ranks' `ready`. A rank beyond those that were saved goes on from another's state.
    std::vector<Json> restore(history::CheckpointReader* start, const Provenance& planned,
                              std::int64_t format) {
        const store::Manifest none;
        const store::Manifest& manifest = start != nullptr ? start->manifest() : none;
        const std::vector<std::string> notes =
            start != nullptr ? notesByRank(manifest) : std::vector<std::string>(1);
        const int saved = static_cast<int>(notes.size());
        std::vector<std::map<std::string, const store::StoredArray*>> parts(script_->ranks());
        const auto json = [](const Settings& settings) { return Json::parse(toJson(settings)); };
        std::error_code ignored;
        Json order = {
            {"is", "train"},
            {"settings", json(context_->run.settings)},
            {"changed", json(start != nullptr ? changedSince(*start) : Settings())},
            {"defaults", json(Settings{{"steps", usualSteps}}.with(planned.defaults))},
            {"derived", json(planned.derived)},
            {"device", device_ == "cpu" ? "cpu" : "cuda"},
            // A job's workspace is on its first node alone, and links to a folder that all nodes see.
            {"folder",
             (script_->ranks() > 1 ? std::filesystem::weakly_canonical(folder(), ignored) : folder())
                 .string()},
            {"apart", planned.apart || visits(*context_)},
            {"step", start != nullptr ? start->checkpoint().step() : 0},
            {"format", format},
            {"reproduces", context_->reproduces},
            {"saved_ranks", saved}};
        std::set<int> commanded;
        const auto command = [&](int rank) {
            commanded.insert(rank);
            Json& sizes = order["arrays"] = Json::array();
            for (const auto& [name, array] : parts[rank] = partsOfRank(manifest, rank % saved)) {
                sizes.push_back({name, array->info.bytes()});
            }
            if (!notes[rank % saved].empty()) {
                sizes.push_back({"notes", notes[rank % saved].size()});
            }
            order["scratch"] = (scratch_ / ("rank-" + std::to_string(rank))).string();
            script_->send(order, rank);
        };
        command(0);
        std::vector<Json> answers(script_->ranks());
        script_->gather({"ready", "read", "hello"}, [&](int rank, Json& message) {
            if (message.at("is") == "ready") {
                // Of a run that is only recorded, rank 0 is all that is heard.
                const bool alone = rank == 0 && message.at("memory").at(0) == 0;
                answers[rank] = std::move(message);
                answers.resize(alone ? 1 : answers.size());
                for (int other = 1; alone && other < script_->ranks(); ++other) {
                    commanded.contains(other) ? void() : command(other);
                }
                return alone ? Connection::Next::Nothing : Connection::Next::OtherRanks;
            }
            if (const std::string name = message.value("name", ""); message.at("is") == "hello") {
                command(rank);
            } else if (start != nullptr && parts[rank].contains(name)) {
                start->read(*parts[rank].at(name), [&](Bytes block) { script_->write(block, rank); });
            } else if (name == "notes") {
                script_->write(bytesOf(notes[rank % saved]), rank);
            } else {
                fail(Fault::Work, "The checkpoint lacks '%1'.", name);
            }
            return Connection::Next::MoreOfRank;
        });
        return answers;
    }

    void fetchStretch() {
        phase_ = Phase::Training;
        script_->broadcast({{"is", "advance"}, {"until", context_->horizon()}});
        // Of several ranks, one that ends fails the run at once, since the others may wait for it.
        report_ =
            receive(script_->ranks() > 1 ? Connection::Kinds{"report"} : Connection::Kinds{"report", "end"});
        const Json& message = report_.message;
        if (message.contains("bytes")) {
            context_->expectState(message.at("bytes"));
        }
        if (message.at("is") == "report") {
            return;
        }
        // What the script logged before it failed is reported first, and the failure after it.
        try {
            if (!message.at("left").get<bool>()) {
                script_->failWithExit({});
            }
            phase_ = Phase::Serving;
            state().receiveLast();
            script_->awaitSuccess();
            left_ = true;
        } catch (const Error&) {
            failure_ = std::current_exception();
        }
    }

    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): begin() has made it.
    RemoteState& state() { return *state_; }

    std::int64_t beginCapture() override {
        phase_ = Phase::Serving;
        return state().beginCapture();
    }

    void readArrays(WritableBytes room, store::Snapshot& into) override { state().read(room, into); }

    std::string device_;
    run::TrainerContext* context_ = nullptr;
    Path scratch_;
    std::unique_ptr<Connection> script_;
    std::optional<RemoteState> state_;
    std::unique_ptr<SourceRecord> source_;
    bool onlyRecorded_ = false;
    bool edited_ = false; ///< The source differs from that which saved the starting checkpoint.
    std::vector<std::string>
        uncompared_; ///< Patterns of the metrics that hold clocks, or that the script ignores.
    run::Sums sums_;
    double secondsBefore_ = 0;
    double longestIteration_ = 0;
    std::exception_ptr failure_;
    Clock::time_point launched_ = Clock::now();
    std::optional<Clock::time_point> stopSeen_;
    bool leaving_ = false;
    bool hangsCount_ = true;

    // An evaluation changes no training state, but it does change these members.
    mutable Phase phase_ = Phase::Connecting;
    mutable Report report_;
    mutable run::TrainerEvents events_;

    bool left_ = false; ///< The script has ended from within its loop, and sent its state as it exited.
};

} // namespace

std::unique_ptr<run::Trainer> makeScriptTrainer(const std::string& device, run::StateRegistry& state) {
    return std::make_unique<ScriptTrainer>(device, state);
}

} // namespace espalier::script
