"""Chooses the arrays that an export holds, and gives them the names that the plain model's `state_dict` has."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from typing import Any

from .._checkpoint import Part, bytes_part
from .._objects import _arrays, _kinds, _torch
from .._objects._kinds import Kind
from . import _array_store, _graph

_DEEPEST = 12


def model_names(values: dict[str, Any]) -> list[str]:
    """The tracked names whose arrays an export contains."""
    modules = [name for name, value in values.items() if _torch.is_module(value)]
    named: list[str] = [name for name in ("model", "params") if name in values]
    return named[:1] or modules or [name for name in values if "#" not in name]


def plain_state(module: Any) -> dict[str, Any]:
    state: dict[str, Any] = module.state_dict(keep_vars=True)
    for name, inner in reversed(list(module.named_modules(remove_duplicate=False))):
        if _kinds.kind_of(inner) is Kind.WRAPPER:
            prefix = name + "." if name else ""
            wrapped = f"{prefix}{_torch.wrapped_attribute(type(inner))}."
            state = {
                prefix + key[len(wrapped) :] if key.startswith(wrapped) else key: each for key, each in state.items()
            }
    return state


def _leaves(
    path: str, value: Any, skips: Callable[[str, Any], bool], seen: dict[int, Any], depth: int = 0
) -> Iterator[tuple[str, Any]]:
    value = _kinds.unwrapped(value)
    if type(value) in _kinds.SCALARS or depth > _DEEPEST or skips(path, value):
        return
    if _arrays.is_tensor(value) or _kinds.kind_of(value) is Kind.ARRAY:
        yield path, value
    elif id(value) not in seen:
        seen[id(value)] = value
        if _torch.is_module(value):
            value = plain_state(value)
        elif _kinds.kind_of(value) is Kind.OBJECT and _kinds.has_state_dict(value):
            value = value.state_dict()
        for place, (key, each) in enumerate(_graph.parts_of(value)):
            label = key if isinstance(key, (str, int)) else f"#{place}"
            yield from _leaves(f"{path}.{label}", each, skips, seen, depth + 1)


def collect(values: dict[str, Any], skips: Callable[[str, Any], bool]) -> tuple[dict[str, Any], list[Part]]:
    """Returns the dense arrays by the names of their parts, and those parts.

    Checkpoints have few types of element, so a last part says how to make the others from what is stored.
    """
    names = model_names(values)
    arrays: dict[str, Any] = {}
    unusual: dict[str, Any] = {}
    seen: dict[int, Any] = {}
    for name in names:
        for path, value in _leaves(name, values[name], skips, seen):
            key = (
                (path.removeprefix(name + ".") if len(names) == 1 else path).encode(errors="backslashreplace").decode()
            )
            if _arrays.is_sparse(value):
                dense = {f"{key}.{part}": each for part, each in _array_store.components(value).items()}
                unusual[key] = _array_store.sparse_facts(value) | {"components": list(dense)}
                arrays |= dense
            elif _arrays.is_array(value):
                arrays[key] = value
            elif getattr(value, "is_quantized", False):
                unusual[key] = {"type": _arrays.type_name(value)}
    parts = []
    for key, value in arrays.items():
        part = _arrays.part("model/" + key, value)
        if len(part.shape) > value.ndim and not (_arrays.is_jax(value) and "key" in str(value.dtype)):
            unusual[key] = {"type": _arrays.type_name(value)}
        if _arrays.type_name(value) in ("complex64", "complex128"):
            # As pairs of reals, they are checked for NaNs like any other weight.
            part = part._replace(type="F32" if part.shape[-1] == 8 else "F64", shape=[*part.shape[:-1], 2])
        parts.append(part)
    if unusual:
        parts.append(bytes_part("export", json.dumps(unusual).encode()))
    return {"model/" + key: value for key, value in arrays.items()}, parts
