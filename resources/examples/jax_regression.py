"""A jitted JAX loop: fits a wave with Optax's Adam, a warm-up and a cosine decay.

espalier-cli start jax_regression.py
"""

from typing import Any

import espalier
import jax
import jax.numpy as jnp
import optax

run = espalier.connect(steps=5000, lr=1e-2, width=64, batch_size=128)
settings = run.settings

schedule = optax.warmup_cosine_decay_schedule(0.0, settings["lr"], settings["steps"] // 20, settings["steps"])
optimizer = optax.adam(schedule)


def layer(key: jax.Array, inputs: int, outputs: int) -> dict[str, jax.Array]:
    return {"weight": jax.random.normal(key, (inputs, outputs)) / inputs**0.5, "bias": jnp.zeros(outputs)}


def error(params: Any, x: jax.Array) -> jax.Array:
    hidden = x
    for each in params[:-1]:
        hidden = jnp.tanh(hidden @ each["weight"] + each["bias"])
    return jnp.mean((hidden @ params[-1]["weight"] + params[-1]["bias"] - jnp.sin(3 * x) * x) ** 2)


@jax.jit
def update(params: Any, optimizer_state: Any, step: int) -> tuple[Any, Any, dict[str, Any]]:
    # A key made from the seed and the step needs no saving, and a fork with a new seed gets new batches.
    key = jax.random.fold_in(jax.random.key(settings["seed"]), step)
    x = jax.random.uniform(key, (settings["batch_size"], 1), minval=-3, maxval=3)
    loss, gradients = jax.value_and_grad(error)(params, x)
    changes, optimizer_state = optimizer.update(gradients, optimizer_state)
    return optax.apply_updates(params, changes), optimizer_state, {"loss": loss, "optimizer/lr": schedule(step)}


sizes = [1, settings["width"], settings["width"], 1]
first = [layer(*each) for each in zip(jax.random.split(jax.random.key(settings["seed"]), 3), sizes, sizes[1:])]

# JAX never changes an array in place, so the loop assigns to `state`.
state = run.track(params=first, optimizer_state=optimizer.init(first))
run.evaluation(lambda: {"loss": error(state.params, jnp.linspace(-3, 3, 500)[:, None])})

for step in run.steps():
    state.params, state.optimizer_state, metrics = update(state.params, state.optimizer_state, step)
    run.log(metrics)
