"""Scripts with no line for Espalier and no framework: their options are settings, and what they log is recorded."""

import signal

import pytest
from frameworks import long, python

OPTIONS = """
import argparse, json, pathlib
parser = argparse.ArgumentParser()
parser.add_argument("--rate", type=float, default=5, help="The rate, %(default)s unless given.")
parser.add_argument("--steps", type=int, default=3)
parser.add_argument("--layers", type=int, nargs="+", default=[4, 4])
parser.add_argument("--kind", choices=["a", "b"], default="a")
parser.add_argument("--fast", action="store_true")
parser.add_argument("--limit", type=int)
parser.add_argument("--out", type=pathlib.Path, default=pathlib.Path("."))
args = parser.parse_args()
(args.out / "seen.txt").write_text(repr({**vars(args), "out": type(args.out).__name__}))
"""

# A stand-in for the package wandb, which takes seconds to start.
WANDB = """
run = None
class Run:
    def log(self, data, step=None, commit=None): print("logged", data)
def init(**_):
    global run, log
    run = Run()
    log = run.log
    return run
"""

LOOP = """
import argparse, time, wandb
parser = argparse.ArgumentParser()
parser.add_argument("--rate", type=float, default=1.0)
parser.add_argument("--count", type=int, default=5)
parser.add_argument("--pause", type=float, default=0)
args = parser.parse_args()
wandb.init()
try:
    for step in range(1, args.count + 1):
        wandb.log({"loss": args.rate / step, "nested": {"one": 1}}, step=10 * step)
        time.sleep(args.pause)
finally:
    print("cleaned up")
"""


@pytest.fixture
def loop(lab):
    lab.write("wandb.py", WANDB)
    return lab.write("train.py", LOOP)


def test_options_are_settings(lab, elsewhere):
    script = lab.write("train.py", OPTIONS)
    listed = {each["key"]: each for each in lab.json("settings", script)}
    assert (listed["rate"]["help"], listed["args.steps"]["value"]) == ("The rate, 5 unless given.", 3)
    assert not (lab.folder / "seen.txt").exists()

    changes = ["rate=0.5", "args.steps=9", "layers=[1,2,3]", "fast=true", "limit=7"]
    lab("start", script, "--name", "one", *(f"--set={each}" for each in changes), "--", "--kind", "b")
    python(elsewhere, script, "--rate=0.5", "--steps=9", "--layers", "1", "2", "3", "--fast", "--limit=7", "--kind=b")
    assert (lab.folder / "seen.txt").read_text() == (elsewhere.folder / "seen.txt").read_text()
    assert lab.json("show", "one")["settings"]["kind"] == "b"
    assert "kind" in lab("start", script, "--set", "kind=c", status=2)
    assert "rate" in lab("start", script, "--set", "rat=1", status=2)
    assert "unrecognized arguments: --nothing" in lab("start", script, "--", "--nothing", status=1)


def test_hydras_keys_are_settings(lab):
    lab.write("config.yaml", "optim:\n  lr: 0.1\n  least: ${optim.lr}\nsteps: 4\nname: base\n")
    script = lab.write(
        "train.py",
        """
        import hydra
        @hydra.main(version_base=None, config_path=".", config_name="config")
        def main(config):
            print("seen", config.optim.lr, config.optim.least, config.steps, config.name)
        main()
        """,
    )
    said = lab("start", script, "--name", "one", "--set", "optim.lr=0.5", "--set", "args.steps=6", "--", "name=other")
    assert "seen 0.5 0.5 6 other" in said
    assert lab.json("show", "one")["settings"]["optim.least"] == 0.5


def test_a_script_with_its_own_loop_is_run_once_and_recorded(lab, loop):
    said = lab("start", loop, "--name", "one", "--set", "rate=6")
    assert (said.count("logged {"), said.count("cleaned up")) == (5, 1)
    assert lab.curve("one", "loss") == {10: 6, 20: 3, 30: 2, 40: 1.5, 50: 1.2}
    assert len(lab.curve("one", "nested/one")) == 5
    shown = lab.json("show", "one")
    assert (shown["state"], shown["step"], shown["resumable"]) == ("finished", 50, False)
    assert "train.py" in str(shown["segments"][0]["code"]["files"])
    for command in (["resume", "one"], ["fork", "one"], ["export", "one", "--format=pt", "--out=one.pt"]):
        assert "for step in run.steps():" in lab(*command, status=2)
    assert "run.track(" in lab("doctor", loop, status=1)


def test_a_recorded_script_is_stopped_as_by_ctrl_c(lab, loop):
    with lab.spawn("start", loop, "--name", "one", "--set=count=100000", "--set=pause=0.01") as process:
        lab.wait(lambda: "one" in lab("runs") and lab.curve("one", "loss"))
        process.send_signal(signal.SIGINT)
        assert "cleaned up" in process.communicate()[0]
    assert (process.returncode, lab.json("show", "one")["state"]) == (0, "stopped")


