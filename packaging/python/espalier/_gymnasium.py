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

gymnasium: Any = importlib.import_module("gymnasium")
np: Any = importlib.import_module("numpy")

_LARGEST_OBSERVATION = 4_000_000
_MOST_ACTIONS = 10_000
_WIDEST_PICTURE = 800


class UnsupportedSpaceError(Exception):
    pass


def _option(text: str) -> Any:
    try:
        return ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    except (ValueError, SyntaxError):
        return text


def _number(reward: Any) -> float:
    return float(reward.item() if isinstance(reward, np.ndarray) else reward)


def _has_channels_first(space: Any) -> bool:
    """Whether it is a picture whose first axis is far shorter than the others, as a stack of frames is."""
    shape = space.shape
    return bool(space.dtype == np.uint8 and len(shape) == 3 and 2 * shape[0] <= min(shape[1:]) and shape[2] > 4)


def _overflows(space: Any) -> bool:
    """Whether the bounds of a Box are too far apart for the 32-bit numbers that a policy computes with."""
    with np.errstate(over="ignore"):
        return not np.isfinite(abs(space.high.astype(np.float32)) + abs(space.low.astype(np.float32))).all()


def _make(name: str, **options: Any) -> Any:
    try:
        return gymnasium.make(name, **options)
    except (gymnasium.error.NamespaceNotFound, gymnasium.error.NameNotFound) as error:
        # The Atari games are registered only when their package is imported.
        if importlib.util.find_spec("ale_py") is None and name.startswith("ALE/"):
            raise ModuleNotFoundError("The Atari games need the package ale-py: pip install ale-py") from error
        if importlib.util.find_spec("ale_py") is None:
            raise
    importlib.import_module("ale_py")
    return gymnasium.make(name, **options)


def _require_flags(environment: Any, options: dict[str, Any]) -> None:
    """A word such as no would count as true where the environment expects True or False."""
    parameters = inspect.signature(type(environment.unwrapped).__init__).parameters
    for name in options.keys() & parameters.keys():
        if isinstance(parameters[name].default, bool) and isinstance(options[name], (str, tuple)):
            raise ValueError(f"The option {name} is {options[name]!r} in env.options, but must be True or False.")


def _describe_observations(space: Any, transposes: bool) -> dict[str, Any]:
    if not isinstance(space, (gymnasium.spaces.Box, gymnasium.spaces.Discrete)):
        raise UnsupportedSpaceError(
            f"The observations are {space}, and only Box and Discrete are supported. "
            "Register the environment with a wrapper such as FlattenObservation."
        )
    if not 0 < gymnasium.spaces.flatdim(space) <= _LARGEST_OBSERVATION:
        raise UnsupportedSpaceError(f"An observation must have from 1 to {_LARGEST_OBSERVATION:,} numbers: {space}.")
    if isinstance(space, gymnasium.spaces.Discrete):
        return {"indices": int(space.n), "first_index": int(space.start)}
    if transposes and _has_channels_first(space):
        return {"shape": [*space.shape[1:], space.shape[0]], "pictures": True, "channels_first": True}
    pictures = space.dtype == np.uint8 and len(space.shape) == 3
    return {"shape": list(space.shape) or [1], **({"pictures": True} if pictures else {})}


