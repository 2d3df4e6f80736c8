"""The untracked variables that a resume puts back unasked, because naming them would mostly be a false alarm.

These are the variables that only the loop makes, and the arrays that the loop fills by index, such as a rollout's. Most
are overwritten before they are read, but nothing can prove that. They are saved with the notes if they are small.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import Any

from .._format2 import _graph
from .._format2._walk import Walk, pickle_aside
from .._objects import _arrays, _kinds, _origins
from .._objects._kinds import Kind
from ._survey import MISSING, Survey

_LARGEST_BUFFER = 16 << 20


def buffers(survey: Survey, changed: Iterable[str], replaced: Container[str]) -> dict[str, Any]:
    """The arrays among the changed variables that the loop fills by index."""
    found = {}
    for name in changed:
        variable = survey.variables.get(name)
        if (
            variable is not None
            and name not in replaced
            and name.partition(" ")[0] in _origins.filled_by_index(variable.module)
        ):
            value = variable.value
            if _arrays.is_array(value) and not _arrays.is_jax(value) and _arrays.size(value) <= _LARGEST_BUFFER:
                found[name] = value
    return found


def made_by_loop(survey: Survey, names: Iterable[str], walk: Walk | None) -> tuple[dict[str, Any], list[str]]:
    """The values of those variables that can be saved, and the names of those that are too large or not plain."""
    values, others = {}, []
    for name in names:
        value = survey.variables[name].value if name in survey.variables else MISSING
        if value is not MISSING and _kinds.kind_of(value) is not Kind.FIXTURE:
            if pickle_aside(walk, value, objects=False) is None:
                others.append(name)
            else:
                values[name] = value
    return values, others


def put_back(survey: Survey, values: Mapping[str, Any], late: Container[str]) -> None:
    for name in values.keys() & survey.variables.keys():
        variable = survey.variables[name]
        if name in late:
            variable.put(values[name])
        else:
            _graph.assigned(variable.value, values[name])
