"""The console's call stack, which holds 10 to 21 calls, by their kind and size.

The figures are in bytes, fitted to how deep each kind of call gets on firmware 0.0.2.
"""

import ast
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FrameType

from host_shim.errors import explained

ROOM = 3950  # about 60 more than the fit: in doubt, a program runs
CALL, GENERATOR, IMPORT = 192, 216, 470  # an import as on 0.0.5; on 0.0.2 it takes a call more
AS_METHOD, AS_CLOSURE, AS_OPERATOR, AS_CONSTRUCTOR = 40, 104, 136, 168  # on top of CALL
FRAME_HEADER = 20
MOST_WORDS_ON_STACK = 10  # a frame of 12 goes on the heap; one of 11 may be a miscounted 12
DEAREST_CALL = CALL + AS_CONSTRUCTOR + 64
IS_GENERATOR = 0x20  # among a code object's flags


class Stack:
    def __init__(self, loop_turn: Callable[[], bool]) -> None:
        self._loop_turn = loop_turn
        self._costs: dict[int, int] = {}  # by the id of a code object, which hashes slowly
        self._kept: dict[int, CodeType] = {}  # so that no id is used twice
        self._safe_calls = 0

    def add(self, costs: list[tuple[CodeType, int]]) -> None:
        """A file is about to run."""
        self._kept.update((id(code), code) for code, _ in costs)
        self._costs.update((id(code), cost) for code, cost in costs)
        self._safe_calls = 0

    def enter(self) -> bool:
        """Each function starts with this. Counting is slow, so it waits until it could matter."""
        self._safe_calls -= 1
        if self._safe_calls > 0:
            return True
        frame: FrameType | None = sys._getframe(1).f_back
        free, costs = ROOM, self._costs
        while frame:
            free -= costs.get(id(frame.f_code), 0)
            frame = frame.f_back
        self._safe_calls = free // DEAREST_CALL
        if free <= 0:
            raise explained(
                RuntimeError("maximum recursion depth exceeded"),
                "maximum recursion depth exceeded: on the console, calls nest only about 16 deep; "
                "write a loop, with a list of what is left to do",
            )
        return self._loop_turn()


def shapes(tree: ast.Module) -> dict[tuple[int, str], tuple[int, int]]:
    """By first line and name: each function's words of working space, and its extra cost."""
    found = {(1, "<module>"): (_words(tree), 0)}
    for outer in ast.walk(tree):
        for node in ast.iter_child_nodes(outer):
            if isinstance(node, ast.Lambda):
                found[node.lineno, "<lambda>"] = _words(node.body), 0
            elif isinstance(node, ast.FunctionDef):
                extra = _as_member(node) if isinstance(outer, ast.ClassDef) else 0
                line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
                found[line, node.name] = max(map(_words, node.body)), extra
    return found


def costs(
    code: CodeType, known: dict[tuple[int, str], tuple[int, int]], is_main: bool
) -> Iterator[tuple[CodeType, int]]:
    """What a call of this code takes, and of each function within it."""
    is_module = code.co_name == "<module>"
    shape = known.get((1 if is_module else code.co_firstlineno, code.co_name))
    words, cost = shape or (MOST_WORDS_ON_STACK + 1, 0)
    if is_module:
        cost = 0 if is_main else IMPORT
    else:
        words += len({*code.co_varnames, *code.co_cellvars, *code.co_freevars})
        cost += CALL + (AS_CLOSURE if code.co_freevars else 0)
    if words <= MOST_WORDS_ON_STACK:
        cost += (FRAME_HEADER + 4 * words + 7) // 8 * 8
    yield code, GENERATOR if code.co_flags & IS_GENERATOR else cost
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from costs(inner, known, False)


def _as_member(node: ast.FunctionDef) -> int:
    decorators = [ast.unparse(decorator) for decorator in node.decorator_list]
    if node.name == "__init__":
        return AS_CONSTRUCTOR
    if "property" in decorators or node.name.endswith("__"):
        return AS_OPERATOR
    return 0 if decorators else AS_METHOD


def _words(node: ast.AST) -> int:
    """About how many values the console's bytecode holds at once to work this out."""
    parts = [part for part in ast.iter_child_nodes(node) if hasattr(part, "lineno")]
    match node:
        case ast.FunctionDef() | ast.Lambda():
            return 1
        case ast.ClassDef() | ast.Import() | ast.ImportFrom():
            return 3
        case ast.Call(function, arguments, keywords):
            held = 2 if isinstance(function, ast.Attribute) else 1
            values = [*arguments, *(part for k in keywords for part in (ast.Constant(0), k.value))]
            return max(_words(function), held + _in_turn(values))
        case ast.For(iter=ast.Call(ast.Name("range"))):
            return 2 + max(map(_words, parts))
        case ast.For() | ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return 4 + max(map(_words, parts))
        case ast.Try() | ast.With():
            return 5 + max(map(_words, parts))
        case ast.Compare(comparators=[_, _, *_]):
            return max(3, 1 + max(map(_words, parts)))
        case ast.AugAssign(ast.Subscript() | ast.Attribute() as target, _, value):
            return (3 if isinstance(target, ast.Subscript) else 2) + _words(value)
        case ast.Assign(targets, value):
            stores = [_words(target) for target in targets if not isinstance(target, ast.Name)]
            return max(_words(value), 1 + max(stores, default=0))
        case ast.AugAssign() | ast.expr() if not isinstance(node, ast.BoolOp | ast.IfExp):
            return max(1, _in_turn(parts))
    return max(map(_words, parts), default=1)


def _in_turn(parts: list[ast.AST] | list[ast.expr]) -> int:
    """Each waits on the stack while the next is worked out."""
    return max((waiting + _words(part) for waiting, part in enumerate(parts)), default=0)
