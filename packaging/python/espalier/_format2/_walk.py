"""One pass over the graph, which writes a record for each node that is new or has changed."""

from __future__ import annotations

import pickle
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from .._objects import _arrays, _gradients, _kinds, _torch
from .._objects._kinds import SCALARS, Kind
from . import _codec, _graph, _protocol
from ._codec import Encoder, Marker
from ._graph import Graph, Node

NEW = "+"  # Ends the path of a node that is no anchor.
_LARGEST_UNNAMED = 4096
_LARGEST_ASIDE = 4 << 20
_DEEPEST = 12


class Walk:
    """With `all_gradients`, it also keeps the gradients that their optimizers have used."""

    def __init__(self, graph: Graph, names: list[str], all_gradients: bool) -> None:
        self.nodes: dict[int, Node] = {}  # All that were reached, by the id of their values.
        self.arrays: list[Node] = []
        self.aside: dict[str, dict[Any, bytes]] = {}  # The clocks and the ignored entries, by node and key.
        self.set_aside: set[int] = set()  # Their ids.
        self.counts: Counter[str] = Counter()  # How many records each name has.
        self.code: dict[str, list[Any]] = defaultdict(list)  # The functions and the user's classes under each name.
        self.unsaved: dict[str, Any] = {}  # By path: what cannot be saved, or None if it cannot be watched either.
        self.optimizers: list[Node] = []
        self._graph = graph
        self._waiting: list[Node] = []
        self._paths: set[str] = set()
        self._spent: set[int] = set()
        self._encoders: dict[str, Encoder] = defaultdict(lambda: Encoder(self._refer))
        self._writing = Node("", "", Kind.FIXTURE, None)
        for name in names:
            self._reach(graph.root(name))
            self._drain()
        # Only now is it known which optimizers there are, and so which gradients are state.
        for node in () if all_gradients else self.optimizers:
            self._spent.update(map(id, _gradients.spent(node.value)))
        for node in self.arrays:
            self._visit(node)
            self._drain()
        self.records = {name: encoder.file.getvalue() for name, encoder in self._encoders.items()}
        # The encoders refer to this walk, and such a cycle would keep the script's old tensors alive.
        del self._encoders

    def find(self, value: Any) -> Node | None:
        """The value's node, also if it is an empty container that the walk has passed over."""
        anchor = self._graph.by_id.get(id(value))
        return anchor if anchor is not None and _is_still_empty(self._graph, anchor) else self.nodes.get(id(value))

    def _reach(self, node: Node) -> None:
        if id(node.value) not in self.nodes:
            self.nodes[id(node.value)] = node
            (self.arrays if node.kind is Kind.ARRAY else self._waiting).append(node)

    def _drain(self) -> None:
        while self._waiting:
            node = self._waiting.pop()
            kind, value = node.kind, node.value
            if kind is Kind.CODE:
                self.code[node.name].append(value)
            elif kind is Kind.WRAPPER:
                self._follow(node, node.path.removesuffix(_graph.WRAPPER), "", _kinds.unwrapped(value))
            elif kind is not Kind.FIXTURE:
                if kind is Kind.OBJECT:
                    if _kinds.is_users_class(type(value)):
                        self.code[node.name].append(type(value))
                    if _torch.is_optimizer(value):
                        self.optimizers.append(node)
                if node.ids is not None and node.ids == _ids(kind, value) and not any(node.empties):
                    for child in node.children:
                        self._reach(child)
                else:
                    self._visit(node)

    def _visit(self, node: Node) -> None:
        graph, kind, value = self._graph, node.kind, node.value
        if _kinds.is_long(kind, value):
            self._write(node, _kinds.items(value), None)
            return
        entries = graph.entries(node)
        row = graph.table.get(node.path)
        if kind is Kind.ARRAY and _has_gradient(value) and id(value) not in self._spent:
            entries["grad"] = value.grad
        if row is not None and row.cls != _graph.label(value) and not _arrays.is_jax(value):
            entries[_kinds.CLASS] = _kinds.class_of(value)
        built = row.entries if row is not None else {} if kind is Kind.ARRAY else None
        changed = built is None or len(built) != len(entries) or node.covered is not None
        children = []
        for place, (key, each) in enumerate(entries.items()):
            anchor = None if type(each) in SCALARS else graph.by_id.get(id(each))
            if anchor is not None:
                children.append(anchor)
            elif not _graph.is_plain(each):
                changed = True
                entries[key] = self._entry(node, key, node.path_of(key, place), each)
        if not changed:
            changed = repr(list((built or {}).items())) != repr(
                [(key, graph.summary(each)) for key, each in entries.items()]
            )
        # An unchanged empty container needs no visit, and a module has a dozen.
        empties = [child for child in children if _is_still_empty(graph, child)]
        children = [child for child in children if not _is_still_empty(graph, child)] if empties else children
        for child in children:
            self._reach(child)
        if changed:
            state = None if node.covered is None else _protocol.save(value)
            for key, each in (state or {}).items():
                self._follow(node, f"{node.path}#{key}", key, each)
            self._write(node, entries, state)
        elif kind in (Kind.MAPPING, Kind.SEQUENCE) or (
            kind is Kind.OBJECT and len(getattr(value, "__dict__", ())) == len(entries)
        ):
            node.ids, node.children, node.empties = _ids(kind, value), children, [child.value for child in empties]
            node.kept = [*entries, *entries.values()]

    def _entry(self, node: Node, key: Any, path: str, value: Any) -> Any:
        """What the record holds for an entry that is neither plain nor an anchor."""
        if value is Marker.ASIDE:
            held = _kinds.entries(node.kind, node.value)[key]
            self.set_aside.add(id(held))
            saved = pickle_aside(self, held)
            if saved is not None:
                self.aside.setdefault(node.path, {})[key] = saved
            return value
        if _kinds.kind_of(value) is Kind.WRAPPER:
            self.unsaved[path] = None
            value = _kinds.unwrapped(value)
        if not _graph.can_restore(value):
            # An iterator shows where it stands, so a resume can tell whether it has moved.
            self.unsaved[path] = value if isinstance(value, Iterator) else None
            return Marker.KEEP
        if not node.prefix and _arrays.is_tensor(value) and _torch.awaits_backward(value):
            self.unsaved[path + ".grad_fn"] = None
        self._follow(node, path, key, value)
        return value

    def _follow(self, parent: Node, path: str, key: Any, value: Any, depth: int = 0, whole: bool = False) -> None:
        """Makes nodes of what is new. Within a value that is pickled as a whole, only the arrays become nodes."""
        if type(value) in SCALARS or id(value) in self.nodes:
            return
        kind = _kinds.kind_of(value)
        if id(value) in self._graph.by_id:
            self._reach(self._graph.by_id[id(value)])
        elif kind is Kind.ARRAY or (not whole and _kinds.can_be_made(kind, value)):
            node = parent.child(path.replace(NEW + ".", "."), key, kind, value)
            node.prefix = node.prefix.rstrip(NEW)
            node.path += NEW
            while node.path in self._paths or node.path in self._graph.table:
                node.path += NEW
            self._paths.add(node.path)
            self._reach(node)
        elif kind is Kind.CODE:
            self.code[parent.name].append(value)
        elif depth < _DEEPEST:
            for place, (inner, each) in enumerate(_graph.parts_of(value)):
                label = inner if type(inner) in (str, int) else f"#{place}"
                self._follow(parent, f"{path}.{label}", inner, each, depth + 1, whole or not isinstance(value, tuple))

    def _write(self, node: Node, entries: Any, state: Any) -> None:
        self._writing = node
        encoder = self._encoders[node.name]
        try:
            encoder.dump([node.path, entries, state])
        except (TypeError, AttributeError, RecursionError, pickle.PicklingError) as error:
            raise TypeError(
                f"'{node.prefix or node.name}' cannot be saved ({error}). Give it state_dict and load_state_dict, or "
                "name what it holds in run.ignore()."
            ) from error
        self.counts[node.name] += 1
        while encoder.unsaved:
            self.unsaved[f"{node.prefix or node.name} (its {type(encoder.unsaved.pop()).__name__})"] = None

    def _refer(self, value: Any) -> list[Any] | None:
        if id(value) not in self.nodes:
            large = _kinds.kind_of(value) is Kind.ARRAY and (
                not _arrays.is_array(value) or _arrays.size(value) > _LARGEST_UNNAMED
            )
            if large or id(value) in self._graph.by_id:
                self._follow(self._writing, self._writing.path_of(None, len(self.arrays)), None, value)
        return self.reference(self.nodes.get(id(value)))

    def reference(self, node: Node | None) -> list[Any] | None:
        if node is None:
            return None
        made = node.kind is not Kind.ARRAY and self._graph.by_path.get(node.path) is not node
        return [node.path, *(_kinds.recipe(node.kind, node.value) if made else ())]


