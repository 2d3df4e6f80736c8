"""Drives Stable-Baselines3's `learn`. A step is an environment's step, and the boundary is before a rollout."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Iterator
from typing import Any

from .. import _media
from .._lost import _survey
from .._objects import _hooks, _kinds
from .._objects._exclusions import Rule
from . import _host, _monitors, _writers
from ._driver import Driver, Release, classes, named
from ._episodes import Episodes

_TESTED = "2.9"
_COMMON = "stable_baselines3.common"
_FOLDERS = ("save_path", "best_model_save_path", "log_path")


def _callbacks(callback: Any) -> Iterator[Any]:
    if isinstance(callback, list):
        yield from (inner for each in callback for inner in _callbacks(each))
    elif hasattr(callback, "n_calls"):
        yield callback
        for name in ("callbacks", "callback", "callback_on_new_best"):
            yield from _callbacks(getattr(callback, name, None))


class _Learn(Driver):
    def __init__(self, host: _host.Host, model: Any, callback: Any) -> None:
        super().__init__(host)
        self.model = model
        self.begins = True
        self.callback: Any = None
        self.counts = {"iteration": 0}  # A variable of learn's own, which decides when it logs.
        self.stopped = False  # A callback has ended the training.
        evaluated = [each.eval_env for each in _callbacks(callback) if hasattr(each, "eval_env")]
        self.score.evaluates = bool(evaluated)
        self._vectors = [each.unwrapped for each in (model.env, *evaluated) if each is not None]
        self._environments = [each for vector in self._vectors for each in vars(vector).get("envs", ())]
        simulated = [each.unwrapped for each in self._environments]
        self._simulated = [each for each in simulated if hasattr(each, "_ezpickle_args")]
        self._episodes = Episodes(self._simulated)

    def step(self) -> int:
        return int(self.model.num_timesteps - self.model._num_timesteps_at_start)

    def start(self) -> None:
        model = self.model
        elsewhere = classes(f"{_COMMON}.vec_env:SubprocVecEnv")
        fixtures = [
            *map(type, self._simulated),
            *elsewhere,
            *classes(f"{_COMMON}.monitor:ResultsWriter", f"{_COMMON}.callbacks:ProgressBarCallback"),
        ]
        _kinds.reclassify(fixtures, classes(f"{_COMMON}.vec_env:VecEnv", f"{_COMMON}.buffers:BaseBuffer"))
        rules = [
            Rule(type(model), named("_logger", "start_time", "tensorboard_log", "device", "rollout_buffer")),
            Rule(type(model), named("ep_info_buffer"), aside=True),  # It holds the time of each episode.
            *(Rule(cls, named("class_attributes")) for cls in classes(f"{_COMMON}.vec_env:VecEnvWrapper")),
            *(Rule(cls, named("device")) for cls in classes(f"{_COMMON}.buffers:BaseBuffer")),
            *(Rule(cls, named("locals", "globals", *_FOLDERS)) for cls in classes(f"{_COMMON}.callbacks:BaseCallback")),
        ]
        episodes = self._episodes if self._simulated else None
        self.begin(
            rules, model=model.policy, algorithm=model, callback=self.callback, counts=self.counts, episodes=episodes
        )

    def own_length(self) -> int | None:
        return int(self.model._total_timesteps - self.model._num_timesteps_at_start)

    def is_done(self) -> bool:
        return self.stopped or self.model.num_timesteps >= self.model._total_timesteps

    def notes(self) -> Any:
        return self.stopped

    def go_on(self, notes: Any) -> None:
        self.stopped = notes and not self.retuned
        self.lost += self._episodes.lost
        for each in self._environments:
            _monitors.rewind(each)
        if any(hasattr(each, "remotes") for each in self._vectors):
            self.lost.append("SubprocVecEnv keeps its environments in other processes: use DummyVecEnv")


_driver: _Learn | None = None


def _learn(release: Release, original: Any, model: Any, *arguments: Any, **more: Any) -> Any:
    global _driver
    if _driver is not None or _inside:
        return original(model, *arguments, **more)
    call = inspect.signature(original).bind(model, *arguments, **more)
    with _host.entering(model, "learn", release.obstacle) as host:
        model.tensorboard_log = _host.relocate(model.tensorboard_log)
        for callback in _callbacks(call.arguments.get("callback")):
            vars(callback).update(
                {name: _host.relocate(vars(callback)[name]) for name in vars(callback).keys() & set(_FOLDERS)}
            )
        _driver = _Learn(host, model, call.arguments.get("callback")) if host else None
        if _driver and _driver.length is not None:
            call.arguments["total_timesteps"] = _driver.length
        _hooks.wrap(type(model), "collect_rollouts", _collect_rollouts)
        _inside.append(model)
        try:
            return original(*call.args, **call.kwargs)
        finally:
            _driver = None
            _inside.clear()


_inside: list[Any] = []  # The model whose learn() is running.


def _setup_learn(original: Any, model: Any, *arguments: Any, **more: Any) -> Any:
    result = original(model, *arguments, **more)
    if _driver is not None and _driver.model is model:
        _driver.callback = result[1]
    return result


def _collect_rollouts(original: Any, model: Any, *arguments: Any, **more: Any) -> Any:
    driver = _driver
    if driver is None or driver.model is not model:
        return original(model, *arguments, **more)
    on_policy = hasattr(model, "rollout_buffer")
    if driver.begins:
        driver.begins = False
        driver.start()
        frame: Any = sys._getframe()
        while frame.f_code.co_name != "learn":
            frame = frame.f_back
        if "iteration" in frame.f_locals:
            _survey.put_local(frame, "iteration", driver.counts["iteration"])
    if not driver.reach(driver.step()):
        return False if on_policy else sys.modules[f"{_COMMON}.type_aliases"].RolloutReturn(0, 0, False)
    result = original(model, *arguments, **more)
    driver.stopped = not (result if on_policy else result.continue_training)
    driver.counts["iteration"] += on_policy
    return result


def _on_training_end(original: Any, callback: Any) -> None:
    if _driver is not None and callback is _driver.callback:
        _driver.end(_driver.step())
    original(callback)


def _record(original: Any, logger: Any, key: str, value: Any, *more: Any, **others: Any) -> None:
    original(logger, key, value, *more, **others)
    kind = type(value).__name__
    if kind == "Video":
        values = _writers.attempt(key, _writers.video_of_batch, value.frames, value.fps)
    elif kind in ("Image", "Figure") and type(value).__module__.startswith(_COMMON):
        values = _writers.attempt(key, _media.picture, value.image if kind == "Image" else value.figure)
    else:
        values = {} if key.startswith("time/") else _writers.recordable({key: value})
    _host.log(values, _inside[0].num_timesteps if _inside else None)


def _see(_module: Any) -> None:
    release = Release("stable_baselines3", _TESTED)
    learn = functools.partial(_learn, release)
    wrappers: dict[tuple[str, str], Any] = {
        ("on_policy_algorithm:OnPolicyAlgorithm", "learn"): learn,
        ("off_policy_algorithm:OffPolicyAlgorithm", "learn"): learn,
        ("base_class:BaseAlgorithm", "_setup_learn"): _setup_learn,
        ("callbacks:BaseCallback", "on_training_end"): _on_training_end,
        ("logger:Logger", "record"): _record,
        ("logger:Logger", "record_mean"): _record,
        ("logger:Logger", "dump"): _host.silently,
        ("monitor:ResultsWriter", "__init__"): _monitors.open_file,
        ("monitor", "get_monitor_files"): lambda original, path: original(_host.relocate(path)),
    }
    release.hook(_COMMON, wrappers)


@functools.cache
def install() -> None:
    _hooks.after_import("stable_baselines3", _see)
