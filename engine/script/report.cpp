#include "engine/script/report.h"

#include <algorithm>
#include <set>

namespace espalier::script {
namespace {

using Json = Connection::Json;

std::vector<AtStep> readPairs(Connection& script, const Json& count, int rank) {
    const std::string bytes = script.read(count.get<std::int32_t>() * std::int64_t{sizeof(AtStep)}, rank);
    std::vector<AtStep> pairs(bytes.size() / sizeof(AtStep));
    std::ranges::copy(bytesOf(bytes), std::as_writable_bytes(std::span(pairs)).begin());
    return pairs;
}

/// Of artifacts with one key, the lowest rank's is kept.
void merge(Report& all, Report other) {
    std::ranges::move(other.series, std::back_inserter(all.series));
    std::ranges::move(other.imports, std::back_inserter(all.imports));
    for (history::Artifact& artifact : other.artifacts) {
        if (std::ranges::count(all.artifacts, artifact.key, &history::Artifact::key) == 0) {
            all.artifacts.push_back(std::move(artifact));
        }
    }
    all.wantsCheckpoint |= other.wantsCheckpoint;
    all.wantsStop |= other.wantsStop;
}

void requireTogether(const std::vector<Report>& reports) {
    const auto stepOf = [](const Report& report) {
        return report.bounds.empty() ? report.message.value("step", std::int64_t{0})
                                     : static_cast<std::int64_t>(report.bounds.back().step);
    };
    const Report& first = reports.front();
    for (std::size_t rank = 1; rank < reports.size(); ++rank) {
        const Report& other = reports[rank];
        if (other.finishes != first.finishes || other.message.at("is") != first.message.at("is")) {
            fail(Fault::Work,
                 "Rank %1 left its loop at step %2, and rank %3 did not. Ranks must leave it together.",
                 other.finishes ? rank : 0, stepOf(other.finishes ? other : first),
                 other.finishes ? 0 : rank);
        }
        if (stepOf(other) != stepOf(first)) {
            fail(Fault::Work,
                 "Rank %1 is at step %2, and rank 0 at step %3. All ranks must count the same steps.", rank,
                 stepOf(other), stepOf(first));
        }
    }
}

} // namespace

run::Samples Report::samples(const std::string& prefix) const {
    run::Samples all;
    for (const Series& each : series) {
        for (const AtStep& entry : each.values) {
            all[each.key.starts_with(prefix) ? each.key : prefix + each.key].push_back(entry.value);
        }
    }
    return all;
}

Report readReport(Connection& script, const Json& message, int rank) {
    const std::vector<AtStep> bounds = readPairs(script, message.at("bounds"), rank);
    const std::set<std::string> wants = message.at("wants");
    Report report{.bounds = {bounds.begin(), bounds.end()},
                  .derived = message.contains("derived") ? settingsFromJson(message.at("derived").dump())
                                                         : Settings(),
                  .wantsCheckpoint = wants.contains("checkpoint"),
                  .wantsStop = wants.contains("stop"),
                  .finishes = wants.contains("finish")};
    report.message = message;
    if (message.contains("imports")) {
        report.imports.push_back(message.at("imports"));
    }
    for (const Json& series : message.at("series")) {
        report.series.push_back({series.at(0), readPairs(script, series.at(1), rank)});
    }
    for (const Json& artifact : message.at("artifacts")) {
        report.artifacts.push_back({.key = artifact.at(0),
                                    .mediaType = artifact.at(1),
                                    .bytes = script.read(artifact.at(2).get<std::int64_t>(), rank)});
    }
    return report;
}

Report receiveReport(Connection& script, Connection::Kinds kinds) {
    kinds.emplace_back("vote");
    std::vector<Report> reports(script.ranks());
    while (true) {
        bool pauses = false;
        script.gather(kinds, [&](int rank, Json& message) {
            if (message.at("is") == "vote") {
                pauses |= message.at("pause").get<bool>();
                reports[rank].message = std::move(message);
            } else {
                reports[rank] = readReport(script, message, rank);
            }
            return Connection::Next::OtherRanks;
        });
        requireTogether(reports);
        if (reports.front().message.at("is") != "vote") {
            break;
        }
        script.broadcast({{"is", "verdict"}, {"pause", pauses}});
    }
    for (Report& other : std::span(reports).subspan(1)) {
        merge(reports.front(), std::move(other));
    }
    return std::move(reports.front());
}

} // namespace espalier::script
