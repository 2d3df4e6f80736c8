"""Compares what is not saved, as it was at the save and as it is after the restore, and names what was lost."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any

from .._batches import Position, lost_in_workers
from .._channel import warn
from .._checkpoint import Saved
from .._format2._walk import Walk, pickle_aside
from .._objects import _gradients, _origins, _rng
from .._objects._exclusions import Exclusions
from .._objects._kinds import SCALARS, Kind
from . import _advice, _pair_retuning, _small_variables
from ._advice import Advice
from ._survey import MISSING, Site, Survey, Variable


def _differing(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    paths = {**one, **other}
    return [path for path in paths if path not in one or path not in other or repr(one[path]) != repr(other[path])]


def _telling(paths: list[str], one: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    """A function that only one side has reached is rarely the cause, so it is named only if nothing else is."""

    def is_function(path: str) -> bool:
        return (path in one) != (path in other) and repr(one.get(path, other.get(path))).startswith("('function'")

    return [path for path in paths if not is_function(path)] or paths


class Watch:
    """Follows the signatures from the beginning of the loop to each save.

    A walk is None in the first format, which does not say what it has saved. The tracked objects are then signed too.
    """

    def __init__(self, values: Mapping[str, Any], pairs: Mapping[str, Any], exclusions: Exclusions) -> None:
        # The run keeps these up to date.
        self.stack: list[Site] = []
        self.settings = 0  # Differs if any setting does that the script uses.
        self.former_settings = 0  # What an older checkpoint with the same settings has in its place.
        self.unused_settings: tuple[str, ...] = ()  # How the paths of the other settings end, within `run.settings`.
        self.carried: list[str] = []  # Causes that hold for every checkpoint of this process.
        self.keeps_epochs = False  # Whether checkpoints have the epochs of the distributed samplers.
        self.unsaved: list[str] = []  # Causes that hold for the checkpoint at hand.
        self.last_iteration = 0  # The step at which it began.
        self.driven = False  # The loop is a framework's, so the tracked objects' own code is all that it runs.
        self.restored: set[str] = set()  # The variables that such a loop saves unasked.
        self.companions: Callable[[], list[Any]] = list  # What a `zip` or an `enumerate` advances with the steps.

        # These are known once the loop has begun.
        self.reads_gradients = False  # Whether the loop's code mentions `grad`.
        self.variables_differ = False  # Whether a constant that the loop reads has another value than at the save.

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
        self._doubts: list[str] = []
        self._special: dict[str, str] = {}  # The advice for what is signed although no variable holds it.
        self._as_cached: dict[str, str] = {}  # The signatures within caches, as they were first seen.

    def _survey(self, walk: Walk | None) -> Survey:
        loaders = [value for value in self._values.values() if isinstance(value, Position)]
        of_loaders = {id(each) for loader in loaders for each in loader.generators().values()}

        def tracked(value: Any) -> str | None:
            node = walk.find(value) if walk else None
            if node is not None and node.kind is not Kind.FIXTURE:
                return node.path
            is_state = type(value).__name__ == "State" and type(value).__module__ == "espalier._run"
            return "" if is_state or isinstance(value, Position) or id(value) in of_loaders else None

        def held_by(value: Any) -> Iterable[Any]:
            if walk is None or isinstance(value, Position):
                return ()
            node = walk.find(value)
            names = [node.name] if node else list(walk.code)
            return [each for name in names for each in walk.code.get(name, ())]

        survey = Survey(self.stack, self._exclusions, tracked, held_by, self._late)
        named = {id(variable.value): name for name, variable in survey.variables.items()}
        for name, value in self._values.items():
            if isinstance(value, Position):
                name = named.get(id(value), name.removesuffix("#1"))
                self._special[name] = _advice.FOR_FRAMEWORKS_LOADER if self.driven else _advice.FOR_LOADER
                survey.add(name, value.watched())
            elif self.driven:
                survey.add(f"#{name}", value)
            elif walk is None:
                self._special[name] = _advice.FOR_FIRST_FORMAT
                if survey.variables.get(name, (MISSING,))[0] is not value:
                    survey.add(name, value)
        for path, value in walk.unsaved.items() if walk else ():
            self._special[path] = _advice.FOR_UNSAVED
            if value is not None:
                survey.add(path, value)
        for name, (save, _) in self._pairs.items():
            survey.add(name, save)
        for number, each in enumerate(self.companions(), 1):
            name = named.get(id(each), f"the loop's iterator {number}")
            self._special[name] = _advice.FOR_RESTARTING
            survey.add(name, each)
        if self.stack:
            self._special[_advice.BOUNDARY] = _advice.FOR_BOUNDARY
            survey.add(_advice.BOUNDARY, repr([site.line for site in self.stack]))
        bars = getattr(getattr(sys.modules.get("tqdm"), "tqdm", None), "_instances", ())
        if bars and any(map(_origins.computes_with_progress, survey.modules)):
            self._special[_advice.PROGRESS] = _advice.FOR_PROGRESS
            survey.add(_advice.PROGRESS, repr(sorted(float(bar.n) for bar in list(bars))))
        for place, optimizer in survey.signer.optimizers:
            if _gradients.is_accumulating(optimizer, self.last_iteration):
                survey.signer.note(place.at("gradients"), True)
        survey.signer.close()
        signatures = survey.signer.signatures
        for path in survey.signer.cached - self._inherited:
            if self._as_cached.setdefault(path, repr(signatures[path])) == repr(signatures[path]):
                del signatures[path]
        return survey

    def variables(self, walk: Walk) -> dict[str, Variable]:
        """The global and enclosed variables that the loop may read."""
        return self._survey(walk).variables

    def see_caches(self, walk: Walk | None) -> None:
        """Notes what the caches hold once the first iteration has filled them."""
        self._survey(walk)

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
        causes = [cause for value in self._values.values() if isinstance(value, Position) for cause in value.lost]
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
        first_by_name = {path.partition(".")[0]: path for path in sorted(unsaved, reverse=True)}
        certain = [f"{path} {self._special[path]}" for path in sorted(first_by_name.values())]
        advice = Advice(survey, self._special, self._values, replaced, self.driven)
        certain += self.unsaved
        certain += [
            advice.made_in_loop(name) for name in unsaved_late if not self._exclusions.ignores(name.partition(" ")[0])
        ]
        # Only a resume shows what comes back through a loader, within a library or by the script's own loading.
        variables = survey.variables.keys() - self._special.keys() - small.keys() - self.restored
        own = [path for path in changed if path in places and places[path].variable in variables and "._" not in path]
        own = [path for path in own if not (self.keeps_epochs and path.endswith("sampler.epoch"))]
        likely = advice.causes(_telling(own, self._first, signatures)) if walk and not self._pairs else []
        self._doubts = certain + likely
        for cause in self._doubts:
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

    def doubts(self) -> list[str]:
        """The causes for which a resume from the last save is known, or likely, not to be exact."""
        loaders = [each for value in self._values.values() if isinstance(value, Position) for each in value.loaders()]
        with _rng.kept():
            kept = [each for each in loaders if getattr(each, "persistent_workers", False)]
            return [*self._doubts, *(cause for each in kept for cause in lost_in_workers(each))]

    def _compare(self, survey: Survey, notes: Mapping[str, Any], saved: Saved, retuned: Container[str]) -> list[str]:
        """With other settings, only what training had changed counts."""
        then, now, moved = notes["signatures"], survey.signer.signatures, set(notes["moved"])
        same_settings = notes["settings"] in (self.settings, self.former_settings) and not saved.changed

        def is_lost(path: str) -> bool:
            if path in retuned or (".iterator." in path and saved.changed - {"steps"}):
                return False
            # A constant text that differs at each start is the name of a folder or a run, and no training state.
            constant = same_settings and path in then and path in now and not isinstance(then[path], (str, bytes))
            return path in moved or (constant and not path.endswith(self.unused_settings))

        advice = Advice(survey, self._special, self._values, notes["replaced"], self.driven)
        differing = _differing(then, now)
        # A changed setting also shows within the object that holds the settings, which says nothing of its use.
        self.variables_differ = any("." not in path and path not in moved for path in differing)
        return [*notes["unsaved"], *advice.causes(_telling(list(filter(is_lost, differing)), then, now))]
