"""This process as one of the ranks that torchrun has started for Espalier."""

from __future__ import annotations

import atexit
import contextlib
import hashlib
import json
import os
import re
import signal
import socket
import struct
import subprocess
import sys
import threading
import traceback
from types import TracebackType
from typing import Any

from ._ballot import Ballot
from ._objects import _hooks

_ALONE = "ESPALIER_ALONE"  # Set for a script that has no ranks, and for all that it starts.
_MEETING = "ESPALIER_MEETING"  # A rank's process id, and the port and the host at which torchrun's ranks meet.
_CUT_OFF = re.compile(r"by peer|Timed out waiting|gloo/transport|NCCL (error|communicator)|Dist\w+Error")
_NO_SPAWNING = (
    "Each rank runs the whole script, so call your function in place of spawning it, with the rank from the variable "
    "RANK or LOCAL_RANK."
)

joined = False
rank = 0
world_size = 1
_name = ""  # The same for all ranks of a run, and for no other process.
boundaries = 0  # How many this process has reached.


def _connect(secret: str, address: str, is_watch: bool) -> socket.socket:
    if address.startswith("@"):
        connection = socket.socket(socket.AF_UNIX)
        connection.connect("\0" + address[1:])
    else:
        host, _, port = address.rpartition(":")
        connection = socket.create_connection((host, int(port)))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.setblocking(True)
    connection.sendall(secret.encode() + struct.pack("<II", rank, is_watch))
    return connection


def _collectives() -> int:
    """How many this process has begun. The rank that others wait for has begun the fewest."""
    groups = getattr(getattr(sys.modules.get("torch.distributed.distributed_c10d"), "_world", None), "pg_map", {})
    count = 0
    for group in list(groups):
        with contextlib.suppress(Exception):
            count += group._get_sequence_number_for_group()
    return count


class _Watch:
    """Tells Espalier how far this rank is and how it ends, also while the main thread waits in a collective."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._lock = threading.Lock()
        self._process = os.getpid()
        self._hook = sys.excepthook
        sys.excepthook = self._raised
        atexit.register(self._tell, "exited")
        os.register_at_fork(after_in_child=connection.close)
        threading.Thread(target=self._answer, name="espalier", daemon=True).start()

    def _tell(self, kind: str, **fields: Any) -> None:
        if os.getpid() == self._process:
            with self._lock, contextlib.suppress(OSError):
                line = json.dumps({"is": kind, **fields}, ensure_ascii=False) + "\n"
                self._connection.sendall(line.encode(errors="replace"))

    def _raised(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        summary = "".join(traceback.format_exception_only(kind, error)).strip()
        whole = "".join(traceback.format_exception(kind, error, trace))
        first = next((line for line in summary.splitlines() if not line.startswith(" ")), "")
        cut_off = isinstance(error, RuntimeError) and bool(_CUT_OFF.search(summary))
        self._tell("raised", summary=first[:500], trace=whole[-8000:], cut_off=cut_off)
        self._hook(kind, error, trace)

    def _answer(self) -> None:
        with contextlib.suppress(OSError):
            while self._connection.recv(64):
                frame = sys._current_frames().get(threading.main_thread().ident or 0)
                stack = "".join(traceback.format_stack(frame)) if frame else ""
                del frame
                self._tell("position", position=[_collectives(), boundaries], stack=stack[-8000:])
        # Espalier has gone. torchrun gives each rank a process group, which has the rank's workers too.
        os.kill(0, signal.SIGKILL)


def _take_children_along() -> None:
    """Leaves a shell that kills this rank's process group once the rank has ended, however that came."""
    if os.getpgrp() != os.getpid():
        return
    theirs, ours = os.pipe()
    script = "trap '' HUP INT TERM; exec 3<&0; (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 &"
    subprocess.run(["/bin/sh", "-c", script], stdin=theirs, cwd="/", check=True)
    os.close(theirs)
    held = [ours]
    os.register_at_fork(after_in_child=lambda: os.close(held.pop()) if held else None)


def join() -> socket.socket | None:
    """Returns the channel to Espalier, if this process is a rank."""
    global joined, rank, world_size, _name
    if "ESPALIER_RANKS" not in os.environ or "RANK" not in os.environ:
        return None
    secret, address = os.environ.pop("ESPALIER_RANKS").split()
    # This one is torchrun's own.
    os.environ.pop("ESPALIER_CHANNEL", None)
    os.environ.pop(_ALONE, None)
    os.environ[_MEETING] = f"{os.getpid()} {os.environ['MASTER_PORT']} {os.environ['MASTER_ADDR']}"
    joined, rank, world_size = True, int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    _name = "espalier-" + hashlib.sha256(secret.encode()).hexdigest()[:32]
    _take_children_along()
    _Watch(_connect(secret, address, True))
    return _connect(secret, address, False)


def ballot() -> Ballot | None:
    together = world_size > 1 and os.environ["LOCAL_WORLD_SIZE"] == str(world_size)
    return Ballot(_name, rank, world_size) if together and os.access("/dev/shm", os.W_OK) else None


def refusal(count: int) -> RuntimeError:
    return RuntimeError(
        f"The script starts {count} ranks itself, and Espalier could save only one of them. Start it with "
        f"--nproc {count} instead. {_NO_SPAWNING}"
    )


def _refuse_group(original: Any, size: int, *arguments: Any, **more: Any) -> Any:
    if size > 1:
        raise refusal(size)
    return original(size, *arguments, **more)


def _meet(original: Any, url: str, *arguments: Any, **more: Any) -> Any:
    """Under torchrun, a process that goes to a port of the script's choice waits there for ever."""
    if url.startswith("env://"):
        process, port, host = os.environ[_MEETING].split()
        if int(process) != os.getpid():
            raise RuntimeError(f"The script starts ranks itself, and --nproc has started them already. {_NO_SPAWNING}")
        os.environ.update(MASTER_PORT=port, MASTER_ADDR=host)
    return original(url, *arguments, **more)


def _hint(original: Any, url: str, *arguments: Any, **more: Any) -> Any:
    if url.startswith("env://") and "MASTER_ADDR" not in os.environ:
        raise ValueError("The script is one for torchrun. Start it with --nproc N, even for one rank.")
    return original(url, *arguments, **more)


def refuse_own_ranks(managed: bool) -> None:
    """Keeps all processes but torchrun's ranks from forming a process group."""
    if managed and not joined:
        os.environ[_ALONE] = "1"
    name = "torch.distributed.distributed_c10d"
    if _ALONE in os.environ:
        _hooks.after_import(name, lambda module: _hooks.wrap(module, "_new_process_group_helper", _refuse_group))
        _hooks.after_import(name, lambda module: _hooks.wrap(module, "rendezvous", _hint))
    elif _MEETING in os.environ:
        _hooks.after_import(name, lambda module: _hooks.wrap(module, "rendezvous", _meet))


def require_known_ranks() -> None:
    """For a process group that was formed before the client was imported."""
    distributed: Any = sys.modules.get("torch.distributed")
    formed = distributed is not None and distributed.is_available() and distributed.is_initialized()
    if formed and not joined and distributed.get_world_size() > 1:
        raise refusal(distributed.get_world_size())
