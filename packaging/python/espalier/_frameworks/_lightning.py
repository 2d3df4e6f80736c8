"""Drives Lightning's `fit`. A step is an optimizer's step, and the boundary is just before a batch is fetched."""

from __future__ import annotations

import functools
import inspect
import math
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from .. import _ranks
from .._channel import warn
from .._objects import _hooks, _kinds
from .._objects._exclusions import Rule
from .._objects._kinds import SCALARS, Kind
from . import _host, _writers
from ._driver import Driver, FinishedError, Release, classes, named, require_ranks
from ._lightning_data import LightningData

_TESTED = "2.6"
_FIXTURES = (
    *("loggers.logger:Logger", "profilers.profiler:Profiler", "core.optimizer:LightningOptimizer"),
    *(f"callbacks:{name}" for name in ("ProgressBar", "ModelSummary", "Checkpoint", "Timer", "ThroughputMonitor")),
    *("callbacks:DeviceStatsMonitor", "loops.fetchers:_DataFetcher", "utilities.combined_loader:CombinedLoader"),
    *("trainer.connectors.data_connector:_DataLoaderSource", "utilities.rank_zero:WarningCache"),
)
_TRAINER_LEFT = named(
    *("_data_connector", "_accelerator_connector", "_callback_connector", "_checkpoint_connector", "_signal_connector"),
    *("_default_root_dir", "_loggers", "profiler", "validate_loop", "test_loop", "predict_loop"),
    *("_train_start_time", "_last_val_time"),
)
_CHECKPOINT_NOTES = (
    *("best_k_models", "best_model_path", "best_model_score", "kth_best_model_path", "kth_value", "current_score"),
    *("last_model_path", "_last_global_step_saved", "_last_checkpoint_saved"),
)


def _is_data(key: str, value: Any) -> bool:
    """Of a data module, only what counts or draws is state."""
    counts = type(value) in SCALARS - {str, bytes} and not key.startswith("_hparams")
    return not counts and _kinds.kind_of(value) is not Kind.GENERATOR


class _Fit(Driver):
    def __init__(self, host: _host.Host, trainer: Any, package: str) -> None:
        super().__init__(host)
        self.trainer = trainer
        self.data = LightningData(trainer)
        self.reenters = False  # The epoch that was restored has begun already.
        self._package = package
        if self.length is not None and trainer.max_steps != -1:
            trainer.fit_loop.epoch_loop.max_steps = self.length

    def _classes(self, *names: str) -> list[type]:
        return classes(*(f"{self._package}.{name}" for name in names))

    def _checkpointers(self) -> list[Any]:
        return [each for each in self.trainer.checkpoint_callbacks if hasattr(each, "best_k_models")]

    def start(self) -> None:
        trainer, loop = self.trainer, self.trainer.fit_loop
        if self.length is not None and self.length != self.own_length():
            loop.max_epochs = loop.max_epochs if self.length < (self.own_length() or 0) else -1
            loop.epoch_loop.max_steps = self.length
        for each in reversed([*self._checkpointers(), *trainer.early_stopping_callbacks]):
            if each.monitor not in (None, "step", "epoch"):
                self.score.monitored = {
                    prefix + each.monitor + ending: each.mode for prefix in ("", "eval/") for ending in ("", "_epoch")
                }
        self.score.evaluates = bool(trainer.enable_validation)
        loops = self._classes("loops.loop:_Loop")
        opened = [*loops, *self._classes("trainer.trainer:Trainer", "loops.progress:_BaseProgress")]
        _kinds.reclassify(self._classes(*_FIXTURES), opened)
        rules = [
            Rule(type(trainer), _TRAINER_LEFT),
            Rule(loops[0], named("_combined_loader", "_data_fetcher")),
            Rule(type(trainer.lightning_module), named("_trainer", "_device", "_metric_attributes")),
            Rule(type(trainer.strategy), lambda key, _: key not in ("_optimizers", "lr_scheduler_configs")),
            *(Rule(cls, named("_device")) for cls in classes("torchmetrics:Metric")),
            *(Rule(cls, _is_data) for cls in self._classes("core.datamodule:LightningDataModule")),
        ]
        optimizers, schedulers = trainer.optimizers, [each.scheduler for each in trainer.lr_scheduler_configs]
        going = self.begin(
            rules,
            model=trainer.lightning_module,
            **({"optimizer": optimizers[0]} if len(optimizers) == 1 else {"optimizers": list(optimizers)}),
            **({"scheduler": schedulers[0]} if len(schedulers) == 1 else {"schedulers": schedulers or None}),
            scaler=getattr(trainer.precision_plugin, "scaler", None),
            trainer=trainer,
            strategy=trainer.strategy,
            data=self.data,
        )
        self.reenters = self.data.within
        if self.reenters and trainer.progress_bar_callback is not None:
            trainer.progress_bar_callback.on_train_epoch_start(trainer, trainer.lightning_module)
        if not going:
            if self.reenters and loop.epoch_loop.done:
                loop.on_advance_end()
            raise FinishedError

    def own_length(self) -> int | None:
        trainer = self.trainer
        limits = [trainer.max_steps] if trainer.max_steps != -1 else []
        if trainer.max_epochs != -1 and math.isfinite(trainer.num_training_batches):
            optimizers = 1 if trainer.lightning_module.automatic_optimization else len(trainer.optimizers)
            limits.append(
                math.ceil(trainer.num_training_batches / trainer.accumulate_grad_batches)
                * trainer.max_epochs
                * optimizers
            )
        return min(limits, default=None)

    def is_done(self) -> bool:
        return bool(self.trainer.fit_loop.done)

    def notes(self) -> Any:
        return [
            {name: getattr(each, name) for name in _CHECKPOINT_NOTES if hasattr(each, name)}
            for each in self._checkpointers()
        ]

    def rebuild(self) -> bool:
        return self.data.rebuild()

    def go_on(self, notes: Any) -> None:
        self.data.go_on()
        if self.retuned:
            self.trainer.should_stop = False
        for checkpointer, saved in zip(self._checkpointers(), notes):
            vars(checkpointer).update(saved)
            best = Path(checkpointer.best_model_path or ".")
            if self.host.order["apart"] and best.is_file() and best.parent != Path(checkpointer.dirpath):
                self._adopt_best(checkpointer, best)

    @staticmethod
    def _adopt_best(checkpointer: Any, best: Path) -> None:
        """The run that wrote the file may delete it."""
        Path(checkpointer.dirpath).mkdir(parents=True, exist_ok=True)
        moved = {str(best): shutil.copy(str(best), checkpointer.dirpath)}
        checkpointer.best_k_models = {
            moved.get(path, path): score for path, score in checkpointer.best_k_models.items()
        }
        for name in ("best_model_path", "kth_best_model_path"):
            setattr(checkpointer, name, moved.get(getattr(checkpointer, name), getattr(checkpointer, name)))

    def warn_of_missing_best(self) -> None:
        for path in (each.best_model_path for each in self._checkpointers() if self.resumes):
            if path and "://" not in path and not Path(path).exists():
                warn(f"Lightning's best checkpoint, {path}, was deleted after this run's checkpoint was saved.")


