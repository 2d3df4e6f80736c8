"""Makes a fork's settings win over the saved state.

The checkpoint's table says how the script built each anchor then, and the graph's table how it builds them now. Where
the two differ after a change of settings, the difference is on purpose.
"""

from __future__ import annotations

import contextlib
import math
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from .._channel import warn
from .._checkpoint import Saved
from .._objects import _arrays, _kinds, _origins, _torch
from .._objects._kinds import Kind
from .._objects._options import revised
from ._graph import Graph, Node, Row

Table = Mapping[str, Row]


def same(one: Any, other: Any) -> bool:
    """For summaries. It tells 1 from 1.0 and from True, and a NaN equals itself."""
    return one is not ... and repr(one) == repr(other)


def is_within(path: str, outer: str) -> bool:
    return path.startswith(outer) and path[len(outer) : len(outer) + 1] in ("", ".", "#", "+")


def require_same_weights(then: Table, now: Table, names: set[str]) -> None:
    for ours, theirs, verb in ((then, now, "lacks"), (now, then, "has gained")):
        for path in (path for path, row in ours.items() if row.facts.get("weight") and path not in theirs):
            holders = (path[:place] for place, letter in enumerate(path) if letter == ".")
            for holder in holders if path.partition(".")[0] in names else ():
                if all(holder in table and table[holder].facts.get("module") for table in (then, now)):
                    raise RuntimeError(f"'{holder}' does not fit the checkpoint: it {verb} the weight '{path}'.")


def is_drawn(node: Node, key: Any = None) -> bool:
    """Whether the node, or its entry under this key, may have been drawn at random."""
    if isinstance(key, str):
        return _origins.is_drawn(type(node.value) if node.kind is Kind.OBJECT else node.owner, key)
    words = (word for word in reversed(node.path.split(".")) if not word.isdigit())
    return _origins.is_drawn(node.owner, next(words, ""))


def are_related(one: Any, other: Any) -> bool:
    """Whether two arrays were made from the same random numbers, to judge by their correlation."""
    if one.shape != other.shape or math.prod(one.shape) < 3:
        return False
    columns = []
    for array in (one, other):
        column = [abs(each) if isinstance(each, complex) else float(each) for each in array.reshape(-1)[:4096].tolist()]
        mean = sum(column) / len(column)
        columns.append([each - mean for each in column])
    spread = math.hypot(*columns[0]) * math.hypot(*columns[1])
    return abs(sum(map(float.__mul__, *columns))) > spread * min(0.98, 5 / math.sqrt(len(columns[0])))


def scale_moved(entries: dict[Any, Any], then: Mapping[Any, Any], now: Mapping[Any, Any], rescale: bool) -> None:
    """Revises the plain entries that the script builds differently now."""
    rate = entries.get("lr")
    for key in entries.keys() & then.keys() & now.keys():
        if type(entries[key]) in _kinds.SCALARS and {type(then[key]), type(now[key])} <= _kinds.SCALARS:
            entries[key] = revised(entries[key], then[key], now[key], rescale)
    # A warm-up may have begun at 0, so the ratio is that of the rates before scheduling.
    old, new = then.get("initial_lr"), now.get("initial_lr")
    if isinstance(rate, float) and isinstance(old, float) and isinstance(new, float) and old not in (0, new):
        entries["lr"] = rate * (new / old)


def substitute(path: str, options: dict[Any, Any], saved: Saved) -> None:
    """For options that were set during training: one that equals a changed setting's old value gets its new value."""
    for key, value in options.items():
        if type(value) is float and value in saved.replaced:
            options[key] = saved.replaced[value]
            warn(f"'{path}.{key}' was set to {value} during training, and follows that setting to {options[key]}.")


