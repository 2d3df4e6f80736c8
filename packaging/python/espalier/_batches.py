"""A data loader's position as state."""

from __future__ import annotations

import inspect
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any, Generic, TypeVar

from . import _ranks
from ._channel import warn
from ._objects import _flow, _kinds, _rng
from ._objects._kinds import Kind

Batch = TypeVar("Batch")
_DEEPEST = 6


def generators_in(value: Any, path: str, seen: set[int], depth: int = 0) -> Iterator[tuple[str, Any]]:
    """The random generators that a loader holds, or that its code names."""
    kind = _kinds.searched_as(value)
    if kind is Kind.SCALAR or id(value) in seen or depth > _DEEPEST:
        return
    seen.add(id(value))
    held: dict[Any, Any] = {}
    if kind is Kind.GENERATOR:
        yield path, value
    elif kind is Kind.OBJECT:
        held = {name: each for name, each in _kinds.attributes(value).items() if name != "_iterator"}
        held |= {name: getattr(type(value), name, None) for name in ("__iter__", "__getitem__")}
    elif isinstance(value, (list, tuple, dict)) and len(value) <= 64:
        held = dict(enumerate(value.values() if isinstance(value, dict) else value))
    elif inspect.isfunction(value) and _kinds.is_users_file(value.__code__.co_filename):
        held = {name: value.__globals__.get(name) for name in _flow.outer_reads(value.__code__)}
        held |= inspect.getclosurevars(value).nonlocals
    elif inspect.ismethod(value):
        held = {"self": value.__self__, "function": value.__func__}
    for key, each in held.items():
        yield from generators_in(each, f"{path}.{key}", seen, depth + 1)


class Position:
    """A place in some data. The data is not saved with it, but is checked after a resume."""

    lost: list[str]  # Why the position that was loaded is not exact.

    def generators(self) -> dict[Any, Any]:
        """The data's own random generators, which are saved with the position."""
        raise NotImplementedError

    def loaders(self) -> list[Any]:
        raise NotImplementedError

    def watched(self) -> dict[str, Any]:
        """What has to be the same again once the epoch has been repeated up to here."""
        raise NotImplementedError


