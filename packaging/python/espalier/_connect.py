"""Finds out whether Espalier launched this process, and makes the Run for either case."""

from __future__ import annotations

import contextlib
import faulthandler
import json
import os
import re
import signal
from collections.abc import Callable, Mapping
from typing import Any

from . import _data_parallel, _provenance, _ranks, _settings
from ._channel import Channel
from ._format2._state import State
from ._managed import ManagedRun
from ._objects import _rng
from ._run import Run
from ._unmanaged import UnmanagedRun

_channel = Channel.inherit()
_connected = False

# Answers connect() in a script that was taken for an unchanged one.
late: Callable[[Mapping[str, Any]], Run] | None = None


def channel() -> Channel | None:
    """None unless Espalier launched this very process."""
    return _channel


def _disown() -> None:
    global _channel
    if _channel is not None:
        _channel.close()
        _channel = None


def _fix_cublas_workspace() -> None:
    """An older PyTorch refuses deterministic products without this setting, and a newer one is slowed by it."""
    from importlib import metadata  # It takes a while, and only a run on a GPU needs it.

    with contextlib.suppress(metadata.PackageNotFoundError):
        if [int(part) for part in re.findall(r"\d+", metadata.version("torch"))[:2]] < [2, 11]:
            os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")


_ranks.refuse_own_ranks(_channel is not None)
if _ranks.joined:
    _data_parallel.observe()
if _channel is not None:
    if os.environ.get("CUDA_VISIBLE_DEVICES"):
        _fix_cublas_workspace()
    os.register_at_fork(after_in_child=_disown)
    # Espalier asks this way where a script is stuck.
    faulthandler.register(signal.SIGUSR2, file=2)
    # This early, so that any seeding of the script's own comes later and wins.
    _rng.seed_now_and_on_import(int(os.environ.pop("ESPALIER_SEED", "1")))


def greet(channel: Channel, **fields: Any) -> dict[str, Any]:
    """Declares the script's settings to Espalier, and returns its order to train."""
    _provenance.require_copy()
    # Espalier may never read another rank's greeting, so that must fit into the socket.
    own = {"provenance": _provenance.collect() | {"format": State.version}, **fields} if _ranks.rank == 0 else {}
    channel.send("hello", **own)
    order = channel.receive()
    if order["is"] == "compare":
        channel.send("changes", **_provenance.compare(order["earlier"]))
        # Espalier keeps this process if the run can train at once, and else ends it.
        order = channel.receive()
    return order


def connect(defaults: Mapping[str, Any] | None = None, /, **more: Any) -> Run:
    """Declares the script's settings with their defaults, and returns its run.

    Espalier runs the script as far as this call to learn the defaults, also when it only fills in a form. Make the
    call before anything slow.
    """
    global _connected
    given = {**(defaults or {}), **more}
    declared = _settings.declare(given)
    if _channel is None:
        # A worker that imports the script again must see the run's settings, not the defaults.
        inherited = json.loads(os.environ.get("ESPALIER_SETTINGS", "{}"))
        flat = {**_settings.unmanaged(declared), **inherited}
        return UnmanagedRun(_settings.apply(given, defaults, {"settings": flat, "derived": {}})[0])
    if _connected:
        raise RuntimeError("espalier.connect() was called twice. Pass the run that it returned around.")
    _connected = True

    if late is not None:
        return late(given)
    order = _settings.with_folder(greet(_channel, defaults=_settings.without_folder(declared)))
    settings, derived = _settings.apply(given, defaults, order)
    os.environ["ESPALIER_SETTINGS"] = json.dumps(order["settings"] | derived)
    return ManagedRun(_channel, order, settings, derived)
