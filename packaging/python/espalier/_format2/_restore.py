"""Puts a checkpoint's records back into the graph."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

from .._channel import warn
from .._checkpoint import Saved
from .._objects import _arrays, _folder, _kinds, _signatures, _torch
from .._objects._kinds import Kind
from .._objects._options import revised
from . import _array_store, _codec, _graph, _protocol, _retuning
from ._codec import Decoder, Marker
from ._graph import Graph, Node, Row
from ._retuning import Schedules, same
from ._unused_settings import UnusedSettings
from ._walk import NEW


class _Record(NamedTuple):
    entries: Any  # A dict, or a long container's items. None if the node has not changed since it was built.
    state: Any = None  # What its own state_dict returned.


class Restorer:
    """It may be asked twice for a name, if the script reads that name before its loop."""

    def __init__(self, graph: Graph, saved: Saved, table: dict[str, Row], aside: Mapping[str, Any]) -> None:
        self.lost: list[str] = []  # The paths of what the script no longer builds, and cannot be made.
        self.unused = UnusedSettings(saved, table, graph.table) if saved.retuned else None
        self._graph = graph
        self._saved = saved
        self._then = table
        self._aside = aside
        self._made: dict[str, Node] = {}
        self._remade: dict[int, str] = {}  # The paths of the anchors that the script did not build again, by id.
        self._built: dict[str, dict[Any, Any]] = {}  # Each refilled anchor's entries as the script built it.
        self._loaded: set[str] = set()  # The arrays that have their elements.
        self._records: dict[str, _Record] = {}
        self._waiting: deque[Node] = deque()
        self._name = ""

    def restore(self, names: list[str]) -> None:
        graph, saved = self._graph, self._saved
        if saved.retuned:
            _retuning.require_same_weights(self._then, graph.table, set(names))
        self._records, self._loaded = {}, set()
        for self._name in names:
            self._read_records()
        schedules = Schedules(graph, self._then, set(names) if saved.retuned else set(), self._last_epoch)
        anchors = [node for node in graph.by_path.values() if node.name in names and node.path in self._then]
        self._waiting += anchors
        self._waiting += [node for node in self._made.values() if node.name in names]
        filled: dict[str, tuple[Node, dict[Any, Any]]] = {}
        while self._waiting:
            node = self._waiting.popleft()
            self._name = node.name
            if node.kind is Kind.ARRAY:
                self._load(node.path)
            if node.path not in filled and (node.kind is Kind.ARRAY or not schedules.keeps(node.path)):
                entries = self._entries(node)
                if entries is not None:
                    filled[node.path] = node, entries
        # An object that restores itself may look at its parts, so it comes after them.
        for node, entries in sorted(reversed(filled.values()), key=lambda pair: _kinds.pickles_itself(pair[0].value)):
            _kinds.fill(node.kind, node.value, entries)
            if node.kind is Kind.OBJECT and _kinds.pickles_itself(node.value):
                graph.follow_copies(entries, _kinds.entries(node.kind, node.value))
        self._call_own_loading([node for node in anchors if not schedules.keeps(node.path)])
        schedules.finish()
        for node in [*anchors, *self._made.values()]:
            if _torch.is_module(node.value) and not _protocol.is_sealed(node.value):
                if node.kind is Kind.WRAPPER:
                    node.value.training = _kinds.unwrapped(node.value).training
                else:
                    _torch.reparametrize(node.value)
        graph.forget_shortcuts()

    def finish(self, names: list[str]) -> None:
        """With the same settings, the graph takes over the saved table, so that the digests go on unchanged."""
        graph = self._graph
        if not self._saved.retuned and set(names) == set(self._saved.index["names"]):
            for path in graph.by_path.keys() - self._then.keys():
                if graph.by_path[path].kind is not Kind.WRAPPER:
                    graph.drop(path)
            for node in self._made.values():
                if id(node.value) in self._remade:
                    graph.adopt(node)
            graph.table = self._then

    def find(self, path: str) -> Any:
        node = self._graph.by_path.get(path) or self._made.get(path)
        return node and node.value

    def decode(self, data: bytes) -> Any:
        return Decoder(data, self._resolve).load()

    def _read_records(self) -> None:
        count = self._saved.index["names"].get(self._name, 0)
        decoder = Decoder(self._saved.arrays["objects/" + self._name] if count else b"", self._resolve)
        for _ in range(count):
            path, entries, state = decoder.load()
            self._records[path] = _Record(entries, state)
            if path in self._made:
                self._made[path].name = self._name

    def _last_epoch(self, path: str) -> Any:
        record = self._records.get(path)
        return (record.entries if record else self._then[path].entries or {}).get("last_epoch")

    def _resolve(self, path: str, *recipe: Any) -> Any:
        if path in self._saved.index["arrays"]:
            return self._load(path)
        node = self._graph.by_path.get(path) or self._made.get(path)
        if node is not None:
            return node.value
        if _graph.WRAPPER in path:
            return self._resolve(path.partition(_graph.WRAPPER)[0])
        if not recipe:
            cls = _codec.locate(*self._then[path].cls)
            if self._then[path].entries is None and path not in self._records and cls not in (dict, list):
                cls = None
            if not isinstance(cls, type) or self._then[path].facts.get("options") is not None or cls is deque:
                self.lost += [] if self._saved.retuned else [path]
                return Marker.KEEP
            recipe = (cls,)
        value = _kinds.make(*recipe)
        self._remember(path, value)
        return value

    def _remember(self, path: str, value: Any) -> None:
        name = self._saved.index["arrays"].get(path, {}).get("name", self._name)
        self._made[path] = Node(path, name, _kinds.kind_of(value), value)
        self._waiting.append(self._made[path])
        if not path.endswith(NEW):
            self._remade[id(value)] = path

    def _load(self, path: str) -> Any:
        """Gives an array its elements, once."""
        saved, entry = self._saved, self._saved.index["arrays"].get(path)
        node = self._graph.by_path.get(path) or self._made.get(path)
        if node is not None and (entry is None or path in self._loaded):
            return node.value
        self._loaded.add(path)
        if node is not None and _graph.is_refillable(node.kind, node.value):
            if path in self._made or not self._keeps_constant(node, entry):
                _array_store.load_into(node.value, saved, entry, self._load)
            return node.value
        value = _array_store.load(saved, entry, self._load)
        if _arrays.is_jax(value):
            value = _retuning.revise_jax(path.rstrip(NEW), value, saved, self._then, self._graph.table)
        self._remember(path, value)
        return value

    def _keeps_constant(self, node: Node, entry: dict[str, Any]) -> bool:
        """Whether the array stays as the script builds it now. Refuses one that the new settings give another shape."""
        saved = self._saved
        then, now = self._then[node.path].facts, self._graph.table[node.path].facts
        if node.kind is not Kind.ARRAY or "layout" not in then:
            raise _arrays.misfit(node.path, then.get("layout", "an array"), f"a {type(node.value).__name__}")
        differs = "checksum" in then and "checksum" in now and then != now and "weight" not in then
        if saved.retuned and "seed" not in saved.changed and differs and "part" in entry:
            old = _array_store.load(saved, entry, self._load)
            if _arrays.layout(old) == then["layout"] and _arrays.checksum(old) == then["checksum"]:
                drawn = _retuning.is_drawn(node) and then["layout"] == now["layout"]
                if not drawn or _retuning.are_related(old, node.value):
                    warn(f"'{node.path}' is built differently now, and keeps its new value.")
                    return True
                warn(f"'{node.path}' was drawn at random, so it keeps its saved value.")
        if then["layout"] != now["layout"] and saved.retuned and _array_store.layout(entry) != now["layout"]:
            raise _arrays.misfit(node.path, _array_store.layout(entry), now["layout"])
        if self.unused and "seed" not in saved.changed:
            self.unused.see_array(node)
        return False

    def _entries(self, node: Node) -> dict[Any, Any] | None:
        """What the node is to hold. None if it can stay as it is."""
        saved, path = self._saved, node.path
        record = self._records.get(path)
        then, now = self._then.get(path), self._graph.table.get(path)
        if node.kind in (Kind.CODE, Kind.FIXTURE, Kind.WRAPPER, Kind.VALUE):
            return None
        if node.kind is Kind.GENERATOR and "seed" in saved.changed and now is not None:
            return None
        if record is not None and not isinstance(record.entries, dict):
            self._refill_long(node, record.entries)
            return None
        current = _kinds.entries(node.kind, node.value)
        built = self._built.setdefault(path, current)
        if record is None:
            if then is None or then.entries is None:
                return None
            if (
                now is not None
                and (saved.retuned or same(then, now))
                and built is current
                and not self._is_random(node)
            ):
                return None
            record = _Record({key: self._revived(each) for key, each in then.entries.items()})
        if now is not None and then is not None and node.prefix and _kind(then) != _kind(now):
            raise _arrays.misfit(path, f"a {then.cls[1]}", f"a {now.cls[1]}")
        entries = dict(record.entries)
        if now is not None and then is not None:
            entries = self._merged(node, entries, then.entries or {}, now.entries or {}, built)
        elif saved.retuned and "#state" not in path:
            self._revise_new(node, entries)
        if self.unused:
            self._require_same_length(node, len(entries), path in self._records)
            self.unused.see_entries(node, record.entries, entries)
        for key, each in list(entries.items()):
            if each is Marker.ASIDE and key in self._aside.get(path, ()):
                each = self.decode(self._aside[path][key])
                entries[key] = _graph.assigned(current.get(key), each)
            if isinstance(each, Marker):
                entries[key] = current.get(key)
        return entries

    def _refill_long(self, node: Node, items: Any) -> None:
        """A long container that training left alone stays as the script builds it now, if that is meant."""
        if self._saved.retuned and "seed" not in self._saved.changed and node.path in self._graph.table:
            built = self._then[node.path].facts.get("checksum")
            if built is not None and built == _signatures.of_value(items) and not _retuning.is_drawn(node):
                return
        if self.unused:
            self._require_same_length(node, len(items), True)
        _kinds.refill(node.value, items)

    def _require_same_length(self, node: Node, length: int, changed: bool) -> None:
        """A list that training fills in place, such as a ring of samples, is refused like an array of a new shape."""
        then, now = (
            table[node.path].facts.get("length") if node.path in table else None
            for table in (self._then, self._graph.table)
        )
        if changed and now is not None and 0 < length == then != now:
            raise _arrays.misfit(node.path, f"a list of {then}", f"a list of {now}")

    def _is_random(self, node: Node) -> bool:
        """Whether an unchanged node that is built differently now holds what was drawn at random."""
        then, now = self._then[node.path].entries or {}, self._graph.table[node.path].entries or {}
        differing = [key for key in then.keys() & now.keys() if not same(then[key], now[key])]
        return any(self._was_drawn(node, key, then[key], now[key]) for key in differing)

    def _was_drawn(self, node: Node, key: Any, then: Any, now: Any) -> bool:
        # Only a float is judged so: whole numbers, such as sizes, often follow from random arrays without being random.
        real = type(then) is float or (node.kind is Kind.SEQUENCE and type(then) is int)
        return real and self._saved.replaced.get(then) != now and _retuning.is_drawn(node, key)

    def _revived(self, summary: Any) -> Any:
        if type(summary) is str:
            return _folder.reveal(summary)
        return (
            self._resolve(summary[0]) if type(summary) is list else summary if _graph.is_plain(summary) else Marker.KEEP
        )

    def _summary(self, value: Any) -> Any:
        return [self._remade[id(value)]] if id(value) in self._remade else self._graph.summary(value)

    def _merged(
        self, node: Node, entries: dict[Any, Any], then: dict[Any, Any], now: dict[Any, Any], built: dict[Any, Any]
    ) -> dict[Any, Any]:
        """An entry that training left alone stays as the script builds it now, if that is the same or is meant."""
        saved = self._saved
        retuned = saved.retuned and (node.kind is not Kind.SEQUENCE or len(entries) == len(then) == len(now))
        untouched = {key for key in entries.keys() & then.keys() if same(then[key], self._summary(entries[key]))}
        drawn = {
            key: entries[key]
            for key in untouched & now.keys()
            if retuned and self._was_drawn(node, key, then[key], now[key])
        }
        if retuned:
            _retuning.scale_moved(entries, then, now, "seed" not in saved.changed or "lr" in entries)
        for key in untouched:
            if key in now and key in built and (retuned or same(then[key], now[key])):
                entries[key] = drawn.get(key, built[key])
            elif retuned and key not in now:
                del entries[key]
        for key in entries.keys() & then.keys() - untouched if retuned else ():
            self._revise_replacement(entries[key], then[key])
        gained = {key: built[key] for key in now if retuned and key not in then and key in built}
        return entries | {key: each for key, each in gained.items() if key not in entries}

    def _revise_replacement(self, value: Any, summary: Any) -> None:
        """An immutable object that took an anchor's place has that anchor's options."""
        if (
            _kinds.kind_of(value) is Kind.OBJECT
            and not _kinds.can_be_made(Kind.OBJECT, value)
            and type(summary) is list
        ):
            then, now = self._then[summary[0]], self._graph.table.get(summary[0])
            if id(value) not in self._graph.by_id and now is not None and hasattr(value, "__dict__"):
                _retuning.scale_moved(
                    vars(value), then.entries or {}, now.entries or {}, "seed" not in self._saved.changed
                )

    def _revise_new(self, node: Node, entries: dict[Any, Any]) -> None:
        """A node that was made during training follows the anchor in whose place it stands."""
        path = node.path.rstrip(NEW)
        is_group = ".param_groups." in path and "params" in entries
        if is_group and path not in self._then:
            path = path.rpartition(".")[0] + ".0"
        before = dict(entries)
        then, now = self._then.get(path), self._graph.table.get(path)
        if then is not None and now is not None and node.kind is not Kind.SEQUENCE:
            _retuning.scale_moved(entries, then.entries or {}, now.entries or {}, "seed" not in self._saved.changed)
        if is_group or "last_epoch" in entries:
            options = {key: each for key, each in entries.items() if each is before[key]}
            _retuning.substitute(node.path.rstrip(NEW), options, self._saved)
            entries.update(options)

    def _call_own_loading(self, anchors: list[Node]) -> None:
        """The script's own loading may replace objects by copies, so the graph is put in order again afterwards."""
        loaders = [
            node for node in anchors if node.covered is not None and self._records.get(node.path, _Record(None)).state
        ]
        if not loaders:
            return
        held = (Kind.MAPPING, Kind.SEQUENCE, Kind.GENERATOR, Kind.OBJECT)
        nodes = [node for node in [*self._graph.by_path.values(), *self._made.values()] if node.kind in held]
        nodes = [node for node in nodes if "#state" not in node.path and not _kinds.pickles_itself(node.value)]
        nodes = [node for node in nodes if not _kinds.is_long(node.kind, node.value)]
        before = [(node, _kinds.entries(node.kind, node.value)) for node in nodes]
        for node in reversed(loaders):
            state = self._records[node.path].state
            if self._saved.retuned and "options" in self._then[node.path].facts and not _protocol.is_sealed(node.value):
                options = (table[node.path].facts.get("options") for table in (self._then, self._graph.table))
                state["state"] = revised(
                    state["state"], next(options), next(options), "seed" not in self._saved.changed
                )
            _protocol.load(node.path, node.value, state)
        for node, entries in before:
            if node.covered is not None:
                loaded = _kinds.entries(node.kind, node.value)
                ours = {
                    key
                    for key, each in entries.items()
                    if key not in node.covered or _protocol.is_restored_anyway(node.value, each)
                }
                entries = {key: entries[key] if key in ours else each for key, each in (entries | loaded).items()}
            _kinds.fill(node.kind, node.value, entries)


def _kind(row: Row) -> Any:
    return "layout" in row.facts, row.cls[1] in ("list", "deque", "set")
