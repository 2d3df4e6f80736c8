"""Recurrent PPO beside sb3-contrib, and DreamerV3 beside SheepRL.

The words after the program choose among the parts in PARTS. --quick leaves out the two that train Dreamer to its end.
"""

import csv
import itertools
import json
import os
import queue
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import sheeprl_peer
from training import Espalier, spread

SEEDS = (1, 2, 3)
CORES = sorted(os.sched_getaffinity(0))[:2]


def settings_of(ours, name):
    return json.loads(ours.ask("show", name, "--json"))["settings"]


def points(ours, name, key):
    return list(csv.DictReader(ours.ask("metrics", name, "--key", key).splitlines()))


def finished(ours, recipe, settings, cores):
    name, process = ours.spawn(settings, cores, recipe)
    if process.wait() != 0:
        sys.exit(ours.ask("log", name))
    return name


def recurrent_peer(settings):
    """Returns its steps a second, and the mean return of its most likely actions."""
    import torch
    from peer_environments import TMaze
    from sb3_contrib import RecurrentPPO
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.evaluation import evaluate_policy
    from stable_baselines3.common.vec_env import VecNormalize

    torch.set_num_threads(1)
    environments = VecNormalize(make_vec_env(TMaze, settings["env.count"]))
    model = RecurrentPPO(
        "MlpLstmPolicy",
        environments,
        learning_rate=lambda left: left * settings["optimizer.lr"],
        n_steps=settings["ppo.rollout_steps"],
        batch_size=settings["env.count"] * settings["ppo.rollout_steps"] // settings["ppo.minibatches"],
        n_epochs=settings["ppo.epochs"],
        ent_coef=settings["ppo.entropy"],
        policy_kwargs={"lstm_hidden_size": settings["model.memory_units"], "net_arch": settings["model.hidden"]},
        seed=settings["seed"],
        device="cpu",
    )
    start = time.perf_counter()
    model.learn(settings["steps"])
    rate = model.num_timesteps / (time.perf_counter() - start)
    environments.training = False
    return rate, evaluate_policy(model, environments, 100)[0]


def memory(ours):
    os.sched_setaffinity(0, CORES[:1])
    rows = []
    for seed in SEEDS:
        name, process = ours.spawn({"seed": seed, "steps": 40_000, "eval.every_steps": 0}, recipe="ppo-memory")
        rate = ours.rate(name, process)
        peer_rate, peer_score = recurrent_peer(settings_of(ours, name))
        forgetful = finished(ours, "ppo-memory", {"seed": seed, "model.memory": "none", "steps": "1M"}, None)
        rows.append((rate, peer_rate, rate / peer_rate, ours.score(name), peer_score, ours.score(forgetful)))
    os.sched_setaffinity(0, CORES)
    rate, peer_rate, ratio, score, peer_score, chance = zip(*rows, strict=True)
    print(f"ppo-memory: {spread(rate)} steps/s, RecurrentPPO {spread(peer_rate)}: {spread(ratio, 2)} times")
    print(f"  return {spread(score, 2)}, RecurrentPPO {spread(peer_score, 2)}, without memory {spread(chance, 2)}")


def losses(ours):
    oracle = Path(__file__).resolve().parents[1] / "oracles/sheeprl_dreamer.py"
    subprocess.run([sys.executable, "-B", oracle, Path(ours.command[0]).with_name("bench-dreamer-batch")], check=True)


def update_seconds(ours, name):
    """The median over the metric windows. It includes the acting between the updates."""
    rows = points(ours, name, "loss/value")
    return statistics.median(
        (float(now["seconds"]) - float(before["seconds"])) / int(now["count"])
        for before, now in itertools.pairwise(rows)
    )


