"""Runs the scripts in tests/python/unchanged under Espalier, and with plain Python."""

import os
import subprocess
import sys

import pytest
from conftest import CLIENT, ROOT

SCRIPTS = ROOT / "tests/python/unchanged"
long = pytest.mark.skipif("ESPALIER_LONG" not in os.environ, reason="Each start of a framework takes seconds.")


def weights(lab):
    """Takes the digest that the script has written after its training."""
    path = lab.folder / "weights.txt"
    digest = path.read_text()
    path.unlink()
    return digest


def python(lab, *words):
    environment = lab.environment | {"OMP_NUM_THREADS": "1", "PYTHONPATH": str(CLIENT)}
    done = subprocess.run([sys.executable, *words], cwd=lab.folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def plain(elsewhere, script, *arguments):
    python(elsewhere, script, *arguments)
    return weights(elsewhere)


def causes(lab, run):
    return [segment["inexact"] for segment in lab.json("show", run)["segments"] if segment["inexact"]]


def resumes_like_plain_python(lab, elsewhere, script, *arguments, at):
    """Leaves the run 'base', which has a checkpoint at each step of `at`."""
    every = ["--set", "metrics.every_steps=1", "--set", "checkpoint.keep_last=100", "--set", "threads=1"]
    said = lab("start", script, "--name", "base", "--until", at[0], *every, "--", *arguments)
    for step in at[1:]:
        said += lab("resume", "base", "--until", step)
    assert lab.json("show", "base")["state"] == "stopped"
    said += lab("resume", "base")
    assert [line for line in said.splitlines() if "not be exact" in line] == []
    assert (lab.json("show", "base")["state"], causes(lab, "base")) == ("finished", [])
    assert weights(lab) == plain(elsewhere, script, *arguments)


def repeats_straight(lab):
    """The checkpoints' digests do not depend on where the run was resumed."""
    assert "has the same digest" in lab("rerun", "base")
