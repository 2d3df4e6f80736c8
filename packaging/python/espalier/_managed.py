"""The run of a script that Espalier launched. It trains in stretches, and takes orders between them."""

from __future__ import annotations

import atexit
import ctypes
import dis
import inspect
import json
import os
import signal
import sys
import threading
import time
import traceback
import zlib
from collections.abc import Mapping
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any

from . import _data_parallel, _provenance, _ranks, _settings
from ._ballot import Ballot
from ._batches import Batches
from ._channel import Channel, RemoteParts, leave, warn
from ._checkpoint import Saved
from ._lost import _companions, _survey
from ._metrics import Metrics
from ._objects import _flow, _folder, _gradients
from ._run import Run
from ._tracker import Tracker

if TYPE_CHECKING:
    from ._frameworks._driver import Driver

# Long enough that the pause between two stretches does not count, and short enough for live plots.
_STRETCH_SECONDS = 0.2

# These reach a script that has not declared them.
_AMBIENT_SETTINGS = ("steps", "seed", "threads", "script.args", "script.env")

# Older checkpoints have a checksum of all settings but these.
_RANK_SETTINGS = ("script.nproc", "script.nodes", "script.hang_seconds")


def _is_break(frame: FrameType | None) -> bool:
    """A break or a return drops the loop's iterator with an instruction of its own. An exception does not."""
    while frame is not None and frame.f_code.co_flags & inspect.CO_GENERATOR:
        frame = frame.f_back
    return frame is not None and dis.opname[frame.f_code.co_code[frame.f_lasti]] in ("POP_TOP", "POP_ITER")


def _nondeterminism() -> list[str]:
    torch, jax = sys.modules.get("torch"), sys.modules.get("jax")
    if torch is not None and torch.cuda.is_initialized() and not torch.are_deterministic_algorithms_enabled():
        line = "Add torch.use_deterministic_algorithms(True)"
    elif jax is not None and jax.default_backend() == "gpu" and "determini" not in os.environ.get("XLA_FLAGS", ""):
        line = "Set XLA_FLAGS=--xla_gpu_deterministic_ops=true"
    else:
        return []
    return [f"the GPU's algorithms are not deterministic, so a resume may give other bits than a straight run. {line}"]