def _describe_actions(space: Any, continues: bool) -> dict[str, Any]:
    if not isinstance(space, (gymnasium.spaces.Box, gymnasium.spaces.Discrete)):
        raise UnsupportedSpaceError(f"The actions are {space}, and only Box and Discrete are supported.")
    if not 0 < gymnasium.spaces.flatdim(space) <= _MOST_ACTIONS:
        raise UnsupportedSpaceError(f"There must be from 1 to {_MOST_ACTIONS:,} actions: {space}.")
    if isinstance(space, gymnasium.spaces.Discrete):
        return {"actions": int(space.n), "first_action": int(space.start)}
    if not space.is_bounded() or not np.issubdtype(space.dtype, np.floating):
        raise UnsupportedSpaceError(f"The actions are {space}, and continuous ones must be floats with finite bounds.")
    if _overflows(space) and not continues:
        raise UnsupportedSpaceError(
            f"The actions are {space}, which is as good as unbounded. Register the environment with narrower bounds."
        )
    return {"low": space.low.ravel().tolist(), "high": space.high.ravel().tolist()}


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
    """`saved` describes the spaces of the checkpoint from which the run goes on, and is empty for a new run.

    The first releases misread some spaces. Their runs go on, and `software` says so, which marks them as not exact.
    """

    def __init__(self, channel: Channel, name: str, options: dict[str, Any], saved: str) -> None:
        self._channel = channel
        self._make = functools.partial(_make, name, **options)
        self._copies = [self._make()]
        self._active = 0
        first = self._copies[0]
        if not saved:
            _require_flags(first, options)
        self._space = first.action_space
        observations = _describe_observations(first.observation_space, not saved or "channels_first" in saved)
        self._spaces = {**observations, **_describe_actions(self._space, bool(saved))}
        self._wide = "low" in self._spaces and _overflows(self._space)
        software = _software(first) + (", actions that no longer overflow" if self._wide else "")
        if _has_channels_first(first.observation_space) and "channels_first" not in self._spaces:
            software += ", pictures whose channels an earlier version took for their rows"
        self._width = self._spaces.get("indices") or math.prod(self._spaces["shape"])
        self._action_size = len(self._spaces.get("low", [0]))
        seconds = 1 / (first.metadata.get("render_fps") or 30)
        limited = bool(first.spec.max_episode_steps)
        channel.send("hello", spaces=self._spaces, software=software, seconds=seconds, limited=limited)

    def _actions(self, data: Any, count: int) -> Any:
        """Continuous ones arrive with limits of -1 and 1."""
        if "actions" in self._spaces:
            first = self._spaces["first_action"]
            return [int(value) + first for value in struct.unpack(f"<{count}f", data)]
        low, high = self._space.low, self._space.high
        values = np.frombuffer(data, np.float32).reshape(count, *low.shape)
        if self._wide:
            return np.clip(high / 2 + low / 2 + (high / 2 - low / 2) * values, low, high).astype(low.dtype)
        return np.clip((high + low) / 2 + (high - low) / 2 * values, low, high).astype(low.dtype)

    def _packed(self, observation: Any) -> bytes:
        if "indices" in self._spaces:
            values = np.arange(self._width) + self._spaces["first_index"] == observation
        else:
            values = np.moveaxis(np.asarray(observation), 0, -1) if "channels_first" in self._spaces else observation
        data: bytes = np.asarray(values, np.float32).tobytes()
        if len(data) != 4 * self._width:
            raise ValueError(f"An observation has {len(data) // 4} numbers, but its space has {self._width}.")
        return data

    def replay(self, seeds: list[int], lengths: list[int]) -> None:
        total = sum(lengths)
        actions = iter(self._actions(self._channel.read(4 * self._action_size * total), total))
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
            observations.append(self._packed(observation))
        self._channel.send("replayed", whole=whole)
        self._channel.write(b"".join([*observations, struct.pack(f"<{len(seeds)}d", *returns)]))

    def step(self) -> None:
        count = self._active
        data = self._channel.read(count * (8 + 4 * self._action_size))
        rewards, reached, flags, fresh = [], [], bytearray(), []
        for index, action in enumerate(self._actions(data[8 * count :], count)):
            copy = self._copies[index]
            observation, reward, terminated, truncated, _info = copy.step(action)
            rewards.append(_number(reward))
            reached.append(self._packed(observation))
            flags.append((1 if terminated else 0) | (2 if truncated else 0))
            if terminated or truncated:
                fresh.append(self._packed(copy.reset(seed=struct.unpack_from("<q", data, 8 * index)[0])[0]))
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
    batch = _Batch(channel, sys.argv[1], options, order["spaces"])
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
