"""Captures and restores the tracked values in the present format. docs/format.md describes a checkpoint's parts."""

from __future__ import annotations

import io
import pickle
import zlib
from typing import Any

from .._checkpoint import GENERATORS, Capture, Saved, bytes_part
from .._objects import _gradients, _kinds, _rng, _torch
from .._objects._exclusions import Exclusions
from .._objects._kinds import Kind
from . import _array_store, _export
from ._codec import Decoder, Encoder
from ._graph import Graph, Row
from ._restore import Restorer
from ._walk import Walk


def pack(plain: Any) -> bytes:
    """Plain values as bytes that depend on nothing but those values."""
    file = io.BytesIO()
    pickler = pickle.Pickler(file, 4)
    pickler.fast = True
    pickler.dump(plain)
    return zlib.compress(file.getvalue(), 1)


def unpack(data: Any) -> Any:
    return pickle.loads(zlib.decompress(data))


class State:
    version = 2

    def __init__(
        self, values: dict[str, Any], saved: Saved | None, notes: dict[str, Any], exclusions: Exclusions
    ) -> None:
        self.restorer: Restorer | None = None
        self._values = values
        self._saved = saved
        self._notes = notes
        self._graph = Graph(values, exclusions)
        self._table = b""
        self._reached = 0  # How many anchors the last walk reached.
        if saved is not None:
            table = {path: Row(*row) for path, row in unpack(notes["table"]).items()}
            self.restorer = Restorer(self._graph, saved, table, notes["aside"])

    def objects(self) -> list[Any]:
        return [node.value for node in self._graph.by_path.values()]

    def drop_abandoned(self) -> None:
        self._graph.drop_abandoned()

    def forget_shortcuts(self) -> None:
        self._graph.forget_shortcuts()

    def _ordered(self, names: list[str]) -> list[str]:
        """The model first, so that what it shares with others is named as its own."""
        models = _export.model_names(self._values)
        return sorted(names, key=lambda name: (name not in models, not _torch.is_module(self._values[name])))

    def restore(self, names: list[str]) -> None:
        roots = [self._graph.root(name) for name in self._ordered(names)]
        if self._saved is not None and self.restorer is not None:
            self.restorer.restore([root.name for root in roots if root.name in self._saved.index["names"]])
            self._values.update((root.name, root.value[root.name]) for root in roots)

    def walk(self) -> Walk:
        """A pass over the values as they are now. Unlike a capture, it lets more of them be tracked afterwards."""
        return Walk(self._graph, self._ordered(list(self._values)), False)

    def end_restoring(self) -> dict[str, Any]:
        """Returns the states of the global generators."""
        saved, self._saved = self._saved, None
        if saved is None or self.restorer is None:
            return {}
        self.restorer.finish(list(self._values))
        counter = _torch.hook_counter()
        if counter is not None:
            # A new hook must not take the number of a restored one.
            counter.next_id = max(counter.next_id, self._notes["hooks"])
        for path, history in self._notes["gradients"].items():
            optimizer = self.restorer.find(path)
            if _torch.is_optimizer(optimizer):
                _gradients.resume(optimizer, *history)
        return dict(Decoder(saved.arrays["objects/" + GENERATORS], lambda: None).load())

    def capture(self, all_gradients: bool) -> Capture:
        graph = self._graph
        walk = Walk(graph, self._ordered(list(self._values)), all_gradients)
        reached, self._reached = self._reached, len(walk.nodes.keys() & graph.by_id.keys())
        if self._reached < reached:
            graph.drop_abandoned()

        def skips(path: str, value: Any) -> bool:
            return (
                graph.exclusions.ignores(path) or id(value) in walk.set_aside or _kinds.kind_of(value) is Kind.FIXTURE
            )

        weights, parts = _export.collect(self._values, skips)
        exported = {_array_store.identity(value): name for name, value in reversed(weights.items())}
        arrays, others = _array_store.store(walk.arrays, lambda node: node.path in graph.by_path, exported)
        generators = Encoder(lambda _: None)
        generators.dump(_rng.capture())
        records = [*walk.records.items(), (GENERATORS, generators.file.getvalue())]
        self._table = self._table or pack({path: tuple(row) for path, row in graph.table.items()})
        histories = {node.path: _gradients.history(node.value) for node in walk.optimizers}
        return Capture(
            [*parts, *others, *(bytes_part("objects/" + name, data) for name, data in records)],
            {
                "names": {name: walk.counts[name] for name in sorted(self._values)},
                "arrays": arrays,
                "exported": {name: _torch.is_module(self._values[name]) for name in _export.model_names(self._values)},
            },
            weights,
            walk,
            {
                "table": self._table,
                "aside": walk.aside,
                "hooks": getattr(_torch.hook_counter(), "next_id", 0),
                "gradients": {path: history for path, history in histories.items() if history},
            },
        )
