"""Training that outlives the command, under the real espalier-cli."""

import os
import signal
from pathlib import Path

import pytest

GATE = """
while step >= 50 and not os.path.exists("open"):
    time.sleep(0.01)
"""
ENDLESS = ("--set=steps=1e12", "--set=model.hidden=[8]", "--set=eval.every_steps=0")
SWEEP = """
recipe = "ppo-cartpole"
method = "pbt"
runs = 3
every_steps = 2048
[set]
steps = 20480
model.hidden = [8]
[space]
"optimizer.lr" = { min = 1e-5, max = 1e-2, log = true }
"""


def workers(lab):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if path.read_bytes().split(b"\0")[2:4] == [bytes(lab.workspace), b"work"]:
                found.append(int(path.parent.name))
        except OSError:
            continue
    return found


def states(lab, command="runs"):
    return {run["name"]: run["state"] for run in lab.json(command)}


@pytest.fixture(autouse=True)
def no_worker_is_left(lab):
    yield
    for worker in workers(lab):
        os.kill(worker, signal.SIGKILL)


def test_detached_runs_share_one_process_and_end_as_in_the_foreground(lab):
    script = lab.walk(loop=GATE)
    assert "queued in the background" in lab("start", script, "--name", "a", "--detach")
    lab("start", script, "--name", "b", "--detach", "--until", 70)
    lab("start", "ppo-cartpole", "--name", "c", "--detach", *ENDLESS)
    assert len(workers(lab)) == 1
    assert set(states(lab).values()) <= {"running", "queued"}
    lab("stop", "c")
    lab.write("open", "")
    lab.wait(lambda: not workers(lab))
    assert states(lab) == {"a": "finished", "b": "stopped", "c": "stopped"}
    assert lab.steps("b")[-1] == 70

    lab("fork", "b", "--name", "many", "--seeds", 2, "--detach")
    lab("resume", "b", "--detach")
    lab("start", script, "--name", "here")
    lab.wait(lambda: not workers(lab))
    assert lab.digest("a") == lab.digest("b") == lab.digest("here") == lab.digest("many-s1")
    assert lab.metrics("b") == lab.metrics("here")
    assert "Nothing was interrupted" in lab("resume", "--interrupted")


def test_a_wrong_request_is_refused_before_anything_detaches(lab):
    lab("start", "ppo-cartpole", "--name", "a", "--until", 1)
    assert "is in use" in lab("start", "ppo-cartpole", "--name", "a", "--detach", status=2)
    assert "ZeroDivisionError" in lab("start", lab.walk(top="1 / 0"), "--detach", status=1)
    assert "Name a run" in lab("resume", status=2)
    lab("resume", "a", "--interrupted", status=2)
    assert not workers(lab)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["crash", "shutdown"])
def test_one_command_resumes_all_that_was_interrupted(lab, how):
    script = lab.walk(loop='time.sleep(0 if os.path.exists("open") else 0.05)')
    lab.write("sweep.toml", SWEEP)
    lab("start", script, "--name", "stopped", "--until", 1)
    for name, until in {"a": 5000, "b": 4000, "archived": 5000}.items():
        lab("start", script, "--name", name, "--detach", "--set=steps=5000", "--until", until)
    lab("sweep", "sweep.toml", "--name", "parts", "--detach")
    assert states(lab, "sweeps") == {"parts": "running"}
    assert "already running" in lab("resume", "parts", "--detach", status=2)
    os.kill(*workers(lab), how)
    lab.wait(lambda: not workers(lab))
    lab("edit", "archived", "--archive")
    lab.write("open", "")

    lab("resume", "--interrupted")
    lab.wait(lambda: not workers(lab))
    steps = {run["name"]: run["step"] for run in lab.json("runs")}
    assert (steps["stopped"], steps["a"], steps["b"]) == (1, 5000, 4000)
    assert steps["archived"] < 5000
    lab("sweep", "sweep.toml", "--name", "whole")
    assert lab.digest(lab.json("sweeps", "parts")[0]["name"]) == lab.digest(lab.json("sweeps", "whole")[0]["name"])
    assert "Nothing was interrupted" in lab("resume", "--interrupted")
    lab("check")


def test_a_script_that_dies_of_a_shutdown_is_interrupted_and_has_not_failed(lab):
    dying = """
if step == 50 and not os.path.exists("open"):
    os.kill(os.getppid(), 15)
    time.sleep(0.2)
    os._exit(1)
"""
    lab("start", lab.walk(loop=dying), "--name", "a", "--detach")
    lab.wait(lambda: not workers(lab))
    assert states(lab) == {"a": "interrupted"}
    lab.write("open", "")
    lab("resume", "--interrupted")
    lab.wait(lambda: not workers(lab))
    lab("start", "walk.py", "--name", "whole")
    assert (lab.digest("a"), lab.metrics("a")) == (lab.digest("whole"), lab.metrics("whole"))


def test_ctrl_c_is_a_wish_to_stop(lab):
    with lab.spawn("start", "ppo-cartpole", *ENDLESS) as process:
        assert "Training" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
    assert "Nothing was interrupted" in lab("resume", "--interrupted")
