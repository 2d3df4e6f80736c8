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

    /// Why the action is disabled.
    static QString obstacleTo(const QAction* action);

    QAction* start = add("start", tr("Start…"), "Ctrl+N", tr("Train a new run from a recipe"));
    QAction* startPicked = add("startPicked", tr("Start"), {}, tr("Train this recipe as it is"));
    QAction* adjustPicked =
        add("adjustPicked", tr("Change settings…"), {}, tr("See and change the recipe's settings first"));
    QAction* startLike = add("startLike", tr("Start from its settings…"), "Ctrl+Shift+N",
                             tr("Train a new run from fresh weights, with this run's settings"));
    QAction* openScript = add("openScript", tr("Open your own script…"), "Ctrl+O",
                              tr("Train a Python script or a recipe file"));
    QAction* stop = add("stop", tr("Stop"), "Ctrl+.", tr("Save a checkpoint and stop"));
    QAction* runNow = add("runNow", tr("Run now"), {},
                          tr("Have another run saved and queued again, so that this one trains at once"));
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
    QAction* moveToProject =
        add("moveToProject", tr("Move to a project…"), "Ctrl+M", tr("A new name makes a new project"));
    QAction* prune = add("prune", tr("Prune…"), {}, tr("Keep fewer of the selected runs' checkpoints"));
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
    QAction* sweeps = add("sweeps", tr("Show the newest sweep"), "Ctrl+6",
                          tr("See which settings won, and stop or resume the sweep"));
    QAction* forkMany = add("forkMany", tr("Fork many…"), "Ctrl+Shift+B",
                            tr("Train a fork for each of several values and seeds"));
    QAction* goToStep = add("goToStep", tr("Go to this step…"), "Ctrl+G",
                            tr("Replay to any step, to fork, export or watch from there"));
    QAction* lookCloser = add("lookCloser", tr("Look closer…"), "Ctrl+L",
                              tr("Replay the range in view, and record every iteration"));
    QAction* verify = add("verify", tr("Verify…"), {}, tr("Replay between the checkpoints, and compare"));

    QAction* forkAtPoint =
        add("forkAtPoint", tr("Fork here…"), {}, tr("Train a new run from this point of the curve"));
    QAction* forkHealthy = add("forkHealthy", tr("Fork from before the trouble…"), {},
                               tr("Train a new run from the last checkpoint before this run's alert"));

    QAction* figure =
        add("figure", tr("Figure…"), "Ctrl+Shift+E",
            tr("Set the axes of the plot that was last under the mouse, and save it as SVG, PDF or PNG"));
    QAction* fillWindow =
        add("fillWindow", tr("Fill the window with this plot"), "F11", tr("Escape goes back"));
    QAction* saveCsv = add("saveCsv", tr("Save plot's data as CSV…"), {},
                           tr("Every recorded point of the runs that are shown"));
    QAction* favourite = add("favourite", tr("Toggle favourite"), "Ctrl+D", tr("Favourite plots come first"));
    QAction* zoomIn = add("zoomIn", tr("Zoom in"), "Ctrl++");
    QAction* zoomOut = add("zoomOut", tr("Zoom out"), "Ctrl+-");
    QAction* follow = add("followAll", tr("Show all and follow"), "Ctrl+0");
    /// In the order of Tab.
    std::array<QAction*, 6> tabs = {
        add("toPlots", tr("Plots"), "Ctrl+1"),   add("toStudy", tr("Study"), "Ctrl+7"),
        add("toGroups", tr("Groups"), "Ctrl+8"), add("toCompare", tr("Compare"), "Ctrl+2"),
        add("toWatch", tr("Watch"), "Ctrl+3"),   add("toLog", tr("Log"), "Ctrl+4")};
    QAction* runsTable = add("runsTable", tr("Table of runs"), "F6");
    QAction* showRuns = add("showRuns", tr("Show runs and projects"), "F7");
    QAction* showTimeline = add("showTimeline", tr("Show the timeline"), "F8");
    QAction* showDetails = add("showDetails", tr("Show details"), "F9");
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
