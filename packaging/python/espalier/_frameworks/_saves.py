"""Keeps a replay from overwriting the files that the script saves while it trains."""

from __future__ import annotations

import functools
import inspect
import os
from pathlib import Path
from typing import Any

from .._objects import _hooks
from . import _host

# A module, the class in it, the function, and the name of its parameter that holds the path.
_SAVING = (
    ("torch", "", "save", "f"),
    ("lightning.pytorch", "Trainer", "save_checkpoint", "filepath"),
    ("pytorch_lightning", "Trainer", "save_checkpoint", "filepath"),
    ("transformers.trainer", "Trainer", "save_model", "output_dir"),
    ("transformers.modeling_utils", "PreTrainedModel", "save_pretrained", "save_directory"),
    ("peft", "PeftModel", "save_pretrained", "save_directory"),
    ("stable_baselines3.common.base_class", "BaseAlgorithm", "save", "path"),
    ("stable_baselines3.common.off_policy_algorithm", "OffPolicyAlgorithm", "save_replay_buffer", "path"),
    ("stable_baselines3.common.vec_env", "VecNormalize", "save", "save_path"),
)
_LOADING = (("torch", "", "load", "f"),)


def _redirect(parameter: str, writes: bool, original: Any, *arguments: Any, **named: Any) -> Any:
    call = inspect.signature(original).bind(*arguments, **named)
    if isinstance(path := call.arguments.get(parameter), (str, os.PathLike)):
        moved = Path(_host.relocate(path))
        if moved != Path(path) and (writes or moved.exists()):
            moved.parent.mkdir(parents=True, exist_ok=True)
            call.arguments[parameter] = str(moved)
    return original(*call.args, **call.kwargs)


def _see(owner: str, function: str, wrapper: Any, module: Any) -> None:
    _hooks.wrap(getattr(module, owner, None) if owner else module, function, wrapper)


def redirect() -> None:
    for row in (*_SAVING, *_LOADING):
        module, owner, function, parameter = row
        wrapper = functools.partial(_redirect, parameter, row in _SAVING)
        _hooks.after_import(module, functools.partial(_see, owner, function, wrapper))
