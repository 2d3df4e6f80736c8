#pragma once

#include <QColor>
#include <QFont>

#include <compare>

namespace espalier {

/// A run's colour, whatever the theme.
struct Tint {
    static constexpr int paletteSize = 10;
    static constexpr int rampSteps = 255;

    enum class Kind : std::uint8_t { Neutral, Ramp, Palette };

    /// One of the colours that tell a few runs apart.
    Tint(qint64 place = 0) : index(static_cast<int>(place % paletteSize)) {}

    /// A place from 0 to 1 on the ramp that orders many runs. The high end stands out most.
    static Tint ramp(double share) { return {Kind::Ramp, qRound(share * rampSteps)}; }

    /// For a run that has no place among the others.
    static Tint neutral() { return {Kind::Neutral, 0}; }

    auto operator<=>(const Tint&) const = default;

    Kind kind = Kind::Palette;
    int index = 0;

private:
    Tint(Kind which, int place) : kind(which), index(place) {}
};

struct Theme {
    bool dark;
    QColor window, panel, border, grid, selection;
    QColor text, muted, faint;
    QColor accent, onAccent, warning, error;

    [[nodiscard]] QColor run(Tint tint) const;

    /// An opaque tint of `colour` on a panel.
    [[nodiscard]] QColor paler(const QColor& colour) const;
};

const Theme& theme();
const Theme& lightTheme();

QFont smaller(QFont font);
QFont bolder(QFont font);

/// Sets the application's style, font, palette and style sheet.
void applyTheme(bool dark);

/// Whether the desktop's own palette was dark when this was first called.
bool desktopIsDark();

} // namespace espalier
