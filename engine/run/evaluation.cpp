#include "engine/run/evaluation.h"

#include "engine/core/error.h"
#include "engine/history/checkpoint_data.h"
#include "engine/history/runs.h"
#include "engine/run/code_path.h"
#include "engine/run/learner.h"
#include "engine/run/observer.h"

#include <cmath>

namespace espalier {
namespace {

Spread spreadOf(const std::vector<double>& values) {
    Sum sum;
    for (const double value : values) {
        sum.add(value);
    }
    const double mean = pointOf(sum, {}).mean;
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    return {mean, sum.count > 1 ? std::sqrt(squares / static_cast<double>(sum.count - 1)) : 0, sum.min,
            sum.max, sum.count};
}

} // namespace

std::map<std::string, Spread> evaluateCheckpoint(Workspace& workspace, const Platform& platform,
                                                 const Run& run, const Checkpoint& checkpoint,
                                                 const LaunchOptions& options) {
    Run then = run;
    then.head = lineTo(workspace.catalog(), checkpoint.segment, checkpoint.step()).back().segment;
    then.progress = checkpoint.progress;
    const Description description =
        describeGoingOn(workspace, platform, then, checkpoint, Going::ByFork, options);
    if (!description.failure.empty()) {
        throw Error(Fault::Work, description.failure);
    }
    const TrainerType& type = description.type;
    then.settings = type.schema.resolve(description.base.with(description.changes));

    const DeviceInfo device = deviceLike(*platform.devices, then.head.fingerprint);
    Learner learner(platform, type, then.settings, device.name, pathLike(type, then.head, device));
    CheckpointReader reader(workspace, checkpoint.id);
    learner.state.restore(reader);
    Host host{workspace, type, then};
    learner.trainer->begin(host, &reader);

    std::map<std::string, Spread> result;
    for (const auto& [key, values] :
         learner.trainer->evaluate(checkpoint.step(), then.settings.integer("eval.episodes"))) {
        result[key] = spreadOf(values);
    }
    if (result.empty()) {
        refuse("'%1' has nothing to evaluate. A script gives its function to run.evaluation().", run.name);
    }
    return result;
}

Episode playCheckpoint(Workspace& workspace, const Platform& platform, const Id& run, const Id& checkpoint,
                       std::int64_t seed) {
    const TrainerType& type = platform.trainer(readRun(workspace, run).trainer);
    if (!type.policy) {
        refuse("The trainer '%1' has no policy to watch.", type.name);
    }
    CheckpointReader reader(workspace, checkpoint);
    const Segment segment =
        lineTo(workspace.catalog(), reader.checkpoint().segment, reader.checkpoint().step()).back().segment;
    Learner learner(platform, type,
                    type.schema.resolve(segment.settings.with({{"threads", std::int64_t{1}}})), "cpu",
                    pathLike(type, segment, {.name = "cpu"}));
    learner.state.restore(reader);
    return learner.trainer->play(seed);
}

} // namespace espalier
