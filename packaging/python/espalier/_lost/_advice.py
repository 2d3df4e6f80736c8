"""Words what was lost, with the line that would keep it. Each cause begins with a variable's name."""

from __future__ import annotations

import itertools
from collections.abc import Container, Iterator, Mapping

from .._objects import _kinds
from .._objects._signatures import Place
from ._survey import Survey

BOUNDARY = "run.boundary()"
PROGRESS = "tqdm.n"

# These follow the name of something that no variable need hold.
FOR_BOUNDARY = "is reached in another line than at the save: choose the phase by run.step"
FOR_PROGRESS = "counts from the start of the process, and the script computes with it: use run.step"
FOR_LOADER = "does not resume in mid-epoch: track what carries over from batch to batch"
FOR_FRAMEWORKS_LOADER = "does not come back to the same place: keep what changes in the model or in a callback"
FOR_FIRST_FORMAT = "is left out of the format in which this run began: start a new run"
FOR_UNSAVED = "cannot be saved: give its holder state_dict and load_state_dict"
FOR_RESTARTING = "starts again: take batches from run.batches(...), and count with run.step"
_FOR_FRAMEWORK = "is not restored: make it an attribute of the model or of a callback"

_MOST_NAMED = 12


class Advice:
    """`special` has one of the texts above by name. `tracked` and `replaced` hold the names of variables.

    `driven` says that the loop is a framework's, so that the script has no place for run.track().
    """

    def __init__(
        self,
        survey: Survey,
        special: Mapping[str, str],
        tracked: Container[str],
        replaced: Container[str],
        driven: bool,
    ) -> None:
        self._survey = survey
        self._special = special
        self._tracked = tracked
        self._replaced = replaced
        self._driven = driven
        self._where = f"before line {survey.stack[0].line}" if survey.stack else "before the loop"

    def causes(self, paths: list[str]) -> list[str]:
        """One cause for each variable that leads to one of these paths."""
        survey = self._survey
        by_variable: dict[str, Place] = {}
        for path in paths:
            # What only the save had is named by the nearest variable that still exists.
            prefixes = [path[:end] for end in range(len(path), 0, -1) if path[end : end + 1] in ("", ".")]
            known = (each for each in prefixes if each in survey.variables or each in self._special)
            name = survey.signer.places[path].variable if path in survey.signer.places else next(known, prefixes[-1])
            by_variable.setdefault(name, Place(path.partition(".#")[0], name))
        if BOUNDARY in by_variable:
            # In another phase, the variables differ only as a result.
            by_variable = {BOUNDARY: by_variable[BOUNDARY]}
        return [self._cause(place) for place in by_variable.values()][:_MOST_NAMED]

    def made_in_loop(self, name: str) -> str:
        if self._driven:
            return f"{name} {_FOR_FRAMEWORK}"
        bare = name.partition(" ")[0]
        line = f"add state = run.track({bare}=None) {self._where}, and use state.{bare} in the loop"
        return f"{name} is made in the loop and is not tracked: {line}"

    def _cause(self, place: Place) -> str:
        name, variable, where = place.variable, self._survey.variables.get(place.variable), self._where
        if name in self._special:
            return f"{place.path} {self._special[name]}"
        if self._driven and not name.startswith("torch."):
            return f"{place.path} {_FOR_FRAMEWORK}"
        if name in self._survey.loop_variables:
            return f"{name} belongs to a for loop that {FOR_RESTARTING}"
        if name in self._tracked and name in self._replaced:
            line = f"write state = run.track({name}=...), and use state.{name} in the loop"
            return f"{name} was replaced by the script: {line}"
        if name.startswith("torch."):
            return f"{name} was changed during training: set it in each iteration"
        if variable is not None and hasattr(type(variable.value), "cache_info"):
            return f"{name} caches what is random or changes: make that {where}, and track it"
        is_code = variable is not None and _kinds.kind_of(variable.value) is _kinds.Kind.CODE
        if variable is None or not variable.in_scope or (is_code and place.path != name):
            line = f'run.ignore("{name.partition(" ")[0]}")'
            return f"{place.path} is not restored: keep it in a tracked object, or add {line} {where}"
        if isinstance(variable.value, Iterator):
            source = "with what it cycles through" if type(variable.value) is itertools.cycle else "with its source"
            return f"{name} is an iterator whose position is not saved: write {name} = run.batches(...) {source}"
        if name in self._replaced:
            line = f"add state = run.track({name}={name}) {where}, and use state.{name} in the loop"
            return f"{name} is not tracked: {line}"
        detail = "" if place.path == name else f", and {place.path} differs"
        return f"{name} is not tracked{detail}: add run.track({name}={name}) {where}"
