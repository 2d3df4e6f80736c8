"""Tensors of which each rank holds a shard, as those of FSDP. A checkpoint has the whole tensor."""

from __future__ import annotations

import functools
import gc
import importlib
import sys
from collections.abc import Iterable
from typing import Any

from .. import _ranks

_REPLICATED = -1


def is_distributed(value: Any) -> bool:
    return type(value).__name__ == "DTensor" and type(value).__module__.startswith("torch.distributed.")


def local(value: Any) -> Any:
    """This rank's shard, or any other value as it is."""
    return value._local_tensor if is_distributed(value) else value


def _axis(placement: Any) -> int:
    kind = type(placement).__name__
    if kind not in ("Shard", "Replicate"):
        raise TypeError(f"A tensor with the placement {placement!r} cannot be saved. Only Shard and Replicate can.")
    return int(placement.dim) if kind == "Shard" else _REPLICATED


def describe(tensor: Any) -> list[Any]:
    """The names of the mesh's dimensions, and the axis that each one splits."""
    return [list(tensor.device_mesh.mesh_dim_names or ()), [_axis(each) for each in tensor.placements]]


def box(value: Any) -> tuple[list[int], list[int]]:
    """Where this rank's shard begins in the whole, and its shape. Both are empty unless the value is split."""
    if not is_distributed(value) or set(describe(value)[1]) == {_REPLICATED}:
        return [], []
    compute = importlib.import_module("torch.distributed.tensor._utils").compute_local_shape_and_global_offset
    corner = compute(value.shape, value.device_mesh, value.placements)[1]
    return [int(each) for each in corner], list(local(value).shape)


@functools.cache
def _mesh(names: tuple[str, ...], dimensions: int) -> Any:
    """The mesh that the script has built. With another number of ranks, it has another size than was saved."""
    cls = getattr(sys.modules.get("torch.distributed.device_mesh"), "DeviceMesh", ())
    for each in gc.get_objects():
        if issubclass(type(each), cls) and (each.mesh_dim_names or (), each.ndim) == (names, dimensions):
            return each
    raise ValueError("The checkpoint has sharded tensors, and the script has built no device mesh for them.")


def empty(shape: list[int], dtype: Any, description: list[Any]) -> Any:
    names, axes = description
    tensors = importlib.import_module("torch.distributed.tensor")
    placements = [tensors.Replicate() if axis == _REPLICATED else tensors.Shard(axis) for axis in axes]
    return tensors.empty(shape, dtype=dtype, device_mesh=_mesh(tuple(names), len(axes)), placements=placements)


def reshard(modules: Iterable[Any]) -> None:
    """After a forward pass without a backward one, FSDP's modules hold gathered copies in place of their shards."""
    fsdp: Any = sys.modules.get("torch.distributed.fsdp")
    for module in modules if fsdp is not None and _ranks.joined else ():
        if isinstance(module, fsdp.FullyShardedDataParallel):
            raise TypeError(
                "The state of FullyShardedDataParallel cannot be saved. Use its successor, "
                "torch.distributed.fsdp.fully_shard."
            )
        if hasattr(fsdp, "FSDPModule") and isinstance(module, fsdp.FSDPModule):
            module.reshard()


def unsaved_gradients(modules: Iterable[Any]) -> list[str]:
    """While FSDP does not reduce gradients, it adds them up in objects of its own, which are not saved."""
    fsdp: Any = sys.modules.get("torch.distributed.fsdp")
    for module in modules if hasattr(fsdp, "FSDPModule") and _ranks.joined else ():
        state = module._get_fsdp_state() if isinstance(module, fsdp.FSDPModule) else None
        for group in getattr(state, "_fsdp_param_groups", None) or [getattr(state, "_fsdp_param_group", None)]:
            held = [getattr(group, "_partial_reduce_output", None)]
            for each in getattr(group, "fsdp_params", ()):
                held += [
                    each.unsharded_accumulated_grad,
                    getattr(getattr(each, "_unsharded_param", None), "grad", None),
                ]
            if any(each is not None for each in held):
                return [
                    "FSDP held gradients that it had not reduced: make all micro-batches of an update one iteration"
                ]
    return []
