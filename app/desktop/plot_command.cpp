#include "app/desktop/plot_command.h"

#include "app/desktop/backend/colouring.h"
#include "app/desktop/backend/side_by_side.h"
#include "engine/core/error.h"
#include "engine/formats/export.h"
#include "engine/history/runs/references.h"
#include "engine/history/series/metrics.h"
#include "engine/store/output_file.h"
#include "engine/study/selection.h"
#include "widgets/forms/dialogs.h"
#include "widgets/plot/figure.h"
#include "widgets/style/format.h"

#include <QCommandLineParser>

#include <deque>

namespace espalier {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(PlotCommand)
};

constexpr std::int64_t pointsInAll = 400'000;

[[noreturn]] void refuse(const QString& message) {
    throw Error(Fault::Request, message.toStdString());
}

void parse(QCommandLineParser& parser, const QStringList& arguments) {
    parser.setApplicationDescription(
        Words::tr("Draws one metric of some runs into a file. It needs no display."));
    parser.addHelpOption();
    parser.addPositionalArgument("plot", {});
    parser.addPositionalArgument("RUN...", Words::tr("Runs or sweeps."));
    parser.addOptions(
        {{"workspace", Words::tr("The workspace's folder."), "DIR"},
         {"key", Words::tr("The metric."), "KEY"},
         {"out", Words::tr("A file that ends in .svg, .pdf or .png."), "FILE"},
         {"force", Words::tr("Replace an existing file.")},
         {"filter", Words::tr("Only the runs that match; without RUN, of all runs."), "TERMS"},
         {"group-by",
          Words::tr("Draw the runs that share this setting's value as one curve; may be repeated."),
          "SETTING"},
         {"over-seeds", Words::tr("Draw the runs that differ only in their seed as one curve.")},
         {"statistic", Words::tr("For groups: ci, std, sem, median or iqm."), "NAME", "ci"},
         {"smoothing", Words::tr("From 0 to 0.99."), "AMOUNT", "0.6"},
         {"x", Words::tr("steps, updates, seconds or clock."), "MEASURE", "steps"}});
    for (const Schema schema = figureSchema(); const Setting& option : schema.settings()) {
        const bool* flag = std::get_if<bool>(&option.fallback);
        parser.addOption(
            {qs((flag != nullptr && *flag ? "no-" : "") + option.key),
             flag != nullptr && *flag ? Words::tr("Leave out: %1").arg(qs(option.label)) : qs(option.label),
             flag != nullptr ? "" : "VALUE"});
    }
    if (!parser.parse(arguments)) {
        refuse(parser.errorText());
    }
    parser.process(arguments);
    if (!parser.isSet("key") || !parser.isSet("out") ||
        (parser.positionalArguments().size() < 2 && !parser.isSet("filter"))) {
        refuse(Words::tr(
            "Give runs, a metric and a file, as in: espalier plot RUN --key eval/return --out figure.pdf"));
    }
}

Figure emptyFigure(const QCommandLineParser& parser) {
    const Setting smoothing{.key = "--smoothing", .fallback = 0.0, .min = 0, .max = 0.99};
    const Setting measure{
        .key = "--x", .fallback = std::string(), .choices = {"steps", "updates", "seconds", "clock"}};
    Figure figure{
        .style = {std::get<double>(smoothing.accept(parser.value("smoothing").toStdString())), false,
                  statisticNamed(parser.value("statistic").toStdString())},
        .measure = static_cast<Measure>(
            std::ranges::find(measure.choices, valueText(measure.accept(parser.value("x").toStdString()))) -
            measure.choices.begin())};
    for (const Schema schema = figureSchema(); const Setting& option : schema.settings()) {
        if (const bool* flag = std::get_if<bool>(&option.fallback)) {
            figure.options[option.key] = *flag != parser.isSet(qs((*flag ? "no-" : "") + option.key));
        } else if (parser.isSet(qs(option.key))) {
            figure.options[option.key] = option.accept(parser.value(qs(option.key)).toStdString());
        }
    }
    return figure;
}

