"""Turns Gymnasium's spaces into the rows of numbers that a built-in trainer sees and gives."""

from __future__ import annotations

import importlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

spaces: Any = importlib.import_module("gymnasium").spaces
np: Any = importlib.import_module("numpy")

_LARGEST_OBSERVATION = 4_000_000
_MOST_ACTIONS = 10_000
_KINDS = "Box, Discrete, MultiDiscrete, MultiBinary, Dict and Tuple"
_WRAP = "Register the environment with a wrapper, and name that in env.id."


class UnsupportedSpaceError(Exception):
    pass


@dataclass(frozen=True)
class _Leaf:
    """One array in a space, with the keys and positions that lead to it."""

    path: tuple[Any, ...]
    space: Any

    @property
    def name(self) -> str:
        return "".join(f".{key}" for key in self.path)

    @property
    def known(self) -> bool:
        return isinstance(self.space, (spaces.Box, spaces.Discrete, spaces.MultiDiscrete, spaces.MultiBinary))

    @property
    def is_picture(self) -> bool:
        return isinstance(self.space, spaces.Box) and self.space.dtype == np.uint8 and len(self.space.shape) == 3

    @property
    def has_channels_first(self) -> bool:
        """Whether it is a picture whose first axis is far shorter than the others, as a stack of frames is."""
        shape = self.space.shape
        return bool(self.is_picture and 2 * shape[0] <= min(shape[1:]) and shape[2] > 4)

    def indices(self) -> dict[str, list[int]]:
        """How many values each of its indices can take, and the lowest. It is empty for a Box."""
        space = self.space
        if isinstance(space, spaces.Box):
            return {}
        counts = np.full(space.shape, 2) if isinstance(space, spaces.MultiBinary) else getattr(space, "nvec", None)
        counts = np.ravel(space.n if counts is None else counts)
        return {"counts": counts.tolist(), "firsts": (np.ravel(getattr(space, "start", 0)) + 0 * counts).tolist()}

    def describe(self) -> dict[str, Any]:
        return {"name": self.name, "shape": list(self.space.shape)}

    def pick(self, value: Any) -> Any:
        for key in self.path:
            value = value[key]
        return value


def _leaves(space: Any, path: tuple[Any, ...] = ()) -> Iterator[_Leaf]:
    if isinstance(space, (spaces.Dict, spaces.Tuple)):
        for key, part in space.items() if isinstance(space, spaces.Dict) else enumerate(space):
            yield from _leaves(part, (*path, key))
    else:
        yield _Leaf(path, space)


def _chosen(space: Any, keys: str) -> list[_Leaf]:
    """The leaves under the keys that env.keys names."""
    leaves = list(_leaves(space))
    wanted = [f".{key}." for key in keys.replace(",", " ").split()]
    for key in wanted:
        if not any(f"{leaf.name}.".startswith(key) for leaf in leaves):
            raise UnsupportedSpaceError(f"env.keys names '{key[1:-1]}', but the observations are {space}.")
    return [leaf for leaf in leaves if not wanted or f"{leaf.name}.".startswith(tuple(wanted))]


class Observations:
    """Packs the pictures first, stacked along their channels, and then the other arrays. An index is one-hot.

    Without `transposes`, a picture keeps its order of axes, as it did in the first releases.
    """

    def __init__(self, space: Any, keys: str, transposes: bool) -> None:
        leaves = _chosen(space, keys)
        for leaf in leaves:
            if not leaf.known:
                remedy = "Name the other parts in env.keys." if leaf.path else _WRAP
                raise UnsupportedSpaceError(
                    f"obs{leaf.name} is {leaf.space}, and only {_KINDS} spaces are supported. {remedy}"
                )
        self._pictures = [(leaf, transposes and leaf.has_channels_first) for leaf in leaves if leaf.is_picture]
        # A flag is a number already, so it needs no one-hot code.
        self._others = [
            (leaf, {} if isinstance(leaf.space, spaces.MultiBinary) else leaf.indices())
            for leaf in leaves
            if not leaf.is_picture
        ]
        self.width = sum(spaces.flatdim(leaf.space) for leaf in leaves)
        if not 0 < self.width <= _LARGEST_OBSERVATION:
            raise UnsupportedSpaceError(
                f"An observation must have from 1 to {_LARGEST_OBSERVATION:,} numbers: {space}."
            )
        self.misread = any(leaf.has_channels_first and not moved for leaf, moved in self._pictures)
        self.description = self._describe(space)

    def _describe(self, space: Any) -> dict[str, Any]:
        if isinstance(space, spaces.Discrete):
            return {"indices": int(space.n), "first_index": int(space.start)}
        shapes = [np.roll(leaf.space.shape, -1 if moved else 0).tolist() for leaf, moved in self._pictures]
        if any(shape[:2] != shapes[0][:2] for shape in shapes):
            names = ", ".join(leaf.name[1:] for leaf, _ in self._pictures)
            raise UnsupportedSpaceError(f"The pictures {names} differ in size. Name one size's keys in env.keys.")
        found: dict[str, Any] = {"shape": [self.width]}
        if shapes:
            found = {"shape": [*shapes[0][:2], sum(shape[2] for shape in shapes)], "pictures": True}
        if not isinstance(space, spaces.Box):
            parts = [{**leaf.describe(), "picture": True, "channels_first": moved} for leaf, moved in self._pictures]
            parts += [{**leaf.describe(), **indices} for leaf, indices in self._others]
            return {**found, "extras": self.width - math.prod(found["shape"]), "observation_parts": parts}
        if not shapes:
            return {"shape": list(space.shape) or [1]}
        return {**found, "channels_first": True} if self._pictures[0][1] else found

    def pack(self, observation: Any) -> bytes:
        rows = []
        if self._pictures:
            pictures = [np.moveaxis(leaf.pick(observation), 0, -1 if moved else 0) for leaf, moved in self._pictures]
            rows.append(np.concatenate(pictures, -1))
        for leaf, indices in self._others:
            value = leaf.pick(observation)
            if indices:
                places = zip(np.ravel(value), indices["counts"], indices["firsts"])
                rows += [np.arange(count) + first == index for index, count, first in places]
            else:
                rows.append(value)
        data = b"".join([np.asarray(row, np.float32).tobytes() for row in rows])
        if len(data) != 4 * self.width:
            raise ValueError(f"An observation has {len(data) // 4} numbers, but its space has {self.width}.")
        return data


