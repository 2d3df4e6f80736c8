"""Compares what is not saved, as it was at the save and as it is after the restore, and names what was lost."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any

from .._batches import Batches
from .._channel import warn
from .._checkpoint import Saved
from .._format2._walk import Walk, pickle_aside
from .._objects import _gradients
from .._objects._exclusions import Exclusions
from .._objects._kinds import SCALARS, Kind
from .._objects._signatures import Place
from . import _pair_retuning, _small_variables
from ._survey import MISSING, Site, Survey

_MOST_NAMED = 12
_BOUNDARY = "run.boundary()"


def _differing(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    paths = {**one, **other}
    return [path for path in paths if path not in one or path not in other or repr(one[path]) != repr(other[path])]


class Watch:
    """Follows the signatures from the beginning of the loop to each save.

    A walk is None in the first format, which does not say what it has saved. The tracked objects are then signed too.
    """

    def __init__(self, values: Mapping[str, Any], pairs: Mapping[str, Any], exclusions: Exclusions) -> None:
        # The run keeps these up to date.
        self.stack: list[Site] = []
        self.settings = 0  # Differs if any setting does.
        self.carried: list[str] = []  # Causes that hold for every checkpoint of this process.
        self.last_iteration = 0  # The step at which it began.
        self.companions: Callable[[], list[Any]] = list  # What a `zip` or an `enumerate` advances with the steps.

        self.reads_gradients = False  # Whether the loop's code mentions `grad`. It is known once the loop has begun.
        self._values = values
        self._pairs = pairs
        self._exclusions = exclusions
        self._late: list[str] = []  # The variables that the loop reads, and that did not exist when it first began.
        self._built: dict[str, Any] = {}  # The plain values before the script's own loading has run.
        self._first: dict[str, Any] = {}
        self._identities: dict[str, int] = {}
        self._inherited: set[str] = set()  # The paths that had changed before this process began.
        self._of_saving: set[str] | None = None  # The paths that the first save changed.
        self._warned: set[str] = set()
        self._advice: dict[str, str] = {}  # For what is signed although no variable holds it.

    def _survey(self, walk: Walk | None) -> Survey:
        loaders = [value for value in self._values.values() if isinstance(value, Batches)]
        of_loaders = {id(each) for loader in loaders for each in loader.generators().values()}

        def tracked(value: Any) -> str | None:
            node = walk.find(value) if walk else None
            if node is not None and node.kind is not Kind.FIXTURE:
                return node.path
            is_state = type(value).__name__ == "State" and type(value).__module__ == "espalier._run"
            return "" if is_state or isinstance(value, Batches) or id(value) in of_loaders else None

        def held_by(value: Any) -> Iterable[Any]:
            if walk is None or isinstance(value, Batches):
                return ()
            node = walk.find(value)
            names = [node.name] if node else list(walk.code)
            return [each for name in names for each in walk.code.get(name, ())]

        survey = Survey(self.stack, self._exclusions, tracked, held_by, self._late)
        named = {id(variable.value): name for name, variable in survey.variables.items()}
        for name, value in self._values.items():
            if isinstance(value, Batches):
                name = named.get(id(value), name.removesuffix("#1"))
                self._advice[name] = "does not resume in mid-epoch: track what carries over from batch to batch"
                survey.add(name, value.watched())
            elif walk is None:
                self._advice[name] = "is left out of the format in which this run began: start a new run"
                if survey.variables.get(name, (MISSING,))[0] is not value:
                    survey.add(name, value)
        for path, value in walk.unsaved.items() if walk else ():
            self._advice[path] = "cannot be saved: give its holder state_dict and load_state_dict"
            if value is not None:
                survey.add(path, value)
        for name, (save, _) in self._pairs.items():
            survey.add(name, save)
        for number, each in enumerate(self.companions(), 1):
            name = named.get(id(each), f"the loop's iterator {number}")
            self._advice[name] = "starts again: take batches from run.batches(...), and count with run.step"
            survey.add(name, each)
        if self.stack:
            self._advice[_BOUNDARY] = "is reached in another line than at the save: choose the phase by run.step"
            survey.add(_BOUNDARY, self.stack[0].line)
        for place, optimizer in survey.signer.optimizers:
            if _gradients.is_accumulating(optimizer, self.last_iteration):
                survey.signer.note(place.at("gradients"), True)
        survey.signer.close()
        return survey

    def before_loading(self, walk: Walk | None) -> None:
        signatures = self._survey(walk).signer.signatures
        self._built = {path: each for path, each in signatures.items() if type(each) in SCALARS}

    def begin(
        self, walk: Walk | None, notes: Mapping[str, Any], saved: Saved | None, small: Mapping[str, Any]
    ) -> list[str]:
        """Returns the causes for which a resume is not exact. Each begins with a variable's name.

        `small` has the saved values of the variables that are put back unasked.
        """
        self._late = list(notes.get("late", ()))
        survey = self._survey(walk)
        _small_variables.put_back(survey, small, self._late)
        for name in small.keys() & set(self._late) if saved is not None and saved.retuned else ():
            warn(f"'{name}' was set during training, and keeps its saved value until the loop sets it again.")
        retuned: list[str] = []
        if saved is not None and saved.retuned and notes.get("built"):
            retuned = _pair_retuning.retune(survey.signer, notes["built"], self._built, notes["signatures"], saved)
        survey = self._survey(walk) if retuned or small else survey
        self.reads_gradients = "grad" in survey.mentions
        self._first = survey.signer.signatures
        self._identities = {name: id(variable.value) for name, variable in survey.variables.items()}
        self._inherited = set(notes.get("moved", ()))
        self._late += [
            name
            for name, each in survey.variables.items()
            if each.value is MISSING and each.needed and name not in self._late
        ]
        if saved is None:
            return []
        causes = [cause for value in self._values.values() if isinstance(value, Batches) for cause in value.lost]
        return causes + (self._compare(survey, notes, saved, retuned) if "signatures" in notes else [])

    @contextlib.contextmanager
    def saving(self, walk: Walk | None) -> Iterator[None]:
        """What the script's own save functions change, such as a count of saves, is no training state."""
        if not self._pairs or self._of_saving is not None:
            yield
            return
        before = self._survey(walk).signer.signatures
        yield
        self._of_saving = set(_differing(before, self._survey(walk).signer.signatures))

    def notes(self, walk: Walk | None) -> dict[str, Any]:
        """What a resume from here needs for its comparison."""
        survey = self._survey(walk)
        places = survey.signer.places
        unbound = {name for name, identity in self._identities.items() if identity == id(MISSING)}
        signatures = {
            path: each for path, each in survey.signer.signatures.items() if places[path].variable not in unbound
        }
        changed = [path for path in _differing(self._first, signatures) if path not in (self._of_saving or ())]
        for path in self._of_saving or ():
            signatures.pop(path, None)
        replaced = [
            name
            for name, each in survey.variables.items()
            if self._identities.get(name, id(each.value)) != id(each.value)
        ]
        # A new object may have the id of the one that it replaced.
        replaced = sorted({*replaced, *(survey.reassigned & survey.variables.keys())})
        unsaved = [path for path, value in walk.unsaved.items() if value is None] if walk else []
        unsaved = [path for path in unsaved if not self._exclusions.ignores(path.partition(" ")[0])]
        moved = sorted(self._inherited.union(changed))
        small, unsaved_late = _small_variables.made_by_loop(survey, self._late, walk)
        small |= _small_variables.buffers(survey, moved, replaced)
        certain = [f"{path} {self._advice[path]}" for path in unsaved]
        for name, bare in ((name, name.partition(" ")[0]) for name in unsaved_late):
            if not self._exclusions.ignores(bare):
                line = f"add state = run.track({bare}=None) {self._where()}, and use state.{bare} in the loop"
                certain.append(f"{name} is made in the loop and is not tracked: {line}")
        # Only a resume shows what comes back through a loader, within a library or by the script's own loading.
        variables = survey.variables.keys() - self._advice.keys() - small.keys()
        own = [path for path in changed if path in places and places[path].variable in variables and "._" not in path]
        for cause in certain + (self._causes(own, survey, replaced) if walk and not self._pairs else []):
            name = cause.partition(" ")[0]
            if name not in self._warned:
                self._warned.add(name)
                warn(f"a resume from here may not be exact, because {cause}.")
        return {
            "settings": self.settings,
            "signatures": signatures,
            "moved": moved,
            "replaced": replaced,
            "unsaved": list(dict.fromkeys(certain + self.carried)),
            "built": self._built,
            "late": self._late,
            "small": pickle_aside(walk, small, limit=float("inf")) if small else None,
        }

    def _compare(self, survey: Survey, notes: Mapping[str, Any], saved: Saved, retuned: Container[str]) -> list[str]:
        """With other settings, only what training had changed counts."""
        then, now, moved = notes["signatures"], survey.signer.signatures, set(notes["moved"])
        same_settings = notes["settings"] == self.settings and not saved.changed

        def is_lost(path: str) -> bool:
            if path in retuned or (".iterator." in path and saved.changed - {"steps"}):
                return False
            # A constant text that differs at each start is the name of a folder or a run, and no training state.
            constant = same_settings and path in then and path in now and not isinstance(then[path], (str, bytes))
            return path in moved or constant

        return [
            *notes["unsaved"],
            *self._causes(list(filter(is_lost, _differing(then, now))), survey, notes["replaced"]),
        ]

    def _causes(self, paths: list[str], survey: Survey, replaced: Container[str]) -> list[str]:
        by_variable: dict[str, Place] = {}
        for path in paths:
            # What only the save had is named by the nearest variable that still exists.
            prefixes = [path[:end] for end in range(len(path), 0, -1) if path[end : end + 1] in ("", ".")]
            known = (each for each in prefixes if each in survey.variables or each in self._advice)
            name = survey.signer.places[path].variable if path in survey.signer.places else next(known, prefixes[-1])
            by_variable.setdefault(name, Place(path.partition(".#")[0], name))
        return [self._cause(place, survey, name in replaced) for name, place in by_variable.items()][:_MOST_NAMED]

    def _where(self) -> str:
        return f"before line {self.stack[0].line}" if self.stack else "before the loop"

    def _cause(self, place: Place, survey: Survey, replaced: bool) -> str:
        """What was lost, and the line that would keep it."""
        name, variable, where = place.variable, survey.variables.get(place.variable), self._where()
        if name in self._advice:
            return f"{place.path} {self._advice[name]}"
        if name in self._values and replaced:
            line = f"write state = run.track({name}=...), and use state.{name} in the loop"
            return f"{name} was replaced by the script: {line}"
        if name.startswith("torch."):
            return f"{name} was changed during training: set it in each iteration"
        if variable is None or not variable.in_scope:
            line = f'run.ignore("{name.partition(" ")[0]}")'
            return f"{place.path} is not restored: keep it in a tracked object, or add {line} {where}"
        if isinstance(variable.value, Iterator):
            return f"{name} is an iterator whose position is not saved: add {name} = run.batches(...) {where}"
        if replaced:
            return (
                f"{name} is not tracked: add state = run.track({name}={name}) {where}, and use state.{name} in the loop"
            )
        detail = "" if place.path == name else f", and {place.path} differs"
        return f"{name} is not tracked{detail}: add run.track({name}={name}) {where}"
