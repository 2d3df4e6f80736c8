"""What a script sees of its run."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, TypeVar

from . import _images, _rng
from ._batches import Batches
from ._metrics import Metrics, check_key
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

    def __init__(self, settings: Mapping[str, Any], tracker: Tracker, step: int) -> None:
        self.settings: Mapping[str, Any] = MappingProxyType(settings)
        self._tracker = tracker
        self._state = State(tracker)
        self._metrics = Metrics(self._report_soon)
        self._step = step
        self._deadline = 0.0  # When the next report is due.
        self._evaluate: Callable[[], Any] | None = None
        self._loaders = 0
        self._looping = False

    @property
    def step(self) -> int:
        """The step at which the present iteration began."""
        return self._step

    @property
    def device(self) -> str:
        """'cuda' or 'cpu'."""
        raise NotImplementedError

    def track(self, **objects: Any) -> State:
        """Makes these part of every checkpoint. A resumed run gets them back when its loop begins.

        Takes anything with `state_dict` and `load_state_dict`, arrays, generators, containers, JAX
        pytrees, plain objects and values, or a pair `(save, load)` of functions that take a folder.
        """
        if self._looping:
            raise RuntimeError("Call run.track() before the loop over run.steps().")
        for name, value in objects.items():
            self._tracker.add(name, value, sys._getframe(1))
        return self._state

    def batches(self, loader: Iterable[Batch] | Callable[[], Iterable[Batch]]) -> Batches[Batch]:
        """An endless iterator over `loader`, epoch after epoch, that resumes in mid-epoch."""
        batches = Batches(loader)
        self._loaders += 1
        self.track(**{f"batches#{self._loaders}": batches})
        return batches

    def evaluation(self, function: Evaluation) -> Evaluation:
        """Has `function` called every `eval.every_steps` and at the end; its results are logged under eval/.

        The global random generators are put back afterwards, so evaluating does not change training.
        """
        self._evaluate = function
        return function

    def steps(self, stride: int = 1) -> Iterator[int]:
        """Yields the step at which each iteration begins, `stride` apart, up to the setting `steps`.

        Saving, stopping and resuming happen between iterations. A stop raises SystemExit, so the code
        after the loop runs only when training has finished.
        """
        if self._looping:
            raise RuntimeError("A script has one loop over run.steps().")
        if int(stride) != stride or stride < 1:
            raise ValueError(f"The stride must be a whole number of at least 1, not {stride!r}.")
        self._looping = True
        return self._loop(int(stride))

    def log(self, values: Mapping[str, Any] | None = None, /, **more: Any) -> None:
        """Records numbers, arrays or tensors. Each element counts as a value. It does not wait for a GPU."""
        self._metrics.add(self._step, more if values is None else {**values, **more})

    def log_image(self, key: str, image: Any) -> None:
        """Records a picture: an array or tensor, a PIL image, a Matplotlib figure or the bytes of a PNG.

        Whole numbers go from 0 to 255, and others from 0 to 1.
        """
        check_key(key)
        self._metrics.artifacts[key] = "image/png", _images.to_png(image)
        self._report_soon()

    def checkpoint(self) -> None:
        """Asks for a checkpoint at the end of this iteration."""

    def _loop(self, stride: int) -> Iterator[int]:
        raise NotImplementedError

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
