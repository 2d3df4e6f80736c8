"""The files of Stable-Baselines3's `Monitor`. Callbacks often read them, so they are part of the training's state."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from . import _host

_HEAD_LINES = 2


def open_file(
    original: Any,
    writer: Any,
    filename: str = "",
    header: Any = None,
    extra_keys: Any = (),
    override_existing: bool = True,
) -> None:
    """Wraps `ResultsWriter.__init__`. A resume goes on with the file that the run has written so far."""
    path = Path(_host.relocate(filename))
    if Path(filename).is_dir():
        path.mkdir(parents=True, exist_ok=True)
    file = path / "monitor.csv" if path.is_dir() else path
    file = file if file.name.endswith("monitor.csv") else Path(f"{file}.monitor.csv")
    resumes = _host.current is not None and bool(_host.current.order.get("arrays")) and file.is_file()
    original(writer, str(path), header, extra_keys, override_existing and not resumes)


def rewind(environment: Any) -> None:
    """Makes the file of each Monitor around this environment list the episodes that were restored, and no others."""
    while environment is not None:
        own = vars(environment)
        if own.get("results_writer") is not None and "episode_returns" in own:
            _rewind(environment, own["results_writer"])
        environment = own.get("env")


def _rewind(monitor: Any, writer: Any) -> None:
    episodes = list(zip(monitor.episode_returns, monitor.episode_lengths, monitor.episode_times))
    lines = Path(writer.file_handler.name).read_bytes().splitlines(keepends=True)
    kept = 0
    for line, (reward, length, _) in zip(lines[_HEAD_LINES:], episodes):
        if not line.startswith(f"{round(reward, 6)},{length},".encode()) or not line.endswith(b"\n"):
            break
        kept += 1
    writer.file_handler.truncate(sum(map(len, lines[: _HEAD_LINES + kept])))
    writer.file_handler.seek(0, os.SEEK_END)
    for reward, length, time in episodes[kept:]:
        writer.write_row({"r": round(reward, 6), "l": length, "t": round(time, 6)})