def pickle_aside(walk: Walk | None, value: Any, objects: bool = True, limit: float = _LARGEST_ASIDE) -> bytes | None:
    """The value as a pickle of its own, for the notes. None if it is too large or cannot be saved.

    Without `objects`, it may hold only data and tracked objects: a copy of any other object would lose its ties.
    """

    def refer(each: Any) -> list[Any] | None:
        reference = walk.reference(walk.nodes.get(id(each))) if walk else None
        if reference is None and not objects and (_kinds.kind_of(each) is Kind.OBJECT or isinstance(each, Iterator)):
            raise pickle.PicklingError
        return reference

    encoder = Encoder(refer, limit)
    try:
        encoder.dump(value)
    except (_codec.TooLargeError, pickle.PicklingError, RecursionError):
        return None
    return None if encoder.unsaved else encoder.file.getvalue()


def _has_gradient(value: Any) -> bool:
    return _arrays.is_tensor(value) and value.is_leaf and value.grad is not None


def _ids(kind: Kind, value: Any) -> list[int]:
    if kind is Kind.SEQUENCE:
        return list(map(id, value))
    held = vars(value) if kind is Kind.OBJECT else value
    return [id(type(value)), *map(id, held), *map(id, held.values())]


def _is_still_empty(graph: Graph, node: Node) -> bool:
    row = graph.table.get(node.path)
    return node.kind in (Kind.MAPPING, Kind.SEQUENCE) and row is not None and row.entries == {} and not node.value
