"""Python imports this before a script that Espalier launches. It hands a script that does not use the client to
`espalier._unchanged`. It must not import the client for any other, because that import seeds the generators.
"""

from __future__ import annotations

import ast
import contextlib
import importlib
import importlib.util
import itertools
import os
import re
import signal
import sys
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path

_HERE = str(Path(__file__).parent)
_MOST_FILES = 300
_OLDEST_PYTHON = 0x03090000
_INSTALLED = re.compile(r"/(site|dist)-packages/")
_IMPORTS_CLIENT = re.compile(rb"^[^#\n]*(import|from|import_module)\b[^#\n]*\bespalier\b", re.MULTILINE)
_ONLY_READS = re.compile(rb"espalier\.(load|read)\b|from espalier import (load|read)\b")
_CONNECTS = re.compile(rb"espalier\.connect|espalier import .*connect|espalier as ")


def _run_other_sitecustomize() -> None:
    ours = sys.modules.pop(__name__)
    sys.path.remove(_HERE)
    try:
        if importlib.util.find_spec(__name__):
            importlib.import_module(__name__)
    finally:
        sys.modules.setdefault(__name__, ours)


def _imported(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """The dotted names that may be modules, each with the number of dots before it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module or ''}.{each.name}".lstrip(".")) for each in node.names)


def _files_of(name: str, roots: list[Path]) -> Iterator[Path]:
    parts = name.split(".")
    for root, length in itertools.product(roots, range(1, len(parts) + 1)):
        place = root.joinpath(*parts[:length])
        yield from filter(os.path.isfile, (Path(f"{place}.py"), place / "__init__.py"))


class _Reader:
    """Reads the script, and what it imports from the user's own folders, without running any of it."""

    def __init__(self, script: Path) -> None:
        self.trees: dict[Path, ast.Module] = {}
        self.uses_client = False
        # Scripts often put the folders around them on the path.
        self._roots = [script.parent, *list(script.parents)[1:2], script.parent / "src", Path.cwd()]
        self._sought = {"espalier"}
        waiting = [script]
        while waiting and not self.uses_client and len(self.trees) < _MOST_FILES:
            path = waiting.pop(0)
            if path not in self.trees:
                self.trees[path] = self._parse(path)
                for level, name in _imported(self.trees[path]):
                    roots = list(path.parents)[level - 1 : level] if level else self._roots_for(name.partition(".")[0])
                    waiting += _files_of(name, roots)

    def _read(self, path: Path) -> bytes:
        text = path.read_bytes()
        if b"espalier" in text and _IMPORTS_CLIENT.search(text):
            self.uses_client |= bool(_CONNECTS.search(text)) or not _ONLY_READS.search(text)
        return text

    def _parse(self, path: Path) -> ast.Module:
        with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(self._read(path))
        return ast.Module([], [])

    def _roots_for(self, package: str) -> list[Path]:
        if package not in self._sought and package not in sys.modules:
            self._sought.add(package)
            spec = importlib.util.find_spec(package)
            origin = Path(spec.origin) if spec and spec.origin and spec.has_location else None
            if origin and _INSTALLED.search(str(origin)):
                self._search_installed(origin)
            elif origin and not origin.is_relative_to(Path(os.__file__).parent):
                self._roots.append(origin.parents[origin.stem == "__init__"])
        return [] if package == "espalier" else list(dict.fromkeys(self._roots))

    def _search_installed(self, origin: Path) -> None:
        """The user's own package may be installed. A large one is taken for a library."""
        files = list(
            itertools.islice(origin.parent.rglob("*.py") if origin.stem == "__init__" else [origin], _MOST_FILES)
        )
        for path in files if len(files) < _MOST_FILES else ():
            with contextlib.suppress(OSError):
                self._read(path)


def _end_with_torchrun() -> None:
    """torchrun gives each rank a session of its own, which a kill of torchrun's process group does not reach."""
    set_parent_death_signal = 1
    importlib.import_module("ctypes").CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def _hook_process_groups() -> None:
    """Importing the client keeps a script's child from forming a group. The child may be an older Python."""
    if sys.hexversion >= _OLDEST_PYTHON:
        importlib.import_module("espalier")


def _start() -> None:
    script = os.environ.get("ESPALIER_SCRIPT")
    if "ESPALIER_RANKS" in os.environ and "TORCHELASTIC_RUN_ID" in os.environ:
        _end_with_torchrun()
    if "ESPALIER_CHANNEL" not in os.environ:
        if "ESPALIER_ALONE" in os.environ:
            _hook_process_groups()
        if "ESPALIER_OPTIONS" in os.environ:
            importlib.import_module("espalier._unchanged._argparse").follow_parent()
    elif script == sys.argv[0]:
        if "ESPALIER_RUN_FOLDER" in os.environ:
            Path(os.environ["ESPALIER_RUN_FOLDER"]).resolve().mkdir(parents=True, exist_ok=True)
        reader = _Reader(Path(script).resolve())
        if reader.uses_client:
            os.environ["PYTHONPATH"] = os.environ["PYTHONPATH"].removeprefix(_HERE + os.pathsep)
        else:
            # The run's seed is known only once the script has read its options.
            os.environ.pop("ESPALIER_SEED", None)
            importlib.import_module("espalier._unchanged._session").start(reader.trees)


_run_other_sitecustomize()
try:
    _start()
except Exception:
    # Python would only mention it, and run the script with nobody watching.
    traceback.print_exc()
    os._exit(1)
