"""Stable-Baselines3: PPO balances a pole. It has no line for Espalier, and also runs with plain Python.

espalier-cli start sb3_cartpole.py --set optimizer.lr=1e-3
"""

import argparse

from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import EvalCallback
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

parser = argparse.ArgumentParser()
parser.add_argument("--env", default="CartPole-v1", help="A Gymnasium environment.")
parser.add_argument("--gamma", type=float, default=0.99, help="The discount.")
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

training = VecNormalize(make_vec_env(args.env, 8, seed=args.seed), gamma=args.gamma)
testing = VecNormalize(make_vec_env(args.env, 1, seed=args.seed + 100), training=False, norm_reward=False)
model = PPO("MlpPolicy", training, n_steps=64, batch_size=256, gamma=args.gamma, seed=args.seed, device="cpu")
model.learn(40_000, callback=EvalCallback(testing, eval_freq=512))
