"""Gives a notebook a checkpoint. `espalier-cli` finds and verifies it, and sends each part that is asked for."""

from __future__ import annotations

import importlib
import importlib.util
import json
import os
import shutil
import subprocess
import sysconfig
import tempfile
import weakref
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ._channel import warn
from ._checkpoint import INDEX, Part, Saved
from ._format1._codec import Decoder
from ._format2 import _array_store
from ._format2._plain_view import PlainView
from ._objects import _arrays


class _Parts(Mapping[str, bytearray]):
    """The parts of one checkpoint, which no process prunes while this object lives."""

    def __init__(self, ref: str, workspace: str | os.PathLike[str] | None) -> None:
        found = shutil.which("espalier-cli") or shutil.which("espalier-cli", path=sysconfig.get_path("scripts"))
        program = os.environ.get("ESPALIER_CLI") or found
        if program is None:
            raise FileNotFoundError(
                "espalier.load() needs espalier-cli. Put it on the PATH, or set ESPALIER_CLI to it."
            )
        place = [] if workspace is None else ["--workspace", os.path.expanduser(workspace)]  # noqa: PTH111
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        process: Any = subprocess.Popen(
            [program, "serve", *place, "--", ref], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors
        )
        self._process = process
        self.close = weakref.finalize(self, _end, self._process, self._errors)
        line = self._process.stdout.readline()
        if not line:
            raise LookupError(self._failure())
        self.listing = json.loads(line)
        self.parts = {name: Part(name, kind, shape, list) for name, kind, shape in self.listing["parts"]}
        self.sizes = {name: part.size() for name, part in self.parts.items()}
        self._numbers = {name: number for number, name in enumerate(self.parts)}

    def _failure(self) -> str:
        self._process.wait()
        self._errors.seek(0)
        message = self._errors.read().decode(errors="replace").strip()
        self.close()
        return message

    def reader(self, name: str) -> Callable[[Any], None]:
        if not self.close.alive:
            raise ValueError("This checkpoint is closed. Load it again.")
        self._process.stdin.write(b"%d\n" % self._numbers[name])
        self._process.stdin.flush()
        return self._read_into

    def _read_into(self, buffer: Any) -> None:
        view = memoryview(buffer).cast("B")
        try:
            whole = self._process.stdout.readinto(view) == len(view)
        except KeyboardInterrupt:
            # The rest of this part would be taken for the next one.
            self.close()
            raise
        if not whole:
            raise OSError(self._failure())

    def __getitem__(self, name: str) -> bytearray:
        data = bytearray(self.sizes[name])
        self.reader(name)(data)
        return data

    def __contains__(self, name: object) -> bool:
        return name in self.parts

    def __iter__(self) -> Iterator[str]:
        return iter(self.parts)

    def __len__(self) -> int:
        return len(self.parts)


def _end(process: Any, errors: Any) -> None:
    with process, errors:
        process.stdout.close()


class Checkpoint(Mapping[str, Any]):
    """Made by `espalier.load`. Each value is read when it is first asked for."""

    def __init__(self, parts: _Parts, trust: bool) -> None:
        self.step: int = parts.listing["step"]
        self._parts = parts
        self._trusted = trust or parts.listing["trusted"]
        self._saved = Saved(parts, set(), 0, self.step)
        self._index = self._saved.index if INDEX in parts else {}
        self._values: dict[str, Any] = {}
        self._view: PlainView | None = None
        names = (
            [*self._index["names"], *self._index["folders"]]
            if self._index
            else [name.partition("/")[0] for name in parts]
        )
        self._names = [name for name in dict.fromkeys(names) if not name.startswith("#")]

    def close(self) -> None:
        """Lets the checkpoint be pruned again. What has been read stays."""
        self._parts.close()

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __repr__(self) -> str:
        return f"<checkpoint at step {self.step:,} with {', '.join(self._names)}>"

    def __getitem__(self, name: str) -> Any:
        if name not in self._names:
            raise KeyError(f"The checkpoint holds no '{name}', but {', '.join(self._names)}.")
        if name not in self._values:
            self._values[name] = self._read(name)
        return self._values[name]

    def _read(self, name: str) -> Any:
        index = self._index
        if not index:
            return self._array(name) if name in self._parts else self._arrays_under(name + "/")
        if name in index["folders"]:
            return {
                path: bytes(self._parts[part])
                for path, kind, part in index["folders"][name]
                if kind in ("file", "program")
            }
        if index["version"] == 1 and (stored := index["names"][name]):
            return {path.removeprefix(name + "."): self._array(part) for path, part in stored.items()}
        if index.get("exported", {}).get(name):
            return self._weights(name)
        if not self._trusted:
            raise PermissionError(
                f"'{name}' is pickled, and this checkpoint was not made in this workspace. A pickle can run any code. "
                "If you trust its source, pass trust=True."
            )
        if index["version"] == 1:
            decoder = Decoder(self._parts["objects/" + name], self._parts.reader, str, lambda _path, array: array)
            decoder.load()
            return decoder.load()[1]
        self._view = self._view or PlainView(self._saved)
        return self._view.tracked(name)

    def _weights(self, name: str) -> dict[str, Any]:
        """A module's `state_dict`, which needs no pickle."""
        prefix = "" if len(self._index["exported"]) == 1 else name + "."
        unusual = json.loads(self._parts["export"]) if "export" in self._parts else {}
        weights = self._arrays_under("model/" + prefix)
        torch = importlib.import_module("torch") if unusual else None
        for key, facts in unusual.items():
            if torch is not None and key.startswith(prefix) and "components" in facts:
                dense = [weights.pop(each.removeprefix(prefix)) for each in facts["components"]]
                weights[key.removeprefix(prefix)] = _array_store.sparse_from(dense, facts)
            elif torch is not None and key.startswith(prefix) and key.removeprefix(prefix) in weights:
                weights[key.removeprefix(prefix)] = (
                    weights[key.removeprefix(prefix)].view(getattr(torch, facts["type"])).squeeze(-1)
                )
        return weights

    def _arrays_under(self, prefix: str) -> dict[str, Any]:
        return {name.removeprefix(prefix): self._array(name) for name in self._parts if name.startswith(prefix)}

    def _array(self, name: str) -> Any:
        part = self._parts.parts[name]
        dtype = _arrays.type_named(part.type)
        if importlib.util.find_spec("torch"):
            description = ["torch", dtype, part.shape, "cpu", None, False, False]
        else:
            description = ["numpy", dtype, part.shape, "C"]
        return _arrays.rebuild(description, self._parts.reader(name))


def load(ref: str, workspace: str | os.PathLike[str] | None = None, *, trust: bool = False) -> Checkpoint:
    """A checkpoint such as "base", "base@best" or "base@5000", as a dict by tracked name.

    A module, an optimizer or a scheduler comes as its `state_dict`, and any other object as a dict of its attributes.
    Only the model of a checkpoint from another workspace is given without `trust`, because the rest is pickled.
    """
    parts = _Parts(ref, workspace)
    if parts.listing["notice"]:
        warn(parts.listing["notice"])
    return Checkpoint(parts, trust)
