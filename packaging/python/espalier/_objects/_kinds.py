"""The kinds of object in a script's state: what each one holds, and how to put that back in place."""

from __future__ import annotations

import ast
import enum
import functools
import io
import logging
import re
import sys
import threading
import types
import weakref
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, ItemsView, Iterable, KeysView, ValuesView
from pathlib import Path
from typing import Any, TypeVar, cast

from . import _arrays, _rng, _torch

Function = TypeVar("Function", bound=Callable[..., Any])
SCALARS = frozenset({bool, int, float, complex, str, bytes, type(None)})
CLASS = "#class"
_LONGEST_SEQUENCE = 1000
_LONGEST_MAPPING = 100_000
_ATTRIBUTES = "#attributes"
_STATE = "#state"
_CONTAINERS = (dict, OrderedDict, defaultdict, Counter, list, deque, set)

CLIENT = f"{Path(__file__).parents[1]}/"
_INSTALLED = re.compile(r"/(site|dist)-packages/|/lib/python\d|^<")
_FIXTURE_CLASSES = (io.IOBase, logging.Logger, logging.Handler, threading.Thread)
# These only show what another object holds.
_VIEWS: tuple[Any, ...] = (types.MappingProxyType, KeysView, ValuesView, ItemsView, *weakref.ProxyTypes)
# These packages' objects show progress, write logs, reach outside the process or never change.
_FIXTURE_PACKAGES = re.compile(
    r"(_thread|threading|socket|sqlite3|tempfile|contextlib|concurrent|multiprocessing\.(pool|synchronize)|ctypes|mmap"
    r"|tqdm|rich|progressbar|alive_progress|loguru|structlog|matplotlib|wandb|mlflow|comet_ml|neptune|aim|clearml"
    r"|tensorboardX?|h5py|lmdb|zarr|pyarrow|tokenizers|tiktoken|sentencepiece|transformers\.tokenization\w*"
    r"|torch\.(utils\.tensorboard|amp\.autocast_mode|autograd|profiler|cuda\.(streams|graphs)|_dynamo|_inductor"
    r"|distributed\.distributed_c10d|_C\._distributed_c10d)|stable_baselines3\.common\.logger"
    r"|accelerate\.tracking|espalier\._(run|managed|unmanaged|format1))(\.|$)"
)

# FSDP's own records, which it makes again from the model. Its modules' classes are in these packages too.
_SHARDING_PACKAGES = re.compile(r"torch\.distributed\.(device_mesh|fsdp\._fully_shard|_composable\w*)(\.|$)")

_refusing: dict[type, bool] = {}
_more_fixtures: tuple[type, ...] = ()
_opened: tuple[type, ...] = ()
_data: tuple[type, ...] = ()


class Kind(enum.Enum):
    SCALAR = enum.auto()
    ARRAY = enum.auto()
    GENERATOR = enum.auto()
    MAPPING = enum.auto()
    SEQUENCE = enum.auto()  # A set counts as one.
    OBJECT = enum.auto()  # Its attributes are all there is to it.
    WRAPPER = enum.auto()  # It stands for another object, as a compiled model does.
    CODE = enum.auto()
    FIXTURE = enum.auto()  # A file, a logger or the like. The script makes it anew, and it is no state.
    VALUE = enum.auto()  # It is pickled, and comes back as a new object.


class _Empty:
    pass


def cached(function: Function) -> Function:
    """As `functools.cache`, whose annotations do not take a class as an argument."""
    return cast(Function, functools.cache(function))


@cached
def _installed_in(folder: str) -> tuple[str, ...]:
    """The packages that `pip install --target` has put into a folder, each as the beginning of its files' paths."""
    records = [] if _INSTALLED.search(folder + "/") else Path(folder).glob("*.dist-info/RECORD")
    lines = (line for record in records for line in record.read_text(errors="replace").splitlines())
    return tuple({f"{folder}/{match[0]}" for line in lines if (match := re.match(r"\w+(/|\.py)", line))})


