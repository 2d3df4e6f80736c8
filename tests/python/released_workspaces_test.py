"""Workspaces that released versions wrote still open and go on. Never change one in tests/fixtures: add another."""

import base64
import hashlib
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from conftest import ROOT

WORKSPACES = sorted((ROOT / "tests/fixtures").glob("workspace-*"))


def lay_out(fixture, lab):
    (lab.workspace / "packs").mkdir(parents=True)
    for name, text in json.loads((fixture / "packs.json").read_text()).items():
        (lab.workspace / "packs" / name).write_bytes(base64.b64decode(text))
    with closing(sqlite3.connect(lab.workspace / "catalog.sqlite")) as catalog:
        catalog.executescript((fixture / "catalog.sql").read_text(encoding="utf-8"))


@pytest.fixture(params=WORKSPACES, ids=lambda path: path.name)
def listings(request, lab):
    """Lays the workspace out, and returns what its own version said of it."""
    lay_out(request.param, lab)
    return json.loads((request.param / "listings.json").read_text())


def known_fields(new, old):
    """Later versions may add fields."""
    if isinstance(old, dict):
        return {key: known_fields(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [known_fields(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_it_reads_as_it_did(lab, listings):
    lab("check")
    runs = lab.json("runs")
    for run in runs:
        run["checkpoints"] = lab.json("checkpoints", run["name"])
        run["metrics"] = hashlib.sha256(lab.run("metrics", run["name"])[0].encode()).hexdigest()
    assert known_fields({"runs": runs, "sweeps": lab.json("sweeps")}, listings) == listings


def test_it_gains_checksums_and_journals(lab, listings):
    before = lab.metrics("lower-lr")
    catalog = lab.workspace / "catalog.sqlite"
    catalog.write_bytes(catalog.read_bytes().replace(b'"ppo.gamma":0.99', b'"ppo.gamma":0.98', 1))
    assert "is damaged" in lab("check", status=1)
    catalog.unlink()
    lab("recover")
    assert lab.metrics("lower-lr") == before


@pytest.mark.parametrize("name", ["base", "base-branch", "lower-lr", "memory"])
def test_a_run_goes_on(lab, listings, name):
    # Another CPU may compute other bits, so the resume is compared with a fork made here.
    before = lab.metrics(name)
    lab("fork", name, "--name", "twin")
    lab("resume", name)
    assert lab.steps(name)[-1] == 4096
    assert lab.digest(name) == lab.digest("twin")
    after = lab.metrics(name)
    assert before != after
    assert all(row in after for row in before)
    lab("check")


def test_the_sweep_goes_on(lab, listings):
    assert listings["sweeps"][0]["state"] == "stopped"
    lab("resume", "search")
    assert lab.json("sweeps")[0]["state"] == "finished"
    assert lab.json("sweeps", "search")[0]["step"] == 4096
    lab("check")


@pytest.mark.parametrize("listings", WORKSPACES[1:], ids=lambda path: path.name, indirect=True)
def test_a_scripts_run_keeps_its_source_pictures_and_state(lab, listings):
    lab("export", "walk", "--format", "images", "--out", "pictures")
    assert len(list(lab.folder.glob("pictures/view/*.png"))) == 3
    lab("export", "walk", "--format", "script", "--out", "source")
    moved = f"--set=script.path={lab.folder / 'source/walk.py'}", f"--set=script.folder={lab.folder}"
    lab("resume", "walk", *moved)
    lab("start", "source/walk.py", "--name", "whole")
    assert lab.curve("walk", "loss") == lab.curve("whole", "loss")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("table", None),
        ("pictures", None),
        ("headless", "its first row looks like data"),
        ("letters", "its classes are other"),
        ("gamma", "gamma"),
        ("comma", "options read as"),
        ("stacked", "took for their rows"),
    ],
)
def test_a_run_whose_data_was_misread_goes_on_and_is_marked(lab, name, reason):
    lay_out(ROOT / "tests/fixtures/misread-dae0c1d", lab)
    subprocess.run([sys.executable, "-B", ROOT / "tests/fixtures/make_misread_workspace.py", lab.folder], check=True)
    path = lab.json("show", name)["settings"].get("data.path")
    moved = f"--set=data.path={path.rpartition('/')[2]}" if path else "--set=env.folder=."
    lab("resume", name, moved, "--until", 128)
    lab("resume", name)
    first, second = (segment["inexact"] or "" for segment in lab.json("show", name)["segments"][1:])
    # Another processor is a reason too.
    assert reason in first if reason else "data" not in first and "misread" not in first
    assert (second, lab.json("show", name)["state"]) == ("", "finished")
