"""A point's way over a link of 100 ms, and a second sync of 1 GB. Takes the path of espalier-cli."""

import contextlib
import sqlite3
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "python"))
from conftest import Lab
from private_ssh import Box

CLOCK = """
import time, espalier
run = espalier.connect({"steps": 10**6, "metrics.every_steps": 1})
for step in run.steps():
    time.sleep(0.05)
    run.log(time=time.time())
"""
LARGE = """
import numpy, espalier
run = espalier.connect({"steps": 200_000, "metrics.every_steps": 1, "checkpoint.keep_last": 10})
state = run.track(values=numpy.zeros(12_500_000))
for step in run.steps():
    if step % 20_000 == 0:
        state.values[:] = numpy.random.rand(len(state.values))
    run.log(loss=1 / (step + 1))
"""


def delays(lab: Lab, device: str) -> list[float]:
    """From each logging there until the point is in the catalog here, with a command that follows the run."""
    found: list[float] = []
    newest = 0.0
    with lab.spawn("start", lab.write("clock.py", CLOCK), "--name=clock", "--device", device) as follower:
        lab.wait(lambda: any(run["step"] > 0 for run in lab.json("runs")))
        with contextlib.closing(sqlite3.connect(f"file:{lab.workspace}/catalog.sqlite?mode=ro", uri=True)) as catalog:
            while len(found) < 400:
                query = "SELECT mean FROM points JOIN series ON n = series WHERE key = 'time' AND mean > ? ORDER BY 1"
                logged = [row[0] for row in catalog.execute(query, [newest])]
                found += [time.time() - each for each in logged if newest]
                newest = max([newest, *logged])
                time.sleep(0.01)
        lab("stop", "clock")
        follower.communicate()
    return found[40:]


def main(cli: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        lab = Lab(Path(name) / "here")
        box = Box(Path(name) / "box", lab.folder, f"{Path(cli).parent}:{Path(sys.executable).parent}:/usr/bin:/bin")
        lab.environment["PATH"] = f"{box.programs}:{lab.environment['PATH']}"
        try:
            box.relay.delay = 0.05
            found = delays(lab, "ssh://box/~/jobs")
            median = statistics.median(found)
            print(f"a point is here after {median:.2f} s at the median and {max(found):.2f} s at most; target 1")
            lab("rm", "clock")
            lab("start", lab.write("large.py", LARGE))
            size = sum(each.stat().st_size for each in lab.workspace.rglob("*") if each.is_file())
            for which in ("first", "second"):
                before, began = box.relay.moved, time.monotonic()
                lab("sync", "ssh://box/~/copy")
                moved = box.relay.moved - before
                print(f"the {which} sync of {size:,} bytes moves {moved:,} in {time.monotonic() - began:.1f} s")
            print("target for the second: 1,000,000")
        finally:
            box.close()


if __name__ == "__main__":
    main(sys.argv[1])
