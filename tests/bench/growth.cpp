// How costs grow with ten times the history. docs/performance.md has the figures.
#include "engine/sweep/sweeper.h"
#include "tests/support/lab.h"

#include <cstdio>
#include <ctime>

namespace espalier::test {
namespace {

/// Prints the processor time and the elapsed time of the work at two sizes.
void compare(const char* what, std::int64_t size, const std::function<void(Lab&, std::int64_t)>& work) {
    const auto cost = [&](std::int64_t count) {
        Lab lab;
        const std::clock_t processor = std::clock();
        const auto began = std::chrono::steady_clock::now();
        work(lab, count);
        return std::pair(static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC,
                         std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    };
    std::array small = {cost(size / 10), cost(size / 10), cost(size / 10)};
    std::ranges::sort(small);
    const auto [processor, elapsed] = cost(size);
    std::printf("%ld %s: %.1f s, %.1f times a tenth of that; processor time %.1f s, %.1f times; target 12\n",
                size, what, elapsed, elapsed / small[1].second, processor, processor / small[1].first);
    std::fflush(stdout);
}

void keep(Lab& lab, std::int64_t count, const std::string& policy) {
    lab.start("run", "checkpoint.every_steps=10 eval.every_steps=10 checkpoint.keep_best=1 steps=" +
                         std::to_string(10 * count) + " " + policy);
}

void resume(Lab& lab, std::int64_t count) {
    lab.start("run", "steps=1M eval.every_steps=10 checkpoint.keep_last=3 checkpoint.keep_best=1", 10);
    for (std::int64_t done = 1; done <= count; ++done) {
        lab.resume("run", "", 10 * (done + 1));
    }
}

void evolve(Lab& lab, std::int64_t generations) {
    Recipe recipe = lab.recipe;
    recipe.settings =
        recipe.settings.with(changes("checkpoint.keep_last=3 steps=" + std::to_string(100 * generations)));
    const sweep::Space space = {{.key = "toy.rate", .min = 0.1, .max = 10, .log = true}};
    sweep::openSweep(
        lab.workspace,
        sweep::planSweep(lab.registry, {recipe, changes("method=pbt runs=2 every_steps=100"), space}, {}),
        "s");
    run::Queue queue(lab.workspace, lab.registry);
    if (const sweep::Sweep ended = sweep::runSweep(lab.workspace, lab.registry, queue, "s", {});
        ended.state != history::RunState::Finished) {
        throw std::runtime_error(ended.note);
    }
}

} // namespace
} // namespace espalier::test

// NOLINTNEXTLINE(bugprone-exception-escape): a failure is to end the benchmark with its message.
int main() {
    using namespace espalier::test;
    compare("checkpoints, kept as the last", 5000,
            [](Lab& lab, std::int64_t count) { keep(lab, count, "checkpoint.keep_last=5000"); });
    compare("checkpoints, kept as milestones", 5000, [](Lab& lab, std::int64_t count) {
        keep(lab, count, "checkpoint.keep_last=3 checkpoint.keep_every_steps=10");
    });
    compare("resumes", 500, resume);
    compare("generations of two members", 500, evolve);
}
