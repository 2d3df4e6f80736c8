"""Replays under the real espalier-cli."""

import math

import pytest

SMALL = [
    "--set=steps=4096",
    "--set=model.hidden=8",
    "--set=checkpoint.every_steps=2000",
    "--set=metrics.every_steps=700",
]


@pytest.mark.parametrize("recipe", ["ppo-cartpole", "dqn-cartpole", "bc-cartpole"])
def test_a_step_is_forked_exported_and_evaluated(lab, recipe):
    lab("start", recipe, "--name", "run", *SMALL)
    lab("start", recipe, "--name", "short", "--until", 2900, *SMALL)
    saved = lab.steps("run")
    assert "That replays from step" in lab("export", "run@2900", "--format", "pt", "--out", "replayed.pt")
    lab("export", "short", "--format", "pt", "--out", "saved.pt")
    assert (lab.folder / "replayed.pt").read_bytes() == (lab.folder / "saved.pt").read_bytes()
    assert lab.json("eval", "run@2.9k") == lab.json("eval", "short")
    assert lab.steps("run") == saved

    lab("fork", "run@2900", "--name", "fork")
    assert (lab.digest("fork"), lab.metrics("fork")) == (lab.digest("run"), lab.metrics("run"))
    assert lab("verify", "run").startswith("identical")
    lab("check")


def test_verify_finds_what_a_script_forgot_to_track(lab):
    lab("start", lab.walk(), "--name", "sound", "--set=checkpoint.every_steps=30")
    assert lab.json("verify", "sound")["confirmed"] == 4
    lab("fork", "sound@45", "--name", "fork")
    assert (lab.digest("fork"), lab.metrics("fork")) == (lab.digest("sound"), lab.metrics("sound"))

    script = lab.walk(top="calls = 0", loop="calls += 1\nstate.position += calls", name="forgetful.py")
    lab("start", script, "--name", "run", "--set=checkpoint.every_steps=30")
    said = lab("verify", "run", status=1)
    assert "replayed from step 30, the checkpoint at step 60 is the first" in said
    assert "What differs at step 60: objects/position." in said
    assert "state that it does not track" in said
    assert "nearest saved checkpoint is run@60" in lab("fork", "run@70", status=1)
    assert [each["step"] for each in lab.json("checkpoints", "run", "--all")] == [30, 60, 90, 100]

    assert "so it is not exact" in lab("closeup", "run", "--from", 62, "--until", 65, status=1)
    script = lab.walk(top="calls = 0", loop="calls += 1\nstate.position += calls\nassert step < 70", name="tail.py")
    lab("start", script, "--name", "tail", "--set=checkpoint.every_steps=30", status=1)
    assert "so it is not exact" in lab("pin", "tail@65", status=1)

    lab.walk(loop="pass")
    assert "cannot be replayed exactly: walk.py has changed" in lab("fork", "sound@75", status=2)


@pytest.mark.parametrize("path", ["fused", "libtorch"])
def test_a_closeup_has_each_layers_norms(lab, path):
    lab(
        "start",
        "ppo-cartpole",
        "--name",
        "run",
        "--set=ppo.epochs=1",
        "--set=ppo.minibatches=1",
        f"--set=compute.path={path}",
        *SMALL,
    )
    lab("closeup", "run", "--from", 1024, "--until", 3000, "--name", "near")
    layers = {row["key"] for row in lab.metrics("near") if row["key"].startswith("gradient_norm/")}
    assert len(layers) == 8
    whole = lab.curve("near", "optimizer/grad_norm")
    assert list(whole) == [1536, 2048, 2560, 3072]
    assert math.hypot(*(lab.curve("near", key)[3072] for key in layers)) == pytest.approx(whole[3072], rel=1e-4)
    assert "replay of 'run'" in lab("log", "near")
    assert "can only be viewed" in lab("resume", "near", status=2)

    lab("resume", "run", "--set=steps=1e5", "--set=optimizer.lr=1e30", status=1)
    assert "is the first to turn non-finite" in lab("closeup", "run", "--from", 4096)
    recorded = lab.json("checkpoints", "run", "--all")
    assert "non-finite already" in lab("closeup", "run", "--from", 5000, status=2)
    assert "holds a NaN" in lab("fork", "run@5000", status=2)
    assert lab.json("checkpoints", "run", "--all") == recorded


def test_many_forks_train_through_one_queue(lab):
    lab("start", "ppo-cartpole", "--name", "run", *SMALL)
    lab("fork", "run@1000", "--vary", "optimizer.lr=1e-4,1e-3", "--seeds", 2, "--name", "try")
    forks = {run["name"]: run["state"] for run in lab.json("runs") if run["parent"] == "run"}
    assert forks == {f"try-lr={rate}-s{seed}": "finished" for rate in ("1e-4", "1e-3") for seed in (1, 2)}
    assert "1e30-s1' failed" in lab("fork", "run@1024", "--vary", "optimizer.lr=1e30,0", "--seeds", 2, status=1)
