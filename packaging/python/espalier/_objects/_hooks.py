"""Calls the client when a library is imported, or when one of its functions is called."""

from __future__ import annotations

import functools
import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_waiting: dict[str, list[Callable[[Any], Any]]] = {}


class _Finder:
    """It finds nothing itself."""

    def __init__(self) -> None:
        self._asking: set[str] = set()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in _waiting or name in self._asking:
            return None
        self._asking.add(name)
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._asking.remove(name)
        loader: Any = spec and spec.loader
        if loader is None:
            return None
        execute = loader.exec_module

        def execute_and_tell(module: ModuleType) -> None:
            execute(module)
            for function in _waiting.pop(module.__name__, ()):
                function(module)

        loader.exec_module = execute_and_tell
        return spec


_finder = _Finder()


def after_import(name: str, function: Callable[[Any], Any]) -> None:
    """Calls `function` with the module: now if it has been imported, and else as soon as it is."""
    if name in sys.modules:
        function(sys.modules[name])
        return
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
    _waiting.setdefault(name, []).append(function)


def wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> bool:
    """Has `wrapper` called in place of the owner's function, with that function before its arguments.

    False if the owner has no such function. Wrapping it again with the same wrapper changes nothing.
    """
    original = getattr(owner, name, None)
    if original is None:
        return False
    if wrapper not in getattr(original, "_espalier_wrappers", ()):

        @functools.wraps(original)
        def wrapped(*arguments: Any, **named: Any) -> Any:
            return wrapper(original, *arguments, **named)

        vars(wrapped)["_espalier_wrappers"] = (*getattr(original, "_espalier_wrappers", ()), wrapper)
        setattr(owner, name, wrapped)
    return True
