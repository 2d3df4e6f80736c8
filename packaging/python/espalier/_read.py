"""Reads a run's metrics from a workspace's catalog. docs/format.md describes the tables."""

from __future__ import annotations

import contextlib
import difflib
import fcntl
import math
import os
import struct
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

if TYPE_CHECKING:
    import sqlite3

_FLOCK = struct.Struct("hhqqi4x")
_APPLICATION_ID = 0x4553504C


class Series(TypedDict):
    """One metric's points as columns, as `pandas.DataFrame` takes them. Each point is a window of steps."""

    step: list[int]
    updates: list[int]
    seconds: list[float]
    mean: list[float]
    min: list[float]
    max: list[float]
    count: list[int]


def _locate(given: str | os.PathLike[str] | None) -> Path:
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    default = (data if data.is_absolute() else Path.home() / ".local/share") / "espalier"
    return Path(given or os.environ.get("ESPALIER_WORKSPACE") or default).expanduser().absolute()


def _is_alive(root: Path, owner: str) -> bool:
    try:
        with (root / "owners.lock").open("rb") as file:
            asked = _FLOCK.pack(fcntl.F_WRLCK, os.SEEK_SET, int(owner[:15], 16), 1, 0)
            return bool(_FLOCK.unpack(fcntl.fcntl(file, fcntl.F_GETLK, asked))[0] != fcntl.F_UNLCK)
    except (OSError, ValueError):
        return False


def _find(catalog: sqlite3.Connection, root: Path, run: str) -> Any:
    select = "SELECT head, state, step, owner FROM runs WHERE NOT deleted AND "
    found = catalog.execute(select + "name = ?", (run,)).fetchall()
    if not found and len(run) >= 4:
        found = catalog.execute(select + "substr(id, 1, ?) = ?", (len(run), run.lower())).fetchall()
    if len(found) > 1:
        raise LookupError(f"More than one run's id begins with '{run}'.")
    if not found:
        names = [name for (name,) in catalog.execute("SELECT name FROM runs WHERE NOT deleted")]
        near = "".join(f" Did you mean '{name}'?" for name in difflib.get_close_matches(run, names, 1))
        raise LookupError(f"There is no run '{run}' in {root}.{near}")
    return found[0]


def _line(catalog: sqlite3.Connection, root: Path, run: str) -> list[tuple[str, int]]:
    """Each segment with its last step, oldest first."""
    segment, state, end, owner = _find(catalog, root, run)
    if state in ("queued", "running") and not _is_alive(root, owner):
        (end,) = catalog.execute(
            "SELECT coalesce(max(step), 0) FROM checkpoints"
            " WHERE segment = ? OR id = (SELECT start FROM segments WHERE id = ?)",
            (segment, segment),
        ).fetchone()
    line: dict[str, int] = {}
    while segment not in line:
        row = catalog.execute("SELECT parent, start_step FROM segments WHERE id = ?", (segment,)).fetchone()
        if row is None:
            break
        line[segment] = end
        segment, end = row
    return list(reversed(line.items()))


def read(run: str, workspace: str | os.PathLike[str] | None = None) -> dict[str, Series]:
    """The metrics of a run's whole line by key, what it inherited included. It may be training.

    `run` is a name or the start of an id. The workspace is found as the programs find it.
    """
    # Training needs no SQLite, and conda's cannot be loaded after PyTorch on a system with an old libstdc++.
    import sqlite3

    root = _locate(workspace)
    file = root / "catalog.sqlite"
    if not file.is_file():
        raise FileNotFoundError(f"There is no workspace in {root}. Pass workspace=, or set ESPALIER_WORKSPACE.")
    frozen = not os.access(root, os.W_OK) and not (root / "catalog.sqlite-wal").exists()
    address = file.as_uri() + ("?immutable=1" if frozen else "?mode=ro")
    columns: dict[str, list[tuple[Any, ...]]] = {}
    with contextlib.closing(sqlite3.connect(address, timeout=60, uri=True)) as catalog:
        catalog.execute("BEGIN")
        if catalog.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise ValueError(f"{file} is not Espalier's catalog.")
        for segment, end in _line(catalog, root, run):
            for series, key in catalog.execute("SELECT n, key FROM series WHERE segment = ?", (segment,)).fetchall():
                columns.setdefault(key, []).extend(
                    catalog.execute(
                        "SELECT step, updates, seconds, mean, min, max, count FROM points"
                        " WHERE series = ? AND step <= ? ORDER BY step",
                        (series, end),
                    )
                )
    return {key: _series(rows) for key, rows in sorted(columns.items()) if rows}


def _series(rows: list[tuple[Any, ...]]) -> Series:
    columns: list[Any] = [[math.nan if value is None else value for value in column] for column in zip(*rows)]
    step, updates, seconds, mean, least, most, count = columns
    return Series(step=step, updates=updates, seconds=seconds, mean=mean, min=least, max=most, count=count)
