#include "app/desktop/runs/exporter.h"

#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/formats/csv.h"
#include "engine/formats/export.h"
#include "engine/history/runs/runs.h"
#include "widgets/forms/dialogs.h"
#include "widgets/forms/job_dialog.h"
#include "widgets/style/format.h"

#include <QRegularExpression>

namespace espalier {
namespace {

using Pace = EngineClient::Pace;

} // namespace

Exporter::Exporter(EngineClient& engine, QWidget* window)
    : QObject(window), engine_(engine), registry_(engine.registry()), window_(window) {}

void Exporter::leaseWhileOpen(QDialog* dialog, const CheckpointId& checkpoint) {
    Q_EMIT leaseChanged(checkpoint, true);
    connect(dialog, &QDialog::finished, this, [this, checkpoint] { Q_EMIT leaseChanged(checkpoint, false); });
}

QFileDialog* Exporter::chooseFile(const QString& title, const Kinds& kinds, const QString& name,
                                  const std::function<void(const QString&, std::size_t)>& use) {
    QStringList filters;
    for (const auto& [description, extension] : kinds) {
        filters << description + " (*" + extension + ")";
    }
    QFileDialog* dialog = fileDialog(window_, title, filters);
    dialog->setFileMode(QFileDialog::AnyFile);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(QString(name).replace(QRegularExpression(R"([/\\."])"), "_"));
    // A native dialog would ask about the name as typed, before the suffix is added.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    const auto chosen = [=] { return std::max<qsizetype>(0, filters.indexOf(dialog->selectedNameFilter())); };
    dialog->setDefaultSuffix(kinds.at(chosen()).second);
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [=] { dialog->setDefaultSuffix(kinds.at(chosen()).second); });
    connect(dialog, &QFileDialog::fileSelected, this, [=](const QString& file) { use(file, chosen()); });
    dialog->open();
    return dialog;
}

void Exporter::saveCurves(const WorkspaceView& view, const QString& metric) {
    chooseFile(tr("Save %1").arg(metric), {{"CSV", ".csv"}}, metric,
               [this, metric, shown = view.shown](const QString& file, std::size_t) {
                   write(file, {}, [=](history::Workspace& workspace, bool replace) {
                       formats::requireOutside(workspace, pathOf(file));
                       store::OutputFile out(workspace.files(), pathOf(file), replace);
                       std::vector<history::Run> runs;
                       std::ranges::transform(shown, std::back_inserter(runs), [&](const RunId& id) {
                           return history::readRun(workspace, id);
                       });
                       formats::writeCurvesCsv(workspace.catalog(), runs, metric.toStdString(),
                                               [&](std::string_view text) { out.append(text); });
                       out.commit();
                       return std::string();
                   });
               });
}

void Exporter::saveFigure(const Figure& figure) {
    chooseFile(tr("Save %1").arg(figure.data.key), {{"PDF", ".pdf"}, {"SVG", ".svg"}, {"PNG", ".png"}},
               figure.data.key, [this, figure](const QString& file, std::size_t) {
                   try {
                       writeBytes(file, figure.contents(Figure::formatOf(file)).toStdString());
                   } catch (const Error& error) {
                       engine_.report({.error = qs(error.what())});
                   }
               });
}

void Exporter::saveTable(const TableButton::Maker& make) {
    using Format = study::TextTable::Format;
    const Kinds kinds = {{"CSV", ".csv"}, {"Markdown", ".md"}, {"LaTeX", ".tex"}};
    chooseFile(tr("Save the table"), kinds, tr("table"), [=, this](const QString& file, std::size_t shown) {
        const auto named = std::ranges::find_if(
            kinds, [&](const auto& kind) { return file.endsWith(kind.second, Qt::CaseInsensitive); });
        const Format format = std::array{Format::Csv, Format::Markdown, Format::Latex}.at(
            named != kinds.end() ? named - kinds.begin() : shown);
        writeBytes(file, make(format).write(format));
    });
}

void Exporter::exportSelected(const WorkspaceView& view) {
    view.selection.size() > 1 ? exportMany(view) : exportOne(view);
}

void Exporter::exportOne(const WorkspaceView& view) {
    const history::Run& run = view.focused()->run;
    const history::Checkpoint checkpoint = view.target().value_or(history::Checkpoint());
    const std::vector<formats::ExportFormat> offered =
        formats::exportFormatsFor(registry_, run, !checkpoint.id.empty());
    Kinds kinds;
    for (const formats::ExportFormat& format : offered) {
        kinds.emplace_back(engineText(format.description), qs(format.extension));
    }
    const std::int64_t step = view.target() ? checkpoint.step() : run.progress.step;
    const auto use = [=, this](const QString& file, std::size_t shown) {
        const formats::ExportFormat* named = formats::formatOfFile(pathOf(file));
        write(file, checkpoint.id,
              [=, this, format = named != nullptr ? named->name : offered.at(shown).name](
                  history::Workspace& workspace, bool replace) {
                  return formats::exportTo(workspace, registry_,
                                           {{run, checkpoint.id}, format, pathOf(file), replace});
              });
    };
    leaseWhileOpen(chooseFile(tr("Export step %1").arg(groupedText(step)), kinds,
                              qs(run.name) + "-" + QString::number(step), use),
                   checkpoint.id);
}

void Exporter::exportMany(const WorkspaceView& view) {
    std::vector<RunId> runs;
    for (const auto& info : view.selection) {
        runs.push_back(info->run.id);
    }
    std::vector<std::string> names;
    std::ranges::transform(formats::exportFormatsFor(registry_, view.focused()->run, true),
                           std::back_inserter(names), &formats::ExportFormat::name);
    auto* dialog = new JobDialog(
        window_, tr("Export %n runs", nullptr, static_cast<int>(runs.size())),
        tr("Each run is written into the folder under its name. No file is replaced."), tr("Export"),
        {{.key = "folder",
          .label = tr("Folder").toStdString(),
          .fallback = std::string(),
          .refers = Refers::ToPath},
         declare::choice("format", tr("Format").toStdString(), names, {}),
         {"best", tr("Best checkpoint").toStdString(), true, tr("Otherwise the newest.").toStdString()}});
    const std::shared_ptr<JobDialog::Watch> watch = dialog->watch();
    connect(dialog, &JobDialog::submitted, this, [=, this](const Settings& fields) {
        const QString folder = withHome(qs(fields.text("folder")));
        if (folder.isEmpty()) {
            dialog->showError(tr("Choose a folder."));
            return;
        }
        engine_.perform(
            Pace::Slow,
            [=, this](const service::Session& session) {
                return formats::exportEach(session.workspace(), registry_, runs, fields.text("format"),
                                           fields.flag("best"), pathOf(folder), [&](std::size_t done) {
                                               watch->share = static_cast<double>(done) /
                                                              static_cast<double>(runs.size());
                                               return !watch->cancelled && !engine_.closing();
                                           });
            },
            [=, this](const std::vector<std::string>& refusals) {
                dialog->accept();
                engine_.report(refusals.empty()
                                   ? Report{tr("Wrote %1.").arg(folder)}
                                   : Report{.error = tr("Wrote %1, but see these runs:").arg(folder) + "\n" +
                                                     qs(joined(refusals, "\n"))});
            },
            [dialog](const Problem& problem) { dialog->showError(problem.text); }, dialog);
    });
    dialog->show();
}

void Exporter::writeBytes(const QString& file, const std::string& bytes) {
    write(file, {}, [=](history::Workspace& workspace, bool replace) {
        formats::requireOutside(workspace, pathOf(file));
        store::OutputFile out(workspace.files(), pathOf(file), replace);
        out.append(bytes);
        out.commit();
        return std::string();
    });
}

void Exporter::write(const QString& file, const CheckpointId& held, const Writer& writer, bool replace) {
    Q_EMIT leaseChanged(held, true);
    engine_.perform(
        Pace::Slow,
        [=](const service::Session& session) {
            const std::string notice = writer(session.workspace(), replace);
            return Report{(tr("Wrote %1.").arg(file) + " " + qs(notice)).trimmed()};
        },
        [this, held](const Report& report) {
            engine_.report(report);
            Q_EMIT leaseChanged(held, false);
        },
        [=, this](const Problem& problem) {
            if (problem.code == ErrorCode::FileExists) {
                leaseWhileOpen(confirm(window_, tr("Replace %1?").arg(file), tr("It exists already."),
                                       tr("Replace"), [=, this] { write(file, held, writer, true); }),
                               held);
            } else {
                engine_.report({.error = problem.text});
            }
            Q_EMIT leaseChanged(held, false);
        });
}

} // namespace espalier
