"""The graph's arrays as a checkpoint's parts, and back. An array that lies within another is stored as a view of it."""

from __future__ import annotations

import ast
import importlib
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from .._checkpoint import Part, Saved
from .._objects import _arrays, _sharding, _torch
from ._graph import Node


class _Span(NamedTuple):
    device: str
    start: int
    end: int
    first: int  # The address of the first element, which with negative strides is not the start.
    strides: list[int]  # In bytes.


def _span(value: Any) -> _Span | None:
    if (
        not _arrays.is_array(value)
        or _arrays.is_jax(value)
        or _sharding.is_distributed(value)
        or _arrays.size(value) == 0
    ):
        return None
    if _arrays.is_tensor(value):
        width, first, device = value.element_size(), value.data_ptr(), str(value.device)
        if not first or value.is_conj() or value.is_neg():
            return None
        strides = [stride * width for stride in value.stride()]
    else:
        width, first, device, strides = value.itemsize, value.ctypes.data, "cpu", list(value.strides)
    reaches = [stride * (extent - 1) for stride, extent in zip(strides, value.shape)]
    low, high = sum(reach for reach in reaches if reach < 0), sum(reach for reach in reaches if reach > 0)
    return _Span(device, first + low, first + high + width, first, strides)


def identity(value: Any) -> Any:
    """Equal for two tensors that show the same memory in the same way, as a weight and its `detach()` do."""
    if (
        _arrays.is_tensor(value)
        and _arrays.is_array(value)
        and not _sharding.is_distributed(value)
        and value.data_ptr()
    ):
        return value.data_ptr(), value.device, value.dtype, value.shape, value.stride(), value.is_conj()
    return id(value)


def _is_contiguous(value: Any) -> bool:
    return bool(value.is_contiguous() if _arrays.is_tensor(value) else value.flags.c_contiguous)


def _views(nodes: list[Node], is_anchor: Callable[[Node], bool]) -> dict[str, dict[str, Any]]:
    """For each array that lies within another, where it lies."""
    spans = [(span, node) for node in nodes if (span := _span(node.value))]
    spans.sort(key=lambda pair: (pair[0].device, pair[0].start, -pair[0].end, not is_anchor(pair[1])))
    views: dict[str, dict[str, Any]] = {}
    outer, base = _Span("", 0, 0, 0, []), None
    for span, node in spans:
        if base is None or span.device != outer.device or span.end > outer.end:
            outer, base = span, node
        elif identity(node.value) == identity(base.value):
            views[node.path] = {"base": base.path}
        elif _is_contiguous(base.value):
            views[node.path] = {"base": base.path, "offset": span.first - outer.start, "strides": span.strides}
    return views


def components(tensor: Any) -> dict[str, Any]:
    """A sparse tensor's dense parts, in the order in which its constructor takes them."""
    tensor, layout = tensor.detach(), str(tensor.layout)
    if layout.endswith("coo"):
        return {"indices": tensor._indices(), "values": tensor._values()}
    names = ("crow_indices", "col_indices") if layout.endswith("r") else ("ccol_indices", "row_indices")
    return {name: getattr(tensor, name)() for name in (*names, "values")}


def sparse_facts(tensor: Any) -> dict[str, Any]:
    layout = str(tensor.layout).removeprefix("torch.")
    return {
        "layout": layout,
        "shape": list(tensor.shape),
        "coalesced": layout == "sparse_coo" and tensor.is_coalesced(),
    }


def _description(value: Any) -> list[Any]:
    library, dtype, *rest = _arrays.describe(value)
    if library == "numpy":
        dtype = repr(
            dtype.descr if dtype.names else dtype.name if dtype.kind == "V" and dtype.isbuiltin == 2 else dtype.str
        )
    return [library, dtype, *rest]


