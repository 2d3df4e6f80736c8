#pragma once

#include <QApplication>

#include <memory>

namespace espalier {

/// Whether the environment names a display.
bool hasDisplay();

/// Makes the QApplication, off screen if no display is named. Where Qt would abort because the display cannot
/// be opened, this prints the cause and exits with `failureStatus`.
std::unique_ptr<QApplication> openDisplay(int& argc, char** argv, int failureStatus);

} // namespace espalier
