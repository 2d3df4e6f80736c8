#include "engine/core/error.h"
#include "engine/history/db/workspace.h"
#include "engine/history/series/output.h"
#include "engine/script/command.h"
#include "engine/script/connection.h"
#include "engine/script/provenance.h"
#include "engine/script/script.h"
#include "engine/script/script_settings.h"
#include "engine/script/script_trainer.h"
#include "engine/script/source_copy.h"
#include "engine/script/standby.h"

// Planning a script's run: where its parts are, whether it may run, and what it declares.
namespace espalier::script {
namespace {

namespace fs = std::filesystem;
using Json = Connection::Json;

bool isThere(const std::string& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

/// Makes the script's paths absolute, because a resume may happen in any folder and with another PATH.
Settings withAbsolutePaths(Settings settings, const Path& from) {
    for (const char* key : {"script.path", "script.folder", "script.python"}) {
        if (!settings.contains(key)) {
            continue;
        }
        std::string text = valueText(settings.value(key));
        if (const char* home = std::getenv("HOME"); home != nullptr && text.starts_with("~/")) {
            text = home + text.substr(1);
        }
        if (key == std::string_view("script.python") && text.find('/') == std::string::npos) {
            const Path found = process::findProgram(text);
            settings[key] = found.empty() ? text : found.string();
        } else if (!text.empty() || key == std::string_view("script.folder")) {
            // Symbolic links are not resolved, because a virtual environment's interpreter is only a link.
            const Path path = fs::absolute((from.empty() ? "." : from) / text).lexically_normal();
            settings[key] = (path.has_filename() ? path : path.parent_path()).string();
        }
    }
    return settings;
}

class Planner {
public:
    explicit Planner(const run::ProbeRequest& request) : request_(request) {
        result_.type = scriptType();
        result_.changes = withAbsolutePaths(request.changes, {});
        const Settings usual = {{"script.python", std::string("python3")}, {"script.folder", std::string()}};
        result_.base = withAbsolutePaths(usual.with(request.settings), request.folder);
        if (request.workspace != nullptr) {
            earlier_ = findProvenance(catalog(),
                                      request.stateFrom.empty() ? request.settingsFrom : request.stateFrom);
        }
    }

    run::ProbeResult describe() {
        const bool fromCopy = earlier_ && relocate(*earlier_);
        const Settings settings = merged();
        const process::Command command = commandOf(settings);
        requireConsent(command.text(), fromCopy);
        if (fromCopy && earlier_) {
            writeRunnable(request_.workspace->files(), *earlier_, copyFolder());
        }
        if (std::error_code ignored; !fs::is_regular_file(settings.text("script.path"), ignored)) {
            throwInvalidField("script.path", "There is no script '%1'. Set script.path to a Python file.",
                              settings.text("script.path"));
        }
        std::optional<Provenance> provenance;
        history::OutputBuffer output;
        try {
            provenance = probe(command, settings, output);
        } catch (const Error& error) {
            if (error.fault() == Fault::Request) {
                throw;
            }
            result_.failure = error.what();
        }
        result_.record = [provenance, text = command.text(),
                          printed = provenance ? std::vector<history::OutputPiece>() : output.take()](
                             history::Catalog& catalog, const SegmentId& segment) {
            trust(catalog, segment, text);
            history::appendOutput(catalog, segment, printed);
            if (provenance) {
                storeProvenance(catalog, segment, *provenance);
            }
        };
        return result_;
    }

private:
    [[nodiscard]] history::Catalog& catalog() const { return request_.workspace->catalog(); }
    [[nodiscard]] Settings merged() const {
        return result_.type.schema.resolve(result_.base.with(result_.changes));
    }

    [[nodiscard]] Path copyFolder() const {
        return request_.workspace->root() / "scripts" /
               Hash::of(earlier_ ? earlier_->encode() : "").hex().substr(0, 12);
    }

    /// Replaces recorded paths that do not exist here. True if the script's recorded copy must be written
    /// out.
    bool relocate(const Provenance& recorded) {
        const auto replace = [&](const char* key, const Path& path, std::string_view notice) {
            const std::string was = valueText(result_.base.value(key));
            const bool needed = !isThere(was) && !path.empty() && merged().text(key) == was;
            if (needed) {
                result_.base[key] = path.string();
                result_.notices.push_back(i18n(notice, was, path));
            }
            return needed;
        };
        if (recorded.files.contains(recorded.script)) {
            replace("script.path", recorded.scriptIn(copyFolder()),
                    "%1 is not here, so its recorded copy runs: %2.");
        }
        replace("script.folder", Path(merged().text("script.path")).parent_path(),
                "The folder %1 is not here, so it runs in %2.");
        replace("script.python", process::findProgram("python3"),
                "The interpreter %1 is not here, so %2 is used.");
        return merged().text("script.path") == recorded.scriptIn(copyFolder()) &&
               !isThere(merged().text("script.path"));
    }

    void requireConsent(const std::string& command, bool fromCopy) const {
        if (request_.workspace == nullptr) {
            return;
        }
        const std::set<std::string> agreed = trustedCommands(catalog(), request_.settingsFrom);
        const bool commandAgreed =
            agreed.contains(command) ||
            agreed.contains(commandOf(result_.type.schema.resolve(request_.settings)).text());
        if (commandAgreed &&
            (request_.stateFrom.empty() || !trustedCommands(catalog(), request_.stateFrom).empty())) {
            return;
        }
        if (request_.elsewhere && request_.stateIsThere && !fromCopy && hasAgreedTo(catalog(), command)) {
            return;
        }
        const std::string question =
            i18n("This run was not made in this workspace, or has trained on another machine. Going on with "
                 "it runs this command%1, and loads its "
                 "checkpoint, which can hold Python code too:\n\n    %2",
                 fromCopy ? i18n(" with the source that came with it") : "", command);
        if (!request_.agrees || !request_.agrees(question)) {
            throw Error(Fault::Request, question, ErrorCode::NeedsConsent);
        }
        if (request_.workspace->writable()) {
            catalog().write(history::Catalog::Durable::Yes, [&] {
                trust(catalog(), request_.settingsFrom, command);
                trust(catalog(), request_.stateFrom.empty() ? request_.settingsFrom : request_.stateFrom,
                      command);
            });
        }
    }

    /// Runs the script until it has declared its settings. Returns its `hello`, with its `changes`.
    Json ask(const Settings& settings, history::OutputBuffer& output) {
        constexpr std::size_t mostOutput = 4 << 20;
        const double limit = settings.real("script.connect_seconds");
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(limit);
        const run::Ranks ranks = run::Ranks::askedBy(settings).here();
        const auto standby = std::make_shared<Standby>();
        standby->command = launchCommand(settings, request_.device, standby->folder.path, ranks);
        if (!earlier_ || request_.stateFrom.empty() || earlier_->defaults.contains(history::unresumableKey)) {
            standby->command = withStartup(standby->command);
        }
        std::unique_ptr<Connection>& script = standby->script;
        script = std::make_unique<Connection>(
            standby->command,
            [&](std::string_view bytes) {
                output.add(bytes);
                standby->output += standby->output.size() < mostOutput ? bytes : "";
            },
            [&] {
                if (request_.cancelled && request_.cancelled()) {
                    throwInvalid("Stopped before the script had declared its settings.");
                }
                if (limit > 0 && std::chrono::steady_clock::now() > deadline) {
                    script->failAsStuck(i18n("The script did not reach espalier.connect(), or read its "
                                             "options, within %1. Do that before "
                                             "anything slow, or raise script.connect_seconds.",
                                             duration(limit)));
                }
            },
            Connection::script(), ranks);
        Json answer = standby->hello = script->receive({"hello"});
        script->send(
            {{"is", "compare"}, {"earlier", earlier_ ? Json::parse(earlier_->encode()) : Json::object()}});
        answer["changes"] = script->receive({"changes"});
        // The two functions refer to this call's variables.
        script->handOver({}, {});
        result_.standby = request_.keepsProcess ? standby : nullptr;
        return answer;
    }

    /// As ask(), unless the same has been asked before and none of the script's files has been written since.
    Json askOnce(const process::Command& command, const Settings& settings, history::OutputBuffer& output) {
        if (!request_.probes) {
            return ask(settings, output);
        }
        const auto writeTimes = [&](const Json& answer) {
            Json times = Json::array();
            for (const auto& file : answer.at("provenance").at("files").items()) {
                std::error_code ignored;
                const Path path =
                    fs::weakly_canonical(settings.text("script.path"), ignored).parent_path() / file.key();
                times.push_back(fs::last_write_time(path, ignored).time_since_epoch().count());
            }
            return times;
        };
        const Json compared = earlier_ ? Json(earlier_->files) : Json();
        std::string& known =
            (*request_.probes)[command.text() + toJson(run::Ranks::askedBy(settings).fingerprint()) +
                               Hash::of(compared.dump()).hex()];
        Json answer = known.empty() ? Json() : Json::parse(known);
        if (known.empty() || answer.at("times") != writeTimes(answer)) {
            answer = ask(settings, output);
            answer["times"] = writeTimes(answer);
            known = answer.dump();
        }
        return answer;
    }

    Provenance probe(const process::Command& command, const Settings& settings,
                     history::OutputBuffer& output) {
        const Json hello = askOnce(command, settings, output);
        const Json& changes = hello.at("changes");
        Provenance now = Provenance::decode(hello.at("provenance").dump());
        now.defaults = settingsFromJson(hello.at("defaults").dump());
        now.apart = request_.apart;
        if (request_.workspace != nullptr) {
            const Provenance source = findProvenance(catalog(), request_.settingsFrom).value_or(Provenance());
            result_.derived = now.derived = source.derived;
            now.apart |= source.apart;
        }

        Defaults defaults;
        const Json described = hello.value("described", Json::object());
        for (const auto& entry : hello.at("defaults").items()) {
            const Json more = described.value(entry.key(), Json::object());
            defaults.push_back({entry.key(), now.defaults.value(entry.key()), more.value("help", ""),
                                more.value("choices", std::vector<std::string>())});
        }
        adopt(defaults, now.defaults);
        if (now.defaults.contains(history::unresumableKey)) {
            fitToUnchangedScript(now.defaults, hello.value("fixed_seed", ""));
        }
        if (earlier_) {
            compare(*earlier_, now, changes);
        }
        return now;
    }

    /// `fixedSeed` says why the setting `seed` has no effect on the script, if it has none.
    void fitToUnchangedScript(const Settings& defaults, const std::string& fixedSeed) {
        result_.changes.erase(history::unresumableKey);
        if (request_.workspace == nullptr) {
            result_.base.erase(history::unresumableKey);
        }
        // The script's option --seed is the run's seed, and goes by both names.
        if (auto option = result_.changes.extract("args.seed")) {
            option.key() = defaults.contains("seed") ? "seed" : option.key();
            result_.changes.insert(std::move(option));
        }
        const Value seed =
            result_.type.schema.resolve(request_.workspace != nullptr ? result_.base : Settings())
                .value("seed");
        result_.type.check = [=, check = result_.type.check](const Settings& settings) {
            check(settings);
            if (!fixedSeed.empty() && settings.value("seed") != seed) {
                throwInvalidField("seed", "Another seed would have no effect, because %1.", fixedSeed);
            }
        };
    }

    void adopt(const Defaults& defaults, const Settings& declared) {
        const Schema open = std::exchange(result_.type.schema, scriptSchema(defaults));
        result_.type.intervals = [declared](const Settings& settings) {
            Settings intervals = intervalsFor(settings.integer("steps"));
            std::erase_if(intervals, [&](const auto& entry) { return declared.contains(entry.first); });
            return intervals;
        };
        if (request_.workspace == nullptr) {
            return;
        }
        if (!earlier_ && request_.stateFrom.empty()) {
            // The script never declared its defaults, so only what the user set is worth keeping.
            result_.base = result_.base.changedSince(open.resolve({}));
            result_.fresh = true;
        } else if (earlier_ && request_.stateFrom.empty() &&
                   earlier_->defaults.contains(history::unresumableKey)) {
            // Nothing was saved, so the script works its settings out afresh. It may even use the client now.
            result_.base = result_.base.changedSince(
                intervalsFor(history::unknownLength).with(earlier_->defaults).with(earlier_->derived));
            result_.fresh = true;
        }
        std::erase_if(result_.base, [&](const auto& entry) {
            const bool gone = result_.type.schema.find(entry.first) == nullptr;
            if (gone) {
                result_.notices.push_back(
                    i18n("The script has no setting '%1' now, so it is dropped.", entry.first));
            }
            return gone;
        });
    }

    void compare(const Provenance& earlier, const Provenance& now, const Json& changes) {
        std::vector<std::string> parts;
        for (const Json& file : changes.at("files")) {
            parts.push_back(i18n("%1 has changed", file.get<std::string>()));
        }
        if (!request_.elsewhere) {
            std::ranges::move(softwareChanges(earlier, now), std::back_inserter(parts));
        }
        result_.inexact = joined(parts, "; ");
        result_.diff = changes.at("diff");
        if (earlier.commit != now.commit && !earlier.commit.empty() && !now.commit.empty()) {
            result_.notices.push_back(i18n("The git commit was %1 and is now %2.",
                                           earlier.commit.substr(0, 8), now.commit.substr(0, 8)));
        }
        const Settings kept = result_.base.with(result_.changes);
        const bool newArguments = result_.changes.changedSince(result_.base).contains("script.args");
        for (const auto& [key, value] : now.defaults.changedSince(earlier.defaults)) {
            if (newArguments) {
                // The script's defaults come from its command line, which has changed.
                result_.base[key] = value;
            } else if (result_.base.contains(key) && kept.value(key) == result_.base.value(key) &&
                       kept.value(key) != value && !now.derived.contains(key) &&
                       key != history::unresumableKey) {
                result_.notices.push_back(i18n("The script's default for %1 is now %2, but the run keeps %3.",
                                               key, valueText(value), valueText(kept.value(key))));
            }
        }
    }

    const run::ProbeRequest& request_;
    run::ProbeResult result_;
    std::optional<Provenance> earlier_;
};

} // namespace

run::TrainerType scriptType() {
    return {.name = "script",
            .schema = scriptSchema(std::nullopt),
            .paths = [](const Settings& /*settings*/,
                        bool /*onCpu*/) { return std::vector<std::string>{"script"}; },
            .check = [](const Settings& settings) { commandOf(settings); },
            .ranks = run::Ranks::askedBy,
            .make = [](const run::TrainerInit& init) { return makeScriptTrainer(init.device, init.state); },
            .probe = [](const run::ProbeRequest& request) { return Planner(request).describe(); },
            .capabilities = {.inProcess = false,
                             .runsUserCode = true,
                             .probesSettings = true,
                             .hasEpilogue = true,
                             .logsImages = true}};
}

} // namespace espalier::script
