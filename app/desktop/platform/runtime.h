#pragma once

#include <QString>

#include <functional>

namespace espalier {

// The wheel and the archive carry Qt's plugins, its translations and a font in the folder "runtime" beside
// the program. A program without that folder uses the system's.

/// Runs `makeApplication`, and has Qt take its plugins from the runtime alone.
void withBundledPlugins(const std::function<void()>& makeApplication);

/// Call this after the QApplication is made.
void useBundledFonts();

QString qtTranslationsFolder();

} // namespace espalier
