"""Translates between a script's defaults and Espalier's flat, typed settings."""

from __future__ import annotations

import ast
import enum
import math
import numbers
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

_LONGEST_LIST = 64


def _is_group(value: Any) -> bool:
    return isinstance(value, Mapping) and bool(value) and all(isinstance(key, str) for key in value)


def _is_whole(value: Any) -> bool:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool) and abs(int(value)) < 2**63


def _encode(key: str, value: Any) -> Any:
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


def _decode(key: str, value: Any, default: Any) -> Any:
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
            flat[key] = _encode(key, value)
    return flat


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
            result[name] = _decode(key, flat[key], default) if key in flat else default
    return result
