"""What DistributedDataParallel keeps outside its module, and the epochs of DistributedSampler.

After its first iteration, the wrapper sorts the gradients into new buckets, in the order in which they were computed.
With more than two ranks, a gradient's place in its bucket decides the order of the sum. So a resume has to rebuild
those buckets before it trains.
"""

from __future__ import annotations

import itertools
import sys
import weakref
from collections.abc import Iterable
from typing import Any

from . import _ranks
from ._objects import _hooks

_wrappers: list[weakref.ref[Any]] = []
_final: weakref.WeakKeyDictionary[Any, list[list[int]]] = weakref.WeakKeyDictionary()
_samplers: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()  # By the order of their making.
_numbers = itertools.count()


def _note(original: Any, wrapper: Any, *arguments: Any, **more: Any) -> None:
    original(wrapper, *arguments, **more)
    _wrappers.append(weakref.ref(wrapper))


def _note_sampler(original: Any, sampler: Any, *arguments: Any, **more: Any) -> None:
    original(sampler, *arguments, **more)
    _samplers[next(_numbers)] = sampler


def epochs() -> dict[int, int]:
    return {number: each.epoch for number, each in _samplers.items() if type(each.epoch) is int}


def set_epochs(saved: dict[int, int]) -> None:
    for number, sampler in _samplers.items():
        sampler.epoch = saved.get(number, sampler.epoch)


def observe() -> None:
    _hooks.after_import(
        "torch.utils.data.distributed", lambda module: _hooks.wrap(module.DistributedSampler, "__init__", _note_sampler)
    )
    _hooks.after_import(
        "torch.nn.parallel.distributed", lambda module: _hooks.wrap(module.DistributedDataParallel, "__init__", _note)
    )


def _living() -> list[Any]:
    return [wrapper for each in _wrappers if (wrapper := each()) is not None and hasattr(wrapper, "reducer")]


def _is_known(wrapper: Any) -> bool:
    """Whether this release of PyTorch has the private methods that are used here."""
    names = ("_rebuild_buckets", "_get_zeros_like_grad_buckets", "prepare_for_forward", "prepare_for_backward")
    return hasattr(wrapper, "_has_rebuilt_buckets") and all(hasattr(wrapper.reducer, name) for name in names)


def _buckets(wrapper: Any) -> list[list[int]] | None:
    """The parameters' numbers in each bucket. None while the buckets are the first ones."""
    if not _is_known(wrapper):
        return None
    # The next forward pass would do just this.
    if wrapper.reducer._rebuild_buckets():
        wrapper._has_rebuilt_buckets = True
    if wrapper._has_rebuilt_buckets and wrapper not in _final:
        numbers = {id(each): number for number, each in enumerate(wrapper.module.parameters())}
        buckets = wrapper.reducer._get_zeros_like_grad_buckets()
        _final[wrapper] = [[numbers.get(id(each), -1) for each in bucket.parameters()] for bucket in buckets]
    return _final.get(wrapper)


def _can_rebuild(wrapper: Any) -> bool:
    sparse = any(getattr(each, "sparse", False) is True for each in wrapper.module.modules())
    return _is_known(wrapper) and not wrapper.static_graph and not sparse


def _rebuild(wrapper: Any, buckets: list[list[int]]) -> None:
    """Passes gradients of zero through the reducer, in the order of the buckets."""
    torch, parameters = sys.modules["torch"], list(wrapper.module.parameters())
    order = [number for bucket in buckets for number in bucket]
    reduced = [number for number, each in enumerate(parameters) if each.requires_grad]
    if sorted(order) != reduced or not _can_rebuild(wrapper):
        return
    gradients = [each.grad for each in parameters]
    wrapper.reducer.prepare_for_forward()
    wrapper.reducer.prepare_for_backward([])
    for number in order:
        parameters[number].grad = None
        parameters[number].backward(torch.zeros_like(parameters[number]))
    _buckets(wrapper)
    for each, gradient in zip(parameters, gradients):
        each.grad = gradient


_OTHER_ORDER = "DistributedDataParallel sums in another order after a resume: leave out static_graph and sparse layers"


def doubts() -> list[str]:
    return [_OTHER_ORDER] if _ranks.world_size > 2 and not all(map(_can_rebuild, _living())) else []


def unsaved_hooks(tracked: Iterable[Any]) -> list[str]:
    """A communication hook such as PowerSGD's keeps state from one iteration to the next."""
    states = [state for wrapper in _living() for _, state in getattr(wrapper, "_comm_hooks", ())]
    if not states:
        return []
    constants = (type(None), int, float, str, sys.modules["torch.distributed"].ProcessGroup)
    saved = set(map(id, tracked))
    return [
        f"{type(state).__name__} of a communication hook is not tracked: pass that object to run.track()"
        for state in states
        if not isinstance(state, constants) and id(state) not in saved
    ]


def capture() -> list[tuple[list[list[int]] | None, bool]]:
    """All ranks must call this together."""
    return [(_buckets(wrapper), bool(wrapper.require_forward_param_sync)) for wrapper in _living()]


def restore(saved: list[tuple[list[list[int]] | None, bool]]) -> list[str]:
    """All ranks must call this together, before the state is restored. Returns why a resume is not exact."""
    same = True
    for wrapper, (buckets, syncs_buffers) in zip(_living(), saved):
        if buckets is not None and _buckets(wrapper) is None:
            _rebuild(wrapper, buckets)
        same &= _buckets(wrapper) == buckets
        wrapper.require_forward_param_sync = syncs_buffers
    return doubts() or ([_OTHER_ORDER] if _ranks.world_size > 2 and not same else [])
