"""Cheap signatures of what is not saved, by path. Two of them differ if the thing has changed."""

from __future__ import annotations

import functools
import gc
import inspect
import io
import itertools
import marshal
import operator
import os
import pickle
import sys
import types
import zlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from . import _arrays, _exclusions, _flow, _kinds, _origins, _torch
from ._exclusions import Exclusions
from ._kinds import SCALARS, Kind

_DEEPEST = 14
_MOST_OBJECTS = 50_000  # For each variable.
_SAMPLED = 256
# These attributes of PyTorch's objects only decide whether to warn.
_BOOKKEEPING = ("_opt_called", "_warned_capturable_if_run_uncaptured", "_zero_grad_profile_name")


class _Checksum:
    def __init__(self) -> None:
        self.value = 0

    def write(self, data: Any) -> None:
        self.value = zlib.crc32(
            memoryview(data).cast("B") if not isinstance(data, pickle.PickleBuffer) else data.raw(), self.value
        )


def of_value(value: Any) -> int | None:
    """A hash of the value's pickle. None if it has none."""
    checksum = _Checksum()
    pickler = pickle.Pickler(checksum, 5)
    pickler.fast = True  # With a memo, the bytes would depend on which equal objects are the same object.
    try:
        pickler.dump(value)
    except Exception:
        return None
    return checksum.value


class Place(NamedTuple):
    """Where a value was found."""

    path: str
    variable: str  # The script's variable through which it was reached.
    put: Callable[[Any], Any] | None = None  # Replaces the value there, if that can be done.

    def at(self, key: Any, put: Callable[[Any], Any] | None = None) -> Place:
        return Place(f"{self.path}.{key}", self.variable, put)


