"""Random generators: the global ones of Python, NumPy and PyTorch, and those that a script makes."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib
import pickle
import random
import sys
from collections.abc import Iterator
from typing import Any

from .. import _ranks
from . import _hooks

_NAMES = ("random", "numpy.random", "torch")
_first_seed = 1
_as_seeded: dict[str, bytes] = {}


def _mixed(seed: int, other: int | str) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed} {other}".encode()).digest()[:7], "little")


def _seed(name: str, module: Any, seed: int) -> None:
    # With one seed, all ranks would draw the same batches and the same dropout.
    seed = _mixed(seed, f"rank {_ranks.rank}") if _ranks.rank else seed
    if name == "torch":
        module.manual_seed(seed)
    else:
        module.seed(seed % 2**32 if name == "numpy.random" else seed)


def _modules() -> dict[str, Any]:
    # NumPy imports its generator lazily; whether it has been used yet must not show in a digest.
    names = [name for name in _NAMES if name.partition(".")[0] in sys.modules]
    return {name: importlib.import_module(name) for name in names}


def seed_now_and_on_import(seed: int) -> None:
    global _first_seed
    _first_seed = seed
    _modules()
    for name in _NAMES:
        _hooks.after_import(name, functools.partial(_seed_first, name))


def _seed_first(name: str, module: Any) -> None:
    _seed(name, module, _first_seed)
    _as_seeded[name] = _comparable(_global_state(name, module))


def replace_first_seed(seed: int, also_used: bool) -> None:
    """Seeds the generators again that the script has not touched yet, or with `also_used`, all of them."""
    global _first_seed
    if seed != _first_seed:
        _first_seed = seed
        for name, module in _modules().items():
            if also_used or _as_seeded.get(name) == _comparable(_global_state(name, module)):
                _seed(name, module, seed)


def rekey(seed: int, step: int) -> None:
    """For a new seed in mid-run. With the step in it, the numbers of that seed's beginning do not come again."""
    for name, module in _modules().items():
        _seed(name, module, _mixed(seed, step))


def _global_state(name: str, module: Any) -> Any:
    if name == "torch":
        return module.get_rng_state()
    return module.getstate() if name == "random" else module.get_state(legacy=False)


def _comparable(state: Any) -> bytes:
    return pickle.dumps(state.tolist() if hasattr(state, "tolist") else state)


def capture() -> dict[str, Any]:
    states: dict[str, Any] = {}
    for name, module in _modules().items():
        states[name] = _global_state(name, module)
        if name == "torch" and module.cuda.is_initialized():
            states["torch.cuda"] = module.cuda.get_rng_state_all()
    return states


def fingerprint() -> bytes:
    """Differs once a global generator has been drawn from."""
    return b"".join(map(_comparable, capture().values()))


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
