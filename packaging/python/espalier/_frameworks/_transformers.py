"""Drives transformers' `Trainer.train`. A step is an optimizer's step, and the boundary is before its first batch."""

from __future__ import annotations

import functools
import inspect
import re
import shutil
from pathlib import Path
from typing import Any

from .._batches import Position
from .._objects import _hooks, _kinds
from .._objects._exclusions import Rule
from . import _host, _writers
from ._driver import Driver, FinishedError, Release, classes, named, require_ranks
from ._epochs import Epochs, Followed

_TESTED = "5.27"
_TRAINER_LEFT = named(
    *("train_dataset", "eval_dataset", "data_collator", "processing_class", "accelerator", "callback_handler"),
    *(
        "_memory_tracker",
        "_eval_dataloaders",
        "_signature_columns",
        "gather_function",
        "hub_model_id",
        "neftune_hook_handle",
    ),
)
_TIMED = re.compile(r"runtime$|_per_second$|preparation_time$|^epoch$")


class _Data(Position):
    def __init__(self, loader: Any) -> None:
        self.epochs = Epochs(loader)
        self.epoch = 0  # The one that goes on, or that begins next.
        self.within = False
        self.lost = []
        self.saved: dict[str, Any] = {}

    def generators(self) -> dict[Any, Any]:
        return self.epochs.generators()

    def loaders(self) -> list[Any]:
        return [self.epochs.base]

    def watched(self) -> dict[str, Any]:
        return self.epochs.watched(self.within)

    def state_dict(self) -> dict[str, Any]:
        return {"epoch": self.epoch, "within": self.within, "loader": self.epochs.state(self.within)}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.epoch, self.within, self.saved = state["epoch"], state["within"], state["loader"]


def _only_reports(callback: Any) -> bool:
    module, name = type(callback).__module__, type(callback).__name__
    return module.startswith("transformers.integrations") or (
        module.startswith("transformers.") and ("Progress" in name or "Printer" in name)
    )


class _Train(Driver):
    data: _Data

    def __init__(self, host: _host.Host, trainer: Any) -> None:
        super().__init__(host)
        self.trainer = trainer
        self.tokenizer = trainer.processing_class
        self.epoch = -1  # The one at which the Trainer's own loop is.
        self.reenters = False  # The epoch that was restored has begun already.
        if self.length is not None:
            trainer.args.max_steps = self.length

    def start(self) -> None:
        trainer, args = self.trainer, self.trainer.args
        self.data = _Data(trainer.callback_handler.train_dataloader)
        if args.metric_for_best_model:
            key = "eval/" + args.metric_for_best_model.removeprefix("eval_")
            self.score.monitored = {key: "max" if args.greater_is_better else "min"}
        self.score.evaluates = args.eval_strategy != "no"
        callbacks = trainer.callback_handler.callbacks
        fixtures = [*classes("accelerate:Accelerator"), *(type(each) for each in callbacks if _only_reports(each))]
        _kinds.reclassify(fixtures, [type(trainer), type(args)])
        rules = [
            Rule(type(trainer), _TRAINER_LEFT),
            Rule(type(args), lambda key, value: type(value) not in (int, float) or key.startswith("_")),
            Rule(type(trainer.state), named("log_history", "best_model_checkpoint", "stateful_callbacks"), aside=True),
        ]
        self.begin(
            rules,
            model=trainer.model,
            optimizer=trainer.optimizer,
            scheduler=trainer.lr_scheduler,
            scaler=trainer.accelerator.scaler,
            trainer=trainer,
            callbacks=[each for each in callbacks if not _only_reports(each)],
            data=self.data,
        )
        self.reenters = self.data.within

    def own_length(self) -> int | None:
        return int(self.trainer.state.max_steps)

    def is_done(self) -> bool:
        state = self.trainer.state
        over = state.global_step >= state.max_steps or self.data.epoch >= state.num_train_epochs
        return bool(over or self.trainer.control.should_training_stop)

    def go_on(self, notes: Any) -> None:
        trainer, data, state = self.trainer, self.data, self.trainer.state
        position = data.epochs.position_in(data.saved, trainer.args.gradient_accumulation_steps) if data.within else 0
        if position % trainer.args.gradient_accumulation_steps:
            position += -position % trainer.args.gradient_accumulation_steps
        loader = data.epochs.loader
        data.lost = data.epochs.restore(data.saved, position, lambda: getattr(loader, "set_epoch", bool)(data.epoch))
        if self.retuned:
            trainer.control.should_training_stop = False
        best = Path(state.best_model_checkpoint or "")
        own = Path(trainer.args.output_dir) / best.name
        if trainer.args.load_best_model_at_end and best.name and best.is_dir() and not own.exists():
            # The run that wrote the folder may delete it.
            state.best_model_checkpoint = shutil.copytree(best, str(own), dirs_exist_ok=True)

    def require_best(self) -> None:
        """The Trainer would only mention it, and hand the script other weights than a straight run does."""
        best = self.trainer.state.best_model_checkpoint
        if self.trainer.args.load_best_model_at_end and best and not Path(best).is_dir():
            raise RuntimeError(
                f"load_best_model_at_end needs {best}, which the Trainer has deleted since. The run's checkpoints are "
                "unharmed, and 'espalier-cli export' writes out any of them."
            )


