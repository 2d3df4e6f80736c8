"""The run of a script that was started by hand: it trains and prints, and saves nothing."""

from __future__ import annotations

import os
import sys
import time
from typing import Any

from ._channel import warn
from ._metrics import Metrics
from ._run import Run
from ._tracker import Tracker

_PRINT_SECONDS = 2.0


class UnmanagedRun(Run):
    def __init__(self, settings: dict[str, Any]) -> None:
        super().__init__(settings, Tracker(), 0)

    @property
    def device(self) -> str:
        torch = sys.modules.get("torch")
        return "cuda" if torch is not None and torch.cuda.is_available() else "cpu"

    @property
    def rank(self) -> int:
        return int(os.environ.get("RANK", "0"))

    @property
    def world_size(self) -> int:
        return int(os.environ.get("WORLD_SIZE", "1"))

    def _report_soon(self) -> None:
        pass

    def _set_total(self, total: int) -> None:
        self._settings.update({"steps": total, "eval.every_steps": max(1, total // 10)})

    def _finished(self) -> bool:
        return bool(self._step >= self.settings["steps"])

    def _cross(self, step: int) -> bool:
        if not self._begun:
            warn("nothing is saved, because this script was not started by Espalier.")
            self._begun, self._deadline = True, time.monotonic() + _PRINT_SECONDS
        elif not self._finished():
            before, self._step = self._step, step
            every = int(self.settings["eval.every_steps"])
            if self._finished() or time.monotonic() >= self._deadline:
                self._print(self._metrics)
                self._deadline = time.monotonic() + _PRINT_SECONDS
            if every > 0 and (self._finished() or step // every > before // every):
                self._print(self._evaluated())
        return not self._finished()

    def _print(self, metrics: Metrics) -> None:
        metrics.artifacts.clear()
        means = [f"{key} {sum(pairs[1::2]) * 2 / len(pairs):.4g}" for key, pairs in metrics.take().items()]
        if means:
            print(f"step {self._step:,}:", ", ".join(means), file=sys.stderr, flush=True)
