#pragma once

#include "engine/run/api/trainer.h"

#include <QStringList>

namespace espalier {

/// Whether the program's arguments ask for `espalier plot`. It can be called before Qt has started.
bool asksForPlot(std::span<char* const> arguments);

/// Writes the figure that the arguments describe, as the window would draw it. Throws what is refused.
void runPlotCommand(const QStringList& arguments, const run::Registry& registry);

} // namespace espalier
