"""Finds all that the training loop can read without having assigned it in the same iteration, and signs it.

The search begins with the variables of the running functions. It goes on through the objects that those hold, and
through the global and enclosed variables that the user's functions and classes read.
"""

from __future__ import annotations

import ctypes
import functools
import gc
import inspect
import itertools
import sys
import types
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .._objects import _exclusions, _flow, _kinds, _origins, _torch
from .._objects._exclusions import Exclusions
from .._objects._signatures import Place, Signer, label

MISSING: Any = object()
_MOST_CACHED = 64


class Site(NamedTuple):
    """Where a running function of the user's stands."""

    frame: types.FrameType
    offset: int
    line: int
    at_boundary: bool  # Whether this is the call that asks if training goes on.


def sites(frame: types.FrameType | None) -> list[Site]:
    """The user's running functions, from the innermost outwards."""
    found: list[Site] = []
    while frame is not None:
        if _kinds.is_users_file(frame.f_code.co_filename):
            in_loop = not found or _flow.is_in_for_statement(frame.f_code, frame.f_lasti)
            found.append(Site(frame, frame.f_lasti, frame.f_lineno, in_loop))
        frame = frame.f_back
    return found


class Variable(NamedTuple):
    value: Any
    put: Callable[[Any], Any]
    in_scope: bool  # Whether the loop's own code can name it.
    module: str
    needed: bool = True  # False if it is read only where a `for` loop before has had no iteration.
    get: Callable[[], Any] | None = None  # Reads its present value. A running function's own variable has none.


def put_local(frame: types.FrameType, name: str, value: Any) -> None:
    frame.f_locals[name] = value
    if sys.version_info < (3, 13):
        ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(frame), ctypes.c_int(0))


def _locals(frame: types.FrameType) -> dict[str, Any]:
    if not frame.f_code.co_flags & inspect.CO_OPTIMIZED:
        return {}
    found = dict(frame.f_locals)
    if sys.version_info < (3, 13):
        # The frame's own copy would keep this iteration's tensors alive.
        frame.f_locals.clear()
    return found