def _overflows(space: Any) -> bool:
    """Whether the bounds of a Box are too far apart for the 32-bit numbers that a policy computes with."""
    with np.errstate(over="ignore"):
        return not np.isfinite(abs(space.high.astype(np.float32)) + abs(space.low.astype(np.float32))).all()


def _require_bounds(space: Any, continues: bool) -> None:
    if not space.is_bounded() or not np.issubdtype(space.dtype, np.floating):
        raise UnsupportedSpaceError(
            f"The actions are {space}, and continuous ones must be floats with finite bounds. {_WRAP}"
        )
    if _overflows(space) and not continues:
        raise UnsupportedSpaceError(
            f"The actions are {space}, which is as good as unbounded. Register the environment with narrower bounds."
        )


def _assembled(space: Any, values: dict[tuple[Any, ...], Any], path: tuple[Any, ...] = ()) -> Any:
    if isinstance(space, spaces.Dict):
        return {key: _assembled(part, values, (*path, key)) for key, part in space.items()}
    if isinstance(space, spaces.Tuple):
        return tuple(_assembled(part, values, (*path, key)) for key, part in enumerate(space))
    return values[path]


class Actions:
    """Unpacks the indices first, and then the continuous actions, which arrive with limits of -1 and 1.

    With `joint`, all indices arrive as the number of their combination. A run that `continues` may have bounds that a
    new one would be refused.
    """

    def __init__(self, space: Any, joint: bool, continues: bool) -> None:
        self._space = space
        leaves = list(_leaves(space))
        for leaf in leaves:
            if not leaf.known:
                raise UnsupportedSpaceError(
                    f"action{leaf.name} is {leaf.space}, and only {_KINDS} spaces are supported. {_WRAP}"
                )
        if not 0 < sum(spaces.flatdim(leaf.space) for leaf in leaves) <= _MOST_ACTIONS:
            raise UnsupportedSpaceError(f"There must be from 1 to {_MOST_ACTIONS:,} actions: {space}.")
        self._discrete = [(leaf, indices) for leaf in leaves if (indices := leaf.indices())]
        self._boxes = [(leaf, _overflows(leaf.space)) for leaf in leaves if isinstance(leaf.space, spaces.Box)]
        for leaf, _ in self._boxes:
            _require_bounds(leaf.space, continues)
        self._counts = [count for _, indices in self._discrete for count in indices["counts"]]
        self._joint = bool(self._counts) and (joint or (len(self._counts) == 1 and not self._boxes))
        if self._joint and (self._boxes or math.prod(self._counts) > _MOST_ACTIONS):
            raise UnsupportedSpaceError(
                f"The actions are {space}, and this trainer chooses among at most {_MOST_ACTIONS:,} combinations of "
                "discrete ones. Take a recipe whose trainer is ppo or dreamer."
            )
        self.wide = any(wide for _, wide in self._boxes)
        self.description = self._describe()
        self.size = 1 if self._joint else len(self._counts) + len(self.description.get("low", []))

    def _describe(self) -> dict[str, Any]:
        if isinstance(self._space, spaces.Discrete):
            return {"actions": int(self._space.n), "first_action": int(self._space.start)}
        found: dict[str, Any] = {}
        if self._counts:
            found = {"actions": math.prod(self._counts)} if self._joint else {"factors": self._counts}
        for bound in ("low", "high") if self._boxes else ():
            found[bound] = [value for leaf, _ in self._boxes for value in getattr(leaf.space, bound).ravel().tolist()]
        if not isinstance(self._space, spaces.Box):
            parts = [{**leaf.describe(), **indices} for leaf, indices in self._discrete]
            found["action_parts"] = parts + [leaf.describe() for leaf, _ in self._boxes]
        return found

    def unpack(self, data: Any, count: int) -> list[Any]:
        rows = np.frombuffer(data, np.float32).reshape(count, self.size)
        if self._joint and len(self._counts) > 1:
            rows = np.stack(np.unravel_index(rows[:, 0].astype(int), self._counts), 1)
        columns = {}
        for leaf, indices in self._discrete:
            own, rows = rows[:, : len(indices["counts"])], rows[:, len(indices["counts"]) :]
            values = (own.astype(int) + indices["firsts"]).astype(leaf.space.dtype).reshape(count, *leaf.space.shape)
            columns[leaf.path] = values.tolist() if isinstance(leaf.space, spaces.Discrete) else values
        for leaf, wide in self._boxes:
            low, high = leaf.space.low, leaf.space.high
            own, rows = rows[:, : low.size].reshape(count, *low.shape), rows[:, low.size :]
            middle, reach = (high / 2 + low / 2, high / 2 - low / 2) if wide else ((high + low) / 2, (high - low) / 2)
            columns[leaf.path] = np.clip(middle + reach * own, low, high).astype(low.dtype)
        if () in columns:
            return list(columns[()])
        return [_assembled(self._space, {path: each[row] for path, each in columns.items()}) for row in range(count)]
