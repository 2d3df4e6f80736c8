#include "engine/envs/environments.h"

#include "engine/devices/accelerator.h"

#include <ATen/ops/zeros.h>

namespace espalier::envs {

dynamics::StepOutcome Trajectory::row(std::int64_t index) const {
    // A wrong address on a GPU would take every run in the process down, so it is ruled out here.
    TORCH_CHECK(index >= 0 && index < reward.size(0), "The trajectory has no such row.");
    const dynamics::StepOutcome first{reached.data_ptr<float>(),      reward.data_ptr<float>(),
                                      terminated.data_ptr<bool>(),    ended.data_ptr<bool>(),
                                      returnSoFar.data_ptr<double>(), lengthSoFar.data_ptr<std::int32_t>()};
    return first.after(index * reward.size(1), reached.size(2));
}

void Trajectory::copyRow(std::int64_t index, const Trajectory& from) const {
    for (const auto part : {&Trajectory::reached, &Trajectory::reward, &Trajectory::terminated,
                            &Trajectory::ended, &Trajectory::returnSoFar, &Trajectory::lengthSoFar}) {
        (this->*part)[index].copy_((from.*part)[0]);
    }
}

Trajectory emptyTrajectory(const EnvironmentSpec& spec, std::int64_t steps, std::int64_t count,
                           at::Device device) {
    const at::Tensor reached =
        at::zeros({steps, count, spec.observationSize}, at::device(device).dtype(at::kFloat));
    const auto column = [&](at::ScalarType type) { return reached.new_zeros({steps, count}, type); };
    return {reached,           column(at::kFloat),  column(at::kBool),
            column(at::kBool), column(at::kDouble), column(at::kInt)};
}

Environments::Environments(EnvironmentSpec spec, std::int64_t count, RandomStream starts,
                           std::int64_t counter, at::Device device)
    : spec_(std::move(spec)), starts_(starts),
      state_(at::zeros({count, spec_.stateSize}, at::device(device).dtype(at::kDouble))),
      episodeReturn_(state_.new_zeros({count})), episodeLength_(state_.new_zeros({count}, at::kInt)),
      observation_(state_.new_zeros({count, spec_.observationSize}, at::kFloat)) {
    devices::launch(device, batch({counter}));
}

void Environments::track(run::StateRegistry& state, const std::string& prefix) const {
    nn::trackTensor(state, prefix + "state", state_);
    nn::trackTensor(state, prefix + "episode_return", episodeReturn_);
    nn::trackTensor(state, prefix + "episode_length", episodeLength_);
    nn::trackTensor(state, prefix + "observation", observation_);
}

Trajectory Environments::emptyTrajectory(std::int64_t steps) const {
    return envs::emptyTrajectory(spec_, steps, state_.size(0), state_.device());
}

dynamics::BatchStep Environments::batch(Counter counter) const {
    return {.kind = spec_.kind,
            .count = state_.size(0),
            .starts = starts_,
            .counter = counter,
            .state = state_.data_ptr<double>(),
            .episodeReturn = episodeReturn_.data_ptr<double>(),
            .episodeLength = episodeLength_.data_ptr<std::int32_t>(),
            .observation = observation_.data_ptr<float>()};
}

dynamics::BatchStep Environments::stepper(const float* actions, Counter counter, const Trajectory& into,
                                          std::int64_t row) const {
    dynamics::BatchStep step = batch(counter);
    TORCH_CHECK(into.reward.size(1) == step.count, "The trajectory does not fit the environments.");
    step.action = actions;
    step.out = into.row(row);
    return step;
}

void Environments::step(const at::Tensor& actions, Counter counter, const Trajectory& into, std::int64_t row,
                        const at::Tensor& held) {
    TORCH_CHECK(actions.device() == state_.device() && actions.numel() == state_.size(0),
                "The actions do not fit the environments.");
    const at::Tensor values =
        actions.scalar_type() == at::kFloat ? actions.contiguous() : actions.to(at::kFloat).contiguous();
    dynamics::BatchStep kernel = stepper(values.data_ptr<float>(), counter, into, row);
    kernel.held = held.defined() ? held.const_data_ptr<bool>() : nullptr;
    devices::launch(state_.device(), kernel);
}

} // namespace espalier::envs
