"""Finds the variables that code may read before it assigns them, by following its bytecode.

Such a variable carries a value from one iteration to the next, or into a function from outside.
"""

from __future__ import annotations

import dis
import functools
import inspect
from dataclasses import dataclass
from types import CodeType

_JUMPS = frozenset(dis.hasjrel + dis.hasjabs)
_ALWAYS_JUMPS = ("JUMP_FORWARD", "JUMP_ABSOLUTE", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT")
_ENDS = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE")
_NAMES = ("LOAD_NAME", "LOAD_GLOBAL", "STORE_NAME", "STORE_GLOBAL")
_CELLS = ("LOAD_DEREF", "LOAD_CLASSDEREF", "STORE_DEREF")
_BETWEEN = ("CACHE", "EXTENDED_ARG", "TO_BOOL", "NOP", "PRECALL", "CALL")


@dataclass(frozen=True)
class Flow:
    # Each variable that is read, with the variables that are certain to have been assigned before every such read.
    reads: dict[str, frozenset[str]]
    assigned: frozenset[str]

    def carried(self) -> list[str]:
        """The variables that are read before they are assigned, roughly in the order of their first reads."""
        names = (name for name, before in self.reads.items() if name not in before)
        return sorted(names, key=lambda name: (len(self.reads[name]), name))


def nested(code: CodeType) -> list[CodeType]:
    """The code itself, and all that is defined within it."""
    return [code, *(each for inner in code.co_consts if isinstance(inner, CodeType) for each in nested(inner))]


@functools.cache
def mentions(code: CodeType) -> frozenset[str]:
    """The attributes and the global names that the code uses."""
    return frozenset(name for each in nested(code) for name in each.co_names)


def is_local(code: CodeType, name: str) -> bool:
    """Whether the variable belongs to a call of this code, and to no scope around it."""
    return bool(code.co_flags & inspect.CO_OPTIMIZED) and name in code.co_varnames + code.co_cellvars


@functools.cache
def outer_reads(code: CodeType) -> tuple[str, ...]:
    """The global and the enclosed variables that a call of the code may read."""
    return tuple(name for name in analyse(code).carried() if not is_local(code, name))


def _uses(code: CodeType, instruction: dis.Instruction) -> list[tuple[bool, str]]:
    """For each variable that the instruction uses: whether it assigns it, and its name."""
    name = instruction.opname
    if isinstance(instruction.argval, CodeType):
        return [(False, each) for each in outer_reads(instruction.argval)]
    if name in _NAMES or name in _CELLS:
        return [(name.startswith("STORE"), instruction.argval)]
    if "_FAST" in name and "CLEAR" not in name and code.co_flags & inspect.CO_OPTIMIZED:
        # One instruction may stand for two, as STORE_FAST_LOAD_FAST does.
        verbs = [word for word in name.split("_") if word in ("LOAD", "STORE")]
        names = instruction.argval if isinstance(instruction.argval, tuple) else [instruction.argval]
        return [(verb == "STORE", each) for verb, each in zip(verbs, names)]
    return []


class _Graph:
    """A code's instructions, by their places, and where each one leads."""

    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.instructions = list(dis.get_instructions(code))
        self.place = {each.offset: place for place, each in enumerate(self.instructions)}
        self.handlers: dict[int, int] = {}
        for entry in getattr(dis.Bytecode(code), "exception_entries", ()):
            for offset in range(entry.start, entry.end, 2):
                if offset in self.place:
                    self.handlers[self.place[offset]] = self.place[entry.target]

    def at(self, offset: int) -> int:
        return max((place for each, place in self.place.items() if each <= offset), default=0)

    def successors(self, place: int) -> list[int]:
        instruction = self.instructions[place]
        ends = instruction.opname in _ENDS or instruction.opname in _ALWAYS_JUMPS
        onward = [] if ends or place + 1 == len(self.instructions) else [place + 1]
        return [*onward, self.place[instruction.argval]] if instruction.opcode in _JUMPS else onward

    def skip(self, place: int) -> int:
        while self.instructions[place].opname in _BETWEEN:
            place += 1
        return place

    def into_iteration(self, place: int) -> int:
        """Where the code goes on if the iterator or the call at this place says that training goes on."""
        if self.instructions[place].opname.startswith("CALL") or self.instructions[place].opname == "PRECALL":
            place = self.skip(place + 1)
        name = self.instructions[place].opname
        if name == "FOR_ITER" or name.endswith("IF_FALSE"):
            return place + 1
        return self.successors(place)[-1] if name.endswith("IF_TRUE") else place

    def loop_targets(self, place: int) -> list[str]:
        """The variables of the `for` loops around this place."""
        names = []
        for start, loop in enumerate(self.instructions[:place]):
            if loop.opname == "FOR_ITER" and self.place[loop.argval] > place:
                for each in self.instructions[start + 1 : place]:
                    if not each.opname.startswith(("STORE", "UNPACK", "EXTENDED_ARG")):
                        break
                    names += [name for stores, name in _uses(self.code, each) if stores]
        return names


_graph_of = functools.cache(_Graph)


def is_in_for_statement(code: CodeType, offset: int) -> bool:
    graph = _graph_of(code)
    return graph.instructions[graph.skip(graph.at(offset))].opname == "FOR_ITER"


@functools.cache
def loop_targets(code: CodeType, offset: int) -> list[str]:
    graph = _graph_of(code)
    return graph.loop_targets(graph.at(offset))


@functools.cache
def count_yields(code: CodeType) -> int:
    return sum(each.opname in ("YIELD_VALUE", "YIELD_FROM") for each in _graph_of(code).instructions)


@functools.cache
def analyse(code: CodeType, offset: int | None = None, at_boundary: bool = False, loops_run: bool = False) -> Flow:
    """Follows the code from `offset`, or from its beginning.

    With `at_boundary`, the offset is where the training loop asks whether to go on, and the answer is yes. With
    `loops_run`, each `for` loop is taken to have at least one iteration.
    """
    graph = _graph_of(code)
    origin = 0 if offset is None else graph.at(offset)
    # A handler around the whole loop sees only what some iteration left.
    outer_handler = None if offset is None else graph.handlers.get(origin)
    start = graph.into_iteration(origin) if at_boundary else origin
    reads = dict.fromkeys(graph.loop_targets(origin) if at_boundary else (), frozenset[str]())
    assigned: set[str] = set()
    certain = {start: frozenset[str]()}
    waiting = [start]
    while waiting:
        place = waiting.pop()
        before = after = certain[place]
        for stores, name in _uses(code, graph.instructions[place]):
            if stores:
                assigned.add(name)
                after |= {name}
            else:
                reads[name] = reads.get(name, after) & after
        edges = [(each, after) for each in reversed(graph.successors(place))]
        if loops_run and graph.instructions[place].opname == "GET_ITER":
            loop = graph.skip(place + 1)
            edges = [(loop + 1, after)] if graph.instructions[loop].opname == "FOR_ITER" else edges
        if graph.handlers.get(place, outer_handler) != outer_handler:
            edges.insert(0, (graph.handlers[place], before))
        for target, known in edges:
            if target not in certain or not certain[target] <= known:
                certain[target] = certain.get(target, known) & known
                waiting.append(target)
    return Flow(reads, frozenset(assigned))
