#pragma once

#include "app/desktop/backend/engine_client.h"
#include "engine/formats/export.h"

class QDialog;
class QFileDialog;

namespace espalier {

/// The actions that open no segment. Each asks what it must, then has EngineClient do the work. They act on
/// the selected runs or checkpoint of the view that they are given.
class Operations : public QObject {
    Q_OBJECT

public:
    Operations(EngineClient& engine, QWidget* window);

    void stop(const WorkspaceView& view);
    void save(const WorkspaceView& view);
    void togglePin(const WorkspaceView& view);
    void release(const WorkspaceView& view);

    void exportFile(const WorkspaceView& view);

    /// `format` is png, pdf or csv.
    void savePlot(const WorkspaceView& view, const PlotData& plot, const PlotStyle& style,
                  const StepAxis& axis, const QString& format);

    void syncElsewhere();
    void chooseBundle();
    void chooseEventFolder();
    void importPath(const QString& file);
    void changeWatch(const RunId& run, const Settings& changes, bool pruneNow);

Q_SIGNALS:
    /// A form has opened, or closed, that needs this checkpoint to stay.
    void leaseChanged(const CheckpointId& checkpoint, bool held);

private:
    /// Writes a file, overwriting an existing one only with `replace`, and returns a notice.
    using Writer = std::function<std::string(history::Workspace&, bool replace)>;

    QFileDialog* saveDialog(const QString& title, const QStringList& filters, const QString& name);
    void write(const QString& file, const CheckpointId& held, const Writer& writer, bool replace);
    void forEachActive(const WorkspaceView& view, void (*request)(history::Workspace&, const RunId&));
    void leaseWhileOpen(QDialog* dialog, const CheckpointId& checkpoint);

    EngineClient& engine_;
    const run::Registry& registry_;
    QWidget* window_;
};

} // namespace espalier
