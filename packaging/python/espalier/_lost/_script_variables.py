"""The script's own variables that its functions may change, which a framework's loop tracks unasked."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._format2._walk import Walk, pickle_aside
from .._objects import _kinds, _origins
from .._objects._kinds import Kind
from ._survey import MISSING, Variable


def _is_worth_tracking(path: str, variable: Variable, walk: Walk) -> bool:
    name, kind = path.rpartition(".")[2], _kinds.kind_of(variable.value)
    if variable.get is None or variable.value is MISSING or name in _origins.clocks(variable.module):
        return False
    holds_state = kind in (Kind.ARRAY, Kind.MAPPING, Kind.SEQUENCE, Kind.OBJECT) and walk.find(variable.value) is None
    changes = (
        kind is Kind.GENERATOR
        or name in _origins.rebound_by_functions(variable.module)
        or (holds_state and name in _origins.changed_by_functions(variable.module))
    )
    return changes and pickle_aside(walk, variable.value) is not None


class ScriptVariables:
    """One that takes more than 4 MB as the loop begins is left to the check for lost state."""

    def __init__(self, variables: Mapping[str, Variable], walk: Walk) -> None:
        self._variables = {path: each for path, each in variables.items() if _is_worth_tracking(path, each, walk)}
        # Each value has a list of its own, so that one that never changes is never saved.
        self.values: dict[str, list[Any]] = {path: [each.value] for path, each in sorted(self._variables.items())}

    def read(self) -> None:
        for path, variable in self._variables.items():
            assert variable.get is not None
            self.values.setdefault(path, [None])[0] = variable.get()

    def write(self) -> None:
        for path in self._variables.keys() & self.values.keys():
            self._variables[path].put(self.values[path][0])
