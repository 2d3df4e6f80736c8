"""Lets new settings win over the old ones that saved state holds.

A checkpoint has each object's options both as saved and as the script first built them. An option that the script
builds differently now has been changed on purpose.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import _arrays

SCALARS = (bool, int, float, str, type(None))
_LONGEST = 64


def options(value: Any, depth: int) -> Any:
    """A copy of the plain values in `value`, down to `depth`. None stands for anything else."""
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, tuple) and len(value) <= _LONGEST and all(isinstance(each, SCALARS) for each in value):
        return tuple(value)
    if depth > 0 and isinstance(value, Mapping) and len(value) <= _LONGEST**2:
        return {key: options(each, depth - 1) for key, each in value.items() if isinstance(key, (str, int))}
    if depth > 1 and isinstance(value, list) and len(value) <= _LONGEST:
        return [options(each, depth - 1) for each in value]
    return None


def revised(saved: Any, then: Any, now: Any, rescale: bool = False) -> Any:
    """`saved`, with each option that training left alone as it is built now.

    With `rescale`, a number that training has moved is multiplied by new over old.
    """
    if repr(then) == repr(now):
        return saved
    if all(isinstance(each, dict) for each in (saved, then, now)):
        for key in saved.keys() & then.keys() & now.keys():
            saved[key] = revised(saved[key], then[key], now[key], rescale)
        return saved
    if all(type(each) is list for each in (saved, then, now)) and len(saved) == len(then) == len(now):
        return [revised(*each, rescale) for each in zip(saved, then, now)]
    if isinstance(saved, (*SCALARS, tuple)) and options(saved, 0) == then and (then is not None or saved is None):
        return now
    numbers = isinstance(then, float) and isinstance(now, float) and then != 0
    return saved * (now / then) if rescale and numbers and (type(saved) is float or _arrays.is_tensor(saved)) else saved
