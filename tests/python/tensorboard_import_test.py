"""Importing event files that TensorBoard's and PyTorch's own code wrote."""

import numpy as np
import pytest
from tensorboard.compat.proto.event_pb2 import Event, SessionLog
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.plugins.scalar.metadata import create_summary_metadata
from tensorboard.summary.writer.record_writer import RecordWriter
from tensorboard.util.tensor_util import make_tensor_proto
from torch.utils.tensorboard import SummaryWriter


def scalars(tag, steps, value, clock=0):
    values = [Summary.Value(tag=tag, simple_value=value)]
    return [Event(wall_time=1e9 + clock + step, step=step, summary=Summary(value=values)) for step in steps]


def write(lab, name, events):
    path = lab.folder / "logs" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        for event in sorted(events, key=lambda event: event.wall_time):
            RecordWriter(file).write(event.SerializeToString())
    return path


def test_each_folder_becomes_a_run_that_can_only_be_viewed(lab):
    for name in ["base line", "sweep/lr=0.1"]:
        with SummaryWriter(lab.folder / "logs" / name) as writer:
            for step in range(3):
                writer.add_scalar("train/loss", step / 4, step)
                writer.add_scalar("new", step / 3, step, new_style=True, double_precision=True)
            writer.add_histogram("weights", np.ones(3))
            writer.add_text("note", "text")
            writer.add_audio("sound", np.zeros(8))
    assert "Tags left out: 1" in lab("import", "logs")
    assert [(run["name"], run["step"]) for run in lab.json("runs")] == [("base line", 2), ("sweep/lr=0.1", 2)]
    assert lab.curve("base line", "train/loss") == {0: 0, 1: 0.25, 2: 0.5}
    assert lab.curve("base line", "new") == {0: 0, 1: 1 / 3, 2: 2 / 3}
    for command in ["resume", "fork"]:
        assert "can only be viewed" in lab(command, "base line", status=2)
    lab("check")


def test_a_restart_leaves_one_line(lab):
    old = scalars("loss", range(100), 1) + scalars("eval", [0, 40, 90], 1) + scalars("size", [0], 1)
    new = scalars("loss", range(60, 80), 2, 500) + scalars("size", [0], 2, 550)
    # The names sort the other way round.
    write(lab, "events.out.tfevents.9", old)
    write(lab, "events.out.tfevents.10", new)
    lab("import", "logs")
    assert lab.curve("logs", "loss") == {step: 1 if step < 60 else 2 for step in range(80)}
    assert (lab.curve("logs", "eval"), lab.curve("logs", "size")) == ({0: 1, 40: 1, 90: 1}, {0: 2})


def test_what_only_looks_like_an_overlap_loses_nothing(lab):
    write(lab, "events.out.tfevents.1", scalars("loss", range(50), 1) + scalars("eval", [0, 20, 40], 1))
    write(lab, "events.out.tfevents.2", scalars("loss", range(50, 99), 2, 500) + scalars("eval", [0, 60], 2, 549))
    lab("import", "logs")
    assert len(lab.curve("logs", "loss")) == 99
    assert lab.curve("logs", "eval") == {0: 2, 20: 1, 40: 1, 60: 2}


def test_evaluating_again_is_no_restart(lab):
    first = scalars("loss", range(100), 1) + scalars("val", [20, 40, 60, 80], 1) + scalars("val", [0], 3, 200)
    write(lab, "events.out.tfevents.1", first)
    write(lab, "events.out.tfevents.2", scalars("val", [40, 60], 2, 500))
    lab("import", "logs")
    assert (len(lab.curve("logs", "loss")), lab.curve("logs", "val")) == (100, {0: 3, 20: 1, 40: 2, 60: 2, 80: 1})


