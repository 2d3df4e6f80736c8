#include "engine/run/reproduce/evaluation.h"

#include "engine/core/error.h"
#include "engine/history/checkpoints/checkpoint_data.h"
#include "engine/history/runs/runs.h"
#include "engine/run/api/code_path.h"
#include "engine/run/api/common_settings.h"
#include "engine/run/api/data_findings.h"
#include "engine/run/loop/learner.h"
#include "engine/run/loop/observer.h"

#include <cmath>

namespace espalier::run {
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

/// A trainer that is restored from a checkpoint only to evaluate or to play.
class Revived {
public:
    Revived(history::Workspace& workspace, const Registry& registry, const history::Run& run,
            const history::Checkpoint& checkpoint, LaunchOptions options)
        : then_(runAt(workspace, run, checkpoint)),
          description_(probeContinuation(workspace, registry, then_, checkpoint, Continuation::Fork,
                                         idle(options, run, then_.head))),
          context_{.workspace = workspace,
                   .type = description_.type,
                   .run = then_,
                   .standby = description_.standby} {
        if (description_.objection) {
            throw Error(*description_.objection);
        }
        if (!description_.failure.empty()) {
            throw Error(Fault::Work, description_.failure);
        }
        const TrainerType& type = description_.type;
        then_.settings = type.schema.resolve(description_.base.with(description_.changes));
        const DeviceInfo device =
            options.device.empty()
                ? deviceLike(*registry.devices, then_.head.fingerprint, !type.capabilities.inProcess)
                : chooseDevice(*registry.devices, options.device, false, !type.capabilities.inProcess);
        learner_ = std::make_unique<Learner>(
            registry, type, type.forViewing ? type.forViewing(then_.settings) : then_.settings, device.name,
            pathLike(type, then_.head, device));
        history::CheckpointReader reader(workspace, checkpoint.id);
        learner_->state.restore(reader, type.forViewing ? "replay/" : "");
        learner_->trainer->begin(context_, &reader);
    }

    [[nodiscard]] const Trainer& trainer() const { return *learner_->trainer; }
    [[nodiscard]] const Settings& settings() const { return then_.settings; }
    [[nodiscard]] const std::string& inexact() const { return description_.inexact; }

private:
    static const LaunchOptions& idle(LaunchOptions& options, const history::Run& run,
                                     const history::Segment& segment) {
        options.changes = movedData(run, segment).with(options.changes);
        options.trains = false;
        options.keepsProcess = true;
        return options;
    }

    static history::Run runAt(history::Workspace& workspace, history::Run run,
                              const history::Checkpoint& checkpoint) {
        run.head =
            history::lineageTo(workspace.catalog(), checkpoint.segment, checkpoint.step()).back().segment;
        run.progress = checkpoint.progress;
        return run;
    }

    history::Run then_;
    ProbeResult description_;
    TrainerContext context_;
    std::unique_ptr<Learner> learner_;
};

} // namespace

std::map<std::string, Spread> evaluateCheckpoint(history::Workspace& workspace, const Registry& registry,
                                                 const history::Run& run,
                                                 const history::Checkpoint& checkpoint,
                                                 const LaunchOptions& options, std::string* notice) {
    const Revived revived(workspace, registry, run, checkpoint, options);
    if (notice != nullptr && !revived.inexact().empty()) {
        *notice = i18n("This may differ from the evaluation in training: %1.", revived.inexact());
    }
    std::map<std::string, Spread> result;
    for (const auto& [key, values] :
         revived.trainer().evaluate(checkpoint.step(), episodesIn(revived.settings()))) {
        result[key] = spreadOf(values);
    }
    if (result.empty()) {
        throwInvalid("'%1' has nothing to evaluate. A script gives its function to run.evaluation().",
                     run.name);
    }
    return result;
}

Episode playCheckpoint(history::Workspace& workspace, const Registry& registry, const RunId& run,
                       const CheckpointId& checkpoint, const Viewing& viewing) {
    const history::Run found = history::readRun(workspace, run);
    const TrainerType& type = registry.trainer(found.trainer);
    if (!type.policy) {
        throwInvalid("The trainer '%1' has no policy to watch.", type.name);
    }
    return Revived(workspace, registry, found, history::requireData(workspace.catalog(), checkpoint),
                   {.device = "cpu", .changes = {{"threads", std::int64_t{1}}}})
        .trainer()
        .play(viewing);
}

} // namespace espalier::run
