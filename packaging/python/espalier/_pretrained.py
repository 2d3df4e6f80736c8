"""What `export --format pretrained` needs beside the weights: the files and names that `from_pretrained` expects."""

from __future__ import annotations

import contextlib
import copy
import importlib
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from ._checkpoint import Part, bytes_part
from ._format2 import _array_store, _export
from ._objects import _kinds, _rng, _torch


def _is_a(value: Any, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_adapted(model: Any) -> bool:
    return _is_a(model, "peft.peft_model", "PeftModel")


def _find_model(values: dict[str, Any]) -> Any:
    """The outermost model of transformers or PEFT among those that an export holds."""
    roots = filter(_torch.is_module, (_kinds.unwrapped(values[name]) for name in _export.model_names(values)))
    modules = (each for root in roots for each in root.modules())
    return next(
        (
            each
            for each in modules
            if _is_adapted(each) or _is_a(each, "transformers.modeling_utils", "PreTrainedModel")
        ),
        None,
    )


def _has_new_vocabulary(model: Any) -> bool:
    """The adapter then needs the embeddings. PEFT's own test of this asks the Hub."""
    with contextlib.suppress(OSError, AttributeError, ValueError):
        base = (
            type(model.config).from_pretrained(model.name_or_path, local_files_only=True)
            if model.name_or_path
            else None
        )
        return base is not None and bool(base.vocab_size != model.config.vocab_size)
    return False


def _describe_adapter(model: Any, folder: str) -> dict[str, Any]:
    config = copy.deepcopy(model.active_peft_config)
    config.inference_mode = True
    config.save_pretrained(folder)
    weights: dict[str, Any] = importlib.import_module("peft").get_peft_model_state_dict(
        model, adapter_name=model.active_adapter, save_embedding_layers=_has_new_vocabulary(model.get_base_model())
    )
    return weights


def _describe_whole(model: Any, folder: str) -> dict[str, Any]:
    config = copy.deepcopy(model.config)
    config.architectures = [type(model).__name__]
    config.dtype = str(model.dtype).removeprefix("torch.")
    config.save_pretrained(folder)
    if getattr(model, "generation_config", None) is not None:
        model.generation_config.to_json_file(f"{folder}/generation_config.json")
    # A tied weight is written once, under the name of the weight to which it is tied.
    tied = getattr(model, "all_tied_weights_keys", None) or {}
    weights = _export.plain_state(model)
    return {name: each for name, each in weights.items() if weights.get(tied.get(name, "")) is not each}


def parts(values: dict[str, Any], tokenizer: Any) -> list[Part]:
    """There are none unless such a model is tracked."""
    model = _find_model(values) if "transformers" in sys.modules else None
    if model is None:
        return []
    files: list[Part] = []
    try:
        with tempfile.TemporaryDirectory() as folder, _rng.kept():
            weights = (_describe_adapter if _is_adapted(model) else _describe_whole)(model, folder)
            if tokenizer is not None:
                tokenizer.save_pretrained(folder)
            files = [
                bytes_part(f"pretrained/{each.name}", each.read_bytes())
                for each in Path(folder).iterdir()
                if each.is_file()
            ]
        stored = {
            _array_store.identity(each): name for name, each in _export.collect(values, lambda *_: False)[0].items()
        }
        names = {
            name: stored.get(_array_store.identity(each), "").removeprefix("model/") for name, each in weights.items()
        }
        plan: dict[str, Any] = {"adapter": _is_adapted(model), "names": names}
        for name in (name for name, part in names.items() if not part):
            plan = {"obstacle": f"its weight '{name}' is computed, and is not in the checkpoint."}
    except Exception as error:
        # Training must not fail for the sake of an export that may never be asked for.
        plan = {"obstacle": f"{type(error).__name__}: {error}"}
    return [*files, bytes_part("pretrained", json.dumps(plan).encode())]
