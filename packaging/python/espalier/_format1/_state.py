"""Captures and restores the tracked values. For each name, a checkpoint has a pickle and that pickle's arrays."""

from __future__ import annotations

import pickle
import sys
from typing import Any

from .._checkpoint import GENERATORS, Capture, Saved, bytes_part
from .._format2 import _export
from .._objects import _arrays, _rng
from .._objects._options import options, revised
from . import _inplace_restore, _objects
from ._codec import Decoder, Encoder
from ._inplace_restore import Anchor, Anchors, Record
from ._objects import Kind


class State:
    version = 1
    restorer = None

    def __init__(self, values: dict[str, Any], saved: Saved | None) -> None:
        self._values = values
        self._saved = saved
        self._anchors = Anchors()
        self._built: dict[str, Any] = {}  # For each anchored name, its options that no anchor holds.

    def objects(self) -> list[Any]:
        return self._anchors.values()

    def drop_abandoned(self) -> None:
        self._anchors.drop_abandoned()

    def end_restoring(self) -> dict[str, Any]:
        """Returns the states of the global generators."""
        saved, self._saved = self._saved, None
        return self._decode(saved, GENERATORS, []) if saved else {}

    def _anchor(self, name: str) -> None:
        if name not in self._built:
            value = self._values[name]
            own = options(*((vars(value), 1) if _objects.kind_of(value) is Kind.OBJECT else (value, 0)))
            self._built[name] = {**self._anchors.add(name, value), "": own}

    def _find(self, path: str) -> Anchor:
        name = path.partition(".")[0]
        if name in self._values:
            self._anchor(name)
        if path not in self._anchors.by_path:
            raise RuntimeError(f"The checkpoint holds '{path}', which the script no longer has before its loop.")
        return self._anchors.by_path[path]

    def restore(self, names: list[str]) -> None:
        for name in names:
            self._anchor(name)
        if self._saved is None:
            return
        records: list[Record] = []
        for name in names:
            if name in self._saved.index["names"]:
                self._values[name] = self._decode(self._saved, name, records)
        _inplace_restore.refill(records, self._saved.changed)

    def _decode(self, saved: Saved, name: str, records: list[Record]) -> Any:
        retuned = saved.retuned
        then: dict[str, Any] = {}
        now = self._built.get(name, {})

        def revise(path: str, array: Any) -> Any:
            if "seed" in saved.changed and _arrays.is_jax_key(path, array):
                return sys.modules["jax"].random.fold_in(array, saved.seed % 2**32)
            if retuned and path in then and path in now and _arrays.is_jax(array) and array.ndim == 0:
                return array * 0 + now[path] if float(array) == then[path] != now[path] else array
            return array

        def read(path: str) -> Any:
            return saved.reader(saved.index["names"][name][path])

        decoder = Decoder(saved.arrays["objects/" + name], read, lambda path: self._find(path).value, revise)
        then.update(decoder.load())
        _, value = decoder.load()
        while (record := decoder.load_record(lambda path: self._find(path).overwritten())) is not None:
            path, contents, extra, built = record
            records.append(Record(self._find(path), contents, extra, built))
        if retuned and self._anchors.of(value) is None:
            rescale = "seed" not in saved.changed
            if _objects.kind_of(value) is not Kind.OBJECT:
                return revised(value, then.get(""), now.get(""), rescale)
            revised(vars(value), then.get(""), now.get(""), rescale)
        return value

    def _encode(self) -> dict[str, Encoder]:
        reached: set[str] = set()
        waiting: list[Anchor] = []

        def path_of(value: Any) -> str | None:
            anchor = self._anchors.of(value)
            if anchor is not None and anchor.kind is not Kind.FIXTURE and anchor.path not in reached:
                reached.add(anchor.path)
                waiting.append(anchor)
            return None if anchor is None else anchor.path

        encoders = {}
        # The model first, so that what it shares with others is named as its own.
        ordered = sorted(self._values.items(), key=lambda item: item[0] not in _export.model_names(self._values))
        for name, value in [*ordered, (GENERATORS, _rng.capture())]:
            encoder = encoders[name] = Encoder(name, path_of)
            try:
                encoder.dump(self._built.get(name, {}))
                encoder.add(name, value)
                while waiting:
                    anchor = waiting.pop(0)
                    encoder.add(anchor.path, *anchor.capture(), anchor.built)
                encoder.dump(None)
            except (TypeError, AttributeError, RecursionError, pickle.PicklingError) as error:
                raise TypeError(
                    f"'{name}' cannot be saved ({error}). Give it state_dict and load_state_dict, or track a "
                    "pair of functions that save to and load from a folder."
                ) from error
        return encoders

    def capture(self, _all_gradients: bool) -> Capture:
        capture = Capture([], {"names": {}}, {})
        models = _export.model_names(self._values)
        for name, encoder in self._encode().items():
            stored = capture.index["names"][name] = {}
            capture.parts.append(bytes_part("objects/" + name, encoder.file.getvalue()))
            for path, value in encoder.arrays.items():
                if name in models:
                    stored[path] = "model/" + (path.removeprefix(name + ".") if len(models) == 1 else path)
                    capture.weights[stored[path]] = value
                else:
                    stored[path] = f"state/{name}/{path}"
                capture.parts.append(_arrays.part(stored[path], value))
        return capture
