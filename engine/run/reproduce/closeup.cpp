#include "engine/run/reproduce/closeup.h"

#include "engine/core/error.h"
#include "engine/core/version.h"
#include "engine/history/runs/runs.h"
#include "engine/history/series/metrics.h"
#include "engine/run/api/common_settings.h"

#include <algorithm>
#include <cmath>

namespace espalier::run {
namespace {

constexpr std::size_t mostPoints = 2'000'000;

template <class Real>
double normOf(const store::Snapshot::Array& array) {
    double squares = 0;
    for (const Bytes block : array.blocks) {
        for (ByteReader in(textOf(block)); in.left() > 0;) {
            squares += std::pow(static_cast<double>(in.take<Real>()), 2);
        }
    }
    return std::sqrt(squares);
}

class Recorder {
public:
    void record(Learner& learner) {
        const history::Progress& at = learner.progress;
        for (const auto& [key, sum] : learner.trainer->closeWindow().sums()) {
            add(key, sum, at);
        }
        learner.trainer->catchUp();
        std::vector<std::string> broken;
        for (StateRegistry* arrays : {&learner.gradients, &learner.state}) {
            const bool gradients = arrays == &learner.gradients;
            arrays->capture(snapshot_);
            for (const store::Snapshot::Array& array : snapshot_.arrays) {
                const std::string& name = array.info.name;
                if (array.mustBeFinite && !std::ranges::all_of(array.blocks, [&](Bytes block) {
                        return store::allFinite(array.info.type, block);
                    })) {
                    broken.push_back(gradients ? i18n("the gradient of %1", name) : name);
                }
                if (name.starts_with("model/") && array.info.type <= store::ElementType::F64) {
                    Sum sum;
                    sum.add(array.info.type == store::ElementType::F32 ? normOf<float>(array)
                                                                       : normOf<double>(array));
                    add((gradients ? "gradient_norm" : "weight_norm") + name.substr(name.find('/')), sum, at);
                }
            }
        }
        if (!broken.empty()) {
            finding = broken.size() == 1
                          ? i18n("In the iteration that ends at step %1, %2 is the first to turn non-finite.",
                                 at.step, broken.front())
                          : i18n("In the iteration that ends at step %1, %2 is the first to turn non-finite, "
                                 "with %3 more.",
                                 at.step, broken.front(), broken.size() - 1);
        } else if (points.size() > mostPoints) {
            finding = i18n("It stops at step %1, after %2 points. Choose a shorter range for the rest.",
                           at.step, mostPoints);
        }
    }

    std::vector<history::KeyedPoint> points;
    std::string finding; ///< Why the recording ends early; empty while it goes on.

private:
    void add(const std::string& key, const Sum& sum, const history::Progress& at) {
        if (sum.count > 0) {
            points.push_back({key, pointOf(sum, at)});
        }
    }

    store::Snapshot snapshot_;
};

} // namespace

TrainerType closeupType() {
    return {.name = std::string(closeupTrainer),
            .schema = withCommonSettings(
                {{"source.run", "Replay of", std::string(), "The run that was replayed."}}, {}, {}),
            .capabilities = {.logsImages = true}};
}

ReproductionPlan planCloseup(history::Workspace& workspace, const Registry& registry, const history::Run& run,
                             std::int64_t from, std::int64_t to) {
    ReproductionPlan plan = planReproduction(workspace, registry, run, from);
    if (to <= from || from == run.progress.step) {
        throwInvalid("There is nothing between step %1 and step %2.", from, std::min(to, run.progress.step));
    }
    const ReproductionPlan end = planReproduction(workspace, registry, run, std::min(to, run.progress.step));
    plan.step = end.step;
    plan.until = end.until;
    plan.from = end.fromStep() < plan.fromStep() ? end.from : plan.from;
    plan.seconds = run.progress.seconds * static_cast<double>(plan.until - plan.fromStep()) /
                   static_cast<double>(run.progress.step);
    return plan;
}

history::Run lookCloser(history::Workspace& workspace, const Registry& registry, const ReproductionPlan& plan,
                        std::int64_t from, const std::string& name, const ProgressCallbacks& callbacks) {
    history::Catalog& catalog = workspace.catalog();
    if (!name.empty()) {
        history::requireFreeName(catalog, name);
    }
    Reproducer reproducer(workspace, registry, plan.run, plan.from, plan.until, callbacks,
                          Reproducer::Detail::EachIteration);
    reproducer.runTo(from);
    Recorder before;
    before.record(reproducer.learner());
    if (!before.finding.empty()) {
        throwInvalid("The state is non-finite already at step %1. Begin the range earlier.",
                     reproducer.progress().step);
    }
    Recorder recorder;
    while (reproducer.progress().step < plan.step && recorder.finding.empty()) {
        reproducer.runTo(reproducer.progress().step + 1);
        recorder.record(reproducer.learner());
    }
    const history::Progress end = reproducer.progress();
    reproducer.runTo(plan.until > plan.step ? plan.until : 0);
    reproducer.requireAgreement();

    const Settings settings = closeupType().schema.resolve(
        {{"steps", std::max<std::int64_t>(end.step, 1)},
         {"source.run", plan.run.name},
         {"checkpoint.best_metric", plan.run.settings.value("checkpoint.best_metric")}});
    history::Run run{
        .id = newId(),
        .name = name,
        .trainer = closeupType().name,
        .recipe = plan.run.recipe,
        .head = {.id = newId(), .settings = settings, .build = std::string(version()), .created = wallTime()},
        .settings = settings,
        .state = history::RunState::Finished,
        .note = recorder.finding,
        .progress = end,
        .created = wallTime()};
    catalog.write(history::Catalog::Durable::Yes, [&] {
        run.name = name.empty() ? history::freeName(catalog, plan.run.name + "-closeup") : name;
        history::requireFreeName(catalog, run.name);
        history::insertPoints(catalog, run.head.id, recorder.points);
        history::insertRun(catalog, run);
    });
    return run;
}

} // namespace espalier::run
