"""What the formats of a checkpoint have in common."""

from __future__ import annotations

import io
import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

INDEX = "index"  # The part that lists the others, as JSON.
NOTES = "notes"  # The part that is left out of the digest.
GENERATORS = "#random"  # The name under which the global generators are tracked.

# Fills the buffer that it is given with a part's next bytes.
Reader = Callable[[Any], Any]


class Part(NamedTuple):
    """One named array of a checkpoint."""

    name: str
    type: str
    shape: list[int]
    pieces: Callable[[], Iterable[Any]]
    checked: bool = False  # A NaN or an infinity in it fails the run.
    address: int = 0  # Where its bytes lie in this process, if they lie together.
    box: tuple[list[int], list[int]] = ([], [])  # Of a shard: where it begins in the whole array, and its shape.

    def size(self) -> int:
        return math.prod(self.shape) * int(self.type.lstrip("BFIOLU") or 8) // 8


def bytes_part(name: str, data: bytes) -> Part:
    return Part(name, "U8", [len(data)], lambda: [data])


@dataclass
class Saved:
    """The checkpoint that the run goes on from."""

    arrays: Mapping[str, Any]
    changed: set[str]  # The settings that bear on training and differ from those it was saved with.
    seed: int
    step: int
    replaced: Mapping[float, float] = field(default_factory=dict)  # The changed real settings, by their old values.

    @property
    def retuned(self) -> bool:
        return bool(self.changed - {"seed"})

    @cached_property
    def index(self) -> dict[str, Any]:
        return dict(json.loads(self.arrays[INDEX]))

    def size(self, name: str) -> int:
        return int(self.arrays.sizes[name] if hasattr(self.arrays, "sizes") else len(self.arrays[name]))

    def reader(self, name: str) -> Reader:
        """The part must be read to its end before another is opened."""
        streamed = getattr(self.arrays, "reader", None)
        return streamed(name) if streamed else io.BytesIO(self.arrays[name]).readinto


@dataclass
class Capture:
    """The state at one moment. The arrays are not copied, so nothing may change while it is in use."""

    parts: list[Part]
    index: dict[str, Any]
    weights: dict[str, Any]  # The arrays that an export holds, by the names of their parts.
    walk: Any = None  # The pass over the graph that made it, in a format that has a graph.
    notes: dict[str, Any] = field(default_factory=dict)
