"""The console's call stack, which holds 10 to 21 calls, by their kind and size.

The figures are in bytes, fitted to how deep each kind of call gets on firmware 0.0.2.
"""

import ast
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import CodeType, FrameType

from host_shim.errors import StackOverflow, explained
from host_shim.language.frames import QUICK_FRAME_WORDS, working_words
from host_shim.language.scopes import is_read, name_in
from host_shim.language.walking import walk
from host_shim.specs import STACK_BYTES, STACK_TO_SEND
from host_shim.translation import _

ROOM = 3950  # for calls, in the usual stack: about 60 over the fit, so a close case runs
BEYOND_THE_LIMIT = 1024  # the firmware keeps this much more, for its own functions
CALL, GENERATOR, IMPORT = 192, 216, 470  # IMPORT is that of 0.0.5; on 0.0.2 it takes a call more
AS_METHOD, AS_CLOSURE, AS_OPERATOR, AS_CONSTRUCTOR = 40, 104, 136, 168  # on top of CALL
FRAME_HEADER = 20
USUAL_CALL = CALL + 48
DEAREST_CALL = CALL + AS_CONSTRUCTOR + 64


@dataclass(frozen=True)
class Compiled:
    code: CodeType
    costs: list[tuple[CodeType, int]]  # the stack that a call of each of its functions takes
    mentions: list[str]  # each name and attribute that it reads, as often as it does


class Stack:
    """Adds up the stack that the running calls would take on the console, and raises at its limit.

    With `as_built`, the program counts as the build leaves it: one module that starts a call deep,
    in main(). Imports then take no stack, nor does a function with one caller, which is inlined."""

    def __init__(self, loop_turn: Callable[[], bool], size: int, as_built: bool) -> None:
        self._loop_turn, self._as_built = loop_turn, as_built
        self._room = ROOM + size - STACK_BYTES - (CALL if as_built else 0)
        self._costs: dict[int, int] = {}  # by the id of a code object, which hashes slowly
        self._files: dict[int, Compiled] = {}  # kept alive, so that no id is used twice
        self._mentions: Counter[str] = Counter()
        self._safe_calls = 0  # how many more are sure to fit; counting at each call is slow

    def add(self, file: Compiled) -> None:
        """Note the costs of the functions in a file that is about to run."""
        self._files[id(file)], self._safe_calls = file, 0
        self._costs.update((id(code), cost) for code, cost in file.costs)
        if self._as_built:
            self._mentions.update(file.mentions)
            for each in self._files.values():
                top_level = set(map(id, each.code.co_consts))
                for code, cost in each.costs:
                    is_inlined = id(code) in top_level and self._mentions[code.co_name] == 1
                    self._costs[id(code)] = 0 if is_inlined or code is each.code else cost

    def enter(self) -> bool:
        """Raise RuntimeError if the call that is starting would not fit on the console's stack."""
        self._safe_calls -= 1
        if self._safe_calls > 0:
            return True
        free = self._free_below(sys._getframe(1).f_back)
        self._safe_calls = free // DEAREST_CALL
        if free <= 0:
            words = _(
                "maximum recursion depth exceeded: on the console, calls nest only about "
                "{depth} deep; write a loop, with a list of what is left to do"
            ).format(depth=self._room // USUAL_CALL)
            raise explained(RuntimeError("maximum recursion depth exceeded"), words)
        return self._loop_turn()

    def check_room_to_send(self, sender: str) -> None:
        """Raise StackOverflow where the console would overwrite the top of its heap and reset."""
        free = self._free_below(sys._getframe()) + BEYOND_THE_LIMIT
        if self._as_built:
            free -= USUAL_CALL - CALL  # the variables of main()
        if free < STACK_TO_SEND[sender]:
            raise StackOverflow(sender)

    def _free_below(self, frame: FrameType | None) -> int:
        free, costs = self._room, self._costs
        while frame:
            free -= costs.get(id(frame.f_code), 0)
            frame = frame.f_back
        return free


def mentions(tree: ast.Module) -> list[str]:
    read = filter(is_read, walk(tree))
    return [name for node in read if (name := name_in(node) or getattr(node, "attr", None))]


def needs(tree: ast.Module) -> dict[tuple[int, str], tuple[int, int]]:
    """Map each function's first line and name to its words of working space and extra bytes."""
    found = {(1, "<module>"): (working_words(tree.body), 0)}
    nodes = walk(tree)
    members = {each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body}
    for node in nodes:
        if isinstance(node, ast.Lambda):
            found[node.lineno, "<lambda>"] = working_words([node.body]), 0
        elif isinstance(node, ast.FunctionDef):
            extra = _extra_as_method(node) if node in members else 0
            line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            found[line, node.name] = working_words(node.body), extra
    return found


def costs(
    code: CodeType, known: dict[tuple[int, str], tuple[int, int]], is_main: bool
) -> Iterator[tuple[CodeType, int]]:
    """Yield this code and each function inside it, with the bytes of stack that a call takes."""
    is_module = code.co_name == "<module>"
    line = 1 if is_module else code.co_firstlineno
    words, cost = known.get((line, code.co_name), (QUICK_FRAME_WORDS, 0))
    if is_module:
        cost = 0 if is_main else IMPORT
    else:
        words += len({*code.co_varnames, *code.co_cellvars, *code.co_freevars})
        cost += CALL + (AS_CLOSURE if code.co_freevars else 0)
    if words < QUICK_FRAME_WORDS:  # one of exactly that size may have been miscounted
        cost += (FRAME_HEADER + 4 * words + 7) // 8 * 8
    yield code, GENERATOR if code.co_flags & inspect.CO_GENERATOR else cost
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from costs(inner, known, False)


def _extra_as_method(node: ast.FunctionDef) -> int:
    decorators = [ast.unparse(decorator) for decorator in node.decorator_list]
    if node.name == "__init__":
        return AS_CONSTRUCTOR
    if "property" in decorators or node.name.endswith("__"):
        return AS_OPERATOR
    return 0 if decorators else AS_METHOD
