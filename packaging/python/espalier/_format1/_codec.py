"""Pickling with the arrays taken out, and with equal states giving equal bytes."""

from __future__ import annotations

import io
import pickle
import sys
from collections.abc import Callable, Container
from typing import Any

from .._checkpoint import Reader
from .._objects import _arrays
from ._objects import SCALARS, walk

_PROTOCOL = 4
_LARGEST_UNNAMED = 4096


class Encoder(pickle.Pickler):
    """`anchor` gives the path of an object that is restored in place, and None for any other."""

    def __init__(self, root: str, anchor: Callable[[Any], str | None]) -> None:
        self.file = io.BytesIO()
        super().__init__(self.file, _PROTOCOL)
        self.arrays: dict[str, Any] = {}  # By path.
        self._root = root
        self._anchor = anchor
        self._paths: dict[int, str] = {}
        self._seen: set[int] = set()
        self._alive: list[Any] = []  # So that no id is used twice.
        self._references: dict[int, list[Any]] = {}
        self._canonical: dict[Any, Any] = {}

    def add(self, path: str, value: Any, *more: Any) -> None:
        """Writes `value` and `more` as one record. The arrays in `value` are named from `path`."""
        self._alive.append(value)
        for inner, each in walk(path, value, self._seen):
            self._paths[id(each)] = inner
            self._alive.append(each)
        self.dump([path, value, *more])

    def persistent_id(self, value: Any) -> Any:
        # Pickle writes a second mention of an object differently from an equal object. Which constants
        # are one object changes with a resume, so equal ones are made one here.
        kind = type(value)
        if kind is str or kind is bytes:
            return self._canonical.setdefault((kind, value), value)
        if kind in SCALARS:
            return None
        if (kind is tuple and all(type(each) in SCALARS for each in value)) or _is_dtype(value):
            return self._canonical.setdefault((kind, repr(value)), value)
        if id(value) not in self._references:
            path = self._anchor(value)
            if path is None and not _arrays.is_array(value):
                return None
            self._references[id(value)] = [path] if path is not None else self._array(value)
            self._alive.append(value)
        return self._references[id(value)]

    def _array(self, value: Any) -> list[Any]:
        path = self._paths.get(id(value))
        if path is None and _arrays.size(value) <= _LARGEST_UNNAMED:
            return [_arrays.describe(value), b"".join(bytes(piece) for piece in _arrays.pieces(value))]
        path = (path or self._root).encode(errors="backslashreplace").decode()
        if path in self.arrays:
            path += f"#{len(self.arrays)}"
        self.arrays[path] = value
        return [_arrays.describe(value), path]


def _is_dtype(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "dtype", ()))


class Decoder(pickle.Unpickler):
    """`read` opens an array by its path. `revise` may replace an array once it is rebuilt."""

    def __init__(
        self, data: Any, read: Callable[[str], Reader], anchor: Callable[[str], Any], revise: Callable[[str, Any], Any]
    ) -> None:
        super().__init__(io.BytesIO(data))
        self._read = read
        self._anchor = anchor
        self._revise = revise
        self._on_host: Container[str] = ()
        self._host_paths_of: Callable[[str], Container[str]] | None = None  # Until a record has given its path.
        self._rebuilt: dict[int, tuple[Any, Any]] = {}

    def load_record(self, host_paths_of: Callable[[str], Container[str]]) -> Any:
        """An anchor's record. Given its path, `host_paths_of` names the tensors in it that are to go to no GPU."""
        self._host_paths_of = host_paths_of
        try:
            return self.load()
        finally:
            self._host_paths_of, self._on_host = None, ()

    def persistent_load(self, reference: Any) -> Any:
        if self._host_paths_of is not None:
            # A record begins with its path, and each text passes through here.
            self._on_host, self._host_paths_of = self._host_paths_of(reference), None
        if type(reference) is not list:
            return reference
        if len(reference) == 1:
            return self._anchor(reference[0])
        if id(reference) not in self._rebuilt:
            description, data = reference
            if isinstance(data, str):
                array = self._revise(data, _arrays.rebuild(description, self._read(data), data in self._on_host))
            else:
                array = _arrays.rebuild(description, io.BytesIO(data).readinto)
            self._rebuilt[id(reference)] = (reference, array)
        return self._rebuilt[id(reference)][1]
