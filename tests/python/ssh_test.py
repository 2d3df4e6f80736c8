"""Runs and syncs on another machine, through a real OpenSSH server."""

import random
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import CLI, Lab
from frameworks import long
from private_ssh import Box, why_not

SHORT = ["ppo-cartpole", "--set=steps=40960", "--set=checkpoint.every_steps=10240"]
PYTHON = f"{Path(sys.executable).parent}:/usr/bin:/bin"

# Its checkpoints have 2 MB that never change, and 0.5 MB that do.
HEAVY = """
import os, time, numpy, espalier
run = espalier.connect(steps=40)
from lib.rule import change
state = run.track(fixed=numpy.random.rand(262144), moving=numpy.zeros(65536))
for step in run.steps():
    change(state.moving)
    run.log(loss=state.moving[0])
    time.sleep(float(os.environ.get("PAUSE", 0)))
"""


def open_box(lab, tmp_path, path, more=""):
    if reason := why_not():
        pytest.skip(reason)
    box = Box(tmp_path / "box", lab.folder, path, more)
    lab.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    lab.environment["PATH"] = f"{box.programs}:{lab.environment['PATH']}"
    box.place = box.home / 'it\'s a "$(touch pwned)" 100%'
    box.address = f"ssh://box{box.place}"
    box.device = f"--device={box.address}"
    return box


@pytest.fixture
def box(lab, tmp_path):
    started = open_box(lab, tmp_path, f"{Path(CLI).parent}:{PYTHON}")
    yield started
    started.close()
    assert list(tmp_path.rglob("pwned")) == []


@pytest.fixture
def bare_box(lab, tmp_path):
    started = open_box(lab, tmp_path, PYTHON)
    yield started
    started.close()


def heavy(lab):
    lab.write("lib/rule.py", "import numpy\ndef change(values):\n    values += numpy.random.rand(len(values))\n")
    return lab.write("heavy.py", HEAVY)


def stored(folder):
    return sum(each.stat().st_size for each in folder.glob("packs/*"))


def until(lab, name, condition):
    lab.wait(lambda: condition(lab.json("show", name)) or time.sleep(0.1))


def assert_same_as_here(lab, name, *words):
    lab("start", *words, "--name", "local", "--until", lab.json("show", name)["step"])
    assert lab.metrics(name) == lab.metrics("local") != []
    assert lab.digest(name) == lab.digest("local")
    lab("check")


def test_start_resume_and_fork_stay_there_and_are_exact(lab, box):
    assert [each["name"] for each in lab.json("devices", box.device)] == ["cpu"]
    assert "stopped at step 10,240" in lab("start", *SHORT, "--name", "far", "--until", 10240, box.device)
    assert "Training 'far' on ssh://box" in lab("resume", "far")
    lab("fork", "far@30720", "--name", "twig")
    assert lab.digest("twig") == lab.digest("far")
    assert stored(lab.workspace) == 0
    lab("recover")
    lab("export", "far", "--format", "safetensors", "--out", "far.safetensors")
    assert stored(lab.workspace) > 0
    assert_same_as_here(lab, "far", *SHORT)
    assert stored(box.place / "jobs") > 0
    lab("rm", "twig")
    lab("rm", "far")
    assert stored(box.place / "jobs") == 0


def test_a_script_takes_its_source_along_and_only_missing_blocks_travel(lab, box):
    script = heavy(lab)
    lab("start", script, "--name", "far", "--until", 10)
    lab("resume", "far", "--until", 20, box.device)
    assert 2.5e6 < box.relay.moved < 3e6
    lab("resume", "far", "--until", 30)
    assert box.relay.moved < 3.1e6
    # A checkpoint from there can hold code, like one from a bundle.
    assert "To agree: add --trust" in lab("resume", "far", "--device=cpu", status=2)
    lab("resume", "far", "--device=cpu", "--trust")
    assert box.relay.moved < 3.8e6
    run = lab.json("show", "far")
    assert [each["inexact"] for each in run["segments"] if each["inexact"]] == []
    assert run["settings"]["script.path"] == str(script)
    assert_same_as_here(lab, "far", script)


