#pragma once

#include "engine/envs/vec_env.h"
#include "engine/trainers/dreamer/agent.h"

namespace espalier::trainers::dreamer {

/// Returns the policy that takes the most likely latents and actions. `player` must outlive it.
envs::Policy greedyPolicy(const Player& player, at::Device device);

/// Plays an episode with that policy, and adds to each frame what the world model imagines for it. The model
/// is shown one observation, and then only the actions, for `horizon` steps at a time.
Episode playAndDream(const envs::VecEnv& env, const Agent& agent, at::Device device, const Viewing& viewing,
                     std::int64_t horizon);

} // namespace espalier::trainers::dreamer
