// The window's speed and memory, on a generated workspace and on one of a tenth of its size.
// Each is measured in a new process. docs/performance.md explains the figures.
#include "app/desktop/runs/run_browser.h"
#include "app/desktop/runs/run_list.h"
#include "app/desktop/shell/central_tabs.h"
#include "app/desktop/shell/main_window.h"
#include "app/desktop/shell/workbench.h"
#include "app/desktop/table/run_table_view.h"
#include "engine/formats/export.h"
#include "engine/service/registry.h"
#include "tests/support/generated.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"
#include "widgets/plot/metric_plot.h"
#include "widgets/study/parallel_coordinates.h"
#include "widgets/style/format.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QSettings>
#include <QSortFilterProxyModel>
#include <QStandardItemModel>
#include <QTimer>

#include <cmath>
#include <cstdio>
#include <ctime>

using namespace espalier;
using namespace espalier::test;

namespace {

void fill(const Path& root, std::int64_t tenths) {
    history::Workspace workspace(root, history::Workspace::Access::Create);
    const run::TrainerType& type = service::builtinRegistry().trainer("ppo");
    const std::vector<std::string> keys = {"episode/return", "eval/return", "optimizer/lr"};
    const auto noisy = [](std::int64_t seed) {
        return [seed](std::int64_t step) {
            return std::log(static_cast<double>(step + seed)) +
                   std::sin(static_cast<double>(step * step % 9973 + seed));
        };
    };
    workspace.catalog().write(history::Catalog::Durable::No, [&] {
        for (std::int64_t i = 0; i < 10; ++i) {
            generate(workspace, type, {"long-" + std::to_string(i), tenths * 100'000, keys, noisy(i)});
        }
        std::vector<RunId> family;
        for (std::int64_t i = 0; i < tenths * 100; ++i) {
            const auto origin =
                i > 0 ? std::optional(history::checkpointsOf(workspace.catalog(), family.at((i - 1) / 4),
                                                             history::Records::Valid)
                                          .at(i * 7 % 30))
                      : std::nullopt;
            family.push_back(
                generate(workspace, type,
                         {"member-" + std::to_string(i), 200, keys, noisy(i), 100, {{"seed", i}}, origin})
                    .id);
        }
        for (std::int64_t i = 10 + tenths * 100; i < tenths * 1000; ++i) {
            generate(workspace, type,
                     {"run-" + std::to_string(i),
                      20,
                      keys,
                      noisy(i),
                      0,
                      {{"optimizer.lr", 1e-6 * static_cast<double>(i)},
                       {"ppo.clip", 0.1 + static_cast<double>(i * i % 997) / 4000},
                       {"ppo.entropy", static_cast<double>(i * 31 % 101) / 1e4},
                       {"ppo.epochs", 1 + i * 7 % 10}}});
        }
    });
}

void report(const char* what, double value, const char* unit) {
    std::printf("  %-58s %8.1f %s\n", what, value, unit);
    std::fflush(stdout);
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double millisecondsFor(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void runUntil(const std::function<bool()>& done) {
    QTimer wake;
    wake.start(100);
    while (!done()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QApplication::processEvents();
}

/// The longest time for which the event loop does not come round.
class StallMeter {
public:
    StallMeter() {
        QObject::connect(&timer_, &QTimer::timeout,
                         [this] { longest = std::max(longest, static_cast<double>(clock_.restart())); });
        clock_.start();
        timer_.start(2);
    }

    double longest = 0;

private:
    QTimer timer_;
    QElapsedTimer clock_;
};

/// The peer: Qt's own way to sort a table of this many rows, without drawing anything.
double qtSortTime(std::size_t rows) {
    QStandardItemModel model(static_cast<int>(rows), 1);
    for (int row = 0; row < model.rowCount(); ++row) {
        model.setData(model.index(row, 0), std::sin(row));
    }
    QSortFilterProxyModel sorted;
    sorted.setSourceModel(&model);
    return millisecondsFor([&] {
        sorted.sort(0);
        std::ignore = sorted.index(0, 0);
    });
}

struct Session {
    explicit Session(const Path& root) : window(root, service::builtinRegistry()) {
        window.setWindowState({});
        window.resize(1500, 920);
        window.show();
        runUntil([&] {
            const auto* plot = window.findChild<MetricPlot*>();
            return plot != nullptr && plot->sharp() && !plot->data().curves.empty();
        });
        usableAt = QDateTime::currentMSecsSinceEpoch();
        settle();
    }

    void settle() const {
        const auto sharp = [](const MetricPlot* plot) { return !plot->isVisible() || plot->sharp(); };
        runUntil([&] {
            return window.settled() && std::ranges::all_of(window.findChildren<MetricPlot*>(), sharp);
        });
    }

    double select(const std::set<RunId>& runs) const {
        return millisecondsFor([&] {
            Q_EMIT window.findChild<RunList*>()->picked(*runs.begin(),
                                                        runs.size() > 1 ? runs : std::set<RunId>());
            settle();
        });
    }

    [[nodiscard]] std::set<RunId> named(std::string_view start) const {
        std::set<RunId> ids;
        for (const ListEntry& entry : window.view()->list) {
            if (entry.info->run.name.starts_with(start)) {
                ids.insert(entry.info->run.id);
            }
        }
        return ids;
    }

    /// At 60 frames a second, each from the pan until all is painted.
    void pan() const {
        PlotViewport& viewport = window.findChild<Workbench*>()->viewport();
        viewport.zoomBy(3);
        settle();
        std::vector<double> frames;
        for (int i = 0; i < 240; ++i) {
            frames.push_back(millisecondsFor([&] {
                viewport.panBy(i % 120 < 60 ? 0.01 : -0.01);
                for (int pass = 0; pass < 3; ++pass) {
                    QApplication::processEvents();
                }
            }));
            std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(16.7 - frames.back()));
        }
        std::ranges::sort(frames);
        report("  a frame of panning, median", frames[120], "ms");
        report("  a frame of panning, 99th percentile", frames[237], "ms");
        report("  until the plots are sharp again", millisecondsFor([&] { settle(); }), "ms");
        viewport.follow();
        settle();
    }

    /// The median time from a change of the table's options until the table is painted.
    double rearrange(const std::function<void(int round)>& change) const {
        std::vector<double> times;
        for (int round = 0; round < 9; ++round) {
            times.push_back(millisecondsFor([&] {
                change(round);
                runUntil(
                    [&] { return window.view()->focus.list == window.findChild<RunBrowser*>()->list(); });
            }));
            settle();
        }
        return median(times);
    }

    void tabulate(std::size_t runs) const {
        auto* browser = window.findChild<RunBrowser*>();
        report("opening the table, until all is drawn", millisecondsFor([&] {
                   browser->setTableOpen(true);
                   settle();
               }),
               "ms");
        std::vector<std::string> columns = ownColumns();
        columns.insert(columns.end(), {":metric:episode/return", ":metric:optimizer/lr"});
        std::ranges::copy_n(window.view()->variation->keys.rbegin(), 50 - std::ssize(columns),
                            std::back_inserter(columns));
        browser->set(&StudyOptions::columns, columns);
        settle();
        const std::array keys = {"ppo.clip", ":metric:episode/return", ":name"};
        const double sorting =
            rearrange([&](int round) { browser->sortBy(keys.at(round % 3), round % 2 == 0); });
        report("  sorting 50 columns", sorting, "ms");
        report("  filtering them", rearrange([&](int round) {
                   browser->set(&ListOptions::filter,
                                "episode/return > 1 clip > 0.1" + std::to_string(round));
               }),
               "ms");
        report("  sorting, as a share of QSortFilterProxyModel's time", 100 * sorting / qtSortTime(runs),
               "%");
        browser->set(&StudyOptions::columns, {});
        browser->set(&ListOptions::filter,
                     "run- lr >= " + exactNumber(1e-6 * 0.8 * static_cast<double>(runs) - 1e-9));
        window.findChild<CentralTabs*>()->showTab(Tab::Study);
        settle();
        brush();
        browser->set(&ListOptions::filter, {});
        browser->setTableOpen(false);
        settle();
    }

    /// Drags a brush that takes in up to all runs, and times each frame until all is painted.
    void brush() const {
        auto* axes = window.findChild<ParallelCoordinates*>();
        const AxisScale scale = window.view()->studied->data->axes.front().scale;
        const auto send = [&](QEvent::Type type, double share) {
            const QPointF point = axes->position(0, scale.value(share));
            QMouseEvent event(type, point, point, Qt::LeftButton, Qt::LeftButton, {});
            QApplication::sendEvent(axes, &event);
            QApplication::processEvents();
        };
        send(QEvent::MouseButtonPress, 0);
        std::vector<double> frames;
        for (int i = 1; i <= 200; ++i) {
            frames.push_back(millisecondsFor([&] { send(QEvent::MouseMove, i / 200.0); }));
        }
        send(QEvent::MouseButtonRelease, 1);
        std::ranges::sort(frames);
        report(
            i18n("  a frame of brushing %1 runs, median", window.view()->studied->data->lines.size()).c_str(),
            frames[100], "ms");
        report("  a frame of brushing, 99th percentile", frames[197], "ms");
    }

    MainWindow window;
    qint64 usableAt = 0;
};

/// Trains in this process, as the window does. Returns one run's steps per second.
double train(const Path& root, const Session* session, int count, const char* settings) {
    history::Workspace workspace(root, history::Workspace::Access::Write);
    run::Queue queue(workspace, service::builtinRegistry());
    std::set<RunId> runs;
    for (int i = 0; i < count; ++i) {
        run::Launch launch = run::planStart(service::builtinRegistry(), loadRecipe("ppo-cartpole"),
                                            {.device = "cpu", .changes = changes(settings)});
        runs.insert(queue.submit(launch).id);
    }
    if (session != nullptr) {
        runUntil([&] {
            return session->named("ppo").contains(*runs.rbegin()) &&
                   session->named("ppo").contains(*runs.begin());
        });
        session->select(runs);
    }
    runUntil([&] { return queue.waitUntilIdle({}); });
    const history::Progress end = history::readRun(workspace, *runs.begin()).progress;
    return static_cast<double>(end.step) / end.seconds;
}

void measure(const Path& root, qint64 spawnedAt) {
    std::optional<Session> session(root);
    report("from starting the process until runs and plots show",
           static_cast<double>(session->usableAt - spawnedAt), "ms");
    report("  until all runs are listed",
           static_cast<double>(QDateTime::currentMSecsSinceEpoch() - spawnedAt), "ms");
    std::vector<double> times;
    for (int i = 0; i < 5; ++i) {
        session->select({*session->named("run-").begin()});
        times.push_back(session->select(session->named("long-")));
    }
    report("ten long lines in three plots, from selection until drawn", median(times), "ms");
    session->pan();
    report("the family, from selection until all is drawn", session->select(session->named("member-0")),
           "ms");
    session->pan();
    session->tabulate(session->window.view()->runCount);

    const std::clock_t before = std::clock();
    QEventLoop idle;
    QTimer::singleShot(20'000, &idle, &QEventLoop::quit);
    idle.exec();
    report("idle", static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / 20 * 100, "% of a core");
    const std::string status = readFile("/proc/self/status");
    report("peak memory of all that", std::stod(status.substr(status.find("VmHWM:") + 6)) / 1000, "MB");

    session->select(session->named("long-1"));
    {
        const StallMeter meter;
        train(root, &*session, 2, "steps=1.5M");
        report("longest stall while two runs train and save", meter.longest, "ms");
    }
    std::vector<double> ratios;
    std::vector<double> loads;
    for (int i = 0; i < 9; ++i) {
        session.reset();
        const double headless = train(root, nullptr, 1, "steps=600k");
        session.emplace(root);
        const std::clock_t used = std::clock();
        const double wall = millisecondsFor(
            [&] { ratios.push_back(100 * train(root, &*session, 1, "steps=600k") / headless); });
        loads.push_back(1e5 * static_cast<double>(std::clock() - used) / CLOCKS_PER_SEC / wall);
    }
    report("speed of one run that is being watched, median", median(ratios), "% of headless");
    report("  lowest of nine", std::ranges::min(ratios), "%");
    report("  highest of nine", std::ranges::max(ratios), "%");
    report("  processor time of training and window together", median(loads), "% of a core");
}

} // namespace

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const TemporaryFolder folder;
    if (arguments.size() == 3) {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path().c_str());
        applyTheme(false);
        measure(arguments[1].toStdString(), arguments[2].toLongLong());
        return 0;
    }
    for (const std::int64_t tenths :
         arguments.contains("--quick") ? std::vector<std::int64_t>{1} : std::vector<std::int64_t>{1, 10}) {
        const Path root = folder / std::to_string(tenths);
        std::puts(i18n("%1 runs; lines of %2 points; a family of %3 with %4 checkpoints", tenths * 1000,
                       tenths * 100'000, tenths * 100, tenths * 10'000)
                      .c_str());
        std::fflush(stdout);
        fill(root, tenths);
        if (QProcess::execute(arguments[0],
                              {root.c_str(), QString::number(QDateTime::currentMSecsSinceEpoch())}) != 0) {
            return 1;
        }
        history::Workspace workspace(root, history::Workspace::Access::Write);
        generate(workspace, service::builtinRegistry().trainer("ppo"),
                 {"peer", tenths * 100'000, {"loss"}, [](std::int64_t step) { return std::sin(step); }});
        formats::exportTo(workspace, service::builtinRegistry(),
                          {history::resolveReference(workspace, "peer"), "tensorboard", root / "events"});
        report("TensorBoard's Python reader, for one line",
               1000 * std::stod(oracle("time_event_reader.py", {(root / "events").c_str()}).out), "ms");
    }
}
