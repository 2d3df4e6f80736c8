"""A run of a few iterations for each built-in recipe, and the data that the supervised ones then read."""

import random
from pathlib import Path

_PPO: dict[str, object] = {"env.count": 5, "ppo.rollout_steps": 32, "ppo.epochs": 2, "ppo.minibatches": 2, "steps": 640}
_WIDE: dict[str, object] = {**_PPO, "env.count": 70, "ppo.rollout_steps": 8, "steps": 2240}
_REPLAY: dict[str, object] = {
    "model.hidden": "32,32",
    "train.every_steps": 8,
    "train.updates": 2,
    "train.batch_size": 32,
    "replay.capacity": 256,
    "replay.warmup_steps": 64,
    "steps": 384,
}
_DREAMER: dict[str, object] = {
    "env.count": 4,
    "train.every_steps": 8,
    "train.batch_size": 4,
    "train.sequence_steps": 8,
    "replay.capacity": 256,
    "replay.warmup_steps": 64,
    "dreamer.horizon": 3,
    "optimizer.epsilon": 1e-3,
    "eval.episodes": 2,
    "steps": 384,
}
_OFFLINE: dict[str, object] = {"data.record_steps": 500, "steps": 128}

SETTINGS: dict[str, dict[str, object]] = {
    "ppo-cartpole": _PPO,
    "ppo-cartpole-wide": _WIDE,
    "ppo-acrobot": _PPO,
    "ppo-pendulum": _PPO,
    "ppo-drone": {**_WIDE, "optimizer.warmup_steps": 1000},
    "ppo-memory": {**_PPO, "env.count": 4, "ppo.sequence_steps": 8},
    "ppo-breakout": {**_PPO, "model.channels": 4},
    "selfplay-connect4": {**_PPO, "selfplay.refresh_steps": 300},
    "dqn-cartpole": {**_REPLAY, "dqn.target_every": 7, "replay.prioritized": "yes"},
    "c51-cartpole": {**_REPLAY, "dqn.target_every": 7},
    "dqn-breakout": {**_REPLAY, "dqn.target_every": 7, "model.channels": 4},
    "sac-pendulum": _REPLAY,
    "dreamer-pendulum": _DREAMER,
    "dreamer-breakout": _DREAMER,
    "bc-cartpole": _OFFLINE,
    "bcq-cartpole": {**_OFFLINE, "bcq.target_every": 50},
    "table-mlp": {"data.path": "table.csv", "data.target": "y", "train.batch_size": 16, "steps": 512},
    "fashion-cnn": {"data.path": "idx", "train.batch_size": 8, "optimizer.warmup_steps": 64, "steps": 256},
}


def assignments(settings: dict[str, object]) -> list[str]:
    return [f"--set={key}={value}" for key, value in settings.items()]


def write_data(folder: Path) -> None:
    draw = random.Random(1)
    rows = [(draw.random(), draw.random()) for _ in range(500)]
    (folder / "table.csv").write_text("a,b,y\n" + "".join(f"{a},{b},{a * b}\n" for a, b in rows))
    pictures = folder / "idx"
    pictures.mkdir()
    sizes = b"".join(size.to_bytes(4, "big") for size in (200, 28, 28))
    (pictures / "train-images-idx3-ubyte").write_bytes(b"\0\0\x08\x03" + sizes + draw.randbytes(200 * 28 * 28))
    (pictures / "train-labels-idx1-ubyte").write_bytes(b"\0\0\x08\x01" + sizes[:4] + bytes(range(10)) * 20)
