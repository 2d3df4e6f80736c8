#include "engine/nn/meters.h"

#include "engine/core/error.h"

#include <ATen/ops/empty.h>

namespace espalier {

Meters::Meters(std::vector<std::string> keys, at::Device device)
    : keys_(std::move(keys)),
      sums_(at::empty({std::ssize(keys_), 4}, at::device(device).dtype(at::kDouble))) {
    assign({});
}

void Meters::merge(std::string_view key, const at::Tensor& total, const at::Tensor& min,
                   const at::Tensor& max, const at::Tensor& count) {
    const auto found = std::ranges::find(keys_, key);
    if (found == keys_.end()) {
        fail(Fault::Work, "The trainer records '%1' without declaring it.", key);
    }
    const std::vector<at::Tensor> row = sums_.select(0, found - keys_.begin()).unbind();
    row[0].add_(total);
    row[1].copy_(row[1].minimum(min));
    row[2].copy_(row[2].maximum(max));
    row[3].add_(count);
}

void Meters::add(std::string_view key, const at::Tensor& values) {
    const at::Tensor wide = values.detach().to(at::kDouble);
    merge(key, wide.sum(), wide.min(), wide.max(), sums_.new_full({}, wide.numel()));
}

void Meters::add(std::string_view key, double value) {
    add(key, sums_.new_full({}, value));
}

void Meters::add(std::string_view key, const at::Tensor& values, const at::Tensor& chosen) {
    const Sum none;
    const at::Tensor wide = values.detach().to(at::kDouble);
    merge(key, wide.where(chosen, none.total).sum(), wide.where(chosen, none.min).min(),
          wide.where(chosen, none.max).max(), chosen.sum());
}

Sums Meters::read() const {
    const at::Tensor host = sums_.cpu();
    const auto* row = host.data_ptr<double>();
    Sums sums;
    for (const std::string& key : keys_) {
        sums[key] = {row[0], row[1], row[2], static_cast<std::int64_t>(row[3])};
        row += 4;
    }
    return sums;
}

void Meters::assign(const Sums& sums) {
    const at::Tensor host = at::empty(sums_.sizes(), at::kDouble);
    auto* row = host.data_ptr<double>();
    for (const std::string& key : keys_) {
        const Sum sum = sums.contains(key) ? sums.at(key) : Sum();
        row = std::ranges::copy(std::array{sum.total, sum.min, sum.max, static_cast<double>(sum.count)}, row)
                  .out;
    }
    sums_.copy_(host);
}

} // namespace espalier
