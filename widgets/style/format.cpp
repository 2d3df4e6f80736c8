#include "widgets/style/format.h"

#include "engine/core/statistics.h"
#include "engine/core/text.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace espalier {
namespace {

QString withMinus(const std::string& number) {
    return number.starts_with('-') ? QChar(0x2212) + qs(number.substr(1)) : qs(number);
}

} // namespace

QString engineText(std::string_view english) {
    return qs(translated(english));
}

QString shortText(double value, int digits) {
    return withMinus(shortNumber(value, digits));
}

QString metricText(double value, int digits) {
    return withMinus(metricNumber(value, digits));
}

QString groupedText(qint64 value) {
    return qs(groupedNumber(value));
}

QString agoText(double seconds) {
    return seconds < 10 ? QCoreApplication::translate("format", "just now")
                        : QCoreApplication::translate("format", "%1 ago").arg(qs(duration(seconds)));
}

QString oneLine(QString text) {
    std::ranges::replace_if(
        text, [](QChar c) { return c.category() == QChar::Other_Control || c.unicode() >= 0xFFFE; },
        QChar(' '));
    return text;
}

QString plainTip(const QString& text) {
    const QString wrap = text.size() > 60 ? "pre-wrap" : "pre";
    return text.isEmpty() ? text
                          : QString("<p style='white-space:%1'>%2</p>").arg(wrap, text.toHtmlEscaped());
}

} // namespace espalier
