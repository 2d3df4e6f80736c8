// How soon the next run begins when a slot comes free. docs/performance.md has the figures.
#include "tests/support/lab.h"

#include <algorithm>
#include <cstdio>

namespace espalier::test {
namespace {

using Clock = std::chrono::steady_clock;

double millisecondsSince(Clock::time_point then) {
    return std::chrono::duration<double, std::milli>(Clock::now() - then).count();
}

/// Two workspaces take turns, so each slot passes from one queue to the other through the ledger's file.
double measure(int waiting) {
    constexpr int turns = 40;
    std::array<Lab, 2> labs;
    std::array<run::Queue, 2> queues = {run::Queue(labs[0].workspace, labs[0].registry),
                                        run::Queue(labs[1].workspace, labs[1].registry)};
    std::vector<RunId> runs;
    const Clock::time_point began = Clock::now();
    for (int i = 0; i <= waiting + turns; ++i) {
        run::Launch launch =
            labs.at(i % 2).plan("", "steps=1e9 toy.delay_ms=2 threads=2 checkpoint.every_steps=0");
        launch.run.name = "run " + std::to_string(i);
        runs.push_back(queues.at(i % 2).submit(launch).id);
    }
    const double submitting = millisecondsSince(began) / static_cast<double>(runs.size());
    const auto await = [&](int i, history::RunState state) {
        while (history::readRun(labs.at(i % 2).workspace, runs[i]).state != state) {
            std::this_thread::sleep_for(std::chrono::microseconds(500));
        }
    };
    std::vector<double> gaps;
    for (int i = 0; i < turns; ++i) {
        await(i, history::RunState::Running);
        history::requestStop(labs.at(i % 2).workspace, runs[i]);
        await(i, history::RunState::Stopped);
        const Clock::time_point free = Clock::now();
        await(i + 1, history::RunState::Running);
        gaps.push_back(millisecondsSince(free));
    }
    std::ranges::sort(gaps);
    std::printf(
        "%d waiting: the next run trains after %.0f ms at the median and %.0f ms at most; target 100. "
        "A submission takes %.1f ms\n",
        waiting, gaps[turns / 2], gaps.back(), submitting);
    return gaps[turns / 2];
}

} // namespace
} // namespace espalier::test

// NOLINTNEXTLINE(bugprone-exception-escape): a failure is to end the benchmark with its message.
int main() {
    const espalier::test::TemporaryFolder folder;
    setenv("ESPALIER_QUEUE", (folder / "queue").c_str(), 1);
    const double few = espalier::test::measure(10);
    std::printf("ratio of the medians: %.2f\n", espalier::test::measure(1000) / few);
}
