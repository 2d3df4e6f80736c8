#pragma once

#include "app/desktop/backend/view.h"

#include <QAction>

namespace espalier {

/// What the user can do, and when. A disabled action's tooltip gives the reason.
class Actions : public QObject {
    Q_OBJECT

public:
    Actions(QWidget* window, const run::Registry& registry);

    /// `view` is null while there is no workspace to act on.
    void update(const WorkspaceView* view, bool canUndo);

    QAction* start = add("start", tr("Start…"), "Ctrl+N", tr("Train a new run from a recipe"));
    QAction* startPicked = add("startPicked", tr("Start"), {}, tr("Train this recipe as it is"));
    QAction* adjustPicked =
        add("adjustPicked", tr("Change settings…"), {}, tr("See and change the recipe's settings first"));
    QAction* startLike = add("startLike", tr("Start from its settings…"), "Ctrl+Shift+N",
                             tr("Train a new run from fresh weights, with this run's settings"));
    QAction* openScript = add("openScript", tr("Open your own script…"), "Ctrl+O",
                              tr("Train a Python script or a recipe file"));
    QAction* stop = add("stop", tr("Stop"), "Ctrl+.", tr("Save a checkpoint and stop"));
    QAction* resume = add("resume", tr("Resume"), "Ctrl+R", tr("Continue from the newest checkpoint"));
    QAction* resumeWithChanges = add("resumeWithChanges", tr("Resume with changes…"), {},
                                     tr("Continue with other settings, or on another device"));
    QAction* fork = add("fork", tr("Fork…"), "Ctrl+B",
                        tr("Train a new run from the selected checkpoint, or else the newest"));
    QAction* save = add("save", tr("Checkpoint now"), "Ctrl+S", tr("Save a checkpoint and keep training"));
    QAction* exportFile = add("export", tr("Export…"), "Ctrl+E",
                              tr("Write the selected checkpoint, or else the newest, to a file"));
    QAction* importBundle =
        add("import", tr("Import a bundle…"), "Ctrl+I", tr("Add a run from another workspace"));
    QAction* sync =
        add("sync", tr("Sync to another workspace…"), {}, tr("Copy to another workspace what it lacks"));
    QAction* importEvents = add("importEvents", tr("Import other tools' runs…"), {},
                                tr("Add logs of TensorBoard, Lightning or MLflow, to plot beside new runs"));

    QAction* rename = add("rename", tr("Rename…"), "F2", tr("Give the run another name"));
    QAction* tag = add("tag", tr("Tags…"), "Ctrl+T", tr("Add or remove tags"));
    QAction* archive =
        add("archive", tr("Archive"), "Ctrl+Shift+A", tr("An archived run is kept, but not listed"));
    QAction* deleteRun =
        add("delete", tr("Delete"), "Del", tr("Forks are not affected. It can be undone for a minute"));
    QAction* undo =
        add("undo", tr("Undo deletion"), "Ctrl+Z", tr("Bring back the runs that were deleted last"));

    QAction* resumeHere =
        add("resumeHere", tr("Resume here"), "Ctrl+Shift+R",
            tr("Continue the run from this checkpoint. What came after it is kept as a side branch"));
    QAction* forkHere = add("forkHere", tr("Fork here…"), {}, tr("Train a new run from this checkpoint"));
    QAction* watchHere = add("watchHere", tr("Watch"), {}, tr("Play an episode from this checkpoint"));
    QAction* pin = add("pin", tr("Pin"), "Ctrl+P", tr("A pinned checkpoint is never pruned"));
    QAction* release = add("release", tr("Release fork point"), {},
                           tr("Stop keeping this checkpoint for the forks that start here"));

    QAction* sweep = add("sweep", tr("Sweep…"), {}, tr("Train many runs, to search for good settings"));
    QAction* openSweep =
        add("openSweep", tr("Open a sweep file…"), {}, tr("Start the sweep that a TOML file describes"));
    QAction* sweeps =
        add("sweeps", tr("Sweeps"), "Ctrl+6", tr("Show the leaderboards, and stop or resume a sweep"));
    QAction* forkMany = add("forkMany", tr("Fork many…"), "Ctrl+Shift+B",
                            tr("Train a fork for each of several values and seeds"));
    QAction* goToStep = add("goToStep", tr("Go to this step…"), "Ctrl+G",
                            tr("Replay to any step, to fork, export or watch from there"));
    QAction* lookCloser = add("lookCloser", tr("Look closer…"), "Ctrl+L",
                              tr("Replay the range in view, and record every iteration"));
    QAction* verify = add("verify", tr("Verify…"), {}, tr("Replay between the checkpoints, and compare"));

    QAction* savePng = add("savePng", tr("Save plot as PNG…"), {},
                           tr("The plot that was last under the mouse, with a legend"));
    QAction* savePdf = add("savePdf", tr("Save plot as PDF…"), {},
                           tr("The plot that was last under the mouse, with a legend"));
    QAction* saveCsv = add("saveCsv", tr("Save plot's data as CSV…"), {},
                           tr("Every recorded point of the runs that are shown"));
    QAction* favourite = add("favourite", tr("Toggle favourite"), "Ctrl+D", tr("Favourite plots come first"));
    QAction* zoomIn = add("zoomIn", tr("Zoom in"), "Ctrl++");
    QAction* zoomOut = add("zoomOut", tr("Zoom out"), "Ctrl+-");
    QAction* follow = add("followAll", tr("Show all and follow"), "Ctrl+0");
    std::array<QAction*, 4> tabs = {add("toPlots", tr("Plots"), "Ctrl+1"),
                                    add("toCompare", tr("Compare"), "Ctrl+2"),
                                    add("toWatch", tr("Watch"), "Ctrl+3"), add("toLog", tr("Log"), "Ctrl+4")};
    QAction* toTimeline = add("toTimeline", tr("Timeline"), "Ctrl+5");
    QAction* findRun = add("findRun", tr("Filter runs"), "Ctrl+F");
    QAction* findMetric = add("findMetric", tr("Find a metric"), "Ctrl+K");

    QAction* openWorkspace = add("openWorkspace", tr("Open a workspace…"), "Ctrl+Shift+O",
                                 tr("In a window of its own. An empty folder becomes a new one"));
    QAction* preferences = add("preferences", tr("Preferences…"), "Ctrl+,");
    QAction* addToMenu = add("addToMenu", tr("Add to the desktop's menu"), {});
    QAction* about = add("about", tr("About"), {});
    QAction* quit = add("quit", tr("Quit"), "Ctrl+Q");

private:
    QAction* add(const char* name, const QString& text, const QString& shortcut, const QString& help = {});
    void updateForRuns(const WorkspaceView& view, const QString& closed, const QString& readOnly);

    const run::Registry& registry_;
};

} // namespace espalier
