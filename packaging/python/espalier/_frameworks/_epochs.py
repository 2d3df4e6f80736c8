"""The place in a loader whose epochs a framework begins and ends."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

from .. import _batches
from .._channel import warn
from .._objects import _kinds, _rng

_HOLDERS = ("dataset", "sampler", "batch_sampler", "collate_fn", "data_collator", "transform")
_NUMBERS = (bool, int, float)


def _holders(value: Any, path: str, depth: int = 0) -> Iterator[tuple[str, Any]]:
    for name in _HOLDERS if depth < 4 else ():
        if hasattr(inner := getattr(value, name, None), "__dict__"):
            if _kinds.is_users_class(type(inner)):
                yield f"{path}.{name}", inner
            yield from _holders(inner, f"{path}.{name}", depth + 1)


@contextlib.contextmanager
def _unloaded() -> Iterator[None]:
    """Makes PyTorch's loaders pass over indices in this process, without loading the samples."""
    fetcher = sys.modules["torch.utils.data._utils.fetch"]._MapDatasetFetcher
    original, fetcher.fetch = fetcher.fetch, lambda *_: None
    try:
        yield
    finally:
        fetcher.fetch = original


class Epochs:
    """Notes the random generators wherever the loader may draw: as an epoch begins, at its first batch, and at its
    latest. To resume, it begins that epoch again from the same states, and passes over the batches that were used.
    """

    def __init__(self, loader: Any) -> None:
        self.loader = loader
        self.position = 0  # The batches of this epoch that have been taken.
        self.continues = False  # The next `start` goes on with the epoch that was restored.
        # Accelerate's loader fetches one batch ahead from the loader within it.
        self.base = getattr(loader, "base_dataloader", loader)
        self._iterator: Any = None
        self._states: dict[str, Any] = {}
        self._had_workers = False  # Whether persistent workers were there before this epoch.
        self._generators = self.generators()
        self._built = self._numbers()

    def generators(self) -> dict[str, Any]:
        return dict(_batches.generators_in(self.base, "", set()))

    def _numbers(self) -> dict[tuple[str, str], Any]:
        """The counters and switches of the user's own dataset, sampler and collator."""
        holders = _holders(self.base, "")
        return {
            (path, key): each
            for path, holder in holders
            for key, each in vars(holder).items()
            if type(each) in _NUMBERS
        }

    def _set_numbers(self, numbers: dict[tuple[str, str], Any]) -> None:
        holders = dict(_holders(self.base, ""))
        for (path, key), each in numbers.items():
            if path in holders:
                vars(holders[path])[key] = each

    def _capture(self) -> dict[str, Any]:
        return {"global": _rng.capture(), "own": {path: _rng.state_of(each) for path, each in self._generators.items()}}

    def _set(self, state: dict[str, Any]) -> None:
        _rng.restore(state.get("global", {}))
        self._generators = self.generators()
        for path in self._generators.keys() & state["own"].keys():
            _rng.set_state(self._generators[path], state["own"][path])
        self._set_numbers(state.get("numbers", {}))

    def _moved_numbers(self) -> dict[tuple[str, str], Any]:
        return {key: each for key, each in self._numbers().items() if self._built.get(key) != each}

    def _has_workers(self) -> bool:
        return bool(getattr(self.base, "persistent_workers", False)) and self.base._iterator is not None

    def start(self) -> Iterator[Any]:
        # An iterator goes on where it was, whatever the framework takes for an epoch.
        if not self.continues and (self._iterator is None or not isinstance(self.loader, Iterator)):
            self._generators, self._had_workers = self.generators(), self._has_workers()
            self._states = {"start": self._capture() | {"numbers": self._moved_numbers()}}
            self.position, self._iterator = 0, iter(self.loader)
        self.continues = False
        return self._take(self._iterator)

    def _take(self, iterator: Any) -> Iterator[Any]:
        while True:
            if self.position == 0:
                self._states["first"] = self._capture() | {"numbers": self._moved_numbers()}
            elif self.base is not self.loader:
                # A collator may make its generator at its first batch.
                self._generators = self.generators() if self.position == 1 else self._generators
                self._states["latest"] = self._capture() | {"numbers": self._moved_numbers() if self._built else {}}
            try:
                batch = next(iterator)
            except StopIteration:
                return
            self.position += 1
            yield batch

    def batch_size(self) -> int:
        """Over all ranks."""
        own = _batches.batch_size_in([self.base, getattr(self.base, "batch_sampler", None)])
        return own * _batches.replicas_of(self.base)

    def state(self, within: bool) -> dict[str, Any]:
        """`within` says whether the epoch goes on."""
        own = {path: _rng.state_of(each) for path, each in self.generators().items()}
        place = {"position": self.position, "size": self.batch_size(), "states": dict(sorted(self._states.items()))}
        workers = self._had_workers if within else self._has_workers()
        return {"own": own, "numbers": self._moved_numbers(), "workers": workers, **(place if within else {})}

    def position_in(self, state: dict[str, Any], group: int) -> int:
        """Where to go on with this loader's batch size. It is a multiple of `group`, if that size is new."""
        samples, size = state["position"] * state["size"], self.batch_size()
        if size == state["size"]:
            return int(state["position"])
        if skipped := -samples % (size * group):
            warn(f"the framework can go on only at a whole step, so it passes over {skipped} samples.")
        return int(samples + skipped) // size

    def restore(self, state: dict[str, Any], position: int = 0, prepare: Callable[[], Any] = bool) -> list[str]:
        """Returns the causes for which this is not exact. `prepare` tells the loader its epoch."""
        lost: list[str] = []
        with _rng.kept():
            # Starting the workers draws a seed, which only their first epoch does.
            if state["workers"]:
                iter(self.base)
                lost = _batches.lost_in_workers(self.base)
            elif "states" in state and self._has_workers():
                self.base._iterator = None
            prepare()
            # A sampler or a collator may make its generator at its first batch.
            if state.get("states", {}).get("start", state)["own"].keys() - self.generators().keys():
                next(iter(self.base), None)
            if "states" in state:
                self._repeat(state["states"], position)
                self._had_workers = state["workers"]
            self._set(state | {"numbers": self._built | state["numbers"]})
        return lost

    def _repeat(self, states: dict[str, Any], position: int) -> None:
        taken = self.position if isinstance(self.loader, Iterator) else 0
        self._set(states["start"])
        self._iterator = iter(self.loader)
        cheap = _batches.is_plain_loader(self.base) and type(self.loader).__name__ != "DataLoaderDispatcher"
        for index in range(taken, position):
            state = states.get("first" if index == 0 else "latest" if index == position - 1 else "")
            if state:
                self._set(state)
            with _unloaded() if cheap and not state else contextlib.nullcontext():
                if next(self._iterator, self) is self:
                    break
        self._states, self.position, self.continues = dict(states), position, True

    def watched(self, within: bool) -> dict[str, Any]:
        iterator = self._iterator if within else None
        if self.base is self.loader:
            return _batches.watched_parts(self.loader, iterator)
        variables = getattr(getattr(iterator, "gi_frame", None), "f_locals", {})
        parts = _batches.watched_parts(self.base, variables.get("dataloader_iter"))
        # Once the loader is exhausted, the batch that it holds is the one that it has given last.
        ahead = variables.get("next_batch") if not getattr(self.loader, "end_of_dataloader", False) else None
        return parts | {"iterator": [*parts["iterator"], ahead]}


class Followed:
    """Stands in for a loader, so that each of its epochs goes through `epochs`."""

    epochs: Epochs

    def __init__(self, epochs: Epochs) -> None:
        vars(self)["epochs"] = epochs

    def __iter__(self) -> Iterator[Any]:
        return self.epochs.start()

    def __len__(self) -> int:
        return len(self.epochs.loader)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.epochs.loader, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.epochs.loader, name, value)
