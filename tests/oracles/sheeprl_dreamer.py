"""Computes DreamerV3's losses and gradient with SheepRL, from the weights, the batch and the draws of a DreamerCase.

python tests/oracles/sheeprl_dreamer.py build/bin/bench-dreamer-batch [--record] compares them with Espalier's.
--record writes SheepRL's numbers to tests/fixtures/dreamer_losses.json, with which dreamer_test compares.
"""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import gymnasium
import hydra
import numpy as np
import torch
from lightning.fabric import Fabric
from omegaconf import OmegaConf
from sheeprl.algos.dreamer_v3_5 import agent, dreamer_v3_5
from sheeprl.utils.utils import dotdict
from torch.distributions import Independent, OneHotCategorical
from torch.nn.functional import one_hot

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS / "bench"))

from sheeprl_peer import overrides  # noqa: E402

METRICS = {
    "loss/observation": "Loss/observation_loss",
    "loss/reward": "Loss/reward_loss",
    "loss/continue": "Loss/continue_loss",
    "world/kl": "State/kl",
    "loss/value": "Loss/value_loss",
    "loss/replay_value": "Loss/replay_value_loss",
    "loss/policy": "Loss/policy_loss",
    "policy/entropy": "Actor/entropy",
    "imagined/return": "Values/return",
}


def tensor(entry):
    return None if entry is None else torch.tensor(entry["values"]).view(entry["shape"])


def layers(weights, name, last=True):
    """Our hidden layers under `name`, and its output, in the order of SheepRL's parameters."""
    count = sum(key.startswith(f"{name}.") and key.endswith(".scale") for key in weights)
    keys = [f"{name}.{i}.{part}" for i in range(count) for part in ("weight", "bias", "scale")]
    return [weights[key] for key in keys + ([f"{name}.out.weight", f"{name}.out.bias"] if last else [])]


def channels_first(values, axis):
    """Our small pictures are laid out with their channels last."""
    return values.unflatten(axis, (25, -1)).transpose(axis, axis + 1).flatten(axis, axis + 1)


def world_model(weights, pictures):
    def own(name):
        return weights[f"world.{name}"]

    if pictures:
        encoder = layers(weights, "world.encoder.pictures", last=False)
        *stochastic, spread, spread_bias = layers(weights, "world.decoder.pictures.stochastic")
        decoder = [
            channels_first(own("decoder.pictures.blocks"), 2),
            own("decoder.pictures.0.input.bias").repeat_interleave(25),
            *stochastic,
            channels_first(spread, 0),
            channels_first(spread_bias, 0),
            *(own(f"decoder.pictures.{name}") for name in ("0.input.scale", "0.weight", "bias")),
        ]
    else:
        encoder = layers(weights, "world.encoder.numbers", last=False)
        decoder = layers(weights, "world.decoder.numbers")
    embedding = channels_first(own("posterior.embedding"), 1) if pictures else own("posterior.embedding")
    shared = own("sequence.hidden.weight").unflatten(0, (8, -1)).transpose(1, 2)
    inputs = [layers(weights, f"world.sequence.{name}", last=False) for name in ("recurrent", "stochastic", "action")]
    return [
        *encoder,
        *(each for layer in inputs for each in layer),
        torch.cat([own("sequence.hidden.blocks"), shared], 1),
        *(own(f"sequence.{name}") for name in ("hidden.bias", "hidden.scale", "gates.blocks")),
        own("sequence.gates.bias").flatten(),
        torch.cat([own("posterior.recurrent"), embedding], 1),
        *(own(f"posterior.{name}") for name in ("bias", "scale", "out.weight", "out.bias")),
        *layers(weights, "world.prior"),
        *decoder,
        *layers(weights, "world.reward"),
        *layers(weights, "world.continue"),
    ]


def batch(case, pictures, classes):
    """SheepRL keeps an action with the step before the one that it leads to, and the context as a step of its own."""
    pixels, rest, context = (tensor(each) for each in case["inputs"][:3])
    units = int(case["settings"]["model.recurrent_units"])
    actions = one_hot(rest[..., 3].long(), 3).float() if pictures else rest[..., 3:4] / 2
    first, terminated = rest[..., 1:2], rest[..., 2:3]
    steps = {
        "rewards": rest[..., :1],
        "is_first": first,
        "terminated": terminated,
        "truncated": torch.cat([first[1:], 0 * first[:1]]) * (1 - terminated),
        **({"rgb": pixels.unflatten(2, (10, 10, 4)).movedim(4, 2)} if pictures else {"state": rest[..., 4:]}),
    }
    return {
        **{key: torch.cat([0 * values[:1], values]) for key, values in steps.items()},
        "actions": torch.cat([actions, 0 * actions[:1]]),
        "deter": context[..., :units],
        "stoch": context[..., units:].clamp(max=classes - 1),
    }


