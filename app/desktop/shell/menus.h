#pragma once

#include "app/desktop/shell/actions.h"

class QMainWindow;
class QMenu;

// Where the actions appear.
namespace espalier {

/// Returns the menu of recent workspaces, for the caller to fill.
QMenu* addMenusAndTools(QMainWindow& window, const Actions& all);

enum class MenuFor : std::uint8_t { Run, Checkpoint, Plot };

/// The menu deletes itself when it has closed.
QMenu* popUpMenu(QWidget* parent, const Actions& all, MenuFor subject, const QPoint& globalPosition);

} // namespace espalier
