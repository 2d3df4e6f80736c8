"""DQN, SAC, PPO on Gymnasium and supervised training, each beside its peer. All take turns on one core."""

import gzip
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from peers import Baselines, Shape
from stable_baselines3 import DQN, SAC
from torch import nn
from training import Espalier, spread

ROUNDS = 3
FASHION = Path("/usr/share/datasets/fashion-mnist")

# RL Zoo's settings for CartPole-v1 and Pendulum-v1.
ZOO = {"model.hidden": "256,256", "optimizer.schedule": "constant"}
ZOO_DQN = {**ZOO, "optimizer.lr": 2.3e-3, "dqn.double": False, "dqn.n_step": 1, "explore.steps": 8000, "steps": 10_240}
ZOO_SAC = {**ZOO, "optimizer.lr": 1e-3, "replay.warmup_steps": 96, "replay.capacity": "1M", "steps": 640}


def timed(steps, work):
    start = time.perf_counter()
    work()
    return steps / (time.perf_counter() - start)


def baselines_dqn():
    steps = ZOO_DQN["steps"]
    model = DQN(
        "MlpPolicy",
        "CartPole-v1",
        learning_rate=2.3e-3,
        batch_size=64,
        buffer_size=100_000,
        learning_starts=1024,
        target_update_interval=256,
        train_freq=256,
        gradient_steps=128,
        exploration_fraction=8000 / steps,
        exploration_final_eps=0.04,
        policy_kwargs={"net_arch": [256, 256]},
        device="cpu",
    )
    return timed(steps, lambda: model.learn(steps))


def baselines_sac():
    model = SAC("MlpPolicy", "Pendulum-v1", learning_rate=1e-3, learning_starts=96, device="cpu")
    return timed(ZOO_SAC["steps"], lambda: model.learn(ZOO_SAC["steps"]))


def python_loop(network, inputs, targets, batch, steps):
    """The data is in memory, and is indexed directly, which is faster than a DataLoader."""
    optimizer = torch.optim.AdamW(network.parameters(), fused=True)

    def train():
        for rows in (torch.randperm(max(steps, len(targets)))[:steps] % len(targets)).split(batch):
            optimizer.zero_grad()
            nn.functional.cross_entropy(network(inputs(rows)), targets[rows]).backward()
            optimizer.step()

    return timed(steps, train)


def python_cnn():
    def read(name, header):
        return torch.from_numpy(np.frombuffer(gzip.decompress((FASHION / name).read_bytes()), np.uint8)[header:].copy())

    pictures = read("train-images-idx3-ubyte.gz", 16).view(-1, 1, 28, 28)
    layers = [nn.Conv2d(1, 16, 3, padding=1), nn.MaxPool2d(2), nn.ReLU(), nn.Conv2d(16, 32, 3, padding=1)]
    layers += [nn.MaxPool2d(2), nn.ReLU(), nn.Flatten(), nn.Linear(1568, 128), nn.ReLU(), nn.Dropout(0.2)]
    network = nn.Sequential(*layers, nn.Linear(128, 10)).to(memory_format=torch.channels_last)
    return python_loop(
        network, lambda rows: pictures[rows] / 255, read("train-labels-idx1-ubyte.gz", 8).long(), 64, 25_600
    )


def python_mlp(table):
    values = torch.from_numpy(np.float32(table))
    hidden = [nn.Linear(20, 128), nn.ReLU(), nn.Dropout(0.1), nn.Linear(128, 128), nn.ReLU(), nn.Dropout(0.1)]
    network = nn.Sequential(*hidden, nn.Linear(128, 2))
    return python_loop(network, lambda rows: values[rows, :20], values[:, 20].long(), 128, 307_200)


def main():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
    torch.set_num_threads(1)
    table = np.random.default_rng(0).normal(size=(100_000, 21))
    table[:, 20] = table[:, 0] * table[:, 1] > 0
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(f"{folder}/table.csv", table, "%.4g", ",", header=",".join("abcdefghijklmnopqrstu"), comments="")
        ours = Espalier(sys.argv[1], f"{folder}/workspace")
        gymnasium = {"env.id": "gymnasium:CartPole-v1", "env.python": sys.executable, "steps": 100_000}
        rows = {"data.path": f"{folder}/table.csv", "data.target": "u", "steps": 307_200}
        for recipe, settings, peer in [
            ("dqn-cartpole", ZOO_DQN, baselines_dqn),
            ("sac-pendulum", ZOO_SAC, baselines_sac),
            ("ppo-cartpole", gymnasium, lambda: Baselines(Shape(4, 128, 100_000)).train_until(15_360)),
            ("fashion-cnn", {"steps": 25_600}, python_cnn),
            ("table-mlp", rows, lambda: python_mlp(table)),
        ]:
            # The peers evaluate nothing. Metrics and checkpoints stay on.
            unevaluated = {**settings, "eval.every_steps": 0}
            rates = [(ours.rate(*ours.spawn(unevaluated, recipe=recipe)), peer()) for _ in range(ROUNDS)]
            own, theirs = zip(*rates, strict=True)
            ratios = [one / other for one, other in rates]
            print(f"{recipe}: {spread(own)} steps/s, its peer {spread(theirs)}: {spread(ratios, 2)} times", flush=True)


if __name__ == "__main__":
    main()
