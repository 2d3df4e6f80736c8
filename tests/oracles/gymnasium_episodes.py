"""Prints, as JSON, what Gymnasium's own environment does at each step of some episodes."""

import json
import sys

import gymnasium
import numpy as np


def purposeful(name, observation):
    """Reaches what random play does not: time limits, goals and speed limits."""
    if name == "CartPole-v1":
        return int(observation @ [0.1, 0.5, 3, 1] > 0)
    if name == "Acrobot-v1":
        return 2 if observation[5] > 0 else 0
    return np.float32([3 * np.sign(observation[2])])


def main(name):
    env = gymnasium.make(name)
    env.action_space.seed(0)
    steps = []
    for episode in range(8):
        observation, _ = env.reset(seed=episode)
        if name == "Acrobot-v1" and episode == 7:
            env.unwrapped.state = np.array([0.0, 3.0, 12.5, -28.0])
        ended = False
        while not ended:
            action = purposeful(name, observation) if episode % 2 else env.action_space.sample()
            state = np.float64(env.unwrapped.state).tolist()
            observation, reward, terminated, truncated, _ = env.step(action)
            ended = terminated or truncated
            steps.append(
                {
                    "state": state,
                    "action": float(np.ravel(action)[0]),
                    "reached": observation.tolist(),
                    "reward": float(reward),
                    "terminated": bool(terminated),
                    "ended": bool(ended),
                }
            )
    starts = []
    for seed in range(2000):
        env.reset(seed=seed)
        starts.append(env.unwrapped.state)
    json.dump({"steps": steps, "start_range": np.abs(starts).max(axis=0).tolist()}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
