#pragma once

#include "widgets/plot/figure.h"

#include <QDialog>
#include <QTimer>

class QLabel;

namespace espalier {

class SettingsForm;

/// A figure's options beside the figure as it will be saved.
class FigureDialog : public QDialog {
    Q_OBJECT

public:
    FigureDialog(QWidget* parent, Figure figure);

Q_SIGNALS:
    void optionsChanged(const Settings& options);
    void saveRequested(const Figure& figure);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Returns whether the options make a figure.
    bool refresh();

    Figure figure_;
    SettingsForm* form_;
    QLabel* preview_;
    QTimer pause_;
};

} // namespace espalier
