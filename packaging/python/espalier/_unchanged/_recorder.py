"""The run of a script whose loop Espalier cannot take. Each value is sent at once, and nothing is saved."""

from __future__ import annotations

import atexit
import os
import threading
import time
from collections.abc import Mapping
from typing import Any

from .. import _provenance, _ranks
from .._channel import Channel
from .._frameworks._score import Score
from .._media import Artifact
from .._metrics import Metrics

_LAST_STEP = 10**14


class Recorder:
    """A run has one clock, and a script may count each key in its own way, as by batches and by epochs.

    So the run's step is the highest that the script has given. It also moves on when a key comes again at that step.
    """

    def __init__(self, channel: Channel, derived: dict[str, Any], score: Score) -> None:
        self._channel = channel
        self._derived = derived
        self._announced = dict(derived)
        self._score = score
        self._metrics = Metrics(lambda: None)
        self._step = 0
        self._seen: set[tuple[bool, str]] = set()  # What has a value at this step.
        self._given: dict[tuple[bool, str], int] = {}  # The step that the script gave last.
        self._lock = threading.Lock()
        self._process = os.getpid()
        self._began = time.monotonic()
        provenance = _provenance.collect() | {"derived": derived} if _ranks.rank == 0 else {}
        channel.send("ready", provenance=provenance, lost=[], uncompared=[], bytes=0, memory=[0, 0, ""])
        atexit.register(self.end)

    def log(self, values: Mapping[str, Any], step: int | None) -> None:
        # Ranks that take no orders are not in step, so only rank 0's values are recorded.
        if os.getpid() != self._process or not values or _ranks.rank > 0:
            return
        with self._lock:
            self._move([(isinstance(value, Artifact), key) for key, value in values.items()], step)
            for key, value in values.items():
                if isinstance(value, Artifact):
                    self._metrics.add_artifact(key, value)
                else:
                    self._metrics.add(self._step, {key: value})
                    self._derived |= self._score.see(key)
            more = {}
            if self._derived != self._announced:
                more["derived"] = self._announced = dict(self._derived)
            self._metrics.send(self._channel, "report", [self._step, time.monotonic() - self._began], wants=[], **more)

    def _move(self, keys: list[tuple[bool, str]], given: int | None) -> None:
        step = max(self._step, given or 0)
        if step == self._step and (again := self._seen.intersection(keys)):
            step += max(1, *((given or 0) - self._given[key] for key in again))
        if (step := min(step, _LAST_STEP)) != self._step:
            self._step, self._seen = step, set()
        self._seen.update(keys)
        self._given.update(dict.fromkeys(keys, given or 0))

    def end(self) -> None:
        if os.getpid() == self._process:
            # Nothing may follow this message.
            self._process = 0
            self._metrics.send(self._channel, "end", [], wants=[], left=False)