def test_a_tag_that_goes_back_takes_nothing_from_the_others(lab):
    fit = scalars("train", range(49, 500, 50), 1) + scalars("val_step", range(50), 1, 60) + scalars("first", [-1, 0], 1)
    write(lab, "events.out.tfevents.1", fit)
    write(lab, "events.out.tfevents.2", scalars("val_step", range(10), 2, 900))
    said = lab("import", "logs")
    assert ("damaged" in said, "negative steps" in said) == (False, True)
    assert (len(lab.curve("logs", "train")), lab.curve("logs", "val_step")) == (10, dict.fromkeys(range(10), 2))


def test_hyperparameters_become_settings(lab):
    given = {"lr": 0.01, "opt": "adam", "layers": 3, "amp": True, "seed": 7, "steps": "many"}
    with SummaryWriter(lab.folder / "logs") as writer:
        writer.add_hparams(given, {"accuracy": 0.5})
        writer.add_scalar("loss", 1, 5)
    lab("import", "logs")
    settings = lab.json("show", "logs")["settings"]
    assert {key: settings["hparams.steps" if key == "steps" else key] for key in given} == given
    assert len(lab.json("runs", "--filter", "lr < 0.1")) == 2  # add_hparams() has made a folder of its own.


def test_restarts_and_repeats_within_one_file(lab):
    again = scalars("a", [4, 5], 3, 200) + scalars("a", [5], 5, 300)
    write(lab, "events.out.tfevents.1", scalars("a", range(3, 9), 1) + scalars("rare", [3, 7], 1) + again)
    purge = Event(wall_time=1e9 + 100, step=2, session_log=SessionLog(status=SessionLog.START))
    write(lab, "purged/events.out.tfevents.1", [*scalars("a", range(9), 1), purge])
    lab("import", "logs")
    assert (lab.curve("logs", "a"), lab.curve("logs", "rare")) == ({3: 1, 4: 3, 5: 4}, {3: 1, 7: 1})
    assert list(lab.curve("purged", "a")) == [0, 1]


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64, np.int32, np.int64])
def test_tensor_scalars_and_pictures(lab, kind):
    value = Summary.Value(tag="t", tensor=make_tensor_proto(kind(-3)), metadata=create_summary_metadata("", ""))
    picture = Summary.Value(tag="../p", image=Summary.Image(encoded_image_string=b"\x89PNG..."))
    write(lab, "events.out.tfevents.1", [Event(wall_time=1e9, step=7, summary=Summary(value=[value, picture]))])
    lab("import", "logs")
    lab("export", "logs", "--format", "images", "--out", "out")
    assert (lab.curve("logs", "t"), (lab.folder / "out/___p/7.png").read_bytes()) == ({7: -3}, b"\x89PNG...")


def test_a_cut_or_damaged_file_gives_all_that_is_sound(lab):
    path = write(lab, "events.out.tfevents.1", scalars("loss", range(1, 11), 1))
    whole = path.read_bytes()
    size = len(whole) // 10
    for cut in [1, 5, size - 13, size - 1]:
        path.write_bytes(whole[:-cut])
        assert "ends in the middle of a record" in lab("import", "logs")
        assert list(lab.curve("logs", "loss")) == list(range(1, 10))
        lab("rm", "logs")
    path.write_bytes(whole[: 2 * size + 3] + bytes(size) + whole[3 * size + 3 :])
    assert "partly damaged" in lab("import", "logs")
    assert list(lab.curve("logs", "loss")) == [1, 2, 5, 6, 7, 8, 9, 10]


def test_importing_again_updates_and_never_doubles(lab):
    write(lab, "events.out.tfevents.1", scalars("loss", range(5), 1))
    lab("import", "logs")
    assert "already here" in lab("import", "logs/")
    write(lab, "events.out.tfevents.1", scalars("loss", range(5, 9), 1))
    lab("import", "logs")
    assert (len(lab.json("runs")), list(lab.curve("logs", "loss"))) == (1, list(range(9)))


def test_a_folder_without_events_is_refused(lab):
    lab.write("logs/readme.txt", "")
    assert "no TensorBoard event files" in lab("import", "logs", status=2)
    assert not lab.workspace.exists()
    lab.write("logs/events.out.tfevents.1", "not events at all")
    assert "Nothing was imported" in lab("import", "logs", status=2)
