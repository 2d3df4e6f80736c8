"""Pickling with the graph's nodes taken out, and with equal states giving equal bytes.

Checkpoints name the functions and the classes of this module, so those must keep their names.
"""

from __future__ import annotations

import copyreg
import enum
import functools
import importlib
import io
import logging
import pickle
import sys
import threading
import types
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from .. import _provenance
from .._objects import _arrays, _flow, _folder, _kinds, _sharding
from .._objects._kinds import SCALARS, Kind

_PROTOCOL = 4
_LOCKS = {type(threading.Lock()): threading.Lock, type(threading.RLock()): threading.RLock}


class Marker(enum.Enum):
    KEEP = 1  # Nothing was saved for this entry, so it stays as the script built it.
    ASIDE = 2  # The entry is in the checkpoint's notes.


class TooLargeError(Exception):
    pass


def locate(module: str, name: str) -> Any:
    """What the module has under this dotted name, or None."""
    return functools.reduce(lambda owner, part: getattr(owner, part, None), name.split("."), sys.modules.get(module))


def _subclasses(cls: type) -> Iterator[type]:
    direct: list[type] = type.__subclasses__(cls)
    for each in direct:
        yield each
        yield from _subclasses(each)


@functools.cache
def find_class(module: str, name: str) -> type:
    """Also finds a class that is defined within a function, once that function has run."""
    found = locate(module, name)
    if not isinstance(found, type):
        found = next((cls for cls in _subclasses(object) if (cls.__module__, cls.__qualname__) == (module, name)), None)
    if not isinstance(found, type):
        raise RuntimeError(f"The checkpoint needs the class {name}. Define it before the loop.")
    return found


@functools.cache
def _codes(module: str, name: str) -> list[types.CodeType]:
    file = str(importlib.import_module(module).__file__)
    whole = compile(_provenance.source(Path(file).resolve()) or "", file, "exec", dont_inherit=True)
    return [code for code in _flow.nested(whole) if code.co_name == name]


def make_function(module: str, name: str, place: int) -> types.FunctionType:
    """The function at this place among the module's functions of this name."""
    code = _codes(module, name)[place]
    cells = tuple(types.CellType() for _ in code.co_freevars)
    return types.FunctionType(code, vars(importlib.import_module(module)), closure=cells)


def fill_function(function: types.FunctionType, state: list[Any]) -> None:
    contents, function.__defaults__, function.__kwdefaults__, function.__dict__ = state
    for cell, each in zip(function.__closure__ or (), contents):
        cell.cell_contents = each


def weak_reference(target: Any) -> Any:
    return weakref.ref(set() if target is None else target)


def keep() -> Marker:
    return Marker.KEEP


def _shares_a_loop_variable(code: types.CodeType) -> bool:
    """A copy of such a closure would not see the variable's later values."""
    frame: types.FrameType | None = sys._getframe()
    while frame is not None:
        if code in frame.f_code.co_consts:
            return not _flow.analyse(frame.f_code, frame.f_lasti).assigned.isdisjoint(code.co_freevars)
        frame = frame.f_back
    return False


def _reduce_function(function: types.FunctionType) -> Any:
    code, module = function.__code__, function.__globals__["__name__"]
    if _shares_a_loop_variable(code):
        raise TypeError
    places = [place for place, each in enumerate(_codes(module, code.co_name)) if each == code]
    contents = [cell.cell_contents for cell in function.__closure__ or ()]
    state = [contents, function.__defaults__, function.__kwdefaults__, vars(function)]
    return make_function, (module, code.co_name, places[0]), state, None, None, fill_function


