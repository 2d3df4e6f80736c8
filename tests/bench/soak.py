"""Half an hour of starts, forks, prunes and kills on one workspace.

One background process lives throughout, and trains most of it. Foreground processes beside it are killed at random.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

SMALL = ["--set=steps=30k", "--set=model.hidden=[32]", "--set=checkpoint.every_steps=2048", "--set=eval.episodes=2"]
MOST_RUNS = 30


class Soak:
    def __init__(self, program, folder):
        self.workspace = Path(folder) / "workspace"
        self.command = [program, "--workspace", self.workspace]
        self.random = random.Random(1)
        self.done = Counter()

    def ask(self, *words):
        """A refusal is in order: what was listed a moment ago may have changed. A failure is not."""
        result = subprocess.run([*self.command, *words], capture_output=True, text=True, check=False)
        if result.returncode not in (0, 2):
            sys.exit(f"{words} ended with {result.returncode}: {result.stderr}")
        self.done[words[0] if result.returncode == 0 else "refused"] += 1
        return result.stdout

    def kill_during(self, *words):
        with subprocess.Popen([*self.command, *words], stderr=subprocess.PIPE) as process:
            process.stderr.readline()
            time.sleep(self.random.uniform(0, 0.15))
            process.kill()
        self.done["kill"] += process.returncode < 0

    def act(self):
        runs = [run for run in json.loads(self.ask("runs", "--json")) if run["name"] != "anchor"]
        if failed := [run for run in runs if run["state"] == "failed"]:
            sys.exit(f"A run failed: {failed}")
        run = self.random.choice(runs)["id"] if runs else "none"
        more = ["--set=steps=60k", f"--set=seed={self.random.randrange(100)}"]
        self.random.choice(
            [
                lambda: self.ask("start", "ppo-cartpole", *SMALL, "--detach"),
                lambda: self.ask("fork", f"{run}@best", *more, "--seeds=3", "--name=fork", "--detach"),
                lambda: self.ask("resume", run, *more, "--detach"),
                lambda: self.ask("resume", "--interrupted"),
                lambda: self.ask("prune", run, "--set=checkpoint.keep_last=1"),
                lambda: self.kill_during("start", "ppo-cartpole", *SMALL),
                lambda: self.kill_during("fork", run, *more, "--name", f"killed-{self.done.total()}"),
            ]
        )()
        for old in runs[:-MOST_RUNS]:
            self.ask("rm", old["id"])

    def worker(self):
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            try:
                if path.read_bytes().split(b"\0")[2:4] == [bytes(self.workspace), b"work"]:
                    return path.parent
            except OSError:
                continue
        sys.exit("The background process is gone.")


def usage(process):
    status = (process / "status").read_text()
    resident, threads = (int(re.search(rf"{name}:\s*(\d+)", status)[1]) for name in ("VmRSS", "Threads"))
    return f"{resident / 1000:.1f} MB, {threads} threads, {len(list(process.glob('fd/*')))} files"


def main():
    seconds = 60 if "--quick" in sys.argv else 1800
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(sys.argv[1], folder)
        # It keeps the background process alive, at little cost.
        anchor = Path(folder) / "anchor.py"
        anchor.write_text("import espalier, time\nfor _ in espalier.connect(steps=10**6).steps():\n    time.sleep(1)\n")
        soak.ask("start", anchor, "--detach")
        worker = soak.worker()
        start = time.monotonic()
        try:
            for tenth in range(1, 11):
                while time.monotonic() < start + seconds * tenth / 10:
                    soak.act()
                    time.sleep(1)
                print(f"after {(time.monotonic() - start) / 60:.0f} min: {usage(worker)}", flush=True)
        finally:
            soak.ask("stop", "anchor")
        while worker.exists():
            time.sleep(1)
        print(dict(soak.done), flush=True)
        sys.exit(subprocess.run([*soak.command, "check"], check=False).returncode)


main()
