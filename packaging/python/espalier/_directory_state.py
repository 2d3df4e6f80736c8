"""State that a pair of functions saves to, and loads from, a folder."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ._checkpoint import Part, Saved

_PIECE = 1 << 20


def _pieces(path: Path, size: int) -> Iterator[bytes]:
    with path.open("rb") as file:
        while size > 0:
            piece = file.read(min(size, _PIECE))
            if not piece:
                raise OSError(f"{path} shrank while it was saved. A save function must return only when it is done.")
            size -= len(piece)
            yield piece


def pack(name: str, folder: Path, parts: list[Part]) -> list[tuple[str, str, Any]]:
    """Adds a part for each file, and returns the listing that `unpack` takes."""
    listing: list[tuple[str, str, Any]] = []

    def visit(parent: Path) -> None:
        for path in sorted(parent.iterdir()):
            relative = str(path.relative_to(folder))
            if path.is_symlink() and not (path.exists() and path.is_file() and _leads_out(path, folder)):
                target = path.readlink()
                inside = target.is_absolute() and not _leads_out(path, folder)
                link = os.path.relpath(path.resolve(), path.parent.resolve()) if inside else str(target)
                listing.append((relative, "link", link))
            elif path.is_dir():
                listing.append((relative, "folder", None))
                visit(path)
            elif path.is_file():
                status = path.stat()
                array = f"files/{name}/" + relative.replace("\\", "\\\\").encode(errors="backslashreplace").decode()
                parts.append(Part(array, "U8", [status.st_size], partial(_pieces, path, status.st_size)))
                listing.append((relative, "program" if status.st_mode & stat.S_IXUSR else "file", array))

    visit(folder)
    return listing


def _leads_out(link: Path, folder: Path) -> bool:
    return not link.resolve().is_relative_to(folder.resolve())


def unpack(listing: list[tuple[str, str, Any]], saved: Saved, folder: Path) -> None:
    folder.mkdir(parents=True)
    for relative, kind, detail in listing:
        path = folder / relative
        if kind == "link":
            path.symlink_to(detail)
        elif kind == "folder":
            path.mkdir()
        else:
            with path.open("wb") as file:
                read, size = saved.reader(detail), saved.size(detail)
                for start in range(0, size, _PIECE):
                    piece = bytearray(min(_PIECE, size - start))
                    read(piece)
                    file.write(piece)
            if kind == "program":
                path.chmod(0o755)
