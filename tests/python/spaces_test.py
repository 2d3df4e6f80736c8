"""Composite spaces and carried states, from an environment through training to an ONNX file."""

import importlib
import sys

import gymnasium
import minari
import numpy as np
import onnxruntime
import pytest

# Its observations follow from the time alone, and each reward tells the action, so an exported policy can be compared.
WORKSHOP = """
import gymnasium, numpy as np
from gymnasium.spaces import Box, Dict, Discrete, MultiBinary, MultiDiscrete, Text, Tuple, flatten

ACTIONS = {
    "indices": MultiDiscrete([[2, 3], [2, 2]], start=[[0, -1], [5, 0]]),
    "nested": Tuple([Discrete(3, start=1), Dict(switches=MultiBinary(2))]),
    "boxes": Dict(arm=Box(-2, 1, (2, 1)), grip=Box(0, 1, ())),
    "mixed": Dict(arm=Box(-2, 1, (2,)), tool=Discrete(3), gears=MultiDiscrete([2, 4])),
    "many": MultiDiscrete([5] * 8),
}

class Workshop(gymnasium.Env):
    def __init__(self, actions, small=9):
        self.action_space = ACTIONS[actions]
        self.observation_space = Dict(
            camera=Box(0, 255, (9, 7, 3), np.uint8),
            depth=Box(0, 255, (2, small, 7), np.uint8),
            body=Tuple([Box(-5, 5, (2, 2)), Discrete(3, start=2)]),
            dials=MultiDiscrete([2, 3]),
            lamps=MultiBinary(2),
            mission=Text(5),
        )

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.observation_space.seed(1)
        return self.observation_space.sample(), {}

    def step(self, action):
        assert self.action_space.contains(action), action
        code = flatten(self.action_space, action)
        return self.observation_space.sample(), float(code @ np.cos(np.arange(code.size))), False, False, {}

gymnasium.register("Workshop-v0", "workshop:Workshop", max_episode_steps=7, disable_env_checker=True)
"""
REPLAY = "model.hidden=16 train.every_steps=8 train.batch_size=8 replay.warmup_steps=32 replay.capacity=500"
SMALL = {
    "ppo": "model.hidden=16 ppo.rollout_steps=16 ppo.epochs=1 ppo.minibatches=2 optimizer.lr=0.01",
    "dqn": REPLAY,
    "sac": REPLAY,
    "bc-": "model.hidden=32 train.batch_size=32",
    "dre": "train.every_steps=16 train.batch_size=2 train.sequence_steps=8 replay.warmup_steps=0 replay.capacity=500",
}


def words(lab, recipe, actions, more=""):
    lab.write("workshop.py", WORKSHOP)
    common = "env.id=gymnasium:workshop:Workshop-v0 env.keys=camera,depth,body,dials,lamps steps=192"
    watching = "metrics.every_steps=64 eval.every_steps=192 eval.episodes=12"
    common += "" if recipe.startswith("bc") else " env.count=2"
    settings = f"{common} env.options=actions={actions} {watching} {SMALL[recipe[:3]]} {more}"
    return [recipe, *(f"--set={each}" for each in settings.split())]


def part_of(value, name):
    for key in name.split(".")[1:]:
        value = value[int(key) if key.isdigit() else key]
    return value


def assembled(space, outputs, name="action"):
    if isinstance(space, gymnasium.spaces.Dict):
        return {key: assembled(part, outputs, f"{name}.{key}") for key, part in space.items()}
    if isinstance(space, gymnasium.spaces.Tuple):
        return tuple(assembled(part, outputs, f"{name}.{key}") for key, part in enumerate(space))
    return np.asarray(outputs[name][1], space.dtype)


def played(session, env):
    """The return of an episode, with two equal rows in the batch."""
    assert session.get_outputs()[0].name.startswith("action")
    seen, total, ended, outputs = env.reset(seed=0)[0], 0.0, False, {}
    while not ended:
        inputs = {
            each.name: outputs.get("next_state", np.zeros((2, each.shape[1]), np.float32))
            if each.name == "state"
            else np.float32([part_of(seen, each.name)] * 2)
            for each in session.get_inputs()
        }
        outputs = dict(zip([each.name for each in session.get_outputs()], session.run(None, inputs), strict=True))
        seen, reward, _, ended, _ = env.step(assembled(env.action_space, outputs))
        total += reward
    return total


@pytest.mark.parametrize(
    ("recipe", "actions", "more"),
    [
        ("ppo-cartpole", "mixed", "model.memory=lstm model.channels=3"),
        ("ppo-cartpole", "indices", "model.memory=gru"),
        ("dqn-cartpole", "nested", "model.channels=3"),
        ("sac-pendulum", "boxes", "model.channels=3"),
        ("dreamer-pendulum", "mixed", "model.channels=4,8"),
    ],
)
def test_an_agent_resumes_exactly_and_its_export_plays_as_it_does(lab, recipe, actions, more):
    lab.same_when_interrupted(*words(lab, recipe, actions, more), at=[96])
    assert "Not exact" not in lab("log", "parts")

    lab("export", "parts", "--format", "onnx", "--out", "policy.onnx")
    sys.path.insert(0, str(lab.folder))
    importlib.import_module("workshop")
    found = played(
        onnxruntime.InferenceSession(lab.folder / "policy.onnx"), gymnasium.make("Workshop-v0", actions=actions)
    )
    # Twelve episodes are played in two batches, each of which has to begin with an empty state.
    last = [row for row in lab.metrics("parts") if row["key"] == "eval/return"][-1]
    assert [float(last["min"]), float(last["max"])] == pytest.approx([found, found], abs=1e-3)


@pytest.mark.filterwarnings("ignore")
def test_cloning_reads_the_parts_of_a_minari_data_set(lab, monkeypatch):
    start = words(lab, "bc-cartpole", "nested", "data.path=sets/shop-v0 steps=640 eval.every_steps=640")
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(lab.folder / "sets"))
    monkeypatch.syspath_prepend(lab.folder)
    env = minari.DataCollector(gymnasium.make("workshop:Workshop-v0", actions="nested"))
    env.action_space.seed(0)
    env.reset(seed=0)
    total = sum(env.step(env.action_space.sample())[1] for _ in range(7))
    env.create_dataset("shop-v0")
    # The clone can earn the same only if it sees and acts in the environment as it has in the data.
    lab("start", *start, "--name", "clone")
    assert lab.curve("clone", "eval/return")[640] == pytest.approx(total, abs=1e-4)


@pytest.mark.parametrize(
    ("recipe", "actions", "more", "cause"),
    [
        ("ppo-cartpole", "many", "env.keys=", "obs.mission is Text("),
        ("ppo-cartpole", "many", "env.keys=camera,lamp", "env.keys names 'lamp'"),
        ("ppo-cartpole", "many", "env.options=actions=many,small=8", "The pictures camera, depth differ in size"),
        ("dqn-cartpole", "many", "", "whose trainer is ppo or dreamer"),
        ("sac-pendulum", "mixed", "", "whose trainer is ppo or dreamer"),
    ],
)
def test_a_space_that_cannot_be_handled_is_refused_before_the_start(lab, recipe, actions, more, cause):
    assert cause in lab("start", *words(lab, recipe, actions, more), status=2)
    assert lab.json("runs") == []
