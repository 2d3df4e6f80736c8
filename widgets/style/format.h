#pragma once

#include <QString>

#include <string_view>

namespace espalier {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Translates a text that the engine declares, such as a setting's label.
QString engineText(std::string_view english);

QString shortText(double value, int digits = 3);  ///< 200k, −142
QString metricText(double value, int digits = 4); ///< Like shortText(), but −1,237 for −1.237k.
QString groupedText(qint64 value);                ///< 200,192
QString agoText(double seconds);                  ///< just now, 4 min ago

/// Turns line breaks and other control characters into spaces.
QString oneLine(QString text);

/// A tooltip that wraps, and shows `text` as it is even if it looks like markup.
QString plainTip(const QString& text);

} // namespace espalier
