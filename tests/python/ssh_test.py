"""Runs and syncs on another machine, through a real OpenSSH server."""

import random
import shutil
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


def commit(lab):
    for words in (["init"], ["-c", "user.name=t", "-c", "user.email=t@t", "commit", "--allow-empty", "-m", "t"]):
        subprocess.run(["git", *words], cwd=lab.folder, check=True, capture_output=True)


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
    commit(lab)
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


@pytest.mark.parametrize(
    ("script", "place"), [("scripts/walk.py", "top"), ("scripts/walk.py", "loop"), ("src/own/tools/walk.py", "top")]
)
def test_a_package_of_the_repository_is_imported_from_the_copy(lab, box, script, place):
    lab.write("src/own/__init__.py", "")
    lab.write("src/own/tools/gain.py", "GAIN = 3\ndef late():\n    import own.late\n    return 5")
    lab.write("src/own/late.py", "")
    lab.environment["PYTHONPATH"] = str(lab.folder / "src")
    lines = {"top": "", "loop": ""} | {place: "from own.tools import gain"}
    script = lab.walk(lines["top"], lines["loop"] + "\nstate.position += gain.GAIN * gain.late()", name=script)
    commit(lab)
    lab("start", script, "--name", "far", "--until", 10, box.device)
    assert "not exact" not in lab("resume", "far", "--until", 20)
    assert "not exact" not in lab("resume", "far", "--until", 30, "--device=cpu", "--trust")
    assert "not exact" not in lab("resume", "far", box.device)
    assert_same_as_here(lab, "far", script)


def test_a_clone_there_that_differs_is_not_run_unnoticed(lab, box, elsewhere):
    there = Lab(box.home / "clone")
    for name in ("own/__init__.py", "library.py"):
        there.write(name, "GAIN = 1")
    own = lab.write("own/__init__.py", "GAIN = 1")
    elsewhere.write("library.py", "GAIN = 1")
    lab.environment["PYTHONPATH"] = f"{lab.folder}:{elsewhere.folder}"
    script = lab.walk(top="sys.path.insert(0, os.path.expanduser('~/clone'))\nimport own, library", name="bin/walk.py")
    commit(lab)
    lab("start", script, "--name", "far", "--until", 10)
    assert "not exact" not in lab("resume", "far", "--until", 20, box.device)
    there.write("library.py", "GAIN = 22")
    lab("resume", "far", "--until", 30)
    assert lab.json("show", "far")["segments"][-1]["inexact"] == "the module library has changed"
    own.write_text("GAIN = 22")
    said = lab("start", script, box.device, status=1)
    assert f"own is imported from {there.folder}/own/__init__.py, which differs" in said


CONFIGURED = """
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--config")
gain = float(open(parser.parse_args().config).read()) + float(open("configs/base.yaml").read())
"""


def test_a_configuration_is_found_from_the_working_folder(lab, box):
    def start(name, status=0):
        words = ["--name", name, "--until", 10, "--set=script.folder=project", box.device]
        return lab("start", script, *words, "--", "--config=trials/a.json", status=status)

    script = lab.walk(top=CONFIGURED, loop="run.log(gain=gain)", name="project/scripts/walk.py")
    lab.write("project/configs/base.yaml", "10")
    for name in ("1", "2"):
        config = lab.write("project/trials/a.json", name)
        start(f"with{name}")
        assert set(lab.curve(f"with{name}", "gain").values()) == {10 + int(name)}
    assert "not exact: gain " in lab("resume", "with1", "--until", 11)
    lab("rm", "with1")
    lab("check")
    assert "not exact" not in lab("resume", "with2", "--until", 11)
    # From here on, that machine has a folder with the same path.
    box(f"mkdir -p {lab.folder}/project/configs {config.parent}; printf 10 >{lab.folder}/project/configs/base.yaml")
    assert f"missing or differ from yours: {config}." in start("missing", status=1)
    box(f"printf 3 >{config}")
    assert f"missing or differ from yours: {config}." in start("with3")
    assert set(lab.curve("with3", "gain").values()) == {13}


