"""The tracked values by name: captured as a checkpoint's parts, restored from them, and checked for what was lost."""

from __future__ import annotations

import contextlib
import gc
import itertools
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any, Protocol

from . import _data_parallel, _directory_state, _format1, _pretrained
from ._channel import warn
from ._checkpoint import GENERATORS, INDEX, NOTES, Capture, Part, Saved, bytes_part
from ._format2 import _graph, _retuning, _state
from ._format2._codec import Decoder
from ._format2._walk import pickle_aside
from ._lost._lost_state import Watch
from ._lost._script_variables import ScriptVariables
from ._objects import _arrays, _kinds, _rng, _sharding, _torch
from ._objects._exclusions import Exclusions
from ._objects._kinds import Kind

__all__ = ["Saved", "Tracker"]


def _is_pair(value: Any) -> bool:
    functions = isinstance(value, tuple) and len(value) == 2 and not hasattr(value, "_fields")
    return functions and all(callable(each) and not _kinds.has_state_dict(each) for each in value)


@contextlib.contextmanager
def _uncollected() -> Iterator[None]:
    """A save makes thousands of objects, which would set off the garbage collector's search of the whole process."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class Guide(Protocol):
    """What a framework's loop adds to saving and restoring."""

    tokenizer: Any

    def notes(self) -> Any:
        """What is saved outside the digest, such as the names of the framework's own files."""

    def rebuild(self) -> bool:
        """Makes again what training had made and no checkpoint holds. True if the script's code ran for that."""

    def go_on(self, notes: Any) -> None:
        """Is called once all else is restored."""