class Schedules:
    """Starts a changed optimizer afresh, and steps changed schedulers to where the saved ones were.

    Several of PyTorch's schedulers compute each rate from the one before, so a restored state would carry the old
    schedule on: a cosine that has reached 0 would stay there.
    """

    def __init__(self, graph: Graph, then: Table, names: set[str], last_epoch: Callable[[str], Any]) -> None:
        self.fresh: list[str] = []  # The paths of the objects that stay as they are now.
        self._groups: list[tuple[Any, list[dict[str, Any]]]] = []
        now = graph.table
        nodes = [node for node in graph.by_path.values() if node.name in names and node.path in then]
        for node in nodes:
            if _torch.is_optimizer(node.value) and then[node.path].cls != now[node.path].cls:
                old, new = then[node.path].cls[1], type(node.value).__name__
                warn(f"'{node.path}' was {old} and is now {new}, so its state begins afresh.")
                self.fresh.append(node.path)
        schedulers = [node for node in nodes if _torch.is_scheduler(node.value)]
        inner = {id(each) for node in schedulers for each in getattr(node.value, "_schedulers", ())}
        by_optimizer: dict[int, list[Node]] = {}
        for node in schedulers:
            by_optimizer.setdefault(id(_kinds.unwrapped(node.value.optimizer)), []).append(node)
        for key, group in by_optimizer.items():
            optimizer = graph.by_id.get(key)
            paths = [node.path for node in [*group, *filter(None, [optimizer])]]
            differs = any(
                not same(row, then.get(path))
                for path, row in now.items()
                if any(is_within(path, each) for each in paths)
            )
            # A function's constants are in no table, so any new setting may have changed them.
            if differs or any(hasattr(node.value, "lr_lambdas") for node in group):
                outer = [node for node in group if id(node.value) not in inner]
                self._replay(outer, [last_epoch(node.path) for node in outer], group)

    def _replay(self, outer: list[Node], targets: list[Any], group: list[Node]) -> None:
        # One that reacts to a metric cannot be stepped.
        if any(hasattr(node.value, "patience") for node in group) or not all(type(each) is int for each in targets):
            return
        counts = [target - node.value.last_epoch for node, target in zip(outer, targets)]
        # Schedulers that have taken equally many steps took them together. Others took over from one another.
        order = (
            outer * counts[0] if len(set(counts)) == 1 else [n for n, count in zip(outer, counts) for _ in range(count)]
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for node in order:
                node.value.step()
        self.fresh += [node.path for node in group]
        optimizer = group[0].value.optimizer
        self._groups.append((optimizer, [_numbers(each) for each in optimizer.param_groups]))

    def keeps(self, path: str) -> bool:
        return any(is_within(path, each) for each in self.fresh)

    def finish(self) -> None:
        """Gives the restored optimizers the options at which the schedulers arrived."""
        for optimizer, groups in self._groups:
            for group, options in zip(optimizer.param_groups, groups):
                for key, value in options.items():
                    if _arrays.is_tensor(group.get(key)):
                        group[key].fill_(value)
                    else:
                        group[key] = value


def _numbers(group: Mapping[str, Any]) -> dict[str, Any]:
    """The options that a scheduler may set."""
    keys = group.keys() & {"lr", "initial_lr", "max_lr", "min_lr"}
    keys |= group.keys() & {"betas", "momentum"} if "max_momentum" in group else set()
    return {key: group[key].item() if _arrays.is_tensor(group[key]) else group[key] for key in keys}


@contextlib.contextmanager
def options_kept(objects: list[Any]) -> Iterator[None]:
    """Keeps a fork's options in the tracked optimizers and schedulers while the script's functions load them too."""
    optimizers = [(each, [dict(group) for group in each.param_groups]) for each in filter(_torch.is_optimizer, objects)]
    schedulers = [(each, dict(vars(each))) for each in filter(_torch.is_scheduler, objects)]
    yield
    for optimizer, groups in optimizers:
        for group, options in zip(optimizer.param_groups, groups):
            group.update(options)
    for scheduler, attributes in schedulers:
        vars(scheduler).update(attributes)


def revise_jax(path: str, array: Any, saved: Saved, then: Table, now: Table) -> Any:
    if "seed" in saved.changed and _arrays.is_jax_key(path, array):
        return sys.modules["jax"].random.fold_in(array, saved.seed % 2**32)
    old, new = (table[path].facts.get("number") if path in table else None for table in (then, now))
    changed = saved.retuned and None not in (old, new) and array.ndim == 0 and float(array) == old != new
    return array * 0 + new if changed else array
