#include "widgets/plot/figure.h"

#include "engine/core/error.h"
#include "widgets/style/format.h"

#include <QApplication>
#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace espalier {
namespace {

constexpr double pixelsPerInch = 96; ///< A figure is laid out in these units, whatever it is painted on.
constexpr double millimetresPerInch = 25.4;

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Figure)
};

[[noreturn]] void refuse(const std::string& field, const QString& message) {
    throw Error(Fault::Request, message.toStdString(), field);
}

QSizeF sizeOf(const Figure& figure) {
    return QSizeF(figure.options.real("width"), figure.options.real("height")) * pixelsPerInch /
           millimetresPerInch;
}

void requireRange(const Settings& options, const std::string& axis) {
    const std::optional<double> low = options.optionalReal(axis + "min");
    const std::optional<double> high = options.optionalReal(axis + "max");
    if (low && high && *low >= *high) {
        refuse(axis + "max", Words::tr("An axis must end above its start."));
    }
    if (options.flag("log" + axis) && std::min(low.value_or(1), high.value_or(1)) <= 0) {
        refuse(axis + (low.value_or(1) <= 0 ? "min" : "max"),
               Words::tr("A logarithmic axis has only values above 0."));
    }
}

StepRange rangeOf(const Figure& figure) {
    const bool log = figure.options.flag("logx");
    StepRange range{figure.measure == Measure::Clock || log ? HUGE_VAL : 0, 0};
    for (const Curve& curve : figure.data.curves) {
        for (const CurvePoint& point : *curve.points) {
            if (const double x = point.at[figure.measure]; x > 0) {
                range = {std::min(range.from, x), std::max(range.to, x)};
            }
        }
    }
    if (figure.zoom) {
        range = {std::max(range.from, figure.zoom->from), figure.zoom->to};
    }
    range = {figure.options.optionalReal("xmin").value_or(
                 std::min(range.from, range.to / (log && range.from == range.to ? 10 : 1))),
             figure.options.optionalReal("xmax").value_or(range.to)};
    if (range.from >= range.to &&
        (figure.options.optionalReal("xmin") || figure.options.optionalReal("xmax"))) {
        refuse(figure.options.optionalReal("xmin") ? "xmin" : "xmax",
               Words::tr("No point lies in this range."));
    }
    return range.from < range.to
               ? range
               : StepRange{std::max(range.to, 1.0) - (log ? 0.9 : 1), std::max(range.to, 1.0)};
}

/// A legend of groups says how many runs each has on this plot.
Legend legendOf(const Figure& figure, const Drawing& drawing) {
    Legend legend = figure.options.flag("legend") ? figure.legend : Legend();
    std::erase_if(legend.entries, [&](Legend::Entry& entry) {
        const auto stroke = std::ranges::find_if(
            drawing.strokes, [&](const Stroke& each) { return entry.runs.contains(each.runs.front()); });
        if (stroke != drawing.strokes.end() && stroke->isGroup) {
            entry.name = stroke->label();
        }
        return stroke == drawing.strokes.end();
    });
    return legend;
}

/// Says what the lines and the bands are.
QString noteOf(const Figure& figure, const Drawing& drawing) {
    QStringList parts;
    if (std::ranges::any_of(drawing.strokes, &Stroke::isGroup)) {
        const QString centre = figure.style.statistic < Statistic::Median ? Words::tr("mean")
                               : figure.style.statistic == Statistic::Median
                                   ? Words::tr("median")
                                   : Words::tr("interquartile mean");
        parts << (drawing.hasOwnBands() ? qs(statisticText(figure.style.statistic)) : centre);
    } else if (!drawing.hasOwnBands() || std::ranges::any_of(drawing.strokes, [](const Stroke& stroke) {
                   return std::ranges::any_of(
                       stroke.trace.points, [](const Trace::Point& point) { return point.min < point.max; });
               })) {
        parts << Words::tr("band from lowest to highest");
    }
    if (figure.data.smooth && figure.style.smoothing > 0) {
        parts << Words::tr("smoothing %1").arg(figure.style.smoothing);
    }
    return figure.options.flag("note") ? parts.join("; ") : QString();
}