@cached
def is_users_file(name: str | None) -> bool:
    if not isinstance(name, str) or _INSTALLED.search(name) or name.startswith(CLIENT):
        return False
    folders = (each.rstrip("/") for each in sys.path if isinstance(each, str) and each and name.startswith(each))
    return not any(name.startswith(_installed_in(folder)) for folder in folders)


def is_users_module(module: Any) -> bool:
    return is_users_file(getattr(module, "__dict__", {}).get("__file__"))


@cached
def is_users_class(cls: type) -> bool:
    return is_users_module(sys.modules.get(cls.__module__))


def redefines(cls: type, *methods: str) -> bool:
    return any(getattr(cls, method, None) is not getattr(object, method, None) for method in methods)


@cached
def _slots(cls: type) -> dict[str, Any]:
    owners = (base for base in cls.__mro__ if "__slots__" in vars(base))
    return {
        name: each for base in owners for name, each in vars(base).items() if type(each) is types.MemberDescriptorType
    }


def is_other_process(cls: type) -> bool:
    return cls.__module__.startswith("multiprocessing.") or cls.__module__ == "subprocess"


@cached
def _kind_of_class(cls: type) -> Kind:
    torch = sys.modules.get("torch")
    numpy = sys.modules.get("numpy")
    if cls in SCALARS:
        return Kind.SCALAR
    if issubclass(cls, _more_fixtures):
        return Kind.FIXTURE
    if issubclass(cls, getattr(torch, "Tensor", ())) or issubclass(cls, getattr(numpy, "ndarray", ())):
        return Kind.ARRAY
    if _torch.wrapped_attribute(cls):
        return Kind.WRAPPER
    if issubclass(cls, (type, types.ModuleType, types.FunctionType, types.MethodType, functools.partial)):
        return Kind.CODE
    if issubclass(cls, _rng.generator_classes()):
        return Kind.FIXTURE if cls.__name__ == "SystemRandom" else Kind.GENERATOR
    if issubclass(cls, (*_FIXTURE_CLASSES, *_VIEWS)) and cls not in (io.BytesIO, io.StringIO):
        return Kind.FIXTURE
    if _FIXTURE_PACKAGES.match(cls.__module__) or (cls.__module__, cls.__name__.lower()) == ("_csv", "writer"):
        return Kind.FIXTURE
    if is_other_process(cls):
        return Kind.VALUE
    if issubclass(cls, dict):
        return Kind.MAPPING
    if issubclass(cls, (list, deque, set, bytearray)):
        return Kind.SEQUENCE
    if cls is types.SimpleNamespace or (torch is not None and issubclass(cls, torch.nn.Module)):
        return Kind.OBJECT
    if _SHARDING_PACKAGES.match(cls.__module__) and not issubclass(cls, enum.Enum):
        return Kind.FIXTURE
    in_python = cls.__basicsize__ <= _Empty.__basicsize__ + 8 * len(_slots(cls)) and not cls.__itemsize__
    if in_python and (cls.__dictoffset__ or _slots(cls)) and not redefines(cls, "__reduce__", "__reduce_ex__"):
        return Kind.OBJECT
    if hasattr(cls, "state_dict") and hasattr(cls, "load_state_dict"):
        return Kind.OBJECT
    calls = any("__call__" in vars(base) for base in cls.__mro__)
    return Kind.CODE if calls and cls.__module__ != "weakref" else Kind.VALUE


def reclassify(fixtures: Iterable[type] = (), opened: Iterable[type] = (), data: Iterable[type] = ()) -> None:
    """Tells of a framework's classes. The `opened` ones are saved by their attributes, whatever methods they have.

    `data` is not saved, as fixtures are not, but is searched for generators and for lost state.
    """
    global _more_fixtures, _opened, _data
    _data = (*_data, *data)
    _more_fixtures, _opened = (*_more_fixtures, *fixtures, *_data), (*_opened, *opened)
    cast(Any, _kind_of_class).cache_clear()


def searched_as(value: Any) -> Kind:
    return Kind.OBJECT if issubclass(type(value), _data) else kind_of(value)


def is_opened(value: Any) -> bool:
    return isinstance(value, _opened)