def test_it_trains_on_while_the_laptop_is_away_and_takes_requests(lab, box):
    slow = ["--set=steps=100000", "--set=script.env=PAUSE=0.01", "--set=metrics.every_steps=1"]
    script = lab.walk(loop="time.sleep(float(os.environ.get('PAUSE', 0)))")
    lab("start", script, "--name", "far", *slow, box.device, "--detach")
    until(lab, "far", lambda run: run["step"] > 0)
    box.relay.down = True
    run = lab.json("show", "far")
    assert (run["state"], "box cannot be reached" in run["note"]) == ("running", True)
    box.relay.down = False
    until(lab, "far", lambda later: later["step"] > run["step"] and not later["note"])
    lab("save", "far")
    lab.wait(lambda: lab.steps("far"))
    box.relay.down = True
    assert "The request to stop stands" in lab("stop", "far", status=1)
    assert "cannot be fetched" in lab("export", "far", "--format", "bundle", "--out", "far.espalier", status=1)
    assert "cannot be fetched" in lab("sync", "backup", status=1)
    box.relay.down = False
    until(lab, "far", lambda run: run["state"] == "stopped")
    assert_same_as_here(lab, "far", script, *slow[::2])


def test_a_population_trains_there_as_it_does_here(lab, box, elsewhere):
    for each in (lab, elsewhere):
        each.write(
            "search.toml",
            """
            recipe = "ppo-cartpole"
            method = "pbt"
            runs = 2
            every_steps = 4096
            metric = "eval/return"
            [space]
            "optimizer.lr" = { min = 1e-4, max = 1e-2, log = true }
            """,
        )
    lab("sweep", "search.toml", "--name=search", "--set=steps=8192", box.device)
    elsewhere("sweep", "search.toml", "--name=search", "--set=steps=8192", "--device=cpu")
    assert lab.json("sweeps", "search") == elsewhere.json("sweeps", "search")


def test_a_sync_copies_what_is_new_and_no_more(lab, box):
    lab("start", heavy(lab), "--name", "near", "--until", 20)
    lab("pin", "near@12")
    assert lab.json("sync", box.address)["checkpoints"] == len(lab.steps("near"))
    before = box.relay.moved
    assert "Nothing to copy" in lab("sync", box.address)
    assert box.relay.moved - before < 100_000
    lab("resume", "near")
    lab("sync", box.address)
    there = ["--workspace", box.place]
    assert lab.json(*there, "checkpoints", "near")[-1]["digest"] == lab.digest("near")
    assert [each["step"] for each in lab.json(*there, "checkpoints", "near") if "pin" in each["kept_for"]] == [12]
    assert lab(*there, "metrics", "near") == lab("metrics", "near")
    lab(*there, "check")


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=long) for seed in range(2, 9))])
def test_connections_that_are_cut_at_random_lose_nothing(lab, box, seed):
    draw = random.Random(seed)

    def despite_cuts(done, *words):
        for most in (8e3, 3e4, 2e5, 1e6, 3e6, 3e6, None):
            box.relay.budget = most and draw.uniform(3e3, most)
            with lab.spawn(*words) as process:
                said = process.communicate(timeout=120)[1]
            assert process.returncode == 0 or "was lost" in said or "cannot be reached" in said, said
            if done(process.returncode):
                return
        pytest.fail(said)

    script = heavy(lab)
    lab("start", script, "--name", "far", "--until", 10)
    despite_cuts(lambda status: status == 0, "resume", "far", box.device)
    assert lab.json("show", "far")["state"] == "finished"
    despite_cuts(lambda status: status == 0, "export", "far", "--format", "bundle", "--out", "far.espalier")
    box.relay.budget = None
    assert_same_as_here(lab, "far", script)
    despite_cuts(lambda status: status == 0, "sync", box.address)
    assert lab.json("--workspace", box.place, "checkpoints", "far")[-1]["digest"] == lab.digest("far")
    lab("--workspace", box.place, "check")


def test_what_is_wrong_is_named_and_nothing_changes(lab, box):
    lab("start", heavy(lab), "--name", "near", "--until", 10)
    before = lab.json("runs")
    for address, cause in {
        "ssh://stranger/~/x": "The host key of stranger is unknown",
        "ssh://intruder/~/x": "intruder has refused the login",
        "ssh://box": "needs a folder",
        "ssh://-oProxyCommand=touch%20pwned/x": "An address must be like",
        "ssh://box/~/x?gpu=1": "has no option 'gpu=1'",
        "ssh://box/~/x?python=/no/python": "On box: There is no interpreter '/no/python'",
        "ssh://box/~/x?device=cuda:7": "On box: There is no device 'cuda:7'",
        "ssh://box/~/x?program=/nope": "On box, /nope is not the command-line program",
        "box:~/x": "ssh://HOST/FOLDER",
    }.items():
        assert cause in lab("resume", "near", "--device", address, status=2)
    full = f"ssh://box{box.small}/x"
    lab("start", lab.walk(), "--name", "tiny", "--device", full)
    box(f"head -c 99m /dev/zero >{box.small}/ballast || truncate -s -1M {box.small}/ballast")
    assert "On box: The disk is full" in lab("resume", "near", "--device", full, status=1)
    assert "On box: The disk is full" in lab("sync", full, status=1)
    assert lab.json("runs")[:1] == before
    box(f"rm {box.small}/ballast")
    assert "stopped at step 12" in lab("resume", "near", "--device", full, "--until", 12)
    lab.write("only-here.txt", "")
    said = lab("start", lab.walk(top="open('only-here.txt')"), "--device", full, status=1)
    assert "No such file or directory: 'only-here.txt'" in said


