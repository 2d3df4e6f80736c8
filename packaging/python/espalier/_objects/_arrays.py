"""NumPy, PyTorch and JAX arrays as bytes and back. No library is imported unless its arrays are in use."""

from __future__ import annotations

import ctypes
import importlib
import sys
import zlib
from collections.abc import Iterator
from typing import Any

from .._checkpoint import Part, Reader
from . import _sharding

_PIECE = 16 << 20  # How many bytes of an array are copied at a time, where a copy is needed.
_BLOCK = 4096
_TYPES = {
    "float32": "F32",
    "float64": "F64",
    "float16": "F16",
    "bfloat16": "BF16",
    "int64": "I64",
    "int32": "I32",
    "int16": "I16",
    "int8": "I8",
    "uint8": "U8",
    "bool": "BOOL",
}


def is_tensor(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def is_jax(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("jax"), "Array", ()))


def is_uninitialized(value: Any) -> bool:
    """Whether it is a lazy module's tensor that has no shape yet."""
    return type(value).__name__ in ("UninitializedParameter", "UninitializedBuffer")


def is_sparse(value: Any) -> bool:
    return is_tensor(value) and "sparse" in str(value.layout)


def is_array(value: Any) -> bool:
    """Whether it is dense, and its bytes say everything."""
    if is_tensor(value):
        odd = value.is_quantized or value.is_meta or value.is_nested or is_uninitialized(value)
        return value.layout == sys.modules["torch"].strided and not odd
    numpy = sys.modules.get("numpy")
    if numpy is not None and type(value) in (numpy.ndarray, numpy.memmap):
        return not value.dtype.hasobject and value.dtype.kind != "T"
    return is_jax(value)


def _is_key(value: Any) -> bool:
    jax = sys.modules["jax"]
    return bool(jax.dtypes.issubdtype(value.dtype, jax.dtypes.prng_key))


def is_jax_key(path: str, value: Any) -> bool:
    """The older kind is a plain pair of numbers, and is known by its name."""
    named = any(word in path.rpartition(".")[2].lower() for word in ("key", "rng"))
    return is_jax(value) and (
        (_is_key(value) and value.ndim == 0) or (named and str(value.dtype) == "uint32" and value.shape == (2,))
    )


def _plain(value: Any) -> Any:
    return sys.modules["jax"].random.key_data(value) if is_jax(value) and _is_key(value) else value


def size(value: Any) -> int:
    return int(_sharding.local(value).numel() * value.element_size() if is_tensor(value) else _plain(value).nbytes)


def layout(value: Any) -> str:
    return f"{value.dtype}{list(value.shape)}"


def misfit(path: str, saved: str, built: str) -> ValueError:
    return ValueError(
        f"'{path}' does not fit the checkpoint: it is {saved} there, but {built} in the script. "
        "A setting that shapes the state can change only in a new run."
    )


