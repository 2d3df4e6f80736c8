"""Lets new settings win over the old ones that saved state holds.

A checkpoint has each object's options both as saved and as the script first built them. An option
that the script builds differently now has been changed on purpose.
"""

from __future__ import annotations

import hashlib
import warnings
import weakref
from collections.abc import Mapping
from typing import Any

from .._objects import _arrays, _torch
from .._objects._options import options, revised
from ._objects import SCALARS

_LONGEST = 64
_LARGEST_TABLE = 1 << 20


def digest(table: Any) -> str | None:
    """Of a small array or a short list of plain values. None for anything else."""
    if type(table) is list and 0 < len(table) <= _LONGEST and all(isinstance(each, SCALARS) for each in table):
        return repr(table)
    if not _arrays.is_array(table) or _arrays.size(table) > _LARGEST_TABLE:
        return None
    return hashlib.sha256(b"".join(map(bytes, _arrays.pieces(table)))).hexdigest()[:16]


def group_options(optimizer: Any) -> list[dict[str, Any]]:
    def plain(value: Any) -> Any:
        return value.item() if _arrays.is_tensor(value) and value.numel() == 1 else options(value, 0)

    return [{key: plain(value) for key, value in group.items() if key != "params"} for group in optimizer.param_groups]


def revise_groups(saved: list[dict[str, Any]], then: list[dict[str, Any]], now: list[dict[str, Any]]) -> None:
    for group, old, new in zip(saved, then, now):
        rate = group.get("lr")
        revised(group, old, new, rescale=True)
        # A warm-up may have begun at 0, so the ratio is that of the rates before scheduling.
        if rate is not None and old.get("initial_lr") and new.get("initial_lr") not in (None, old["initial_lr"]):
            group["lr"] = rate * (new["initial_lr"] / old["initial_lr"])


def replay(scheduler: Any, saved: Mapping[str, Any]) -> list[dict[str, Any]] | None:
    """Steps a new scheduler to where the saved one was, and returns the options that it arrives at.

    Several of PyTorch's compute each rate from the one before, so a loaded state would carry the old
    schedule on: a cosine that has reached 0 would stay there. None if it reacts to a metric.
    """
    if hasattr(scheduler, "patience") or not isinstance(saved.get("last_epoch"), int):
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for _ in range(saved["last_epoch"] - scheduler.last_epoch):
            scheduler.step()
    return [
        {key: value for key, value in group.items() if key != "params"} for group in scheduler.optimizer.param_groups
    ]


class Gradients:
    """Knows whether an optimizer's gradients are still being accumulated, which makes them state."""

    def __init__(self, optimizer: Any) -> None:
        self._parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
        self._used: tuple[Any, int] | None = None
        if hasattr(optimizer, "register_step_post_hook"):
            optimizer.register_step_post_hook(self._note)

    def _first(self) -> Any:
        return next((parameter.grad for parameter in self._parameters if parameter.grad is not None), None)

    def _note(self, *_: Any) -> None:
        if not _torch.is_compiling():
            first = self._first()
            self._used = None if first is None else (weakref.ref(first), first._version)

    def pending(self) -> list[Any] | None:
        first = self._first()
        if first is None or (self._used is not None and self._used[0]() is first and self._used[1] == first._version):
            return None
        return [parameter.grad for parameter in self._parameters]

    def restore(self, saved: list[Any]) -> None:
        for parameter, gradient in zip(self._parameters, saved):
            parameter.grad = None if gradient is None else gradient.to(parameter.device)
