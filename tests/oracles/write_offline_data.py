"""Writes data for the readers with the libraries that users write it with. Takes a mode and a folder.

minari-cartpole  records CartPole-v1 with Minari, and prints the data set's folder
minari-dict      the same with a Dict observation space
d4rl             small files in D4RL's layout, sound and broken
weights          a safetensors file
pictures         PNG and JPEG files of each kind
"""

import json
import os
import sys
import warnings
from pathlib import Path

import numpy as np


def record(folder, env, name):
    """Also leaves steps.json in `folder`, with what the environment itself returned."""
    os.environ["MINARI_DATASETS_PATH"] = str(folder)
    import minari

    warnings.simplefilter("ignore")
    collector = minari.DataCollector(env, data_format="hdf5")
    draw = np.random.default_rng(0)
    steps = []
    for episode in range(12):
        seen, _ = collector.reset(seed=episode)
        ended = False
        while not ended:
            state = seen["state"] if isinstance(seen, dict) else seen
            action = int(state @ [0.1, 0.5, 3, 1] > 0) if episode % 2 else int(draw.integers(2))
            seen, reward, terminated, truncated, _ = collector.step(action)
            ended = terminated or truncated
            reached = seen["state"] if isinstance(seen, dict) else seen
            steps.append([state.tolist(), reached.tolist(), [action], [reward], [int(terminated)], [int(ended)]])
    collector.create_dataset(dataset_id=name, algorithm_name="half random")
    collector.close()
    keys = ["observations", "reached", "actions", "rewards", "terminated", "ended"]
    columns = {key: [value for step in steps for value in step[i]] for i, key in enumerate(keys)}
    (folder / "steps.json").write_text(json.dumps(columns))
    print(folder / name)


def cartpole():
    import gymnasium

    return gymnasium.make("CartPole-v1", max_episode_steps=50)


def minari_dict(folder):
    import gymnasium

    env = cartpole()
    space = gymnasium.spaces.Dict(state=env.observation_space)
    record(folder, gymnasium.wrappers.TransformObservation(env, lambda state: {"state": state}, space), "dict-v0")


def d4rl(folder):
    """Eight steps: 0 to 2 terminate, 3 to 5 are cut off, and the file ends within the third episode."""
    import h5py

    rows = np.arange(8)
    observations = np.stack([rows, -rows], axis=1).astype(np.float64)
    following = observations + np.array([1, -1])
    following[[2, 5]] = 99
    sound = {
        "observations": observations,
        "actions": np.float32(rows[:, None] * [1, 2, 3]),
        "rewards": np.float32(rows * 10),
        "terminals": rows == 2,
        "timeouts": rows == 5,
    }
    changes = {
        "plain": {},
        "next": {"next_observations": following},
        "next-untimed": {"next_observations": following, "timeouts": None},
        "untimed": {"timeouts": None},
        "resaved": {"rewards": rows[:, None] * 10, "terminals": np.float32(rows == 2), "infos/goal": rows},
        "nan": {"rewards": np.where(rows == 4, np.nan, 1)},
        "infinite": {"observations": np.where(observations == -6, np.inf, observations)},
        "short": {"actions": sound["actions"][:7]},
        "text": {"actions": np.array([b"left"] * 8)},
        "unrewarded": {"rewards": None},
        "other": {"observations": None},
    }
    for name, change in changes.items():
        with h5py.File(folder / f"{name}.hdf5", "w") as file:
            for key, value in (sound | change).items():
                if value is not None:
                    file.create_dataset(key, data=value, compression="gzip")
    with h5py.File(folder / "vast.hdf5", "w") as file:
        for key in sound:
            file.create_dataset(key, shape=(10**7, 10**9), dtype="f4", chunks=(1, 100))


def weights(folder):
    from safetensors.numpy import save_file

    tensors = {
        "layer.weight": np.arange(6, dtype=np.float32).reshape(2, 3),
        "half": np.float16([1, -2]),
        "steps": np.array(7, dtype=np.int64),
        "empty": np.zeros((0, 4), dtype=np.float32),
        "mask": np.array([True, False, True]),
    }
    save_file(tensors, folder / "weights.safetensors", metadata={"format": "pt"})


def pictures(folder):
    """Each is 6 wide and 4 high, and has one colour."""
    from PIL import Image

    def flat(mode, colour):
        return Image.new(mode, (6, 4), colour)

    colour = flat("RGB", (200, 100, 50))
    for name, picture in {
        "grey.png": flat("L", 100),
        "grey.jpg": flat("L", 100),
        "deep.png": flat("I;16", 100 * 257),
        "bits.png": flat("1", 1),
        "colour.png": colour,
        "colour.jpg": colour,
        "palette.png": colour.quantize(2),
        "inks.jpg": colour.convert("CMYK"),
        "clear.png": flat("RGBA", (0, 0, 0, 0)),
        "faint.png": flat("LA", (0, 155)),
    }.items():
        picture.save(folder / name, quality=100)
    noise = np.random.default_rng(0).integers(256, size=(64, 64, 3), dtype=np.uint8)
    for name in ["noise.png", "noise.jpg"]:
        Image.fromarray(noise).save(folder / name)
    (folder / "noise.raw").write_bytes(noise.tobytes())


MODES = {
    "minari-cartpole": lambda folder: record(folder, cartpole(), "cartpole-v0"),
    "minari-dict": minari_dict,
    "d4rl": d4rl,
    "weights": weights,
    "pictures": pictures,
}

if __name__ == "__main__":
    target = Path(sys.argv[2]).resolve()
    target.mkdir(parents=True, exist_ok=True)
    MODES[sys.argv[1]](target)
