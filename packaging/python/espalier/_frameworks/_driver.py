"""What the frameworks' drivers have in common."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .. import _ranks, _settings
from .._channel import warn
from .._objects import _hooks, _kinds
from .._objects._exclusions import Rule
from . import _saves
from ._host import Host
from ._score import Score

_USUAL_LENGTH = 10_000


class FinishedError(Exception):
    """The run has finished, although the framework would go on."""


def classes(*names: str) -> list[type]:
    """Those of these classes that the script's libraries have loaded. Each name is module:class."""
    found = (
        getattr(sys.modules.get(module), name, None) for module, _, name in (each.partition(":") for each in names)
    )
    return [each for each in found if isinstance(each, type)]


def named(*names: str) -> Callable[[str, Any], bool]:
    return lambda key, _value: key in names


def require_ranks(count: int, advice: str) -> None:
    """Refuses a framework that would train with another number of processes than the run has."""
    if count > 1 and not _ranks.joined:
        raise _ranks.refusal(count)
    if count != _ranks.world_size:
        raise RuntimeError(f"The run has {_ranks.world_size} ranks, and the framework would use {count}. {advice}")


class Release:
    """The installed release of a framework, against the one with which its driver is tested."""

    def __init__(self, package: str, tested: str) -> None:
        self.package = package
        self.missing: list[str] = []  # The private functions that it lacks.
        self._tested = tested

    def _version(self) -> str:
        return str(getattr(sys.modules[self.package], "__version__", "?"))

    def hook(self, package: str, wrappers: Mapping[tuple[str, str], Callable[..., Any]]) -> None:
        """Wraps each function. Its owner is module:class or a module, within the package."""
        for (owner, name), wrapper in wrappers.items():
            module, _, cls = owner.partition(":")
            found = sys.modules.get(f"{package}.{module}")
            if not _hooks.wrap(getattr(found, cls, None) if cls else found, name, wrapper):
                self.missing.append(f"{cls or module}.{name}")

    def obstacle(self) -> str:
        if self.missing:
            return (
                f"Espalier does not know {self.package} in the version {self._version()}, which lacks "
                f"{self.missing[0]}. Install {self._tested}."
            )
        if not (self._version() + ".").startswith(self._tested + "."):
            warn(
                f"the version {self._version()} of {self.package} is unknown to Espalier, which is tested with "
                f"{self._tested}. Check a resume with espalier-cli doctor."
            )
        return ""


class Driver:
    """Holds one call of a framework's loop to the run. The framework sets the run's length, unless `length` does."""

    tokenizer: Any = None

    def __init__(self, host: Host) -> None:
        self.host = host
        order = host.order
        follows = _settings.follows("steps", order, order["defaults"].get("steps"))
        self.length: int | None = None if follows else int(order["settings"]["steps"])
        if follows:
            order["changed"].pop("steps", None)
        self.resumes = bool(order["arrays"])
        # The framework's own checkpoints are newer than the state that is repeated or restored.
        self.ignores_checkpoints = self.resumes or bool(order["reproduces"])
        self.retuned = bool(order["changed"].keys() - {"seed", "script.source"})
        self.score = Score(order)
        self.lost: list[str] = []
        self.active = False  # From the first boundary to the last.

    def begin(self, rules: Iterable[Rule], **tracked: Any) -> bool:
        """Restores a resumed run. False if there is nothing to train."""
        self.run = run = self.host.take_run()
        data = (
            "torch.utils.data:DataLoader",
            "torch.utils.data:Dataset",
            "datasets:Dataset",
            "datasets:IterableDataset",
        )
        _kinds.reclassify(data=classes(*data))
        run._tracker.exclusions.rules += rules
        run._driver = self
        run._derived |= self.score.chosen
        run.track(**{name: each for name, each in tracked.items() if each is not None and name not in run._tracker})
        run._tracker.follow(self)
        if self.host.order["reproduces"]:
            _saves.redirect()
        self.active = run.boundary()
        return self.active

    def begun(self) -> list[str]:
        """Is called after the restore. Returns the causes for which the run does not go on exactly."""
        run, done = self.run, self.is_done()
        if done and self.retuned and self.resumes:
            raise RuntimeError(
                f"There is nothing left to train: with these settings, the script's loop is over at step {run.step}. "
                "Give it more steps."
            )
        if self.length is None:
            kept = self.resumes and not self.host.order["changed"]
            steps = run.settings["steps"] if kept else self.own_length() or _USUAL_LENGTH
            self._set_length(max(run.step, 1) if done else max(steps, run.step + 1))
        return self.lost

    def _set_length(self, steps: int) -> None:
        self.run._settings["steps"] = self.run._derived["steps"] = steps

    def reach(self, step: int) -> bool:
        """Is called between two steps. False if the run has finished, although the framework would go on."""
        run = self.run
        if self.active and step > run.step:
            if self.length is None and step >= run.settings["steps"]:
                self._set_length(own if (own := self.own_length() or 0) > step else 2 * step)
            self.active = run.boundary(step)
        return self.active

    def end(self, step: int) -> None:
        """Is called when the framework's loop is over, before it does what follows the training."""
        if self.active:
            self.active, run = False, self.run
            # An iteration that has taken no step still has to end at a step of its own.
            step = max(step, run.step + 1)
            if self.length is None:
                self._set_length(step)
            elif step < self.length:
                run._want("finish")
            run._report_soon()
            run.boundary(step)

    def see_metric(self, key: str) -> None:
        if self.active:
            self.run._derived |= self.score.see(key)

    def own_length(self) -> int | None:
        """The number of steps that the framework expects to take, if it knows."""
        raise NotImplementedError

    def is_done(self) -> bool:
        raise NotImplementedError

    def notes(self) -> Any:
        return None

    def rebuild(self) -> bool:
        return False

    def go_on(self, notes: Any) -> None:
        pass
