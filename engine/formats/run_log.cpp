#include "engine/formats/run_log.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/checkpoints/remote_copies.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/output.h"
#include "engine/history/series/timings.h"
#include "engine/run/plan/settings_change.h"
#include "engine/script/command.h"
#include "engine/script/provenance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <numeric>

namespace espalier::formats {
namespace {

constexpr std::size_t mostListed = 200;

std::string clockText(double time) {
    const auto seconds = static_cast<std::time_t>(std::clamp(time, 0.0, 1e11));
    std::tm parts{};
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S", localtime_r(&seconds, &parts));
    return text.data();
}

class Log {
public:
    Log(history::Workspace& workspace, const run::TrainerType& type, const history::Run& run)
        : workspace_(workspace), type_(type), run_(run) {}

    std::string write() {
        const history::Lineage lineage = history::lineageOf(workspace_.catalog(), run_);
        if (run_.settings.contains("source.run") && !type_.trainable()) {
            return i18n("A replay of '%1' that recorded each iteration. %2", run_.settings.text("source.run"),
                        run_.note) +
                   "\n";
        }
        if (!type_.trainable()) {
            return i18n("Imported from %1, where it began at %2.", run_.settings.text("source.folder"),
                        clockText(run_.head.created)) +
                   "\n";
        }
        const std::vector<history::Checkpoint> checkpoints =
            history::checkpointsOn(workspace_.catalog(), lineage, history::Records::All);
        if (const std::optional<history::Checkpoint> newest =
                history::newestValid(workspace_.catalog(), run_)) {
            addParameters(*newest);
        }
        for (std::size_t i = 0; i < lineage.size(); ++i) {
            addSegment(lineage[i], i > 0 ? &lineage[i - 1].segment : nullptr);

            addCheckpoints(lineage[i].segment, checkpoints);
            addTimings(lineage[i].segment);
            text_ += "\n";
            addOutput(lineage[i].segment);
        }
        text_ +=
            "== " + i18n("%1 at step %2", translated(history::stateName(run_.state)), run_.progress.step) +
            "\n";
        add(run_.note);

        return text_;
    }

private:
    void add(const std::string& line) { text_ += line.empty() ? "" : line + "\n"; }

    void addSegment(const history::SegmentRange& range, const history::Segment* before) {
        const history::Segment& segment = range.segment;
        const bool forks = !run_.origin.empty() && segment.start == run_.origin;
        if (const std::optional<history::Failure> failure =
                history::failureBefore(workspace_.catalog(), segment.id)) {
            add("== " + i18n("%1 at step %2", translated(history::stateName(failure->state)), failure->step));
            add(failure->note);
            text_ += "\n";
        }
        add("== " + clockText(segment.created) + "  " +
            i18n(before == nullptr ? "started at step %1"
                 : forks           ? "forked at step %1"
                                   : "resumed at step %1",
                 segment.startStep));
        std::vector<std::string> facts = {segment.device, "Espalier " + segment.build};
        for (const auto& [key, value] : segment.fingerprint) {
            facts.push_back(key + " " + valueText(value));
        }
        add(i18n("Device: %1", joined(facts)));
        if (const std::string label =
                before != nullptr ? run::changeLabel(type_.schema, before->settings, segment.settings) : "";
            !label.empty()) {
            add(i18n("Changed: %1", label));
        }
        add(segment.inexact.empty() ? "" : i18n("Not exact: %1", segment.inexact));
        if (!type_.capabilities.runsUserCode && before == nullptr) {
            add(i18n("Recipe: %1", run_.recipe));
            addInputs(type_.schema.resolve(segment.settings));
        }
        if (type_.capabilities.runsUserCode) {
            add(i18n("Command: %1", script::commandOf(segment.settings).text()));
        }
        if (const std::optional<script::Provenance> provenance =
                script::findProvenance(workspace_.catalog(), segment.id)) {
            add(i18n("Code: %1", provenance->summary()));
        }
    }

