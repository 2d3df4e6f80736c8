#pragma once

#include "engine/history/runs/annotations.h"

#include <QTimer>
#include <QWidget>

class QLineEdit;
class QPlainTextEdit;

namespace espalier {

/// A run's tags and notes. What is typed is saved without being asked for.
class NotesPanel : public QWidget {
    Q_OBJECT

public:
    NotesPanel();

    void present(const history::Run& run);

    /// Saves any pending edit at once.
    void flush();

Q_SIGNALS:
    void edited(const std::vector<RunId>& runs, const history::Edit& changes);

private:
    void saveNotes();

    RunId run_;
    history::Annotation stored_;
    QLineEdit* tags_;
    QPlainTextEdit* notes_;
    QTimer pause_;
};

} // namespace espalier
