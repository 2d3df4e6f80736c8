"""The kinds of object that can be restored in place: how to look into each, and how to refill it."""

from __future__ import annotations

import enum
import io
import logging
import threading
import types
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

from .._objects import _arrays, _rng

SCALARS = (bool, int, float, str, type(None))
_LONGEST_SEQUENCE = 1000
_LONGEST_MAPPING = 100_000
_DEEPEST = 12
_FIXTURES = (type, types.ModuleType, io.IOBase, logging.Logger, type(threading.Lock()), type(threading.RLock()))


class Kind(enum.Enum):
    STATEFUL = enum.auto()
    GENERATOR = enum.auto()
    ARRAY = enum.auto()
    CONTAINER = enum.auto()
    OBJECT = enum.auto()
    FIXTURE = enum.auto()  # Code, an open file or the like: the script makes it anew, and nothing of it is saved.


class _Empty:
    pass


def _overrides(value: Any, *methods: str) -> bool:
    return any(getattr(type(value), method, None) is not getattr(object, method, None) for method in methods)


def _is_plain_object(value: Any) -> bool:
    """Whether its attributes are all there is to it."""
    if isinstance(value, types.SimpleNamespace):
        return True
    return (
        hasattr(value, "__dict__")
        and type(value).__basicsize__ <= _Empty.__basicsize__
        and not isinstance(value, tuple)
        and not _overrides(value, "__reduce__", "__reduce_ex__")
    )


def kind_of(value: Any) -> Kind | None:
    """None for what is saved by value, and comes back as a new object."""
    if isinstance(value, SCALARS):
        return None
    if isinstance(value, _FIXTURES):
        return Kind.FIXTURE
    if hasattr(type(value), "state_dict") and hasattr(type(value), "load_state_dict"):
        return Kind.STATEFUL
    if _rng.is_generator(value):
        return Kind.GENERATOR
    if _arrays.is_array(value):
        return Kind.ARRAY if _arrays.is_tensor(value) or (not _arrays.is_jax(value) and value.flags.writeable) else None
    if isinstance(value, (dict, list, set, deque, bytearray)):
        return Kind.CONTAINER
    if _is_plain_object(value):
        return Kind.STATEFUL if {"state_dict", "load_state_dict"} <= vars(value).keys() else Kind.OBJECT
    return Kind.FIXTURE if callable(value) else None


def _children(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        if len(value) <= _LONGEST_MAPPING:
            for place, (key, child) in enumerate(value.items()):
                yield key if isinstance(key, (str, int)) else f"#{place}", child
    elif isinstance(value, (list, tuple, deque)):
        if len(value) <= _LONGEST_SEQUENCE:
            yield from zip(getattr(value, "_fields", range(len(value))), value)
    elif kind_of(value) is Kind.OBJECT:
        yield from vars(value).items()


def walk(path: str, value: Any, seen: set[int], depth: int = 0) -> Iterator[tuple[str, Any]]:
    """`value` and what it holds, parents first, each under the first dotted path that leads to it."""
    if isinstance(value, SCALARS) or id(value) in seen:
        return
    seen.add(id(value))
    yield path, value
    if depth < _DEEPEST and kind_of(value) is not Kind.STATEFUL:
        for key, child in _children(value):
            yield from walk(f"{path}.{key}", child, seen, depth + 1)


def contents(kind: Kind, value: Any) -> Any:
    if kind is Kind.STATEFUL:
        return value.state_dict()
    if kind is Kind.GENERATOR:
        return _rng.state_of(value)
    if kind is Kind.ARRAY:
        return value.detach() if _arrays.is_tensor(value) else value.view()
    if kind is Kind.OBJECT:
        return value.__getstate__() if _overrides(value, "__getstate__") else dict(vars(value))
    if isinstance(value, dict):
        return dict(value)
    if isinstance(value, set):
        # A set's order depends on how it was filled.
        return sorted(value, key=repr) if all(isinstance(each, (*SCALARS, tuple)) for each in value) else list(value)
    return bytes(value) if isinstance(value, bytearray) else list(value)


def _overwrite(path: str, array: Any, saved: Any) -> None:
    if _arrays.layout(array) != _arrays.layout(saved):
        raise _arrays.misfit(path, _arrays.layout(saved), _arrays.layout(array))
    if _arrays.is_tensor(array):
        array.detach().copy_(saved.detach())
    else:
        array[...] = saved


def refill(path: str, kind: Kind, value: Any, saved: Any) -> None:
    if kind is Kind.STATEFUL:
        value.load_state_dict(saved)
    elif kind is Kind.GENERATOR:
        _rng.set_state(value, saved)
    elif kind is Kind.ARRAY:
        _overwrite(path, value, saved)
    elif kind is Kind.OBJECT and _overrides(value, "__getstate__") and hasattr(value, "__setstate__"):
        value.__setstate__(saved)
    elif kind is Kind.OBJECT:
        # An attribute that the script has gained since stays.
        vars(value).update(saved)
    else:
        value.clear()
        (value.update if isinstance(value, (dict, set)) else value.extend)(saved)
