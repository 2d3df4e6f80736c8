#include "engine/nn/normalizer.h"

#include <ATen/ops/zeros.h>

namespace espalier {

Normalizer::Normalizer(std::int64_t columns, at::Device device, StateRegistry& state,
                       const std::string& prefix)
    : mean_(at::zeros({columns}, at::device(device).dtype(at::kDouble))),
      variance_(mean_.new_ones({columns})),
      // A trace of the unit variance remains, so that a constant column does not divide by zero.
      count_(mean_.new_full({}, 1e-4)) {
    trackTensor(state, prefix + "mean", mean_);
    trackTensor(state, prefix + "var", variance_);
    trackTensor(state, prefix + "count", count_);
}

void Normalizer::update(const at::Tensor& rows) {
    const at::Tensor batch = rows.to(at::kDouble).reshape({-1, mean_.size(0)});
    const at::Tensor batchMean = batch.mean(0);
    const at::Tensor shift = batchMean.sub(mean_);
    count_.add_(batch.size(0));
    const at::Tensor share = count_.reciprocal().mul_(batch.size(0));
    variance_.lerp_(batch.sub(batchMean).square_().mean(0), share)
        .add_(shift.square().mul_(share.sub(share.square())));
    mean_.addcmul_(shift, share);
}

Normalizer::Frozen Normalizer::freeze() const {
    return {mean_.to(at::kFloat), variance_.add(epsilon).sqrt_().to(at::kFloat)};
}

at::Tensor Normalizer::Frozen::operator()(const at::Tensor& x) const {
    return x.sub(mean).div_(deviation).clamp_(-limit, limit);
}

} // namespace espalier
