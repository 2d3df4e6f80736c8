#include "engine/run/evaluation.h"

#include "engine/history/checkpoint_data.h"
#include "engine/run/loop.h"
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
                                                 const Settings& changes) {
    const TrainerType& type = platform.trainer(run.trainer);
    const Segment segment = lineTo(workspace.catalog(), checkpoint.segment, checkpoint.step()).back().segment;
    const Settings settings = type.schema.resolve(
        segment.settings.with(type.schema.only(Change::Anytime, run.settings)).with(changes));

    Learner learner(platform, type, settings, deviceLike(*platform.devices, segment.fingerprint).name);
    CheckpointReader reader(workspace, checkpoint.id);
    learner.state.restore(reader);

    std::map<std::string, Spread> result;
    for (const auto& [key, values] :
         learner.trainer->evaluate(checkpoint.step(), settings.integer("eval.episodes"))) {
        result[key] = spreadOf(values);
    }
    return result;
}

} // namespace espalier