class Layout {
public:
    Layout(const Figure& figure, bool vector, const QFont& font)
        : figure_(figure), page_({}, sizeOf(figure)), font_(font) {
        // Print is finer than a screen.
        constexpr double detail = 2;
        requireRange(figure.options, "x");
        requireRange(figure.options, "y");
        font_.setPixelSize(qRound(figure.options.real("font") * pixelsPerInch / 72));
        font_.setHintingPreference(QFont::PreferNoHinting);
        const StepAxis across{rangeOf(figure), 0, detail * page_.width(), figure.measure,
                              figure.options.flag("logx")};
        drawing_ = Drawing(figure.data, styled(figure.style, figure.options), across, lightTheme());
        drawing_.vector = vector;
        legend_ = legendOf(figure, drawing_);
        note_ = noteOf(figure, drawing_);
        requireAPointInRange();
        small_ = font_;
        small_.setPixelSize(std::max(4, font_.pixelSize() * 7 / 8));

        const QFontMetrics metrics(font_);
        line_ = metrics.height();
        ticks_ = drawing_.values.ticks(std::clamp(static_cast<int>(page_.height() / line_ / 3), 3, 8));
        int widest = 0;
        for (const double tick : ticks_) {
            widest = std::max(widest, metrics.horizontalAdvance(metricText(tick, 5)));
        }
        const int left = qRound(1.4 * line_) + widest + 6;
        legendArea_ = QRect(left, 0, qRound(page_.width()) - left - 2, 0);
        legendArea_.setHeight(legend_.height(metrics, legendArea_.width()));
        noteHeight_ =
            note_.isEmpty()
                ? 0
                : QFontMetrics(small_).boundingRect(legendArea_, Qt::TextWordWrap, note_).height() + 2;
        area_ = page_.adjusted(left, text("title", {}).isEmpty() ? 0.7 * line_ : 1.7 * line_, -1.4 * line_,
                               -2.7 * line_ - legendArea_.height() - noteHeight_);
        legendArea_.moveTop(qRound(area_.bottom() + 2.6 * line_));
        if (area_.width() < 2 * line_ || area_.height() < 2 * line_) {
            refuse(area_.width() < 2 * line_ ? "width" : "height",
                   Words::tr("The labels leave no room for the plot. Make it larger, or the font smaller."));
        }
    }

    void paint(QPainter& painter) const {
        const Theme& colours = lightTheme();
        painter.fillRect(page_, Qt::white);
        painter.setPen(QPen(colours.border, 0.6));
        for (const double tick : ticks_) {
            painter.drawLine(QLineF(area_.left(), y(tick), area_.right(), y(tick)));
        }
        drawing_.paint(painter, area_);
        // Qt writes no clipping into an SVG file, so what lies beyond the axes is covered.
        const QRectF inner = area_.adjusted(-2, -Drawing::rim, 2, 2);
        for (const QRectF& margin : {QRectF(page_.topLeft(), QPointF(page_.right(), inner.top())),
                                     QRectF(QPointF(0, inner.bottom()), page_.bottomRight()),
                                     QRectF(page_.topLeft(), QPointF(inner.left(), page_.bottom())),
                                     QRectF(QPointF(inner.right(), 0), page_.bottomRight())}) {
            painter.fillRect(margin, Qt::white);
        }
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setFont(font_);
        painter.setPen(QPen(colours.text, 0.8));
        paintAxes(painter);
        legend_.paint(painter, legendArea_, colours);
        painter.setFont(bolder(font_));
        write(painter, text("title", {}), {area_.center().x(), 0.8 * line_}, 0.5, page_.width());
        painter.setFont(small_);
        painter.setPen(colours.muted);
        painter.drawText(QRectF(area_.left(), page_.bottom() - noteHeight_, legendArea_.width(), noteHeight_),
                         Qt::TextWordWrap | Qt::TextDontClip, note_);
    }

private:
    void requireAPointInRange() const {
        bool reachesLow = !drawing_.hasValues();
        bool reachesHigh = reachesLow;
        for (const Stroke& stroke : drawing_.strokes) {
            for (const Trace::Point& point : stroke.trace.points) {
                reachesLow |= point.max >= drawing_.values.low;
                reachesHigh |= point.min <= drawing_.values.high;
            }
        }
        if (!reachesLow || !reachesHigh) {
            refuse(reachesLow ? "ymax" : "ymin", Words::tr("No point lies in this range."));
        }
    }

    [[nodiscard]] QString text(const char* option, const QString& usual) const {
        return figure_.options.text(option).empty() ? usual : qs(figure_.options.text(option));
    }

    [[nodiscard]] double y(double value) const {
        return area_.bottom() - drawing_.values.share(value) * area_.height();
    }

    /// `share` of the text lies to the left of `at`.
    static void write(QPainter& painter, QString text, QPointF at, double share, double widest = 1e4) {
        const QFontMetricsF metrics(painter.font());
        text = metrics.elidedText(oneLine(text), Qt::ElideRight, widest);
        painter.drawText(at + QPointF(-share * metrics.horizontalAdvance(text), metrics.capHeight() / 2),
                         text);
    }

