#include "engine/tasks/environments.h"

#include "engine/devices/accelerator.h"

#include <ATen/ops/zeros.h>

namespace espalier {

Environments::Environments(EnvironmentSpec spec, std::int64_t count, RandomStream starts,
                           std::int64_t counter, at::Device device)
    : spec_(std::move(spec)), starts_(starts),
      state_(at::zeros({count, spec_.stateSize}, at::device(device).dtype(at::kDouble))),
      episodeReturn_(state_.new_zeros({count})), episodeLength_(state_.new_zeros({count}, at::kInt)),
      observation_(state_.new_zeros({count, spec_.observationSize}, at::kFloat)) {
    launch(device, batch({counter}));
}

void Environments::track(StateRegistry& state, const std::string& prefix) const {
    trackTensor(state, prefix + "state", state_);
    trackTensor(state, prefix + "episode_return", episodeReturn_);
    trackTensor(state, prefix + "episode_length", episodeLength_);
    trackTensor(state, prefix + "observation", observation_);
}

Trajectory Environments::emptyTrajectory(std::int64_t steps) const {
    const std::int64_t count = state_.size(0);
    const auto column = [&](at::ScalarType type) { return state_.new_zeros({steps, count}, type); };
    return {observation_.new_zeros({steps, count, spec_.observationSize}),
            column(at::kFloat),
            column(at::kBool),
            column(at::kBool),
            column(at::kDouble),
            column(at::kInt)};
}

BatchStep Environments::batch(Counter counter) const {
    return {.kind = spec_.kind,
            .count = state_.size(0),
            .starts = starts_,
            .counter = counter,
            .state = state_.data_ptr<double>(),
            .episodeReturn = episodeReturn_.data_ptr<double>(),
            .episodeLength = episodeLength_.data_ptr<std::int32_t>(),
            .observation = observation_.data_ptr<float>()};
}

BatchStep Environments::stepper(const float* actions, Counter counter, const Trajectory& into,
                                std::int64_t row) const {
    BatchStep step = batch(counter);
    // A wrong address on a GPU would take every run in the process down, so it is ruled out here.
    TORCH_CHECK(row >= 0 && row < into.reward.size(0) && into.reward.size(1) == step.count,
                "The trajectory has no such row.");
    step.action = actions;
    step.reached = into.reached.data_ptr<float>();
    step.reward = into.reward.data_ptr<float>();
    step.terminated = into.terminated.data_ptr<bool>();
    step.ended = into.ended.data_ptr<bool>();
    step.returnSoFar = into.returnSoFar.data_ptr<double>();
    step.lengthSoFar = into.lengthSoFar.data_ptr<std::int32_t>();
    step.skipRows(row, spec_.observationSize);
    return step;
}

void Environments::step(const at::Tensor& actions, Counter counter, const Trajectory& into,
                        std::int64_t row) {
    TORCH_CHECK(actions.device() == state_.device() && actions.numel() == state_.size(0),
                "The actions do not fit the environments.");
    const at::Tensor values = actions.to(at::kFloat).contiguous();
    launch(state_.device(), stepper(values.data_ptr<float>(), counter, into, row));
}

} // namespace espalier
