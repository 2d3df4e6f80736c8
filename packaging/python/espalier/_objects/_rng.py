"""Random generators: the global ones of Python, NumPy and PyTorch, and those that a script makes."""

from __future__ import annotations

import contextlib
import hashlib
import importlib
import importlib.util
import pickle
import random
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def _seed(name: str, module: Any, seed: int) -> None:
    if name == "torch":
        module.manual_seed(seed)
    else:
        module.seed(seed % 2**32 if name == "numpy.random" else seed)


def _modules() -> dict[str, Any]:
    # NumPy imports its generator lazily; whether it has been used yet must not show in a digest.
    names = [name for name in ("random", "numpy.random", "torch") if name.partition(".")[0] in sys.modules]
    return {name: importlib.import_module(name) for name in names}


class _SeedOnImport:
    """A finder that finds nothing itself."""

    def __init__(self, names: set[str], seed: int) -> None:
        self._names = names
        self._seed = seed

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        self._names.remove(name)
        spec = importlib.util.find_spec(name)
        self._names.add(name)
        loader: Any = spec and spec.loader
        if loader is None:
            return None
        execute = loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            if module.__name__ in self._names:
                self._names.remove(module.__name__)
                _seed(module.__name__, module, self._seed)

        loader.exec_module = execute_and_seed
        return spec


def seed_now_and_on_import(seed: int) -> None:
    present = _modules()
    for name, module in present.items():
        _seed(name, module, seed)
    sys.meta_path.insert(0, _SeedOnImport({"numpy.random", "torch"} - set(present), seed))


def rekey(seed: int, step: int) -> None:
    """For a new seed in mid-run. With the step in it, the numbers of that seed's beginning do not come again."""
    mixed = int.from_bytes(hashlib.sha256(f"{seed} {step}".encode()).digest()[:7], "little")
    for name, module in _modules().items():
        _seed(name, module, mixed)


def capture() -> dict[str, Any]:
    states: dict[str, Any] = {}
    for name, module in _modules().items():
        if name == "torch":
            states[name] = module.get_rng_state()
            if module.cuda.is_initialized():
                states["torch.cuda"] = module.cuda.get_rng_state_all()
        else:
            states[name] = module.getstate() if name == "random" else module.get_state(legacy=False)
    return states


def fingerprint() -> bytes:
    """Differs once a global generator has been drawn from."""
    return pickle.dumps([each.tolist() if hasattr(each, "tolist") else each for each in capture().values()])


def restore(states: dict[str, Any]) -> None:
    for name, state in states.items():
        module = importlib.import_module(name)
        if name == "torch.cuda":
            if module.is_available():
                # Left to its first use, CUDA would take the state and then the seed that it was given before.
                module.init()
            module.set_rng_state_all(state[: module.device_count()])
        else:
            getattr(module, {"random": "setstate", "numpy.random": "set_state", "torch": "set_rng_state"}[name])(state)


@contextlib.contextmanager
def kept() -> Iterator[None]:
    states = capture()
    try:
        yield
    finally:
        restore(states)
        torch = sys.modules.get("torch")
        if torch is not None and "torch.cuda" not in states and torch.cuda.is_initialized():
            torch.cuda.manual_seed_all(torch.cuda.initial_seed())


def generator_classes() -> tuple[type, ...]:
    numpy, torch = sys.modules.get("numpy.random"), sys.modules.get("torch")
    classes = [getattr(numpy, name, None) for name in ("Generator", "RandomState")] + [
        getattr(torch, "Generator", None)
    ]
    return (random.Random, *filter(None, classes))


def is_generator(value: Any) -> bool:
    return isinstance(value, generator_classes()) and not isinstance(value, random.SystemRandom)


def state_of(generator: Any) -> Any:
    if isinstance(generator, random.Random):
        return generator.getstate()
    return generator.bit_generator.state if hasattr(generator, "bit_generator") else generator.get_state()


def set_state(generator: Any, state: Any) -> None:
    if isinstance(generator, random.Random):
        generator.setstate(state)
    elif hasattr(generator, "bit_generator"):
        generator.bit_generator.state = state
    else:
        generator.set_state(state)
