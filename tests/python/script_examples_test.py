"""The examples for Gymnasium and JAX."""

import pytest
from conftest import ROOT

EXAMPLES = ROOT / "resources/examples"


def test_the_reinforcement_example_learns_and_resumes_in_mid_episode(lab):
    lab.same_when_interrupted(EXAMPLES / "actor_critic.py", "--set", "steps=50k", at=[7000])
    returns = list(lab.curve("whole", "episode/return").values())
    assert sum(returns[-20:]) > 2 * sum(returns[:20])


def test_the_jax_example_resumes_with_its_optimizer_and_schedule(lab):
    settings = ["--set", "steps=2000", "--set", "metrics.every_steps=1"]
    lab.same_when_interrupted(EXAMPLES / "jax_regression.py", *settings, at=[777])
    assert lab.curve("whole", "eval/loss")[2000] < 0.01
    lab("fork", "whole@1800", "--name", "lower", "--set", "lr=1e-3")
    assert lab.curve("lower", "optimizer/lr")[1801] == pytest.approx(lab.curve("whole", "optimizer/lr")[1801] / 10)
    assert lab.curve("lower", "loss")[1801] == lab.curve("whole", "loss")[1801]