def test_a_recorded_script_that_fails_keeps_its_curve(lab, loop):
    loop.write_text(LOOP + "raise OSError('no room')")
    assert "OSError: no room" in lab("start", loop, "--name", "one", status=1)
    assert (lab.json("show", "one")["state"], len(lab.curve("one", "loss"))) == ("failed", 5)


def test_a_sweeps_members_have_folders_of_their_own(lab, loop):
    lab.write(
        "options.py", OPTIONS + "import wandb\nwandb.init().log({'loss': args.rate, 'val/reward': -args.rate}, step=1)"
    )
    sweep = 'recipe="options.py"\nmethod="grid"\nset.script.args="--out {run.folder}"\nspace.rate=[3.0, 1.0, 2.0]'
    lab("sweep", lab.write("grid.toml", sweep), "--name", "grid")
    board = lab.json("sweeps", "grid")
    assert [row["score"] for row in board] == [-1, -2, -3]
    for row in board:
        seen = lab.folder / lab.json("show", row["name"])["folder"] / "seen.txt"
        assert f"'rate': {-row['score']:.1f}" in seen.read_text()
    lab("rm", "grid")
    assert not seen.parent.exists()
    halving = sweep.replace('"grid"', '"halving"\nruns=2')
    assert "has to resume its runs" in lab("sweep", lab.write("halving.toml", halving), status=2)


def test_seeds_differ_unless_the_script_fixes_its_own(lab):
    script = lab.write("train.py", "import random\nprint('drew', random.random())")
    said = lab("start", script, "--seeds", 3, "--name", "free")
    drawn = {line for seed in (1, 2, 3) for line in lab("log", f"free-s{seed}").splitlines() if "drew" in line}
    assert len(drawn) == 3, said
    script.write_text("import random\nrandom.seed(4)\nprint(random.random())")
    assert "random.seed() in line 2 of train.py sets the seed" in lab("start", script, "--seeds", 3, status=2)


def test_a_script_that_connects_in_a_module_of_its_own_is_not_taken_for_unchanged(lab):
    lab.walk(name="package/walk.py")
    lab("start", lab.write("train.py", "from package import walk"), "--name", "one", "--set", "rate=2")
    assert lab.json("show", "one")["resumable"]


def test_the_users_own_sitecustomize_still_runs(lab, loop):
    lab.write("site/sitecustomize.py", "print('customized')")
    lab.environment["PYTHONPATH"] = str(lab.folder / "site")
    assert lab("start", loop).count("customized") == 1


def test_tensorboards_writer_plots_and_the_rate_in_the_code_is_a_setting(lab):
    script = lab.write(
        "train.py",
        """
        import torch
        from torch.utils.tensorboard import SummaryWriter
        net = torch.nn.Linear(1, 1)
        adam = torch.optim.Adam([{"params": [net.weight]}, {"params": [net.bias], "lr": 0.01}], lr=0.1)
        writer = SummaryWriter("board")
        for step in range(3):
            writer.add_scalars("rate", {"weight": adam.param_groups[0]["lr"], "bias": adam.param_groups[1]["lr"]}, step)
            writer.add_scalar("loss", 3 - step, step)
            writer.add_text("sample", f"<b>{step}</b>", step)
            writer.add_histogram("values", torch.arange(10.0) + step, step)
            writer.add_image("picture", torch.rand(3, 4, 4), step)
            writer.add_video("film", torch.rand(1, 5, 3, 8, 8), step)
        """,
    )
    lab("start", script, "--name", "one", "--set", "optimizer.lr=0.5")
    assert lab.curve("one", "loss") == {0: 3, 1: 2, 2: 1}
    assert (lab.curve("one", "rate/weight")[2], lab.curve("one", "rate/bias")[2]) == (0.5, pytest.approx(0.05))
    assert "run.track(net=net, adam=adam)" in lab("resume", "one", status=2)
    assert list((lab.folder / "board").glob("events.*"))

    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    lab("export", "one", "--format=tensorboard", "--out=exported")
    events = EventAccumulator(str(lab.folder / "exported"), {"histograms": 0}).Reload()
    assert [each.tensor_proto.string_val[0] for each in events.Tensors("sample")][2] == b"<b>2</b>"
    assert [each.histogram_value.sum for each in events.Histograms("values")] == [45, 55, 65]
    assert [events.Images(key)[0].encoded_image_string[:4] for key in ("picture", "film")] == [b"\x89PNG", b"GIF8"]


@long
def test_the_real_wandb_plots(lab):
    lab.environment["WANDB_MODE"] = "offline"
    more = "import numpy\nwandb.log({'h': wandb.Histogram([1, 2]), 'i': wandb.Image(numpy.zeros((4, 4), 'uint8'))})"
    lab("start", lab.write("train.py", LOOP + more), "--name", "one")
    assert lab.curve("one", "loss")[50] == 0.2
    lab("export", "one", "--format=images", "--out=pictures")
    assert len(list((lab.folder / "pictures").rglob("*.png"))) == 1
