#pragma once

#include "app/desktop/runs/run_browser.h"

#include <QDialog>

namespace espalier {

/// Lists every possible column with a check box. A change applies at once.
class ColumnChooser : public QDialog {
    Q_OBJECT

public:
    ColumnChooser(QWidget* parent, RunBrowser& browser, const WorkspaceView& view);

private:
    std::vector<std::string> chosen_;
};

} // namespace espalier
