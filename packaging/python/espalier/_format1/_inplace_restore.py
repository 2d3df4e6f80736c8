"""The objects that exist when the loop begins. A resume refills them, so the script's own references stay good."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any

from .._channel import warn
from .._objects import _arrays, _torch
from .._objects._options import options, revised
from . import _objects, _overrides
from ._objects import Kind

_OPTION_DEPTH = 6


@dataclass
class Anchor:
    path: str
    kind: Kind
    value: Any
    built: Any = None  # Its options as the script built it.
    gradients: _overrides.Gradients | None = None

    def __post_init__(self) -> None:
        if _torch.is_optimizer(self.value):
            self.built = _overrides.group_options(self.value)
            self.gradients = _overrides.Gradients(self.value)
        elif self.kind is Kind.STATEFUL and not _torch.is_module(self.value):
            self.built = options(self.value.state_dict(), _OPTION_DEPTH)
        elif self.kind is Kind.OBJECT or isinstance(self.value, dict):
            self.built = options(_objects.contents(self.kind, self.value), 1)
        else:
            self.built = {name: _overrides.digest(table) for name, table in self.tables().items()}

    def tables(self) -> dict[str, Any]:
        """What may be constants that follow from a setting: a module's buffers, or else the value itself."""
        if _torch.is_module(self.value):
            return dict(self.value.named_buffers())
        return {"": self.value} if self.kind is Kind.ARRAY or type(self.value) is list else {}

    def overwritten(self) -> set[str]:
        """The paths of those tensors in its record that a resume only copies from, so that they need no GPU."""
        if self.kind is Kind.ARRAY:
            return {self.path}
        if _torch.is_module(self.value) and all(map(_torch.loads_by_copying, self.value.modules())):
            return {f"{self.path}.{name}" for name in self.value.state_dict() if "_extra_state" not in name}
        return set()

    def capture(self) -> tuple[Any, Any]:
        """Its contents, and what those leave out."""
        extra = None
        if self.gradients is not None:
            extra = self.gradients.pending()
        elif _torch.is_module(self.value):
            extra = [module.training for module in self.value.modules()]
        return _objects.contents(self.kind, self.value), extra


@dataclass
class Record:
    """What a checkpoint has of an anchor."""

    anchor: Anchor
    contents: Any
    extra: Any
    built: Any

    def rebuilt_otherwise(self) -> bool:
        return repr(self.built) != repr(self.anchor.built)


class Anchors:
    def __init__(self) -> None:
        self.by_path: dict[str, Anchor] = {}
        self._by_id: dict[int, Anchor] = {}

    def add(self, name: str, root: Any) -> dict[str, Any]:
        """Anchors all that `root` holds. Returns its single JAX numbers by path: they may be options too."""
        numbers = {}
        for path, value in _objects.walk(name, root, set(self._by_id)):
            kind = _objects.kind_of(value)
            if kind is not None:
                unique = path if path not in self.by_path else f"{path}#{len(self.by_path)}"
                self.by_path[unique] = self._by_id[id(value)] = Anchor(unique, kind, value)
            elif _arrays.is_jax(value) and value.ndim == 0 and "float" in str(value.dtype):
                numbers[path] = float(value)
        return numbers

    def of(self, value: Any) -> Anchor | None:
        return self._by_id.get(id(value))

    def values(self) -> list[Any]:
        return [anchor.value for anchor in self.by_path.values()]

    def drop_abandoned(self) -> None:
        """Frees what the script has replaced and nothing else refers to, such as its first JAX parameters."""
        lone = Anchor("", Kind.FIXTURE, object())
        for path in list(self.by_path):
            anchor = self.by_path[path]
            if sys.getrefcount(anchor.value) <= sys.getrefcount(lone.value):
                del self.by_path[path], self._by_id[id(anchor.value)]
            del anchor


def _with_new_constants(record: Record, changed: set[str]) -> Any:
    """A table that training left alone stays as the script builds it now, if new settings made it differ."""
    anchor, contents = record.anchor, record.contents
    if not changed:
        # Memory that was never initialized differs at each start, and must not show in a digest.
        anchor.built = record.built
    for name, table in anchor.tables().items() if changed and "seed" not in changed else ():
        saved = contents.get(name) if name else contents
        if anchor.built.get(name) != record.built.get(name) == _overrides.digest(saved) is not None:
            warn(f"'{'.'.join(filter(None, [anchor.path, name]))}' is built differently now, and keeps its new value.")
            if name:
                contents[name] = table
            else:
                contents = _objects.contents(anchor.kind, table)
    return contents


def refill(records: list[Record], changed: set[str]) -> None:
    """Puts the records back. `changed` are the settings that differ from the checkpoint's."""
    retuned = bool(changed - {"seed"})
    schedulers = [record for record in records if _torch.is_scheduler(record.anchor.value)]
    replayed: dict[int, list[dict[str, Any]]] = {}
    for record in schedulers:
        scheduler = record.anchor.value
        partners = [each for each in records if each.anchor.value is scheduler.optimizer]
        alone = sum(each.anchor.value.optimizer is scheduler.optimizer for each in schedulers) == 1
        # A function's constants are in no state, so any new setting may have changed them.
        differs = any(each.rebuilt_otherwise() for each in [record, *partners]) or (
            retuned and "lr_lambdas" in repr(record.built)
        )
        groups = _overrides.replay(scheduler, record.contents) if alone and differs else None
        if groups is not None:
            replayed[id(scheduler.optimizer)] = groups
            records = [each for each in records if each is not record]

    # The innermost first, for an object whose own loading looks at its parts.
    for record in reversed(records):
        anchor, contents = record.anchor, record.contents
        if anchor.kind is Kind.GENERATOR and "seed" in changed:
            continue
        if _torch.is_optimizer(anchor.value):
            _overrides.revise_groups(contents["param_groups"], record.built, anchor.built)
            for group, arrived in zip(contents["param_groups"], replayed.get(id(anchor.value), [])):
                group.update(arrived)
        elif anchor.tables():
            contents = _with_new_constants(record, changed)
        elif retuned or _torch.is_scheduler(anchor.value):
            rescale = _torch.is_scheduler(anchor.value) or "seed" not in changed
            contents = revised(contents, record.built, anchor.built, rescale)
        try:
            _objects.refill(anchor.path, anchor.kind, anchor.value, contents)
        except RuntimeError as error:
            raise RuntimeError(
                f"'{anchor.path}' does not fit the checkpoint: {' '.join(str(error).split())}"
            ) from error
        if anchor.gradients is not None and record.extra is not None:
            anchor.gradients.restore(record.extra)
        elif record.extra is not None:
            for module, training in zip(anchor.value.modules(), record.extra):
                module.training = training
