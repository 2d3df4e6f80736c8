#pragma once

#include <QStringList>

namespace espalier {

/// English, and those for which translations/ has a file.
QStringList availableLanguages();

/// Installs the translations for a locale's name, or for the system's if that is empty. The engine's texts
/// go through them too, in the context "Engine".
void useLanguage(const QString& name);

} // namespace espalier
