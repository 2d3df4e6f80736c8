"""Loading some of the weights, and freezing some."""

import numpy as np
import pytest
import safetensors.numpy
import safetensors.torch
import torch

SMALL = ["--set=steps=1024", "--set=model.hidden=8", "--set=eval.every_steps=0"]


def weights(lab, reference):
    lab("export", reference, "--format", "safetensors", "--out", "weights.safetensors", "--force")
    return safetensors.numpy.load_file(lab.folder / "weights.safetensors")


def same(one, other):
    return {name for name in one if name in other and np.array_equal(one[name], other[name])}


def test_a_fork_takes_what_matches_and_needs_its_parent_no_longer(lab):
    lab("start", "ppo-cartpole", "--name", "base", *SMALL)
    lab("start", "ppo-cartpole", "--name", "fresh", "--until", 0, *SMALL)
    said = lab("fork", "base", "--name", "halting", "--load", "^actor", "--until", 0)
    assert "Loads from 'base' at step 1,024: actor.0.weight, actor.0.bias, actor.2.weight, actor.2.bias." in said
    assert "Starts fresh, at step 0: critic.0.weight" in said
    loaded = weights(lab, "halting")
    actor = {name for name in loaded if name.startswith("actor")}
    assert same(loaded, weights(lab, "base")) == actor
    assert same(loaded, weights(lab, "fresh")) == set(loaded) - actor
    assert lab.json("show", "halting")["parent"] == "base"

    lab("fork", "base", "--name", "straight", "--load", "^actor")
    lab("rm", "base")
    lab("resume", "halting")
    assert lab.digest("halting") == lab.digest("straight")


def test_such_a_fork_may_have_another_shape(lab):
    lab("start", "dqn-cartpole", "--name", "base", *SMALL)
    fork = ["fork", "base", "--name", "deeper", "--set=model.hidden=8,5", "--until", 0, "--load"]
    assert "q.2.weight is F32[2, 8] there, but F32[5, 8]" in lab(*fork, "q", status=2)
    assert "matches no weight that both have. There: q.0.bias" in lab(*fork, "actor", status=2)
    assert "must be a regular expression" in lab(*fork, "q(", status=2)
    lab(*fork, r"q\.0")
    assert same(weights(lab, "deeper"), weights(lab, "base")) == {"q.0.weight", "q.0.bias"}
    lab("start", lab.walk(), "--name", "script")
    assert "Only a built-in trainer" in lab("fork", "script", "--name", "x", "--load", ".", status=2)


@pytest.mark.parametrize("kind", [torch.float16, torch.bfloat16, torch.float64])
def test_a_run_starts_from_a_safetensors_file(lab, kind):
    given = torch.linspace(-3, 2, 32).pow(9).reshape(8, 4).to(kind)
    safetensors.torch.save_file({"q.0.weight": given, "other": torch.ones(1)}, lab.folder / "start.safetensors")
    lab("start", "dqn-cartpole", "--name", "run", "--set=init.from=start.safetensors", "--until", 0, *SMALL)
    assert np.array_equal(weights(lab, "run")["q.0.weight"], given.float().numpy())
    safetensors.torch.save_file({"q.0.weight": given / 0}, lab.folder / "start.safetensors")
    assert "holds a NaN" in lab("start", "dqn-cartpole", "--set=init.from=start.safetensors", *SMALL, status=2)
    assert "finished" in lab("resume", "run")


@pytest.mark.parametrize("path", ["fused", "libtorch"])
def test_frozen_weights_stay_despite_their_momentum(lab, path):
    lab(
        "start",
        "ppo-pendulum",
        "--name",
        "base",
        "--until",
        1,
        *SMALL,
        "--set=steps=9999",
        f"--set=compute.path={path}",
    )
    said = lab("fork", "base", "--name", "frozen", r"--set=optimizer.freeze=\.0\.|normalizer")
    assert "Frozen: actor.0.weight, actor.0.bias, critic.0.weight, critic.0.bias, normalizer.mean" in said
    before = weights(lab, "base")
    assert same(weights(lab, "frozen"), before) == {name for name in before if ".0." in name or "normalizer" in name}
    assert "matches none of the weights" in lab("fork", "base", "--name", "x", "--set=optimizer.freeze=q", status=2)
