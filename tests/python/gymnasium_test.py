"""The built-in trainers on Gymnasium's environments, and on the user's own."""

import subprocess
import sys

import gymnasium
import numpy as np
import onnxruntime
import pytest

# Tests put their own lines in its two places.
CORRIDOR = """
import os, time
import gymnasium, numpy as np

class Corridor(gymnasium.Env):
    observation_space = gymnasium.spaces.Box(-9, 9, (2,))
    action_space = gymnasium.spaces.Discrete(3, start=-1)

    def __init__(self, length=4):
        self.length = length
        {made}

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.place = 0
        return self.see(), {{}}

    def see(self):
        return np.float32([self.place, self.np_random.random()])

    def step(self, action):
        assert action in (-1, 0, 1)
        self.place = max(self.place + action, -self.length)
        seen, reward = self.see(), float(self.place == self.length)
        {stepped}
        return seen, reward, self.place == self.length, False, {{}}

gymnasium.register("Corridor-v0", Corridor, max_episode_steps=30, disable_env_checker=True)
"""
OWN = "gymnasium:corridor:Corridor-v0"
SMALL = {
    "ppo": "ppo.rollout_steps=16 ppo.epochs=1",
    "dqn": "train.every_steps=8 train.updates=2 replay.warmup_steps=64",
    "sac": "train.every_steps=8 train.batch_size=16 replay.warmup_steps=64",
}


def small(recipe, environment, more=""):
    common = "steps=640 env.count=2 model.hidden=16 metrics.every_steps=100 eval.every_steps=400 eval.episodes=2"
    return [recipe, *(f"--set={each}" for each in f"env.id={environment} {common} {SMALL[recipe[:3]]} {more}".split())]


def corridor(lab, made="", stepped=""):
    lab.write("corridor.py", CORRIDOR.format(made=made, stepped=stepped))


@pytest.mark.parametrize(
    ("recipe", "environment"),
    [
        ("ppo-cartpole", "gymnasium:CartPole-v1"),
        ("dqn-cartpole", "gymnasium:FrozenLake-v1"),
        ("ppo-pendulum", "gymnasium:Hopper-v5"),
        ("sac-pendulum", "gymnasium:Reacher-v5"),
        ("dqn-cartpole", OWN),
    ],
)
def test_it_resumes_exactly_in_mid_episode_and_exports_its_policy(lab, recipe, environment):
    corridor(lab)
    lab.same_when_interrupted(*small(recipe, environment), at=[96, 352])
    assert "Not exact" not in lab("log", "parts")

    lab("export", "parts", "--format", "onnx", "--out", "policy.onnx")
    sys.path.insert(0, str(lab.folder))
    env = gymnasium.make(environment.removeprefix("gymnasium:"))
    seen = np.float32([env.reset(seed=1)[0]] * 3)
    actions = onnxruntime.InferenceSession(lab.folder / "policy.onnx").run(["action"], {"obs": seen})[0]
    assert len(actions) == 3
    assert env.action_space.contains(actions[0])


def test_several_continuous_actions_train_alike_on_both_paths(lab):
    for path in ("fused", "libtorch"):
        lab("start", *small("ppo-pendulum", "gymnasium:Reacher-v5", f"compute.path={path} steps=128"), "--name", path)
    for key in ("policy/entropy", "optimizer/grad_norm", "episode/return"):
        assert lab.curve("fused", key) == pytest.approx(lab.curve("libtorch", key), rel=1e-3)
    assert lab.curve("fused", "policy/entropy")[128] == pytest.approx(2 * 1.419, rel=0.02)


def test_it_learns_an_environment_with_options_from_any_folder(lab, elsewhere):
    corridor(lab)
    more = "steps=6000 optimizer.lr=0.003 env.options=length=3"
    lab("start", *small("ppo-cartpole", OWN, more), "--name", "run", "--until", 500)
    elsewhere("--workspace", lab.workspace, "resume", "run")
    assert lab.curve("run", "eval/return")[6016] == 1
    assert min(float(row["min"]) for row in lab.metrics("run") if row["key"] == "episode/length") == 3


@pytest.mark.parametrize("stepped", ["seen[1] = time.time() % 1", "reward += np.random.normal()"])
def test_an_environment_that_does_not_repeat_itself_restarts_and_is_marked(lab, stepped):
    corridor(lab, stepped=stepped)
    lab("start", *small("ppo-cartpole", OWN), "--name", "run", "--until", 32)
    assert "not exact: the environment did not repeat its episodes" in lab("resume", "run")
    assert "Not exact: the environment did not repeat" in lab("log", "run")
    assert lab.json("show", "run")["state"] == "finished"


def test_an_edited_environment_is_noticed(lab):
    corridor(lab)
    lab("start", *small("ppo-cartpole", OWN), "--name", "run", "--until", 32)
    corridor(lab, stepped="reward *= 2")
    assert "not exact: the environment ran with gymnasium" in lab("resume", "run", "--until", 64)
    corridor(lab, made="self.action_space = gymnasium.spaces.Discrete(2)")
    assert "so the checkpoint does not fit" in lab("resume", "run", status=2)


