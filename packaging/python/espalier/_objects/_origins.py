"""Tells from a module's source what its variables are made from: times, random numbers, settings or progress bars.

A variable is known by its last name alone, within its module: `start`, `.start` for an attribute, or `[start` for
an entry of a dict.
"""

from __future__ import annotations

import ast
import datetime
import functools
import inspect
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from typing import Any

from ._kinds import cached, is_users_class, is_users_file, is_users_module

_CLOCK_NAMES = re.compile(r"(time|monotonic|perf_counter|process_time|thread_time)(_ns)?|default_timer|(utc)?now")
_CLOCK_MODULES = (time, datetime, datetime.datetime, sys.modules.get("timeit", time))
# These functions return a time if they are given one.
_CARRIERS = {"round", "float", "int", "abs", "min", "max", "sum", "mean", "full", "where", "divmod", "timedelta", "str"}
_COLLECTS = {"append", "appendleft", "extend", "add", "update"}
_BLANKS = re.compile(r"zeros|empty|full|list|deque|float|[A-Z]\w*")
_DRAWS = re.compile(
    r"rand(n|int|perm|range|om)?(_like)?|(standard_|trunc_|log_?)?normal_?|(\w+_)?uniform_?|bernoulli_?|multinomial"
    r"|poisson|orthogonal_|kaiming_normal_|xavier_normal_|choices?|permutation|integers|sample|shuffle|gauss|random_"
)


def _identifier(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return "." + node.attr
    if isinstance(node, ast.Subscript):
        keyed = isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, str)
        return "[" + str(getattr(node.slice, "value", "")) if keyed else _identifier(node.value)
    return None


def _called(call: ast.Call) -> str:
    return (_identifier(call.func) or "").lstrip(".")


def _pairs(target: ast.AST, value: ast.expr) -> Iterator[tuple[str | None, ast.expr]]:
    if isinstance(target, (ast.Tuple, ast.List)):
        alike = isinstance(value, (ast.Tuple, ast.List)) and len(value.elts) == len(target.elts)
        for place, each in enumerate(target.elts):
            yield from _pairs(each, getattr(value, "elts", [])[place] if alike else value)
    else:
        yield _identifier(target), value


def _assignments(tree: ast.AST) -> Iterator[tuple[str | None, ast.expr]]:
    """Each value that goes into a variable. What a function returns goes into its name with brackets."""
    parameters = {}
    for node in ast.walk(tree):
        for each in node.body if isinstance(node, (ast.ClassDef, ast.Module)) else ():
            if isinstance(each, ast.FunctionDef):
                name = getattr(node, "name", "") if each.name == "__init__" else each.name
                parameters[name] = [argument.arg for argument in each.args.args if argument.arg != "self"]
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            for target in node.targets:
                yield from _pairs(target, node.value)
        elif isinstance(node, (ast.AugAssign, ast.AnnAssign, ast.NamedExpr)) and node.value is not None:
            # A constant that is added is a count, and no blank first value.
            counts = isinstance(node, ast.AugAssign) and isinstance(node.value, ast.Constant)
            yield from _pairs(node.target, ast.Name("") if counts else node.value)
        elif isinstance(node, (ast.For, ast.comprehension)):
            yield from _pairs(node.target, node.iter)
        elif isinstance(node, ast.withitem) and node.optional_vars is not None:
            yield from _pairs(node.optional_vars, node.context_expr)
        elif isinstance(node, ast.Dict):
            keys = (getattr(key, "value", None) for key in node.keys)
            yield from ((f"[{key}", value) for key, value in zip(keys, node.values) if isinstance(key, str))
        elif isinstance(node, ast.FunctionDef):
            returns = (each.value for each in ast.walk(node) if isinstance(each, ast.Return) and each.value)
            yield from ((node.name + "()", value) for value in returns)
        elif isinstance(node, ast.Call):
            yield from _passed(node, parameters.get(_called(node), []))


def _passed(call: ast.Call, parameters: list[str]) -> Iterator[tuple[str | None, ast.expr]]:
    yield from zip(parameters, call.args)
    for keyword in call.keywords:
        yield (keyword.arg if parameters else f"[{keyword.arg}"), keyword.value
    if isinstance(call.func, ast.Attribute) and _DRAWS.fullmatch(call.func.attr) and call.func.attr.endswith("_"):
        yield _identifier(call.func.value), call
    if isinstance(call.func, ast.Attribute) and call.args:
        if call.func.attr in _COLLECTS:
            yield _identifier(call.func.value), call.args[0]
        elif call.func.attr == "register_buffer" and len(call.args) > 1:
            yield f".{getattr(call.args[0], 'value', '')}", call.args[1]
        elif _DRAWS.fullmatch(call.func.attr) and call.func.attr.endswith(("_", "shuffle")):
            yield _identifier(call.args[0]), call


