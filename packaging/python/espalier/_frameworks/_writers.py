"""Records what the script writes to TensorBoard or passes to wandb.log. The script's own logs stay as they are."""

from __future__ import annotations

import importlib
import inspect
import numbers
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from .. import _media
from .._channel import warn
from .._objects import _arrays, _hooks
from . import _host

_warned: set[str] = set()


def attempt(key: str, make: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
    """The value by its key, or nothing if it cannot be recorded."""
    try:
        return {key: make(*arguments)}
    except (ImportError, OSError, TypeError, ValueError) as error:
        if key not in _warned:
            _warned.add(key)
            warn(f"'{key}' is not recorded. {error}")
        return {}


def is_number(value: Any) -> bool:
    if isinstance(value, numbers.Real):
        return True
    single = _arrays.is_array(value) or type(value).__module__ == "numpy"
    return single and all(extent == 1 for extent in value.shape) and not isinstance(value, (str, bytes))


def video_of_batch(batch: Any, fps: float) -> _media.Artifact:
    """TensorBoard takes several videos at once, which are shown side by side."""
    numpy = importlib.import_module("numpy")
    videos = batch.detach().cpu().numpy() if _arrays.is_tensor(batch) else numpy.asarray(batch)
    return _media.video(numpy.concatenate(list(videos), axis=-1).transpose(0, 2, 3, 1), fps)


def _histogram(message: Any) -> _media.Artifact:
    edges = [message.min, *(max(min(limit, message.max), message.min) for limit in message.bucket_limit)]
    return _media.bins(edges, list(message.bucket), message.sum, message.sum_squares)


def _values_in(summary: Any) -> Iterator[dict[str, Any]]:
    for value in getattr(summary, "value", ()):
        kind, plugin = value.WhichOneof("value"), value.metadata.plugin_data.plugin_name
        if kind == "simple_value":
            yield {value.tag: value.simple_value}
        elif kind == "image":
            yield attempt(value.tag, _media.encoded_picture, value.image.encoded_image_string)
        elif kind == "histo":
            yield {value.tag: _histogram(value.histo)}
        elif plugin == "text":
            text = b"\n".join(value.tensor.string_val).decode(errors="replace")
            yield attempt(value.tag.removesuffix("/text_summary"), _media.text, text)
        elif plugin == "scalars":
            yield from ({value.tag: each} for each in (*value.tensor.float_val, *value.tensor.double_val))


def _add_summary(original: Any, writer: Any, summary: Any, global_step: Any = None, *more: Any, **named: Any) -> Any:
    if _host.current and not _host.current.silenced:
        for values in _values_in(summary):
            _host.log(values, global_step)
    return original(writer, summary, global_step, *more, **named)


def _arguments(original: Any, *arguments: Any, **named: Any) -> dict[str, Any]:
    bound = inspect.signature(original).bind(*arguments, **named)
    bound.apply_defaults()
    return dict(bound.arguments)


def _add_scalars(original: Any, *arguments: Any, **named: Any) -> Any:
    """The writer puts each of them under the same tag, into a folder of its own."""
    given = _arguments(original, *arguments, **named)
    _host.log(
        {f"{given['main_tag']}/{key}": each for key, each in given["tag_scalar_dict"].items()}, given["global_step"]
    )
    return _host.silently(original, *arguments, **named)


def _add_video(original: Any, *arguments: Any, **named: Any) -> Any:
    """The writer itself needs MoviePy for a video, and drops it otherwise."""
    given = _arguments(original, *arguments, **named)
    if given.get("dataformats", "NTCHW") != "NTCHW":
        return original(*arguments, **named)
    _host.log(attempt(given["tag"], video_of_batch, given["vid_tensor"], given["fps"]), given["global_step"])
    return _host.silently(original, *arguments, **named)


def _make_writer(original: Any, writer: Any, *arguments: Any, **named: Any) -> None:
    """Writers that run at once, or one after another, would mix their curves in one folder."""
    key = next((each for each in ("log_dir", "logdir") if each in named), None)
    if _host.current and _host.current.order.get("apart"):
        if key:
            named[key] = _host.relocate(named[key] or "runs")
        else:
            arguments = (_host.relocate(arguments[0] or "runs" if arguments else "runs"), *arguments[1:])
    original(writer, *arguments, **named)


def _see_tensorboard(module: Any) -> None:
    _hooks.wrap(module.FileWriter, "add_summary", _add_summary)
    for name, wrapper in {"__init__": _make_writer, "add_scalars": _add_scalars, "add_video": _add_video}.items():
        _hooks.wrap(module.SummaryWriter, name, wrapper)


def _from_file(value: Any) -> _media.Artifact:
    data = Path(value._path).read_bytes()
    if not data.startswith((b"GIF", b"\x89PNG", b"\xff\xd8")):
        raise ValueError("Of wandb's pictures and videos, only PNG, JPEG and GIF files are.")
    return _media.encoded_picture(data)


def _from_bins(value: Any) -> _media.Artifact:
    middles = [(low + high) / 2 for low, high in zip(value.bins, value.bins[1:])]
    total, squares = (sum(count * middle**power for count, middle in zip(value.histogram, middles)) for power in (1, 2))
    return _media.bins(value.bins, value.histogram, total, squares)


def recordable(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """The numbers, the texts and wandb's media among what a logger was given."""
    found: dict[str, Any] = {}
    for name, value in values.items():
        key = f"{prefix}{name}"
        kind = type(value).__name__ if type(value).__module__.startswith("wandb.") else ""
        if is_number(value):
            found[key] = value
        elif isinstance(value, Mapping):
            found |= recordable(value, key + "/")
        elif isinstance(value, str):
            found |= attempt(key, _media.text, value)
        elif kind in ("Image", "Video", "Histogram"):
            found |= attempt(key, _from_bins if kind == "Histogram" else _from_file, value)
        elif isinstance(value, list) and value and type(value[0]).__module__.startswith("wandb."):
            found |= recordable(dict(zip(map(str, range(8)), value)), key + "/")
    return found


def _wandb_log(original: Any, data: Any, step: Any = None, *more: Any, **named: Any) -> Any:
    if isinstance(data, Mapping) and _host.current and not _host.current.silenced:
        _host.log(recordable(data), step)
    return _host.silently(original, data, step, *more, **named)


def _follow_wandb() -> None:
    """Each run of wandb's brings its own `log`, which also becomes the module's."""
    wandb = sys.modules["wandb"]
    if getattr(wandb, "run", None) is not None:
        _hooks.wrap(wandb.run, "log", _wandb_log)
        _hooks.wrap(wandb, "log", _wandb_log)


def _wandb_init(original: Any, *arguments: Any, **named: Any) -> Any:
    run = original(*arguments, **named)
    _follow_wandb()
    return run


def _see_wandb(module: Any) -> None:
    _hooks.wrap(module, "init", _wandb_init)
    _follow_wandb()


def install() -> None:
    _hooks.after_import("torch.utils.tensorboard.writer", _see_tensorboard)
    _hooks.after_import("tensorboardX.writer", _see_tensorboard)
    _hooks.after_import("wandb", _see_wandb)