class Batches(Position, Generic[Batch]):
    """Made by `Run.batches`.

    It notes the random generators as each epoch begins. To resume, it begins that epoch again from
    the same states, which gives the same order, and passes over the batches that were used.
    """

    def __init__(
        self,
        loader: Iterable[Batch] | Callable[[], Iterable[Batch]],
        before_fetch: Callable[[Batches[Batch], FrameType], bool] = lambda *_: True,
        version: int = 2,
    ) -> None:
        if isinstance(loader, Iterator):
            raise TypeError(
                "An iterator cannot be begun again. Pass the loader, or a function that makes the iterator."
            )
        self.epoch = 0
        self.position = 0  # The batches of this epoch that have been taken.
        self.lost = []
        self._offset = 0  # The samples of this epoch that were taken with another batch size.
        self._loader: Any = loader
        self._before_fetch = before_fetch
        self._version = version
        self._iterator: _Once[Batch] | None = None
        self._origin: dict[str, Any] | None = None

    def __iter__(self) -> Batches[Batch]:
        return self

    def __next__(self) -> Batch:
        if not self._before_fetch(self, sys._getframe(1)):
            raise StopIteration
        while True:
            if self._iterator is None:
                self._origin = {"global": _rng.capture(), "own": self._own_states()}
                self._iterator = self._begin()
            for batch in self._iterator:
                self.position += 1
                return batch
            if self.position == 0 and self._offset == 0:
                raise ValueError("The loader has no batches.")
            self.epoch, self.position, self._offset, self._iterator = self.epoch + 1, 0, 0, None

    def _begin(self) -> _Once[Batch]:
        sampler = getattr(self._loader, "sampler", None)
        if sampler is not None and hasattr(sampler, "set_epoch"):
            sampler.set_epoch(self.epoch)
        # Fabric's loader counts the epochs itself, and passes its count on to the sampler.
        if type(self._loader).__name__ == "_FabricDataLoader":
            self._loader._num_iter_calls = self.epoch
        grouping = self._grouping()
        if grouping is not None and (self._offset or isinstance(grouping.sampler, _Skipping)):
            whole = grouping.sampler.whole if isinstance(grouping.sampler, _Skipping) else grouping.sampler
            grouping.sampler = _Skipping(whole, self._offset) if self._offset else whole
        iterator = iter(self._loader if isinstance(self._loader, Iterable) else self._loader())
        if self._offset and grouping is None:
            for _ in itertools.islice(_samples(iterator) or (), self._offset):
                pass
        return _Once(iterator)

    def _grouping(self) -> Any:
        """PyTorch's BatchSampler, if the loader's indices come through one."""
        data, grouping = sys.modules.get("torch.utils.data"), getattr(self._loader, "batch_sampler", None)
        indexed = data is not None and not isinstance(getattr(self._loader, "dataset", None), data.IterableDataset)
        return grouping if data is not None and indexed and isinstance(grouping, data.BatchSampler) else None

    def generators(self) -> dict[Any, Any]:
        if self._version > 1:
            return dict(generators_in(self._loader, "", set()))
        holders = [self._loader, getattr(self._loader, "sampler", None)]
        holders.append(getattr(getattr(self._loader, "batch_sampler", None), "sampler", None))
        return dict(enumerate(filter(_rng.is_generator, (getattr(holder, "generator", None) for holder in holders))))

    def loaders(self) -> list[Any]:
        return [self._loader]

    def _own_states(self) -> Any:
        if self._version == 1:
            return [_rng.state_of(generator) for generator in self.generators().values()]
        return {path.replace(".whole", ""): _rng.state_of(each) for path, each in self.generators().items()}

    def _set_own_states(self, states: Any) -> None:
        saved = dict(enumerate(states)) if self._version == 1 else states
        for path, generator in self.generators().items():
            if (key := path if self._version == 1 else path.replace(".whole", "")) in saved:
                _rng.set_state(generator, saved[key])

    def _batch_size(self) -> int:
        holders = [self._loader, getattr(self._loader, "batch_sampler", None) if self._version > 1 else None]
        return batch_size_in(holders)

    def state_dict(self) -> dict[str, Any]:
        place = {"epoch": self.epoch, "position": self.position, "size": self._batch_size()}
        offset = {"offset": self._offset} if self._offset else {}
        shared = {"replicas": replicas} if (replicas := replicas_of(self._loader)) > 1 else {}
        return {**place, **offset, **shared, "origin": self._origin, "own": self._own_states()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.epoch, self.position, self._origin = state["epoch"], state["position"], state["origin"]
        self._offset, self._iterator = state.get("offset", 0), None
        replicas, before = replicas_of(self._loader), state.get("replicas", 1)
        if state["size"] != self._batch_size() or replicas != before:
            samples = (self._offset + self.position * state["size"]) * before
            if skipped := -samples % replicas:
                warn(f"each rank goes on at the same place in its share, so they pass over {skipped} samples.")
            self._go_on_at_sample((samples + skipped) // replicas)
        if self._origin is not None:
            with _rng.kept():
                self._prepare_later_epoch()
                _rng.restore(self._origin["global"])
                self._set_own_states(self._origin["own"])
                self._iterator = self._begin()
                for _ in itertools.islice(self._cheapest(self._iterator), self.position):
                    pass
        self._set_own_states(state["own"])

    def _go_on_at_sample(self, sample: int) -> None:
        streams = getattr(self._loader, "num_workers", None) == 0 and is_plain_loader(self._loader)
        if self._version > 1 and (self._grouping() is not None or streams):
            self._offset, self.position = sample, 0
            return
        self._offset, self.position = 0, -(-sample // self._batch_size())
        if sample % self._batch_size():
            skipped = -sample % self._batch_size()
            warn(f"this loader can begin only at a whole batch, so it passes over {skipped} samples.")

    def _prepare_later_epoch(self) -> None:
        """Brings about what the loader's earlier epochs left behind."""
        loader = self._loader
        if self.epoch > 0 and type(loader).__module__.startswith("accelerate."):
            loader.set_epoch(self.epoch)
        if self.epoch > 0 and getattr(loader, "persistent_workers", False):
            # Starting the workers draws a seed, which only the first epoch did.
            iter(loader)
            self.lost = lost_in_workers(loader)

    def _cheapest(self, iterator: _Once[Batch]) -> Iterator[Any]:
        """Without workers, PyTorch's loader can pass over indices, and need not load the samples."""
        simple = is_plain_loader(self._loader) and self._loader.num_workers == 0 and _samples(iterator.inner) is None
        return getattr(iterator.inner, "_sampler_iter", iterator) if simple else iterator

    def watched(self) -> dict[str, Any]:
        return watched_parts(self._loader, self._iterator and self._iterator.inner)


def batch_size_in(holders: Iterable[Any]) -> int:
    sizes = (getattr(holder, "batch_size", None) for holder in holders)
    return next((size for size in sizes if isinstance(size, int) and size > 0), 1)


def replicas_of(loader: Any) -> int:
    """Among how many ranks a DistributedSampler, or Accelerate's, divides each epoch."""
    grouping = getattr(loader, "batch_sampler", None)
    holders = (getattr(loader, "sampler", None), grouping, getattr(grouping, "sampler", None))
    counts = (getattr(holder, name, None) for holder in holders for name in ("num_replicas", "num_processes"))
    shared = _ranks.joined and not getattr(grouping, "split_batches", False)
    return next((count for count in counts if shared and isinstance(count, int) and count > 0), 1)


def watched_parts(loader: Any, iterator: Any) -> dict[str, Any]:
    if not is_plain_loader(loader):
        workers = getattr(loader, "num_workers", 0)
        return {
            "loader": getattr(loader, "dataset", None) if workers else loader,
            "iterator": [None if workers else iterator],
        }
    parts = {name: getattr(loader, name) for name in ("dataset", "sampler", "batch_sampler", "collate_fn")}
    return {
        **parts,
        "iterator": [] if loader.num_workers else [_samples(iterator), getattr(iterator, "_sampler_iter", None)],
    }


def lost_in_workers(loader: Any) -> list[str]:
    """For a loader whose persistent workers are started again."""
    cause = "persistent_workers keep random states of their own: set persistent_workers=False"
    return [cause] if _draws_in_workers(loader) else []


def is_plain_loader(loader: Any) -> bool:
    return type(loader) is getattr(sys.modules.get("torch.utils.data"), "DataLoader", None)


def _samples(iterator: Any) -> Iterator[Any] | None:
    """The iterator of an IterableDataset that PyTorch's loader reads in this process."""
    return getattr(getattr(iterator, "_dataset_fetcher", None), "dataset_iter", None)


def _draws_in_workers(loader: Any) -> bool:
    """Whether loading a sample may use random numbers, to judge by some samples."""
    dataset = loader.dataset
    if isinstance(dataset, sys.modules["torch.utils.data"].IterableDataset) or any(generators_in(dataset, "", set())):
        return True
    before = _rng.fingerprint()
    samples = [dataset[index] for index in range(0, len(dataset), len(dataset) // 16 + 1)]
    loader.collate_fn(samples if loader.batch_sampler is not None else samples[0])
    return _rng.fingerprint() != before


class _Skipping:
    """A sampler without its first indices."""

    def __init__(self, whole: Any, count: int) -> None:
        self.whole = whole
        self._count = count

    def __iter__(self) -> Iterator[Any]:
        return itertools.islice(self.whole, self._count, None)

    def __len__(self) -> int:
        return len(self.whole)


class _Once(Generic[Batch]):
    """Some iterators start again when `iter` is called on them."""

    def __init__(self, inner: Iterator[Batch]) -> None:
        self.inner = inner

    def __iter__(self) -> _Once[Batch]:
        return self

    def __next__(self) -> Batch:
        return next(self.inner)
