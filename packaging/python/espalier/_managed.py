"""The run of a script that Espalier launched. It trains in stretches, and takes orders between them."""

from __future__ import annotations

import atexit
import dis
import inspect
import os
import signal
import sys
import threading
import time
import traceback
from array import array
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import FrameType
from typing import Any

from . import _provenance
from ._channel import Channel, leave
from ._metrics import Metrics
from ._run import Run
from ._tracker import Saved, Tracker

# Long enough that the pause between two stretches does not count, and short enough for live plots.
_STRETCH_SECONDS = 0.2


def _is_break(frame: FrameType | None) -> bool:
    """A break or a return drops the loop's iterator with an instruction of its own. An exception does not."""
    while frame is not None and frame.f_code.co_flags & inspect.CO_GENERATOR:
        frame = frame.f_back
    return frame is not None and dis.opname[frame.f_code.co_code[frame.f_lasti]] in ("POP_TOP", "POP_ITER")


class ManagedRun(Run):
    def __init__(self, channel: Channel, order: Mapping[str, Any], settings: Mapping[str, Any]) -> None:
        saved = None
        if order["arrays"]:
            arrays = {name: channel.read(size) for name, size in order["arrays"]}
            saved = Saved(arrays, set(order["changed"]), settings["seed"], order["step"])
        super().__init__(settings, Tracker(Path(order["scratch"]), saved), order["step"])
        self._channel = channel
        self._device: str = order["device"]
        self._resumed = saved is not None
        self._bounds: list[float] = []  # The step and the time after each iteration.
        self._wants: set[str] = set()
        self._inside = False  # Of an iteration.
        self._began = 0.0
        self._stride = 1
        self._process = os.getpid()
        atexit.register(self._end)

    @property
    def device(self) -> str:
        return self._device

    def checkpoint(self) -> None:
        self._want("checkpoint")

    def _want(self, what: str) -> None:
        self._wants.add(what)
        self._report_soon()

    def _loop(self, stride: int) -> Iterator[int]:
        self._stride = stride
        self._tracker.begin()
        if self._resumed:
            # What was logged before the loop is on the line already.
            self._metrics.take()
            self._metrics.artifacts.clear()
            self._wants.clear()
        self._stop_on_sigterm()
        self._channel.send("ready", provenance=_provenance.collect())
        clock, first = time.monotonic, True
        self._began = clock()
        while (until := self._obey()) is not None:
            self._deadline = 0.0 if first or self._wants else clock() + _STRETCH_SECONDS
            bounds = self._bounds
            while True:
                self._inside = True
                try:
                    yield self._step
                except GeneratorExit:
                    if _is_break(sys._getframe().f_back):
                        self._finish_early()
                    raise
                self._inside = False
                self._step += stride
                now = clock()
                bounds += (self._step, now - self._began)
                if self._step >= until or now >= self._deadline:
                    break
            if first:
                self._tracker.after_first_iteration()
                first = False
            self._report("report", self._metrics)

    def _finish_early(self) -> None:
        """Is saved now, before the code after the loop can change the state or fail."""
        self._inside = False
        self._step += self._stride
        self._bounds += (self._step, time.monotonic() - self._began)
        self._wants.add("finish")
        try:
            self._report("report", self._metrics)
            self._obey()
        except BaseException:
            # Python would ignore it here.
            traceback.print_exc()
            leave(1)

    def _obey(self) -> int | None:
        """Returns the step up to which to train, or None when training has finished."""
        while True:
            order = self._channel.receive()
            if order["is"] == "advance":
                return int(order["until"])
            if order["is"] == "capture":
                self._send_state()
            elif order["is"] == "evaluate":
                self._report("evaluation", self._evaluated())
            elif order["is"] == "finish":
                return None
            else:
                raise SystemExit(0)

    def _report(self, kind: str, metrics: Metrics, **fields: Any) -> None:
        series, artifacts = metrics.take(), dict(metrics.artifacts)
        metrics.artifacts.clear()
        bounds, self._bounds = array("d", self._bounds), []
        wants, self._wants = self._wants, set()
        self._channel.send(
            kind,
            bounds=len(bounds) // 2,
            series=[[key, len(pairs) // 2] for key, pairs in series.items()],
            artifacts=[[key, media_type, len(data)] for key, (media_type, data) in artifacts.items()],
            wants=sorted(wants),
            **fields,
        )
        self._channel.write(b"".join([bounds, *series.values(), *(data for _, data in artifacts.values())]))

    def _send_state(self) -> None:
        with self._tracker.captured() as parts:
            self._channel.send("state", arrays=[[part.name, part.type, part.shape, part.checked] for part in parts])
            for part in parts:
                for piece in part.pieces():
                    self._channel.write(piece)

    def _stop_on_sigterm(self) -> None:
        """A scheduler signals every process of a job, and this one has to live until it has been saved."""
        if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
            signal.signal(signal.SIGTERM, lambda _number, _frame: self._want("stop"))
            os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))

    def _end(self) -> None:
        if os.getpid() != self._process:
            return
        # By sys.exit(), an exception that was caught, or a break that left the iterator alive.
        # Espalier keeps this state only if the exit status is 0.
        left = self._inside and getattr(sys, "last_value", None) is None
        if left:
            self._bounds += (self._step + self._stride, time.monotonic() - self._began)
        self._report("end", self._metrics, left=left)
        if left:
            self._send_state()
