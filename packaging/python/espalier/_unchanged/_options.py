"""A script's options as the run's settings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

_COMMON = {
    *("steps", "threads", "metrics.every_steps", "eval.every_steps", "eval.episodes"),
    *("stop.metric", "stop.at", "stop.patience"),
    *(f"checkpoint.{name}" for name in ("every_steps", "every_seconds", "best_metric", "best_mode", "max_bytes")),
    *(f"checkpoint.keep_{name}" for name in ("last", "best", "every_steps", "thinned")),
}


class Option(NamedTuple):
    name: str
    default: Any  # As `_settings.encode` gives it.
    assign: Callable[[Any], None]  # Takes a setting's value.
    help: str = ""
    choices: Sequence[str] = ()
    derive: Callable[[], Any] | None = None  # Gives the value of an option that follows from others.

    def key(self) -> str:
        """An option `seed` is the run's seed. Any other name that every run has gets a prefix."""
        odd_seed = (
            self.name == "seed" and self.default is not None and (type(self.default) is not int or self.default < 0)
        )
        return f"args.{self.name}" if self.name in _COMMON or self.name.startswith("script.") or odd_seed else self.name


# Declares the options, waits for the order to train, and assigns the values that differ from the defaults.
Declare = Callable[[Sequence[Option]], Any]