    void addInputs(const Settings& settings) {
        const auto text = [&](const char* key) {
            return settings.contains(key) ? valueText(settings.value(key)) : "";
        };
        add(text("env.software").empty()
                ? ""
                : i18n("Environment: %1, with %2", text("env.id"), text("env.software")));
        add(text("data.path").empty()
                ? ""
                : i18n("Data: %1, with the fingerprint %2", text("data.path"), text("data.fingerprint")));
        if (!text("init.from").empty()) {
            add(text("init.load").empty() ? i18n("First weights: from %1", text("init.from"))
                                          : i18n("First weights: those that match %2, from %1",
                                                 text("init.from"), text("init.load")));
        }
    }

    void addTimings(const history::Segment& segment) {
        const history::Timings timings = history::readTimings(workspace_.catalog(), segment.id);
        const double total = std::reduce(timings.begin(), timings.end());
        std::vector<std::string> parts;
        for (std::size_t phase = 0; phase < timings.size(); ++phase) {
            // Phase::Training is hidden when it is negligible, as for a trainer that times its phases.
            if (timings[phase] >
                (static_cast<history::Phase>(phase) == history::Phase::Training ? total / 1000 : 0)) {
                parts.push_back(i18n("%1 %2%", translated(history::phaseNames[phase]),
                                     std::round(1000 * timings[phase] / total) / 10));
            }
        }
        add(parts.empty() ? "" : i18n("Time: %1 s, of which %2", shortNumber(total, 3), joined(parts)));
    }

    /// The output comes last, so that a user who follows the end of the log sees what is being printed.
    void addOutput(const history::Segment& segment) {
        std::int64_t position = 0;
        if (const std::string output =
                history::plainOutput(history::readOutput(workspace_.catalog(), segment.id, position));
            !output.empty()) {
            text_ += output + (output.ends_with('\n') ? "\n" : "\n\n");
        }
    }

    void addCheckpoints(const history::Segment& segment, std::vector<history::Checkpoint> checkpoints) {
        std::erase_if(checkpoints,
                      [&](const history::Checkpoint& each) { return each.segment != segment.id; });
        const std::size_t skipped = checkpoints.size() - std::min(checkpoints.size(), mostListed);
        add(skipped > 0 ? i18n("Earlier checkpoints: %1", skipped) : "");
        constexpr std::array<const char*, 4> events = {"saved step %1", "saved step %1, since damaged",
                                                       "saved step %1, since pruned",
                                                       "step %1 was not finite, and was not saved"};
        for (const history::Checkpoint& checkpoint : std::span(checkpoints).subspan(skipped)) {
            add(clockText(checkpoint.created) + "  " +
                i18n(events.at(static_cast<std::size_t>(checkpoint.status)), checkpoint.step()));
        }
    }

    void addParameters(const history::Checkpoint& checkpoint) {
        if (!history::awayAt(workspace_.catalog(), checkpoint.id).empty()) {
            return;
        }
        try {
            const history::CheckpointReader reader(workspace_, checkpoint.id);
            std::vector<std::string> rows;
            std::int64_t count = 0;
            for (const store::StoredArray& array : reader.manifest().arrays) {
                if (constexpr std::string_view prefix = "model/"; array.info.name.starts_with(prefix)) {
                    count += array.info.bytes() / store::elementSize(array.info.type);
                    rows.push_back(array.info.name.substr(prefix.size()) + "  " + array.info.layout());
                }
            }
            rows.resize(std::min(rows.size(), mostListed));
            add("== " + i18n("parameters: %1; whole state: %2", count, byteSize(checkpoint.bytes)));
            add(joined(rows, "\n") + "\n");
        } catch (const Error& error) {
            add(error.what());
        }
    }

    history::Workspace& workspace_;
    const run::TrainerType& type_;
    const history::Run& run_;
    std::string text_;
};

} // namespace

std::string runLog(history::Workspace& workspace, const run::Registry& registry, const history::Run& run) {
    return Log(workspace, registry.trainer(run.trainer), run).write();
}

} // namespace espalier::formats