    void paintAxes(QPainter& painter) const {
        painter.drawPolyline(QPolygonF({area_.topLeft(), area_.bottomLeft(), area_.bottomRight()}));
        for (const double tick : ticks_) {
            painter.drawLine(QLineF(area_.left() - 3, y(tick), area_.left(), y(tick)));
            write(painter, metricText(tick, 5), {area_.left() - 6, y(tick)}, 1);
        }
        // The axis spaces its ticks for the window's font.
        StepAxis across = drawing_.axis;
        across.right = area_.width() * 19 / line_;
        for (const double tick : across.ticks()) {
            const double x = area_.left() + across.scale().share(tick) * area_.width();
            painter.drawLine(QLineF(x, area_.bottom(), x, area_.bottom() + 3));
            write(painter, across.tickText(tick), {x, area_.bottom() + 0.8 * line_}, 0.5);
        }
        write(painter, text("xlabel", measureName(figure_.measure)),
              {area_.center().x(), area_.bottom() + 1.9 * line_}, 0.5, area_.width());
        painter.save();
        painter.translate(0.6 * line_, area_.center().y());
        painter.rotate(-90);
        write(painter, text("ylabel", figure_.data.key), {}, 0.5, area_.height() + line_);
        painter.restore();
    }

    const Figure& figure_;
    QRectF page_;
    QFont font_;
    QFont small_;
    double line_ = 0;
    int noteHeight_ = 0;
    Drawing drawing_;
    Legend legend_;
    QString note_;
    std::vector<double> ticks_;
    QRectF area_;
    QRect legendArea_;
};

} // namespace

Schema figureSchema() {
    const auto option = [](const char* key, const QString& label, const Value& fallback, double min = -1e200,
                           double max = 1e200) {
        return Setting{
            .key = key, .label = label.toStdString(), .fallback = fallback, .min = min, .max = max};
    };
    return Schema(
        {option("title", Words::tr("Title"), std::string()),
         option("xlabel", Words::tr("Label of x"), std::string()), option("xmin", Words::tr("x from"), {}),
         option("xmax", Words::tr("x to"), {}), option("logx", Words::tr("Log x"), false),
         option("ylabel", Words::tr("Label of y"), std::string()), option("ymin", Words::tr("y from"), {}),
         option("ymax", Words::tr("y to"), {}), option("logy", Words::tr("Log y"), false),
         option("width", Words::tr("Width in mm"), 140.0, 30, 600),
         option("height", Words::tr("Height in mm"), 90.0, 20, 600),
         option("font", Words::tr("Font size in pt"), 9.0, 4, 48),
         option("legend", Words::tr("Legend"), true),
         option("note", Words::tr("Note on bands and smoothing"), true)});
}

PlotStyle styled(PlotStyle style, const Settings& options) {
    if (!options.empty()) {
        style.logarithmic |= options.flag("logy");
        style.low = options.optionalReal("ymin");
        style.high = options.optionalReal("ymax");
    }
    return style;
}

Figure::Format Figure::formatOf(const QString& file) {
    const qsizetype index = QStringList{"svg", "pdf", "png"}.indexOf(QFileInfo(file).suffix().toLower());
    if (index < 0) {
        refuse({}, Words::tr("A figure's file must end in .svg, .pdf or .png, and %1 does not.").arg(file));
    }
    return static_cast<Format>(index);
}

QImage Figure::image(double dotsPerInch) const {
    const Layout layout(*this, false, QApplication::font());
    QImage picture((sizeOf(*this) * dotsPerInch / pixelsPerInch).toSize(), QImage::Format_RGB32);
    picture.fill(Qt::white);
    QPainter painter(&picture);
    painter.scale(dotsPerInch / pixelsPerInch, dotsPerInch / pixelsPerInch);
    layout.paint(painter);
    painter.end();
    picture.setDotsPerMeterX(qRound(1000 * dotsPerInch / millimetresPerInch));
    picture.setDotsPerMeterY(picture.dotsPerMeterX());
    return picture;
}

QByteArray Figure::contents(Format format) const {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    if (format == Format::Png) {
        image(300).save(&file, "PNG");
    } else if (format == Format::Svg) {
        // The file's reader may lack the window's font.
        const Layout layout(*this, true, QFont("sans-serif"));
        QSvgGenerator svg;
        svg.setOutputDevice(&file);
        svg.setResolution(static_cast<int>(pixelsPerInch));
        svg.setSize(sizeOf(*this).toSize());
        svg.setViewBox(QRectF({}, sizeOf(*this)));
        QPainter painter(&svg);
        layout.paint(painter);
    } else {
        const Layout layout(*this, true, QApplication::font());
        QPdfWriter pdf(&file);
        pdf.setResolution(static_cast<int>(pixelsPerInch));
        pdf.setPageLayout(
            {QPageSize(sizeOf(*this) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch),
             QPageLayout::Portrait,
             {}});
        QPainter painter(&pdf);
        layout.paint(painter);
    }
    return file.data();
}

} // namespace espalier