def drawn(probabilities, uniform):
    below = probabilities.detach().cumsum(-1)[..., :-1] < uniform.view(*probabilities.shape[:-1], 1)
    return one_hot(below.sum(-1), probabilities.shape[-1]).float()


def compute(case):
    """Returns SheepRL's metrics, and its gradient by our weights."""
    settings = case["settings"]
    pictures, horizon = case["inputs"][0] is not None, int(settings["dreamer.horizon"])
    with hydra.initialize_config_module("sheeprl.configs", version_base="1.3"):
        config = hydra.compose("config", overrides(settings))
        config = dotdict({key: OmegaConf.to_container(config[key], resolve=True) for key in ("algo", "env")})
    space = {"rgb": gymnasium.spaces.Box(0, 255, (4, 10, 10), np.uint8), "state": gymnasium.spaces.Box(-8, 8, (3,))}
    fabric, actions = Fabric(accelerator="cpu", devices=1), [3 if pictures else 1]
    *modules, _ = agent.build_agent(fabric, actions, not pictures, config, gymnasium.spaces.Dict(space))

    weights = {name: tensor(values).requires_grad_() for name, values in case["weights"]}
    slow = {name: tensor(values) for name, values in case["slow_critic"]}
    ours = [*world_model(weights, pictures), *layers(weights, "actor"), *layers(weights, "critic")]
    theirs = [parameter for module in modules for parameter in module.parameters()]
    for parameter, values in zip(theirs, [*ours, *layers(slow, "critic")], strict=True):
        assert parameter.shape == values.shape
        parameter.data.copy_(values)

    posterior, prior, index, normal = (tensor(each) for each in case["inputs"][3:])
    latent_draws = iter([*posterior, *prior.view(horizon, -1)])
    # SheepRL also draws an action after the last imagined step, which no loss uses.
    action_draws = iter((index if pictures else normal).view(horizon, -1).repeat(2, 1))

    def latent(logits):
        probabilities = logits.softmax(-1)
        return (drawn(probabilities, next(latent_draws)) + probabilities - probabilities.detach()).flatten(-2)

    metrics = {}
    aggregator = SimpleNamespace(disabled=False, update=metrics.__setitem__)
    with (
        patch.object(agent.RSSM, "sample", staticmethod(latent)),
        patch.object(OneHotCategorical, "sample", lambda self: drawn(self.probs, next(action_draws))),
        patch.object(Independent, "sample", lambda self: self.mean + self.stddev * next(action_draws).view(1, -1, 1)),
        patch.object(dreamer_v3_5, "update", lambda _fabric, loss, _optimizer: loss.backward()),
    ):
        optimizer = torch.optim.SGD(theirs[: len(ours)])
        data = batch(case, pictures, int(settings["model.classes"]))
        scale = torch.tensor(case["return_scale"])
        dreamer_v3_5.train(fabric, config, *modules, optimizer, lambda *_: (0, scale), data, aggregator, actions)
    torch.autograd.backward(ours, [parameter.grad for parameter in theirs[: len(ours)]])
    results = {key: float(metrics[name]) for key, name in METRICS.items()}
    # SheepRL reports the dynamics loss together with a tenth of the representation loss, which has the same value.
    results["loss/dynamics"] = float(metrics["Loss/state_loss"]) / 1.1
    results |= {f"gradient/{name}": float(values.grad.norm()) for name, values in weights.items()}
    return results, torch.cat([values.grad.flatten() for values in weights.values()])


def main():
    record = {}
    for recipe, case in json.loads(subprocess.run([sys.argv[1]], check=True, capture_output=True).stdout).items():
        results, gradient = compute(case)
        worst = max((abs(case["results"][key] / value - 1), key) for key, value in results.items())
        distance = float((tensor(case["gradient"]) - gradient).norm() / gradient.norm())
        print(f"{recipe}: {worst[1]} is furthest off, by {worst[0]:.1e}; the whole gradient by {distance:.1e}")
        if max(worst[0], distance) > 1e-3:
            sys.exit(f"{recipe} does not agree with SheepRL.")
        record[recipe] = {key: float(f"{value:.6g}") for key, value in results.items()}
    if "--record" in sys.argv:
        (TESTS / "fixtures/dreamer_losses.json").write_text(json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    main()
