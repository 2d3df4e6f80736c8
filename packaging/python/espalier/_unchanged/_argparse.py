"""Takes the options of the script's ArgumentParser."""

from __future__ import annotations

import argparse
import ast
import contextlib
import functools
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from .. import _settings
from .._objects import _hooks, _kinds
from ._options import Declare, Option


def _actions(parser: Any, parsed: Any) -> Iterator[Any]:
    """Those of the parser, and of the subcommand that was chosen."""
    for action in parser._actions:
        if not isinstance(action, argparse._SubParsersAction):
            yield action
        else:
            chosen = action.choices.get(getattr(parsed, action.dest, ""))
            for each in [chosen] if chosen else action.choices.values():
                yield from _actions(each, parsed)


def _converted(parser: Any, action: Any, value: Any, default: Any) -> Any:
    """The value that the parser would have given."""
    several = action.nargs in ("+", "*") or (isinstance(action.nargs, int) and action.nargs > 0)
    if default is not None:
        value = _settings.decode(action.dest, value, default)
    elif value is not None and action.nargs != 0:
        if several and isinstance(value, str):
            value = ast.literal_eval(value) if value.startswith("[") else value.replace(",", " ").split()
        items = [parser._get_value(action, str(each)) for each in (value if isinstance(value, list) else [value])]
        value = items if several else items[0]
    for each in value if several and isinstance(value, (list, tuple)) else [value]:
        parser._check_value(action, each)
    return value


def _options(parser: Any, parsed: Any) -> Iterator[Option]:
    actions = {action.dest: action for action in reversed(list(_actions(parser, parsed)))}
    for name, action in reversed(actions.items()):
        default: Any = getattr(parsed, name, Ellipsis)
        # The default 5 of an option for reals must not make it one for whole numbers.
        real = action.type is float and type(default) is int
        try:
            declared = _settings.encode(name, float(default) if real else default)
        except TypeError:
            continue
        if default is Ellipsis or "=" in name:
            continue

        def assign(value: Any, action: Any = action, default: Any = default) -> None:
            try:
                setattr(parsed, action.dest, _converted(parser, action, value, default))
            except argparse.ArgumentError as error:
                raise ValueError(f"The setting '{action.dest}' does not fit the script's {error}.") from None

        meaning = ""
        with contextlib.suppress(Exception):
            meaning = "" if action.help == argparse.SUPPRESS else " ".join((action.help % vars(action)).split())
        choices = (
            list(action.choices or ()) if isinstance(default, str) and not isinstance(action.choices, range) else []
        )
        plain = all(type(each) is str for each in choices) and default in choices
        yield Option(name, declared, assign, meaning, choices if plain else ())


def _reads_command_line() -> bool:
    """Whether the parser is the script's, and not one with which a library that is being imported looks at it."""
    frame: Any = sys._getframe()
    while frame is not None and not _kinds.is_users_file(frame.f_code.co_filename):
        if frame.f_code.co_name == "<module>":
            return False
        frame = frame.f_back
    return True


class _Hook:
    """It takes the first parser that reads the command line. Where a `parse_args` follows, a `parse_known_args` is
    passed over, because it only looks for something like the name of a config file.
    """

    def __init__(self, declare: Declare, waits_for_all: bool, failed: Callable[[], None]) -> None:
        self._declare = declare
        self._waits_for_all = waits_for_all
        self._failed = failed
        self._busy = False
        for name in ("parse_args", "parse_intermixed_args", "parse_known_args"):
            _hooks.wrap(argparse.ArgumentParser, name, functools.partial(self._parse, name == "parse_known_args"))

    def _parse(self, partly: bool, original: Any, parser: Any, args: Any = None, namespace: Any = None) -> Any:
        whole = not partly or type(parser).__name__ in ("HfArgumentParser", "TrlParser")
        hydra = type(parser) is argparse.ArgumentParser and "--shell-completion" in parser._option_string_actions
        foreign = type(parser).__module__.startswith(("jsonargparse", "lightning", "pytorch_lightning", "tyro"))
        if self._busy or hydra or foreign or (self._waits_for_all and not whole) or not _reads_command_line():
            return original(parser, args, namespace)
        self._busy = True
        # A required option may come as a setting.
        required = [action for action in parser._actions if action.required and action.option_strings]
        for action in required:
            action.required = False
        try:
            result = original(parser, args, namespace)
            parsed = result[0] if partly else result
            self._declare(list(_options(parser, parsed)))
        except SystemExit:
            self._failed()
            raise
        finally:
            for action in required:
                action.required = True
        missing = ["/".join(action.option_strings) for action in required if getattr(parsed, action.dest, None) is None]
        if missing:
            parser.error(f"the following arguments are required: {', '.join(missing)}")
        return result


def install(declare: Declare, waits_for_all: bool, failed: Callable[[], None]) -> None:
    _Hook(declare, waits_for_all, failed)


def pass_on(changed: dict[str, Any], waits_for_all: bool) -> None:
    """A worker that imports the script again must see the run's settings, and not the defaults."""
    if changed:
        os.environ["ESPALIER_OPTIONS"] = json.dumps([changed, waits_for_all])


def follow_parent() -> None:
    changed, waits_for_all = json.loads(os.environ["ESPALIER_OPTIONS"])

    def assign(options: Any) -> None:
        for option in options if sys.argv[0] == os.environ["ESPALIER_SCRIPT"] else ():
            if option.name in changed:
                option.assign(changed[option.name])

    install(assign, waits_for_all, lambda: None)