def is_finite(value: Any) -> bool:
    if is_tensor(value):
        return all(
            bool(piece.isfinite().all()) for piece in _sharding.local(value).detach().reshape(-1).split(_PIECE // 8)
        )
    return bool(sys.modules["numpy"].isfinite(sys.modules["numpy"].asarray(_plain(value))).all())


def address(value: Any) -> int:
    """Where the elements lie in this process's memory. It is 0 unless they lie there together, in row-major order."""
    if is_tensor(value):
        value = _sharding.local(value)
        together = value.is_cpu and value.is_contiguous() and not value.is_conj() and not value.is_neg()
        return int(value.data_ptr()) if together else 0
    return int(value.ctypes.data) if not is_jax(value) and value.flags.c_contiguous else 0


def _memory(value: Any) -> Any:
    return (ctypes.c_char * size(value)).from_address(address(value))


def pieces(value: Any) -> Iterator[Any]:
    """The elements in row-major order. A piece is valid until the next is asked for."""
    if size(value) == 0:
        return
    if is_tensor(value):
        dense = _sharding.local(value).detach().cpu().resolve_conj().resolve_neg().contiguous()
        yield _memory(dense)
    else:
        yield sys.modules["numpy"].ascontiguousarray(_plain(value)).reshape(-1).view("uint8")


def checksum(value: Any) -> int:
    """Reads every element. A large array is summed in blocks first, on its own device, which is many times faster."""
    value = _sharding.local(value)
    if size(value) <= _BLOCK * 256:
        return zlib.crc32(b"".join(map(bytes, pieces(value))))
    library = sys.modules["torch" if is_tensor(value) else "numpy"]
    flat = value.detach().resolve_conj().contiguous() if is_tensor(value) else library.ascontiguousarray(_plain(value))
    data = flat.reshape(-1).view(library.uint8)
    start = -flat.storage_offset() * flat.element_size() % 8 if is_tensor(flat) else 0
    data = data.clone() if start else data
    whole = len(data) - len(data) % _BLOCK
    sums = data[:whole].view(library.int64).reshape(-1, _BLOCK // 8).sum(1)
    # The sample shows most rearrangements within a block, which leave its sum alone.
    return zlib.crc32(b"".join(bytes(piece) for each in (sums, data[::4099], data[whole:]) for piece in pieces(each)))


def type_name(value: Any) -> str:
    return str(_plain(value).dtype).removeprefix("torch.")


def type_named(stored: str) -> str:
    """NumPy's and PyTorch's name for a type of element that checkpoints have."""
    return next(name for name, each in _TYPES.items() if each == stored)


def part(name: str, value: Any) -> Part:
    """An element of a type that checkpoints lack is stored as a row of bytes."""
    plain = _plain(value)
    known = _TYPES.get(type_name(plain))
    width = [] if known else [plain.element_size() if is_tensor(plain) else plain.dtype.itemsize]
    corner, extent = _sharding.box(value)
    box = ([*corner, *(0 for _ in width)], [*extent, *width]) if corner else ([], [])
    return Part(name, known or "U8", [*plain.shape, *width], lambda: pieces(value), address=address(plain), box=box)


def describe(value: Any) -> tuple[Any, ...]:
    """All that `rebuild` needs beside the bytes."""
    if is_tensor(value):
        order = sorted(range(value.ndim), key=lambda axis: -value.stride(axis)) if not value.is_contiguous() else None
        torch = sys.modules["torch"]
        # Parameter has an instance check of its own, which is slow.
        parameter = isinstance(value, torch.nn.Parameter) if type(value) is not torch.Tensor else False
        gradient = value.requires_grad and value.is_leaf
        sharding = [_sharding.describe(value)] if _sharding.is_distributed(value) else []
        return "torch", str(value.dtype), list(value.shape), value.device.type, order, gradient, parameter, *sharding
    if is_jax(value):
        generator = str(sys.modules["jax"].random.key_impl(value)) if _is_key(value) else None
        weak = bool(getattr(value, "weak_type", False))
        return "jax", _plain(value).dtype.name, list(_plain(value).shape), generator, weak
    return "numpy", value.dtype, list(value.shape), "F" if value.flags.fnc else "C"


def fill(array: Any, read: Reader) -> None:
    """Overwrites a tensor or a NumPy array with no second copy of it on a GPU, and usually with none on the host."""
    corner, extent = _sharding.box(array)
    if corner:
        whole = sys.modules["torch"].empty(array.shape, dtype=array.dtype, device="cpu")
        fill(whole, read)
        own = whole[tuple(slice(start, start + length) for start, length in zip(corner, extent))]
        _sharding.local(array).detach().copy_(own.reshape(extent))
        return
    array = _sharding.local(array)
    if size(array) == 0:
        return
    if address(array):
        read(_memory(array))
    elif not is_tensor(array):
        array[...] = rebuild(describe(array), read)
    else:
        target = array.detach()
        for piece in target.view(-1).split(_PIECE // target.element_size()) if target.is_contiguous() else [target]:
            host = sys.modules["torch"].empty(piece.shape, dtype=piece.dtype, device="cpu")
            read(_memory(host))
            # The elements of an expanded tensor share memory, and are written once.
            once = tuple(slice(1 if stride == 0 else None) for stride in piece.stride())
            piece[once].copy_(host[once])


def device_for(kind: str) -> str:
    """A run may move to the CPU."""
    return kind if kind != "cuda" or sys.modules["torch"].cuda.is_available() else "cpu"


def _tensor(read: Reader, dtype: str, shape: list[int], *details: Any, on_host: bool) -> Any:
    device, order, gradient, parameter, *sharding = details
    torch = importlib.import_module("torch")
    kind = getattr(torch, dtype.removeprefix("torch."))
    order = order or list(range(len(shape)))
    if sharding and not on_host:
        tensor = _sharding.empty(shape, kind, sharding[0])
    else:
        tensor = torch.empty(
            [shape[axis] for axis in order], dtype=kind, device="cpu" if on_host else device_for(device)
        )
        tensor = tensor.permute([order.index(axis) for axis in range(len(order))]).detach()
    fill(tensor, read)
    return torch.nn.Parameter(tensor, gradient) if parameter else tensor.requires_grad_(gradient)


def rebuild(description: Any, read: Reader, on_host: bool = False) -> Any:
    """With `on_host`, a tensor stays there, wherever it was."""
    library, dtype, shape, *details = description
    if library == "torch":
        return _tensor(read, dtype, shape, *details, on_host=on_host)
    numpy = importlib.import_module("numpy")
    jax: Any = importlib.import_module("jax") if library == "jax" else None
    host = numpy.empty(shape, jax.numpy.dtype(dtype) if jax else dtype)
    fill(host, read)
    if not jax:
        return host if details[0] == "C" else numpy.asfortranarray(host)
    generator, weak = details
    if generator is not None:
        return jax.random.wrap_key_data(jax.numpy.array(host), impl=generator)
    # A weak type decides the precision of what is computed from it, and only a Python number makes one.
    return jax.numpy.full(shape, host.flat[0].item()) if weak and _is_uniform(host) else jax.numpy.array(host)


def _is_uniform(host: Any) -> bool:
    return host.size > 0 and bool((host == host.flat[0]).all())