class ManagedRun(Run):
    """`derived` are the settings that the script has worked out from others."""

    def __init__(
        self, channel: Channel, order: Mapping[str, Any], settings: dict[str, Any], derived: dict[str, Any]
    ) -> None:
        _folder.choose(order["folder"])
        saved = None
        if order["arrays"]:
            pairs = ((old, order["settings"].get(key)) for key, old in order["changed"].items())
            replaced = {old: float(new) for old, new in pairs if type(old) is float and type(new) in (int, float)}
            parts = RemoteParts(channel, dict(order["arrays"]))
            # A new rank has the state of another, and must not draw the same numbers as that one.
            changed = {*order["changed"], *(["seed"] if _ranks.rank >= order["saved_ranks"] else [])}
            saved = Saved(parts, changed, settings["seed"], order["step"], replaced)
        super().__init__(settings, Tracker(Path(order["scratch"]), saved, order["format"]), order["step"])
        self._saved = saved
        self._order = order
        self._derived = derived
        self._announced: dict[str, Any] = {}  # Those of them that Espalier knows.
        self._driver: Driver | None = None  # Set if the loop is a framework's.
        self._channel = channel
        self._ballot: Ballot | None = None
        self._imports = _provenance.LateImports()
        self._device: str = order["device"]
        self._resumed = saved is not None
        self._bounds: list[float] = []  # The step and the time after each iteration.
        self._wants: set[str] = set()
        self._inside = False  # Of an iteration.
        self._began = 0.0
        self._until: int | None = 0  # The step up to which to train. None when training has finished.
        self._iterations = 0  # In this process.
        self._last = 0  # The step at which the last iteration began.
        # By reading this, Espalier finds out whether it can copy the arrays straight from this process.
        self._token = ctypes.create_string_buffer(os.urandom(16).hex().encode())
        self._process = os.getpid()
        atexit.register(self._end)

    @property
    def device(self) -> str:
        if self._device == "cuda" and _ranks.joined and "torch" in sys.modules:
            sys.modules["torch"].cuda.set_device(int(os.environ["LOCAL_RANK"]))
        return self._device

    @property
    def rank(self) -> int:
        return _ranks.rank

    @property
    def world_size(self) -> int:
        return _ranks.world_size

    @property
    def folder(self) -> Path:
        return _settings.make_folder(self._order)

    def checkpoint(self) -> None:
        self._want("checkpoint")

    def _want(self, what: str) -> None:
        self._wants.add(what)
        self._report_soon()

    def _finished(self) -> bool:
        return self._until is None

    def _set_total(self, total: int) -> None:
        if _settings.follows("steps", self._order, self._order["defaults"].get("steps")):
            if self._saved is not None and total != self._settings["steps"]:
                self._saved.changed.add("steps")
            self._settings["steps"] = self._derived["steps"] = total

    def _cross(self, step: int) -> bool:
        if self._until is None:
            return False
        if self._begun:
            self._last, self._step = self._step, step
            self._iterations += 1
            now = time.monotonic()
            self._bounds += (step, now - self._began)
            goes_on = step < self._until and now < self._deadline
            if self._all_go_on(step, goes_on) if _ranks.world_size > 1 else goes_on:
                return True
            self._inside = False
            self._tracker.watch.stack = self._sites()
            more: dict[str, Any] = {}
            if self._iterations == 1:
                self._tracker.after_first_iteration()
                for cause in _nondeterminism():
                    warn(cause + ".")
                more = {"bytes": self._tracker.size}
            if self._derived != self._announced:
                more["derived"] = self._announced = dict(self._derived)
            self._report("report", self._metrics, **more)
        else:
            self._begin()
        self._until = self._obey()
        if self._ballot and self._iterations == 0:
            self._ballot.seal()
        self._deadline = 0.0 if self._iterations == 0 or self._wants else time.monotonic() + _STRETCH_SECONDS
        self._inside = self._until is not None
        return self._inside

    def _all_go_on(self, step: int, goes_on: bool) -> bool:
        """A rank that paused alone would leave the others waiting in their next collective."""
        _ranks.boundaries += 1
        if self._ballot:
            return self._ballot.all_go_on(step, goes_on)
        self._channel.send("vote", step=step, pause=not goes_on)
        return not self._channel.receive()["pause"]

    def _sites(self) -> list[_survey.Site]:
        """What the script does after a framework's loop has no bearing on that loop."""
        return [] if self._driver else _survey.sites(sys._getframe())

    def _begin(self) -> None:
        _ranks.require_known_ranks()
        self._begun = True
        tracker = self._tracker
        tracker.watch.stack = self._sites()
        self._watch_settings()
        self._watch_companions()
        _gradients.observe(lambda: self._step)
        lost = tracker.begin()
        if self._driver:
            lost += self._driver.begun()
        self._saved, self._announced = None, dict(self._derived)
        if self._order["reproduces"]:
            # A replay's checkpoints belong to a segment that counts as exact, so they have to carry these causes on.
            tracker.watch.carried = lost
        if self._resumed:
            # What was logged before the loop is on the line already.
            self._metrics.take()
            self._metrics.artifacts.clear()
            self._wants.clear()
        self._stop_on_sigterm()
        self._ballot = _ranks.ballot()
        self._channel.send(
            "ready",
            provenance=_provenance.collect() | {"format": tracker.version, "derived": self._derived},
            imports=self._imports.take(),
            lost=lost,
            uncompared=[*tracker.exclusions.patterns, *tracker.exclusions.clock_metrics()],
            bytes=tracker.size,
            memory=[os.getpid(), ctypes.addressof(self._token), self._token.value.decode()],
        )
        self._began = time.monotonic()

    def _watch_settings(self) -> None:
        """A change to a setting that the script uses may change its constants. No other setting excuses that."""
        # A framework's run works some settings out as it goes, so only `changed` tells which differ.
        settings = {} if self._driver else self._order["settings"] | self._derived
        declared = {*_AMBIENT_SETTINGS, *self._order["defaults"], *self._derived}
        used = {key for key in settings if key in declared or _provenance.is_quoted(key)}

        def checksum(keys: set[str]) -> int:
            return zlib.crc32(json.dumps({key: settings[key] for key in keys}, sort_keys=True).encode())

        watch = self._tracker.watch
        watch.settings, watch.former_settings = checksum(used), checksum(settings.keys() - _RANK_SETTINGS)
        watch.unused_settings = tuple(f".{key}" for key in settings.keys() - used)

    def _watch_companions(self) -> None:
        steps, stack = self._steps(), self._tracker.watch.stack
        # The search goes through all of Python's objects, so it is made only where it can find something.
        if steps is not None and any({"zip", "enumerate"} & _flow.mentions(site.frame.f_code) for site in stack):
            others, counts = _companions.find(steps)
            others = [each for each in others if not isinstance(each, Batches)]
            self._tracker.watch.companions = lambda: [*others, *(count + self._iterations for count in counts)]

    def _left_loop(self, frame: FrameType | None) -> None:
        if _is_break(frame):
            self._finish_early()

    def _finish_early(self) -> None:
        """Is saved now, before the code after the loop can change the state or fail."""
        self._inside = False
        self._last, self._step, self._until = self._step, self._step + self._stride, None
        self._bounds += (self._step, time.monotonic() - self._began)
        self._wants.add("finish")
        if self._ballot:
            self._ballot.cast(self._step, goes_on=False)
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
                self._send_state(order["direct"])
            elif order["is"] == "evaluate":
                self._report("evaluation", self._evaluated())
            elif order["is"] == "examine":
                self._channel.send("doubts", causes=self._doubts())
            elif order["is"] == "finish":
                return None
            else:
                raise SystemExit(0)

    def _doubts(self) -> list[str]:
        """Why a resume from here might not be exact."""
        self._tracker.watch.last_iteration = self._last
        with self._tracker.captured():
            edited = [f"{name} has changed since the run began" for name in _provenance.edited()]
            return [*edited, *self._tracker.watch.doubts(), *_data_parallel.doubts(), *_nondeterminism()]

    def _report(self, kind: str, metrics: Metrics, **fields: Any) -> None:
        bounds, self._bounds = self._bounds, []
        wants, self._wants = self._wants, set()
        # What the script imports after its loop has no bearing on training.
        if (kind != "end" or not self._finished()) and (imports := self._imports.take()):
            fields["imports"] = imports
        metrics.send(self._channel, kind, bounds, wants=sorted(wants), **fields)

    def _send_state(self, direct: bool) -> None:
        """With `direct`, Espalier copies each array that lies together in memory from there."""
        self._tracker.watch.last_iteration = self._last
        with self._tracker.captured() as (parts, notes):
            addresses = [part.address if direct else 0 for part in parts]
            listed = [
                [part.name, part.type, part.shape, part.checked, at, *part.box] for part, at in zip(parts, addresses)
            ]
            self._channel.send("state", arrays=listed, notes=len(notes))
            self._channel.write(notes)
            for part, address in zip(parts, addresses):
                for piece in () if address else part.pieces():
                    self._channel.write(piece)
            if direct:
                self._channel.receive()

    def _stop_on_sigterm(self) -> None:
        """A scheduler signals every process of a job, and this one has to live until it has been saved."""
        free = self._driver is not None or signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
        if threading.current_thread() is threading.main_thread() and free:
            signal.signal(signal.SIGTERM, lambda _number, _frame: self._want("stop"))
            os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))

    def _end(self) -> None:
        if os.getpid() != self._process:
            return
        # By sys.exit(), an exception that was caught, or a break that left the iterator alive.
        # Espalier keeps this state only if the exit status is 0.
        alone = not self._driver and _ranks.world_size == 1
        left = self._inside and alone and getattr(sys, "last_value", None) is None
        if left:
            self._bounds += (self._step + self._stride, time.monotonic() - self._began)
        self._report("end", self._metrics, left=left)
        if left:
            self._send_state(False)
