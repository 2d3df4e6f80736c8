#include "engine/trainers/dreamer/sequence_memory.h"

#include "engine/core/error.h"
#include "engine/devices/accelerator.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>

namespace espalier::trainers::dreamer {
namespace {

enum Column : std::uint8_t { Reward, First, Terminal, Action };

std::int64_t restWidth(const Shape& shape) {
    return Action + shape.spec.actionSize() + shape.numbers();
}

std::int64_t roundedUp(std::int64_t value, std::int64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

} // namespace

nn::Tensors Entries::packed() const {
    const auto column = [](const at::Tensor& values) { return values.to(at::kFloat).unsqueeze(1); };
    nn::Tensors columns = {column(rewards), column(first), column(terminal), actions};
    if (observations.numbers.defined()) {
        columns.push_back(observations.numbers);
    }
    return {observations.pictures.defined() ? observations.pictures.to(at::kByte) : at::Tensor(),
            at::cat(columns, 1)};
}

Entries Entries::unpacked(const envs::EnvironmentSpec& spec, const at::Tensor& pictures,
                          const at::Tensor& rest) {
    const at::Tensor rows = rest.flatten(0, -2);
    return {{pictures.defined() ? pictures.flatten(0, -2) : pictures,
             spec.onlyPictures() ? at::Tensor() : rows.slice(1, Action + spec.actionSize())},
            rows.narrow(1, Action, spec.actionSize()),
            rows.select(1, Reward),
            rows.select(1, First).gt(0),
            rows.select(1, Terminal).gt(0)};
}

void SequenceMemory::Ring::mark(std::int64_t slot, std::int64_t count) const {
    const std::int64_t bytes = values.stride(0) * values.element_size();
    marks->mark(slot * bytes, count * bytes);
}

void SequenceMemory::Ring::write(std::int64_t number, const at::Tensor& rows) const {
    if (values.defined()) {
        values.narrow(0, number % values.size(0), rows.size(0)).copy_(rows);
        mark(number % values.size(0), rows.size(0));
    }
}

SequenceMemory::SequenceMemory(const Settings& settings, at::Device device, run::StateRegistry& state)
    : count_(settings.integer("env.count")), length_(settings.integer("train.sequence_steps")),
      batch_(settings.integer("train.batch_size")), spacing_(settings.integer("replay.latent_every")),
      capacity_(settings.integer("replay.capacity") / (count_ * spacing_) * count_ * spacing_) {
    const Shape shape(settings);
    const auto ring = [&](const char* name, const Integers& sizes, at::ScalarType type, std::int64_t& used) {
        const at::Tensor values = at::empty(sizes, at::device(device).dtype(type));
        return Ring{values, &nn::trackRows(state, name, values, used)};
    };
    if (shape.spec.pictures) {
        pictures_ = ring("replay/pictures", {capacity_, shape.spec.pictureSize()}, at::kByte, size_);
    }
    rest_ = ring("replay/entries", {capacity_, restWidth(shape)}, at::kFloat, size_);
    states_ = ring("replay/latents", {capacity_ / spacing_, shape.recurrent + shape.latents}, at::kHalf,
                   stateCount_);
    state.add("replay/added", added_);
    state.add("replay/fresh", fresh_);
}

double SequenceMemory::bytesFor(const Settings& settings) {
    const Shape shape(settings);
    return static_cast<double>(settings.integer("replay.capacity")) *
           (static_cast<double>(shape.spec.pictureSize() + 4 * restWidth(shape)) +
            2 * static_cast<double>(shape.recurrent + shape.latents) /
                static_cast<double>(settings.integer("replay.latent_every")));
}

std::int64_t SequenceMemory::leastCapacity(const Settings& settings) {
    const std::int64_t spacing = settings.integer("replay.latent_every");
    return settings.integer("env.count") *
           (roundedUp(settings.integer("train.sequence_steps"), spacing) + spacing);
}

/// How many states belong to the first so many entries.
std::int64_t SequenceMemory::statesIn(std::int64_t entries) const {
    return roundedUp(entries / count_, spacing_) / spacing_ * count_;
}

void SequenceMemory::restored() const {
    if (size_ != std::min(added_, capacity_) || added_ % count_ != 0 || stateCount_ != statesIn(size_) ||
        fresh_ < 0) {
        fail(Fault::Work, "The checkpoint's replay memory holds %1 transitions, but counts %2.", size_,
             added_);
    }
}

void SequenceMemory::add(const Entries& entries, const at::Tensor& states) {
    const nn::Tensors packed = entries.packed();
    pictures_.write(added_, packed[0]);
    rest_.write(added_, packed[1]);
    if (rows() % spacing_ == 0) {
        states_.write(statesIn(added_), states.to(at::kHalf));
    }
    added_ += count_;
    size_ = std::min(added_, capacity_);
    stateCount_ = statesIn(size_);
}

at::Tensor SequenceMemory::draw(const RandomStream& random, std::int64_t counter) {
    const std::int64_t oldest = statesIn(added_ - size_);
    const std::int64_t end = statesIn(added_ - length_ * count_);
    // Fresh stretches are taken environment by environment, and then a sequence's length further on.
    const std::int64_t stride = std::max<std::int64_t>(length_ / spacing_, 1) * count_;
    const std::int64_t firstFresh = fresh_ = std::max(fresh_, oldest);
    std::int64_t taken = 0;
    for (; taken < batch_ && fresh_ < end; ++taken) {
        fresh_ += (fresh_ + 1) % count_ == 0 ? stride - count_ + 1 : 1;
    }
    // The host must know which states will change. It repeats the device's draw, so that nothing is copied.
    const auto startsOn = [&](at::Device device) {
        const at::Tensor uniform = nn::uniformNoise(random, {counter}, {batch_}, device).to(at::kDouble);
        const at::Tensor starts = uniform.mul_(end - oldest).to(at::kLong).add_(oldest);
        if (taken > 0) {
            const at::Tensor turns = at::arange(taken, starts.options()).add_(firstFresh % count_);
            starts.narrow(0, 0, taken)
                .copy_(turns.floor_divide(count_)
                           .mul_(stride)
                           .add_(turns.remainder(count_))
                           .add_(firstFresh / count_ * count_));
        }
        return starts;
    };
    const at::Tensor onHost = startsOn(at::kCPU);
    for (const std::int64_t start : std::span(onHost.const_data_ptr<std::int64_t>(), batch_)) {
        for (std::int64_t later = 1; later <= length_ / spacing_; ++later) {
            states_.mark((start + later * count_) % states_.values.size(0), 1);
        }
    }
    return rest_.values.is_cpu() ? onHost : startsOn(rest_.values.device());
}

nn::Tensors SequenceMemory::read(const at::Tensor& starts) const {
    const at::Tensor before =
        starts.floor_divide(count_).mul_(spacing_ * count_).add_(starts.remainder(count_));
    const at::Tensor slots = at::arange(1, length_ + 1, starts.options())
                                 .mul_(count_)
                                 .unsqueeze(1)
                                 .add(before)
                                 .remainder_(capacity_)
                                 .flatten();
    const auto gathered = [&](const Ring& ring) {
        return ring.values.defined() ? ring.values.index_select(0, slots).view({length_, batch_, -1})
                                     : at::Tensor();
    };
    return {gathered(pictures_), gathered(rest_),
            states_.values.index_select(0, starts.remainder(states_.values.size(0))).unsqueeze(0)};
}

void SequenceMemory::writeBack(const at::Tensor& starts, const at::Tensor& states) {
    const at::Tensor halves = states.to(at::kHalf).contiguous();
    const std::int64_t width = states_.values.size(1);
    TORCH_CHECK(halves.sizes() == at::IntArrayRef({length_ / spacing_, batch_, width}),
                "The states do not fit the batch.");
    devices::launch(
        halves.device(),
        devices::WriteLatents{
            halves.size(0) * batch_ *
                (roundedUp(width, devices::WriteLatents::stretch) / devices::WriteLatents::stretch),
            batch_, halves.size(0), width, count_, states_.values.size(0),
            starts.const_data_ptr<std::int64_t>(), static_cast<const std::uint16_t*>(halves.const_data_ptr()),
            static_cast<std::uint16_t*>(states_.values.data_ptr())});
}

} // namespace espalier::trainers::dreamer