_driver: _Train | None = None


def _driving(trainer: Any) -> _Train | None:
    return _driver if _driver is not None and _driver.trainer is trainer else None


def _train(release: Release, original: Any, trainer: Any, *arguments: Any, **more: Any) -> Any:
    global _driver
    call = inspect.signature(original).bind(trainer, *arguments, **more)

    def obstacle() -> str:
        order = _host.current.order if _host.current else {}
        checkpoint = call.arguments.get("resume_from_checkpoint")
        require_ranks(trainer.args.world_size, "Leave the Trainer's choice of devices to torchrun.")
        if checkpoint and not order["arrays"] and not order["reproduces"]:
            return "It goes on from the Trainer's own checkpoint. Call train() without resume_from_checkpoint."
        if trainer.args.auto_find_batch_size or trainer.is_deepspeed_enabled or trainer.is_fsdp_enabled:
            return "Espalier cannot save the state of DeepSpeed, FSDP or auto_find_batch_size."
        return release.obstacle()

    with _host.entering(trainer, "train", obstacle) as host:
        if call.arguments.get("resume_from_checkpoint") is not True or host:
            trainer.args.output_dir = _host.relocate(trainer.args.output_dir)
        Path(trainer.args.output_dir).mkdir(parents=True, exist_ok=True)
        for callback in filter(_only_reports, trainer.callback_handler.callbacks):
            for name in ("on_train_begin", "on_log"):
                _hooks.wrap(type(callback), name, _host.silently)
        _driver = _Train(host, trainer) if host else None
        if host:
            call.arguments.pop("resume_from_checkpoint", None)
        try:
            return original(*call.args, **call.kwargs)
        finally:
            _driver = None


def _on_epoch_begin(original: Any, handler: Any, args: Any, state: Any, control: Any, **more: Any) -> Any:
    driver = _driver
    if driver is None or handler is not driver.trainer.callback_handler:
        return original(handler, args, state, control, **more)
    driver.epoch += 1
    if driver.epoch == 0:
        driver.start()
        control = driver.trainer.control
    if not driver.active:
        control.should_training_stop = True
    elif driver.epoch >= driver.data.epoch and not driver.reenters:
        return original(handler, args, state, control, **more)
    return control


def _run_epoch(original: Any, trainer: Any, **arguments: Any) -> None:
    driver = _driving(trainer)
    if driver is None:
        original(trainer, **arguments)
    elif driver.active and driver.epoch >= driver.data.epoch:
        data = driver.data
        if driver.reenters:
            # These make the Trainer count from the batch at which the epoch goes on.
            arguments |= {
                "resume_from_checkpoint": "",
                "epochs_trained": driver.epoch,
                "steps_trained_in_current_epoch": data.epochs.position,
            }
            trainer.args.ignore_data_skip = False
        driver.reenters, data.epoch, data.within = False, driver.epoch, True
        try:
            original(trainer, **arguments | {"train_dataloader": Followed(data.epochs)})
        except FinishedError:
            trainer.control.should_training_stop = True
            return
        # An epoch that max_steps cuts short is saved as one that goes on, so that the run can be given more steps.
        if not trainer.control.should_training_stop or data.epochs.position >= arguments["steps_in_epoch"]:
            data.epoch, data.within = driver.epoch + 1, False


def _skip_first_batches(original: Any, loader: Any, *arguments: Any, **more: Any) -> Any:
    return loader if isinstance(loader, Followed) else original(loader, *arguments, **more)


def _load_rng_state(original: Any, trainer: Any, checkpoint: Any) -> None:
    if _driving(trainer) is None:
        original(trainer, checkpoint)


def _get_batch_samples(original: Any, trainer: Any, *arguments: Any, **more: Any) -> Any:
    if (driver := _driving(trainer)) and not driver.reach(trainer.state.global_step):
        raise FinishedError
    return original(trainer, *arguments, **more)


def _finalize_training(original: Any, trainer: Any, *arguments: Any, **more: Any) -> Any:
    if driver := _driving(trainer):
        driver.end(trainer.state.global_step)
        driver.require_best()
    return original(trainer, *arguments, **more)


def _on_log(original: Any, handler: Any, args: Any, state: Any, control: Any, logs: Any, **more: Any) -> Any:
    values = {re.sub("^eval_", "eval/", key): each for key, each in logs.items() if not _TIMED.search(key)}
    _host.log(_writers.recordable(values), state.global_step)
    return original(handler, args, state, control, logs, **more)


def _see(_module: Any) -> None:
    release = Release("transformers", _TESTED)
    trainer, handler = "trainer:Trainer", "trainer_callback:CallbackHandler"
    wrappers: dict[tuple[str, str], Any] = {
        (trainer, "train"): functools.partial(_train, release),
        (trainer, "_run_epoch"): _run_epoch,
        (trainer, "get_batch_samples"): _get_batch_samples,
        (trainer, "_load_rng_state"): _load_rng_state,
        (trainer, "_finalize_training"): _finalize_training,
        ("trainer", "skip_first_batches"): _skip_first_batches,
        (handler, "on_epoch_begin"): _on_epoch_begin,
        (handler, "on_log"): _on_log,
    }
    release.hook("transformers", wrappers)


@functools.cache
def install() -> None:
    _hooks.after_import("transformers.trainer", _see)
