"""Reads one run's exports with each format's real reader, and plays the policy in Gymnasium.

Arguments: the folder with the exports, and the environment's id. Prints the mean return.
"""

import csv
import sys
import zipfile
from pathlib import Path

import gymnasium
import numpy as np
import onnx
import onnxruntime
import torch
from safetensors import safe_open
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from torch import nn


class Agent(nn.Module):
    """What docs/export.md tells users to write."""

    def __init__(self, env):
        super().__init__()
        size = env.observation_space.shape[0]
        self.discrete = isinstance(env.action_space, gymnasium.spaces.Discrete)
        self.actor = self.network(size, int(env.action_space.n) if self.discrete else 1)
        self.critic = self.network(size, 1)
        self.normalizer = nn.Module()
        for name, shape in (("mean", [size]), ("var", [size]), ("count", [])):
            self.normalizer.register_buffer(name, torch.zeros(shape, dtype=torch.float64))
        if not self.discrete:
            self.log_std = nn.Parameter(torch.zeros(1))

    @staticmethod
    def network(inputs, outputs):
        return nn.Sequential(nn.Linear(inputs, 64), nn.Tanh(), nn.Linear(64, 64), nn.Tanh(), nn.Linear(64, outputs))

    def forward(self, obs):
        x = ((obs - self.normalizer.mean) / (self.normalizer.var + 1e-8).sqrt()).clamp(-10, 10)
        output = self.actor(x.float())
        return output.argmax(1) if self.discrete else output.clamp(-1, 1) * 2


def read_weights(folder, env):
    weights = load_file(folder / "safetensors")
    with safe_open(folder / "safetensors", "pt") as file:
        assert file.metadata()["run"] == "run"
    assert zipfile.ZipFile(folder / "pt").testzip() is None
    for mmap in (False, True):
        loaded = torch.load(folder / "pt", weights_only=True, mmap=mmap)
        torch.testing.assert_close(loaded, weights, rtol=0, atol=0)
    agent = Agent(env)
    agent.load_state_dict(weights, strict=True)
    return agent


def play(folder, env, agent):
    onnx.checker.check_model(folder / "onnx", full_check=True)
    session = onnxruntime.InferenceSession(folder / "onnx")
    seen, returns = [], []
    for seed in range(30):
        observation, _ = env.reset(seed=seed)
        total, ended = 0.0, False
        while not ended:
            seen.append(observation)
            action = session.run(["action"], {"obs": observation[None]})[0][0]
            assert env.action_space.contains(action)
            observation, reward, terminated, truncated, _ = env.step(action)
            total, ended = total + reward, terminated or truncated
        returns.append(total)

    # Far-out observations exercise the clipping. A tie between two actions may round either way.
    batch = np.concatenate([seen, np.float32(seen) * 50])
    expected = agent(torch.from_numpy(batch)).detach().numpy()
    assert np.isclose(session.run(["action"], {"obs": batch})[0], expected, atol=1e-4).mean() > 0.999
    return np.mean(returns)


def compare_metrics(folder):
    events = EventAccumulator(str(folder / "tensorboard"), size_guidance={"scalars": 0}).Reload()
    with (folder / "csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert set(events.Tags()["scalars"]) == {row["key"] for row in rows} >= {"episode/return", "eval/return"}
    for key in events.Tags()["scalars"]:
        expected = [(int(row["step"]), np.float32(float(row["mean"]))) for row in rows if row["key"] == key]
        assert [(event.step, event.value) for event in events.Scalars(key)] == expected


def main(folder, name):
    env = gymnasium.make(name)
    compare_metrics(folder)
    print(play(folder, env, read_weights(folder, env)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
