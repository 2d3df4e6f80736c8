#include "tests/support/testing.h"
#include "widgets/plot/drawing.h"
#include "widgets/plot/plot_viewport.h"
#include "widgets/style/format.h"
#include "widgets/timeline/timeline.h"

#include <QSignalSpy>

#include <numeric>

using namespace espalier;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

std::vector<CurvePoint> line(const std::vector<double>& values) {
    std::vector<CurvePoint> points;
    for (const double value : values) {
        const bool finite = std::isfinite(value);
        points.push_back(
            {static_cast<double>(points.size() + 1), value, value, value, finite ? 1.0F : 0.0F, !finite});
    }
    return points;
}

Curve curveOf(const std::vector<double>& values, const QString& group = {}, double ownFrom = 0) {
    static int count = 0;
    return {.points = std::make_shared<std::vector<CurvePoint>>(line(values)),
            .ownFrom = ownFrom,
            .group = group,
            .run = QString::number(++count)};
}

/// How many pixels in the plot's upper third have the first run's colour.
int inkAtTheTop(const Curve& curve, bool logarithmic = false) {
    const StepAxis axis{{0, static_cast<double>(curve.points->size() + 1)}, 0, 300};
    const QImage image = Drawing({.curves = {curve}}, {0, logarithmic}, axis, theme()).render({300, 300}, 1);
    int ink = 0;
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < image.width(); ++x) {
            ink += qBlue(image.pixel(x, y)) - qRed(image.pixel(x, y)) > 100 ? 1 : 0;
        }
    }
    return ink;
}

int inkAtTheTop(const std::vector<double>& values, bool logarithmic = false) {
    return inkAtTheTop(curveOf(values), logarithmic);
}

struct Track {
    explicit Track(const std::vector<Mark>& marks) {
        viewport.setWhole({0, 1000}, Measure::Steps);
        timeline.resize(600, 200);
        timeline.setLanes(
            {{.run = "a", .to = 1000, .descendants = 1, .marks = std::make_shared<std::vector<Mark>>(marks)},
             {.run = "b", .parent = 0, .from = 100, .to = 600}});
        timeline.show();
        QObject::connect(&timeline, &Timeline::picked, [this](const QString& run, const QString& checkpoint) {
            picked = run + "@" + checkpoint;
            timeline.setSelection(run, checkpoint);
        });
    }

    QPoint at(double step) const { return timeline.position(0, step).toPoint(); }
    void click(QPoint point) { QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {}, point); }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mousePress(timeline.viewport(), Qt::LeftButton, modifiers, from);
        QTest::mouseMove(timeline.viewport(), to);
        QTest::mouseRelease(timeline.viewport(), Qt::LeftButton, modifiers, to);
    }

    bool shows(double from, double to) const {
        return std::abs(viewport.range().from - from) < 5 && std::abs(viewport.range().to - to) < 5;
    }

    PlotViewport viewport;
    Timeline timeline{viewport};
    QString picked;
};

} // namespace

class PlotsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLogarithmicAxisHasEvenlySpreadTicks() {
        const auto texts = [](double low, double high) {
            QStringList all;
            for (const double value : logarithmicTicks(low, high)) {
                all << QString::number(value);
            }
            return all.join(' ');
        };
        QCOMPARE(texts(2, 9), "");
        QCOMPARE(texts(0.1, 1), "0.1 0.2 0.5 1");
        QCOMPARE(texts(2.8e-5, 2.4e-3), "3e-05 0.0001 0.0003 0.001");
        QCOMPARE(texts(0.5, 2000), "1 10 100 1000");
        QCOMPARE(texts(1e-9, 1e9), "1e-08 0.0001 1 10000 1e+08");
        QCOMPARE(texts(0, 1), "");
    }

    void aRaggedBandHasNoSpike() {
        const auto inkWith = [](double usualMax) {
            std::vector<CurvePoint> points = line(std::vector(100, 0.0));
            for (CurvePoint& point : points) {
                point.max = usualMax;
            }
            points[49].max = points[51].max = 0;
            points[50].max = 1;
            return inkAtTheTop(Curve{.points = std::make_shared<std::vector<CurvePoint>>(points)});
        };
        QVERIFY(inkWith(0.1) > 50);
        QCOMPARE(inkWith(0.9), 0);
    }

    void smoothingKeepsTheOrderOfCurvesHoweverOftenTheyWereRecorded() {
        // Both rise steeply. The lower one records eight times as often, and ends in mid-rise.
        const auto rising = [](double every, double last, double offset) {
            std::vector<CurvePoint> points;
            for (int count = 1; count * every <= last; ++count) {
                const double step = count * every;
                const double value = offset + 10 / (1 + std::exp((1150 - step) / 80));
                points.push_back({step, value, value, value});
            }
            return points;
        };
        for (const double smoothing : {0.3, 0.6, 0.9}) {
            const TraceOptions options{{{0, 2000}, 0, 800}, smoothing};
            const Trace upper = trace(rising(16, 2000, 0.8), options);
            for (const Trace::Point& point : trace(rising(2, 1210, 0), options).points) {
                QVERIFY(point.mean < upper.valueAt(point.x).value_or(infinity));
            }
            QVERIFY(std::abs(upper.valueAt(1150).value_or(0) - 5.8) < 0.05);
        }
    }

    void smoothingCalmsNoiseAndLeavesALineAndTheBandAlone() {
        std::vector<double> values(200);
        std::iota(values.begin(), values.end(), 1);
        const TraceOptions options{{{0, 200}, 0, 800}, 0.9};
        for (const Trace::Point& point : trace(line(values), options).points) {
            QVERIFY(std::abs(point.mean - point.x) < 1e-9);
        }
        std::ranges::transform(values, values.begin(), [](double step) { return std::fmod(step, 2); });
        const Trace::Point middle = trace(line(values), options).points.at(100);
        QVERIFY(std::abs(middle.mean - 0.5) < 0.02 && middle.max == 1);
    }

    void aForkBeginsOnItsParentsLineAtTheStepOfTheFork() {
        Curve parent = curveOf({1, 5, 2, 2});
        Curve fork = curveOf({1, 5, 9, 9}, {}, 2.5);
        fork.parent = parent.run;
        for (const double smoothing : {0.0, 0.99}) {
            const Drawing drawing({.curves = {parent, fork}}, {smoothing}, {{0, 12}, 0, 400}, theme());
            const Trace::Point first = drawing.strokes.at(1).trace.points.at(0);
            QVERIFY(drawing.strokes.at(1).marksStart && first.x == 2.5);
            QCOMPARE(first.mean, drawing.strokes.at(0).trace.valueAt(2.5).value_or(0));
        }
    }

    void nonFiniteValuesGetAMarkerAndSpoilNothing() {
        const Trace traced = trace(line({1, std::nan(""), 3, -infinity}), {{{0, 4}, 0, 400}, 0.6});
        QCOMPARE(traced.nonFinite, std::vector<double>({2, 4}));
        QCOMPARE(traced.points.back().mean, 3.0);
        QCOMPARE(inkAtTheTop({1, 1, 1}), 0);
        QVERIFY(inkAtTheTop({1, infinity, 1}) > 10);
        QVERIFY(inkAtTheTop({std::nan("")}) > 10);
        QVERIFY(inkAtTheTop({-1, 1e-9, 0, 1e9}, true) > 10);
        QVERIFY(inkAtTheTop({-500, -100}, true) > 10);
        QVERIFY(inkAtTheTop({-1e308, 1e308}) > 10);
    }

    void aGroupHasStudentsBandAndStatesItsN() {
        // The fork's inherited 1 is no fourth sample at the first step.
        const PlotData data{.curves = {curveOf({1, 1, 1}, "g"), curveOf({2, 2}, "g"), curveOf({6}, "g"),
                                       curveOf({1, 3}, "g", 1)}};
        const Stroke group = Drawing(data, {0}, {{0, 3}, 0, 300}, theme()).strokes.at(0);
        const std::vector<Trace::Point>& points = group.trace.points;
        QVERIFY(points.at(0).runs == 3 && points.at(0).mean == 3 &&
                std::abs(points.at(0).max - 9.57241) < 1e-4);
        QVERIFY(points.at(1).runs == 3 && points.at(1).mean == 2 && points.at(2).runs == 1 &&
                points.at(2).max == 1);
        QCOMPARE(group.label(), "g (n = 1–3)");
        const Trace::Point median = Drawing(data, {0, false, Statistic::Median}, {{0, 3}, 0, 300}, theme())
                                        .strokes.at(0)
                                        .trace.points.at(0);
        QVERIFY(median.mean == 2 && median.min == 1.5 && median.max == 4);
    }

    void aMetricReadsAsANumberUpToFiveDigits() {
        QCOMPARE(metricText(-1237.4) + " " + metricText(999.96) + " " + metricText(2.5e5) + " " +
                     metricText(1000.5, 5),
                 "−1,237 1,000 250k 1.0005k");
    }

    void ticksAreRoundInEachMeasure() {
        QCOMPARE(StepAxis({{0, 500'000}, 0, 500}).ticks(), std::vector<double>({0, 1e5, 2e5, 3e5, 4e5, 5e5}));
        const StepAxis time{{0, 4000}, 0, 500, Measure::Seconds};
        QCOMPARE(time.ticks(), std::vector<double>({0, 900, 1800, 2700, 3600}));
        QCOMPARE(time.tickText(900) + " " + time.tickText(3600), "15:00 1:00:00");
    }

    void theTimelinePicksByMouseAndKeys() {
        Track track({{"first", 100}, {"gone", 500, MarkShape::Pruned, false}, {"last", 900}});
        track.click(track.at(500));
        QCOMPARE(track.picked, "a@");
        track.click(track.at(100) + QPoint(4, -3));
        QCOMPARE(track.picked, "a@first");
        // The selection outlasts new lanes.
        std::vector<Lane> lanes = track.timeline.lanes();
        lanes.back().to = 700;
        track.timeline.setLanes(lanes);
        track.viewport.zoomTo({0, 200});
        QTest::keyClick(&track.timeline, Qt::Key_Right);
        QVERIFY(track.picked == "a@last" && track.shows(800, 1000));
        const QSignalSpy folds(&track.timeline, &Timeline::foldToggled);
        QTest::keyClick(&track.timeline, Qt::Key_Space);
        track.click({22, track.at(0).y()});
        QCOMPARE(folds.size(), 2);
        QTest::keyClick(&track.timeline, Qt::Key_Down);
        QCOMPARE(track.picked, "b@");
    }

    void draggingZoomsAndPansAndPicksNothing() {
        Track track({{"mark", 400}});
        track.drag(track.at(400), track.at(200));
        QVERIFY(track.shows(200, 400));
        track.drag(track.at(350), track.at(250), Qt::ShiftModifier);
        QVERIFY(track.shows(300, 500) && track.picked.isEmpty());
        track.viewport.setWhole({0, 2000}, Measure::Steps);
        QTest::keyClick(&track.timeline, Qt::Key_Left, Qt::ShiftModifier);
        QTest::keyClick(&track.timeline, Qt::Key_Plus);
        QVERIFY(track.shows(310, 410));
        QTest::keyClick(&track.timeline, Qt::Key_0);
        track.viewport.setWhole({0, 5000}, Measure::Steps);
        QVERIFY(track.shows(0, 5000));
    }

    void denseCheckpointsClusterButTheBestStandsOut() {
        std::vector<Mark> marks;
        for (int step = 500; step < 520; ++step) {
            marks.push_back({QString::number(step), step, step == 500 ? MarkShape::Best : MarkShape::Kept});
        }
        Track track(marks);
        const std::vector<Spot> spots = spotsOf(track.timeline.lanes().front(), track.viewport.axis(600));
        QVERIFY(spots.size() == 2 && spots[0].count == 19 && spots[1].first->id == "500");
        track.click(track.at(520));
        QVERIFY(track.shows(497, 523));
        track.click(track.at(510));
        QCOMPARE(track.picked, "a@510");
    }
};

ESPALIER_SUITE(PlotsTest)
#include "plots_test.moc"
