"""Translates between a script's defaults and Espalier's flat, typed settings."""

from __future__ import annotations

import ast
import enum
import math
import numbers
import os
import sys
from collections.abc import Mapping, MutableMapping
from pathlib import Path, PurePath
from typing import Any

from ._objects._folder import PLACEHOLDER

_LONGEST_LIST = 64


def _is_group(value: Any) -> bool:
    return isinstance(value, Mapping) and bool(value) and all(isinstance(key, str) for key in value)


def _is_whole(value: Any) -> bool:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool) and abs(int(value)) < 2**63


def encode(key: str, value: Any) -> Any:
    if type(value).__name__ == "ListConfig":
        # Its own text would show the interpolations, and not their values.
        return repr(sys.modules["omegaconf"].OmegaConf.to_container(value, resolve=True))
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, PurePath):
        return str(value)
    if _is_whole(value):
        return int(value)
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        return float(value) if math.isfinite(value) else repr(float(value))
    if isinstance(value, (list, tuple)) and 0 < len(value) <= _LONGEST_LIST and all(map(_is_whole, value)):
        return [int(each) for each in value]
    try:
        if ast.literal_eval(repr(value)) == value:
            return repr(value)
    except (ValueError, SyntaxError):
        pass
    raise TypeError(f"The default of '{key}' is a {type(value).__name__}. Use a number, text or a Python literal.")


def decode(key: str, value: Any, default: Any) -> Any:
    try:
        if isinstance(default, enum.Enum):
            return type(default)[value]
        if isinstance(default, PurePath):
            return type(default)(value)
        if isinstance(value, str) and default is not None and not isinstance(default, str):
            return float(value) if isinstance(default, float) else ast.literal_eval(value)
    except (KeyError, ValueError, SyntaxError):
        raise ValueError(f"The setting '{key}' is {value!r}, which is not like its default, {default!r}.") from None
    return tuple(value) if isinstance(default, tuple) and isinstance(value, list) else value


def declare(defaults: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in defaults.items():
        key = prefix + name
        if not name.strip() or "=" in name or key.startswith("script."):
            raise ValueError(f"A setting cannot be called {key!r}.")
        if _is_group(value):
            flat.update(declare(value, key + "."))
        elif value is not None or key not in ("seed", "steps", "threads"):
            flat[key] = encode(key, value)
    return flat


def without_folder(flat: Mapping[str, Any]) -> dict[str, Any]:
    """Puts the placeholder back into the defaults that have got the run's folder from the script's arguments."""
    folder = os.environ.get("ESPALIER_RUN_FOLDER")
    return {
        key: each.replace(folder, PLACEHOLDER) if folder and isinstance(each, str) else each
        for key, each in flat.items()
    }


def with_folder(order: dict[str, Any]) -> dict[str, Any]:
    """Puts the run's folder into the settings that hold the placeholder, and makes the folder for them."""
    for values in (order["settings"], order["defaults"]):
        for key, each in values.items():
            if isinstance(each, str) and PLACEHOLDER in each:
                values[key] = each.replace(PLACEHOLDER, str(make_folder(order)))
    return order


def make_folder(order: Mapping[str, Any]) -> Path:
    folder = Path(order["folder"])
    # In a Slurm job, its parent is a link to a folder that may not exist yet.
    folder.resolve().mkdir(parents=True, exist_ok=True)
    return folder


def unmanaged(declared: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that every run has, for one that Espalier did not launch."""
    steps = int(declared.get("steps", 10_000))
    common = {"seed": 1, "threads": 1, "eval.every_steps": max(1, steps // 10), "eval.episodes": 10}
    return {**common, **declared, "steps": steps}


def resolve(defaults: Mapping[str, Any], flat: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """The run's values in the shape and the types of the defaults. All are under their dotted keys too."""
    result = {} if prefix else dict(flat)
    for name, default in defaults.items():
        key = prefix + name
        if _is_group(default):
            result[name] = resolve(default, flat, key + ".")
        else:
            result[name] = decode(key, flat[key], default) if key in flat else default
    return result


def follows(key: str, order: Mapping[str, Any], default: Any) -> bool:
    """Whether the script may work this setting out. It may not once the user has given it another value."""
    return order["settings"].get(key) in (default, order["derived"].get(key, default))


def apply(
    given: Mapping[str, Any], original: Mapping[str, Any] | None, order: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Returns the run's settings, and those among them that a config has worked out from others.

    The script may go on reading what it passed, as it does with vars(args), so the run's values are written there too.
    """
    flat, derived = order["settings"], {}
    omegaconf = sys.modules.get("omegaconf")
    if omegaconf is not None and isinstance(original, omegaconf.DictConfig):
        defaults = declare(original)
        following = _write_config(original, defaults, order, "")
        derived = {key: value for key, value in declare(original).items() if key in following}
        return resolve({**given, **original}, flat | derived), derived
    settings = resolve(given, flat)
    if isinstance(original, MutableMapping):
        original.update({name: settings[name] for name in original})
    return settings, derived


def _write_config(config: Any, defaults: Mapping[str, Any], order: Mapping[str, Any], prefix: str) -> set[str]:
    """Writes into a Hydra config. Returns the keys that are left to their interpolations."""
    omegaconf = sys.modules["omegaconf"]
    following = set()
    for name in list(config):
        key, interpolated = prefix + name, omegaconf.OmegaConf.is_interpolation(config, name)
        inner = [each for each in defaults if each == key or each.startswith(key + ".")]
        listed = omegaconf.OmegaConf.is_list(config[name]) and "${" in str(config[name])
        if (interpolated or listed) and all(follows(each, order, defaults[each]) for each in inner):
            following.update(inner)
            continue
        with omegaconf.read_write(config):
            if _is_group(config[name]):
                if interpolated:
                    config[name] = omegaconf.OmegaConf.to_container(config[name], resolve=True)
                following |= _write_config(config[name], defaults, order, key + ".")
            elif key in order["settings"] and (interpolated or order["settings"][key] != defaults.get(key)):
                config[name] = decode(key, order["settings"][key], config[name])
    return following
