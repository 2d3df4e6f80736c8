"""Tables against NumPy and SciPy, figures without a display, and the command for notifications."""

import csv
import io
import json
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
from conftest import CLI, Lab
from scipy import stats

COUNTS = {0.1: 9, 0.2: 4, 0.3: 1}
NAME = "<b>&\\$_x"
SCRIPT = """
import math, random
import espalier

run = espalier.connect(rate=0.1, steps=8)
for step in run.steps():
    run.log(reward=math.exp(random.gauss(run.settings["rate"] * step, 1)))
"""


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("study"))
    for rate, count in COUNTS.items():
        words = ("--set", f"rate={rate}", "--set", "metrics.every_steps=1", "--project", "paper")
        lab("start", lab.write("noisy.py", SCRIPT), "--name", f"r{rate}", "--seeds", count, *words)
    lab("edit", "r0.3", "--name", NAME)
    return lab


def plot(lab, *words, status=0):
    environment = {**lab.environment, "DISPLAY": ":987", "QT_QPA_PLATFORM": "xcb", "LC_ALL": "C.UTF-8"}
    command = [Path(CLI).with_name("espalier"), "plot", *words]
    done = subprocess.run(command, cwd=lab.folder, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("at", "pick"), [("last", lambda c: c[8]), ("best", lambda c: max(c.values())), ("3", lambda c: c[3])]
)
def test_the_statistics_are_scipys(study, at, pick):
    rows = study.json("table", "--metric", "reward", "--filter", "project:paper", "--at", at)
    assert [(row["settings"], row["count"]) for row in rows] == [({"rate": rate}, n) for rate, n in COUNTS.items()]
    for row in rows[:2]:
        values = np.array([pick(study.curve(name, "reward")) for name in row["runs"]])
        interval = stats.t.interval(0.95, len(values) - 1, values.mean(), stats.sem(values))
        expected = {
            **{"mean": values.mean(), "std": values.std(ddof=1), "sem": stats.sem(values), "median": np.median(values)},
            **{"iqm": stats.trim_mean(values, 0.25), "min": values.min(), "max": values.max()},
            **dict(
                zip(("ci_low", "ci_high", "q1", "q3"), (*interval, *np.quantile(values, [0.25, 0.75])), strict=True)
            ),
        }
        assert {key: row[key] for key in expected} == pytest.approx(expected, rel=1e-12)
        # Two bootstraps agree only up to their own noise, so each end is located in a larger one of SciPy's.
        resampled = stats.bootstrap(
            (values,), lambda x, axis: stats.trim_mean(x, 0.25, axis), n_resamples=50_000, method="percentile", rng=1
        ).bootstrap_distribution
        for end, share in ((row["iqm_low"], 0.025), (row["iqm_high"], 0.975)):
            assert np.quantile(resampled, share - 0.006) - 1e-9 <= end <= np.quantile(resampled, share + 0.006) + 1e-9
    assert rows[2]["std"] is rows[2]["iqm_low"] is None


def test_each_format_has_the_same_groups_and_a_wrong_request_names_its_cause(study):
    words = ("table", "--metric", "reward", "--group-by", "rate")
    rows = list(csv.DictReader(io.StringIO(study.run(*words, "--format", "csv")[0])))
    assert [float(row["mean"]) for row in rows] == [row["mean"] for row in study.json(*words)]
    assert study(*words, "--format", "latex", "--statistic", "iqm").count("\\\\\n") == 4
    assert "confidence interval" in study(*words)
    assert "at step 9: <b>" in study(*words, "--at", "9")
    assert "Did you mean 'reward'" in study("table", "--metric", "rewrd", status=2)
    assert "Did you mean 'rate'" in study("table", "--metric", "reward", "--group-by", "rat", status=2)
    assert "No run matches" in study(*words, "--filter", "reward < 0", status=2)


def test_a_figure_needs_no_display_and_keeps_names_as_text(study):
    def texts(name):
        return ["".join(node.itertext()).strip() for node in ET.parse(study.folder / name).findall(".//{*}text")]

    plot(study, NAME, "r0.2-s1", "--key", "reward", "--out", "runs.svg", "--title", "a < b & \x01c", "--logy", "--logx")
    assert {NAME, "r0.2-s1", "a < b &  c"} <= set(texts("runs.svg"))
    grouped = ("--filter", "project:paper", "--key", "reward", "--group-by", "rate", "--width", "127", "--out")
    for name in ("groups.svg", "groups.pdf", "groups.png"):
        plot(study, *grouped, name)
    assert {"rate 0.1 (n = 9)", "rate 0.2 (n = 4)"} <= set(texts("groups.svg"))
    assert b"/MediaBox [0 0 360" in (study.folder / "groups.pdf").read_bytes()
    assert int.from_bytes((study.folder / "groups.png").read_bytes()[16:20], "big") == 1500
    assert "exists" in plot(study, *grouped, "groups.svg", status=2)
    assert "must end in .svg" in plot(study, *grouped, "groups.jpg", status=2)
    assert "only values above 0" in plot(study, *grouped, "log.svg", "--logy", "--ymin", "0", status=2)
    assert "No point lies" in plot(study, *grouped, "high.svg", "--ymin", "1e6", status=2)
    assert "no run 'nobody'" in plot(study, "nobody", "--key", "reward", "--out", "x.svg", status=2)


def test_the_command_hears_from_the_background_and_from_no_other_user(lab, elsewhere):
    events = lab.folder / "events"
    lab("notify", f"cat >> '{events}'")
    script = lab.write(
        "bad.py", SCRIPT.replace("steps=8", "steps=100") + "    run.log(loss=1.0 if step < 60 else 50.0)\n"
    )
    lab("start", script, "--name", "bad", "--set", "metrics.every_steps=1", "--set", "rate=0", "--detach")
    lab.wait(lambda: events.exists() and events.read_text().count("\n") == 2)
    heard = [json.loads(line) for line in events.read_text().splitlines()]
    assert [(facts["event"], facts["alert"], facts["name"]) for facts in heard] == [
        ("alert", "diverged", "bad"),
        ("finished", None, "bad"),
    ]
    assert lab.json("runs", "--filter", "is:troubled")[0]["alert"]["healthy_step"] == 60
    lab("export", "bad", "--format", "bundle", "--out", elsewhere.folder / "bad.espalier")
    elsewhere("import", "bad.espalier")
    assert "fork bad@" in elsewhere("resume", "bad", "--trust", "--set", "steps=110")
    assert events.read_text().count("\n") == 2
