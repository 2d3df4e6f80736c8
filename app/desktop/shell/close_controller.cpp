#include "app/desktop/shell/close_controller.h"

#include "app/desktop/shell/preferences.h"
#include "engine/core/error.h"
#include "engine/executors/background/detach.h"
#include "engine/executors/background/interrupted.h"
#include "engine/history/runs/runs.h"
#include "widgets/forms/dialogs.h"
#include "widgets/style/format.h"

#include <QSettings>

namespace espalier {

CloseController::CloseController(const QString& workspace, EngineClient& engine, QWidget* window)
    : QObject(window), settingsKey_(workspaceKey(workspace, "stopped")),
      remembered_(QSettings().value(settingsKey_).toStringList()), engine_(engine), window_(window) {}

void CloseController::rememberStopped() {
    QSettings().setValue(settingsKey_, engine_.cutShort() + engine_.stoppedSweeps());
}

void CloseController::begin() {
    if (moving_ || (question_ && question_->isVisible())) {
        return;
    }
    if (!engine_.training()) {
        Q_EMIT ready();
        return;
    }
    question_ = chooseBetween(window_, tr("Runs are still training"),
                              tr("In the background they go on exactly as they would here. The next window "
                                 "shows them, and can stop them."),
                              {tr("Save and stop"), [this] { Q_EMIT ready(); }},
                              {tr("Keep training in the background"), [this] { moveToBackground(); }});
}

void CloseController::moveToBackground() {
    moving_ = true;
    window_->setEnabled(false);
    engine_.report({tr("Saving the runs, and handing them to a background process…")});
    const auto end = [this](const QString& error) {
        moving_ = false;
        window_->setEnabled(true);
        // After an error the window stays open, so that nobody leaves believing that the runs train.
        error.isEmpty() ? Q_EMIT ready() : engine_.report({.error = error});
    };
    engine_.perform(
        EngineClient::Pace::Slow,
        [chosen = Preferences::load().deviceSlots](const service::Session& session) {
            return qs(joined(background::moveToBackground(session.workspace(), session.registry(),
                                                          session.queue(), chosen),
                             "\n"));
        },
        end, [end](const Problem& problem) { end(problem.text); });
}

void CloseController::lookForInterrupted() {
    const auto look = [ids = std::exchange(remembered_, {})](const service::Session& session) {
        constexpr std::size_t mostNamed = 5;
        history::Workspace& workspace = session.workspace();
        if (!session.canTrain()) {
            return std::pair(Stopped(), QString());
        }
        const std::vector<std::string> interrupted = background::findInterrupted(workspace).names();
        const auto isNew = [&](const std::string& name, history::RunState state) {
            return state == history::RunState::Stopped && std::ranges::count(interrupted, name) == 0;
        };
        Stopped stopped;
        for (const sweep::Sweep& sweep : sweep::listSweeps(workspace)) {
            if (ids.contains(qs(sweep.id)) && isNew(sweep.name, sweep.state)) {
                stopped.sweeps.push_back(sweep.name);
            }
        }
        std::vector<std::string> names = stopped.sweeps;
        for (const QString& id : ids) {
            const std::optional<history::Run> run = history::findRun(workspace, id.toStdString());
            if (run && !run->deleted && isNew(run->name, run->state) &&
                (run->sweep.empty() ||
                 sweep::requireSweep(workspace, run->sweep).state == history::RunState::Finished)) {
                stopped.runs.push_back(run->id);
                names.push_back(run->name);
            }
        }
        const auto sentence = [&](const QString& text, const std::vector<std::string>& subjects) {
            return subjects.empty() ? QString() : text.arg(qs(someOf(subjects, mostNamed))) + " ";
        };
        return std::pair(stopped, sentence(tr("Interrupted by a crash or a shutdown: %1."), interrupted) +
                                      sentence(tr("Stopped when the window closed: %1."), names));
    };
    engine_.perform(EngineClient::Pace::Quick, look, [this](const std::pair<Stopped, QString>& found) {
        if (!found.second.isEmpty()) {
            stopped_ = found.first;
            Q_EMIT foundInterrupted(found.second.trimmed());
        }
    });
}

void CloseController::resumeInterrupted() {
    const Stopped stopped = std::exchange(stopped_, {});
    for (const std::string& sweep : stopped.sweeps) {
        Q_EMIT sweepWanted(sweep);
    }
    engine_.resumeSeveral([runs = stopped.runs](const service::Session& session, const auto&... options) {
        return session.resumeEach(runs, options...);
    });
    engine_.resumeSeveral(&service::Session::resumeInterrupted, [this](const service::Resumed& resumed) {
        for (const sweep::Sweep& sweep : resumed.sweeps) {
            Q_EMIT sweepWanted(sweep.name);
        }
    });
}

} // namespace espalier
