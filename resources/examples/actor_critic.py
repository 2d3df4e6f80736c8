"""Reinforcement learning in one file: advantage actor-critic on Gymnasium's CartPole.

The environments are tracked too, so a run resumes in mid-episode.

    espalier-cli start actor_critic.py
"""

import espalier
import gymnasium
import numpy as np
import torch
from torch import nn

run = espalier.connect(
    steps=200_000, lr=2e-3, envs=16, rollout=16, discount=0.98, checkpoint={"best_metric": "episode/return"}
)
settings = run.settings


def network(outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(4, 64), nn.Tanh(), nn.Linear(64, 64), nn.Tanh(), nn.Linear(64, outputs))


model = nn.ModuleDict({"actor": network(2), "critic": network(1)})
optimizer = torch.optim.Adam(model.parameters(), lr=settings["lr"])
envs = gymnasium.make_vec(
    "CartPole-v1", settings["envs"], "sync", vector_kwargs={"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP}
)

# Gymnasium seeds these from the system, which would give equal runs different digests.
for space in (envs.action_space, envs.observation_space, envs.single_action_space, envs.single_observation_space):
    space.seed(settings["seed"])

# What the loop replaces, instead of changing it in place, lives on `state`.
state = run.track(
    model=model,
    optimizer=optimizer,
    envs=envs,
    observation=envs.reset(seed=settings["seed"])[0],
    score=np.zeros(settings["envs"]),
)

for step in run.steps(stride=settings["envs"] * settings["rollout"]):
    optimizer.param_groups[0]["lr"] = settings["lr"] * (1 - step / settings["steps"])
    seen, actions, rewards, going = [], [], [], []
    for _ in range(settings["rollout"]):
        seen.append(torch.as_tensor(state.observation))
        with torch.no_grad():
            actions.append(model.actor(seen[-1]).softmax(dim=1).multinomial(1)[:, 0])
        state.observation, reward, fell, timed_out, _ = envs.step(actions[-1].numpy())
        ended = fell | timed_out
        state.score += reward
        run.log({"episode/return": state.score[ended]})
        state.score[ended] = 0
        rewards.append(torch.as_tensor(reward, dtype=torch.float32) * (1 - settings["discount"]))
        going.append(torch.as_tensor(~fell))

    returns = [model.critic(torch.as_tensor(state.observation))[:, 0].detach()]
    for reward, goes_on in zip(reversed(rewards), reversed(going)):
        returns.insert(0, reward + settings["discount"] * goes_on * returns[0])
    observations = torch.stack(seen)
    advantage = torch.stack(returns[:-1]) - model.critic(observations)[..., 0]
    policy = torch.distributions.Categorical(logits=model.actor(observations))
    policy_loss = -(policy.log_prob(torch.stack(actions)) * advantage.detach()).mean()
    value_loss = advantage.square().mean()

    optimizer.zero_grad()
    (policy_loss + value_loss).backward()
    optimizer.step()
    run.log({"loss/policy": policy_loss, "loss/value": value_loss, "policy/entropy": policy.entropy().mean()})
