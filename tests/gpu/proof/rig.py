"""Runs the kit's espalier-cli and other programs, within the time that is left."""

import contextlib
import csv
import ctypes
import importlib.util
import io
import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

HERE = Path(__file__).resolve().parent
CLI = str(HERE.parent / "bin/espalier-cli")
EMULATED = hasattr(ctypes.CDLL(None), "espalierEmulator")

Found = TypeVar("Found")


class Failed(Exception):
    """The check has found a fault."""


class Skipped(Exception):
    """The check cannot be made on this machine."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failed(otherwise)


def environment() -> dict[str, str]:
    """The programs take LibTorch from this interpreter's PyTorch, and scripts run under this interpreter."""
    torch = importlib.util.find_spec("torch")
    if torch is None or not torch.submodule_search_locations:
        sys.exit(f"{sys.executable} has no PyTorch. Name one that has PyTorch 2.11 for CUDA 13 in PYTHON.")
    first = {"LD_LIBRARY_PATH": f"{torch.submodule_search_locations[0]}/lib", "PATH": str(Path(sys.executable).parent)}
    apart = {"ESPALIER_QUEUE": "proof"}  # The timings must not wait for the user's runs.
    return {
        **os.environ,
        **apart,
        **{name: ":".join(filter(None, [own, os.getenv(name)])) for name, own in first.items()},
    }


@dataclass
class Rig:
    """One check's folder and workspace."""

    folder: Path
    device: str
    deadline: float
    log: list[str] = field(default_factory=list)

    @contextlib.contextmanager
    def running(self, *command: object, **variables: str) -> Iterator["Process"]:
        """Whatever is left of the program and its children is killed afterwards."""
        words = [str(word) for word in command]
        own = {"ESPALIER_WORKSPACE": str(self.folder / "workspace"), "XDG_CACHE_HOME": str(self.folder / "cache")}
        with (
            tempfile.TemporaryFile("w+", errors="replace") as out,
            tempfile.TemporaryFile("w+", errors="replace") as err,
        ):
            child = subprocess.Popen(
                words,
                cwd=self.folder,
                env={**environment(), **own, **variables},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                start_new_session=True,
            )
            process = Process(child)
            try:
                yield process
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
                process.status = child.wait()
                out.seek(0)
                err.seek(0)
                process.out, process.err = out.read(), err.read()
                self.log.append(f"$ {shlex.join(words)}\n{process.out[:3000]}{process.err[-3000:]}[{process.status}]")

    def call(self, *command: object, statuses: tuple[int, ...] = (0,), **variables: str) -> "Process":
        with self.running(*command, **variables) as process:
            self.wait(lambda: process.child.poll() is not None)
        require(process.status in statuses, f"It exited with {process.status}: {(process.err or process.out)[-600:]}")
        return process

    def wait(self, condition: Callable[[], Found], beside: "Process | None" = None) -> Found:
        while not (found := condition()):
            require(time.monotonic() < self.deadline, "It ran out of time.")
            require(beside is None or beside.child.poll() is None, "The run ended too early; the log has its messages.")
            time.sleep(0.02)
        return found

    def cli(self, *words: object) -> str:
        """Its messages. A fallback or an inexact continuation counts as a fault."""
        messages = self.call(CLI, *words).err
        require("slower path" not in messages and "not exact" not in messages, messages.strip())
        return messages

    def json(self, *words: object) -> Any:
        """An empty list while there is no workspace or no such run yet."""
        return json.loads(self.call(CLI, *words, "--json", statuses=(0, 2)).out or "[]")

    def require_same(self, one: str, other: str) -> None:
        def metrics(run: str) -> list[dict[str, str]]:
            rows = csv.DictReader(io.StringIO(self.call(CLI, "metrics", run).out))
            return [{**row, "seconds": ""} for row in rows if not row["key"].startswith("system/")]

        ours, theirs = (self.json("checkpoints", run)[-1] for run in (one, other))
        require(ours["digest"] == theirs["digest"], f"'{one}' and '{other}' end in different states.")
        require(metrics(one) == metrics(other) != [], f"'{one}' and '{other}' have different metrics.")


@dataclass
class Process:
    child: "subprocess.Popen[bytes]"

    # Once it has ended:
    status: int = 0
    out: str = ""
    err: str = ""
