"""Where Lightning stands in its loaders."""

from __future__ import annotations

from typing import Any

from .._batches import Position
from .._objects import _rng
from ._epochs import Epochs, Followed


class LightningData(Position):
    def __init__(self, trainer: Any) -> None:
        self.within = False  # Whether the epoch goes on.
        self.lost = []
        self._trainer = trainer
        self._loops = {"train": trainer.fit_loop, "val": trainer.fit_loop.epoch_loop.val_loop}
        self._epochs: dict[str, list[Epochs]] = {"train": [], "val": []}
        # How often the loaders were asked for, and last with what epoch and generators.
        self._builds: dict[str, list[Any]] = {}
        self._saved: dict[str, Any] = {}

    def set_up(self, loop: Any, original: Any) -> None:
        """Surrounds a loop's `setup_data`, which makes the loaders if they are due."""
        name = next((name for name, each in self._loops.items() if each is loop), None)
        # Each of these attributes gets a new object whenever the loaders are made.
        sign = "_data_fetcher" if name == "train" else "_max_batches"
        before, generators = getattr(loop, sign), _rng.capture()
        original(loop)
        if name is not None and getattr(loop, sign) is not before:
            count = self._builds.get(name, [0])[0] + 1
            # The first loaders are made alike in every process.
            first = count == 1 and self._trainer.current_epoch == 0 and self._trainer.global_step == 0
            self._builds[name] = [count, self._trainer.current_epoch, None if first else generators]
            if name == "val":
                self._epochs[name] = [Epochs(each) for each in loop._combined_loader.flattened]

    def follow(self, combined: Any) -> None:
        """The script still finds its own loaders in the trainer."""
        loaders = [each.epochs.loader if isinstance(each, Followed) else each for each in combined._flattened]
        self._epochs["train"] = [Epochs(each) for each in loaders]
        combined._flattened = [Followed(each) for each in self._epochs["train"]]

    def generators(self) -> dict[Any, Any]:
        everyone = (each for group in self._epochs.values() for each in group)
        return {
            (place, path): generator
            for place, each in enumerate(everyone)
            for path, generator in each.generators().items()
        }

    def loaders(self) -> list[Any]:
        return [each.base for group in self._epochs.values() for each in group]

    def watched(self) -> dict[str, Any]:
        return {
            name: [each.watched(self.within and name == "train") for each in group]
            for name, group in self._epochs.items()
        }

    def state_dict(self) -> dict[str, Any]:
        state: dict[str, Any] = {"within": self.within, "builds": dict(sorted(self._builds.items()))}
        state |= {
            name: [each.state(self.within and name == "train") for each in group]
            for name, group in self._epochs.items()
        }
        if self.within:
            fetcher = self._loops["train"]._data_fetcher
            cycle = fetcher.combined_loader._iterator
            state["fetcher"] = {
                name: getattr(fetcher, name) for name in ("fetched", "done", "batches") if hasattr(fetcher, name)
            }
            state["cycle"] = {name: getattr(cycle, name) for name in ("_idx", "_consumed") if hasattr(cycle, name)}
        return state

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._saved = state

    def rebuild(self) -> bool:
        """Asks the script again for the loaders that training has asked for. True if there were any."""
        trainer, progress = self._trainer, self._trainer.fit_loop.epoch_progress.current
        due = {name: build for name, build in self._saved["builds"].items() if build[2] is not None}
        for name, (_, epoch, generators) in due.items():
            stage, processed = trainer.state.stage, progress.processed
            progress.processed, self._loops[name]._combined_loader = epoch, None
            setattr(trainer, "training" if name == "train" else "validating", True)
            with _rng.kept():
                _rng.restore(generators)
                self._loops[name].setup_data()
            trainer.state.stage, progress.processed = stage, processed
        self._builds = dict(self._saved["builds"])
        return bool(due)

    def go_on(self) -> None:
        saved, self._saved, trainer = self._saved, {}, self._trainer
        self.within = saved["within"]
        self.lost = [cause for each, state in zip(self._epochs["val"], saved["val"]) for cause in each.restore(state)]
        positions = []
        for each, state in zip(self._epochs["train"], saved["train"]):
            positions.append(each.position_in(state, trainer.accumulate_grad_batches) if self.within else 0)
            self.lost += each.restore(state, positions[-1], lambda each=each: self._tell_epoch(each.loader))  # type: ignore[misc]
        if self.within:
            fetcher = self._loops["train"]._data_fetcher
            fetcher.iterator = iter(fetcher.combined_loader)
            vars(fetcher).update(saved["fetcher"])
            vars(fetcher.combined_loader._iterator).update(saved["cycle"])
            self._move(fetcher, positions[0] - saved["train"][0]["position"])

    def _tell_epoch(self, loader: Any) -> None:
        for sampler in (
            getattr(loader, "sampler", None),
            getattr(getattr(loader, "batch_sampler", None), "sampler", None),
        ):
            if sampler is not None and hasattr(sampler, "set_epoch"):
                sampler.set_epoch(self._trainer.current_epoch)

    def _move(self, fetcher: Any, batches: int) -> None:
        """With a new batch size, the same sample is another batch of the epoch."""
        if batches:
            current = self._loops["train"].epoch_loop.batch_progress.current
            vars(current).update({name: count + batches for name, count in vars(current).items()})
            fetcher.fetched += batches
            fetcher.combined_loader._iterator._idx += batches