@functools.cache
def tree_of(module: str) -> ast.AST:
    try:
        return ast.parse(inspect.getsource(sys.modules[module]))
    except (KeyError, OSError, TypeError, SyntaxError):
        return ast.Module([], [])


@functools.cache
def _values_by_variable(module: str) -> dict[str, list[ast.expr]]:
    found = defaultdict(list)
    for name, value in _assignments(tree_of(module)):
        found[name or "?"].append(value)
    return found


@functools.cache
def filled_by_index(module: str) -> frozenset[str]:
    """The variables whose elements are overwritten, as in `rewards[t] = reward` or `batch.copy_(x)`."""
    targets = []
    for node in ast.walk(tree_of(module)):
        if isinstance(node, ast.Assign):
            stores = (each for target in node.targets for each in ast.walk(target))
            targets += [each.value for each in stores if isinstance(each, ast.Subscript)]
        elif isinstance(node, ast.Call) and _called(node) in ("copy_", "zero_", "fill_", "fill"):
            targets.append(getattr(node.func, "value", node))
    return frozenset(target.id for target in targets if isinstance(target, ast.Name))


@functools.cache
def changed_by_functions(module: str) -> frozenset[str]:
    """The variables that the module's functions store into, or call a method of."""
    found: set[str] = set()
    functions = (each for each in ast.walk(tree_of(module)) if isinstance(each, (ast.FunctionDef, ast.Lambda)))
    for node in (each for function in functions for each in ast.walk(function)):
        target = (
            node.func
            if isinstance(node, ast.Call)
            else node
            if isinstance(getattr(node, "ctx", 0), ast.Store)
            else None
        )
        while isinstance(target, (ast.Attribute, ast.Subscript)):
            target = target.value
            found.update([target.id] if isinstance(target, ast.Name) else ())
    return frozenset(found)


@functools.cache
def rebound_by_functions(module: str) -> frozenset[str]:
    declarations = (each for each in ast.walk(tree_of(module)) if isinstance(each, (ast.Global, ast.Nonlocal)))
    return frozenset(name for each in declarations for name in each.names)


def _spread(module: str, applies: Callable[[list[ast.expr], set[str]], bool]) -> frozenset[str]:
    variables = _values_by_variable(module)
    found: set[str] = set()
    while more := {name for name, values in variables.items() if name not in found and applies(values, found)}:
        found |= more
    return frozenset(found)


def _is_blank(value: ast.expr) -> bool:
    if isinstance(value, ast.UnaryOp):
        return _is_blank(value.operand)
    empty = isinstance(value, (ast.List, ast.Dict)) and not list(ast.iter_child_nodes(value))[1:]
    constant = getattr(value, "value", 2) if isinstance(value, ast.Constant) else 2
    trivial = not constant or constant == 1 or (isinstance(constant, float) and constant < 1e-5)
    return empty or trivial or (isinstance(value, ast.Call) and bool(_BLANKS.fullmatch(_called(value))))


def _is_clock_source(value: Any) -> bool:
    return any(value is each for each in _CLOCK_MODULES) or (
        inspect.isbuiltin(value) and value.__module__ == "time" and bool(_CLOCK_NAMES.fullmatch(value.__name__))
    )


@functools.cache
def clocks(module: str) -> frozenset[str]:
    """The variables that are given nothing but times, what is computed from times, and blank first values."""
    namespace = getattr(sys.modules.get(module), "__dict__", {})
    sources = {name for name, value in list(namespace.items()) if _is_clock_source(value)}
    if not sources and not is_users_file(namespace.get("__file__")):
        return frozenset()
    sources |= {"time", "timeit", "datetime", ".datetime"}

    def is_time(node: ast.AST, known: set[str]) -> bool:
        if isinstance(node, ast.Call):
            owner = getattr(node.func, "value", None)
            if _called(node) + "()" in known or (owner is None and _called(node) in sources):
                return True
            if owner is not None and _identifier(owner) in sources and _CLOCK_NAMES.fullmatch(_called(node)):
                return True
            carried = _called(node) in _CARRIERS and any(is_time(each, known) for each in node.args)
            return carried or (owner is not None and is_time(owner, known))
        if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.JoinedStr, ast.FormattedValue)):
            return any(is_time(each, known) for each in ast.iter_child_nodes(node))
        if isinstance(node, ast.IfExp):
            return only_times([node.body, node.orelse], known)
        within = isinstance(node, (ast.Attribute, ast.Subscript)) and is_time(node.value, known)
        return within or _identifier(node) in known

    def only_times(values: list[ast.expr], known: set[str]) -> bool:
        times = [is_time(each, known) for each in values]
        return any(times) and all(timed or _is_blank(each) for timed, each in zip(times, values))

    # Times may feed one another, as in `last = now` and `now = last + elapsed`, so this begins with all that any time
    # reaches, and takes away those that get anything else.
    found = set(_spread(module, lambda values, known: any(is_time(each, known) for each in values)))
    while mixed := {name for name in found if not only_times(_values_by_variable(module)[name], found)}:
        found -= mixed
    return frozenset(found)


