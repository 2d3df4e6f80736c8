#pragma once

#include "app/desktop/runs/run_browser.h"
#include "engine/study/text_table.h"
#include "widgets/forms/controls.h"

// Menu buttons that several panels have.
namespace espalier {

/// Chooses how the runs are grouped or coloured.
class ArrangementButton : public MenuButton {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t {
        Group,
        GroupAlways, ///< For a table of groups, where no choice means over seeds.
        Colour,
    };

    ArrangementButton(RunBrowser& browser, Kind kind, const QString& name);

    void present(const WorkspaceView& view) { variation_ = view.variation; }

private:
    void fillGroups();
    void fillColours();
    void addSettings(const std::function<void(QMenu*, const std::string&)>& add);
    void relabel();

    RunBrowser& browser_;
    Kind kind_;
    std::shared_ptr<const study::Variation> variation_ = std::make_shared<study::Variation>();
};

/// Copies a table in one of the formats, or asks for it to be saved.
class TableButton : public MenuButton {
    Q_OBJECT

public:
    using Maker = std::function<study::TextTable(study::TextTable::Format)>;

    TableButton(const QString& name, Maker make);

    void copy(study::TextTable::Format format) const;

Q_SIGNALS:
    void saveRequested(const TableButton::Maker& make);

private:
    Maker make_;
};

} // namespace espalier
