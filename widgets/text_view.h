#pragma once

#include <QPlainTextEdit>

namespace espalier {

/// Read-only text in a fixed font, with the lines of a diff and the headings of a log in colour.
QPlainTextEdit* makeTextView(const QString& name);

} // namespace espalier
