"""The peers of training.py: PPO on CartPole with the settings of ppo-cartpole, as nearly as each allows."""

import time
from dataclasses import dataclass

RATE = 2.5e-4
EPISODES = 100


@dataclass(frozen=True)
class Shape:
    environments: int
    rollout: int
    steps: int


class Rejax:
    """The whole run is one compiled program, with no metrics, evaluations or checkpoints."""

    def __init__(self, shape):
        import jax
        import optax
        from rejax import PPO

        self.algorithm = PPO.create(
            env="CartPole-v1",
            total_timesteps=shape.steps,
            eval_freq=shape.steps,
            skip_initial_evaluation=True,
            num_envs=shape.environments,
            num_steps=shape.rollout,
            num_epochs=4,
            num_minibatches=4,
            learning_rate=optax.linear_schedule(RATE, 0, 16 * -(-shape.steps // (shape.environments * shape.rollout))),
            max_grad_norm=0.5,
            gamma=0.99,
            gae_lambda=0.95,
            clip_eps=0.2,
            vf_coef=0.5,
            ent_coef=0.01,
            normalize_observations=True,
            normalize_rewards=True,
            agent_kwargs={"activation": "tanh", "hidden_layer_sizes": (64, 64)},
        )
        start = time.perf_counter()
        train = self.algorithm.replace(eval_callback=lambda *_: 0).train
        self.compiled = jax.jit(train).lower(jax.random.PRNGKey(0)).compile()
        self.compile_seconds = time.perf_counter() - start

    def train(self, seed):
        """Steps a second, and the mean return of the most likely action."""
        import jax
        from rejax.evaluate import evaluate

        start = time.perf_counter()
        state, _ = jax.block_until_ready(self.compiled(jax.random.PRNGKey(seed)))
        rate = int(state.global_step) / (time.perf_counter() - start)
        algorithm = self.algorithm

        def greedy(observation, _key):
            seen = algorithm.normalize_obs(state.obs_rms_state, observation)[None]
            return algorithm.actor.apply(state.actor_ts.params, seen, method="_action_dist").mode()[0]

        _, returns = evaluate(greedy, jax.random.PRNGKey(seed), algorithm.env, algorithm.env_params, EPISODES, 500)
        return rate, float(returns.mean())


class Baselines:
    """Stable-Baselines3 is slow, so one run is trained in parts, a part in each round."""

    def __init__(self, shape):
        import torch
        from stable_baselines3 import PPO
        from stable_baselines3.common.env_util import make_vec_env
        from stable_baselines3.common.vec_env import VecNormalize

        torch.set_num_threads(1)
        self.model = None
        self.model = PPO(
            "MlpPolicy",
            VecNormalize(make_vec_env("CartPole-v1", shape.environments, seed=1)),
            learning_rate=lambda _: RATE * max(0, 1 - (self.model.num_timesteps if self.model else 0) / shape.steps),
            n_steps=shape.rollout,
            batch_size=shape.environments * shape.rollout // 4,
            n_epochs=4,
            ent_coef=0.01,
            vf_coef=0.25,  # Its loss is the whole squared error, and ours is half.
            seed=1,
            device="cpu",
        )

    def train_until(self, step):
        before, start = self.model.num_timesteps, time.perf_counter()
        self.model.learn(step - before, reset_num_timesteps=False)
        return (self.model.num_timesteps - before) / (time.perf_counter() - start)

    def score(self):
        from stable_baselines3.common.evaluation import evaluate_policy

        self.model.env.training = False
        return evaluate_policy(self.model, self.model.env, EPISODES)[0]
