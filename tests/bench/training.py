"""PPO's speed on the CPU, beside rejax and Stable-Baselines3. All take turns on one core."""

import csv
import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peers import EPISODES, Baselines, Rejax, Shape

ROUNDS = 5
UNWATCHED = {"metrics.every_steps": "1e12", "checkpoint.every_steps": 0, "checkpoint.keep_best": 0}


class Espalier:
    def __init__(self, program, workspace):
        self.command = [program, "--workspace", workspace]
        self.numbers = itertools.count(1)

    def ask(self, *words):
        return subprocess.run([*self.command, *words], check=True, capture_output=True, text=True).stdout

    def spawn(self, settings, cores=None, recipe="ppo-cartpole"):
        name = f"run-{next(self.numbers)}"
        changes = [f"--set={key}={value}" for key, value in settings.items()]
        return name, subprocess.Popen(
            [*self.command, "start", recipe, "--name", name, "--device", "cpu", *changes],
            stderr=subprocess.DEVNULL,
            preexec_fn=(lambda: os.sched_setaffinity(0, cores)) if cores else None,
        )

    def rate(self, name, process):
        """From the first step to the last, with all that the run did in between."""
        if process.wait() != 0:
            sys.exit(self.ask("log", name))
        last = list(csv.DictReader(self.ask("metrics", name, "--key", "optimizer/lr").splitlines()))[-1]
        return int(last["step"]) / float(last["seconds"])

    def score(self, name):
        return json.loads(self.ask("eval", name, "--episodes", str(EPISODES), "--json"))[0]["mean"]


def spread(values, digits=0):
    return f"{statistics.median(values):,.{digits}f} ({min(values):,.{digits}f} to {max(values):,.{digits}f})"


def beside_peers(ours, shape):
    print(f"\n{shape.environments} environments x {shape.rollout} steps, {shape.steps:,} in all", flush=True)
    rejax, baselines = Rejax(shape), Baselines(shape)
    settings = {"env.count": shape.environments, "ppo.rollout_steps": shape.rollout, "steps": shape.steps}
    rates = {"espalier": [], "libtorch path": [], "rejax": [], "stable-baselines3": []}
    returns = {"espalier": [], "rejax": []}
    for seed in range(1, ROUNDS + 1):
        rate, score = rejax.train(seed)
        rates["rejax"].append(rate)
        returns["rejax"].append(score)
        name, process = ours.spawn({**settings, "seed": seed})
        rates["espalier"].append(ours.rate(name, process))
        returns["espalier"].append(ours.score(name))
        rates["stable-baselines3"].append(baselines.train_until(shape.steps * seed // ROUNDS))
        rates["libtorch path"].append(ours.rate(*ours.spawn({**settings, "steps": 50_000, "compute.path": "libtorch"})))
    returns["stable-baselines3"] = [baselines.score()]
    for name, theirs in rates.items():
        ratios = [own / other for own, other in zip(rates["espalier"], theirs, strict=True)]
        scores = f", return {spread(returns[name])}" if name in returns else ""
        against = f", espalier is {spread(ratios, 2)} times that" if name != "espalier" else ""
        print(f"  {name}: {spread(theirs)} steps/s{against}{scores}")
    print(f"  rejax first compiled for {rejax.compile_seconds:.0f} s")


def thread_seconds(process):
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return {task.name: int((task / "schedstat").read_text().split()[0]) / 1e9 for task in tasks}


def cost_of_watching(ours, cores, recipe):
    """Whole runs differ by more than the target, so the cost is also added up within one run.

    That run has a second core, or the writer's time would count again as the training thread's.
    """
    name, process = ours.spawn({"steps": "1e9"}, cores, recipe)
    time.sleep(2)
    before = thread_seconds(process)
    time.sleep(10)
    spent = [seconds - before.get(thread, 0) for thread, seconds in thread_seconds(process).items()]
    resident = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]
    process.terminate()
    process.wait()
    shares = {phase: float(share) for phase, share in re.findall(r"(\w+) ([\d.]+)%", ours.ask("log", name))}
    others = 100 * (1 - max(spent) / sum(spent))
    print(f"\n{recipe}: time of the training thread, in percent: {shares}; peak memory {int(resident) / 1000:.0f} MB")
    print(f"all other threads: {others:.1f}% of the processor time")
    print(f"metrics and checkpoints, added up: {others + shares['metrics'] + shares['saving']:.1f}%")


def with_and_without(ours):
    ratios = [ours.rate(*ours.spawn(UNWATCHED)) / ours.rate(*ours.spawn({})) for _ in range(3 * ROUNDS)]
    print(f"\nspeed without metrics and checkpoints, against with them: {spread(ratios, 3)}")


def two_cores(ours, cores):
    """Runs that write nothing share only the machine, so they show what its two cores can give."""
    ratios = {"as they are": [], "writing nothing": []}
    for _ in range(3 * ROUNDS):
        for found, settings in zip(ratios.values(), ({}, UNWATCHED), strict=True):
            one = ours.rate(*ours.spawn(settings, cores[:1]))
            pair = [ours.spawn(settings, cores) for _ in cores]
            for _name, process in pair:
                process.wait()
            found.append(sum(ours.rate(*run) for run in pair) / one)
    for name, found in ratios.items():
        print(f"two runs on two cores against one on one, {name}: {spread(found, 2)}")


def main():
    cores = sorted(os.sched_getaffinity(0))[:2]
    os.sched_setaffinity(0, cores[:1])
    with tempfile.TemporaryDirectory() as folder:
        ours = Espalier(sys.argv[1], folder)
        for recipe in ("ppo-cartpole", "ppo-drone"):
            cost_of_watching(ours, cores, recipe)
        with_and_without(ours)
        if len(cores) == 2:
            two_cores(ours, cores)
        if "--quick" not in sys.argv:
            beside_peers(ours, Shape(4, 128, 500_000))
            beside_peers(ours, Shape(256, 32, 2_000_000))


if __name__ == "__main__":
    main()
