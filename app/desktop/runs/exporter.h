#pragma once

#include "app/desktop/backend/engine_client.h"
#include "app/desktop/runs/study_menus.h"
#include "widgets/plot/figure.h"

class QDialog;
class QFileDialog;

namespace espalier {

/// The actions that write files for the user. Where a file's name has the extension of a format, that
/// decides.
class Exporter : public QObject {
    Q_OBJECT

public:
    Exporter(EngineClient& engine, QWidget* window);

    /// Exports the selected checkpoint, or else the newest. Several selected runs go into a folder.
    void exportSelected(const WorkspaceView& view);

    void saveCurves(const WorkspaceView& view, const QString& metric);
    void saveFigure(const Figure& figure);
    void saveTable(const TableButton::Maker& make);

Q_SIGNALS:
    /// A form has opened, or closed, that needs this checkpoint to stay.
    void leaseChanged(const CheckpointId& checkpoint, bool held);

private:
    /// Writes a file, overwriting an existing one only with `replace`, and returns a notice.
    using Writer = std::function<std::string(history::Workspace&, bool replace)>;

    /// A kind of file, as its description and its extension with the dot.
    using Kinds = std::vector<std::pair<QString, QString>>;

    /// Asks for a file, and calls `use` with it and with the index of the kind that the dialog shows.
    QFileDialog* chooseFile(const QString& title, const Kinds& kinds, const QString& name,
                            const std::function<void(const QString&, std::size_t)>& use);
    void exportOne(const WorkspaceView& view);
    void exportMany(const WorkspaceView& view);
    void writeBytes(const QString& file, const std::string& bytes);
    void write(const QString& file, const CheckpointId& held, const Writer& writer, bool replace = false);
    void leaseWhileOpen(QDialog* dialog, const CheckpointId& checkpoint);

    EngineClient& engine_;
    const run::Registry& registry_;
    QWidget* window_;
};

} // namespace espalier