@pytest.mark.parametrize(
    ("environment", "made", "stepped", "cause"),
    [
        ("gymnasium:Corridor-v0", "", "", "set env.id to gymnasium:MODULE:Corridor-v0"),
        ("gymnasium:CartPol-v1", "", "", "Did you mean: `CartPole`"),
        (OWN, "import no_such_package", "", "No module named 'no_such_package'. Install it, or set env.python"),
        (OWN, "", "1 / (self.place - 2)", "ZeroDivisionError"),
        (OWN, "", "os.abort()", "ended by signal 6"),
        (OWN, "", "os._exit(0)", "ended by itself"),
        (OWN, "", "reward = float('nan')", "a reward that is NaN"),
        (OWN, "", "seen = seen[:1]", "has 1 numbers, but its space has 2"),
    ],
)
def test_what_goes_wrong_fails_the_run_with_its_cause(lab, environment, made, stepped, cause):
    corridor(lab, made, stepped)
    assert cause in lab("start", *small("ppo-cartpole", environment), "--name", "run", status=1)
    assert lab.json("show", "run")["state"] == "failed"


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        ("self.observation_space = gymnasium.spaces.Text(2)", "obs is Text("),
        ("self.action_space = gymnasium.spaces.Dict(say=gymnasium.spaces.Text(2))", "action.say is Text("),
        ("self.action_space = gymnasium.spaces.Box(-np.inf, np.inf)", "finite bounds"),
    ],
)
def test_an_unsupported_space_is_refused(lab, made, cause):
    corridor(lab, made)
    assert cause in lab("start", *small("ppo-cartpole", OWN), status=2)


def test_a_run_that_lacked_gymnasium_goes_on_with_another_interpreter(lab):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", lab.folder / "bare"], check=True)
    words = small("dqn-cartpole", "gymnasium:CartPole-v1", "env.python=bare/bin/python")
    assert "No module named 'gymnasium'" in lab("start", *words, "--name", "run", status=1)
    assert "finished" in lab("resume", "run", f"--set=env.python={sys.executable}")
    assert "needs discrete actions" in lab("start", *small("dqn-cartpole", "gymnasium:Pendulum-v1"), status=2)


def test_an_environment_from_a_bundle_runs_only_with_consent(lab, elsewhere):
    corridor(lab, made="open('ran', 'w').close()")
    lab("start", *small("ppo-cartpole", OWN), "--name", "run", "--until", 64)
    lab("export", "run", "--format", "bundle", "--out", "run.espalier")
    (lab.folder / "ran").unlink()
    elsewhere("import", lab.folder / "run.espalier")
    for words in (["resume", "run"], ["eval", "run"], ["fork", "run", "--name", "f", "--load", "actor"]):
        assert "espalier._gymnasium corridor:Corridor-v0" in elsewhere(*words, status=2)
    assert not (lab.folder / "ran").exists()
    elsewhere("resume", "run", "--trust")
    lab("resume", "run")
    assert elsewhere.digest("run") == lab.digest("run")


ODD = """
import gymnasium, numpy as np

class Odd(gymnasium.Env):
    observation_space = gymnasium.spaces.Box(0, 255, (12, 10), np.uint8)

    def __init__(self, bound=1.0, **options):
        self.action_space = gymnasium.spaces.Box(-bound, bound, (1,))
        open("options.txt", "w").write(repr(options))

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        return self.step(None)[0], {}

    def step(self, action):
        return self.np_random.integers(0, 256, (12, 10), np.uint8), 0.0, False, False, {}

    def close(self):
        open("closed.txt", "a").write("x")

stacked = lambda **options: gymnasium.wrappers.FrameStackObservation(Odd(**options), 3)
gymnasium.register("Odd-v0", stacked, max_episode_steps=5)
"""


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("slippery=False, map='8x8',", {"slippery": False, "map": "8x8"}),
        ("a='2',b=3,4 c=\"None\" d='two, words'", {"a": "2", "b": (3, 4), "c": "None", "d": "two, words"}),
        ("desc=['SF', \"F)\"] sizes='[1, 2]' at=(1, 2)", {"desc": ["SF", "F)"], "sizes": [1, 2], "at": (1, 2)}),
    ],
)
def test_options_arrive_as_python_would_read_them(lab, typed, options):
    lab.write("odd.py", ODD)
    lab("settings", "ppo-cartpole", "--set=env.id=gymnasium:odd:Odd-v0", f"--set=env.options={typed}")
    assert (lab.folder / "options.txt").read_text() == repr(options)


def test_a_word_is_no_flag(lab):
    said = lab("start", *small("dqn-cartpole", "gymnasium:FrozenLake-v1", "env.options=is_slippery=no"), status=1)
    assert "is_slippery is 'no' in env.options, but must be True or False" in said


def test_stacked_frames_are_channels_and_each_copy_is_closed(lab):
    lab.write("odd.py", ODD)
    words = small("ppo-pendulum", "gymnasium:odd:Odd-v0", "steps=32 eval.every_steps=0")
    assert "pictures of 12 × 10 × 3" in lab("settings", *words)  # noqa: RUF001
    (lab.folder / "closed.txt").unlink()
    lab("start", *words, "--name", "run")
    assert (lab.folder / "closed.txt").read_text() == "xxx"  # One copy was only asked for its spaces.
    lab("export", "run", "--format", "onnx", "--out", "policy.onnx")
    policy = onnxruntime.InferenceSession(lab.folder / "policy.onnx")
    assert policy.run(["action"], {"obs": np.zeros((1, 3, 12, 10), np.float32)})[0].shape == (1, 1)
    assert "as good as unbounded" in lab("start", *words, "--set=env.options=bound=3e38", status=2)
    assert "pip install ale-py" in lab("start", "dqn-breakout", "--set=env.id=gymnasium:ALE/Pong-v5", status=1)
