#include "tests/support/testing.h"
#include "widgets/format.h"
#include "widgets/metric_plot.h"
#include "widgets/settings_form.h"
#include "widgets/timeline.h"

#include <QLabel>
#include <QLineEdit>
#include <QTextDocumentFragment>

using namespace espalier;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

std::vector<CurvePoint> line(const std::vector<double>& values) {
    std::vector<CurvePoint> points;
    for (const double value : values) {
        points.push_back({static_cast<double>(points.size() + 1), value, value, value});
    }
    return points;
}

/// How many pixels in the plot's upper half, below its title, have the first run's colour.
int inkInUpperHalf(const std::vector<double>& values, bool logarithmic = false) {
    MetricPlot plot;
    plot.resize(400, 300);
    plot.show();
    plot.setData(
        {.key = "key", .curves = {{.points = std::make_shared<std::vector<CurvePoint>>(line(values))}}},
        {.range = {0, static_cast<double>(values.size() + 1)}, .smoothing = 0, .logarithmic = logarithmic});
    plot.drawFrame();
    const QImage image = plot.grab().toImage();
    int ink = 0;
    for (int y = 26; y < 110; ++y) {
        for (int x = 0; x < image.width(); ++x) {
            ink += qBlue(image.pixel(x, y)) - qRed(image.pixel(x, y)) > 100 ? 1 : 0;
        }
    }
    return ink;
}

} // namespace

class WidgetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void smoothingIsTensorBoards() {
        const Trace smoothed = trace(line({1, 2, 3}), {0, 3}, {{{0, 3}, 0, 300}, 0.6});
        QCOMPARE(smoothed.points.at(1).mean, 1.625);
        QVERIFY(std::abs(smoothed.points.at(2).mean - 2.3265306) < 1e-7);
        QCOMPARE(smoothed.points.at(2).max, 3.0);
    }

    void aSpikeSurvivesReductionAtEveryZoom() {
        std::vector<CurvePoint> points = line(std::vector<double>(200'000, 1));
        points[123'456].max = 50;
        for (const double reach : {5, 500, 70'000}) {
            const Trace reduced =
                trace(points, {0, infinity}, {{{123'457 - reach, 123'457 + reach}, 0, 800}, 0.99});
            QVERIFY(reduced.points.size() <= 404);
            QCOMPARE(std::ranges::max(reduced.points, {}, &CurvePoint::max).max, 50.0);
        }
    }

    void aForksTraceBeginsOnItsParents() {
        const TraceOptions options{{{0, 4}, 0, 400}, 0.6};
        const CurvePoint onParent = trace(line({1, 5, 2, 2}), {0, infinity}, options).points.at(1);
        const CurvePoint first = trace(line({1, 5, 9, 9}), {2.5, infinity}, options).points.at(0);
        QVERIFY(first.step == onParent.step && first.mean == onParent.mean);
    }

    void nonFiniteValuesGetAMarkerAndSpoilNothing() {
        const Trace traced = trace(line({1, std::nan(""), 3, -infinity}), {0, 9}, {{{0, 4}, 0, 400}, 0.6});
        QCOMPARE(traced.nonFinite, std::vector<double>({2, 4}));
        QCOMPARE(traced.points.back().mean, 2.25);
        QCOMPARE(inkInUpperHalf({1, 1, 1}), 0);
        QVERIFY(inkInUpperHalf({1, infinity, 1}) > 10);
        QVERIFY(inkInUpperHalf({std::nan("")}) > 10);
        QVERIFY(inkInUpperHalf({-1, 1e-9, 0, 1e9}, true) > 10);
        QVERIFY(inkInUpperHalf({-500, -100}, true) > 10);
    }

    void zoomingKeepsTheAnchorAndTheBounds() {
        const StepRange whole{0, 1000};
        QVERIFY(whole.zoomed(800, 2, whole) == StepRange({400, 900}));
        QVERIFY(StepRange({400, 900}).zoomed(400, 0.1, whole) == whole);
        QCOMPARE(StepAxis({{0, 500'000}, 0, 500}).ticks(), std::vector<double>({0, 1e5, 2e5, 3e5, 4e5, 5e5}));
    }

    void theTimelinePicksByMouseAndKeys() {
        Timeline timeline;
        timeline.resize(600, 200);
        timeline.setLanes({{.run = "a",
                            .to = 100,
                            .marks = {{"first", 10}, {"gone", 50, MarkShape::Pruned, false}, {"last", 90}}},
                           {.run = "b", .parent = 0, .from = 10, .to = 60}},
                          {0, 100});
        timeline.show();
        QString picked;
        connect(&timeline, &Timeline::picked, this, [&](const QString& run, const QString& checkpoint) {
            picked = run + "@" + checkpoint;
            timeline.setSelection(run, checkpoint);
        });
        QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {}, timeline.position(0, 50).toPoint());
        QCOMPARE(picked, "a@");
        QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {},
                          timeline.position(0, 10).toPoint() + QPoint(4, -3));
        QCOMPARE(picked, "a@first");
        QTest::keyClick(&timeline, Qt::Key_Right);
        QCOMPARE(picked, "a@last");
        QTest::keyClick(&timeline, Qt::Key_Down);
        QCOMPARE(picked, "b@");
    }

    void aFormReadsTheUsersNumbersAndKeepsErrorsBesideTheField() {
        SettingsForm form(true);
        form.setLocale(QLocale::German);
        form.addSettings({{.key = "rate", .fallback = 0.5, .min = 0, .max = 2},
                          {.key = "steps", .fallback = std::int64_t{1}, .unit = Unit::Steps}});
        const Settings base{{"rate", 0.5}, {"steps", std::int64_t{50'000}}};
        form.setBaseline(base);
        form.setValues(base, true);
        QVERIFY(form.read() == base);

        auto* rate = form.findChild<QLineEdit*>("rate");
        rate->clear();
        QTest::keyClicks(rate, "1,250");
        form.setValues(base, false);
        QVERIFY(form.read() == base.with({{"rate", 1.25}}));
        QCOMPARE(form.findChild<QLabel*>("rate:before")->text(), "was 0.5");

        QTest::keyClicks(rate, "e3");
        QVERIFY(!form.read() && form.firstError() == rate);
        QVERIFY(form.findChild<QLabel*>("rate:error")->text().contains("from 0 to 2"));
    }

    void markupInATooltipShowsAsTyped() {
        QCOMPARE(QTextDocumentFragment::fromHtml(plainTip("<b>a</b> &amp;")).toPlainText(), "<b>a</b> &amp;");
    }
};

ESPALIER_SUITE(WidgetsTest)
#include "widgets_test.moc"