def reduce(value: Any) -> Any:
    """As `__reduce_ex__`, but for more kinds of object. Raises if the value cannot be saved."""
    cls = type(value)
    if isinstance(value, (type, types.FunctionType)):
        if locate(value.__module__, value.__qualname__) is value or value is type(None):
            return NotImplemented
        if isinstance(value, type):
            return find_class, (value.__module__, value.__qualname__)
        return _reduce_function(value)
    if isinstance(value, types.ModuleType):
        return importlib.import_module, (value.__name__,)
    if cls is weakref.ref:
        return weak_reference, (value(),)
    if cls in _LOCKS:
        return _LOCKS[cls], ()
    if cls in copyreg.dispatch_table:
        return NotImplemented
    # A function that training makes may hold a logger or a context such as no_grad(), and those can be pickled.
    picklable = isinstance(value, logging.Logger) or cls.__module__.startswith(
        ("torch.autograd.grad_mode", "torch.amp")
    )
    if _kinds.kind_of(value) is Kind.FIXTURE and not picklable:
        return keep, ()
    if _kinds.is_other_process(cls) or _sharding.is_distributed(value):
        raise TypeError
    return value.__reduce_ex__(_PROTOCOL)


def can_save(value: Any) -> bool:
    try:
        reduce(value)
    except Exception:
        return False
    return True


class _Output(io.BytesIO):
    def __init__(self, limit: float) -> None:
        super().__init__()
        self.limit = limit

    def write(self, data: Any, /) -> int:
        if self.tell() + len(data) > self.limit:
            raise TooLargeError
        return super().write(data)


class Encoder(pickle.Pickler):
    """`refer` gives the list that stands for a node, and None for any other object.

    An array that is no node is written with its bytes. More than `limit` bytes raise TooLargeError.
    """

    def __init__(self, refer: Callable[[Any], list[Any] | None], limit: float = float("inf")) -> None:
        self.file = _Output(limit)
        super().__init__(self.file, _PROTOCOL)
        self.unsaved: list[Any] = []  # The objects that were left out, because they cannot be pickled.
        self._refer = refer
        self._references: dict[int, tuple[Any, list[Any]]] = {}  # With the object, so that no id is used twice.
        self._canonical: dict[Any, Any] = {}

    def persistent_id(self, value: Any) -> Any:
        # Pickle writes a second mention of an object differently from an equal object. Which constants
        # are one object changes with a resume, so equal ones are made one here.
        cls = type(value)
        if cls is str or cls is bytes:
            return self._canonical.setdefault((cls, value), _folder.hide(value) if cls is str else value)
        if cls in SCALARS:
            return None
        if (cls is tuple and all(type(each) in SCALARS for each in value)) or _is_dtype(value):
            return self._canonical.setdefault((cls, repr(value)), value)
        if id(value) not in self._references:
            reference = self._refer(value)
            if reference is None:
                if not _arrays.is_array(value) or _sharding.is_distributed(value):
                    return None
                if _arrays.size(value) > self.file.limit:
                    raise TooLargeError
                reference = [None, _arrays.describe(value), b"".join(map(bytes, _arrays.pieces(value)))]
            self._references[id(value)] = (value, reference)
        return self._references[id(value)][1]

    def reducer_override(self, value: Any) -> Any:
        try:
            return reduce(value)
        except Exception:
            self.unsaved.append(value)
            return keep, ()


def _is_dtype(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "dtype", ()))


class Decoder(pickle.Unpickler):
    """`resolve` is given the items of a list that the encoder's `refer` returned."""

    def __init__(self, data: Any, resolve: Callable[..., Any]) -> None:
        super().__init__(io.BytesIO(data))
        self._resolve = resolve
        self._rebuilt: dict[int, tuple[Any, Any]] = {}

    def persistent_load(self, reference: Any) -> Any:
        if type(reference) is not list:
            return _folder.reveal(reference) if type(reference) is str else reference
        if reference[0] is not None:
            return self._resolve(*reference)
        if id(reference) not in self._rebuilt:
            self._rebuilt[id(reference)] = (reference, _arrays.rebuild(reference[1], io.BytesIO(reference[2]).readinto))
        return self._rebuilt[id(reference)][1]
