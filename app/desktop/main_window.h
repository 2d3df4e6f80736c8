#pragma once

#include "app/desktop/bridge.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;

namespace espalier {

class Actions;
class Banner;
class HistoryView;
class Inspector;
class Launcher;
class Operations;
class RunList;
class Welcome;

/// Lays out the parts, and keeps the focus: each new view from the bridge is handed to them all.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(const Path& workspace, const Platform& platform);

    /// The newest that has arrived; null before the first.
    [[nodiscard]] const WorkspaceView* view() const { return view_.get(); }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void layOut();
    void addMenus();
    void connectActions();
    void connectParts();
    void present(const std::shared_ptr<const WorkspaceView>& view);
    void pick(const Id& run, const Id& checkpoint);
    void report(const Bridge::Result& result);
    void popUp(const QPoint& position, bool aboutCheckpoint);
    void whenCurrent(const std::function<void()>& act);

    Bridge bridge_;
    Focus focus_;
    std::shared_ptr<const WorkspaceView> view_;
    std::vector<std::function<void()>> waiting_;
    bool closed_ = false;

    Actions* actions_;
    Operations* operations_;
    Launcher* launcher_;
    Banner* banner_;
    QStackedWidget* pages_;
    Welcome* welcome_;
    RunList* runs_;
    HistoryView* history_;
    Inspector* inspector_;
    QLabel* activity_;
    QLabel* resources_;
};

} // namespace espalier
