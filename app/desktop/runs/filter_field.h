#pragma once

#include "app/desktop/runs/run_browser.h"

#include <QLineEdit>
#include <QTimer>

class QCompleter;
class QLabel;
class QStringListModel;

namespace espalier {

/// The field for the filter of runs. It completes the term at the cursor.
class FilterField : public QLineEdit {
    Q_OBJECT

public:
    explicit FilterField(RunBrowser& browser);

    void present(const WorkspaceView& view);

    /// Says why the filter cannot be used, or why no run is listed. The owner places it beside the field.
    [[nodiscard]] QLabel* remark() const { return remark_; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] qsizetype termStart() const;
    [[nodiscard]] QStringList vocabulary() const;
    void suggest();
    void accept(const QString& term);

    RunBrowser& browser_;
    QLabel* remark_;
    QStringListModel* terms_;
    QCompleter* completer_;
    QTimer pause_;
    std::string applied_; ///< The browser's filter when this field last looked.
    std::shared_ptr<const Collections> collections_;
    std::shared_ptr<const study::Variation> variation_;
};

} // namespace espalier