def store(
    nodes: list[Node], is_anchor: Callable[[Node], bool], exported: dict[Any, str]
) -> tuple[dict[str, Any], list[Part]]:
    """Returns the arrays' index by path, and the parts. `exported` names, by identity, those that are parts already."""
    index: dict[str, Any] = {}
    parts: list[Part] = []
    views = _views(nodes, is_anchor)

    def stored(name: str, value: Any) -> dict[str, Any]:
        part = exported.get(identity(value))
        if part is None:
            part = name.encode(errors="backslashreplace").decode()
            parts.append(_arrays.part(part, value))
        return {"part": part, "is": _description(value)}

    for node in nodes:
        value, name = node.value, f"state/{node.name}/{node.path}"
        entry: dict[str, Any] = {}
        if _arrays.is_sparse(value):
            entry = sparse_facts(value) | {"parameter": _torch.is_parameter(value)}
            entry["components"] = [stored(f"{name}.{key}", each) for key, each in components(value).items()]
        elif node.path in views:
            entry = views[node.path] | {"is": _description(value)}
        elif not _arrays.is_uninitialized(value):
            entry = stored(name, value)
        index[node.path] = entry | {"name": node.name}
    return index, parts


def _parsed(entry: dict[str, Any]) -> list[Any]:
    library, dtype, *rest = entry["is"]
    return [
        library,
        importlib.import_module("numpy").dtype(ast.literal_eval(dtype)) if library == "numpy" else dtype,
        *rest,
    ]


def layout(entry: dict[str, Any]) -> str:
    """As `_arrays.layout` gives it for the array that was saved."""
    if "components" in entry:
        return f"{entry['components'][-1]['is'][1]}{entry['shape']}"
    return "{1}{2}".format(*_parsed(entry))


def _view(entry: dict[str, Any], base: Any) -> Any:
    library, dtype, shape, *details = _parsed(entry)
    if library == "numpy":
        memory = base.detach().reshape(-1).view(sys.modules["torch"].uint8).numpy() if _arrays.is_tensor(base) else base
        return sys.modules["numpy"].ndarray(shape, dtype, memory, entry["offset"], entry["strides"])
    torch = importlib.import_module("torch")
    view = base.detach() if _arrays.is_tensor(base) else torch.from_numpy(base.reshape(-1).view("uint8"))
    if "offset" in entry:
        start = view.storage_offset() * view.element_size() + entry["offset"]
        blank = torch.empty(0, dtype=getattr(torch, dtype.removeprefix("torch.")), device=view.device)
        width = blank.element_size()
        view = blank.set_(view.untyped_storage(), start // width, shape, [each // width for each in entry["strides"]])
    return torch.nn.Parameter(view, details[2]) if details[3] else view


def load(saved: Saved, entry: dict[str, Any], resolve: Callable[[str], Any]) -> Any:
    """Makes the array anew. `resolve` gives another array by its path."""
    if "base" in entry:
        return _view(entry, resolve(entry["base"]))
    if "part" in entry:
        return _arrays.rebuild(_parsed(entry), saved.reader(entry["part"]))
    torch = importlib.import_module("torch")
    if "components" not in entry:
        return torch.nn.UninitializedParameter()
    tensor = sparse_from([load(saved, each, resolve) for each in entry["components"]], entry)
    return torch.nn.Parameter(tensor, False) if entry["parameter"] else tensor


def sparse_from(dense: list[Any], facts: dict[str, Any]) -> Any:
    """The tensor with these `components` and these `sparse_facts`."""
    torch = importlib.import_module("torch")
    if facts["layout"] == "sparse_coo":
        return torch.sparse_coo_tensor(*dense, facts["shape"], check_invariants=False)._coalesced_(facts["coalesced"])
    return torch.sparse_compressed_tensor(*dense, facts["shape"], layout=getattr(torch, facts["layout"]))


def load_into(array: Any, saved: Saved, entry: dict[str, Any], resolve: Callable[[str], Any]) -> None:
    """Makes an existing array hold what was saved. A tensor may change its shape, its type and its memory for that."""
    if "is" not in entry and "components" not in entry:
        return
    fits = not _arrays.is_uninitialized(array) and _arrays.layout(array) == layout(entry)
    if "part" in entry and fits and (not _arrays.is_tensor(array) or _arrays.describe(array)[4] == entry["is"][4]):
        _arrays.fill(array, saved.reader(entry["part"]))
        return
    loaded = load(saved, entry, resolve)
    if not _arrays.is_tensor(array):
        if not fits:
            array.resize(loaded.shape, refcheck=False)
        array[...] = loaded
    elif _arrays.is_sparse(array):
        with sys.modules["torch"].no_grad():
            (array if array.is_sparse else array.resize_as_sparse_(loaded)).copy_(loaded)
    elif not fits or identity(array) != identity(loaded):
        array.data = loaded.detach()
