"""The tracked objects as a graph. Each array, container, generator and plain object in it is a node with a path.

A node that exists when the loop begins is an anchor. The script builds it again on a resume, under the same path, and
it is then refilled in place, so that the script's own references to it stay good. The table records each anchor as it
was built. A checkpoint holds the table, and a record for each node that is new or has changed.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._objects import _arrays, _exclusions, _folder, _kinds, _origins, _signatures, _torch
from .._objects._exclusions import Exclusions
from .._objects._kinds import SCALARS, Kind
from .._objects._options import options
from . import _codec, _protocol
from ._codec import Marker

WRAPPER = "#wrapper"
_LARGEST_CONSTANT = 64 << 20
_OPTION_DEPTH = 6
_HELD = (Kind.ARRAY, Kind.GENERATOR, Kind.MAPPING, Kind.SEQUENCE, Kind.OBJECT)


class Row(NamedTuple):
    """An anchor as the script built it."""

    cls: tuple[str, str]  # Its class's module and name.
    entries: dict[Any, Any] | None  # A summary of each entry. None for a long container, or one with odd keys.
    facts: dict[str, Any]


class Node:
    __slots__ = ("children", "covered", "empties", "ids", "kept", "kind", "name", "owner", "path", "prefix", "value")

    def __init__(self, path: str, name: str, kind: Kind, value: Any, owner: type = dict) -> None:
        self.path = self.prefix = path  # Its children's paths begin with the prefix.
        self.name = name  # The tracked name to which it belongs.
        self.kind = kind
        self.value = value
        self.owner = owner  # The class of the nearest object that holds it.
        self.covered: frozenset[str] | None = None  # None unless its own load_state_dict is called.
        # While an anchor holds the very objects that it was built with, these let a walk pass over it quickly.
        self.ids: list[int] | None = None
        self.kept: list[Any] = []
        self.children: list[Node] = []
        self.empties: list[Any] = []

    def path_of(self, key: Any, place: int = 0) -> str:
        label = key if type(key) in (str, int) else f"#{place}"
        return f"{self.prefix}.{label}" if self.prefix else str(label)

    def child(self, path: str, key: Any, kind: Kind, value: Any) -> Node:
        node = Node(path, self.name, kind, value, type(self.value) if self.kind is Kind.OBJECT else self.owner)
        if key in ("_parameters", "_buffers", "_modules") and _torch.is_module(self.value):
            node.prefix = self.prefix
        return node


def label(value: Any) -> tuple[str, str]:
    cls = _kinds.class_of(value)
    return cls.__module__, cls.__qualname__


def is_plain(value: Any) -> bool:
    return type(value) in SCALARS or (type(value) is tuple and len(value) <= 64 and all(map(is_plain, value)))


def is_refillable(kind: Kind, value: Any) -> bool:
    if kind is Kind.ARRAY and not _arrays.is_tensor(value):
        return not _arrays.is_jax(value) and bool(value.flags.writeable)
    return kind in _HELD


def parts_of(value: Any) -> Iterator[tuple[Any, Any]]:
    """What lies within a value that is pickled as a whole."""
    if isinstance(value, tuple):
        return zip(getattr(value, "_fields", range(len(value))), value if len(value) <= 1000 else ())
    kind = _kinds.kind_of(value)
    if kind in (Kind.MAPPING, Kind.SEQUENCE) and not _kinds.is_long(kind, value):
        return iter(_kinds.entries(kind, value).items())
    return iter(_kinds.attributes(value).items() if kind in (Kind.OBJECT, Kind.VALUE) else ())


class Graph:
    def __init__(self, values: dict[str, Any], exclusions: Exclusions) -> None:
        self.exclusions = exclusions
        self.by_path: dict[str, Node] = {}
        self.by_id: dict[int, Node] = {}
        self.table: dict[str, Row] = {}
        self._values = values
        self._roots: dict[str, Node] = {}

    def root(self, name: str) -> Node:
        """A node that holds the tracked value as its one entry. Its first use anchors all that the value holds."""
        fresh = name not in self._roots
        if fresh:
            self._roots[name] = self.by_path["#" + name] = Node("#" + name, name, Kind.MAPPING, {})
            self._roots[name].prefix = ""
        self._roots[name].value[name] = self._values[name]
        if fresh:
            self._anchor(self._roots[name])
        return self._roots[name]

    def entries(self, node: Node) -> dict[Any, Any]:
        """The node's entries, with a marker for each one that a record leaves out."""
        found = _kinds.entries(node.kind, node.value)
        for key in node.covered.intersection(found) if node.covered else ():
            if not _protocol.is_restored_anyway(node.value, found[key]):
                found[key] = Marker.KEEP
        if node.prefix:
            clocks = self.exclusions.clock_names(node.kind, node.value)
        else:
            clocks = frozenset(filter(_origins.is_tracked_clock, found))
        for key in clocks.intersection(found) if clocks else ():
            if _exclusions.could_be_clock(found[key]):
                found[key] = Marker.ASIDE
        if node.kind is Kind.OBJECT and self.by_path.get(node.path) is node:
            for rule in self.exclusions.rules_for(type(node.value)):
                found |= {
                    key: Marker.ASIDE if rule.aside else Marker.KEEP
                    for key, each in found.items()
                    if rule.applies(key, each)
                }
        for key in found if self.exclusions.patterns and node.kind in (Kind.OBJECT, Kind.MAPPING) else ():
            if self.exclusions.ignores(node.path_of(key)):
                found[key] = Marker.ASIDE
        return found

    def _anchor(self, root: Node) -> None:
        found: list[tuple[Node, dict[Any, Any] | None]] = []
        waiting: list[tuple[Node, str, Any, Any, bool]] = []

        def expand(node: Node, within_module: bool) -> None:
            entries = None if node.kind not in _HELD or _kinds.is_long(node.kind, node.value) else self.entries(node)
            found.append((node, entries))
            items = [(node.path_of(key, place), key, each) for place, (key, each) in enumerate((entries or {}).items())]
            # Modules come first, so that a weight is named as theirs and not as an optimizer's.
            items.sort(key=lambda item: not _torch.is_module(item[2]))
            waiting.extend(
                (node, path, key, each, within_module)
                for path, key, each in reversed(items)
                if type(each) not in SCALARS
            )

        expand(root, False)
        while waiting:
            parent, path, key, value, within_module = waiting.pop()
            kind = _kinds.kind_of(value)
            if kind is Kind.SCALAR or id(value) in self.by_id:
                continue
            if isinstance(value, tuple):
                waiting += [(parent, f"{path}.{k}", k, each, within_module) for k, each in parts_of(value)][::-1]
            elif kind is Kind.WRAPPER:
                self._add(parent.child(path + WRAPPER, key, kind, value))
                waiting.append((parent, path, key, _kinds.unwrapped(value), within_module))
            elif is_refillable(kind, value) or kind in (Kind.CODE, Kind.FIXTURE):
                node = self._add(parent.child(path, key, kind, value))
                is_module = _torch.is_module(value)
                if kind is Kind.OBJECT:
                    self.exclusions.meet(type(value))
                    # A module's own loading also covers the modules within it.
                    if (_protocol.is_sealed(value) or not (is_module and within_module)) and _protocol.applies(value):
                        node.covered = _protocol.covered(value)
                expand(node, is_module or (within_module and key == "_modules"))
            elif _arrays.is_jax(value) and value.ndim == 0 and "float" in str(value.dtype):
                self.table[path] = Row(label(value), None, {"number": float(value)})
        for node, entries in found:
            plain = entries is not None and all(map(is_plain, entries))
            summaries = {key: self.summary(each) for key, each in (entries or {}).items()} if plain else None
            self.table[node.path] = Row(label(node.value), summaries, _facts(node))

    def _add(self, node: Node) -> Node:
        while node.path in self.by_path:
            node.prefix += "#" if node.prefix == node.path else ""
            node.path += "#"
        self.adopt(node)
        return node

    def adopt(self, node: Node) -> None:
        self.by_path[node.path] = self.by_id[id(node.value)] = node

    def follow_copies(self, given: dict[Any, Any], held: dict[Any, Any]) -> None:
        """Where a `__setstate__` has kept a copy of an anchor that it was given, the copy becomes that anchor."""
        for key in given.keys() & held.keys():
            copied = type(held[key]) is type(given[key]) and id(held[key]) not in self.by_id
            if copied and (node := self.by_id.pop(id(given[key]), None)):
                node.value = held[key]
                self.adopt(node)

    def summary(self, value: Any) -> Any:
        """Stands for an entry in the table: a plain value itself, an anchor's path in a list, or a hash in a set.

        It is `...` where nothing cheap tells whether the entry has changed.
        """
        if is_plain(value):
            return _folder.hide(value) if type(value) is str else value
        if id(value) in self.by_id:
            return [self.by_id.get(id(_kinds.unwrapped(value)), self.by_id[id(value)]).path]
        if isinstance(value, tuple):
            inner = [self.summary(each) for _, each in parts_of(value)]
            return ... if len(inner) < len(value) or any(each is ... for each in inner) else {repr(inner)}
        if _kinds.kind_of(value) is not Kind.VALUE or isinstance(value, Marker):
            return ...
        digest = _signatures.of_value(value)
        return ... if digest is None else {digest}

    def forget_shortcuts(self) -> None:
        for node in self.by_path.values():
            node.ids, node.kept, node.children, node.empties = None, [], [], []

    def drop(self, path: str) -> None:
        self.by_id.pop(id(self.by_path.pop(path).value), None)

    def drop_abandoned(self) -> None:
        """Frees what the script has replaced and nothing else refers to, such as its first JAX parameters."""
        self.forget_shortcuts()
        lone = Node("", "", Kind.FIXTURE, object())
        for name in self._roots:
            self.root(name)
        for path in list(self.by_path):
            node = self.by_path[path]
            if node.prefix and sys.getrefcount(node.value) <= sys.getrefcount(lone.value):
                self.drop(path)
            del node