def test_it_offers_to_install_itself(lab, bare_box):
    assert "box has no Espalier" in lab("start", *SHORT, bare_box.device, status=2)
    assert not bare_box.place.exists()
    assert "No space left" in lab("devices", f"--device=ssh://box{bare_box.small}", "--install", status=1)
    assert bare_box(f"ls {bare_box.small}") == ""
    lab("start", *SHORT, "--name", "far", bare_box.device, "--install")
    assert_same_as_here(lab, "far", *SHORT)


def test_another_version_there_is_not_used(lab, bare_box):
    old = Lab(bare_box.home).write(".local/bin/espalier-cli", '#!/bin/sh\n[ "$1" = --version ] && echo 0.0.9\n')
    old.chmod(0o755)
    assert "box has another Espalier (0.0.9)" in lab("sync", bare_box.address, status=2)


def test_an_edit_above_the_scripts_folder_is_noticed(lab, box):
    shared = lab.write("shared/gain.py", "GAIN = 1\n")
    top = "sys.path.append(os.path.join(os.path.dirname(__file__), '..'))\nfrom shared.gain import GAIN"
    script = lab.walk(top=top, name="scripts/walk.py")
    for words in (["init"], ["-c", "user.name=t", "-c", "user.email=t@t", "commit", "--allow-empty", "-m", "t"]):
        subprocess.run(["git", *words], cwd=lab.folder, check=True, capture_output=True)
    lab("start", script, "--name", "far", "--until", 10, box.device)
    shared.write_text("GAIN = 2\n")
    lab("resume", "far")
    last = lab.json("show", "far")["segments"][-1]
    assert (last["inexact"], len(last["code"]["commit"])) == ("../shared/gain.py has changed", 40)


def test_a_checkpoint_that_is_sent_back_hides_no_later_one(lab, box):
    settings = ["--set=steps=1000000", "--set=checkpoint.every_steps=0", "--set=checkpoint.keep_last=1"]
    lab("start", lab.walk(loop="time.sleep(0.01)"), "--name", "far", *settings, box.device, "--detach")

    def save():
        before = lab.steps("far")
        lab("save", "far")
        lab.wait(lambda: lab.steps("far") != before)
        return lab.steps("far")[-1]

    until(lab, "far", lambda run: run["step"] > 0)
    pinned = save()
    lab("pin", f"far@{pinned}")
    save()
    lab("fork", f"far@{pinned}", "--until", pinned + 1, "--trust")
    lab("stop", "far")
    assert lab.steps("far") == [pinned, lab.json("show", "far")["step"]]


def test_an_edit_of_a_module_that_the_loop_imports_is_noticed(lab, box):
    lab.write("helper.py", "GAIN = 1")
    lab("start", lab.walk(loop="import helper"), "--name", "far", "--until", 10, box.device)
    lab.write("helper.py", "GAIN = 22")
    assert "not exact" in lab("resume", "far")


def test_a_run_that_was_given_up_goes_on_from_what_the_machine_still_has(lab, box):
    wait = "while step == 45 and not os.path.exists(os.path.expanduser('~/go')):\n    time.sleep(0.05)"
    script = lab.walk(loop=wait, end="open(os.path.expanduser('~/done'), 'w')")
    kept = ["--set=checkpoint.every_steps=10", "--set=checkpoint.keep_last=2", "--set=checkpoint.keep_best=1"]
    lab("start", script, "--name", "far", *kept, box.device, "--detach")
    lab.wait(lambda: 40 in lab.steps("far"))
    box.relay.down = True
    assert "The request stands" in lab("save", "far")
    lab("stop", "far", "--force")
    (box.home / "go").touch()
    lab.wait((box.home / "done").exists)
    box.relay.down = False
    assert "up to date, so try again" in lab("resume", "far", status=1)
    assert lab.steps("far") == [10]
    assert "finished at step 100" in lab("resume", "far")
