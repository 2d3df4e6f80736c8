#include "app/desktop/runs/run_edit_controller.h"

#include "engine/core/text.h"
#include "widgets/forms/dialogs.h"
#include "widgets/style/format.h"

#include <QPointer>

namespace espalier {
namespace {

std::vector<RunId> selectedIds(const WorkspaceView& view) {
    std::vector<RunId> ids;
    for (const auto& info : view.selection) {
        ids.push_back(info->run.id);
    }
    return ids;
}

QString subjectOf(const WorkspaceView& view) {
    return view.selection.size() == 1
               ? qs(view.selection.front()->run.name)
               : RunEditController::tr("%1 runs").arg(groupedText(std::ssize(view.selection)));
}

/// Has a line for each unfinished sweep that would lose a run.
QString lossToSweeps(const WorkspaceView& view) {
    std::set<std::string> names;
    for (const auto& info : view.selection) {
        if (const sweep::Sweep* sweep = view.sweepNamed(info->run.sweep);
            sweep != nullptr && sweep->state != history::RunState::Finished) {
            names.insert(sweep->name);
        }
    }
    QString lines;
    for (const std::string& name : names) {
        lines +=
            RunEditController::tr(
                "The sweep %1 has not finished. It goes on without what you delete, so it may end otherwise.")
                .arg(qs(name)) +
            "\n";
    }
    return lines;
}

auto editing(Trash& trash, const std::vector<RunId>& runs, const history::Edit& changes) {
    return [=, &trash](const service::Session& session) {
        trash.empty(session.workspace(), changes.name.value_or(""));
        history::editRuns(session.workspace(), runs, changes);
    };
}

} // namespace

RunEditController::RunEditController(EngineClient& engine, QWidget* window)
    : QObject(window), engine_(engine), window_(window) {
    grace_.setSingleShot(true);
    grace_.setInterval(grace);
    connect(&grace_, &QTimer::timeout, this, [this] {
        engine_.perform(EngineClient::Pace::Slow,
                        [&trash = engine_.trash()](const service::Session& session) {
                            trash.empty(session.workspace());
                        });
    });
}

void RunEditController::edit(const std::vector<RunId>& runs, const history::Edit& changes) {
    engine_.perform(EngineClient::Pace::Quick, editing(engine_.trash(), runs, changes));
}

void RunEditController::ask(const QString& title, const QString& text, const std::vector<RunId>& runs,
                            const std::function<history::Edit(const QString&)>& editFor) {
    auto* dialog = new LineDialog(window_, title, text);
    connect(dialog, &LineDialog::submitted, this, [=, this](const QString& typed) {
        engine_.perform(
            EngineClient::Pace::Quick, editing(engine_.trash(), runs, editFor(typed)),
            [dialog] { dialog->accept(); },
            [dialog](const Problem& problem) { dialog->showError(problem.text); }, dialog);
    });
    dialog->open();
}

void RunEditController::rename(const WorkspaceView& view) {
    ask(tr("Rename %1").arg(subjectOf(view)), subjectOf(view), selectedIds(view),
        [](const QString& typed) { return history::Edit{.name = typed.trimmed().toStdString()}; });
}

history::Edit RunEditController::retagging(const std::vector<std::string>& before, const QString& typed) {
    return {.addTags = history::splitTags(typed.toStdString()), .removeTags = before};
}

void RunEditController::tag(const WorkspaceView& view) {
    std::vector<std::string> shared = view.selection.front()->run.annotation.tags;
    for (const auto& info : view.selection) {
        std::erase_if(shared, [&](const std::string& tag) {
            return !std::ranges::binary_search(info->run.annotation.tags, tag);
        });
    }
    ask(tr("Tags of %1, with commas between them").arg(subjectOf(view)), qs(joined(shared)),
        selectedIds(view), [shared](const QString& typed) { return retagging(shared, typed); });
}

void RunEditController::moveToProject(const WorkspaceView& view) {
    ask(tr("The project of %1, or nothing for none").arg(subjectOf(view)),
        qs(view.selection.front()->run.annotation.project), selectedIds(view),
        [](const QString& typed) { return history::Edit{.project = typed.trimmed().toStdString()}; });
}

void RunEditController::toggleArchived(const WorkspaceView& view) {
    std::vector<RunId> listed;
    for (const auto& info : view.selection) {
        if (!info->run.annotation.archived) {
            listed.push_back(info->run.id);
        }
    }
    if (listed.empty()) {
        edit(selectedIds(view), {.archived = false});
        return;
    }
    Q_EMIT undoable(tr("Archived %1. The filter is:archived lists such runs.").arg(subjectOf(view)),
                    [=, this] { edit(listed, {.archived = false}); });
    edit(listed, {.archived = true});
}

void RunEditController::remove(const WorkspaceView& view) {
    const auto discard = [this, selection = view.selection, subject = subjectOf(view)] {
        std::vector<history::Run> runs;
        for (const auto& info : selection) {
            runs.push_back({.id = info->run.id,
                            .name = info->run.name,
                            .head = {.id = info->run.head.id},
                            .annotation = info->run.annotation});
        }
        engine_.trash().put(std::move(runs));
        grace_.start();
        Q_EMIT undoable(tr("Deleted %1. Forks keep all that they need.").arg(subject),
                        [this] { undoRemoval(); });
    };
    engine_.perform(
        EngineClient::Pace::Quick,
        [ids = selectedIds(view)](const service::Session& session) {
            return std::ranges::any_of(ids, [&](const RunId& id) {
                return std::ranges::any_of(
                    history::checkpointsOf(session.workspace().catalog(), id, history::Records::WithData),
                    &history::Checkpoint::pinned);
            });
        },
        [=, this, subject = subjectOf(view), sweeps = lossToSweeps(view)](bool pinned) {
            if (pinned || !sweeps.isEmpty()) {
                confirm(window_, tr("Delete %1?").arg(subject),
                        (sweeps + (pinned ? tr("Pinned checkpoints go too.") : QString())).trimmed(),
                        tr("Delete"), discard);
            } else {
                discard();
            }
        });
}

void RunEditController::undoRemoval() {
    const std::vector<history::Run> runs = engine_.trash().takeBack();
    engine_.report(runs.empty() ? Report{.error = tr("The deletion can no longer be undone.")}
                                : Report{.run = runs.front().id, .project = runs.front().annotation.project});
}

} // namespace espalier
