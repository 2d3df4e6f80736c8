#pragma once

#include "app/desktop/actions.h"

class QMainWindow;
class QMenu;

// Where the actions appear.
namespace espalier {

/// Returns the menu of recent workspaces, for the caller to fill.
QMenu* addMenusAndTools(QMainWindow& window, const Actions& actions);

enum class MenuFor : std::uint8_t { Run, Checkpoint, Plot };
void popUpMenu(QWidget* parent, const Actions& actions, MenuFor subject, const QPoint& globalPosition);

} // namespace espalier
