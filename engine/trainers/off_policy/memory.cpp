#include "engine/trainers/off_policy/memory.h"

#include "engine/core/error.h"
#include "engine/devices/accelerator.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/stack.h>

namespace espalier::trainers {

ReplayMemory::ReplayMemory(const envs::EnvironmentSpec& spec, std::int64_t capacity, std::int64_t stride,
                           bool prioritized, at::Device device)
    : stride_(stride), capacity_(capacity / stride * stride),
      observations_(at::empty({capacity_, 2, spec.observationSize},
                              at::device(device).dtype(spec.onlyPictures() ? at::kByte : at::kFloat))),
      steps_(observations_.new_empty({capacity_, devices::PickTransitions::Action + spec.actionSize()},
                                     at::kFloat)),
      addedOnDevice_(steps_.new_zeros({}, at::kLong)) {
    if (prioritized) {
        tree_ = steps_.new_zeros(
            {2 * static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(capacity_)))});
        largest_ = steps_.new_ones({});
    }
}

double ReplayMemory::bytesFor(const envs::EnvironmentSpec& spec, double capacity, bool prioritized) {
    return capacity * static_cast<double>(2 * spec.observationSize * (spec.onlyPictures() ? 1 : 4) +
                                          4 * (devices::PickTransitions::Action + spec.actionSize()) +
                                          (prioritized ? 16 : 0));
}

void ReplayMemory::track(run::StateRegistry& state) {
    state.add("replay/added", added_);
    for (const auto& [name, rows] :
         {std::pair{"replay/observations", observations_}, {"replay/steps", steps_}}) {
        marks_.emplace_back(&nn::trackRows(state, name, rows, size_), rows.stride(0) * rows.element_size());
    }
    if (tree_.defined()) {
        priorityMarks_ =
            &nn::trackRows(state, "replay/priorities", tree_.narrow(0, tree_.numel() / 2, capacity_), size_);
        nn::trackTensor(state, "replay/largest_priority", largest_);
    }
}

void ReplayMemory::restored() {
    if (size_ != std::min(added_, capacity_) || added_ % stride_ != 0) {
        fail(Fault::Work, "The checkpoint's replay memory holds %1 transitions, but counts %2.", size_,
             added_);
    }
    addedOnDevice_.fill_(added_);
    for (std::int64_t level = tree_.defined() ? tree_.numel() / 4 : 0; level > 0; level /= 2) {
        const at::Tensor pairs = tree_.narrow(0, 2 * level, 2 * level).view({level, 2});
        tree_.narrow(0, level, level).copy_(pairs.select(1, 0).add(pairs.select(1, 1)));
    }
}

void ReplayMemory::add(const Experience& experience) {
    const auto column = [](const at::Tensor& values) { return values.to(at::kFloat).unsqueeze(1); };
    const at::Tensor steps = at::cat({column(experience.rewards), column(experience.terminated),
                                      column(experience.ended), experience.actions},
                                     1);
    const at::Tensor pairs =
        at::stack({experience.observations, experience.reached}, 1).to(observations_.scalar_type());
    for (std::int64_t done = 0; done < steps.size(0);) {
        const std::int64_t slot = added_ % capacity_;
        const std::int64_t count = std::min(steps.size(0) - done, capacity_ - slot);
        observations_.narrow(0, slot, count).copy_(pairs.narrow(0, done, count));
        steps_.narrow(0, slot, count).copy_(steps.narrow(0, done, count));
        for (const auto& [marks, bytes] : marks_) {
            marks->mark(slot * bytes, count * bytes);
        }
        done += count;
        added_ += count;
        size_ = std::min(added_, capacity_);
        if (tree_.defined()) {
            setPriorities(count, nullptr, slot, nullptr);
        }
    }
    addedOnDevice_.fill_(added_);
    markPriorities();
}

void ReplayMemory::endEpisodes() {
    if (size_ > 0) {
        const std::int64_t slot = (added_ - stride_) % capacity_;
        steps_.narrow(0, slot, stride_).select(1, devices::PickTransitions::Ended).fill_(1);
        const auto& [marks, bytes] = marks_.back();
        marks->mark(slot * bytes, stride_ * bytes);
    }
}

ReplayBatch ReplayMemory::sample(const RandomStream& random, Counter counter, const Draw& draw) const {
    TORCH_CHECK(size_ > 0, "The replay memory is empty.");
    const at::Tensor slots = steps_.new_empty({2, draw.count}, at::kLong);
    const at::Tensor sums = steps_.new_empty({2, draw.count});
    const bool prioritized = tree_.defined();
    devices::launch(steps_.device(),
                    devices::PickTransitions{
                        draw.count, random, counter, steps_.const_data_ptr<float>(), steps_.size(1),
                        addedOnDevice_.const_data_ptr<std::int64_t>(), capacity_, stride_,
                        prioritized ? tree_.const_data_ptr<float>() : nullptr,
                        prioritized ? tree_.numel() / 2 : 0, draw.horizon, static_cast<float>(draw.gamma),
                        slots.data_ptr<std::int64_t>(), slots.data_ptr<std::int64_t>() + draw.count,
                        sums.data_ptr<float>(), sums.data_ptr<float>() + draw.count});
    const at::Tensor first = slots[0];
    const at::Tensor pairs = observations_.index_select(0, first);
    ReplayBatch batch{pairs.select(1, 0),
                      steps_.index_select(0, first).slice(1, devices::PickTransitions::Action),
                      sums[0],
                      (draw.horizon > 1 ? observations_.index_select(0, slots[1]) : pairs).select(1, 1),
                      sums[1],
                      first};
    if (prioritized) {
        const at::Tensor priorities = tree_.index_select(0, first.add(tree_.numel() / 2));
        batch.weights = priorities.min().div(priorities);
        draw.replayedCorrection.defined() ? batch.weights.pow_(draw.replayedCorrection)
                                          : batch.weights.pow_(draw.correction);
    }
    return batch;
}

void ReplayMemory::prioritize(const at::Tensor& slots, const at::Tensor& priorities) {
    setPriorities(slots.numel(), slots.const_data_ptr<std::int64_t>(), 0, priorities.const_data_ptr<float>());
}

void ReplayMemory::setPriorities(std::int64_t changes, const std::int64_t* slots, std::int64_t firstSlot,
                                 const float* priorities) {
    devices::launch(tree_.device(),
                    devices::SetPriorities{1, changes, slots, firstSlot, priorities, tree_.data_ptr<float>(),
                                           tree_.numel() / 2, largest_.data_ptr<float>()});
}

void ReplayMemory::markPriorities() {
    if (priorityMarks_ != nullptr) {
        priorityMarks_->mark(0, size_ * static_cast<std::int64_t>(sizeof(float)));
    }
}

} // namespace espalier::trainers
