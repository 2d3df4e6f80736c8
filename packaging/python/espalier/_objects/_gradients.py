"""Decides which gradients are state.

A gradient that is still being accumulated is state. One that its optimizer has used is state only if the script does
not drop it before the next backward pass. Saving it anyway is safe, but makes a checkpoint larger by the model's size.
"""

from __future__ import annotations

import sys
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from . import _arrays, _torch

_ALWAYS_SAVED = 32 << 20  # An optimizer's gradients are saved in any case if they take no more bytes than this.


@dataclass
class _Use:
    """What is known of an optimizer's last step. Its first gradient stands for all of them."""

    gradient: Callable[[], Any]
    version: int
    run_step: int
    dropped: bool | None  # Whether each step so far has had new gradients. None until there have been two.


_uses: weakref.WeakKeyDictionary[Any, _Use] = weakref.WeakKeyDictionary()
_run_step: list[Callable[[], int]] = []


def parameters(optimizer: Any) -> Iterator[Any]:
    return (parameter for group in optimizer.param_groups for parameter in group["params"])


def _first(optimizer: Any) -> Any:
    return next((parameter.grad for parameter in parameters(optimizer) if parameter.grad is not None), None)


def _note(optimizer: Any, *_: Any) -> None:
    first = None if _torch.is_compiling() else _first(optimizer)
    if first is not None:
        last = _uses.get(optimizer)
        dropped = None if last is None else last.dropped is not False and last.gradient() is not first
        _uses[optimizer] = _Use(weakref.ref(first), first._version, _run_step[-1](), dropped)


def observe(run_step: Callable[[], int]) -> None:
    """Follows the steps of all optimizers from now on."""
    register = getattr(sys.modules.get("torch.optim.optimizer"), "register_optimizer_step_post_hook", None)
    if register is not None:
        if not _run_step:
            register(_note)
        _run_step[:] = [run_step]


def is_accumulating(optimizer: Any, last_iteration: int) -> bool:
    """Whether the optimizer has gradients, although it took no step in the iteration that began at that step."""
    use, first = _uses.get(optimizer), _first(optimizer)
    if first is None or (use is not None and use.run_step >= last_iteration):
        return False
    return (use is None or use.gradient() is not first or use.version != first._version) and bool(first.any())


def spent(optimizer: Any) -> list[Any]:
    """The parameters whose gradients need not be saved."""
    use, first = _uses.get(optimizer), _first(optimizer)
    if first is None or use is None or not use.dropped or use.gradient() is not first or use.version != first._version:
        return []
    found = [parameter for parameter in parameters(optimizer) if parameter.grad is not None]
    return found if sum(map(_arrays.size, found)) > _ALWAYS_SAVED else []


def history(optimizer: Any) -> tuple[bool, bool | None] | None:
    """What `resume` needs, so that a resumed run decides as the straight run does."""
    use, first = _uses.get(optimizer), _first(optimizer)
    return (
        None
        if use is None
        else (first is not None and use.gradient() is first and use.version == first._version, use.dropped)
    )


def resume(optimizer: Any, used: bool, dropped: bool | None) -> None:
    first = _first(optimizer) if used else None
    gradient = (lambda: None) if first is None else weakref.ref(first)
    _uses[optimizer] = _Use(gradient, -1 if first is None else first._version, -1, dropped)
