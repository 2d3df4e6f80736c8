"""What scheduling a population costs on two slots, and population-based training beside random search."""

import json
import os
import sqlite3
import statistics
import sys
import tempfile
import time
from array import array
from contextlib import closing
from pathlib import Path

from training import Espalier, spread

SWEEP = """
recipe = "ppo-pendulum"
method = "{method}"
runs = {runs}
seed = {seed}
every_steps = {every}
[set]
steps = {steps}
seed = {seed}
eval.every_steps = {every}
[space]
"optimizer.lr" = {{ min = 1e-5, max = 1e-2, log = true }}
"ppo.clip" = [0.1, 0.2, 0.3]
"""


def sweep(folder, **fields):
    """Returns its seconds, the program on its workspace, and its leaderboard."""
    place = Path(tempfile.mkdtemp(dir=folder))
    (place / "sweep.toml").write_text(SWEEP.format(**fields))
    ours = Espalier(sys.argv[1], place / "workspace")
    start = time.perf_counter()
    ours.ask("sweep", place / "sweep.toml", "--name", "s", "--device", "cpu")
    return time.perf_counter() - start, ours, json.loads(ours.ask("sweeps", "s", "--json"))


def idle_share(seconds, ours):
    """Of the two slots' time, in percent, what no member spent in its training loop."""
    with closing(sqlite3.connect(Path(ours.command[-1]) / "catalog.sqlite")) as catalog:
        training = sum(sum(array("d", phases)) for (phases,) in catalog.execute("SELECT seconds FROM timings"))
    return 100 * (1 - training / (2 * seconds))


def scheduling(folder, runs, rounds, every=20_480):
    """The peer trains as many runs straight through, with the same evaluations and no selection."""
    shape = {"runs": runs, "seed": 1, "every": every, "steps": 3 * every}
    pairs = [[sweep(folder, method=method, **shape)[:2] for method in ("pbt", "random")] for _ in range(rounds)]
    seconds = statistics.median(pbt[0] for pbt, _ in pairs)
    ratios = [pbt[0] / straight[0] for pbt, straight in pairs]
    print(f"{runs} members, generations of {every:,} steps: {seconds:.1f} s, {spread(ratios, 3)} times straight runs")
    for name, results in zip(("the population", "straight runs"), zip(*pairs, strict=True), strict=True):
        print(f"  outside training, {name}: {spread([idle_share(*result) for result in results], 1)}%")


def quality(folder):
    scores = {"pbt": [], "random": []}
    for seed in range(1, 6):
        for method, found in scores.items():
            _, ours, board = sweep(folder, method=method, runs=8, seed=seed, every=20_480, steps=204_800)
            found.append(ours.score(board[0]["name"]))
    for method, found in scores.items():
        print(f"{method}: the winners score {statistics.mean(found):.1f}, {spread(found, 1)}")


def main():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as folder:
        scheduling(folder, 32, 3)
        quality(folder)
        if "--quick" not in sys.argv:
            scheduling(folder, 320, 1)
            scheduling(folder, 32, 1, every=204_800)


if __name__ == "__main__":
    main()
