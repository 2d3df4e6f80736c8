"""What the client knows of PyTorch's objects. Nothing here imports PyTorch."""

from __future__ import annotations

import operator
import sys
from collections import OrderedDict
from typing import Any

# A wrapper's class, and its attribute that holds the object that it stands for.
_WRAPPERS = {
    "OptimizedModule": "_orig_mod",
    "DistributedDataParallel": "module",
    "DataParallel": "module",
    "AcceleratedOptimizer": "optimizer",
    "AcceleratedScheduler": "scheduler",
}


def is_module(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("torch.nn"), "Module", ()))


def is_parameter(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("torch.nn"), "Parameter", ()))


def is_optimizer(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("torch.optim"), "Optimizer", ()))


def is_scheduler(value: Any) -> bool:
    return is_optimizer(getattr(value, "__dict__", {}).get("optimizer")) and hasattr(value, "last_epoch")


def is_compiling() -> bool:
    return bool(getattr(sys.modules.get("torch.compiler"), "is_compiling", bool)())


def wrapped_attribute(cls: type) -> str | None:
    bases = (base for base in cls.__mro__ if base.__module__.startswith(("torch.", "accelerate.")))
    return next((_WRAPPERS[base.__name__] for base in bases if base.__name__ in _WRAPPERS), None)


def loads_by_copying(module: Any) -> bool:
    """Whether only PyTorch's own code runs when the module loads a state."""
    methods = (getattr(module.load_state_dict, "__module__", ""), module._load_from_state_dict.__module__)
    return all(name.startswith("torch.") for name in methods) and not module._load_state_dict_pre_hooks


def has_own_loading(module: Any) -> bool:
    """Whether the module, or one within it, may keep state where its attributes do not show it."""
    base = sys.modules["torch.nn"].Module
    return type(module).load_state_dict is not base.load_state_dict or any(
        type(each).get_extra_state is not base.get_extra_state
        or not each._load_from_state_dict.__module__.startswith("torch.nn.")
        for each in module.modules()
    )


def is_parametrized_class(cls: type) -> bool:
    """PyTorch makes such a class for each module that it parametrizes."""
    return cls.__module__ == "torch.nn.utils.parametrize" and cls.__name__.startswith("Parametrized")


def reparametrize(module: Any) -> None:
    """Gives a module the class that its restored parametrizations need."""
    names = vars(module).get("_modules", {}).get("parametrizations") or ()
    if names and not is_parametrized_class(type(module)):
        sys.modules["torch.nn.utils.parametrize"]._inject_new_class(module)
    for name in names:
        if name not in vars(type(module)):
            sys.modules["torch.nn.utils.parametrize"]._inject_property(module, name)


def registry_keys() -> tuple[str, ...]:
    """The attributes under which FSDP keeps its own objects in a module. Their names differ in each process."""
    contract: Any = sys.modules.get("torch.distributed._composable.contract")
    return () if contract is None else (contract.STATE_KEY, contract.REGISTRY_KEY)


def late_hooks(hooks: Any) -> list[Any]:
    """The keys of the hooks that FSDP adds to a module in its first forward pass, and so adds again after a resume."""
    if type(hooks) is not OrderedDict or "torch.distributed.fsdp" not in sys.modules:
        return []
    return [key for key, each in hooks.items() if callable(each) and getattr(each, "__name__", "") == "to_sharded_hook"]


def hook_counter() -> Any:
    """The class whose `next_id` numbers the hooks, or None."""
    return getattr(sys.modules.get("torch.utils.hooks"), "RemovableHandle", None)


def switches() -> dict[str, Any]:
    """The global switches that change what PyTorch computes."""
    torch = sys.modules.get("torch")
    if torch is None:
        return {}
    names = ("get_default_dtype", "is_grad_enabled", "are_deterministic_algorithms_enabled", "get_num_threads")
    found = {f"torch.{name}()": getattr(torch, name)() for name in names}
    paths = [f"cudnn.{name}" for name in ("enabled", "benchmark", "deterministic")] + ["mkldnn.enabled"]
    # Since PyTorch 2.9, the older switches of precision set the newer ones, and may raise if they are read.
    if hasattr(torch.backends, "fp32_precision"):
        paths += [f"{name}.fp32_precision" for name in ("cuda.matmul", "cudnn.conv", "mkldnn.matmul", "mkldnn.conv")]
    else:
        found["torch.get_float32_matmul_precision()"] = torch.get_float32_matmul_precision()
        paths.append("cudnn.allow_tf32")
    return found | {f"torch.backends.{path}": operator.attrgetter(path)(torch.backends) for path in paths}


def awaits_backward(tensor: Any) -> bool:
    """Whether the tensor has a graph through which no backward pass has gone. Such a pass frees the saved tensors."""
    waiting = [tensor.grad_fn]
    seen: set[Any] = set()
    while waiting and len(seen) < 64:
        node = waiting.pop(0)
        if node is not None and node not in seen:
            seen.add(node)
            try:
                if any(hasattr(getattr(node, name), "shape") for name in dir(node) if name.startswith("_saved_")):
                    return True
            except RuntimeError:
                return False
            waiting += [edge[0] for edge in node.next_functions]
    return False
