#pragma once

#include "app/desktop/runs/run_browser.h"

#include <QFrame>

class QTreeWidget;

namespace espalier {

/// All runs, a project, a sweep or a saved view.
struct Collection {
    QString title;
    QString remark = {}; ///< The number of its runs, or its kind.
    bool indented = false;
    std::string project = {};
    std::string sweep = {};
    std::string viewName = {};
    std::string definition = {};

    [[nodiscard]] bool isOpenIn(const RunBrowser& browser) const;
    void openIn(RunBrowser& browser) const;

    bool operator==(const Collection&) const = default;
};

/// Each project is followed by its sweeps, the newest first.
std::vector<Collection> collectionsOf(const WorkspaceView& view);

/// The panel that stands in place of the list of runs while the table is open.
class CollectionList : public QFrame {
    Q_OBJECT

public:
    explicit CollectionList(RunBrowser& browser);

    void present(const WorkspaceView& view);

Q_SIGNALS:
    void deletionRequested(const std::string& viewName);

private:
    void markOpen();

    RunBrowser& browser_;
    QTreeWidget* tree_;
    std::vector<Collection> collections_;
};

} // namespace espalier
