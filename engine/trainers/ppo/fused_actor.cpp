#include "engine/trainers/ppo/fused_actor.h"

#include "engine/trainers/ppo/actor_critic.h"

#include <algorithm>

namespace espalier::trainers {

FusedActor::FusedActor(const Settings& settings, const float* weights)
    : network(ActorCritic::shapes(settings).front().widths(), nn::fused::Activation::Tanh),
      spec_(envs::environmentSpec(settings)), weights_(weights),
      masked_(spec_.masked ? spec_.actionCount : 0) {}

void FusedActor::normalize(const float* observation, nn::fused::Row* input, int column) const {
    constexpr auto limit = static_cast<float>(nn::Normalizer::limit);
    for (std::int64_t i = 0; i < spec_.observationSize; ++i) {
        input[i][column] =
            statistics.mean.empty()
                ? observation[i]
                : std::clamp((observation[i] - statistics.mean[i]) / statistics.deviation[i], -limit, limit);
    }
}

const nn::fused::Row* FusedActor::forward(int count) {
    const nn::fused::Row* outputs = network.forward(weights_, count);
    const nn::fused::Row* forbidden = network.input() + spec_.observationSize - masked_.size();
    for (std::size_t a = 0; a < masked_.size(); ++a) {
        for (int column = 0; column < count; ++column) {
            masked_[a][column] = outputs[a][column] - ActorCritic::penalty * forbidden[a][column];
        }
    }
    return masked_.empty() ? outputs : masked_.data();
}

const nn::fused::Row* FusedActor::see(const float* observations, int count) {
    for (int column = 0; column < count; ++column) {
        normalize(observations + column * spec_.observationSize, network.input(), column);
    }
    return forward(count);
}

void FusedActor::act(const nn::fused::Row* outputs, int column, const float* noise, float* action) const {
    const auto output = [&](std::int64_t i) {
        return outputs[i][column] + (noise != nullptr ? noise[i] : 0);
    };
    if (!spec_.discrete()) {
        for (std::int64_t i = 0; i < spec_.actionSize(); ++i) {
            action[i] = output(i);
        }
        return;
    }
    float largest = output(0);
    int best = 0;
    for (int i = 1; i < spec_.actionCount; ++i) {
        best = output(i) > largest ? i : best;
        largest = std::max(largest, output(i));
    }
    *action = static_cast<float>(best);
}

float FusedActor::forEnvironment(float action) const {
    return spec_.discrete() ? action
                            : std::clamp(action, -1.0F, 1.0F) * static_cast<float>(spec_.actionLimit);
}

void FusedActor::actGreedily(const float* observations, std::span<float> actions) {
    nn::fused::forEachBlock(std::ssize(actions) / spec_.actionSize(), [&](std::int64_t first, int count) {
        const nn::fused::Row* outputs = see(observations + first * spec_.observationSize, count);
        for (int column = 0; column < count; ++column) {
            act(outputs, column, nullptr, &actions[(first + column) * spec_.actionSize()]);
        }
    });
    std::ranges::transform(actions, actions.begin(), [this](float action) { return forEnvironment(action); });
}

} // namespace espalier::trainers