def _refuses_pickling(value: Any) -> bool:
    """Whether its `__getstate__` exists only to raise, as that of a DataLoader's iterator does."""
    if type(value) not in _refusing:
        try:
            _refusing[type(value)] = pickles_itself(value) and value.__getstate__() is NotImplemented
        except Exception:
            _refusing[type(value)] = True
    return _refusing[type(value)]


def kind_of(value: Any) -> Kind:
    kind = _kind_of_class(type(value))
    if kind is Kind.VALUE and _arrays.is_jax(value):
        return Kind.ARRAY
    if kind is Kind.OBJECT and _refuses_pickling(value):
        return Kind.VALUE
    if kind is not Kind.ARRAY:
        return kind
    if getattr(value, "is_meta", False) or (type(value).__name__ == "memmap" and value.mode == "r"):
        return Kind.FIXTURE
    stored = _arrays.is_array(value) or _arrays.is_sparse(value) or _arrays.is_uninitialized(value)
    return kind if stored else Kind.VALUE


def unwrapped(value: Any) -> Any:
    while _kind_of_class(type(value)) is Kind.WRAPPER:
        value = getattr(value, _torch.wrapped_attribute(type(value)) or "")
    return value


def has_state_dict(value: Any) -> bool:
    names = ("state_dict", "load_state_dict")
    return all(hasattr(type(value), name) or name in getattr(value, "__dict__", ()) for name in names)


def pickles_itself(value: Any) -> bool:
    """Whether an object's own `__getstate__` says what it holds."""
    return redefines(type(value), "__getstate__") and not has_state_dict(value) and not is_opened(value)


def is_long(kind: Kind, value: Any) -> bool:
    """A long container is pickled as a whole, and its items are not followed one by one."""
    if kind is Kind.SEQUENCE:
        return len(value) > _LONGEST_SEQUENCE or type(value) is bytearray
    return kind is Kind.MAPPING and len(value) > _LONGEST_MAPPING


def can_be_made(kind: Kind, value: Any) -> bool:
    """Whether such an object can be made empty and filled afterwards."""
    if kind is Kind.OBJECT:
        cls = type(value)
        by_identity = cls.__hash__ is None or not redefines(cls, "__hash__")
        plain = cls is types.SimpleNamespace or not (redefines(cls, "__reduce__") or pickles_itself(value))
        return by_identity and plain
    return kind in (Kind.ARRAY, Kind.GENERATOR) or type(value) in _CONTAINERS


def class_of(value: Any) -> type:
    cls = type(value)
    return cls.__bases__[0] if _torch.is_parametrized_class(cls) else cls


def recipe(kind: Kind, value: Any) -> list[Any]:
    """The arguments for `make`."""
    if kind is Kind.GENERATOR:
        bits = getattr(value, "_bit_generator", None)
        return [type(value), *([type(bits)] if bits else [value.device.type] if hasattr(value, "device") else [])]
    if type(value) is deque:
        return [deque, (), value.maxlen]
    return [defaultdict, value.default_factory] if type(value) is defaultdict else [class_of(value)]


def make(cls: Any, *arguments: Any) -> Any:
    """An empty object of the class."""
    if _kind_of_class(cls) is Kind.GENERATOR:
        return cls(*(_arrays.device_for(each) if isinstance(each, str) else each() for each in arguments))
    if cls in _CONTAINERS or cls is types.SimpleNamespace:
        return cls(*arguments)
    blank = object.__new__(cls)
    if _torch.is_optimizer(blank):
        # An optimizer's constructor is what makes its class call the hooks.
        getattr(blank, "_patch_step_function", bool)()
    return blank


def attributes(value: Any) -> dict[str, Any]:
    found = dict(getattr(value, "__dict__", ()))
    for name in _torch.registry_keys():
        found.pop(name, None)
    for name in _slots(type(value)):
        if hasattr(value, name):
            found[name] = getattr(value, name)
    return found


def _literal(state: Any) -> Any:
    if isinstance(state, dict):
        return {key: _literal(each) for key, each in state.items()}
    if isinstance(state, tuple):
        return tuple(each.tolist() if hasattr(each, "tolist") else each for each in state)
    return state.tolist() if hasattr(state, "tolist") else state