_driver: _Fit | None = None


def _tuning() -> bool:
    """Whether one of Lightning's tuners is running the loop, to try rates or batch sizes."""
    frame: Any = sys._getframe()
    while frame is not None and ".tuner." not in frame.f_globals.get("__name__", ""):
        frame = frame.f_back
    return frame is not None


def _driving(loop: Any) -> _Fit | None:
    return _driver if _driver is not None and _driver.trainer is loop.trainer else None


def _relocate_outputs(trainer: Any) -> None:
    trainer._default_root_dir = _host.relocate(trainer._default_root_dir)
    for logger in trainer.loggers:
        if type(logger).__name__ in ("TensorBoardLogger", "CSVLogger"):
            vars(logger).update(
                {name: _host.relocate(vars(logger)[name]) for name in vars(logger).keys() & {"_root_dir", "_save_dir"}}
            )


def _spread_over_ranks(original: Any, trainer: Any, **options: Any) -> None:
    """Lightning would take one process on a CPU, and one node."""
    if _ranks.world_size > 1:
        here = int(os.environ["LOCAL_WORLD_SIZE"])
        options.setdefault("num_nodes", _ranks.world_size // here)
        if options.get("devices", "auto") == "auto":
            options["devices"] = here
    original(trainer, **options)


def _fit(release: Release, original: Any, trainer: Any, *arguments: Any, **more: Any) -> Any:
    global _driver
    if _tuning():
        return _host.silently(original, trainer, *arguments, **more)
    call = inspect.signature(original).bind(trainer, *arguments, **more)

    def obstacle() -> str:
        require_ranks(trainer.world_size, "Leave out the Trainer's devices and num_nodes, or make them agree.")
        if type(trainer.strategy).__name__ in ("DeepSpeedStrategy", "FSDPStrategy"):
            return f"Espalier cannot save the state of {type(trainer.strategy).__name__}."
        return release.obstacle()

    with _host.entering(trainer, "fit", obstacle) as host:
        _relocate_outputs(trainer)
        for logger in trainer.loggers:
            _hooks.wrap(type(logger), "log_metrics", _log_directly)
            _hooks.wrap(type(logger), "log_hyperparams", _host.silently)
        _driver = (
            _Fit(host, trainer, release.package + (".pytorch" if release.package == "lightning" else ""))
            if host
            else None
        )
        if _driver and _driver.ignores_checkpoints:
            call.arguments.pop("ckpt_path", None)
        try:
            return original(*call.args, **call.kwargs)
        finally:
            _driver = None


def _run(original: Any, loop: Any) -> None:
    global _driver
    driver = _driving(loop)
    if driver is not None and _tuning():
        _driver = None
        try:
            _host.silently(original, loop)
        finally:
            _driver = driver
    elif driver is not None and loop.trainer.ckpt_path is not None:
        _driver = None
        driver.host.decline(
            f"It goes on from Lightning's own checkpoint, {loop.trainer.ckpt_path}. Call fit() without ckpt_path."
        )
        original(loop)
    else:
        try:
            original(loop)
        except FinishedError:
            loop.on_run_end()


def _on_run_start(original: Any, loop: Any) -> None:
    original(loop)
    if driver := _driving(loop):
        driver.start()


def _unless_reentering(original: Any, loop: Any, *arguments: Any) -> None:
    driver = _driving(loop)
    if driver is None or not driver.reenters:
        original(loop, *arguments)


def _run_epoch(original: Any, loop: Any, *arguments: Any) -> None:
    original(loop, *arguments)
    if driver := _driving(loop):
        driver.reenters = False
        # An epoch that max_steps cuts short is saved as one that goes on, so that the run can be given more steps.
        if loop.global_step >= loop.max_steps != -1 and not loop._num_ready_batches_reached():
            driver.data.within = True
            driver.end(loop.global_step)


def _advance(original: Any, loop: Any, *arguments: Any) -> None:
    if driver := _driving(loop):
        driver.reenters, driver.data.within = False, True
        if not driver.reach(loop.global_step):
            raise FinishedError
    original(loop, *arguments)


def _on_run_end(original: Any, loop: Any) -> None:
    if driver := _driving(loop):
        driver.data.within = False
        driver.end(loop.trainer.global_step)
        driver.warn_of_missing_best()
    original(loop)


def _setup_data(original: Any, loop: Any) -> None:
    driver = _driving(loop)
    driver.data.set_up(loop, original) if driver else original(loop)


def _setup_fetcher(original: Any, fetcher: Any, combined: Any) -> None:
    if _driver is not None and fetcher is _driver.trainer.fit_loop._data_fetcher:
        _driver.data.follow(combined)
    original(fetcher, combined)


def _collect(at_epoch_end: bool, original: Any, connector: Any) -> None:
    """Takes each value as the module logs it, and not only every log_every_n_steps."""
    earlier, connector._logged_metrics = connector._logged_metrics, {}
    original(connector)
    fresh, connector._logged_metrics, trainer = connector._logged_metrics, earlier, connector.trainer
    earlier.update(fresh)
    if trainer.training:
        _host.log(fresh, trainer.global_step)
    elif at_epoch_end and not trainer.sanity_checking:
        _host.log({"eval/" + key.removeprefix("eval/"): each for key, each in fresh.items()}, trainer.global_step)


def _log_directly(original: Any, logger: Any, metrics: Any, step: Any = None, *more: Any, **others: Any) -> Any:
    if _host.current and not _host.current.silenced:
        _host.log(_writers.recordable(metrics), step)
    return _host.silently(original, logger, metrics, step, *more, **others)


def _set_up_checkpointer(original: Any, checkpointer: Any, *arguments: Any, **more: Any) -> None:
    checkpointer.dirpath = _host.relocate(checkpointer.dirpath)
    original(checkpointer, *arguments, **more)


def _see(package: str, module: Any) -> None:
    release = Release(package.partition(".")[0], _TESTED)
    fit, epoch = "loops.fit_loop:_FitLoop", "loops.training_epoch_loop:_TrainingEpochLoop"
    connector = "trainer.connectors.logger_connector.logger_connector:_LoggerConnector"
    wrappers: dict[tuple[str, str], Any] = {
        ("trainer.trainer:Trainer", "fit"): functools.partial(_fit, release),
        ("trainer.trainer:Trainer", "__init__"): _spread_over_ranks,
        (fit, "run"): _run,
        (fit, "setup_data"): _setup_data,
        (fit, "on_run_start"): _on_run_start,
        (fit, "on_advance_start"): _unless_reentering,
        (fit, "on_run_end"): _on_run_end,
        (epoch, "run"): _run_epoch,
        (epoch, "reset"): _unless_reentering,
        (epoch, "on_run_start"): _unless_reentering,
        (epoch, "advance"): _advance,
        ("loops.evaluation_loop:_EvaluationLoop", "setup_data"): _setup_data,
        ("loops.fetchers:_DataFetcher", "setup"): _setup_fetcher,
        (connector, "on_batch_end"): functools.partial(_collect, False),
        (connector, "on_epoch_end"): functools.partial(_collect, True),
        (connector, "log_metrics"): _host.silently,
        ("callbacks:ModelCheckpoint", "setup"): _set_up_checkpointer,
    }
    release.hook(package, wrappers)
    estimate = module.Trainer.estimated_stepping_batches

    def estimated_stepping_batches(trainer: Any) -> Any:
        own = estimate.fget(trainer)
        return _driver.length or own if _driver is not None and _driver.trainer is trainer else own

    module.Trainer.estimated_stepping_batches = property(estimated_stepping_batches)


def _see_fabric(module: Any) -> None:
    _hooks.wrap(module.Fabric, "log_dict", _log_directly)


@functools.cache
def install() -> None:
    for package in ("lightning.pytorch", "pytorch_lightning"):
        _hooks.after_import(package, functools.partial(_see, package))
    _hooks.after_import("lightning.fabric.fabric", _see_fabric)
