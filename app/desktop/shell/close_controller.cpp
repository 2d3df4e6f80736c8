#include "app/desktop/shell/close_controller.h"

#include "app/desktop/shell/preferences.h"
#include "engine/core/error.h"
#include "engine/executors/background/detach.h"
#include "engine/executors/background/interrupted.h"
#include "widgets/forms/dialogs.h"
#include "widgets/style/format.h"

namespace espalier {

CloseController::CloseController(EngineClient& engine, QWidget* window)
    : QObject(window), engine_(engine), window_(window) {}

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
    engine_.perform(
        EngineClient::Pace::Quick,
        [](const service::Session& session) {
            constexpr std::size_t mostNamed = 5;
            std::vector<std::string> names = session.canTrain()
                                                 ? background::findInterrupted(session.workspace()).names()
                                                 : std::vector<std::string>();
            if (names.size() > mostNamed) {
                names[mostNamed - 1] = "+" + std::to_string(names.size() - mostNamed + 1);
                names.resize(mostNamed);
            }
            return qs(joined(names, ", "));
        },
        [this](const QString& names) {
            if (!names.isEmpty()) {
                Q_EMIT foundInterrupted(tr("Interrupted by a crash or a shutdown: %1.").arg(names));
            }
        });
}

void CloseController::resumeInterrupted() {
    engine_.resumeSeveral(&service::Session::resumeInterrupted, [this](const service::Resumed& resumed) {
        for (const sweep::Sweep& sweep : resumed.sweeps) {
            Q_EMIT sweepWanted(sweep.name);
        }
    });
}

} // namespace espalier
