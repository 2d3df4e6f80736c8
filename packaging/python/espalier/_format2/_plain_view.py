"""A checkpoint's graph as plain dicts, lists and arrays, for a reader who does not have the script's classes."""

from __future__ import annotations

from typing import Any, NamedTuple

from .._checkpoint import NOTES, Saved
from .._objects import _arrays
from . import _array_store, _state
from ._codec import Decoder, Marker
from ._graph import WRAPPER, Row

_SEQUENCES = ("list", "deque", "set")
_CODE = ("function", "method", "partial", "type", "module")


class _Reference(NamedTuple):
    path: str


class _Absent:
    """Stands for an object or a function that only the script has."""

    def __init__(self, *_: Any) -> None:
        pass

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state if isinstance(state, dict) else {"state": state})


class _TolerantDecoder(Decoder):
    def find_class(self, module: str, name: str) -> Any:
        if module.endswith("._codec") and name != "Marker":
            return {"find_class": lambda *_: _Absent, "fill_function": lambda *_: None}.get(
                name, lambda *_: Marker.KEEP
            )
        try:
            return super().find_class(module, name)
        except (AttributeError, ImportError):
            return type(name, (_Absent,), {})


class PlainView:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self._table = {
            path: Row(*row) for path, row in _state.unpack(_state.unpack(saved.arrays[NOTES])["table"]).items()
        }
        self._records: dict[str, tuple[Any, Any]] = {}
        self._read: set[str] = set()
        self._classes: dict[str, str] = {path: row.cls[1] for path, row in self._table.items()}
        self._made: dict[str, Any] = {}

    def tracked(self, name: str) -> Any:
        return self._plain(self._entries("#" + name).get(name))

    def _refer(self, path: str, *recipe: Any) -> _Reference:
        if recipe:
            self._classes[path] = recipe[0].__name__
        return _Reference(path.partition(WRAPPER)[0])

    def _record(self, path: str) -> tuple[Any, Any]:
        """A node's entries, and what its own `state_dict` returned."""
        for name in self._saved.index["names"].keys() - self._read:
            if path.lstrip("#").startswith(name):
                self._read.add(name)
                count = self._saved.index["names"][name]
                decoder = _TolerantDecoder(self._saved.arrays["objects/" + name] if count else b"", self._refer)
                self._records |= {
                    each: (entries, state) for each, entries, state in (decoder.load() for _ in range(count))
                }
        if path in self._records:
            return self._records[path]
        built = (self._table[path].entries if path in self._table else None) or {}
        return {
            key: _Reference(each[0])
            if type(each) is list
            else Marker.KEEP
            if each is ... or type(each) is set
            else each
            for key, each in built.items()
        }, None

    def _entries(self, node: Any) -> dict[Any, Any]:
        entries = self._record(node.path if isinstance(node, _Reference) else node)[0]
        if not isinstance(entries, dict):
            sequence = self._classes.get(getattr(node, "path", node)) in (*_SEQUENCES, "bytearray")
            return dict(enumerate(entries) if sequence else entries)
        return {key: each for key, each in entries.items() if not self._is_left_out(each)}

    def _is_left_out(self, value: Any) -> bool:
        return isinstance(value, Marker) or (isinstance(value, _Reference) and self._classes.get(value.path) in _CODE)

    def _plain(self, value: Any) -> Any:
        if isinstance(value, _Reference):
            return self._made[value.path] if value.path in self._made else self._node(value.path)
        if isinstance(value, tuple):
            return getattr(value, "_make", tuple)(map(self._plain, value))
        if isinstance(value, (dict, _Absent)):
            return {key: self._plain(each) for key, each in (value if isinstance(value, dict) else vars(value)).items()}
        return list(map(self._plain, value)) if isinstance(value, list) else value

    def _node(self, path: str) -> Any:
        if path in self._saved.index["arrays"]:
            array = _array_store.load(
                self._saved, self._saved.index["arrays"][path], lambda base: self._plain(_Reference(base))
            )
            return self._made.setdefault(path, array.detach().cpu() if _arrays.is_tensor(array) else array)
        entries, state = self._entries(path), self._record(path)[1]
        # A node that holds itself finds this while it is being filled.
        made: Any = self._made.setdefault(path, [] if self._classes.get(path) in _SEQUENCES else {})
        if state:
            made = self._made[path] = self._plain(state["state"])
        elif isinstance(made, list):
            made += map(self._plain, entries.values())
        elif "_parameters" in entries and "_modules" in entries:
            made |= self._module(entries)
        elif "param_groups" in entries and "state" in entries:
            made |= self._optimizer(entries)
        else:
            entries.pop("optimizer" if "last_epoch" in entries else "#attributes", None)
            made |= {key: self._plain(each) for key, each in entries.items()}
        return made

    def _module(self, entries: dict[Any, Any]) -> dict[str, Any]:
        transient = self._plain(entries["_non_persistent_buffers_set"])
        own = self._entries(entries["_parameters"]) | self._entries(entries["_buffers"])
        state = {key: self._plain(each) for key, each in own.items() if each is not None and key not in transient}
        for name, inner in self._entries(entries["_modules"]).items():
            state |= {f"{name}.{key}": each for key, each in (self._plain(inner) or {}).items()}
        return state

    def _optimizer(self, entries: dict[Any, Any]) -> dict[str, Any]:
        """PyTorch's `state_dict` names each parameter by its number, so no parameter has to be read."""
        numbers: dict[_Reference, int] = {}
        groups = []
        for group in map(self._entries, self._entries(entries["param_groups"]).values()):
            parameters = [
                numbers.setdefault(each, len(numbers)) for each in self._entries(group.pop("params")).values()
            ]
            groups.append(self._plain(group) | {"params": parameters})
        state = {
            numbers[key]: self._plain(each) for key, each in self._entries(entries["state"]).items() if key in numbers
        }
        return {"state": state, "param_groups": groups}