class Signer:
    """Walks values, and notes a signature for each number, array and generator in them.

    `tracked` has the ids of the objects that are saved anyway. `on_code` is told of each function, class and module.
    """

    def __init__(
        self, exclusions: Exclusions, tracked: Callable[[Any], str | None], on_code: Callable[[Place, Any], None]
    ) -> None:
        self.signatures: dict[str, Any] = {}
        self.places: dict[str, Place] = {}
        self.optimizers: list[tuple[Place, Any]] = []
        self.schedulers: list[tuple[Place, Any]] = []
        self.cached: set[str] = set()  # The paths within caches, which a new process fills again by itself.
        self.clocks: set[int] = set()  # The ids of the objects that are known to hold only times.
        self.reads_files = True
        self._exclusions = exclusions
        self._tracked = tracked
        self._on_code = on_code
        self._seen: dict[int, tuple[str, Any]] = {}
        self._room = _MOST_OBJECTS

    def close(self) -> None:
        """Ends the walk. The two functions refer back to this object, which would keep all that it has seen alive."""
        del self._tracked, self._on_code

    def note(self, place: Place, signature: Any) -> None:
        self.signatures[place.path] = signature
        self.places[place.path] = place

    def add(self, place: Place, value: Any) -> None:
        self._room = _MOST_OBJECTS
        self.visit(place, value)

    def visit_cached(self, place: Place, value: Any, drawn: bool, depth: int = 0) -> None:
        """What a cache holds is state if it is random. Otherwise it becomes state only once it changes."""
        kind, before, seen = _kinds.kind_of(value), len(self.signatures), len(self._seen)
        if drawn or kind is Kind.GENERATOR or isinstance(value, Iterator):
            self.visit(place, value, depth)
        elif kind in (Kind.OBJECT, Kind.MAPPING, Kind.SEQUENCE):
            self.visit(place, value, depth)
            self.cached.update(itertools.islice(reversed(self.signatures), len(self.signatures) - before))
            # A variable that holds the same object must be signed as it is when the cache is empty.
            while len(self._seen) > seen:
                self._seen.popitem()

    def visit(self, place: Place, value: Any, depth: int = 0) -> None:
        if self._exclusions.ignores(place.path) or id(value) in self.clocks:
            return
        if type(value) in SCALARS:
            long = isinstance(value, (str, bytes)) and len(value) > 100
            # Some libraries note the process in which they have made a generator.
            value = "this process" if place.path.endswith("pid") and value == os.getpid() else value
            self.note(place, f"text {zlib.crc32(marshal.dumps(value, 2))}" if long else value)
            return
        value = _kinds.unwrapped(value)
        kind = _kinds.searched_as(value)
        self._room -= 1
        if kind is Kind.CODE:
            if isinstance(value, types.FunctionType):
                self.note(place, ("function", value.__code__.co_name, zlib.crc32(value.__code__.co_code)))
            self._on_code(place, value)
        elif (path := self._tracked(value)) is not None:
            self.note(place, ("tracked", path))
        elif kind is Kind.FIXTURE:
            self._file(place, value)
        elif id(value) in self._seen and kind is not Kind.VALUE and not _arrays.is_jax(value):
            self.note(place, ("same as", self._seen[id(value)][0]))
        elif depth < _DEEPEST and self._room > 0:
            self._seen[id(value)] = place.path, value
            try:
                self._enter(place, kind, value, depth + 1)
            except Exception as error:
                # An object that cannot be read, or that another thread is changing, must not fail the run.
                self.note(place, ("unreadable", type(error).__name__))

    def _enter(self, place: Place, kind: Kind, value: Any, depth: int) -> None:
        if kind is Kind.ARRAY:
            self.note(place, _of_array(value))
        elif kind is Kind.GENERATOR:
            self.note(place, ("generator", of_value(_kinds.entries(kind, value))))
        elif kind is Kind.OBJECT or (isinstance(value, Iterator) and _kinds.attributes(value)):
            self._object(place, value, depth)
        elif kind is Kind.MAPPING:
            self._mapping(place, value, depth)
        elif kind is Kind.SEQUENCE or isinstance(value, tuple):
            self._sequence(place, value, depth)
        elif isinstance(value, types.GeneratorType):
            self._generator(place, value, depth)
        elif isinstance(value, Iterator):
            self._iterator(place, value, depth)
        elif not _is_time_or_path(value):
            hashed = of_value(value)
            self.note(place, (type(value).__name__, hashed))
            if hashed is None:
                self._object(place, value, depth)

    def _file(self, place: Place, value: Any) -> None:
        """A file that is only read, and from end to end, is data. Its position is then state."""
        if (
            self.reads_files
            and isinstance(value, io.IOBase)
            and not value.closed
            and value.readable()
            and not value.writable()
        ):
            try:
                self.note(place, ("position", value.tell()))
            except OSError:
                self.note(place, ("position", "unknown"))

    def _object(self, place: Place, value: Any, depth: int) -> None:
        cls = type(value)
        users = _kinds.is_users_class(cls)
        if _exclusions.is_timer(value):
            return
        if users:
            self._on_code(place, cls)
        if _torch.is_optimizer(value):
            self.optimizers.append((place, value))
        elif _torch.is_scheduler(value):
            self.schedulers.append((place, value))
        self._exclusions.meet(cls)
        clocks = self._exclusions.clock_names(Kind.OBJECT, value)
        within_module = _torch.is_module(value)
        for name, each in _kinds.attributes(value).items():
            if name in clocks and _exclusions.could_be_clock(each):
                continue
            if _is_cache(cls, name, users):
                if users or _kinds.kind_of(each) is Kind.GENERATOR:
                    drawn = users and name + "()" in _origins.draws(cls.__module__)
                    self.visit_cached(place.at(name), each, drawn, depth)
            elif within_module and type(each) not in SCALARS and name[0] == "_" and isinstance(each, (dict, set)):
                if name in ("_parameters", "_buffers", "_modules"):
                    self._mapping(place, each, depth - 1)
                elif each:
                    self.note(place.at(name), ("length", len(each)))
            else:
                self.visit(place.at(name, functools.partial(object.__setattr__, value, name)), each, depth)

    def _mapping(self, place: Place, value: Any, depth: int) -> None:
        if len(value) > _SAMPLED * 4:
            self._long(place, value.items(), depth)
            return
        clocks = self._exclusions.clock_names(Kind.MAPPING, value)
        for position, (key, each) in enumerate(list(value.items())):
            if not (key in clocks and _exclusions.could_be_clock(each)):
                self.visit(place.at(label(key, position), functools.partial(value.__setitem__, key)), each, depth)

    def _sequence(self, place: Place, value: Any, depth: int) -> None:
        if len(value) > _SAMPLED:
            self._long(place, value, depth)
            return
        self.note(place, ("length", len(value)))
        for position, each in enumerate(sorted(value, key=repr) if isinstance(value, set) else list(value)):
            put = functools.partial(value.__setitem__, position) if type(value) is list else None
            self.visit(place.at(position, put), each, depth)

    def _long(self, place: Place, items: Any, depth: int) -> None:
        """Plain values are all hashed. Of other objects, an even sample and the last are looked into."""
        checksum, remaining = 0, iter(items)
        try:
            while chunk := list(itertools.islice(remaining, _SAMPLED)):
                checksum = zlib.crc32(marshal.dumps(chunk, 2), checksum)
        except ValueError:
            listed = list(items)
            for position in [*range(0, len(listed), len(listed) // _SAMPLED + 1), len(listed) - 1]:
                self.visit(place.at(position), listed[position], depth)
        self.note(place, ("length", len(items), checksum))

    def _generator(self, place: Place, value: Any, depth: int) -> None:
        frame, code = value.gi_frame, value.gi_code
        if code.co_filename.startswith(_kinds.CLIENT):
            return
        if frame is None:
            self.note(place, ("iterator", "exhausted"))
            return
        self.note(place, ("iterator", frame.f_lasti if _flow.count_yields(code) > 1 else None))
        variables = dict(frame.f_locals)
        clocks = _origins.clocks(frame.f_globals.get("__name__", ""))
        for name in _flow.analyse(code, max(frame.f_lasti, 0)).carried():
            if name in variables and name not in clocks:
                self.visit(place.at(name), variables[name], depth)
        self._on_code(place, frame)
        # The iterators of its `for` loops have no names.
        named = set(map(id, variables.values()))
        held = gc.get_referents(value) + (gc.get_referents(frame) if sys.version_info < (3, 11) else [])
        for position, each in enumerate(each for each in held if isinstance(each, Iterator) and id(each) not in named):
            self.visit(place.at(f"#{position}"), each, depth)

    def _iterator(self, place: Place, value: Any, depth: int) -> None:
        counted = value.__reduce__()[1][1] if type(value) is enumerate else getattr(value, "line_num", None)
        self.note(
            place, ("iterator", repr(value) if type(value) is itertools.count else counted, operator.length_hint(value))
        )
        for position, each in enumerate(gc.get_referents(value)):
            # Some keep their last result in a tuple, to use it again. Others keep their sources in one.
            sources = [inner for inner in each if isinstance(inner, Iterator)] if type(each) is tuple else each
            self.visit(place.at(f"#{position}"), sources, depth)


def _of_array(value: Any) -> tuple[Any, ...]:
    if _arrays.is_uninitialized(value):
        return ("lazy",)
    dense = (
        value.detach()._values()
        if getattr(value, "is_sparse", False)
        else value.values()
        if _arrays.is_sparse(value)
        else value
    )
    if _arrays.is_jax(value) and value.is_deleted():
        return ("deleted",)
    return _arrays.layout(value), _arrays.checksum(dense), getattr(value, "requires_grad", False) and value.is_leaf


def label(key: Any, position: int) -> Any:
    """Stands for a key in a path."""
    return key if type(key) in (str, int) else repr(key) if _is_literal(key) else f"#{position}"


def _is_literal(key: Any) -> bool:
    return type(key) in SCALARS or (type(key) is tuple and all(map(_is_literal, key)))


def _is_time_or_path(value: Any) -> bool:
    return type(value).__module__ == "datetime" or type(value).__name__ in ("struct_time", "PosixPath")


@_kinds.cached
def _is_cache(cls: type, name: str, users: bool) -> bool:
    """A cached property hides its class's descriptor. A library's cache is also known by its name."""
    # A stream of Hugging Face's keeps the place at which its first epoch ended, and never reads it.
    if name == "_state_dict" and cls.__module__.startswith("datasets."):
        return True
    descriptor = inspect.getattr_static(cls, name, None)
    lazy = hasattr(type(descriptor), "__get__") and not hasattr(type(descriptor), "__set__")
    return (lazy and not callable(descriptor)) or (not users and ("cache" in name.lower() or name in _BOOKKEEPING))
