#include "engine/trainers/dreamer/viewer.h"

#include "engine/core/picture_file.h"

namespace espalier::trainers::dreamer {
namespace {

/// What the greedy policy carries from step to step.
struct Greedy {
    State state;
    at::Tensor action; ///< Encoded.

    at::Tensor step(const Player& player, const at::Tensor& observations) {
        const Shape& shape = player.shape;
        if (!action.defined()) {
            const auto zeros = [&](std::int64_t size) {
                return observations.new_zeros({observations.size(0), size});
            };
            *this = {{zeros(shape.recurrent), zeros(shape.stochastic())}, zeros(shape.spec.outputCount())};
        }
        state = player.observe(state, action, Observations::of(shape.spec, observations), {});
        action = player.act(state, {});
        return decodeActions(shape.spec, action);
    }
};

Episode::Sight sightOf(const envs::EnvironmentSpec& spec, const Observations& observations) {
    Episode::Sight sight;
    if (observations.pictures.defined()) {
        const at::Tensor pixels = observations.pictures.round().to(at::kByte).cpu().contiguous();
        sight.picture = pictureFile(spec.rawShape, pixels.const_data_ptr<std::uint8_t>());
    }
    if (observations.numbers.defined()) {
        const at::Tensor numbers =
            observations.numbers.slice(1, 0, Episode::Sight::mostNumbers).cpu().contiguous();
        sight.numbers.assign(numbers.const_data_ptr<float>(),
                             numbers.const_data_ptr<float>() + numbers.numel());
    }
    return sight;
}

} // namespace

envs::Policy greedyPolicy(const Player& player, at::Device device) {
    return envs::policyOf(player.shape.spec, device,
                          [&player, greedy = Greedy()](const at::Tensor& observations) mutable {
                              return greedy.step(player, observations);
                          });
}

Episode playAndDream(const envs::VecEnv& env, const Agent& agent, at::Device device, const Viewing& viewing,
                     std::int64_t horizon) {
    // The model needs a few observations to learn of velocities.
    constexpr std::int64_t context = 5;
    const envs::EnvironmentSpec& spec = agent.shape.spec;
    const at::Tensor bins = exponentialBins(agent.shape.bins).to(device);
    Greedy greedy;
    State dreamt;
    std::vector<Episode::Dream> dreams;
    const auto step = [&](const at::Tensor& observations) {
        const at::Tensor before = greedy.action;
        at::Tensor actions = greedy.step(agent, observations);
        const std::int64_t ahead =
            std::max<std::int64_t>(std::ssize(dreams) - context + 1, 0) % (horizon + 1);
        dreamt = ahead == 0 ? greedy.state : agent.rssm.imagine(dreamt, before, {});
        const at::Tensor features = dreamt.features();
        dreams.push_back({sightOf(spec, Observations::of(spec, observations)),
                          sightOf(spec, agent.decoder.predict(features)), ahead,
                          TwoHot(agent.reward(features), bins, agent.fused).mean().item<double>()});
        return actions;
    };
    Episode episode = env.play(envs::policyOf(spec, device, step), viewing);
    for (std::size_t i = 0; i < episode.frames.size(); ++i) {
        episode.frames[i].dream = std::move(dreams.at(i));
    }
    return episode;
}

} // namespace espalier::trainers::dreamer
