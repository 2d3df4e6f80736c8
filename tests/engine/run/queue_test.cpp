#include "engine/process/command.h"
#include "engine/run/queue/order.h"
#include "engine/run/queue/placement.h"
#include "tests/support/lab.h"
#include "tests/support/testing.h"

#include <random>

using namespace espalier;
using namespace espalier::test;

namespace {

constexpr std::int64_t gigabyte = 1'000'000'000;

void submit(Lab& lab, run::Queue& queue, const std::string& name, const std::string& device = "cpu",
            const std::string& more = "") {
    run::Launch launch =
        run::planStart(lab.registry, lab.recipe,
                       {name, device, changes("steps=1e9 toy.delay_ms=2 checkpoint.every_steps=0 " + more)});
    queue.submit(launch);
}

/// The first letter of each run's state.
std::string states(Lab& lab) {
    std::string letters;
    for (const history::Run& run : history::listRuns(lab.workspace)) {
        letters += history::stateName(run.state).front();
    }
    return letters;
}

} // namespace

class QueueTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void smallRunsShareASlotAndAreGathered() {
        Lab lab;
        lab.devices->present.push_back({"cuda:0", "Test GPU", 1 << 30, 1 << 30, 1});
        lab.registry.trainers[0].runsInSlot = [](const Settings& /*all*/, const std::string& /*path*/) {
            return 4;
        };
        run::Queue queue(lab.workspace, lab.registry);
        const auto submit = [&] {
            run::Launch launch = run::planStart(
                lab.registry, lab.recipe,
                {{}, "cuda:0", changes("steps=1e12 metrics.every_steps=1e9 checkpoint.every_steps=0")});
            queue.submit(launch);
        };
        const auto running = [&] {
            return std::ranges::count(history::listRuns(lab.workspace), history::RunState::Running,
                                      &history::Run::state);
        };
        {
            const std::shared_ptr<void> gathering = queue.gather();
            submit();
            submit();
            QTest::qWait(100);
            QCOMPARE(running(), 0);
        }
        QTRY_COMPARE_WITH_TIMEOUT(running(), 2, 60'000);
        for (int i = 0; i < 3; ++i) {
            submit();
        }
        QTRY_COMPARE_WITH_TIMEOUT(running(), 4, 60'000);
        QTest::qWait(100);
        QCOMPARE(running(), 4);
    }

    void aListenerThatThrowsStopsNoOtherRun() {
        Lab lab;
        run::Queue queue(lab.workspace, lab.registry,
                         [](const history::Run& /*run*/, const run::Outcome& /*outcome*/) {
                             throw std::runtime_error("deaf");
                         });
        for (const char* name : {"a", "b", "c"}) {
            submit(lab, queue, name, "cpu", "steps=20");
        }
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(1)));
        QCOMPARE(states(lab), "fff");
        QCOMPARE(lab.run("c").state, history::RunState::Finished);
    }

    void aFaultInTheQueueFailsTheWaitingRunsWithItsCause() {
        struct Flaky : FakeDevices {
            std::atomic<bool> broken = false;
            [[nodiscard]] std::vector<run::DeviceInfo> list() const override {
                return broken ? throw std::runtime_error("the driver has gone") : present;
            }
        };
        Lab lab;
        const auto devices = std::make_shared<Flaky>();
        lab.registry.devices = devices;
        run::Queue queue(lab.workspace, lab.registry);
        for (const char* name : {"a", "b", "c"}) {
            submit(lab, queue, name);
        }
        QTRY_VERIFY(lab.run("a").progress.step > 0 && lab.run("b").progress.step > 0);
        devices->broken = true;
        history::requestStop(lab.workspace, lab.run("a").id);
        QTRY_COMPARE(lab.run("c").state, history::RunState::Failed);
        VERIFY_CONTAINS(lab.run("c").note, "the driver has gone");
        QCOMPARE(lab.run("a").state, history::RunState::Stopped);
        QCOMPARE(lab.run("b").state, history::RunState::Running);
    }

    void runsWaitForASlotInOrder() {
        Lab lab;
        lab.devices->present.push_back({"cuda:0", "Card", gigabyte, gigabyte, 1});
        run::Queue queue(lab.workspace, lab.registry);
        for (const char* name : {"a", "b", "c", "d", "e"}) {
            submit(lab, queue, name);
        }
        submit(lab, queue, "gpu", "cuda:0");
        QTRY_COMPARE(states(lab), "rrqqqr");
        history::requestStop(lab.workspace, lab.run("c").id);
        history::requestStop(lab.workspace, lab.run("a").id);
        QTRY_COMPARE(states(lab), "srsrqr");
        QCOMPARE(lab.run("c").progress.step, 0);
    }

    void aRunTakesASlotForEachThreadAndIsNotOvertaken() {
        Lab lab;
        run::Queue queue(lab.workspace, lab.registry);
        submit(lab, queue, "one");
        submit(lab, queue, "wide", "cpu", "threads=8");
        submit(lab, queue, "later");
        QTRY_COMPARE(states(lab), "rqq");
        history::requestStop(lab.workspace, lab.run("one").id);
        QTRY_COMPARE(states(lab), "srq");
    }

    void runsSpreadOverEqualGpusBySlotsAndThenMemory() {
        Lab lab;
        lab.devices->present.push_back({"cuda:0", "Card", 4 * gigabyte, 8 * gigabyte, 2});
        lab.devices->present.push_back({"cuda:1", "Card", 6 * gigabyte, 8 * gigabyte, 2});
        lab.devices->present.push_back({"cuda:2", "Other card", gigabyte, 8 * gigabyte, 2});
        run::Queue queue(lab.workspace, lab.registry);
        std::string placed;
        for (const char* name : {"a", "b", "c", "named", "d", "e"}) {
            submit(lab, queue, name, std::string(name) == "named" ? "cuda:1" : "auto");
            placed += lab.run(name).head.device.back();
        }
        QCOMPARE(placed, "101100");
        QTRY_COMPARE(states(lab), "rrrqrq");
    }

    void aRunWaitsForMemoryThatOthersHoldButNotForWhatIsNeverThere() {
        Lab lab;
        lab.devices->present.push_back({"cuda:0", "Card", 20'000, 20'000, 4});
        run::Queue queue(lab.workspace, lab.registry);
        submit(lab, queue, "a", "cuda:0");
        // What the first has taken by now is not counted again.
        QTRY_VERIFY(lab.run("a").progress.step > 0);
        lab.devices->present.back().freeBytes = 12'000;
        submit(lab, queue, "b", "cuda:0");
        submit(lab, queue, "c", "cuda:0");
        submit(lab, queue, "huge", "cuda:0", "toy.weights=5000");
        QTRY_COMPARE(states(lab), "rrqq");
        history::requestStop(lab.workspace, lab.run("a").id);
        QTRY_COMPARE(states(lab), "srrq");
        history::requestStop(lab.workspace, lab.run("b").id);
        history::requestStop(lab.workspace, lab.run("c").id);
        QTRY_COMPARE(states(lab), "sssf");
        VERIFY_CONTAINS(lab.run("huge").note, "Out of memory");
    }

    void aGpuWithRoomBeatsAnIdleOneWithout() {
        const auto placed = [](double taken, double wanted) {
            const run::Ledger ledger{{{.claim = {{"1"}, 1, taken}}},
                                     {{"0", {2, 10, 10, 100}}, {"1", {2, 90, 90, 100}}}};
            return joined(run::placeAmong(ledger, {{"0"}, 1, wanted, {"0", "1"}}));
        };
        QCOMPARE(placed(30, 5), "0");
        QCOMPARE(placed(30, 50), "1");
        QCOMPARE(placed(80, 50), "1");
    }

    void aWaitingRunTakesTheEqualGpuThatComesFreeButNotOneThatOthersHaveFilled() {
        Lab lab;
        lab.devices->present.push_back({"cuda:0", "Card", 8 * gigabyte, 8 * gigabyte, 1});
        lab.devices->present.push_back({"cuda:1", "Card", 7 * gigabyte, 8 * gigabyte, 1});
        lab.devices->present.push_back({"cuda:2", "Card", gigabyte / 2, 8 * gigabyte, 1});
        run::Queue queue(lab.workspace, lab.registry);
        for (const char* name : {"a", "b", "c"}) {
            submit(lab, queue, name, "auto");
        }
        QTRY_COMPARE(states(lab), "rrq");
        QCOMPARE(lab.run("c").head.device, "cuda:0");
        QCOMPARE(joined(queue.choicesOf(lab.run("c").id), " "), "cuda:0 cuda:1 cuda:2");
        history::requestStop(lab.workspace, lab.run("b").id);
        QTRY_COMPARE(states(lab), "rsr");
        QCOMPARE(lab.run("c").head.device, "cuda:1");
    }

    void queuesThatNumberTheirGpusDifferentlyShareThem() {
        Lab lab;
        Lab other;
        const run::DeviceInfo gpu{.name = "cuda:0", .model = "Card", .freeBytes = gigabyte, .id = "the same"};
        lab.devices->present.push_back(gpu);
        other.devices->present.push_back(gpu);
        other.devices->present.back().name = "cuda:3";
        run::Queue queue(lab.workspace, lab.registry);
        run::Queue second(other.workspace, other.registry);
        submit(lab, queue, "a", "cuda:0");
        submit(other, second, "b", "cuda:3");
        QCOMPARE(run::positionOf(other.run("b")), 1);
        queue.setSlots({{"cuda:0", 2}});
        QTRY_COMPARE(states(lab) + states(other), "rr");
    }

    void aDisplacedRunKeepsItsBitsItsGoalAndItsPlace() {
        Lab lab;
        const std::string slow = "steps=1e9 toy.delay_ms=2 threads=2 checkpoint.every_steps=0";
        run::Queue queue(lab.workspace, lab.registry);
        run::Launch launch = lab.plan("long", slow, 5000);
        queue.submit(launch);
        submit(lab, queue, "patient", "cpu", "threads=2");
        submit(lab, queue, "urgent", "cpu", "threads=2");
        VERIFY_CONTAINS(run::runNow(lab.run("urgent").head.id, "urgent", [] { return false; }),
                        "front of the queue: long.");
        QTRY_COMPARE(states(lab), "qqr");
        QCOMPARE(run::positionOf(lab.run("long")), 1);
        history::requestStop(lab.workspace, lab.run("urgent").id);
        QTRY_COMPARE_WITH_TIMEOUT(states(lab), "srs", 60'000);
        history::requestStop(lab.workspace, lab.run("patient").id);
        lab.start("straight", slow + " toy.delay_ms=0", 5000);
        QCOMPARE(lab.digest("long@5000"), lab.digest("straight@5000"));
        QCOMPARE(lab.metrics("long"), lab.metrics("straight"));
        QCOMPARE(history::lineageOf(lab.catalog(), lab.run("long")).size(), 2U);
    }

    void aRunThatHasGivenWayInVainGoesOn() {
        run::Ledger ledger{
            .runs = {{.name = "declined", .claim = {{"cpu"}}, .training = true, .stays = "edited"},
                     {.name = "wide", .claim = {{"cpu"}, 2}, .urgent = true},
                     {.name = "saved", .claim = {{"cpu"}}, .displaced = true},
                     {.name = "patient", .claim = {{"cpu"}}}},
            .devices = {{"cpu", {2}}}};
        const std::vector<std::size_t> admitted = run::admit(ledger, [](std::int64_t) { return false; });
        QCOMPARE(admitted.size(), 1U);
        QCOMPARE(ledger.runs[admitted.front()].name, "saved");
        QCOMPARE(ledger.runs[2].name, "wide");
    }

    void aReservationEndsAlthoughTheFileCouldNotBeWrittenAtFirst() {
        Lab lab;
        run::Queue queue(lab.workspace, lab.registry);
        submit(lab, queue, "last");
        const Path obstacle = Path(process::variable("ESPALIER_QUEUE")) / "ledger-2.new";
        std::filesystem::create_directories(obstacle / "full");
        queue.stopAll();
        QVERIFY(queue.waitUntilIdle(std::chrono::minutes(1)));
        run::LedgerFile other = run::LedgerFile::shared();
        QCOMPARE(other.read().runs.size(), 1U);
        std::filesystem::remove_all(obstacle);
        QTRY_VERIFY(other.read().runs.empty());
    }

    void noDeviceIsOverbookedAndNoWideRunStarves() {
        const std::vector<std::string> gpus = {"0", "1", "2", "3"};
        for (unsigned seed = 0; seed < 200; ++seed) {
            std::mt19937 draw(seed);
            run::Ledger ledger;
            for (const std::string& gpu : gpus) {
                ledger.devices[gpu] = {2, 100, 100, 100};
            }
            const auto add = [&](const std::string& name, std::size_t count) {
                ledger.runs.push_back({.name = name,
                                       .claim = {{gpus.begin(), gpus.begin() + static_cast<int>(count)},
                                                 1,
                                                 10 * static_cast<double>(draw() % 9),
                                                 gpus}});
            };
            // In each round, the oldest run ends and two small ones come. At most twenty are ahead of the
            // wide one.
            bool trained = false;
            for (int round = 0; round < 32; ++round) {
                add(round == 10 ? "wide" : "", round == 10 ? 2 + draw() % 3 : 1);
                add("", 1);
                for (const std::size_t place : run::admit(ledger, [](std::int64_t) { return false; })) {
                    ledger.runs[place].training = true;
                    trained |= ledger.runs[place].name == "wide";
                }
                std::map<std::string, std::pair<int, double>> loads;
                for (const run::Reservation& each : ledger.runs) {
                    for (const std::string& gpu :
                         each.training ? each.claim.devices : std::vector<std::string>()) {
                        ++loads[gpu].first;
                        loads[gpu].second += each.claim.bytes;
                        QVERIFY(loads[gpu].first <= 2 && loads[gpu].second <= 100);
                    }
                }
                ledger.runs.erase(std::ranges::find(ledger.runs, true, &run::Reservation::training));
            }
            QVERIFY2(trained, std::to_string(seed).c_str());
        }
    }

    void endingTheQueueSavesAndStopsAll() {
        Lab lab;
        {
            run::Queue queue(lab.workspace, lab.registry);
            for (const char* name : {"a", "b", "waiting"}) {
                submit(lab, queue, name);
            }
            QTRY_VERIFY(lab.run("a").progress.step > 0 && lab.run("b").progress.step > 0);
        }
        QCOMPARE(states(lab), "sss");
        QCOMPARE(lab.steps("a"), Steps({lab.run("a").progress.step}));
        QCOMPARE(lab.resume("waiting", "", 20).progress.step, 20);
        VERIFY_CONTAINS(lab.notices.at(0), "starts again from step 0");
    }

    void autoTakesTheGpuWithTheMostFreeMemory() {
        FakeDevices devices;
        QCOMPARE(run::chooseDevice(devices, "auto", false).name, "cpu");
        VERIFY_REFUSED("no device 'cuda:0' here. The test has none. Choose from auto, cpu.",
                       run::chooseDevice(devices, "cuda:0", false));
        devices.present.insert(
            devices.present.end(),
            {{"cuda:0", "A", 2 * gigabyte}, {"cuda:1", "B", 9 * gigabyte}, {"cuda:2", "A", 5 * gigabyte}});
        QCOMPARE(run::chooseDevice(devices, "auto", false).name, "cuda:1");
        QCOMPARE(run::chooseDevice(devices, "auto", true).name, "cpu");
        QCOMPARE(run::chooseDevice(devices, "cuda:0", true).name, "cuda:0");
        VERIFY_REFUSED("Choose from auto, cpu, cuda:0, cuda:1, cuda:2",
                       run::chooseDevice(devices, "cuda:3", false));
    }

    void aResumeKeepsItsKindOfDevice() {
        Lab lab;
        lab.start("on cpu", "", 100);
        lab.devices->present.push_back({"cuda:0", "A", gigabyte});
        QCOMPARE(lab.start("on gpu", "", 100).head.device, "cuda:0");
        lab.devices->present.push_back({"cuda:1", "B", 9 * gigabyte});
        QCOMPARE(lab.resume("on cpu", "", 200).head.device, "cpu");
        QCOMPARE(lab.resume("on gpu", "", 200).head.device, "cuda:0");
        lab.devices->present.resize(1);
        const history::Run moved = lab.resume("on gpu");
        QCOMPARE(moved.head.device + ": " + moved.head.inexact, "cpu: gpu was A and is now none");
    }
};

ESPALIER_SUITE(QueueTest)
#include "queue_test.moc"
