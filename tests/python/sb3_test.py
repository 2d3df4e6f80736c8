"""An unchanged Stable-Baselines3 script."""

import pytest
from conftest import ROOT
from frameworks import SCRIPTS, causes, long, repeats_straight, resumes_like_plain_python

SCRIPT = SCRIPTS / "with_sb3.py"


def test_ppo_resumes_in_mid_episode_and_forks(lab, elsewhere):
    resumes_like_plain_python(lab, elsewhere, SCRIPT, "--use", "callbacks", at=[256])
    settings = lab.json("show", "base")["settings"]
    assert (settings["steps"], settings["args.steps"]) == (640, 640)
    assert (settings["checkpoint.best_metric"], settings["checkpoint.best_mode"]) == ("eval/mean_reward", "max")
    lab("fork", "base@256", "--name", "faster", "--set", "optimizer.lr=0.01")
    assert lab.curve("faster", "train/learning_rate")[320] == pytest.approx(0.01)
    assert causes(lab, "faster") == []


@long
@pytest.mark.parametrize(
    ("algorithm", "env", "use"),
    [
        ("PPO", "Hopper-v5", "sde,tensorboard"),
        ("A2C", "CartPole-v1", "stack,schedule"),
        ("DQN", "CartPole-v1", "callbacks"),
        ("DQN", "", "her"),
        ("SAC", "Pendulum-v1", "sde"),
        ("TD3", "Pendulum-v1", "noise"),
        ("DDPG", "Pendulum-v1", "noise,schedule"),
    ],
)
def test_each_algorithm_resumes_exactly(lab, elsewhere, algorithm, env, use):
    resumes_like_plain_python(
        lab, elsewhere, SCRIPT, "--algorithm", algorithm, "--env", env, "--use", use, at=[40, 450]
    )
    repeats_straight(lab)


@long
def test_a_fork_has_its_monitors_history_and_a_replay_overwrites_nothing(lab):
    saving = "callbacks.EveryNTimesteps(50, callbacks.ConvertCallback(lambda *_: model.save('latest') or True))"
    script = lab.write(
        "train.py", SCRIPT.read_text().replace('callbacks.CheckpointCallback(100, "checkpoints")', saving)
    )
    lab("start", script, "--name=base", "--set=use=callbacks", "--set=env=CartPole-v1", "--set=checkpoint.keep_last=99")
    latest = (lab.folder / "latest.zip").read_bytes()
    lab("verify", "base")
    assert (lab.folder / "latest.zip").read_bytes() == latest

    def episodes(folder):
        return [line.split(",")[:2] for line in (folder / "monitor/1.monitor.csv").read_text().splitlines()[1:]]

    straight = episodes(lab.folder)
    lab("fork", "base@256", "--name=same")
    lab("resume", "base@256")
    assert episodes(lab.folder / lab.json("show", "same")["folder"]) == episodes(lab.folder) == straight


@long
def test_environments_in_other_processes_are_named(lab):
    lab("start", SCRIPT, "--name", "base", "--until", 64, "--set", "use=processes")
    assert "SubprocVecEnv" in lab("resume", "base")
    assert "SubprocVecEnv" in causes(lab, "base")[0]


@long
def test_it_can_be_attached(lab, elsewhere):
    text = SCRIPT.read_text().replace("import numpy as", "import espalier.sb3\nimport numpy as")
    text = text.replace("use = args", "run = espalier.connect()\nuse = args")
    text = text.replace("    model.learn(", "    espalier.sb3.attach(run, model)\n    model.learn(")
    resumes_like_plain_python(lab, elsewhere, lab.write("attached.py", text), at=[128])


@long
def test_the_example_learns(lab):
    lab("start", ROOT / "resources/examples/sb3_cartpole.py", "--name", "base")
    assert max(lab.curve("base", "eval/mean_reward").values()) > 300