def curve(episodes, steps):
    """The mean return of the training episodes that ended in each fifth of the run."""
    fifths = [[] for _ in range(5)]
    for step, value in episodes:
        fifths[min(5 * (step - 1) // steps, 4)].append(value)
    return [statistics.mean(fifth) for fifth in fifths]


def checkpoint_share(ours, name):
    """The bytes of a run's checkpoints on the disk, over its last replay memory and the weights of each."""
    listed = json.loads(ours.ask("checkpoints", name, "--json"))
    with tempfile.TemporaryDirectory() as folder:
        ours.ask("export", name, "--format=safetensors", f"--out={folder}/weights")
        # Each weight comes with LaProp's two moments.
        learned = 3 * (Path(folder) / "weights").stat().st_size
    stored = sum(path.stat().st_size for path in (Path(ours.command[-1]) / "packs").rglob("*") if path.is_file())
    return len(listed), stored / (listed[-1]["state_bytes"] + (len(listed) - 1) * learned)


def learning(recipe, steps, ours):
    """The runs take one core each, two at a time."""
    free = queue.SimpleQueue()
    for core in CORES:
        free.put(core)

    def on_a_core(work, *words):
        core = free.get()
        os.sched_setaffinity(0, [core])
        try:
            return work(*words)
        finally:
            free.put(core)

    saving = {
        "steps": steps,
        "checkpoint.every_steps": steps // 10,
        "checkpoint.keep_last": 10,
        "checkpoint.keep_best": 0,
    }
    apart = [Espalier(ours.command[0], f"{ours.command[-1]}/{recipe}-{seed}") for seed in SEEDS]
    with ThreadPoolExecutor(len(CORES)) as pool:
        trained = [
            pool.submit(on_a_core, finished, each, recipe, {**saving, "seed": seed}, None)
            for seed, each in zip(SEEDS, apart, strict=True)
        ]
        settings = settings_of(apart[0], trained[0].result())
        peers = list(pool.map(lambda seed: on_a_core(sheeprl_peer.train, {**settings, "seed": seed}), SEEDS))
    runs = [(each, future.result()) for each, future in zip(apart, trained, strict=True)]
    own = [
        [
            (int(row["step"]), float(row["mean"]))
            for row in points(*run, "episode/return")
            for _ in range(int(row["count"]))
        ]
        for run in runs
    ]
    print(f"{recipe}: the last checkpoint's return is {spread([each.score(name) for each, name in runs], 1)}")
    counts, shares = zip(*(checkpoint_share(*run) for run in runs), strict=True)
    print(f"  {counts[0]} checkpoints take {spread(shares, 2)} times the replay memory and the weights of each")
    for label, played in (("Espalier", own), ("SheepRL", [episodes for episodes, _ in peers])):
        fifths = zip(*(curve(episodes, steps) for episodes in played), strict=True)
        print(f"  {label}'s training episodes, by fifths: {'; '.join(spread(fifth, 1) for fifth in fifths)}")
    ours_took = [1000 * update_seconds(*run) for run in runs]
    theirs_took = [1000 * statistics.median(seconds) for _, seconds in peers]
    ratios = [other / one for one, other in zip(ours_took, theirs_took, strict=True)]
    print(f"  an update: {spread(ours_took, 1)} ms, SheepRL {spread(theirs_took, 1)}: {spread(ratios, 2)} times")


# The paper's smallest size, with its batch.
LARGER = {
    "model.size": "1M",
    "train.batch_size": 16,
    "train.sequence_steps": 64,
    "steps": 1088,
    "metrics.every_steps": 8,
}


def shards(ours):
    short = {"steps": 1600, "metrics.every_steps": 80}
    for recipe, size in (("dreamer-pendulum", short), ("dreamer-breakout", short), ("dreamer-pendulum", LARGER)):
        seconds = {"one": [], "two": [], "threads": []}
        for seed in SEEDS:
            for key, more in (("one", {}), ("two", {"compute.shards": 2, "threads": 2}), ("threads", {"threads": 2})):
                name = finished(ours, recipe, {**size, **more, "seed": seed, "eval.every_steps": 0}, CORES)
                seconds[key].append(update_seconds(ours, name))
        gains = {key: [one / other for one, other in zip(seconds["one"], seconds[key], strict=True)] for key in seconds}
        print(
            f"{recipe}, {size.get('model.size', 'tiny')}: an update takes "
            f"{spread([1000 * each for each in seconds['one']])} ms; two shards are "
            f"{spread(gains['two'], 2)} times as fast, and one shard with two threads {spread(gains['threads'], 2)}"
        )


PARTS = {
    "memory": memory,
    "losses": losses,
    "shards": shards,
    "pendulum": partial(learning, "dreamer-pendulum", 20_000),
    "breakout": partial(learning, "dreamer-breakout", 24_000),
}


def main():
    sys.stdout.reconfigure(line_buffering=True)
    named = [word for word in sys.argv[2:] if word != "--quick"]
    with tempfile.TemporaryDirectory() as folder:
        for name in named or list(PARTS)[: -2 if "--quick" in sys.argv else None]:
            PARTS[name](Espalier(sys.argv[1], f"{folder}/{name}"))


if __name__ == "__main__":
    main()
