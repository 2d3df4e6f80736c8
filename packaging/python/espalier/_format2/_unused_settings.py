"""Finds where a fork's setting cannot take effect, because training has since changed what the setting gave."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._channel import warn
from .._checkpoint import Saved
from .._objects import _origins
from .._objects._kinds import SCALARS, Kind
from ._graph import Node
from ._retuning import Table, is_drawn, same
from ._walk import NEW

_MOST_NAMED = 6


class UnusedSettings:
    """`then` and `now` say how the script built its objects at the save and in this process."""

    def __init__(self, saved: Saved, then: Table, now: Table) -> None:
        self._changed = sorted(saved.changed)
        self._names = frozenset(key.rpartition(".")[2] for key in saved.changed if not key.startswith("script."))
        self._then = then
        self._now = now
        self._overruled: dict[tuple[str, Any], str] = {}  # By the node's path and the key; None for a whole array.
        self._computed: set[str] = set()

    def see_entries(self, node: Node, saved: Mapping[Any, Any], restored: Mapping[Any, Any]) -> None:
        then, now = (
            (table[node.path].entries or {}) if node.path in table else {} for table in (self._then, self._now)
        )
        for key, value in saved.items():
            if type(value) not in SCALARS or not same(value, restored.get(key)) or same(value, then.get(key)):
                continue
            if key in then and key in now and not same(then[key], now[key]):
                if not same(value, now[key]) and not is_drawn(node, key):
                    self._overruled[node.path, key] = node.path_of(key)
            elif isinstance(key, str):
                owner = type(node.value) if node.kind is Kind.OBJECT else node.owner
                if _origins.is_computed_from(owner, key, self._names):
                    self._computed.add(node.path_of(key).replace(NEW, ""))

    def see_array(self, node: Node) -> None:
        """For an array that has got its saved elements."""
        if self._then[node.path].facts != self._now[node.path].facts and not is_drawn(node):
            self._overruled[node.path, None] = node.path

    def report(self, variables_differ: bool) -> None:
        """Refuses the fork if nothing shows that its settings have any other use.

        `variables_differ` says whether the loop reads an untracked variable that the new settings have changed.
        """
        for path in sorted(self._computed)[:_MOST_NAMED]:
            warn(f"'{path}' was computed from a changed setting during training, and stays until it is computed again.")
        paths = sorted(self._overruled.values())[:_MOST_NAMED]
        own = len(self._names) == len(self._changed) and not self._names & {"steps", "seed"}
        if (
            paths
            and own
            and not (variables_differ or self._is_adopted() or _origins.count_uses(self._names) > len(self._names))
        ):
            raise RuntimeError(
                f"The new {' and '.join(self._changed)} would have no effect: it only gives '{paths[0]}' its first "
                "value, which training has changed since. Start a new run, or read the setting within the loop."
            )
        for path in paths:
            warn(f"'{path}' now begins with another value, but training has changed it, so it keeps its saved value.")

    def _is_adopted(self) -> bool:
        """Whether anything else is built differently now."""
        for path in self._then.keys() | self._now.keys():
            then, now = self._then.get(path), self._now.get(path)
            if then is None or now is None or (then.facts != now.facts and (path, None) not in self._overruled):
                return True
            old, new = then.entries or {}, now.entries or {}
            differing = (key for key in old.keys() | new.keys() if repr(old.get(key)) != repr(new.get(key)))
            if any((path, key) not in self._overruled for key in differing):
                return True
        return False
