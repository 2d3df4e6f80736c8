"""Texts, histograms and videos on their way out of a workspace, and checkpoints in a notebook."""

import io

import espalier
import pytest
import torch
from conftest import CLI
from PIL import Image
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

LOGS = """
if step % 50 == 49:
    run.log_text("sample", f"=1+1 <b>{step}</b> \\x1b[2J é")
    run.log_histogram("values", [0.0, 1.0, step, float("nan")])
    run.log_video("film", [numpy.full((6, 8, 3), 40 * frame, "uint8") for frame in range(5)], fps=10)
"""

MODEL = """
import espalier, torch
run = espalier.connect(steps=20, checkpoint={"every_steps": 10})
model = torch.nn.Sequential(torch.nn.Linear(2, 3), torch.nn.BatchNorm1d(3))
optimizer = torch.optim.Adam(model.parameters(), lr=0.25)
state = run.track(model=model, optimizer=optimizer, seen=[], count=0)
for step in run.steps():
    model(torch.randn(4, 2)).pow(3).sum().backward()
    optimizer.step()
    state.count += 1
    state.seen.append(step)
    run.log(loss=abs(step - 9))
torch.save({"model": model.state_dict(), "optimizer": optimizer.state_dict()}, "own.pt")
"""


def exported(lab, run):
    lab("export", run, "--format=tensorboard", "--out=board", "--force")
    return EventAccumulator(str(lab.folder / "board"), {"histograms": 0}).Reload()


def logged(lab, run):
    events = exported(lab, run)
    films = [Image.open(io.BytesIO(each.encoded_image_string)) for each in events.Images("film")]
    return (
        {each.step: each.tensor_proto.string_val[0].decode() for each in events.Tensors("sample")},
        [(each.step, each.histogram_value.num, each.histogram_value.max) for each in events.Histograms("values")],
        [(film.size, film.n_frames, film.info["duration"]) for film in films],
    )


@pytest.mark.parametrize("way", ["bundle", "sync", "tensorboard"])
def test_what_is_logged_travels(lab, elsewhere, way):
    lab("start", lab.walk(top="import numpy", loop=LOGS), "--name", "board")
    expected = (
        {50: "=1+1 <b>49</b> \x1b[2J é", 100: "=1+1 <b>99</b> \x1b[2J é"},
        [(50, 3, 49), (100, 3, 99)],
        [((8, 6), 5, 100)] * 2,
    )
    assert logged(lab, "board") == expected
    if way == "sync":
        lab("sync", elsewhere.workspace)
    elif way == "bundle":
        lab("export", "board", "--format=bundle", "--out=one.espalier")
        elsewhere("import", lab.folder / "one.espalier")
    else:
        elsewhere("import", lab.folder / "board")
    assert logged(elsewhere, "board") == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run.log_text('a', 'x' * 2_000_000)", "the limit is 1,048,576"),
        ("run.log_text('a', 5)", "Only a str"),
        ("run.log_video('a', itertools.repeat(numpy.zeros((2, 2))))", "at most 2,000 frames"),
        ("run.log_video('a', [])", "one or more frames"),
    ],
)
def test_what_cannot_be_logged_is_named(lab, line, message):
    assert message in lab("start", lab.walk(top="import itertools, numpy", loop=line), status=1)


def test_a_built_in_trainers_histograms_do_not_change_its_training(lab):
    lab("start", "ppo-cartpole", "--name=plain", "--set=steps=8192")
    lab("start", "ppo-cartpole", "--name=watched", "--set=steps=8192", "--set=metrics.histogram_every_steps=4096")
    assert lab.digest("watched") == lab.digest("plain")
    lab("export", "watched", "--format=pt", "--out=weights.pt")
    weight = torch.load(lab.folder / "weights.pt")["actor.0.weight"]
    events = exported(lab, "watched")
    last = events.Histograms("weights/actor.0.weight")[-1].histogram_value
    assert (last.num, last.min, last.max) == (weight.numel(), weight.min(), weight.max())
    assert events.Histograms("gradients/actor.0.weight")[-1].histogram_value.sum_squares > 0


def test_a_notebook_gets_a_checkpoint(lab, elsewhere, monkeypatch):
    monkeypatch.setenv("ESPALIER_CLI", CLI)
    lab("start", lab.write("train.py", MODEL), "--name", "one")
    own, last = torch.load(lab.folder / "own.pt"), espalier.load("one", lab.workspace)
    torch.testing.assert_close(last["model"], dict(own["model"]), rtol=0, atol=0)
    torch.testing.assert_close(last["optimizer"]["state"], own["optimizer"]["state"], rtol=0, atol=0)
    assert last["optimizer"]["param_groups"] == own["optimizer"]["param_groups"]
    best = espalier.load("one@best", lab.workspace)
    assert (best.step, best["count"], best["seen"]) == (10, 10, list(range(10)))
    with pytest.raises(KeyError, match="holds no 'net'"):
        best["net"]
    with pytest.raises(LookupError, match="nothing"):
        espalier.load("nothing", lab.workspace)

    lab("export", "one", "--format=bundle", "--out=one.espalier")
    elsewhere("import", lab.folder / "one.espalier")
    foreign = espalier.load("one", elsewhere.workspace)
    assert torch.equal(foreign["model"]["0.weight"], own["model"]["0.weight"])
    with pytest.raises(PermissionError, match="trust=True"):
        foreign["count"]
    assert espalier.load("one", elsewhere.workspace, trust=True)["count"] == 20


def test_a_notebook_gets_a_built_in_trainers_weights(lab, monkeypatch):
    monkeypatch.setenv("ESPALIER_CLI", CLI)
    lab("start", "ppo-cartpole", "--name=one", "--set=steps=4096")
    lab("export", "one", "--format=pt", "--out=weights.pt")
    torch.testing.assert_close(espalier.load("one", lab.workspace)["model"], torch.load(lab.folder / "weights.pt"))
