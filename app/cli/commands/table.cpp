#include "app/cli/commands.h"
#include "app/cli/listing.h"
#include "engine/core/error.h"
#include "engine/service/registry.h"
#include "engine/study/results.h"
#include "engine/study/selection.h"

namespace espalier::cli {

int table(const Arguments& arguments) {
    using Format = study::TextTable::Format;
    const Format format =
        arguments.format.empty() ? Format::Text : study::TextTable::formatNamed(arguments.format);
    const Statistic statistic = statisticNamed(arguments.statistic);
    const study::Moment moment = study::Moment::parse(arguments.at);
    history::Workspace workspace = arguments.open(history::Workspace::Access::Read);
    const std::vector<history::Run> selected =
        study::selectRuns(workspace, history::RunFilter(arguments.filter), study::Archived::IfAskedFor);
    const std::vector<const history::Run*> runs =
        study::withMetric(workspace.catalog(), study::pointersTo(selected), arguments.key);
    const std::optional<bool> lowerIsBetter = study::lowerIsBetter(arguments.key, runs);
    const std::vector<study::GroupResult> results =
        study::resultsOf(runs,
                         study::Grouper(workspace.catalog(), service::builtinRegistry())(
                             runs, study::groupingNamed(arguments.groupBy, runs)),
                         moment, [&](const history::Run& run) {
                             return study::sampleOf(workspace.catalog(), run,
                                                    {arguments.key, lowerIsBetter.value_or(false)}, moment);
                         });
    Json rows = Json::array();
    Estimator estimator;
    for (const study::GroupResult& result : results) {
        printError(result.caveat.empty() ? "" : result.group.name + ": " + result.caveat);
        if (arguments.json) {
            Json& row = rows.emplace_back(Json{{"settings", jsonOf(result.group.traits)}});
            for (const auto& [name, value] : study::statisticsOf(result, estimator)) {
                row.update(jsonOf({{name, value}}));
            }
            for (const std::size_t member : result.group.members) {
                row["runs"].push_back(runs[member]->name);
            }
        }
    }
    if (arguments.json) {
        printJson(rows);
        return exitDone;
    }
    const study::TextTable text = study::tableOf(results, arguments.key, lowerIsBetter, statistic, format);
    format == Format::Text ? printTable(text.texts()) : printData(text.write(format));
    return exitDone;
}

} // namespace espalier::cli
