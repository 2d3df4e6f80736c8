"""The run of a script that was started by hand: it trains and prints, and saves nothing."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator, Mapping
from typing import Any

from ._channel import warn
from ._metrics import Metrics
from ._run import Run
from ._tracker import Tracker

_PRINT_SECONDS = 2.0


class UnmanagedRun(Run):
    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__(settings, Tracker(), 0)

    @property
    def device(self) -> str:
        torch = sys.modules.get("torch")
        return "cuda" if torch is not None and torch.cuda.is_available() else "cpu"

    def _report_soon(self) -> None:
        pass

    def _loop(self, stride: int) -> Iterator[int]:
        warn("nothing is saved, because this script was not started by Espalier.")
        end, every = self.settings["steps"], int(self.settings["eval.every_steps"])
        deadline = time.monotonic() + _PRINT_SECONDS
        while self._step < end:
            yield self._step
            self._step += stride
            last = self._step >= end
            if last or time.monotonic() >= deadline:
                self._print(self._metrics)
                deadline = time.monotonic() + _PRINT_SECONDS
            if every > 0 and (last or self._step % every < stride):
                self._print(self._evaluated())

    def _print(self, metrics: Metrics) -> None:
        metrics.artifacts.clear()
        means = [f"{key} {sum(pairs[1::2]) * 2 / len(pairs):.4g}" for key, pairs in metrics.take().items()]
        if means:
            print(f"step {self._step:,}:", ", ".join(means), file=sys.stderr, flush=True)
