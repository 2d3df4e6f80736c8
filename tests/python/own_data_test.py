"""Supervised and offline training on the user's files, and the exports of all trainers."""

import json
import shutil
import subprocess
import sys

import gymnasium
import h5py
import numpy as np
import onnx
import onnxruntime
import pytest
from conftest import ROOT
from PIL import Image

SMALL = ["--set=steps=20480", "--set=model.hidden=16", "--set=train.batch_size=32", "--set=optimizer.lr=0.01"]


def table():
    draw = np.random.default_rng(0)
    rows = [["Größe", "Town", "Age", "Price", "Kind"]]
    for i in range(300):
        size, town = round(draw.uniform(20, 90), 2), ["Köln", "St. Gallen, CH", "Zug"][i % 3]
        price = round(size * (1 + i % 3), 2)
        rows.append([size, town, "" if i % 10 == 0 else i % 37, price, "dear" if price > 100 else "cheap"])
    return rows


def save(path, rows, separator=",", point=".", encoding="utf-8", end="\n", before=""):
    def cell(value):
        return (
            str(value).replace(".", point) if isinstance(value, float) else f'"{value}"' if "," in str(value) else value
        )

    text = before + "".join(separator.join(str(cell(value)) for value in row) + end for row in rows)
    path.write_bytes(text.encode(encoding))
    return f"--set=data.path={path.name}"


def renamed(lab, rows):
    return save(lab.folder / "renamed.csv", [["Area", *rows[0][1:]], *rows[1:]]).partition("path=")[2]


def run_onnx(lab, run, output, **inputs):
    lab("export", run, "--format", "onnx", "--out", "model.onnx", "--force")
    onnx.checker.check_model(lab.folder / "model.onnx", full_check=True)
    return onnxruntime.InferenceSession(lab.folder / "model.onnx").run([output], inputs)[0]


def test_a_table_trains_to_the_same_state_however_it_was_saved(lab):
    rows = table()
    shouted = [
        [value.upper() if isinstance(value, str) and "ß" not in value else value for value in row] for row in rows
    ]
    ways = [
        save(lab.folder / "clean.csv", rows),
        save(lab.folder / "german.csv", rows, ";", ",", "cp1252", "\r\n"),
        save(lab.folder / "excel.txt", rows, "\t", encoding="utf-16", end="\r\n\r\n"),
        save(lab.folder / "report.csv", shouted, encoding="utf-8-sig", before="Flats in 2025\n\n"),
    ]
    for number, way in enumerate(ways):
        assert "30 " in lab("start", "table-mlp", "--name", f"run{number}", way, "--set=data.target=kind", *SMALL)
        assert lab.digest(f"run{number}") == lab.digest("run0")
    assert max(lab.curve("run0", "eval/accuracy").values()) > 0.9


def test_a_regression_exports_with_its_encoding(lab):
    rows = table()
    words = [save(lab.folder / "flats.csv", rows), "--set=data.ignore=kind", "--set=data.validation=0", *SMALL]
    assert "Town" in lab("settings", "table-mlp", *words)
    lab("start", "table-mlp", "--name", "run", "--set=data.target=Price", *words)
    towns = ["köln", "st. gallen, ch", "zug"]
    inputs = np.float32([[row[0], towns.index(row[1].lower()), np.nan if row[2] == "" else row[2]] for row in rows[1:]])
    error = np.abs(run_onnx(lab, "run", "prediction", input=inputs) - [row[3] for row in rows[1:]]).mean()
    assert error == pytest.approx(lab.curve("run", "eval/mean_error")[20480], rel=1e-3)
    assert error < 8
    labels = {entry.key: entry.value for entry in onnx.load(lab.folder / "model.onnx").metadata_props}
    assert json.loads(labels["encoding.labels"])["columns"][1] == {"name": "town", "categories": towns}


def test_a_resume_notices_data_that_has_moved_or_changed(lab):
    rows = table()
    words = [save(lab.folder / "flats.csv", rows), "--set=data.target=kind", *SMALL]
    lab("start", "table-mlp", "--name", "whole", *words)
    lab("start", "table-mlp", "--name", "run", "--until", 700, *words)
    (lab.folder / "flats.csv").unlink()
    assert "no longer at" in lab("resume", "run", status=2)
    moved = save(lab.folder / "moved.csv", rows, ";")
    assert "has moved, and is the same" in lab("fork", "run", "--name", "moved", moved)
    assert lab.digest("moved") == lab.digest("whole")

    rows[5][0] += 1
    assert "not exact: the data in" in lab("fork", "run", "--name", "changed", save(lab.folder / "flats.csv", rows))
    assert "has changed since the checkpoint" in lab("eval", "run")
    assert "another target" in lab("fork", "run", "--set=data.target=town", status=2)
    assert "Starts fresh, at step 0: net.2.weight, net.2.bias, encoding.mean" in lab(
        "fork", "run", "--load", r"net\.0|encoding", "--set=data.path=" + renamed(lab, rows), "--until", 0
    )
    rows[5][1] = "Bern"
    save(lab.folder / "flats.csv", rows)
    assert "has other columns, categories" in lab("resume", "run", status=2)


