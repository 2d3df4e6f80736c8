"""The life of an unchanged script, from before its first line: it declares its settings, and is then either driven
through a framework or only recorded.
"""

from __future__ import annotations

import ast
import atexit
import itertools
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .. import _connect, _provenance, _settings
from .._channel import Channel, leave, warn
from .._frameworks import _host, _lightning, _sb3, _transformers, _writers
from .._frameworks._score import UNKNOWN, Score
from .._managed import ManagedRun
from .._objects import _hooks, _rng
from . import _argparse, _hydra, _rates
from ._options import Option
from ._recorder import Recorder
from ._source import Source

_UNRESUMABLE = "script.unresumable"
_UNKNOWN_LENGTH = 10**15
_RATE_NAMES = re.compile(r"(.*\.)?(lr|learning_rate)")
_STEPS_BEFORE_A_FRAMEWORK = 3  # A script that logs more steps than this by itself has a loop of its own.


class Session(_host.Host):
    def __init__(self, channel: Channel, source: Source) -> None:
        super().__init__()
        self._channel = channel
        self._source = source
        self._process = os.getpid()
        self._order: dict[str, Any] = {}
        self._derived: dict[str, Any] = {}
        self._recorder: Recorder | None = None
        self._early: list[tuple[Mapping[str, Any], int | None]] = []  # Logged before it is known who has the loop.
        self._refused = False  # The script's parser has ended it.
        self._own_loop = f"Its loop is not a framework's. {source.lines_to_add()}"
        self._rates = _rates.Rates(self.declare)

    def install(self) -> None:
        atexit.register(self._end)
        _connect.late = self._connect
        _argparse.install(self.declare, self._source.parses_all_options(), lambda: setattr(self, "_refused", True))
        _hydra.install(self.declare, self.relocate)
        _hooks.after_import("gymnasium.utils.seeding", self._seed_environments)
        for module in (_writers, _lightning, _transformers, _sb3):
            module.install()
        if not self._source.reads_options():
            self.declare()

    def _seed_environments(self, module: Any) -> None:
        """Gymnasium would take the seeds that the script leaves open from the system."""
        numbers = itertools.count()

        def np_random(original: Any, seed: Any = None) -> Any:
            run_seed = self._order["settings"]["seed"] if self._order else 1
            return original((run_seed * 1_000_003 + next(numbers)) % 2**31 if seed is None else seed)

        _hooks.wrap(module, "np_random", np_random)

    def declare(self, options: Sequence[Option] = ()) -> None:
        """Only the first call counts. It returns once Espalier has ordered the script to train."""
        if self._order or os.getpid() != self._process:
            return
        source, by_key = self._source, {option.key(): option for option in options}
        defaults = {key: option.default for key, option in by_key.items() if (key, option.default) != ("seed", None)}
        described = {key: {"help": option.help, "choices": list(option.choices)} for key, option in by_key.items()}
        has_rate = (
            source.uses_torch() and not source.sets_rates_itself() and not any(map(_RATE_NAMES.fullmatch, by_key))
        )
        if has_rate:
            defaults[_rates.KEY] = None
            described[_rates.KEY] = {"help": "Replaces the learning rate that the script has in its code."}
        defaults |= {"steps": _UNKNOWN_LENGTH, "checkpoint.best_metric": UNKNOWN}
        defaults[_UNRESUMABLE] = "" if source.uses_framework() else self._own_loop
        fixed_seed = "" if "seed" in by_key else source.fixed_seed()
        if fixed_seed:
            others = [key for key in by_key if key.endswith("seed")]
            fixed_seed += f". Vary {others[0]} instead" if others else ". Give the script an option --seed"
        hello = {"defaults": _settings.without_folder(defaults), "described": described, "fixed_seed": fixed_seed}
        self._order = _settings.with_folder(_connect.greet(self._channel, **hello))
        self.order = self._order
        _rng.replace_first_seed(self._order["settings"]["seed"], not source.seeds_anything())
        self._assign(by_key)
        if has_rate and not _settings.follows(_rates.KEY, self._order, None):
            rate = self._order["settings"][_rates.KEY]
            if type(rate) not in (int, float) or rate < 0:
                raise ValueError(f"{_rates.KEY} must be a number of at least 0, not {rate!r}.")
            self._rates.chosen = float(rate)

    def _assign(self, options: Mapping[str, Option]) -> None:
        order, changed = self._order, {}
        following = {
            key: each.derive
            for key, each in options.items()
            if each.derive and _settings.follows(key, order, order["defaults"].get(key))
        }
        for key, option in options.items():
            value = order["settings"].get(key, option.default)
            # An option --seed without a default leaves the seeding to Espalier, until the user chooses a seed.
            unset = (key, option.default, value) == ("seed", None, 1)
            if key not in following and not unset and (option.derive or value != option.default):
                option.assign(value)
                changed[option.name] = value
        self._derived |= _settings.without_folder({key: derive() for key, derive in following.items()})
        _argparse.pass_on(changed, self._source.parses_all_options())

    def _findings(self, unresumable: str) -> dict[str, Any]:
        if _rates.KEY in self._order["settings"] and self._rates.chosen is None and self._rates.written:
            self._derived.setdefault(_rates.KEY, self._rates.written)
        self._derived[_UNRESUMABLE] = unresumable
        return self._derived

    def wants(self, trainer: Any) -> bool:
        self.declare()
        return self._recorder is None and os.getpid() == self._process

    def take_run(self) -> ManagedRun:
        if self._rates.chosen is not None and not self._rates.written:
            raise RuntimeError(
                f"{_rates.KEY} would have no effect, because the script's optimizers have no first rate."
            )
        self.run = ManagedRun(self._channel, self._order, dict(self._order["settings"]), self._findings(""))
        for values, step in self._early:
            super().log(values, step)
        return self.run

    def decline(self, cause: str) -> None:
        if self._order["arrays"]:
            raise RuntimeError(f"The script cannot go on from its checkpoint. {cause}")
        warn(f"this run is only recorded, and cannot be resumed. {cause}")
        self._recorder = Recorder(self._channel, self._findings(cause), Score(self._order))
        for values, step in self._early:
            self._recorder.log(values, step)

    def log(self, values: Mapping[str, Any], step: int | None) -> None:
        self.declare()
        if self._recorder is not None:
            self._recorder.log(values, step)
        elif self.run is not None:
            super().log(values, step)
        elif os.getpid() == self._process:
            self._early.append((values, step))
            logged = max(sum(key in each for each, _ in self._early) for key in values)
            # A resumed run has reached its framework before, and will again.
            framework = self._source.uses_framework() or self.entered
            if not self._order["arrays"] and not self.entered and (not framework or logged > _STEPS_BEFORE_A_FRAMEWORK):
                self.decline(self._own_loop)

    def _connect(self, defaults: Mapping[str, Any]) -> ManagedRun:
        self.declare()
        warn(
            "connect() is called from code that the script's imports do not show, so its defaults are not settings. "
            "Add 'import espalier' to the script."
        )
        _host.current = None
        run = self.take_run()
        declared = _settings.declare(defaults)
        run._settings |= _settings.resolve(
            defaults, declared | {key: each for key, each in run.settings.items() if key not in declared}
        )
        run._set_total(int(declared.get("steps", 10_000)))
        return run

    def _end(self) -> None:
        failed = self._refused or getattr(sys, "last_value", None) is not None
        if os.getpid() == self._process and not failed and self.run is None and self._recorder is None:
            self.declare()
            if self._order["arrays"]:
                warn("the script has ended without reaching its framework's loop.")
                leave(1)
            self.decline(self._own_loop)
            assert self._recorder is not None
            # Python calls no function that is registered while it exits.
            self._recorder.end()


def start(trees: Mapping[Path, ast.Module]) -> None:
    channel = _connect.channel()
    assert channel is not None
    _provenance.expected.update(path.resolve() for path in trees)
    _host.current = session = Session(channel, Source(trees))
    session.install()
