#include "engine/trainers/dreamer/distributions.h"

#include "engine/nn/network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/linspace.h>
#include <ATen/ops/stack.h>

namespace espalier::trainers::dreamer {
namespace {

constexpr float uniformShare = 0.01F;

} // namespace

at::Tensor symlog(const at::Tensor& x) {
    return x.sign() * x.abs().log1p();
}

at::Tensor symexp(const at::Tensor& x) {
    return x.sign() * x.abs().expm1();
}

at::Tensor exponentialBins(std::int64_t count) {
    const at::Tensor upper = symexp(at::linspace(0, 20, count / 2 + 1, at::kDouble)).to(at::kFloat);
    return at::cat({-upper.slice(0, 1).flip(0), upper});
}

TwoHot::TwoHot(const at::Tensor& logits, const at::Tensor& bins, bool fused) : logits_(logits), bins_(bins) {
    if (fused) {
        fused_.emplace(logits, bins);
    }
}

at::Tensor TwoHot::mean() const {
    if (fused_) {
        return fused_->mean;
    }
    // Opposite bins are huge, and must cancel exactly if they are equally likely. So they are taken in pairs.
    const std::int64_t half = bins_.numel() / 2;
    const at::Tensor probabilities = logits_.detach().softmax(1);
    return ((probabilities.slice(1, half + 1) - probabilities.slice(1, 0, half).flip(1)) *
            bins_.slice(0, half + 1))
        .sum(1);
}

at::Tensor TwoHot::loss(const std::vector<at::Tensor>& targets) const {
    const at::Tensor all = at::stack(targets);
    if (fused_) {
        return fused_->loss(all);
    }
    // How far a target has come through each gap, from 0 to 1. A bin's share is the drop from one gap to the
    // next.
    const at::Tensor lower = bins_.slice(0, 0, -1);
    const at::Tensor passed = ((all.unsqueeze(2) - lower) / (bins_.slice(0, 1) - lower)).clamp_(0, 1).sum(0);
    const at::Tensor edge = passed.new_zeros({passed.size(0), 1});
    const at::Tensor shares = at::cat({edge + all.size(0), passed}, 1) - at::cat({passed, edge}, 1);
    return -(shares * logits_.log_softmax(1)).sum(1);
}

Categoricals Categoricals::of(const at::Tensor& logits, std::int64_t classes, bool fused) {
    return {fused ? nn::fused::mixedSoftmax(logits, classes, uniformShare)
                  : logits.reshape({-1, classes})
                        .softmax(1)
                        .mul(1 - uniformShare)
                        .add(uniformShare / static_cast<double>(classes))
                        .view(logits.sizes()),
            classes, fused};
}

at::Tensor Categoricals::sample(const at::Tensor& uniform) const {
    if (fused && uniform.defined()) {
        return nn::fused::drawClasses(probabilities, uniform);
    }
    const at::Tensor rows = probabilities.detach().view({-1, classes});
    // The product adds up the probabilities so far. cumsum() is not deterministic on a GPU.
    const at::Tensor drawn =
        uniform.defined()
            ? rows.mm(rows.new_ones({classes, classes - 1}).triu_()).lt(uniform.reshape({-1, 1})).sum(1)
            : rows.argmax(1);
    return (probabilities - probabilities.detach()) + nn::oneHot(drawn, classes).view_as(probabilities);
}

ActionNoise ActionNoise::draw(const envs::EnvironmentSpec& spec, std::int64_t seed,
                              const std::string& purpose, Counter counter, std::int64_t steps,
                              std::int64_t batch, at::Device device) {
    ActionNoise noise;
    if (const std::int64_t indices = std::ssize(spec.choices()); indices > 0) {
        noise.uniform =
            nn::uniformNoise({seed, purpose + "/indices"}, counter, {steps, batch, indices}, device);
    }
    if (!spec.low.empty()) {
        noise.normal =
            nn::normalNoise({seed, purpose}, counter, {steps, batch, std::ssize(spec.low)}, device);
    }
    return noise;
}

ActionNoise ActionNoise::at(std::int64_t step, std::int64_t steps) const {
    const auto rows = [&](const at::Tensor& all) {
        return all.defined() ? all.view({steps, -1, all.size(-1)})[step] : all;
    };
    return {rows(uniform), rows(normal)};
}

ActionDistribution::ActionDistribution(const envs::EnvironmentSpec& spec, const at::Tensor& outputs,
                                       bool fused) {
    std::int64_t first = 0;
    for (const std::int64_t count : spec.choices()) {
        indices_.push_back(Categoricals::of(outputs.narrow(1, first, count), count, fused));
        first += count;
    }
    if (const std::int64_t count = std::ssize(spec.low); count > 0) {
        mean_ = outputs.narrow(1, first, count).tanh();
        deviation_ = 0.1 + 0.9 * (outputs.narrow(1, first + count, count) + 2).sigmoid();
    }
}

at::Tensor ActionDistribution::sample(const ActionNoise& noise) const {
    std::vector<at::Tensor> parts;
    for (const Categoricals& index : indices_) {
        parts.push_back(index.sample(noise.uniform.defined() ? noise.uniform.select(1, std::ssize(parts))
                                                             : at::Tensor()));
    }
    if (mean_.defined()) {
        parts.push_back(noise.normal.defined() ? mean_.addcmul(deviation_, noise.normal) : mean_);
    }
    return nn::joined(parts);
}

at::Tensor ActionDistribution::logProbability(const at::Tensor& encoded) const {
    std::vector<at::Tensor> terms;
    std::int64_t first = 0;
    for (const Categoricals& index : indices_) {
        terms.push_back(index.probabilities.log() * encoded.narrow(1, first, index.classes));
        first += index.classes;
    }
    if (mean_.defined()) {
        terms.push_back(-0.5 * ((encoded.slice(1, first) - mean_) / deviation_).square() - deviation_.log() -
                        std::log(2 * pi) / 2);
    }
    return nn::joined(terms).sum(1);
}

at::Tensor ActionDistribution::entropy() const {
    std::vector<at::Tensor> terms;
    for (const Categoricals& index : indices_) {
        terms.push_back(-index.probabilities * index.probabilities.log());
    }
    if (mean_.defined()) {
        terms.push_back(deviation_.log() + (1 + std::log(2 * pi)) / 2);
    }
    return nn::joined(terms).sum(1);
}

at::Tensor decodeActions(const envs::EnvironmentSpec& spec, const at::Tensor& encoded) {
    std::vector<at::Tensor> parts;
    std::int64_t first = 0;
    for (const std::int64_t count : spec.choices()) {
        parts.push_back(encoded.narrow(1, first, count).argmax(1, true).to(at::kFloat));
        first += count;
    }
    if (!spec.low.empty()) {
        parts.push_back(encoded.slice(1, first).clamp(-1, 1) * spec.actionLimit);
    }
    return nn::joined(parts);
}

at::Tensor encodeActions(const envs::EnvironmentSpec& spec, const at::Tensor& actions) {
    std::vector<at::Tensor> parts;
    for (const std::int64_t count : spec.choices()) {
        parts.push_back(nn::oneHot(actions.select(1, std::ssize(parts)), count).to(at::kFloat));
    }
    if (!spec.low.empty()) {
        parts.push_back(actions.slice(1, std::ssize(parts)) / spec.actionLimit);
    }
    return nn::joined(parts);
}

} // namespace espalier::trainers::dreamer