def test_broken_data_is_refused_before_there_is_a_run(lab):
    rows = table()
    rows[7][4] = ""
    said = lab("start", "table-mlp", save(lab.folder / "flats.csv", rows), "--set=data.target=kind", status=2)
    assert "flats.csv" in said
    assert " 8" in said
    assert not lab.workspace.exists()


def test_a_folder_of_pictures_trains_and_exports(lab):
    draw = np.random.default_rng(0)
    pictures = draw.integers(0, 150, (40, 9, 7, 3), np.uint8)
    pictures[20:, :4, :, 0] += 100
    for number, picture in enumerate(pictures):
        (folder := lab.folder / "pictures" / ("plain", "striped")[number // 20]).mkdir(parents=True, exist_ok=True)
        Image.fromarray(picture).save(folder / f"{number}.png")
    words = ["--set=data.path=pictures", "--set=data.validation=0", "--set=model.channels=3,4", *SMALL]
    lab("start", "fashion-cnn", "--name", "run", *words, "--set=steps=1024")
    chances = run_onnx(lab, "run", "probabilities", input=np.float32(pictures))[range(40), np.arange(40) // 20]
    assert -np.log(chances).mean() == pytest.approx(lab.curve("run", "eval/loss")[1024], rel=1e-3)


def test_offline_training_on_what_minari_wrote(lab):
    writer = [sys.executable, ROOT / "tests/oracles/write_offline_data.py", "minari-cartpole", lab.folder]
    data = subprocess.run(writer, check=True, capture_output=True, text=True).stdout.strip()
    lab.same_when_interrupted("bcq-cartpole", f"--set=data.path={data}", "--set=steps=256", at=[100])
    steps = json.loads((lab.folder / "steps.json").read_text())
    assert lab.curve("whole", "data/return")[256] == pytest.approx(sum(steps["rewards"]) / sum(steps["ended"]))
    assert "Set env.id" in lab("start", "bc-cartpole", f"--set=data.path={data}", "--set=env.id=Acrobot-v1", status=2)
    shutil.rmtree(data)
    assert "eval/return" in lab("eval", "whole")
    assert "no longer at" in lab("resume", "whole", "--set=steps=512", status=2)


def test_cloning_continuous_actions_from_a_d4rl_file(lab):
    seen = np.random.default_rng(0).uniform(-1, 1, (500, 3)).astype(np.float32)
    with h5py.File(lab.folder / "swings.hdf5", "w") as file:
        file.update(observations=seen, actions=1.5 * seen[:, 1:2], rewards=seen[:, 0], terminals=np.zeros(500, bool))
    words = ["start", "bc-cartpole", "--set=data.path=swings.hdf5", "--set=steps=640", "--set=env.id=Pendulum-v1"]
    lab(*words, "--name", "run")
    assert np.abs(run_onnx(lab, "run", "action", obs=seen) - 1.5 * seen[:, 1:2]).mean() < 0.05
    with h5py.File(lab.folder / "swings.hdf5", "r+") as file:
        file["rewards"][41] = np.nan
    assert "swings.hdf5" in lab(*words, status=2)


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("dqn-cartpole", "steps=5000 dqn.dueling=yes"),
        ("c51-cartpole", "steps=5000 dqn.dueling=yes"),
        ("bcq-cartpole", "steps=500"),
        ("sac-pendulum", "steps=4000 model.hidden=64,64"),
    ],
)
def test_an_exported_policy_scores_in_gymnasium_as_it_does_here(lab, recipe, settings):
    lab("start", recipe, "--name", "run", *(f"--set={each}" for each in settings.split()))
    ours = lab.json("eval", "run", "--episodes", 200)[0]
    envs = gymnasium.make_vec(lab.json("show", "run")["settings"]["env.id"], 40, vectorization_mode="sync")
    seen = envs.reset(seed=0)[0]
    run_onnx(lab, "run", "action", obs=seen)
    session = onnxruntime.InferenceSession(lab.folder / "model.onnx")
    returns, playing = np.zeros(40), np.ones(40, bool)
    while playing.any():
        seen, rewards, terminated, truncated, _ = envs.step(session.run(["action"], {"obs": seen})[0])
        returns += rewards * playing
        playing &= ~(terminated | truncated)
    assert returns.mean() == pytest.approx(ours["mean"], abs=1 + 0.7 * returns.std())


def test_the_games_policies_export(lab):
    lab("start", "selfplay-connect4", "--name", "four", "--until", 0)
    boards = np.zeros((7, 91), np.float32)
    boards[:, 84:] = 1 - np.eye(7)
    assert run_onnx(lab, "four", "action", obs=boards).tolist() == list(range(7))
    lab("start", "dqn-breakout", "--name", "bricks", "--until", 0)
    assert set(run_onnx(lab, "bricks", "action", obs=np.zeros((2, 10, 10, 4), np.float32))) <= {0, 1, 2}