@functools.cache
def draws(module: str) -> frozenset[str]:
    """The variables that may be computed from random numbers."""

    def is_drawn(node: ast.AST, known: set[str]) -> bool:
        if isinstance(node, ast.Call) and (_DRAWS.fullmatch(_called(node)) or _called(node) + "()" in known):
            return True
        # An array's size and place say nothing of its elements.
        if (
            getattr(node, "attr", "") in ("shape", "size", "device", "dtype")
            or _identifier(getattr(node, "func", node)) == "len"
        ):
            return False
        return _identifier(node) in known or any(is_drawn(each, known) for each in ast.iter_child_nodes(node))

    return _spread(module, lambda values, known: any(is_drawn(each, known) for each in values))


@cached
def _modules_of(cls: type) -> frozenset[str]:
    """The modules whose code may set what this class's objects hold."""
    open_to_all = is_users_class(cls) or cls.__module__ in ("builtins", "collections", "types", "argparse")
    return frozenset({base.__module__ for base in cls.__mro__} | ({"__main__"} if open_to_all else set())) - {
        "builtins"
    }


@cached
def clock_attributes(cls: type) -> frozenset[str]:
    modules = [module for module in _modules_of(cls) if clocks(module)]
    others = (_values_by_variable(module).keys() - clocks(module) for module in modules)
    return frozenset(
        name[1:] for name in frozenset[str]().union(*map(clocks, modules)).difference(*others) if name[0] == "."
    )


def is_tracked_clock(name: str) -> bool:
    """Whether the value that is tracked under this name is given nothing but times."""
    return ("." + name if "." + name in _values_by_variable("__main__") else name) in clocks("__main__")


def clock_keys(modules: set[str]) -> frozenset[str]:
    return frozenset(name[1:] for module in modules for name in clocks(module) if name[0] == "[")


def _spellings(cls: type, name: str) -> set[str]:
    return {"." + name, "[" + name} | ({name} if cls is dict else set())


def is_drawn(cls: type, name: str) -> bool:
    """Whether what this class's objects hold under this name may be random."""
    return any(not _spellings(cls, name).isdisjoint(draws(module)) for module in _modules_of(cls) | {"__main__"})


def users_modules() -> set[str]:
    return {name for name, each in list(sys.modules.items()) if is_users_module(each)} - {"__mp_main__"}


def _count_uses(tree: ast.AST, settings: Container[str]) -> int:
    """A setting is read as `config.name`, or by its name as a text. A dict's key only declares one."""
    keys = {id(key) for node in ast.walk(tree) if isinstance(node, ast.Dict) for key in node.keys}
    return sum(
        (node.attr if isinstance(node, ast.Attribute) else node.value) in settings
        for node in ast.walk(tree)
        if isinstance(node, (ast.Attribute, ast.Constant)) and id(node) not in keys
    )


def count_uses(settings: Container[str]) -> int:
    """How often the user's source names one of these settings."""
    return sum(_count_uses(tree_of(module), settings) for module in users_modules())


@cached
def is_computed_from(cls: type, name: str, settings: frozenset[str]) -> bool:
    """Whether the user's code assigns an expression with one of these settings to what the class holds by this name."""
    variables = [_values_by_variable(module) for module in users_modules()]
    values = (value for each in variables for spelling in _spellings(cls, name) for value in each.get(spelling, ()))
    return any(_count_uses(value, settings) for value in values)


@functools.cache
def computes_with_progress(module: str) -> bool:
    """Whether the module reads a tqdm bar's count, other than to print it or to pass it to a bar."""
    bars = {
        name
        for name, values in _values_by_variable(module).items()
        if any(isinstance(value, ast.Call) and _called(value) in ("tqdm", "trange") for value in values)
    }

    def reads(node: ast.AST) -> bool:
        to_bar = isinstance(node, ast.Call) and _identifier(getattr(node.func, "value", node)) in bars
        if to_bar or isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Call) and _called(node) == "print"):
            return False
        if isinstance(node, ast.Attribute) and node.attr == "n" and isinstance(node.ctx, ast.Load):
            return _identifier(node.value) in bars
        return any(map(reads, ast.iter_child_nodes(node)))

    return bool(bars) and reads(tree_of(module))
