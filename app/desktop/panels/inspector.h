#pragma once

#include "app/desktop/backend/view.h"

#include <QFrame>

class QGridLayout;
class QLabel;

namespace espalier {

class Actions;
class NotesPanel;
class LiveSettingsPanel;

/// Shows the selected checkpoint, or else the run, and below it the run's live settings.
class Inspector : public QFrame {
    Q_OBJECT

public:
    Inspector(const Actions& actions, const run::Registry& registry);

    void present(const WorkspaceView& view);

    [[nodiscard]] LiveSettingsPanel* liveSettingsPanel() const { return watch_; }
    [[nodiscard]] NotesPanel* notesPanel() const { return notes_; }

private:
    struct Fact {
        QString name;
        QString value;
        QString exact = {};
    };

    static std::vector<Fact> facts(const RunView& entry);
    [[nodiscard]] std::vector<Fact> facts(const CheckpointView& checkpoint, const history::Run& run) const;
    static QString keptBecause(const CheckpointView& checkpoint);
    static QString advice(const WorkspaceView& view, const history::Run& run);
    void setFacts(const std::vector<Fact>& facts);

    void presentSeveral(const WorkspaceView& view);

    const run::Registry& registry_;
    QWidget* contents_;
    QLabel* title_;
    QLabel* subtitle_;
    QLabel* note_;
    QWidget* buttons_;
    QWidget* manyButtons_;
    QWidget* remedy_;
    QGridLayout* grid_;
    std::vector<std::pair<QLabel*, QLabel*>> rows_;
    NotesPanel* notes_;
    LiveSettingsPanel* watch_;
};

} // namespace espalier