def items(container: Any) -> Any:
    """A container's contents as one value, for `refill`."""
    if isinstance(container, set) and all(type(each) in SCALARS or type(each) is tuple for each in container):
        # A set's order depends on how it was filled.
        return sorted(container, key=repr)
    if isinstance(container, bytearray):
        return bytes(container)
    return list(container.items() if isinstance(container, dict) else container)


def refill(container: Any, saved: Any) -> None:
    container.clear()
    if isinstance(container, dict):
        for key, each in saved:
            container[key] = each
    else:
        (container.update if isinstance(container, set) else container.extend)(saved)


def entries(kind: Kind, value: Any) -> dict[Any, Any]:
    """What the object holds, by key. A tensor's elements and its gradient are not among that."""
    if kind is Kind.OBJECT and pickles_itself(value):
        state = value.__getstate__()
        return dict(state) if type(state) is dict else {_STATE: state}
    if kind is Kind.OBJECT:
        return attributes(value)
    if kind is Kind.GENERATOR:
        state = _rng.state_of(value)
        return {"state": bytes(_literal(state)) if _arrays.is_tensor(state) else repr(_literal(state))}
    if kind is Kind.ARRAY:
        if not _arrays.is_tensor(value):
            return {}
        found = dict(vars(value))
        if value.is_leaf and value.requires_grad:
            found["requires_grad"] = True
        if value._backward_hooks:
            found["_backward_hooks"] = value._backward_hooks
        return found
    found = dict(value.items() if kind is Kind.MAPPING else enumerate(items(value)))
    for key in _torch.late_hooks(value):
        del found[key]
    if type(value) not in _CONTAINERS and getattr(value, "__dict__", value) is not value:
        found[_ATTRIBUTES] = vars(value)
    return found


def fill(kind: Kind, value: Any, saved: dict[Any, Any]) -> None:
    """Makes `saved` the object's entries."""
    saved = dict(saved)
    if kind in (Kind.OBJECT, Kind.ARRAY) and saved.get(CLASS, class_of(value)) is not class_of(value):
        object.__setattr__(value, "__class__", saved[CLASS])
    saved.pop(CLASS, None)
    saved.pop(_ATTRIBUTES, None)
    if kind is Kind.GENERATOR:
        state = saved["state"]
        torch: Any = sys.modules.get("torch")
        as_bytes = isinstance(state, bytes)
        _rng.set_state(value, torch.ByteTensor(list(state)) if as_bytes else ast.literal_eval(state))
    elif kind is Kind.ARRAY and _arrays.is_tensor(value):
        wanted = saved.pop("requires_grad", False)
        if value.is_leaf and value.requires_grad != wanted:
            value.requires_grad = wanted
        for name in ("grad", "_backward_hooks") & saved.keys():
            setattr(value, name, saved.pop(name))
        _replace(vars(value), saved)
    elif kind is Kind.OBJECT and pickles_itself(value):
        (value.__setstate__ if hasattr(value, "__setstate__") else vars(value).update)(saved.get(_STATE, saved))
    elif kind is Kind.OBJECT:
        for name, slot in _slots(type(value)).items():
            if name in saved:
                slot.__set__(value, saved.pop(name))
        held = getattr(value, "__dict__", {})
        _replace(held, saved | {name: held[name] for name in _torch.registry_keys() if name in held})
    elif kind is Kind.MAPPING:
        _replace(value, saved | {key: value[key] for key in _torch.late_hooks(value)})
    elif kind is Kind.SEQUENCE and list(map(id, value)) != list(map(id, saved.values())):
        refill(value, saved.values())


def _replace(mapping: Any, saved: dict[Any, Any]) -> None:
    """A mapping that is right already is left alone, since it may refuse any change."""
    if len(mapping) != len(saved) or any(
        ours[1] is not theirs[1] or (ours[0] is not theirs[0] and repr(ours[0]) != repr(theirs[0]))
        for ours, theirs in zip(mapping.items(), saved.items())
    ):
        refill(mapping, saved.items())
