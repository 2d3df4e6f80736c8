"""The iterators that a `zip` or an `enumerate` advances together with `run.steps()`. No variable need hold them."""

from __future__ import annotations

import gc
import types
from collections.abc import Iterator
from typing import Any

_DEEPEST = 5


def find(steps: Iterator[int]) -> tuple[list[Iterator[Any]], list[int]]:
    """Returns the other iterators of each `zip`, and the next number of each `enumerate`.

    It keeps neither of the two themselves, because the loop's end shows only when they are freed.
    """
    others: list[Iterator[Any]] = []
    counts: list[int] = []
    inner: Any = steps
    for _ in range(_DEEPEST):
        # A zip holds its iterators in a tuple, and a progress bar holds its iterator in a generator.
        holders = [
            each for each in gc.get_referrers(inner) if type(each) in (tuple, zip, enumerate, types.GeneratorType)
        ]
        holders = [each for each in holders if type(each) is not tuple or len(each) > 1]
        if not holders:
            break
        outer = holders[0]
        if type(outer) is tuple:
            others += [each for each in outer if each is not inner and isinstance(each, Iterator)]
        elif type(outer) is enumerate:
            counts.append(int(outer.__reduce__()[1][1]))
        inner = outer
    return others, counts
