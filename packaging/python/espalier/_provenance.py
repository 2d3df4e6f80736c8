"""What a segment records of the code that trained it, and what has changed since."""

from __future__ import annotations

import contextlib
import difflib
import functools
import hashlib
import importlib.util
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
_INSTALLED = re.compile(r"/(site|dist)-packages/|/lib(64)?/python\d")
_IMPORT = re.compile(r"^[ \t]*(?:import|from)[ \t]+(\w+)", re.MULTILINE)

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


def is_quoted(text: str) -> bool:
    """Whether the script has this text as a literal."""
    return any(f"{mark}{text}{mark}" in (source(_script) or "") for mark in "'\"")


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


def _file_of(module: Any) -> str:
    name = getattr(module, "__dict__", {}).get("__file__")
    return name if isinstance(name, str) else ""


def _loose_modules() -> dict[str, Path]:
    """The imported modules that are not installed, so that no version number tells of an edit to them."""
    files = {name: _file_of(module) for name, module in list(sys.modules.items())}
    paths = {name: Path(file).resolve() for name, file in files.items() if file and not _INSTALLED.search(file)}
    return {name: path for name, path in paths.items() if path.suffix == ".py" and not path.is_relative_to(_HERE)}


def _key(path: Path) -> str:
    """The file's path from the script's folder."""
    base = next(folder for folder in _script.parents if path.is_relative_to(folder))
    return "../" * list(_script.parents).index(base) + str(path.relative_to(base))


def _own_files(modules: dict[str, Path]) -> dict[str, str]:
    """The script, and the modules that it has imported from its folder or repository."""
    files, room = {}, _MOST_SOURCE
    for path in [_script, *sorted({*modules.values(), *expected} - {_script})]:
        if path == _script or _is_own(path):
            text = source(path)
            if text is not None and len(text) <= room:
                room -= len(text)
                files[_key(path)] = text
    return files


@functools.cache
def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _is_named_after(name: str, path: Path) -> bool:
    """False for a module that was loaded from a path, under any name."""
    parts = tuple(name.split("."))
    return (path.parent if path.stem == "__init__" else path.with_suffix("")).parts[-len(parts) :] == parts


def _code(modules: dict[str, Path]) -> dict[str, Any]:
    """The text of the user's own files, the module that each one is, and a digest of every loose module."""
    # An installed package may generate modules of its own, elsewhere.
    named = {
        name: path
        for name, path in modules.items()
        if path != _script and not _INSTALLED.search(_file_of(sys.modules.get(name.partition(".")[0])))
    }
    return {
        "files": _own_files(modules),
        "modules": {name: _key(path) for name, path in named.items() if _is_own(path) and _is_named_after(name, path)},
        "digests": {name: _digest(text) for name, path in named.items() if (text := source(path)) is not None},
    }


def _upcoming(files: dict[str, str]) -> dict[str, str]:
    """The user's own packages that these files import only later. A copy of the source has to have them too."""
    found = {}
    for name in {name for text in files.values() for name in _IMPORT.findall(text)} - sys.modules.keys():
        with contextlib.suppress(Exception):
            spec: Any = importlib.util.find_spec(name)
            file = spec.origin or f"{next(iter(spec.submodule_search_locations))}/__init__.py"
            if not _INSTALLED.search(file) and _is_own(path := Path(file).resolve()):
                found[name] = _key(path)
    return found


def require_copy() -> None:
    """A script that runs from a copy must not train with other versions of the modules that came with it."""
    repository = _repository() or {}
    for name, path in _loose_modules().items() if "modules" in repository else ():
        key = repository["modules"].get(name)
        sent = source((_script.parent / key).resolve()) if key else None
        if sent is not None and source(path) != sent:
            raise RuntimeError(
                f"{name} is imported from {path}, which differs from the source that came with the script. Bring "
                "that file up to date, or take its folder off sys.path."
            )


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
    repository, code = _repository(), _code(_loose_modules())
    return {
        **code,
        "script": _script.name,
        "modules": _upcoming(code["files"]) | code["modules"],
        "commit": repository["commit"] if repository else "",
        "dirty": bool(repository and repository["dirty"]),
        "python": platform.python_version(),
        "packages": {name: version for name, (version, _) in _installed().items()},
        "imported": _imported(),
    }


def edited() -> list[str]:
    """The files that differ from what this process has read."""
    modules = _loose_modules()
    code = _code(modules)
    paths = {(_script.parent / name).resolve() for name in code["files"]} | {modules[name] for name in code["digests"]}
    return [_key(path) for path in sorted(paths) if _read(path) != source(path)]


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
        self._told: dict[str, dict[str, str]] = {}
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
        code = _code(_loose_modules())
        news = {kind: dict(entries.items() - self._told.get(kind, {}).items()) for kind, entries in code.items()}
        self._told = code
        self._count = len(sys.modules)
        edited, self._edited = self._edited, []
        return {**news, "imported": _imported(), "edited": edited}
