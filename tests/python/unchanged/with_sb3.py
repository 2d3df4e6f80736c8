"""A Stable-Baselines3 script with no line for Espalier. Each word of --use turns on one of the library's features."""

import argparse
import hashlib
from pathlib import Path

import numpy as np
import stable_baselines3
from stable_baselines3.common import callbacks, envs, noise, vec_env
from stable_baselines3.common.env_util import make_vec_env

parser = argparse.ArgumentParser()
parser.add_argument("--algorithm", default="PPO", choices=["PPO", "A2C", "DQN", "SAC", "TD3", "DDPG"])
parser.add_argument("--env", default="Pendulum-v1")
parser.add_argument("--use", default="")
parser.add_argument("--gamma", type=float, default=0.98)
parser.add_argument("--steps", type=int, default=640)
args = parser.parse_args()
use = args.use.split(",")


def make(count, **more):
    if "her" in use:
        return vec_env.VecNormalize(make_vec_env(lambda: envs.BitFlippingEnv(4), count, seed=count), norm_obs=False)
    inner = make_vec_env(args.env, count, seed=count, **more)
    return vec_env.VecNormalize(vec_env.VecFrameStack(inner, 2) if "stack" in use else inner)


def main():
    options = {"gamma": args.gamma, "policy_kwargs": {"net_arch": [16]}}
    if args.algorithm == "PPO":
        options |= {"n_steps": 32, "batch_size": 32, "n_epochs": 2}
    elif args.algorithm != "A2C":
        options |= {"buffer_size": 400, "learning_starts": 50, "batch_size": 16, "train_freq": 4}
    if "sde" in use:
        options |= {"use_sde": True, "sde_sample_freq": 3}
    if "noise" in use:
        options["action_noise"] = noise.OrnsteinUhlenbeckActionNoise(np.zeros(1), np.full(1, 0.2))
    if "her" in use:
        options["replay_buffer_class"] = stable_baselines3.HerReplayBuffer
    if "schedule" in use:
        options["learning_rate"] = lambda left: 1e-3 * left
    if "tensorboard" in use:
        options["tensorboard_log"] = "board"
    kind = vec_env.SubprocVecEnv if "processes" in use else vec_env.DummyVecEnv
    env = make(2, monitor_dir="monitor", vec_env_cls=kind)
    policy = "MultiInputPolicy" if "her" in use else "MlpPolicy"
    model = getattr(stable_baselines3, args.algorithm)(policy, env, seed=3, device="cpu", **options)
    watchers = [
        callbacks.EvalCallback(make(1), n_eval_episodes=1, eval_freq=80, best_model_save_path="best", log_path="best"),
        callbacks.CheckpointCallback(100, "checkpoints"),
    ]
    model.learn(args.steps, callback=watchers if "callbacks" in use else None, log_interval=1)
    weights = b"".join(each.numpy().tobytes() for each in model.policy.state_dict().values())
    Path("weights.txt").write_text(hashlib.sha256(weights).hexdigest())


if __name__ == "__main__":
    main()
