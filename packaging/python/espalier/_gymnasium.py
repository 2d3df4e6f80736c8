"""Steps copies of a Gymnasium environment for a built-in trainer. docs/architecture.md lists the messages.

Run as: python -m espalier._gymnasium ID [NAME=VALUE]...
"""

from __future__ import annotations

import ast
import contextlib
import faulthandler
import functools
import hashlib
import importlib
import importlib.util
import inspect
import json
import math
import os
import random
import signal
import struct
import sys
from pathlib import Path
from typing import Any

from ._channel import Channel, leave
from ._connect import _channel as channel
from ._media import picture
from ._spaces import Actions, Observations, UnsupportedSpaceError

gymnasium: Any = importlib.import_module("gymnasium")
np: Any = importlib.import_module("numpy")

_WIDEST_PICTURE = 800


def _option(text: str) -> Any:
    try:
        return ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    except (ValueError, SyntaxError):
        return text


def _number(reward: Any) -> float:
    return float(reward.item() if isinstance(reward, np.ndarray) else reward)


def _make(name: str, **options: Any) -> Any:
    try:
        return gymnasium.make(name, **options)
    except (gymnasium.error.NamespaceNotFound, gymnasium.error.NameNotFound) as error:
        # The Atari games are registered only when their package is imported.
        if importlib.util.find_spec("ale_py") is None and name.startswith("ALE/"):
            raise ModuleNotFoundError("The Atari games need the package ale-py: pip install ale-py") from error
        if importlib.util.find_spec("ale_py") is None:
            hint = "" if ":" in name else f" If a module registers it, set env.id to gymnasium:MODULE:{name}."
            raise type(error)(f"{error}{hint}") from None
    importlib.import_module("ale_py")
    return gymnasium.make(name, **options)


def _require_flags(environment: Any, options: dict[str, Any]) -> None:
    """A word such as no would count as true where the environment expects True or False."""
    parameters = inspect.signature(type(environment.unwrapped).__init__).parameters
    for name in options.keys() & parameters.keys():
        if isinstance(parameters[name].default, bool) and isinstance(options[name], (str, tuple)):
            raise ValueError(f"The option {name} is {options[name]!r} in env.options, but must be True or False.")


def _software(environment: Any) -> str:
    """The versions that decide its numbers, and a hash of its source if that is the user's own."""
    names = [name for name in ("gymnasium", "numpy", "mujoco", "Box2D", "ale_py") if name in sys.modules]
    parts = [f"{name} {getattr(sys.modules[name], '__version__', '?')}" for name in names]
    kind = type(environment.unwrapped)
    if not kind.__module__.startswith("gymnasium."):
        try:
            source = Path(inspect.getfile(kind))
            parts.append(f"{source.name} {hashlib.sha256(source.read_bytes()).hexdigest()[:8]}")
        except (OSError, TypeError):
            pass
    return ", ".join(parts)


class _Batch:
    """The order's `spaces` are those with which the run goes on, and are empty while a new run is planned.

    The first releases misread some spaces. Their runs go on, and `software` says so, which marks them as not exact.
    """

    def __init__(self, channel: Channel, name: str, options: dict[str, Any], order: dict[str, Any]) -> None:
        saved = json.loads(order["spaces"] or "{}")
        self._channel = channel
        self._make = functools.partial(_make, name, **options)
        self._copies = [self._make()]
        self._active = 0
        first = self._copies[0]
        if not saved:
            _require_flags(first, options)
        transposes = not saved or "channels_first" in saved or "observation_parts" in saved
        self._observations = Observations(first.observation_space, order["keys"], transposes)
        self._actions = Actions(first.action_space, "factors" not in saved if saved else order["joint"], bool(saved))
        software = _software(first) + (", actions that no longer overflow" if self._actions.wide else "")
        if self._observations.misread:
            software += ", pictures whose channels an earlier version took for their rows"
        spaces = {**self._observations.description, **self._actions.description}
        seconds = 1 / (first.metadata.get("render_fps") or 30)
        limited = bool(first.spec.max_episode_steps)
        channel.send("hello", spaces=spaces, software=software, seconds=seconds, limited=limited)

    def replay(self, seeds: list[int], lengths: list[int]) -> None:
        total = sum(lengths)
        actions = iter(self._actions.unpack(self._channel.read(4 * self._actions.size * total), total))
        # An environment that draws from these, not from its own generator, at least repeats a whole run.
        random.seed(seeds[0])
        np.random.seed(seeds[0])
        self._active = len(seeds)
        self._copies += [self._make() for _ in range(len(seeds) - len(self._copies))]
        whole = True
        observations, returns = [], []
        for copy, seed, length in zip(self._copies, seeds, lengths):
            observation = copy.reset(seed=seed)[0]
            returns.append(0.0)
            for _ in range(length if whole else 0):
                observation, reward, terminated, truncated, _info = copy.step(next(actions))
                returns[-1] += _number(reward)
                if terminated or truncated:
                    whole = False
                    break
            observations.append(self._observations.pack(observation))
        self._channel.send("replayed", whole=whole)
        self._channel.write(b"".join([*observations, struct.pack(f"<{len(seeds)}d", *returns)]))

    def step(self) -> None:
        count = self._active
        data = self._channel.read(count * (8 + 4 * self._actions.size))
        rewards, reached, flags, fresh = [], [], bytearray(), []
        seeds = struct.unpack_from(f"<{count}q", data)
        for copy, seed, action in zip(self._copies, seeds, self._actions.unpack(data[8 * count :], count)):
            # A negative seed says that this copy sits the step out.
            if seed < 0:
                rewards.append(0.0)
                reached.append(bytes(4 * self._observations.width))
                flags.append(0)
                continue
            observation, reward, terminated, truncated, _info = copy.step(action)
            rewards.append(_number(reward))
            reached.append(self._observations.pack(observation))
            flags.append((1 if terminated else 0) | (2 if truncated else 0))
            if terminated or truncated:
                fresh.append(self._observations.pack(copy.reset(seed=seed)[0]))
        self._channel.write(b"".join([struct.pack(f"<{count}d", *rewards), *reached, flags, *fresh]))

    def close(self) -> None:
        for copy in self._copies:
            with contextlib.suppress(Exception):
                copy.close()
        leave(0)

    def draw(self) -> None:
        frame = self._copies[0].render()
        if frame is None:
            raise ValueError("It draws nothing with render_mode='rgb_array'.")
        frame = np.asarray(frame)
        stride = math.ceil(max(frame.shape[:2]) / _WIDEST_PICTURE)
        png = picture(frame[::stride, ::stride]).data
        self._channel.send("picture", size=len(png))
        self._channel.write(png)


def main() -> None:
    if channel is None:
        sys.exit("Only Espalier runs this module.")
    faulthandler.register(signal.SIGUSR2)
    options = {name: _option(value) for name, _, value in (word.partition("=") for word in sys.argv[2:])}
    order = channel.receive()
    if order["drawing"]:
        options["render_mode"] = "rgb_array"
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    try:
        batch = _Batch(channel, sys.argv[1], options, order)
    except UnsupportedSpaceError as error:
        channel.send("hello", refusal=str(error))
        channel.receive()
        leave(0)
    while True:
        length = int.from_bytes(channel.read(4), "little")
        if length == 0:
            batch.step()
            continue
        message = json.loads(channel.read(length))
        if message["is"] == "replay":
            batch.replay(message["seeds"], message["lengths"])
        elif message["is"] == "close":
            batch.close()
        else:
            batch.draw()


if __name__ == "__main__":
    main()
