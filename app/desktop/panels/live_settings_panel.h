#pragma once

#include "app/desktop/backend/view.h"

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace espalier {

class SettingsForm;

/// The settings that may change while a run trains. A change applies on Enter or with Apply. If it would
/// delete checkpoints, the timeline first marks those, and the change waits to be confirmed.
class LiveSettingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit LiveSettingsPanel(const run::Registry& registry);

    void present(const WorkspaceView& view, const RunView& entry);

    /// Returns the bar that asks for confirmation. The owner places it where scrolling cannot hide it.
    [[nodiscard]] QWidget* confirmation() const { return confirmation_; }

Q_SIGNALS:
    /// Asks for a view that previews these changes; empty ends the preview.
    void previewRequested(const Settings& changes);
    void applyRequested(const RunId& run, const Settings& changes, bool pruneNow);

private:
    void rebuild(const std::string& trainer);
    void commit();
    void apply(bool pruneNow);
    void discard();

    const run::Registry& registry_;
    QVBoxLayout* layout_;
    SettingsForm* form_ = nullptr;
    QLabel* summary_;
    QLabel* warning_;
    QWidget* confirmation_;
    QLabel* question_;

    history::Run run_;
    Settings shown_;      ///< What the form was last filled with.
    Settings pending_;    ///< The changes that are being previewed.
    bool edited_ = false; ///< The form holds changes that have not been applied.
    bool asking_ = false; ///< The bar asks whether to delete checkpoints.
    bool stale_ = false;  ///< The run has other settings than `shown_` by now.
};

} // namespace espalier
