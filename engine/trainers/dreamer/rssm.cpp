#include "engine/trainers/dreamer/rssm.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/baddbmm.h>
#include <ATen/ops/cat.h>

namespace espalier::trainers::dreamer {
namespace {

std::int64_t inBlock(const Shape& shape) {
    return shape.recurrent / Shape::blocks;
}

/// The paper's weights are scaled as if each block took the inputs of all blocks.
std::int64_t hiddenFanIn(const Shape& shape) {
    return shape.recurrent + Shape::blocks * 3 * shape.units;
}

} // namespace

at::Tensor State::features() const {
    return at::cat({stochastic, recurrent}, 1);
}

at::Tensor State::packed(const Shape& shape) const {
    return at::cat({recurrent.detach().to(at::kFloat),
                    stochastic.detach().unflatten(1, {-1, shape.classes}).argmax(2).to(at::kFloat)},
                   1);
}

State State::unpacked(const Shape& shape, const at::Tensor& rows) {
    const at::Tensor all = rows.to(at::kFloat);
    return {all.slice(1, 0, shape.recurrent).contiguous(),
            nn::oneHot(all.slice(1, shape.recurrent).flatten(), shape.classes)
                .to(at::kFloat)
                .view({rows.size(0), -1})};
}

State State::restarted(const at::Tensor& first) const {
    return {recurrent.masked_fill(first, 0), stochastic.masked_fill(first, 0)};
}

Rssm::Rssm(const Scope& scope, const Shape& shape)
    : shape_(shape), arithmetic_(scope.arithmetic),
      fromRecurrent_(scope / "sequence.recurrent", shape.recurrent, shape.units, 1),
      fromStochastic_(scope / "sequence.stochastic", shape.stochastic(), shape.units, 1),
      fromAction_(scope / "sequence.action", shape.spec.outputCount(), shape.units, 1),
      shared_(scope.weight("sequence.hidden.weight", {shape.recurrent, 3 * shape.units}, hiddenFanIn(shape))),
      own_(scope.weight("sequence.hidden.blocks", {Shape::blocks, inBlock(shape), inBlock(shape)},
                        hiddenFanIn(shape))),
      hidden_(scope / "sequence.hidden", shape.recurrent),
      gates_(scope.weight("sequence.gates.blocks", {Shape::blocks, inBlock(shape), 3 * inBlock(shape)},
                          shape.recurrent)),
      gateBias_(scope.weight("sequence.gates.bias", {Shape::blocks, 1, 3 * inBlock(shape)}, 1, 0)),
      posteriorState_(scope.weight("posterior.recurrent", {shape.units, shape.recurrent},
                                   shape.recurrent + shape.embedding())),
      posteriorObservation_(scope.weight("posterior.embedding", {shape.units, shape.embedding()},
                                         shape.recurrent + shape.embedding())),
      posteriorHidden_(scope / "posterior", shape.units),
      posterior_(scope / "posterior.out", shape.units, shape.stochastic()),
      prior_(scope / "prior", shape.recurrent, shape.units, 2, shape.stochastic()) {}

at::Tensor Rssm::embedAction(const at::Tensor& encoded) const {
    return fromAction_(encoded.clamp(-1, 1));
}

at::Tensor Rssm::embedObservation(const at::Tensor& embedding) const {
    return embedding.mm(posteriorObservation_);
}

at::Tensor Rssm::advance(const State& state, const at::Tensor& action) const {
    const at::Tensor& h = state.recurrent;
    const at::Tensor inputs = at::cat({fromRecurrent_(h), fromStochastic_(state.stochastic), action}, 1);
    const at::Tensor hidden =
        hidden_(inBlocks(h, Shape::blocks).bmm(own_).transpose(0, 1).flatten(1).addmm(inputs, shared_));
    const at::Tensor gates = at::baddbmm(gateBias_, inBlocks(hidden, Shape::blocks), gates_);
    if (arithmetic_.fused) {
        return nn::fused::gate(gates, h);
    }
    const std::vector<at::Tensor> parts = gates.transpose(0, 1).chunk(3, 2);
    const at::Tensor candidate = (parts[0].sigmoid() * parts[1]).tanh();
    return h.view_as(candidate).lerp(candidate, (parts[2] - 1).sigmoid()).flatten(1);
}

Categoricals Rssm::posterior(const at::Tensor& recurrent, const at::Tensor& observation) const {
    return Categoricals::of(posterior_(posteriorHidden_(observation.addmm(recurrent, posteriorState_))),
                            shape_.classes, arithmetic_.fused);
}

Categoricals Rssm::prior(const at::Tensor& recurrent) const {
    return Categoricals::of(prior_(recurrent), shape_.classes, arithmetic_.fused);
}

State Rssm::imagine(const State& state, const at::Tensor& encodedAction, const at::Tensor& uniform) const {
    const at::Tensor recurrent = advance(state, embedAction(encodedAction));
    return adopted({recurrent, prior(recurrent).sample(uniform)});
}

State Rssm::adopted(const State& state) const {
    return {state.recurrent.to(arithmetic_.precision), state.stochastic.to(arithmetic_.precision)};
}

} // namespace espalier::trainers::dreamer
