#include "widgets/style/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>

#include <array>

namespace espalier {
namespace {

bool darkChosen = false;

QString styleSheet(const Theme& colours) {
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, colour] : {std::pair{"window", colours.window},
                                       {"panel", colours.panel},
                                       {"border", colours.border},
                                       {"grid", colours.grid},
                                       {"selection", colours.selection},
                                       {"text", colours.text},
                                       {"muted", colours.muted},
                                       {"faint", colours.faint},
                                       {"accent", colours.accent},
                                       {"onAccent", colours.onAccent},
                                       {"warning", colours.warning},
                                       {"error", colours.error}}) {
        sheet.replace(QString("@%1@").arg(name), colour.name());
    }
    return sheet;
}

} // namespace

QColor Theme::run(Tint tint) const {
    if (tint.kind == Tint::Kind::Palette) {
        // The hues of Okabe and Ito's palette and three of Tol's, which colour-blind people can tell apart.
        // Their lightness is fitted to each background.
        using Palette = std::array<QRgb, Tint::paletteSize>;
        static constexpr Palette onLight = {0x2563EB, 0xE06C00, 0x009E73, 0xB04BA8, 0x3AA5DC,
                                            0xA68A00, 0x4B5563, 0x9F1239, 0x332288, 0x7FB83D};
        static constexpr Palette onDark = {0x6B9BFF, 0xFF9A3C, 0x2EC99B, 0xDC85D4, 0x8AD4FA,
                                           0xE3D04A, 0xC2C8D2, 0xF0566F, 0x9478F0, 0xA6DD6B};
        return (dark ? onDark : onLight).at(tint.index);
    }
    if (tint.kind == Tint::Kind::Neutral) {
        return faint;
    }
    // The part of viridis that shows on each background.
    using Ramp = std::array<QRgb, 5>;
    static constexpr Ramp onLight = {0xB5DE2B, 0x4AC16D, 0x21918C, 0x3B528B, 0x440154};
    static constexpr Ramp onDark = {0x4A4A9C, 0x2C7AA0, 0x21A585, 0x7AD151, 0xFDE725};
    const int place = tint.index * 4;
    const int stop = std::min(place / Tint::rampSteps, 3);
    const QColor from = (dark ? onDark : onLight).at(stop);
    const QColor to = (dark ? onDark : onLight).at(stop + 1);
    const auto mix = [&](int low, int high) {
        return low + (high - low) * (place - stop * Tint::rampSteps) / Tint::rampSteps;
    };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor Theme::paler(const QColor& colour) const {
    const auto mix = [](int strong, int back) { return (2 * strong + 3 * back) / 5; };
    return {mix(colour.red(), panel.red()), mix(colour.green(), panel.green()),
            mix(colour.blue(), panel.blue())};
}

const Theme& lightTheme() {
    static const Theme light{false,    0xF3F4F6, 0xFFFFFF, 0xDDE0E6, 0xECEEF2, 0xE8EFFE, 0x1F2430,
                             0x666E7D, 0xA9AFBB, 0x2563EB, 0xFFFFFF, 0xB45309, 0xD02626};
    return light;
}

const Theme& theme() {
    static const Theme dark{true,     0x15171C, 0x1E2128, 0x363B46, 0x2A2E37, 0x27344F, 0xE4E7ED,
                            0x9AA2B1, 0x5D6472, 0x6B9BFF, 0x10131A, 0xF5B04C, 0xFF7B7B};
    return darkChosen ? dark : lightTheme();
}

QFont smaller(QFont font) {
    font.setPointSizeF(font.pointSizeF() - 1);
    return font;
}

QFont bolder(QFont font) {
    font.setWeight(QFont::DemiBold);
    return font;
}

bool desktopIsDark() {
    static const bool dark = QApplication::palette().window().color().lightness() < 128;
    return dark;
}

void applyTheme(bool dark) {
    desktopIsDark();
    darkChosen = dark;
    const Theme& colours = theme();
    QApplication::setStyle("Fusion");
    QFont font = QApplication::font();
    if (QFontDatabase::hasFamily("Inter")) {
        font.setFamilies({"Inter", font.family()});
    }
    font.setPointSizeF(9.5);
    QApplication::setFont(font);

    QPalette palette(colours.panel, colours.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.faint);
    }
    palette.setColor(QPalette::Base, colours.panel);
    palette.setColor(QPalette::PlaceholderText, colours.faint);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    QApplication::setPalette(palette);
    qApp->setStyleSheet(styleSheet(colours));
}

} // namespace espalier
