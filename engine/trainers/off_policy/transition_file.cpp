#include "engine/trainers/off_policy/transition_file.h"

#include "engine/core/error.h"
#include "engine/devices/host.h"
#include "engine/nn/network.h"

#include <ATen/ops/from_blob.h>
#include <ATen/ops/tensor.h>

#include <numeric>

namespace espalier::trainers {
namespace {

using Parts = std::vector<envs::SpacePart>;

std::vector<std::string> namesOf(const Parts& parts) {
    std::vector<std::string> names(parts.size());
    std::ranges::transform(parts, names.begin(), &envs::SpacePart::name);
    return names;
}

Integers sizesOf(const Parts& parts) {
    Integers sizes(parts.size());
    std::ranges::transform(parts, sizes.begin(),
                           [](const envs::SpacePart& part) { return nn::elementCount(part.shape); });
    return sizes;
}

std::int64_t widthOf(const Parts& parts) {
    const Integers sizes = sizesOf(parts);
    return std::reduce(sizes.begin(), sizes.end());
}

struct Converter {
    const envs::EnvironmentSpec& spec;
    const std::string& path;

    /// Returns one column of a part, counted from zero.
    [[nodiscard]] at::Tensor index(const at::Tensor& columns, const envs::SpacePart& part, std::int64_t which,
                                   const std::string& what) const {
        const at::Tensor values = columns.select(1, which);
        at::Tensor shifted = values.sub(part.firsts[which]);
        const at::Tensor wrong = shifted.ne(shifted.round().clamp(0, part.counts[which] - 1)).nonzero();
        if (wrong.numel() > 0) {
            const auto row = wrong[0].item<std::int64_t>();
            throwInvalidField("env.id", "%1, transition %2: the %3 %4 is not one of the %5 that %6 has.",
                              path, row + 1, what + part.name, values[row].item<double>(), part.counts[which],
                              spec.id);
        }
        return shifted;
    }

    [[nodiscard]] at::Tensor observations(const at::Tensor& rows) const {
        const Parts parts = spec.observationLayout();
        const std::vector<at::Tensor> raw = rows.split_with_sizes(sizesOf(parts), 1);
        std::vector<at::Tensor> pictures;
        std::vector<at::Tensor> columns;
        for (std::size_t p = 0; p < parts.size(); ++p) {
            if (parts[p].picture) {
                pictures.push_back(
                    raw[p].unflatten(1, parts[p].shape).movedim(parts[p].channelsFirst ? 1 : 3, 3));
            } else if (parts[p].counts.empty()) {
                columns.push_back(raw[p]);
            }
            for (std::int64_t i = 0; i < std::ssize(parts[p].counts); ++i) {
                columns.push_back(
                    nn::oneHot(index(raw[p], parts[p], i, i18n("observation")), parts[p].counts[i]));
            }
        }
        if (!pictures.empty()) {
            columns.insert(columns.begin(), nn::joined(pictures, 3).flatten(1));
        }
        return nn::joined(columns, 1);
    }

    [[nodiscard]] at::Tensor actions(const at::Tensor& rows) const {
        if (!spec.discrete()) {
            const at::Tensor low = at::tensor(spec.low);
            return rows.sub(low)
                .div_(at::tensor(spec.high).sub(low).clamp_min_(1e-30))
                .mul_(2)
                .sub_(1)
                .clamp_(-1, 1);
        }
        const Parts parts = spec.actionLayout();
        const std::vector<at::Tensor> raw = rows.split_with_sizes(sizesOf(parts), 1);
        const at::Tensor combination = rows.new_zeros({rows.size(0)});
        for (std::size_t p = 0; p < parts.size(); ++p) {
            for (std::int64_t i = 0; i < std::ssize(parts[p].counts); ++i) {
                combination.mul_(parts[p].counts[i]).add_(index(raw[p], parts[p], i, i18n("action")));
            }
        }
        return combination.unsqueeze(1);
    }
};

} // namespace

data::Transitions readTransitionFile(const Settings& settings) {
    const envs::EnvironmentSpec spec = envs::environmentSpec(settings);
    // The data may take a third of free memory: it reaches the replay memory through another copy.
    return data::readTransitions(settings.text("data.path"), devices::hostDevice().freeBytes / 3,
                                 {namesOf(spec.observationLayout()), namesOf(spec.actionLayout())});
}

Experience fitted(data::Transitions& data, const envs::EnvironmentSpec& spec, const std::string& path) {
    const std::int64_t width = nn::elementCount(data.observationShape);
    if (width != widthOf(spec.observationLayout()) || data.actionSize != widthOf(spec.actionLayout())) {
        throwInvalidField(
            "env.id",
            "%1 has observations of %2 numbers and actions of %3, but %4 goes from %5. Set env.id to "
            "the data's environment.",
            path, width, data.actionSize, spec.id, spec.summary());
    }
    const Converter convert{spec, path};
    const auto rows = [&](std::vector<float>& values, std::int64_t size) {
        return at::from_blob(values.data(), {data.count, size});
    };
    const auto flags = [&](std::vector<std::uint8_t>& values) {
        return at::from_blob(values.data(), {data.count}, at::kByte);
    };
    return {convert.observations(rows(data.observations, width)),
            convert.actions(rows(data.actions, data.actionSize)),
            at::from_blob(data.rewards.data(), {data.count}),
            convert.observations(rows(data.reached, width)),
            flags(data.terminated),
            flags(data.ended)};
}

} // namespace espalier::trainers
