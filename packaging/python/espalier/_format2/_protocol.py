"""Objects with a `state_dict` and a `load_state_dict` of their own.

Their attributes are saved like any others, except for those that `load_state_dict` deals with. PyTorch's own modules,
optimizers and schedulers keep all their state in attributes, so their methods are not called at all.
"""

from __future__ import annotations

import inspect
from typing import Any

from .._objects import _flow, _kinds, _torch
from .._objects._kinds import Kind


def is_sealed(value: Any) -> bool:
    """Whether its attributes say nothing of its state."""
    return type(value).__module__.startswith(("espalier.", "torch.jit."))


def applies(value: Any) -> bool:
    if is_sealed(value):
        return True
    # The state_dict of Accelerate's loader works only around a loader that has one.
    if type(value).__module__ == "accelerate.data_loader" or _kinds.is_opened(value):
        return False
    if _torch.is_module(value):
        return _torch.has_own_loading(value)
    return _kinds.has_state_dict(value) and not getattr(value.load_state_dict, "__module__", "").startswith(
        ("torch.optim.", "torch.distributed.optim.")
    )


def covered(value: Any) -> frozenset[str]:
    """The attributes that `load_state_dict` mentions, also through the object's other methods."""
    if is_sealed(value):
        return frozenset(_kinds.attributes(value))
    if _torch.is_module(value) or _torch.is_optimizer(value):
        return frozenset()
    names, waiting = {"load_state_dict"}, ["load_state_dict"]
    while waiting:
        name = waiting.pop()
        for owner in (*type(value).__mro__, value):
            method = getattr(owner, "__dict__", {}).get(name)
            method = getattr(method, "fset", method)
            if inspect.isfunction(method):
                more = _flow.mentions(inspect.unwrap(method).__code__) - names
                names |= more
                waiting += more
    state = value.state_dict() if names & {"__dict__", "vars", "setattr"} else ()
    return frozenset(names | set(state if isinstance(state, dict) else ()))


def is_restored_anyway(holder: Any, value: Any) -> bool:
    """These objects hold more than their own states say, and can be refilled whatever their holder's method does."""
    known = _torch.is_module(value) or _torch.is_optimizer(value) or _torch.is_scheduler(value)
    return not is_sealed(holder) and (known or _kinds.kind_of(value) in (Kind.ARRAY, Kind.GENERATOR, Kind.WRAPPER))


def save(value: Any) -> dict[str, Any]:
    state = {"state": value.state_dict()}
    if is_sealed(value) and _torch.is_module(value):
        state["modes"] = [module.training for module in value.modules()]
    return state


def load(path: str, value: Any, state: dict[str, Any]) -> None:
    try:
        value.load_state_dict(state["state"])
    except RuntimeError as error:
        raise RuntimeError(f"'{path}' does not fit the checkpoint: {' '.join(str(error).split())}") from error
    for module, training in zip(value.modules(), state["modes"]) if "modes" in state else ():
        module.training = training