def _contents(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return MISSING


def _cached_results(function: Any) -> list[tuple[Any, Any]]:
    """The keys and the results in a `functools.lru_cache`, which only the garbage collector shows."""
    held = gc.get_referents(function)
    cache = next(each for each in held if type(each) is dict and each is not function.__dict__)
    if function.cache_info().maxsize is None:
        return list(itertools.islice(cache.items(), _MOST_CACHED))
    # A bounded cache lists each key and its result before all else, between the classes of its links.
    listed = [each for each in held if not isinstance(each, type)][: 2 * min(len(cache), _MOST_CACHED)]
    return list(zip(listed[::2], listed[1::2]))


class Survey:
    """`tracked` gives the path of an object that is saved, and `held_by` what such an object leads to.

    The variables in `late` did not exist when the loop began. They are listed, but not signed.
    """

    def __init__(
        self,
        stack: list[Site],
        exclusions: Exclusions,
        tracked: Callable[[Any], str | None],
        held_by: Callable[[Any], Iterable[Any]],
        late: Iterable[str],
    ) -> None:
        self.signer = Signer(exclusions, self._tracked, self._on_code)
        self.variables: dict[str, Variable] = {}
        self.mentions: set[str] = set()
        self.modules: set[str] = set()  # The user's modules whose code the loop may run.
        self.reassigned: set[str] = set()  # The variables to which the running functions assign.
        self.loop_variables: set[str] = set()  # Those of the `for` loops around the boundary.
        self.stack = stack
        self._exclusions = exclusions
        self._path_of = tracked
        self._held_by = held_by
        self._late = set(late)
        self._code: deque[tuple[Place, Any]] = deque()
        self._followed: dict[int, list[frozenset[str]]] = {}
        self._alive: list[Any] = []
        self._assigned = frozenset[str]()  # What the loop has assigned by the time it reads the present variable.
        self._locals = [_locals(site.frame) for site in stack]
        for name, value in _torch.switches().items():
            self.signer.note(Place(name, name), repr(value))
        for site, own in zip(stack, self._locals):
            namespace = site.frame.f_globals
            for name in _origins.clocks(namespace.get("__name__", "")):
                value = own.get(name, namespace.get(name))
                if type(value) not in _kinds.SCALARS and _exclusions.could_be_clock(value):
                    self.signer.clocks.add(id(value))
        for depth in range(len(stack)):
            self._frame(depth)

    def add(self, name: str, value: Any) -> None:
        """Signs a value that no variable need lead to."""
        self._assigned = frozenset()
        self.signer.add(Place(name, name), value)
        self._follow_code()

    def _frame(self, depth: int) -> None:
        frame, offset, _, at_boundary = self.stack[depth]
        code = frame.f_code
        self._mention(code, frame.f_globals)
        flow = _flow.analyse(code, offset, at_boundary)
        self.reassigned |= flow.assigned
        needed = _flow.analyse(code, offset, at_boundary, True).carried()
        targets = _flow.loop_targets(code, offset)
        self.loop_variables.update(targets, (f"{name} (in {code.co_name})" for name in targets))
        for name in flow.carried():
            self._assigned = flow.reads[name] if depth == 0 else frozenset()
            if _flow.is_local(code, name) or name in code.co_freevars:
                put = functools.partial(put_local, frame, name)
                path = name if depth == 0 else f"{name} (in {code.co_name})"
                variable = Variable(
                    self._locals[depth].get(name, MISSING),
                    put,
                    depth == 0,
                    frame.f_globals.get("__name__", ""),
                    name in needed,
                )
                self._variable(path, name, variable)
            else:
                self._global(frame.f_globals, name, name in needed)
            self._follow_code()

    def _mention(self, code: types.CodeType, namespace: dict[str, Any]) -> None:
        self.modules.add(namespace.get("__name__", ""))
        self.mentions |= _flow.mentions(code)
        # A function may import one of the user's modules, to which no variable then leads.
        for name in sorted(_flow.mentions(code)):
            if _kinds.is_users_module(sys.modules.get(name)) and code.co_flags & inspect.CO_OPTIMIZED:
                self._on_code(Place(name, name), sys.modules[name])
        # Where files are read at chosen places, their positions carry nothing over.
        self.signer.reads_files = "seek" not in self.mentions

    def _global(self, namespace: dict[str, Any], name: str, needed: bool = True) -> None:
        own = namespace is self.stack[0].frame.f_globals if self.stack else namespace.get("__name__") == "__main__"
        if name in namespace or not hasattr(sys.modules["builtins"], name):
            path = name if own else f"{namespace.get('__name__')}.{name}"
            path += " (global)" if own and self._locals and name in self._locals[0] else ""
            put = functools.partial(namespace.__setitem__, name)
            get = functools.partial(namespace.get, name)
            self._variable(
                path, name, Variable(namespace.get(name, MISSING), put, own, namespace.get("__name__", ""), needed, get)
            )

    def _variable(self, path: str, name: str, variable: Variable) -> None:
        value = variable.value
        if path in self.variables:
            if variable.needed:
                self.variables[path] = self.variables[path]._replace(needed=True)
            if value is not MISSING and (self._path_of(value) is not None or _kinds.kind_of(value) is _kinds.Kind.CODE):
                self._on_code(Place(path, path), value)
            return
        self.variables[path] = variable
        is_clock = name in _origins.clocks(variable.module) and _exclusions.could_be_clock(value)
        if value is not MISSING and path not in self._late and not is_clock and not self._exclusions.ignores(name):
            self.signer.add(Place(path, path, variable.put), value)

    def _tracked(self, value: Any) -> str | None:
        path = self._path_of(value)
        if path is not None:
            self._on_code(Place(path, path), value)
        return path

    def _on_code(self, place: Place, value: Any) -> None:
        earlier = self._followed.setdefault(id(value), [])
        if not any(each <= self._assigned for each in earlier):
            earlier.append(self._assigned)
            self._alive.append(value)
            self._code.append((place, value))

    def _follow_code(self) -> None:
        while self._code:
            place, value = self._code.popleft()
            if self._path_of(value) is not None and _kinds.kind_of(value) is not _kinds.Kind.CODE:
                for each in self._held_by(value):
                    self._on_code(place, each)
            elif isinstance(value, types.FrameType):
                self._reads(value.f_code, value.f_globals, {}, place)
            elif isinstance(value, types.FunctionType):
                self._function(place, value)
            elif isinstance(value, type):
                self._class(value)
            elif isinstance(value, types.ModuleType):
                for name in sorted(self.mentions & vars(value).keys()) if _kinds.is_users_module(value) else ():
                    self._global(vars(value), name)
            else:
                if type(value).__name__ == "_lru_cache_wrapper":
                    self._cache(place, value)
                for name in ("__func__", "__self__", "func", "args", "keywords", "__wrapped__"):
                    if (inner := getattr(value, name, None)) is not None:
                        self.signer.add(place.at(name.strip("_")), inner)

    def _cache(self, place: Place, function: Any) -> None:
        if _kinds.is_users_module(sys.modules.get(function.__module__)):
            drawn = getattr(function, "__name__", "") + "()" in _origins.draws(function.__module__)
            for position, (key, each) in enumerate(_cached_results(function)):
                # Before Python 3.14, a key of several arguments is a list.
                whole = tuple(key) if isinstance(key, list) else key
                drawn = drawn or (position == 0 and self._reads_weights(function.__wrapped__, whole))
                self.signer.visit_cached(place.at(label(whole, position)), each, drawn)

    def _reads_weights(self, function: Any, key: Any) -> bool:
        """Whether a function uses a tracked model, which it has as a variable or as one of the arguments in `key`."""
        if not isinstance(function, types.FunctionType):
            return False
        code, mentions = function.__code__, _flow.mentions(function.__code__)
        outer = function.__globals__ | dict(zip(code.co_freevars, map(_contents, function.__closure__ or ())))
        used = [outer.get(name) for name in _flow.outer_reads(code)]
        for each in filter(_torch.is_module, key if isinstance(key, tuple) else [key]):
            parts = {*each._modules, *each._parameters, "forward"}
            used += [each] if parts & mentions or code.co_varnames[:1] != ("self",) else []
        models = (each for each in used if _torch.is_module(each) or _torch.is_parameter(each))
        return any(self._path_of(each) is not None for each in models)

    def _function(self, place: Place, function: types.FunctionType) -> None:
        code = function.__code__
        cells = dict(zip(code.co_freevars, function.__closure__ or ()))
        if not _kinds.is_users_file(code.co_filename):
            # A library's decorator holds the user's function.
            for each in [*map(_contents, cells.values()), getattr(function, "__wrapped__", None)]:
                if isinstance(each, types.FunctionType):
                    self._on_code(place, each)
            return
        own = Place(function.__name__, function.__name__) if place.path != place.variable else place
        self._reads(code, function.__globals__, cells, own)
        for key, each in [
            *enumerate(function.__defaults__ or ()),
            *((function.__kwdefaults__ or {}) | vars(function)).items(),
        ]:
            self.signer.add(own.at(key), each)

    def _reads(self, code: types.CodeType, namespace: dict[str, Any], cells: dict[str, Any], place: Place) -> None:
        if not _kinds.is_users_file(code.co_filename):
            return
        self._mention(code, namespace)
        loop = self.stack[0].frame if self.stack else None
        for name in _flow.outer_reads(code):
            if name in cells:
                value = _contents(cells[name])
                shared = (
                    loop is not None and name in loop.f_code.co_cellvars and self._locals[0].get(name, MISSING) is value
                )
                if not (shared and name in self._assigned):
                    put = functools.partial(setattr, cells[name], "cell_contents")
                    self._variable(
                        name if shared else f"{place.path}.{name}",
                        name,
                        Variable(
                            value,
                            put,
                            shared,
                            namespace.get("__name__", ""),
                            get=functools.partial(_contents, cells[name]),
                        ),
                    )
            elif name not in code.co_freevars:
                own = loop is not None and namespace is loop.f_globals and not _flow.is_local(loop.f_code, name)
                if not (own and name in self._assigned):
                    self._global(namespace, name)

    def _class(self, cls: type) -> None:
        for base in filter(_kinds.is_users_class, cls.__mro__):
            clocks = _origins.clock_attributes(base)
            for name, each in list(vars(base).items()):
                place = Place(
                    f"{base.__name__}.{name}", f"{base.__name__}.{name}", functools.partial(setattr, base, name)
                )
                function = getattr(each, "__func__", None) or getattr(each, "fget", None) or each
                function = function.func if isinstance(function, functools.cached_property) else function
                if isinstance(function, types.FunctionType) or hasattr(type(function), "cache_info"):
                    self._on_code(place, function)
                elif not name.startswith(("__", "_abc")) and name not in clocks and not hasattr(type(each), "__get__"):
                    self.signer.add(place, each)
