#include "widgets/plot/step_axis.h"

#include "widgets/style/format.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QLocale>

#include <algorithm>
#include <cmath>

namespace espalier {
namespace {

constexpr double day = 86'400;

QDateTime dateOf(double seconds) {
    return QDateTime::fromMSecsSinceEpoch(std::llround(std::clamp(seconds, 0.0, 1e11) * 1000));
}

/// Formats seconds as 1:02:03, or as 2:03.5.
QString stopwatch(double seconds, int decimals) {
    const double scale = std::pow(10, decimals);
    seconds = std::round(seconds * scale) / scale;
    const auto minutes = static_cast<qint64>(seconds / 60);
    const QString rest = QString::number(seconds - 60.0 * static_cast<double>(minutes), 'f', decimals)
                             .rightJustified(decimals > 0 ? decimals + 3 : 2, '0');
    return minutes < 60
               ? QString("%1:%2").arg(minutes).arg(rest)
               : QString("%1:%2:%3").arg(minutes / 60).arg(minutes % 60, 2, 10, QChar('0')).arg(rest);
}

} // namespace

StepRange StepRange::within(const StepRange& whole) const {
    const double start = std::max(whole.from, std::min(from, whole.to - span()));
    return span() >= whole.span() ? whole : StepRange{start, start + span()};
}

double StepAxis::gap() const {
    constexpr double leastPixels = 80;
    const double least = range.span() * leastPixels / std::max(right - left, leastPixels);
    if (measure < Measure::Seconds) {
        return std::max(1.0, roundUp(least));
    }
    for (const double seconds : {15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10'800, 21'600, 43'200}) {
        if (least > 10 && seconds >= least) {
            return seconds;
        }
    }
    return least <= 10 ? roundUp(least) : day * std::max(1.0, roundUp(least / day));
}

std::vector<double> StepAxis::ticks() const {
    if (log) {
        return scale().ticks(5);
    }
    const double apart = gap();
    const double zone = measure == Measure::Clock ? dateOf(range.from).offsetFromUtc() : 0;
    std::vector<double> values;
    for (auto i = std::llround(std::ceil((range.from + zone) / apart));
         static_cast<double>(i) * apart - zone <= range.to && values.size() < 100; ++i) {
        values.push_back(static_cast<double>(i) * apart - zone);
    }
    return values;
}

QString StepAxis::tickText(double value) const {
    const double apart = gap();
    if (measure < Measure::Seconds || log) {
        return shortText(value, 10);
    }
    if (measure == Measure::Seconds) {
        return apart >= 3600 ? QCoreApplication::translate("format", "%1 h").arg(shortText(value / 3600, 6))
                             : stopwatch(value, apart >= 1     ? 0
                                                : apart >= 0.1 ? 1
                                                               : 3);
    }
    const QDateTime date = dateOf(value);
    return QLocale().toString(date, apart >= day || date.time() == QTime(0, 0) ? "MMM d"
                                    : apart >= 60                              ? "HH:mm"
                                    : apart >= 1                               ? "HH:mm:ss"
                                                                               : "mm:ss.zzz");
}

QString StepAxis::exactText(double value) const {
    return measure < Measure::Seconds    ? groupedText(std::llround(value))
           : measure == Measure::Seconds ? stopwatch(value, range.span() < 600 ? 2 : 0)
                                         : QLocale().toString(dateOf(value), "MMM d HH:mm:ss");
}

QString measureName(Measure measure) {
    constexpr std::array names = {
        QT_TRANSLATE_NOOP("format", "steps"), QT_TRANSLATE_NOOP("format", "updates"),
        QT_TRANSLATE_NOOP("format", "training time"), QT_TRANSLATE_NOOP("format", "wall clock")};
    return QCoreApplication::translate("format", names.at(static_cast<std::size_t>(measure)));
}

} // namespace espalier