std::vector<history::Run> chosenRuns(history::Workspace& workspace, const QCommandLineParser& parser) {
    const QStringList names = parser.positionalArguments().mid(1);
    std::set<RunId> named;
    std::set<std::string> sweeps;
    for (const QString& name : names) {
        if (sweep::findSweep(workspace, name.toStdString())) {
            sweeps.insert(name.toStdString());
        } else {
            named.insert(history::resolveRun(workspace, name.toStdString()).id);
        }
    }
    const history::RunFilter filter(parser.value("filter").toStdString());
    std::vector<history::Run> runs = study::selectRuns(workspace, filter, study::Archived::Always);
    std::erase_if(runs, [&](const history::Run& run) {
        const bool listed = (names.isEmpty() || sweeps.contains(run.sweep)) &&
                            (!run.annotation.archived || filter.asksForArchived());
        return !listed && !named.contains(run.id);
    });
    return runs;
}

Colouring colouringOf(history::Catalog& catalog, study::Runs runs, const std::vector<std::string>& groupBy,
                      const run::Registry& registry) {
    if (!groupBy.empty()) {
        return colourByGroup(runs, study::Grouper(catalog, registry)(runs, groupBy), true);
    }
    std::deque<RunInfo> infos;
    std::vector<const RunInfo*> scored;
    Colouring inOrder; // A figure's colours begin at the start of the palette.
    for (const history::Run* run : runs) {
        const std::optional<history::Point> point =
            history::currentPoint(catalog, *run, history::Ranking::of(run->settings).metric);
        inOrder.runs[run->id] = {std::ssize(scored)};
        scored.push_back(
            &infos.emplace_back(RunInfo{*run, point ? history::Score(point->mean) : std::nullopt}));
    }
    return runs.size() <= Tint::paletteSize ? colourByRun(runs, inOrder) : colourByScore(scored, {});
}

} // namespace

bool asksForPlot(std::span<char* const> arguments) {
    const std::vector<std::string_view> words(arguments.begin(), arguments.end());
    const std::size_t first = words.size() < 2                       ? 1
                              : words[1] == "--workspace"            ? 3
                              : words[1].starts_with("--workspace=") ? 2
                                                                     : 1;
    return first < words.size() && words[first] == "plot";
}

void runPlotCommand(const QStringList& arguments, const run::Registry& registry) {
    QCommandLineParser parser;
    parse(parser, arguments);
    const Figure::Format format = Figure::formatOf(parser.value("out"));
    const std::string key = parser.value("key").toStdString();
    Figure figure = emptyFigure(parser);
    history::Workspace workspace(history::Workspace::locate(pathOf(parser.value("workspace"))),
                                 history::Workspace::Access::Read);
    const std::vector<history::Run> chosen = chosenRuns(workspace, parser);
    const std::vector<const history::Run*> runs =
        study::withMetric(workspace.catalog(), study::pointersTo(chosen), key);

    WorkspaceView view{.focus = {.scope = {.measure = figure.measure}}};
    if (parser.isSet("group-by") || parser.isSet("over-seeds") || parser.isSet("statistic")) {
        std::vector<std::string> names;
        std::ranges::transform(parser.values("group-by"), std::back_inserter(names), &QString::toStdString);
        view.focus.study.groupBy = study::groupingNamed(names, runs);
    }
    view.colouring = std::make_shared<const Colouring>(
        colouringOf(workspace.catalog(), runs, view.focus.study.groupBy, registry));
    figure.legend = view.colouring->legend;
    figure.data = emptyPlot(key, registry.trainer(runs.front()->trainer));
    for (const history::Run* run : runs) {
        ShownRun shown(workspace, registry);
        shown.update({.info = std::make_shared<RunInfo>(RunInfo{*run}), .revision = 1}, nullptr);
        CurveReader reader;
        reader.read(workspace, shown.lineage, key,
                    {1, std::clamp<std::int64_t>(pointsInAll / std::ssize(runs), 200, 40'000)});
        const bool parentShown = std::ranges::count(runs, run->parent, &history::Run::id) > 0;
        if (std::optional<Curve> curve = curveOf(shown, reader.points(), view, parentShown)) {
            figure.data.curves.push_back(std::move(*curve));
        }
    }
    if (figure.data.curves.empty()) {
        refuse(Words::tr("None of these runs has a point to draw on this axis."));
    }
    const QByteArray contents = figure.contents(format);
    formats::requireOutside(workspace, pathOf(parser.value("out")));
    store::OutputFile out(workspace.files(), pathOf(parser.value("out")), parser.isSet("force"));
    out.append(contents.toStdString());
    out.commit();
}

} // namespace espalier
