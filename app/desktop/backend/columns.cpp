#include "app/desktop/backend/columns.h"

#include "engine/core/text.h"
#include "engine/study/variation.h"

namespace espalier {
namespace {

Value orNone(const std::string& text) {
    return text.empty() ? Value() : Value(text);
}

} // namespace

const std::vector<std::string>& ownColumns() {
    static const std::vector<std::string> keys = {":name",    ":state",  ":score",   ":step",
                                                  ":seconds", ":size",   ":created", ":project",
                                                  ":sweep",   ":recipe", ":device",  ":tags"};
    return keys;
}

std::optional<std::string> metricOf(const std::string& column) {
    return column.starts_with(metricColumn) ? std::optional(column.substr(metricColumn.size()))
                                            : std::nullopt;
}

Value cellOf(const RunInfo& info, const Measures& measures, const std::string& column) {
    const history::Run& run = info.run;
    if (!column.starts_with(':')) {
        return study::settingOf(run, column);
    }
    if (const std::optional<std::string> metric = metricOf(column)) {
        const auto found = measures.metrics.find(*metric);
        return found != measures.metrics.end() ? Value(found->second) : Value();
    }
    return column == ":name"      ? Value(run.name)
           : column == ":state"   ? Value(std::string(history::stateName(run.state)))
           : column == ":score"   ? (info.score ? Value(*info.score) : Value())
           : column == ":step"    ? Value(run.progress.step)
           : column == ":seconds" ? Value(run.progress.seconds)
           : column == ":size"    ? Value(measures.bytes)
           : column == ":created" ? Value(run.created)
           : column == ":project" ? orNone(run.annotation.project)
           : column == ":sweep"   ? orNone(run.sweep)
           : column == ":recipe"  ? Value(run.recipe)
           : column == ":device"  ? Value(run.head.device)
                                  : orNone(joined(run.annotation.tags));
}

} // namespace espalier
