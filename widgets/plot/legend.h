#pragma once

#include "widgets/style/theme.h"

#include <QWidget>

namespace espalier {

class PlotViewport;

/// What the colours stand for: a few named ones, a ramp, or both.
struct Legend {
    struct Entry {
        QString name;
        Tint colour;
        QStringList runs = {};

        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entries;
    QString ramp = {}; ///< What the ramp measures; empty if there is none.
    QString low = {};  ///< The values at the ramp's ends.
    QString high = {};

    /// Lays the entries out in rows of this width, and the ramp last.
    [[nodiscard]] std::vector<QRect> cells(const QFontMetrics& metrics, int width) const;
    [[nodiscard]] int height(const QFontMetrics& metrics, int width) const;
    void paint(QPainter& painter, const QRect& area, const Theme& colours) const;

    bool operator==(const Legend&) const = default;
};

/// The one legend of all plots. Pointing at an entry singles out its runs.
class LegendStrip : public QWidget {
    Q_OBJECT

public:
    explicit LegendStrip(PlotViewport& viewport);

    void setLegend(const Legend& legend);
    [[nodiscard]] const Legend& legend() const { return legend_; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRect area() const;
    [[nodiscard]] const Legend::Entry* entryAt(QPoint point) const;
    void fitHeight();

    PlotViewport& viewport_;
    Legend legend_;
};

} // namespace espalier
