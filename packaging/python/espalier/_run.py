"""What a script sees of its run."""

from __future__ import annotations

import sys
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import FrameType, MappingProxyType
from typing import Any, TypeVar

from . import _media
from ._batches import Batches
from ._metrics import Metrics
from ._objects import _flow, _rng
from ._tracker import Tracker

Batch = TypeVar("Batch")
Evaluation = TypeVar("Evaluation", bound=Callable[[], Any])


class State:
    """The tracked values, as attributes. Assign here whatever is replaced instead of changed in place."""

    __slots__ = ("_tracker",)
    _tracker: Tracker

    def __init__(self, tracker: Tracker) -> None:
        object.__setattr__(self, "_tracker", tracker)

    def __getattr__(self, name: str) -> Any:
        return object.__getattribute__(self, "_tracker").get(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._tracker.set(name, value)


class Run:
    """Made by `espalier.connect`."""

    def __init__(self, settings: dict[str, Any], tracker: Tracker, step: int) -> None:
        self.settings: Mapping[str, Any] = MappingProxyType(settings)
        self._settings = settings
        self._tracker = tracker
        self._state = State(tracker)
        self._metrics = Metrics(self._report_soon)
        self._step = step
        self._deadline = 0.0  # When the next report is due.
        self._evaluate: Callable[[], Any] | None = None
        self._loaders = 0
        self._looping = False
        self._begun = False
        self._stride = 1
        self._steps: Callable[[], Iterator[int] | None] = lambda: None  # A weak reference to what steps() returned.
        self._leader: tuple[Batches[Any], int] | None = None  # Batches that a zip asks before the steps, and where.
        self._crossed = False  # The leader has crossed the boundary that the steps are about to ask for.

    @property
    def step(self) -> int:
        """The step at which the present iteration began."""
        return self._step

    @property
    def device(self) -> str:
        """'cuda' or 'cpu'."""
        raise NotImplementedError

    @property
    def rank(self) -> int:
        """This process's number among the run's processes, from 0."""
        raise NotImplementedError

    @property
    def world_size(self) -> int:
        """How many processes the run has."""
        raise NotImplementedError

    @property
    def folder(self) -> Path:
        """A folder of this run's own, for its files. Without Espalier, it is the working folder."""
        return Path.cwd()

    def track(self, **objects: Any) -> State:
        """Makes these part of every checkpoint. A resumed run gets them back when its loop begins.

        Takes anything with `state_dict` and `load_state_dict`, arrays, generators, containers, JAX
        pytrees, plain objects and values, or a pair `(save, load)` of functions that take a folder.
        """
        if self._begun:
            raise RuntimeError("Call run.track() before the loop over run.steps().")
        for name, value in objects.items():
            self._tracker.add(name, value, sys._getframe(1))
        return self._state

    def ignore(self, *patterns: str) -> None:
        """Leaves variables out of the digest and of the check for lost state, and metrics out of the comparison.

        A pattern is a variable's name, or a dotted path such as "agent.cache". It may hold the wildcard `*`.
        """
        self._tracker.ignore(patterns)

    def batches(self, loader: Iterable[Batch] | Callable[[], Iterable[Batch]]) -> Batches[Batch]:
        """An endless iterator over `loader`, epoch after epoch, that resumes in mid-epoch."""
        batches = Batches(loader, self._before_fetch, self._tracker.version)
        self._loaders += 1
        self.track(**{f"batches#{self._loaders}": batches})
        return batches

    def evaluation(self, function: Evaluation) -> Evaluation:
        """Has `function` called every `eval.every_steps` and at the end; its results are logged under eval/.

        The global random generators are put back afterwards, so evaluating does not change training.
        """
        self._evaluate = function
        return function

    def steps(self, stride: int = 1, total: int | None = None) -> Iterator[int]:
        """Yields the step at which each iteration begins, `stride` apart, up to the setting `steps`.

        `total` is the number of steps, where only the script can know it. A `steps` that the user has set wins.

        Saving, stopping and resuming happen between iterations. A stop raises SystemExit, so the code
        after the loop runs only when training has finished.
        """
        if self._looping:
            raise RuntimeError("A script has one loop over run.steps().")
        for name, count in {"stride": stride, "total": 1 if total is None else total}.items():
            if int(count) != count or count < 1:
                raise ValueError(f"The {name} must be a whole number of at least 1, not {count!r}.")
        if total is not None:
            self._set_total(int(total))
        self._looping, self._stride = True, int(stride)
        steps = self._iterate()
        self._steps = weakref.ref(steps)
        return steps

    def boundary(self, step: int | None = None) -> bool:
        """The loop without the `for`. Call it before each iteration, and stop when it returns False.

        The first call restores a resumed run. Each later call ends an iteration, at `step` or else one step on. A
        call with the step at which the iteration began lets that iteration go on.
        """
        if not self._begun:
            self._looping = True
            return self._cross(self._step)
        if step is None:
            return self._cross(self._step + self._stride)
        if int(step) != step or step < self._step:
            raise ValueError(f"The step must be a whole number, and cannot go back from {self._step} to {step!r}.")
        return not self._finished() if step == self._step else self._cross(int(step))

    def _iterate(self) -> Iterator[int]:
        while self._crossed or self.boundary():
            self._crossed = False
            try:
                yield self._step
            except GeneratorExit:
                self._left_loop(sys._getframe().f_back)
                raise

    def _before_fetch(self, batches: Batches[Any], caller: FrameType) -> bool:
        """In `zip(batches, run.steps())`, the boundary comes before the batch. False once training has finished."""
        if not self._begun and self._steps() is not None and _flow.is_in_for_statement(caller.f_code, caller.f_lasti):
            self._leader = (batches, caller.f_lasti) if self._tracker.version > 1 else None
        if self._leader != (batches, caller.f_lasti):
            return True
        self._crossed = self.boundary()
        return self._crossed

    def log(self, values: Mapping[str, Any] | None = None, /, **more: Any) -> None:
        """Records numbers, arrays or tensors. Each element counts as a value. It does not wait for a GPU."""
        self._metrics.add(self._step, more if values is None else {**values, **more})

    def log_image(self, key: str, image: Any) -> None:
        """Records a picture: an array or tensor, a PIL image, a Matplotlib figure or the bytes of a PNG.

        Whole numbers go from 0 to 255, and others from 0 to 1.
        """
        self._metrics.add_artifact(key, _media.picture(image))

    def log_video(self, key: str, frames: Iterable[Any], fps: float = 25) -> None:
        """Records up to 2,000 frames as a GIF. Each is an array, a tensor or a PIL image. It needs Pillow."""
        self._metrics.add_artifact(key, _media.video(frames, fps))

    def log_text(self, key: str, text: str) -> None:
        """Records up to 1 MiB of plain text, such as a model's samples."""
        self._metrics.add_artifact(key, _media.text(text))

    def log_histogram(self, key: str, values: Any) -> None:
        """Records how the finite values of a tensor, an array or a list are distributed."""
        self._metrics.add_artifact(key, _media.histogram(values))

    def checkpoint(self) -> None:
        """Asks for a checkpoint at the end of this iteration."""

    def _cross(self, step: int) -> bool:
        """Begins the loop, or ends an iteration at `step`. False once training has finished."""
        raise NotImplementedError

    def _finished(self) -> bool:
        raise NotImplementedError

    def _set_total(self, total: int) -> None:
        raise NotImplementedError

    def _left_loop(self, frame: FrameType | None) -> None:
        """The script has dropped the iterator of its steps."""

    def _report_soon(self) -> None:
        self._deadline = 0.0

    def _evaluated(self) -> Metrics:
        results = Metrics(lambda: None)
        if self._evaluate is None:
            return results
        # What the function logs is part of its results.
        training, self._metrics = self._metrics, results
        try:
            with _rng.kept(), self._tracker.modes_kept():
                values = self._evaluate()
        finally:
            self._metrics = training
        if values is not None and not isinstance(values, Mapping):
            raise TypeError(f"An evaluation must return a dict of metrics, not {type(values).__name__}.")
        results.add(0, {"eval/" + key.removeprefix("eval/"): value for key, value in (values or {}).items()})
        return results
