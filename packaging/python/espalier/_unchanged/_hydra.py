"""Takes the keys of the config that Hydra has composed, before Hydra makes its output folder."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from typing import Any

from .. import _settings
from .._objects import _hooks
from ._options import Declare, Option


def _assign(config: Any, name: str, default: Any, value: Any) -> None:
    with sys.modules["omegaconf"].read_write(config):
        config[name] = _settings.decode(name, value, default)


def _encoded(config: Any, name: str) -> Any:
    return _settings.encode(name, config[name])


def _options(config: Any, prefix: str) -> Iterator[Option]:
    tools = sys.modules["omegaconf"].OmegaConf
    for name, written in tools.to_container(config, resolve=False).items():
        if not isinstance(name, str) or "=" in name or prefix + name == "hydra":
            continue
        if isinstance(written, dict) and written:
            yield from _options(config[name], f"{prefix}{name}.")
        # A time, or one of Hydra's own paths, is no setting.
        elif "${now:" not in str(written) and "${hydra" not in str(written):
            follows = "${" in str(written)
            with contextlib.suppress(TypeError, sys.modules["omegaconf"].errors.OmegaConfBaseException):
                value = None if written == "???" else config[name]
                value = tools.to_container(value, resolve=True) if tools.is_config(value) else value
                derive = (
                    functools.partial(_encoded, config, name)
                    if follows and not isinstance(value, (list, dict))
                    else None
                )
                if derive or not follows:
                    yield Option(
                        prefix + name,
                        _settings.encode(name, value),
                        functools.partial(_assign, config, name, value),
                        derive=derive,
                    )


def install(declare: Declare, relocate: Callable[[str], str]) -> None:
    def run_job(original: Any, *arguments: Any, config: Any, **named: Any) -> Any:
        declare(list(_options(config, "")))
        if (folder := relocate("hydra")) != "hydra":
            _assign(config.hydra.run, "dir", "", folder)
        return original(*arguments, config=config, **named)

    _hooks.after_import("hydra._internal.hydra", lambda module: _hooks.wrap(module, "run_job", run_job))
