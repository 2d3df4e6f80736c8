#include "engine/trainers/off_policy/agent.h"

#include "engine/core/declare.h"

namespace espalier::trainers {

nn::NetworkShape networkOf(const Settings& settings, std::string name, std::int64_t outputs) {
    const envs::EnvironmentSpec spec = envs::environmentSpec(settings);
    return {.name = std::move(name),
            .input = spec.networkInput(),
            .hidden = settings.integers("model.hidden"),
            .outputs = outputs,
            .channels =
                settings.contains("model.channels") ? settings.integers("model.channels") : Integers(),
            .pools = spec.needsPooling(),
            .extras = spec.extras};
}

Setting discountSetting(std::string key) {
    return declare::real(std::move(key), "Discount", 0.99, 1,
                         "How much a reward counts for each step that it lies ahead.");
}

at::Tensor forActions(const at::Tensor& values, const at::Tensor& actions) {
    const at::Tensor chosen = nn::oneHot(actions.flatten(), values.size(1));
    return values.mul(values.dim() > 2 ? chosen.unsqueeze(2) : chosen).sum(1);
}

at::Tensor meanOver(const ReplayBatch& batch, const at::Tensor& losses) {
    return (batch.weights.defined() ? losses.mul(batch.weights) : losses).mean();
}

} // namespace espalier::trainers
