"""Puts a fork's settings back where the script's own load function has undone them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._checkpoint import Saved
from .._format2 import _retuning
from .._objects._signatures import Signer


def retune(
    signer: Signer, then: Mapping[str, Any], now: Mapping[str, Any], at_save: Mapping[str, Any], saved: Saved
) -> list[str]:
    """`then` and `now` are the plain values as the script built them, by path. Returns the paths that it changes."""
    loaded = signer.signatures
    holders: dict[str, dict[str, str]] = {}
    for path in then.keys() & now.keys() & loaded.keys():
        holder, _, key = path.rpartition(".")
        holders.setdefault(holder, {})[key] = path
    revised = []
    for paths in holders.values():
        old, new = ({key: each[path] for key, path in paths.items()} for each in (then, now))
        # An option that does not have its saved value was left alone by the function, or set on purpose.
        entries = {key: loaded[path] for key, path in paths.items() if repr(loaded[path]) == repr(at_save.get(path))}
        _retuning.scale_moved(entries, old, new, "seed" not in saved.changed or "lr" in entries)
        for key, value in entries.items():
            place = signer.places[paths[key]]
            if repr(value) != repr(loaded[place.path]):
                if place.put is None:
                    raise RuntimeError(f"The script's own load function undoes the new value of '{place.path}'.")
                place.put(value)
                revised.append(place.path)
    for place, scheduler in signer.schedulers:
        if any(_retuning.is_within(path, place.path) for path in revised) and hasattr(scheduler, "_get_closed_form_lr"):
            # Each rate follows from the one before, which belongs to the old schedule.
            scheduler._last_lr = scheduler._get_closed_form_lr()
            for group, rate in zip(scheduler.optimizer.param_groups, scheduler._last_lr):
                group["lr"] = rate
            revised += [path for path in loaded if path.endswith(".lr") or "._last_lr." in path]
    return revised
