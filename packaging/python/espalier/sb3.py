"""For a script that calls `espalier.connect` itself, and trains with an algorithm of Stable-Baselines3."""

from __future__ import annotations

from typing import Any

from ._run import Run


def attach(run: Run, trainer: Any) -> None:
    """Makes the next `trainer.learn` the run's loop, with all that an unchanged script gets."""
    from ._frameworks import _host, _sb3  # Most scripts never need them.

    _host.attach(run, trainer, _sb3.install)