def test_a_copy_of_the_workspace_deletes_nothing_there(lab, box):
    script = lab.walk(end="(run.folder / 'result.txt').write_text('done')")
    lab("start", script, "--name", "far", box.device)
    (folder,) = lab.json("show", "far")["remote_folders"]
    result = box.place / "jobs/files" / lab.json("show", "far")["id"] / "result.txt"
    assert folder.startswith("ssh://box/") and folder.endswith(f"/jobs/files/{result.parent.name}")
    shutil.copytree(lab.workspace, lab.folder / "backup")
    before = stored(box.place / "jobs")
    lab("--workspace=backup", "rm", "far")
    assert (stored(box.place / "jobs"), result.read_text()) == (before, "done")
    lab.workspace.rename(lab.folder / "moved")
    lab("--workspace=moved", "export", "far", "--format", "bundle", "--out", "far.espalier")
    lab("--workspace=moved", "rm", "far")
    assert (stored(box.place / "jobs"), list(result.parents[1].iterdir())) == (0, [])


@pytest.mark.parametrize(("signal", "state"), [("KILL", "interrupted"), ("TERM", "stopped")])
def test_a_run_that_a_restart_there_has_ended_is_resumed_with_the_interrupted_ones(lab, box, signal, state):
    wait = "while step == 15 and not os.path.exists(home + '/go'):\n    open(home + '/waiting', 'a').close()"
    top = "home = os.path.expanduser('~')\nopen(home + '/engine', 'w').write(str(os.getppid()))"
    script = lab.walk(top=top, loop=wait + "\n    time.sleep(0.05)\ntime.sleep(0.02)")
    lab("start", script, "--name", "far", "--set=checkpoint.every_steps=10", box.device, "--detach")
    lab.wait(lambda: (box.home / "waiting").exists() and lab.steps("far"))
    box(f"kill -{signal} $(cat engine); touch go")
    until(lab, "far", lambda run: run["state"] == state)
    lab("resume", "--interrupted")
    until(lab, "far", lambda run: run["state"] == "finished")
    assert lab.json("show", "far")["device"].startswith("ssh://box")


def test_an_environments_interpreter_there_is_not_looked_for_here(lab, box):
    words = ["ppo-cartpole", "--set=env.id=gymnasium:CartPole-v1", "--set=steps=4096", "--set=eval.episodes=1"]
    python = Lab(box.home).write("python", f'#!/bin/sh\nexec {sys.executable} "$@"\n')
    python.chmod(0o755)
    lab("start", *words, "--name", "far", "--until", 1, f"{box.device}?python={python}")
    assert lab.json("show", "far")["settings"]["env.python"] == shutil.which("python3", path=lab.environment["PATH"])
    assert "not exact" not in lab("resume", "far")
    assert_same_as_here(lab, "far", *words)


def test_a_machine_that_does_not_answer_holds_up_no_other(lab, box):
    ssh = box.programs / "ssh"
    gate = f'case "$*" in *" dead "*) cd {box.folder}; [ ! -e dead ] || exec sleep 20 3>waiting;; esac\nexec'
    ssh.write_text(ssh.read_text().replace("exec", gate))
    endless = [lab.walk(loop="time.sleep(0.01)"), "--set=steps=1000000", "--detach"]
    lab("start", *endless, "--name", "lost", "--device=ssh://dead/~/x")
    lab("start", *endless, "--name", "far", "--device=ssh://living/~/x")
    until(lab, "far", lambda run: run["step"] > 0)
    (box.folder / "dead").touch()
    with lab.spawn("runs") as collector:
        lab.wait((box.folder / "waiting").exists)
        lab("stop", "far")
        assert collector.poll() is None
        collector.kill()
