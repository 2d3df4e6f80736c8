"""The setting optimizer.lr, for a script whose rate is written into its code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._objects import _hooks

KEY = "optimizer.lr"


class Rates:
    """The first optimizer's first group gets the chosen rate, and all other rates keep their ratios to it.

    `ready` is called before `chosen` is first used.
    """

    def __init__(self, ready: Callable[[], Any]) -> None:
        self.chosen: float | None = None
        self.written: float | None = None  # The rate that the script has, once it is known.
        self._ready = ready
        self._first: Any = None
        self._scheduled = False  # The optimizers get rates that are scaled already.
        _hooks.after_import(
            "torch.optim.optimizer", lambda module: _hooks.wrap(module.Optimizer, "__init__", self._make)
        )
        _hooks.after_import("torch.optim.lr_scheduler", self._see_schedulers)
        _hooks.after_import(
            "stable_baselines3.common.base_class",
            lambda module: _hooks.wrap(module.BaseAlgorithm, "_setup_lr_schedule", self._schedule),
        )

    def _see_schedulers(self, module: Any) -> None:
        _hooks.wrap(module.OneCycleLR, "__init__", self._one_cycle)
        _hooks.wrap(module.CyclicLR, "__init__", self._cyclic)

    def _scaled(self, rate: Any) -> Any:
        if isinstance(rate, (list, tuple)):
            return [self._scaled(each) for each in rate]
        if self.chosen is None or not self.written:
            return rate
        return rate * 0 + self.chosen if rate == self.written else rate * (self.chosen / self.written)

    def _make(self, original: Any, optimizer: Any, *arguments: Any, **named: Any) -> None:
        self._ready()
        original(optimizer, *arguments, **named)
        groups = [each for each in (*optimizer.param_groups, optimizer.defaults) if each.get("lr") is not None]
        if groups and not self.written:
            self.written, self._first = float(groups[0]["lr"]), optimizer
        for group in () if self._scheduled else groups:
            group["lr"] = self._scaled(group["lr"])

    def _see_peak(self, optimizer: Any, peak: Any) -> None:
        """These two schedulers replace the optimizer's rate, so their highest rate is the one that counts."""
        if optimizer is self._first:
            self.written = float(peak[0] if isinstance(peak, (list, tuple)) else peak)

    def _one_cycle(self, original: Any, scheduler: Any, optimizer: Any, max_lr: Any, *more: Any, **named: Any) -> None:
        self._see_peak(optimizer, max_lr)
        original(scheduler, optimizer, self._scaled(max_lr), *more, **named)

    def _cyclic(
        self, original: Any, scheduler: Any, optimizer: Any, base_lr: Any, max_lr: Any, *more: Any, **named: Any
    ) -> None:
        self._see_peak(optimizer, max_lr)
        original(scheduler, optimizer, self._scaled(base_lr), self._scaled(max_lr), *more, **named)

    def _schedule(self, original: Any, model: Any) -> None:
        """Stable-Baselines3 sets the rate anew at each update, from a function of the progress."""
        self._ready()
        original(model)
        self._scheduled = True
        self.written = self.written or float(model.lr_schedule(1.0))
        if self.chosen is not None:
            rate, factor = model.learning_rate, self.chosen / (self.written or 1)
            model.learning_rate = (lambda left: rate(left) * factor) if callable(rate) else self._scaled(rate)
            original(model)
