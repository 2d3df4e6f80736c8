import csv
import io
import json
import os
import sqlite3  # noqa: F401 (conda's needs its own libstdc++, and PyTorch would load the system's first)
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CLIENT = ROOT / "packaging/python"
CLI = os.environ.get("ESPALIER_CLI", str(ROOT / "build/bin/espalier-cli"))
HAS_CUDA = Path(CLI).with_name("libespalier-cuda.so").exists()
sys.path.insert(0, str(CLIENT))
# No test may wait for the user's runs, also where it starts the program without a Lab.
QUEUE = tempfile.TemporaryDirectory()
os.environ["ESPALIER_QUEUE"] = QUEUE.name

# A random walk that needs only the standard library. Tests put their own lines in its three places.
WALK = """
import os, random, sys, time
import espalier
{top}
run = espalier.connect(steps=100, rate=0.5, crash=False)
state = run.track(position=0.0)
for step in run.steps():
    state.position += run.settings["rate"] * random.random()
    run.log(loss=state.position)
{loop}
{end}
"""


class Lab:
    """The real espalier-cli, in a folder with a workspace of its own."""

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.workspace = folder / "workspace"
        self.launcher = []  # Such as the emulator of GPUs.
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("PYTHON")},
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "ESPALIER_WORKSPACE": str(self.workspace),
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "ESPALIER_QUEUE": str(folder / "queue"),
        }

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return path

    def walk(self, top="", loop="", end="", name="walk.py"):
        return self.write(name, WALK.format(top=top, loop=textwrap.indent(loop, "    "), end=end))

    def spawn(self, *words):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [*self.launcher, CLI, *map(str, words)],
            cwd=self.folder,
            env=self.environment,
            text=True,
            errors="replace",
            **pipes,
        )

    def __call__(self, *words, status=0):
        """Returns what it printed: standard output, then standard error."""
        out, err = self.run(*words, status=status)
        return out + err

    def run(self, *words, status=0):
        with self.spawn(*words) as process:
            try:
                out, err = process.communicate(timeout=300)
            finally:
                process.kill()
        assert process.returncode == status, out[-2000:] + err
        return out, err

    def json(self, *words):
        return json.loads(self.run(*words, "--json")[0])

    def digest(self, run):
        return self.json("checkpoints", run)[-1]["digest"]

    def steps(self, run):
        return [checkpoint["step"] for checkpoint in self.json("checkpoints", run)]

    def metrics(self, run):
        """Without timings."""
        rows = csv.DictReader(io.StringIO(self.run("metrics", run)[0]))
        return [{**row, "seconds": None} for row in rows if not row["key"].startswith("system/")]

    def curve(self, run, key):
        return {int(row["step"]): float(row["mean"]) for row in self.metrics(run) if row["key"] == key}

    def same_when_interrupted(self, script, *words, at):
        self("start", script, "--name", "whole", *words)
        self("start", script, "--name", "parts", "--until", at[0], *words)
        for step in at[1:]:
            self("resume", "parts", "--until", step)
        self("resume", "parts")
        assert self.metrics("whole") != []
        assert self.metrics("parts") == self.metrics("whole")
        assert self.digest("parts") == self.digest("whole")

    @staticmethod
    def wait(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path / "here")


@pytest.fixture
def elsewhere(tmp_path):
    return Lab(tmp_path / "elsewhere")