class Tracker:
    """`version` is the format for a run that begins at step 0. One that goes on keeps its checkpoint's format."""

    def __init__(
        self, scratch: Path | None = None, saved: Saved | None = None, version: int = _state.State.version
    ) -> None:
        self._scratch = scratch  # None if nothing is ever saved.
        self._saved = saved
        version = saved.index["version"] if saved else version
        if version > _state.State.version:
            raise RuntimeError("This checkpoint was saved by a newer version of Espalier. Update Espalier.")
        self._notes: dict[str, Any] = _state.unpack(saved.arrays[NOTES]) if saved and NOTES in saved.arrays else {}
        self._values: dict[str, Any] = {}
        self._pairs: dict[str, Any] = {}
        self.exclusions = Exclusions()
        self._state: _state.State | _format1.State = (
            _format1.State(self._values, saved)
            if version == _format1.State.version
            else _state.State(self._values, saved, self._notes, self.exclusions)
        )
        self.watch = Watch(self._values, self._pairs, self.exclusions)
        self.size = 0  # Roughly how many bytes a checkpoint takes, without the files of the script's save functions.
        self._restored: set[str] = set()
        self._variables: dict[str, tuple[FrameType, int]] = {}  # Where the script's own variable had the value.
        self._unchecked: set[str] = set()
        self._begun = scratch is None
        self._guide: Guide | None = None
        self._script_variables: ScriptVariables | None = None
        self._attachments: list[Part] = []

    @property
    def version(self) -> int:
        return self._state.version

    def __contains__(self, name: str) -> bool:
        return name in self._values or name in self._pairs

    def add(self, name: str, value: Any, caller: FrameType) -> None:
        if name in self:
            raise ValueError(f"'{name}' is tracked already.")
        if not name or name.startswith("#") or set(name) & set("./"):
            raise ValueError(f"{name!r} cannot be tracked: a name has no dot or slash, and does not begin with #.")
        if _is_pair(value):
            self._pairs[name] = value
            return
        self._values[name] = value
        if name in caller.f_locals and caller.f_locals[name] is value:
            self._variables[name] = (caller, id(value))

    def get(self, name: str) -> Any:
        if name not in self._values:
            raise AttributeError(f"'{name}' is not tracked. Pass it to run.track() first.")
        if not self._begun and name not in self._restored and not _kinds.has_state_dict(self._values[name]):
            # The script may keep what it reads now, so that has to be the saved value.
            self._restored.add(name)
            self._state.restore([name])
        return self._values[name]

    def set(self, name: str, value: Any) -> None:
        if name not in self._values:
            raise AttributeError(f"'{name}' is not tracked. Pass it to run.track() first.")
        self._values[name] = value
        self._variables.pop(name, None)
        self._restored.discard(name)

    def ignore(self, patterns: tuple[str, ...]) -> None:
        self.exclusions.ignore(patterns)
        if isinstance(self._state, _state.State):
            self._state.forget_shortcuts()

    def follow(self, guide: Guide) -> None:
        """For a framework's loop, once all of the framework's objects are tracked."""
        assert isinstance(self._state, _state.State)
        self._guide, self.watch.driven = guide, True
        walk = self._state.walk()
        self._script_variables = ScriptVariables(self.watch.variables(walk), walk)
        self._values["variables"] = self._script_variables.values
        self.watch.restored = set(self._script_variables.values)

    def _restore(self) -> None:
        self._state.restore(list(self._values))
        if self._script_variables:
            self._script_variables.write()

    def begin(self) -> list[str]:
        """Restores the state, and returns the causes for which the run does not go on exactly.

        It also tries a capture, so that a mistake shows before any training.
        """
        saved, self._saved, self._begun = self._saved, None, True
        if self.version > 1:
            self._attachments = _pretrained.parts(self._values, self._guide and self._guide.tokenizer)
        unequal = _data_parallel.restore(self._notes["data_parallel"]) if "data_parallel" in self._notes else []
        _data_parallel.set_epochs(self._notes.get("sampler_epochs", {}))
        _sharding.reshard(self._modules())
        # Also what was restored early, since the script may have gone on to set it up as for a new run.
        self._restore()
        if self._guide and saved is not None:
            if self._guide.rebuild():
                self._restore()
            self._guide.go_on(Decoder(self._notes["guide"], lambda: None).load())
        self._refuse_what_cannot_be_saved()
        generators = self._state.end_restoring()
        if self._pairs:
            self.watch.before_loading(self._capture().walk)
        restorer, self._state.restorer = self._state.restorer, None
        small = {}
        if saved is not None:
            with _retuning.options_kept(self._state.objects() if saved.retuned and self._pairs else []):
                self._load_pairs(saved)
            if pickled := self._notes.get("small"):
                small = restorer.decode(pickled) if restorer else Decoder(pickled, lambda: None).load()
            if "seed" in saved.changed:
                _rng.rekey(saved.seed, saved.step)
            else:
                _rng.restore(generators)
        capture = self._measure()
        for name, value in capture.weights.items():
            # A mask, say, holds infinities on purpose.
            if ("float" in _arrays.type_name(value) or "complex" in _arrays.type_name(value)) and not _arrays.is_finite(
                value
            ):
                self._unchecked.add(name)
        if not self._values and not self._pairs:
            warn("nothing is tracked, so a resume would bring back only the step. Call run.track().")
        causes = self.watch.begin(capture.walk, self._notes, saved, small)
        self._notes.clear()
        if restorer and restorer.unused:
            restorer.unused.report(self.watch.variables_differ or bool(self._pairs))
        return (
            causes
            + unequal
            + [
                f"{path} is in the checkpoint, but the script no longer builds it"
                for path in (restorer.lost if restorer else ())
            ]
        )

    def _refuse_what_cannot_be_saved(self) -> None:
        for name, value in self._values.items():
            if _kinds.kind_of(value) is Kind.VALUE and not _graph.can_restore(value):
                raise TypeError(
                    f"'{name}' cannot be saved, because it is a {type(value).__name__}. Give it state_dict and "
                    "load_state_dict, or track a pair of functions that save to and load from a folder."
                )
        for value in self._state.objects():
            if _kinds.kind_of(value) is Kind.OBJECT and "_ezpickle_args" in getattr(value, "__dict__", ()):
                raise TypeError(
                    f"The tracked {type(value).__name__} is an environment that would come back as a new one. Track it "
                    "with a pair of functions, or leave it out and begin a new episode."
                )

    def _load_pairs(self, saved: Saved) -> None:
        assert self._scratch is not None
        for place, (name, (_, load)) in enumerate(self._pairs.items()):
            if name in saved.index["folders"]:
                # It stays, since the function may have mapped its files into memory.
                folder = self._scratch / f"load-{place}"
                _directory_state.unpack(saved.index["folders"][name], saved, folder)
                load(folder)
        for name in (self._values.keys() - saved.index["names"].keys()) | (
            self._pairs.keys() - saved.index["folders"].keys()
        ):
            warn(f"'{name}' is not in the checkpoint, so it begins afresh.")
        for name in sorted(
            {*saved.index["names"], *saved.index["folders"]} - {*self._values, *self._pairs, GENERATORS}
        ):
            warn(f"the checkpoint holds '{name}', which the script no longer tracks.")

    def after_first_iteration(self) -> None:
        for name in self._replaced():
            raise RuntimeError(self._stale(name))
        self._state.drop_abandoned()
        # An optimizer makes its state in its first step.
        self.watch.see_caches(self._measure().walk)

    def _replaced(self) -> list[str]:
        """The names whose variables the script has given new values, of which the tracker knows nothing."""
        replaced = []
        for name, (frame, first) in self._variables.items():
            now, tracked = frame.f_locals.get(name, self._values[name]), self._values[name]
            # Another type is more likely a wrapper, unless this was a number, None or an optimizer.
            alike = type(now) is type(tracked) or type(tracked) in _kinds.SCALARS or _torch.is_optimizer(now)
            if id(now) != first and _kinds.unwrapped(now) is not _kinds.unwrapped(tracked) and alike:
                replaced.append(name)
        return replaced

    @staticmethod
    def _stale(name: str) -> str:
        return (
            f"The script has replaced its variable '{name}', so checkpoints would keep the old value. "
            f"Write state = run.track({name}=...), and use state.{name} in the loop."
        )

    @contextlib.contextmanager
    def modes_kept(self) -> Iterator[None]:
        """Puts generators back, and PyTorch modules into training or evaluation mode."""
        found = [*self._values.values(), *self._state.objects()]
        states = [(each, _rng.state_of(each)) for each in found if _kinds.kind_of(each) is Kind.GENERATOR]
        modes = [(module, module.training) for module in self._modules()]
        yield
        for generator, state in states:
            _rng.set_state(generator, state)
        for module, training in modes:
            module.training = training

    def _modules(self) -> Iterator[Any]:
        """The tracked modules, and all within them."""
        seen: set[int] = set()
        for root in filter(_torch.is_module, [*self._values.values(), *self._state.objects()]):
            for module in () if id(root) in seen else root.modules():
                seen.add(id(module))
                yield module

    def _measure(self) -> Capture:
        capture = self._capture()
        self.size = sum(part.size() for part in capture.parts)
        return capture

    def _capture(self) -> Capture:
        # Saving must not change training, whatever the script's own functions draw.
        with _rng.kept():
            _sharding.reshard(self._modules())
            if self._script_variables:
                self._script_variables.read()
            return self._state.capture(self.watch.reads_gradients)

    @contextlib.contextmanager
    def captured(self) -> Iterator[tuple[list[Part], bytes]]:
        """The state's parts in order of name, and the notes. Nothing is copied, so nothing may change meanwhile."""
        assert self._scratch is not None
        for name in self._replaced():
            warn(self._stale(name))
            del self._variables[name]
        folders = self._scratch / "save"
        try:
            with _rng.kept(), _uncollected():
                capture = self._capture()
                checked = capture.weights.keys() - self._unchecked
                parts = [part._replace(checked=True) if part.name in checked else part for part in capture.parts]
                index: dict[str, Any] = {"version": self.version, **capture.index, "folders": {}}
                with self.watch.saving(capture.walk):
                    for place, (name, (save, _)) in enumerate(self._pairs.items()):
                        folder = folders / str(place)
                        folder.mkdir(parents=True)
                        save(folder)
                        index["folders"][name] = _directory_state.pack(name, folder, parts)
            parts += [*self._attachments, bytes_part(INDEX, json.dumps(index).encode())]
            if self._guide:
                capture.notes["guide"] = pickle_aside(None, self._guide.notes(), limit=float("inf"))
            if wrappers := _data_parallel.capture():
                capture.notes["data_parallel"] = wrappers
            # A framework makes its samplers as it goes, and sets their epochs itself.
            if not self._guide and (epochs := _data_parallel.epochs()):
                capture.notes["sampler_epochs"] = epochs
                self.watch.keeps_epochs = True
            self.watch.unsaved = [
                *_sharding.unsaved_gradients(self._modules()),
                *_data_parallel.unsaved_hooks(itertools.chain(self._values.values(), self._state.objects())),
            ]
            notes = _state.pack(capture.notes | self.watch.notes(capture.walk))
            yield sorted(parts, key=lambda part: part.name.encode()), notes
        finally:
            shutil.rmtree(folders, ignore_errors=True)