def _facts(node: Node) -> dict[str, Any]:
    value = node.value
    if node.covered is not None and not _torch.is_module(value):
        return {"options": options(value.state_dict(), _OPTION_DEPTH)}
    if node.kind is Kind.OBJECT:
        roles = {"module": _torch.is_module, "optimizer": _torch.is_optimizer, "scheduler": _torch.is_scheduler}
        return {role: True for role, test in roles.items() if test(value)}
    if node.kind is not Kind.ARRAY:
        whole = {"checksum": _signatures.of_value(_kinds.items(value))} if _kinds.is_long(node.kind, value) else {}
        return whole | ({"length": len(value)} if type(value) is list else {})
    facts: dict[str, Any] = {"layout": "lazy" if _arrays.is_uninitialized(value) else _arrays.layout(value)}
    if _torch.is_parameter(value) or getattr(value, "requires_grad", False):
        facts["weight"] = True
    # A weight of one number, such as a temperature, often begins at a setting.
    if _arrays.is_array(value) and _arrays.size(value) <= (8 if "weight" in facts else _LARGEST_CONSTANT):
        facts["checksum"] = _arrays.checksum(value)
    return facts


def can_restore(value: Any) -> bool:
    """False for an entry that is neither a node nor fit to be pickled, such as a running generator."""
    return _kinds.kind_of(value) not in (Kind.VALUE, Kind.CODE, Kind.FIXTURE) or _codec.can_save(value)


def assigned(current: Any, saved: Any) -> Any:
    """Gives the current object the saved one's contents if it can, so that references to it stay good."""
    kind = _kinds.kind_of(current)
    if type(current) is not type(saved) or not is_refillable(kind, current):
        return saved
    if kind is Kind.ARRAY:
        if _arrays.layout(current) != _arrays.layout(saved):
            return saved
        (current.detach() if _arrays.is_tensor(current) else current)[...] = saved
    else:
        _kinds.fill(kind, current, _kinds.entries(kind, saved))
    return current
