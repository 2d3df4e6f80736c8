"""Sweeps from files, under the real espalier-cli."""

import re
import time

import pytest
from conftest import ROOT

PBT = """
recipe = "ppo-pendulum"
method = "pbt"
runs = 4
every_steps = 4096
[set]
steps = 20480
model.hidden = [8]
[space]
"optimizer.lr" = { min = 1e-5, max = 1e-2, log = true }
ppo.clip = [0.1, 0.2, 0.3]
"ppo.epochs" = { min = 1, max = 4 }
"""


def outcome(lab, name):
    board = lab.json("sweeps", name)
    return [{**row, "name": row["name"].removeprefix(name)} for row in board], lab.digest(board[0]["name"])


def test_a_sweep_survives_kills_and_a_stop(lab):
    lab.write("pbt.toml", PBT)
    assert "The best is 'whole-" in lab("sweep", "pbt.toml", "--name", "whole")
    assert {run["sweep"] for run in lab.json("runs")} == {"whole"}

    def running():
        return [sweep["state"] for sweep in lab.json("sweeps")][1:] == ["running"]

    for number, pause in enumerate([0, 0.03, 0.08, 0.05]):
        with lab.spawn(*(["resume", "parts"] if number else ["sweep", "pbt.toml", "--name", "parts"])) as process:
            assert "Training 'parts' to step" in process.stderr.readline()
            time.sleep(pause)
            process.kill() if number != 2 else process.terminate()
        assert not running()
    if lab.json("sweeps")[1]["state"] != "finished":
        lab("resume", "parts")
    assert outcome(lab, "parts") == outcome(lab, "whole")
    assert "has the same digest" in lab("rerun", "parts")
    lab("check")

    with lab.spawn("sweep", "pbt.toml", "--name", "long", "--set=steps=1e9") as process:
        process.stderr.readline()
        lab.wait(lambda: "long-1" in lab("runs"))
        assert "'long' stopped" in lab("stop", "long")
        assert process.wait() == 0
    going = next(member["name"] for member in lab.json("sweeps", "long") if not member["ended"])
    assert "Resume the sweep, or fork" in lab("resume", going, "--set=steps=1", status=2)
    assert "is in use" in lab("start", "ppo-cartpole", "--name", "long", status=2)
    lab("rm", "long")
    assert "long" not in {run["sweep"] for run in lab.json("runs")}


def test_a_bayesian_search_with_halving_ends_the_same_after_kills(lab):
    lab.write("bayes.toml", PBT.replace('"pbt"', '"bayes"\nparallel = 3').replace("runs = 4", "runs = 14"))
    lab("sweep", "bayes.toml", "--name", "whole", "--project", "paper")
    for number, count in enumerate([2, 6, 11]):
        with lab.spawn(*(["resume", "parts"] if number else ["sweep", "bayes.toml", "--name", "parts"])) as process:
            process.stderr.readline()
            lab.wait(lambda count=count: len(lab.json("sweeps", "parts")) >= count)
            process.kill()
    if lab.json("sweeps")[1]["state"] != "finished":
        lab("resume", "parts")
    assert outcome(lab, "parts") == outcome(lab, "whole")
    assert {row["ended"] for row in lab.json("sweeps", "whole")} == {True, False}
    assert len(lab.json("runs", "--filter", "project:paper sweep:whole")) == 14
    shares = [row["importance"] for row in lab.json("sweeps", "whole", "--importance")]
    assert (len(shares), sum(shares), shares) == (3, pytest.approx(1), sorted(shares, reverse=True))


def test_a_script_is_swept_and_must_report_the_metric(lab):
    lab.walk(name="sub/walk.py")
    sweep = 'recipe="walk.py"\nmethod="pbt"\nruns=2\nevery_steps=50\nmetric="{}"\nspace.rate={{min=0.1, max=1}}'
    lab("sweep", lab.write("sub/good.toml", sweep.format("loss")), "--name", "good")
    board = lab.json("sweeps", "good")
    assert [(row["step"], row["ended"]) for row in board] == [(100, False), (100, False), (50, True)]
    assert board[2]["settings"]["rate"] > board[0]["settings"]["rate"]
    assert "has the same digest" in lab("rerun", "good-3")
    assert "at step 50" in lab("rerun", board[2]["name"])
    assert "has not reported lose by step 50" in lab("sweep", lab.write("sub/bad.toml", sweep.format("lose")), status=1)


def test_the_manuals_file_runs(lab):
    lab.write("pbt.toml", re.search(r"```toml\n(.*?)```", (ROOT / "docs/sweeps.md").read_text(), re.S)[1])
    lab("sweep", "pbt.toml", "--set=steps=22000", "--set=ppo.epochs=1")
    assert len(lab.json("sweeps", "ppo-pendulum-pbt")) == 10


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("runs =", "run =", "pbt.toml, line 4: There is no setting 'run'. Did you mean 'runs'?"),
        ("steps = 20480", "step = 20480", "pbt.toml, line 7: There is no setting 'step'."),
        ("min = 1,", "", "line 12: the range of ppo.epochs needs a min and a max"),
        ("log =", "logs =", "in the range of optimizer.lr, line 10: There is no setting 'logs'"),
        ("[0.1, 0.2, 0.3]", "0.1", "line 11: ppo.clip must be a list of choices"),
        ("max = 4", "max = 4.5", "ppo.epochs must be a whole number"),
        ('recipe = "ppo-pendulum"', "", "names no recipe"),
    ],
)
def test_a_wrong_file_is_refused_with_its_line(lab, old, new, cause):
    assert cause in lab("sweep", lab.write("pbt.toml", PBT.replace(old, new)), status=2)
    assert not lab.workspace.exists()
