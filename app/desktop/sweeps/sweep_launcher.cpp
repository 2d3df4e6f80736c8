#include "app/desktop/sweeps/sweep_launcher.h"

#include "app/desktop/launch/launcher.h"
#include "app/desktop/launch/remote_form.h"
#include "engine/core/declare.h"
#include "engine/core/error.h"
#include "engine/history/runs/runs.h"
#include "engine/sweep/rerun.h"
#include "engine/sweep/sweeper.h"
#include "widgets/forms/dialogs.h"
#include "widgets/forms/job_dialog.h"
#include "widgets/forms/settings_form.h"
#include "widgets/style/format.h"

#include <QLineEdit>
#include <QPointer>

namespace espalier {
namespace {

constexpr int dimensionsInForm = 3;

Setting textField(const std::string& key, const QString& label, const std::string& fallback,
                  const QString& help) {
    return {key, label.toStdString(), fallback, help.toStdString()};
}

sweep::SweepDefinition definitionOf(const Settings& fields, const Recipe& recipe) {
    sweep::SweepDefinition sweep{.recipe = recipe, .project = std::string(trimmed(fields.text("project")))};
    for (const Schema schema = sweep::sweepSchema(); const Setting& setting : schema.settings()) {
        if (fields.value(setting.key) != Value(std::string())) {
            sweep.plan[setting.key] = fields.value(setting.key);
        }
    }
    sweep.plan["halving"] = sweep.method() == "bayes" && fields.flag("halving");
    if (!sweep.selects()) {
        sweep.plan.erase("every_steps");
    }
    if (!trimmed(fields.text("steps")).empty()) {
        sweep.recipe.settings["steps"] = fields.value("steps");
    }
    for (int i = 1; i <= dimensionsInForm; ++i) {
        const std::string_view text = trimmed(fields.text("vary" + std::to_string(i)));
        const std::size_t equals = std::min(text.find('='), text.size());
        if (!text.empty()) {
            sweep.space.push_back(sweep::Dimension::parse(std::string(trimmed(text.substr(0, equals))),
                                                          text.substr(std::min(equals + 1, text.size()))));
        }
    }
    return sweep;
}

/// Shows only the fields that the chosen method has, and for a grid how many runs it makes.
void followMethod(JobDialog& dialog, const std::vector<Setting>& fields) {
    std::set<std::string> keys;
    std::ranges::transform(fields, std::inserter(keys, keys.end()), &Setting::key);
    const Settings given = Schema(fields).resolve(dialog.form().valuesOf(keys));
    const sweep::SweepDefinition chosen{.plan = given};
    dialog.form().setOffered("runs", chosen.method() != "grid");
    dialog.form().setOffered("parallel", chosen.method() == "bayes");
    dialog.form().setOffered("halving", chosen.method() == "bayes");
    dialog.form().setOffered("every_steps", chosen.selects());
    try {
        const double runs = chosen.method() == "grid" ? definitionOf(given, {}).runCount() : 0;
        dialog.setEstimate(runs > 0 ? SweepLauncher::tr("The grid has %n runs.", nullptr,
                                                        static_cast<int>(std::min(runs, 1e9)))
                                    : QString());
    } catch (const Error&) {
        dialog.setEstimate({}); // A range is half typed.
    }
}

} // namespace

SweepLauncher::SweepLauncher(EngineClient& engine, QWidget* window)
    : QObject(window), engine_(engine), window_(window) {}

void SweepLauncher::start(const WorkspaceView& view) {
    std::vector<Recipe> recipes = builtinRecipes();
    const RunView* focused = view.focused();
    const history::Run run =
        focused != nullptr && engine_.registry().trainer(focused->run.trainer).trainable() ? focused->run
                                                                                           : history::Run();
    std::vector<std::string> names(recipes.size());
    std::ranges::transform(recipes, names.begin(), &Recipe::name);
    if (!run.id.empty()) {
        recipes.insert(
            recipes.begin(),
            {.name = run.recipe, .source = run.name, .trainer = run.trainer, .settings = run.settings});
        names.insert(names.begin(), tr("the settings of %1").arg(qs(run.name)).toStdString());
    }
    std::vector<Setting> fields = {textField("name", tr("Name"), {}, {}),
                                   textField("project", tr("Project"), view.focus.list.project, {}),
                                   declare::choice("recipe", tr("Recipe").toStdString(), names, {}),
                                   textField("steps", tr("Steps"), {}, tr("Of each run."))};
    for (int i = 1; i <= dimensionsInForm; ++i) {
        const bool usual =
            i == 1 && !engine_.registry().capabilitiesOf(recipes.front().trainer).probesSettings;
        fields.push_back(textField("vary" + std::to_string(i), i == 1 ? tr("Vary") : tr("and"),
                                   usual ? "optimizer.lr = 1e-5..1e-2 log" : "", {}));
    }
    for (const Schema schema = sweep::sweepSchema(); const Setting& setting : schema.settings()) {
        fields.push_back(setting.key == "every_steps"
                             ? Setting{setting.key, setting.label, std::string(), setting.help}
                             : setting);
    }
    fields.push_back(RemoteForm::deviceField(view.devices));
    auto* dialog = new JobDialog(window_, tr("Start a sweep"),
                                 tr("Vary a setting over a range, as in optimizer.lr = 1e-5..1e-2 log, or "
                                    "over choices, as in ppo.clip = 0.1, 0.2, 0.3."),
                                 tr("Start"), fields);
    for (const auto& [field, meaning] : {std::pair{"steps", tr("the recipe's")},
                                         {"metric", tr("the recipe's best metric")},
                                         {"every_steps", tr("a tenth of the steps")}}) {
        dialog->findChild<QLineEdit*>(field)->setPlaceholderText(meaning);
    }
    RemoteForm* remote = RemoteForm::addTo(dialog, engine_);
    connect(dialog, &JobDialog::edited, dialog, [=] { followMethod(*dialog, fields); });
    followMethod(*dialog, fields);
    connect(dialog, &JobDialog::submitted, this,
            [=, this, &registry = engine_.registry()](const Settings& given) {
                const std::optional<std::string> device = remote->complete(given.text("device"));
                if (!device) {
                    dialog->showError({});
                    return;
                }
                const auto index = std::ranges::find(names, given.text("recipe")) - names.begin();
                open(
                    [=, &registry](history::Workspace& workspace) {
                        if (index == 0 && !run.id.empty()) {
                            // This refuses a command that came in a bundle and has not been agreed to.
                            std::ignore = run::probeContinuation(workspace, registry, run, {},
                                                                 run::Continuation::Resume, {});
                        }
                        sweep::SweepDefinition sweep = definitionOf(given, recipes.at(index));
                        sweep.device = *device;
                        return sweep;
                    },
                    std::string(trimmed(given.text("name"))), dialog);
            });
    dialog->show();
}

void SweepLauncher::chooseFile() {
    QFileDialog* chooser =
        fileDialog(window_, tr("Open a sweep file"), {tr("Sweep files (*.toml)"), tr("All files (*)")});
    connect(chooser, &QFileDialog::fileSelected, this, [this](const QString& file) {
        open([file](history::Workspace& /*workspace*/) { return sweep::loadSweep(pathOf(file)); }, {},
             nullptr);
    });
    chooser->open();
}

void SweepLauncher::open(const std::function<sweep::SweepDefinition(history::Workspace&)>& define,
                         const std::string& name, JobDialog* dialog) {
    engine_.perform(
        EngineClient::Pace::Slow,
        [=, &engine = engine_](const service::Session& session) {
            history::Workspace& workspace = session.workspace();
            const sweep::SweepDefinition sweep = define(workspace);
            const run::LaunchOptions options{.device = sweep.device,
                                             .cancelled = [&] { return engine.closing(); },
                                             .workspace = [&]() -> history::Workspace& { return workspace; }};
            return sweep::openSweep(workspace, sweep::planSweep(engine.registry(), sweep, options), name);
        },
        [this, form = QPointer(dialog)](const sweep::Sweep& made) {
            if (form) {
                form->accept();
            }
            resume(made.name);
            Q_EMIT opened(made.definition.project, made.name);
        },
        [this, form = QPointer(dialog)](const Problem& problem) {
            form ? form->showError(problem.text) : engine_.report({.error = problem.text});
        });
}

void SweepLauncher::resume(const std::string& name) {
    resumeAgreeing(name, {});
}

void SweepLauncher::resumeAgreeing(const std::string& name, const QString& shown) {
    engine_.perform(
        EngineClient::Pace::Slow,
        [name, shown, &engine = engine_](const service::Session& session) {
            const std::shared_ptr<void> sweeping = engine.noteSweep();
            const std::string warning = session.prepareSweep(
                sweep::requireSweep(session.workspace(), name),
                {.agrees = [&](const std::string& question) { return qs(question) == shown; },
                 .cancelled = [&] { return engine.closing(); }});
            if (!warning.empty()) {
                engine.warn(name + ": " + warning);
            }
            const sweep::Sweep ended =
                sweep::runSweep(session.workspace(), engine.registry(), session.queue(), name,
                                {[&] { return engine.closing(); }});
            if (engine.closing() && ended.state == history::RunState::Stopped) {
                engine.noteStoppedSweep(ended.id);
            }
            const QString text =
                qs(i18n("'%1' %2. %3", name, translated(history::stateName(ended.state)), ended.note) +
                   (warning.empty() ? "" : " " + warning));
            return ended.state == history::RunState::Failed ? Report{.error = text} : Report{text};
        },
        [this](const Report& report) { engine_.report(report); },
        [this, name](const Problem& problem) {
            if (problem.code == ErrorCode::NeedsConsent) {
                Launcher::askConsent(window_, problem.text,
                                     [=, this] { resumeAgreeing(name, problem.text); });
            } else {
                engine_.report({.error = problem.text});
            }
        });
}

void SweepLauncher::rerunLineage(const RunId& run) {
    engine_.perform(EngineClient::Pace::Slow, [run, &engine = engine_](const service::Session& session) {
        const sweep::Rerun result = sweep::rerun(session.workspace(), engine.registry(), session.queue(),
                                                 history::readRun(session.workspace(), run),
                                                 {.cancelled = [&] { return engine.closing(); }});
        return result.differs ? Report{.error = qs(result.verdict)}
                              : Report{.notice = qs(result.verdict),
                                       .run = result.run.id,
                                       .project = result.run.annotation.project};
    });
}

} // namespace espalier
