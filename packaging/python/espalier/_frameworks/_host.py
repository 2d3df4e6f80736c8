"""Connects the hooks in the frameworks to the run."""

from __future__ import annotations

import ast
import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .. import _settings
from .._channel import warn
from .._lost import _survey
from .._managed import ManagedRun
from .._media import Artifact
from .._objects import _origins
from .._run import Run


class Host:
    """Of itself, it serves a script that has attached its trainer to its run."""

    def __init__(self, run: ManagedRun | None = None, trainer: Any = None) -> None:
        self.run = run
        self.order: Mapping[str, Any] = run._order if run else {}
        self.entered = False  # The script has called a framework's loop.
        self.silenced = 0  # While this is above 0, what is logged is not recorded.
        self._trainer = trainer

    def wants(self, trainer: Any) -> bool:
        """Whether this trainer's loop is to be the run's."""
        return trainer is self._trainer

    def take_run(self) -> ManagedRun:
        assert self.run is not None
        return self.run

    def decline(self, cause: str) -> None:
        """Is told why the loop cannot be the run's."""
        raise RuntimeError(f"The trainer cannot be attached. {cause}")

    def log(self, values: Mapping[str, Any], step: int | None) -> None:
        """`step` is the script's own count. It matters only to a run that has no loop."""
        assert self.run is not None
        for key, value in values.items():
            if isinstance(value, Artifact):
                self.run._metrics.add_artifact(key, value)
            else:
                self.run.log({key: value})
                if self.run._driver:
                    self.run._driver.see_metric(key)

    def relocate(self, path: Any) -> Any:
        """Where the framework is to write instead, if the run has to keep its files apart from other runs'."""
        if not self.order.get("apart") or path is None or "://" in str(path):
            return path
        given, folder = Path(path).absolute(), _settings.make_folder(self.order)
        if given.is_relative_to(folder):
            return path
        inside = Path(os.path.normpath(given)).is_relative_to(Path.cwd())
        return os.path.normpath(folder / (os.path.relpath(given) if inside else given.name))


current: Host | None = None


def attach(run: Run, trainer: Any, install: Callable[[], None]) -> None:
    global current
    from . import _writers  # It imports this module.

    if isinstance(run, ManagedRun):
        current = Host(run, trainer)
        _writers.install()
        install()


def log(values: Mapping[str, Any], step: Any = None) -> None:
    """Takes numbers and artifacts. A script must not fail because Espalier cannot record what it logs elsewhere."""
    if current is not None and not current.silenced and values:
        try:
            current.log(values, None if step is None else int(step))
        except (TypeError, ValueError) as error:
            warn(f"a logged value is left out. {error}")


def relocate(path: Any) -> Any:
    return current.relocate(path) if current else path


@contextlib.contextmanager
def silence() -> Iterator[None]:
    host = current or Host()
    host.silenced += 1
    try:
        yield
    finally:
        host.silenced -= 1


def silently(original: Any, *arguments: Any, **named: Any) -> Any:
    """A wrapper for the functions that only pass on what has been recorded already."""
    with silence():
        return original(*arguments, **named)


def _encloses(node: ast.AST, line: int) -> bool:
    return getattr(node, "lineno", 0) <= line <= (getattr(node, "end_lineno", 0) or 0)


def _later_calls(statements: Sequence[ast.AST], line: int) -> Iterator[ast.Call]:
    """The calls that may follow the one in this line, within its function."""
    for statement in statements:
        if _encloses(statement, line):
            blocks = (getattr(statement, name, []) for name in ("body", "orelse", "finalbody"))
            yield from (
                call
                for block in blocks
                if any(_encloses(each, line) for each in block)
                for call in _later_calls(block, line)
            )
            if isinstance(statement, (ast.FunctionDef, ast.Return)):
                return
        elif getattr(statement, "lineno", 0) > line and not isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            if isinstance(statement, ast.Return) and statement.value is None:
                return
            yield from (node for node in ast.walk(statement) if isinstance(node, ast.Call))


def _repetition(method: str) -> str:
    """Why the script seems to call its framework's loop more than once. It is empty if it does not."""
    advice = "and a run has only one loop. Make it one call, or start a run for each."
    for depth, site in enumerate(_survey.sites(sys._getframe())):
        tree = _origins.tree_of(site.frame.f_globals.get("__name__", ""))
        for loop in (
            node for node in ast.walk(tree) if isinstance(node, (ast.For, ast.While)) and _encloses(node, site.line)
        ):
            if not any(isinstance(node, (ast.Break, ast.Return)) for node in ast.walk(loop)):
                return f"It calls {method}() a second time through the loop in line {loop.lineno}, {advice}"
        for call in _later_calls(getattr(tree, "body", []), site.line) if depth == 0 else ():
            called = ast.unparse(call.func).lower()
            if called.endswith("." + method) and (method == "learn" or "trainer" in called):
                return f"It calls {method}() a second time in line {call.lineno}, {advice}"
    return ""


@contextlib.contextmanager
def entering(trainer: Any, method: str, obstacle: Callable[[], str]) -> Iterator[Host | None]:
    """Surrounds a call of a framework's loop. It gives the host if a driver is to take that loop."""
    host = current
    if host is None or not host.wants(trainer):
        yield None
    elif host.entered:
        warn(f"the run has ended with the first {method}(). A second {method}() is not saved, plotted or resumable.")
        with silence():
            yield None
    else:
        host.entered = True
        if cause := obstacle() or (_repetition(method) if host.run is None else ""):
            host.decline(cause)
        yield None if cause else host
