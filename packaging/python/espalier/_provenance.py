"""What a segment records of the code that trained it, and what has changed since."""

from __future__ import annotations

import difflib
import functools
import json
import os
import platform
import re
import subprocess
import sys
import tokenize
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

_MOST_SOURCE = 4 << 20
_HERE = Path(__file__).resolve().parent
_INSTALLED = re.compile(r"/(site|dist)-packages/|/lib/python\d")

# A file is read when it is first seen, which is nearest to when Python read it.
_sources: dict[Path, str | None] = {}
expected: set[Path] = set()  # The modules that a script is going to import, after it has declared its settings.
_script = Path(getattr(sys.modules["__main__"], "__file__", None) or os.environ.get("ESPALIER_SCRIPT", "-")).resolve()


def _read(path: Path) -> str | None:
    try:
        with tokenize.open(path) as file:
            return file.read(_MOST_SOURCE)
    except (OSError, SyntaxError, UnicodeError):
        return None


def source(path: Path) -> str | None:
    if path not in _sources:
        _sources[path] = _read(path)
    return _sources[path]


def _git(*arguments: str) -> str | None:
    try:
        command = ["git", "--no-optional-locks", *arguments]
        done = subprocess.run(command, cwd=_script.parent, capture_output=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace").strip()


@functools.cache
def _repository() -> dict[str, Any] | None:
    # Espalier leaves this file at the root of a copy that it has written.
    for origin in filter(Path.is_file, (folder / ".espalier-source" for folder in _script.parents)):
        return {**json.loads(origin.read_text()), "root": str(origin.parent)}
    found = _git("rev-parse", "HEAD", "--show-toplevel")
    if found is None:
        return None
    commit, _, root = found.partition("\n")
    return {"commit": commit, "root": root, "dirty": bool(_git("status", "--porcelain", "--untracked-files=no"))}


def _is_own(path: Path) -> bool:
    repository = _repository()
    root = Path(repository["root"]) if repository else _script.parent
    return path.suffix == ".py" and path.is_relative_to(root) and not path.is_relative_to(_HERE)


def _own_files() -> dict[str, str]:
    """The script, and the modules that it has imported from its folder or repository, by path from its folder."""
    names = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    paths = {Path(name).resolve() for name in names if isinstance(name, str) and not _INSTALLED.search(name)}
    files, room = {}, _MOST_SOURCE
    for path in [_script, *sorted((paths | expected) - {_script})]:
        if path == _script or _is_own(path):
            text = source(path)
            if text is not None and len(text) <= room:
                room -= len(text)
                base = next(folder for folder in _script.parents if path.is_relative_to(folder))
                files["../" * list(_script.parents).index(base) + str(path.relative_to(base))] = text
    return files


@functools.cache
def _installed() -> dict[str, tuple[str, set[str]]]:
    """Versions and top-level modules. importlib.metadata would take many times as long."""
    found: dict[str, tuple[str, set[str]]] = {}
    for folder in sys.path:
        for record in sorted(Path(folder).glob("*-*.*-info")):
            name, version = record.stem.split("-")[:2]
            name = "espalier" if name == "espalier_client" else name  # Stored runs know this client by that name.
            try:
                modules = set((record / "top_level.txt").read_text(errors="replace").split())
            except OSError:
                modules = set()
            found.setdefault(name.lower().replace("_", "-"), (version, {name.lower(), *modules}))
    return found


def _imported() -> list[str]:
    return [name for name, (_, modules) in _installed().items() if not modules.isdisjoint(sys.modules)]


def collect() -> dict[str, Any]:
    repository = _repository()
    return {
        "script": _script.name,
        "files": _own_files(),
        "commit": repository["commit"] if repository else "",
        "dirty": bool(repository and repository["dirty"]),
        "python": platform.python_version(),
        "packages": {name: version for name, (version, _) in _installed().items()},
        "imported": _imported(),
    }


def edited() -> list[str]:
    """The files that differ from what this process has read."""
    return [name for name, text in _own_files().items() if _read((_script.parent / name).resolve()) != text]


def compare(earlier: dict[str, Any]) -> dict[str, Any]:
    """Which of the files that were recorded differ now, and how."""
    changed: list[str] = []
    lines: list[str] = []
    names = earlier.get("files", {})
    paths = {name: _script if name == earlier["script"] else (_script.parent / name).resolve() for name in names}
    for name, then in earlier.get("files", {}).items():
        now = source(paths[name]) or ""
        if now != then:
            changed.append(name)
            lines += difflib.unified_diff(then.splitlines(), now.splitlines(), name, name, "then", "now", lineterm="")
    if not changed:
        # The same script may import any of them again, long after this segment's last checkpoint.
        expected.update(paths.values())
    return {"files": changed, "diff": "\n".join(lines)}


class LateImports:
    """The modules that a script imports once it is connected, such as within its loop or its evaluation."""

    def __init__(self) -> None:
        self._count = 0  # Of all modules, when Espalier was last told.
        self._told: dict[str, str] = {}
        self._edited: list[str] = []
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        """Reads a module's file just before Python does, and finds nothing itself."""
        if path and all(_INSTALLED.search(f"{folder}/") for folder in path):
            return
        origin = getattr(PathFinder.find_spec(name, path), "origin", None)
        if origin and not _INSTALLED.search(origin) and _is_own(file := Path(origin).resolve()):
            text = _read(file)
            if _sources.get(file, text) != text:
                self._edited.append(file.name)
                self._count = 0
            _sources[file] = text

    def take(self) -> dict[str, Any] | None:
        """What Espalier has not been told. `edited` are the files that were read with another text before."""
        if self._count == len(sys.modules):
            return None
        files = {name: text for name, text in _own_files().items() if self._told.get(name) != text}
        self._told |= files
        self._count = len(sys.modules)
        edited, self._edited = self._edited, []
        return {"files": files, "imported": _imported(), "edited": edited}
