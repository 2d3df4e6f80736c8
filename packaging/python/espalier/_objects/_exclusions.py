"""What is no training state although it changes: clocks, and whatever `run.ignore` names."""

from __future__ import annotations

import datetime
import fnmatch
import re
import sys
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from . import _arrays, _kinds, _origins
from ._kinds import Kind

_TIMES = (int, float, str, type(None), datetime.datetime, datetime.timedelta)
_TIMER = re.compile("timer$|stopwatch|throughput|speedometer", re.IGNORECASE)


def could_be_clock(value: Any, within: bool = False) -> bool:
    """Whether it is a number, a series of numbers, or a meter that holds only those."""
    if isinstance(value, (*_TIMES, getattr(sys.modules.get("numpy"), "generic", float))):
        return True
    if isinstance(value, (list, deque)):
        return not value or isinstance(value[0], _TIMES)
    if _kinds.kind_of(value) is Kind.OBJECT and not within:
        return all(could_be_clock(each, True) for each in _kinds.attributes(value).values())
    return _arrays.is_array(value) and not _arrays.is_tensor(value) and value.ndim <= 1


def is_timer(value: Any) -> bool:
    """Whether it is an object that only measures time. What it counts is then no state either."""
    cls = type(value)
    return bool(_TIMER.search(cls.__name__) and _origins.clock_attributes(cls)) and could_be_clock(value)


class Rule(NamedTuple):
    """Picks attributes of a class's objects, which then stay as the script builds them."""

    cls: type
    applies: Callable[[str, Any], bool]
    aside: bool = False  # They are restored after all, but do not count in the digest.


class Exclusions:
    def __init__(self) -> None:
        self.patterns: list[str] = []
        self.rules: list[Rule] = []
        self._ignored: re.Pattern[str] | None = None
        self._classes: set[type] = set()
        self._keys = _origins.clock_keys({"__main__"})

    def ignore(self, patterns: tuple[str, ...]) -> None:
        for pattern in patterns:
            if not isinstance(pattern, str):
                raise TypeError(f"run.ignore() takes names as text, such as 'history', not a {type(pattern).__name__}.")
            self.patterns += dict.fromkeys([pattern, pattern.removeprefix("state.")])
        self._ignored = re.compile("|".join(map(fnmatch.translate, self.patterns))) if self.patterns else None

    def ignores(self, path: str) -> bool:
        return self._ignored is not None and self._ignored.match(path) is not None

    def rules_for(self, cls: type) -> list[Rule]:
        return [rule for rule in self.rules if issubclass(cls, rule.cls)]

    def meet(self, cls: type) -> None:
        """The dicts that this class's module fills with times may turn up anywhere."""
        if cls not in self._classes:
            self._classes.add(cls)
            self._keys |= _origins.clock_keys({base.__module__ for base in cls.__mro__})

    def clock_names(self, kind: Kind, holder: Any) -> frozenset[str]:
        """The keys under which the holder may have clocks."""
        if kind is Kind.OBJECT:
            return _origins.clock_attributes(type(holder))
        return self._keys if kind is Kind.MAPPING else frozenset()

    def clock_metrics(self) -> list[str]:
        """The names under which the script may log times."""
        return sorted(_origins.clock_keys(_origins.users_modules()))
