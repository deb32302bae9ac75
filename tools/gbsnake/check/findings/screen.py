"""Warns of what keeps a game from the screen: no begin(), no frame, or an image that is freed."""

import ast
import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gbsnake.builder.ir.arithmetic import LEAVES_BLOCK
from gbsnake.builder.ir.tree import has, is_generator, walk_scope
from gbsnake.check.findings.program import MAIN, Gravity, Program, Remark
from gbsnake.check.findings.reach import RUNS_TEXT, Reach
from gbsnake.payload.mentions import word_in
from host_shim.language.flow import can_break
from host_shim.language.scopes import is_read
from host_shim.specs import STACK_TO_SEND
from host_shim.translation import _

API = "gamebuino_meta"
BEGIN = f"{API}.begin"
NAMES = set(STACK_TO_SEND)
SENDERS = {f"{API}.{name}" for name in NAMES} - {BEGIN}  # each shows a frame
RUN_NOTHING_YET = (ast.Name, ast.Constant, ast.Lambda, ast.GeneratorExp)
# How many of a node's first parts run once, and for certain, such as the test of an `if`.
OPENING_PARTS = {ast.If: 1, ast.IfExp: 1, ast.BoolOp: 1, ast.While: 1, ast.For: 2}


class _Way(NamedTuple):
    """The way by which the program comes to a line."""

    file: str  # the one whose top level leads to it
    loops: tuple[ast.While | ast.For, ...] = ()  # that it is in, the innermost last
    is_certain: bool = True  # whether no condition stands in the way
    is_every_turn: bool = True  # the same, since the innermost loop began

    def perhaps(self) -> "_Way":
        return self._replace(is_certain=False, is_every_turn=False)


_Calls = dict[ast.Call, _Way]  # of begin() or of SENDERS, in the order in which they run


def freed_images(program: Program) -> Iterator[Remark]:
    """Find each drawImage() that is given an image which the program means to keep."""
    for node, file in program.file_of.items():
        match node:
            case ast.Call(ast.Attribute(attr="drawImage"), [_x, _y, image]):
                if not isinstance(image, ast.Call):
                    message = _(
                        "the console throws an image away once it has drawn it; give it a copy "
                        "each time, as in drawImage(x, y, bytearray(IMAGE))"
                    )
                    yield Remark(file, node.lineno, message)


def trouble_starting(program: Program, reach: Reach) -> Iterator[Remark]:
    """Find a game that never shows a frame, or whose begin() is missing or in the wrong place."""
    # Calls may be hidden in an .mpy, in exec(), or behind getattr(gamebuino_meta, "begin").
    is_by_text = reach.words & RUNS_TEXT or ("getattr" in reach.words and reach.texts & NAMES)
    is_hidden = is_by_text or not reach.files <= program.trees.keys()
    main = program.trees.get(MAIN)
    if not (main and main.body) or is_hidden or API not in reach.words:
        return
    calls = dict(_calls_in_order(program, reach))
    begins = {call: way for call, way in calls.items() if program.meaning(call.func) == BEGIN}
    frames = [way for call, way in calls.items() if call not in begins]
    mentions = _uses(program, reach, {BEGIN})
    if not _uses(program, reach, SENDERS):
        yield Remark(MAIN, main.body[-1].lineno, no_frame())
    elif not mentions:
        yield _begin_is_missing(program, frames[0].file if frames else MAIN)
    elif begins:
        # A begin() that could not be followed may come first.
        called = {node.func for node in reach.nodes if isinstance(node, ast.Call)}
        is_each_known = mentions & called <= {call.func for call in begins}
        before = itertools.takewhile(lambda call: call not in begins, calls)
        is_late = is_each_known and any(calls[call].is_certain for call in before)
        yield from _begin_is_misplaced(program, begins, frames, is_late)


def no_frame() -> str:
    """Return the warning for a game that shows no frame."""
    return _(
        "the game never shows a frame, so the screen stays as it is; it needs a loop that runs, "
        "such as `while True:` with waitForUpdate() inside"
    )


def _begin_is_missing(program: Program, file: str) -> Remark:
    """Point at the first line below the imports. The screen's memory must be taken early."""
    body = program.trees[file].body
    place = next((each for each in body if not _is_heading(each)), body[-1])
    message = _(
        "firmware 0.0.2 crashes unless begin() is called once, before the first frame; add two "
        "lines above this one: `from gamebuino_meta import begin` and then `begin()`"
    )
    line = min(node.lineno for node in [place, *getattr(place, "decorator_list", [])])
    return Remark(file, line, message, Gravity.FAILS_ON_0_0_2)


def _begin_is_misplaced(
    program: Program, begins: _Calls, frames: list[_Way], is_late: bool
) -> Iterator[Remark]:
    for begin, way in begins.items():
        file, line = program.file_of[begin], begin.lineno
        loop = way.loops[-1] if way.loops else None
        inside = [frame for frame in frames if loop in frame.loops]
        is_tried_once = loop and can_break(loop.body) and not inside
        if loop and (is_late or way.is_every_turn) and not is_tried_once:
            message = _(
                "begin() is inside a loop, where it breaks the game on firmware 0.0.2; "
                "move begin() above the loop, with no spaces in front, just below the imports"
            )
            # Once in each round of a game, it only shows the logo again.
            is_fatal = is_late or any(frame.loops == way.loops for frame in inside)
            gravity = Gravity.FAILS_ON_0_0_2 if is_fatal else Gravity.WARNING
            yield Remark(file, line, message, gravity)
        elif is_late:
            message = _(
                "firmware 0.0.2 crashes, because a frame is shown before this begin(); "
                "move begin() up, with no spaces in front, to just below the imports"
            )
            yield Remark(file, line, message, Gravity.FAILS_ON_0_0_2)


def _uses(program: Program, reach: Reach, functions: set[str]) -> set[ast.AST]:
    """Return the names by which code that can run calls one of these functions, or hands it on.

    boot.py does not count, since Python starts afresh after it.
    """
    idle = {node.value for node in reach.nodes if isinstance(node, ast.Expr)}
    last_words = {function.rpartition(".")[2] for function in functions}
    found = set()
    for node in filter(is_read, reach.nodes - idle - set(program.nodes.get("boot.py", []))):
        if isinstance(node, ast.Name) or word_in(node) in last_words:
            meanings = [program.meaning(node)]
            if meanings == [None] and isinstance(node, ast.Name):
                meanings += program.types[program.file_of[node]].values(node, node.id)
            # What cannot be followed, such as self.console.begin, is taken at its word.
            if functions.intersection(meanings) or (
                None in meanings and word_in(node) in last_words
            ):
                found.add(node)
    return found


def _calls_in_order(program: Program, reach: Reach) -> Iterator[tuple[ast.Call, _Way]]:
    """Follow code.py from the top, into its imports and into the functions that it calls."""
    entered: set[ast.AST] = set()

    def follow(parts: Iterable[ast.AST], way: _Way) -> Iterator[tuple[ast.Call, _Way]]:
        for node in parts:
            if node in entered or isinstance(node, RUN_NOTHING_YET):
                continue
            entered.add(node)
            for imported in program.imported_by(node):
                yield from follow([program.trees[imported]], way._replace(file=imported))
            inner = reach.branches.parts(node)
            first = OPENING_PARTS.get(type(node), 0)
            yield from follow(inner[:first], way)
            yield from follow(inner[first:], _way_into(node, way, reach))
            if isinstance(node, ast.Call):
                called = program.meaning(node.func)
                if called == BEGIN or called in SENDERS:
                    yield node, way
                yield from follow(reach.branches.reached(_body_of(called)), way)
            elif isinstance(node, ast.If) and has(walk_scope(inner), LEAVES_BLOCK):
                way = way.perhaps()

    return follow([program.trees[MAIN]], _Way(MAIN))


def _way_into(node: ast.AST, way: _Way, reach: Reach) -> _Way:
    """Return the way to the inside of a node, given the way to that node."""
    match node:
        case ast.While() | ast.For():
            is_entered = isinstance(node, ast.While) or bool(reach.branches.truth(node.iter))
            return _Way(way.file, (*way.loops, node), way.is_certain and is_entered)
        case ast.If(test) | ast.IfExp(test) if reach.branches.truth(test) is None:
            return way.perhaps()
        case ast.BoolOp() | ast.ExceptHandler():
            return way.perhaps()
    return way


def _body_of(called: object) -> list[ast.stmt]:
    """Return the statements that run when this function or class is called. A generator waits."""
    if isinstance(called, ast.ClassDef):
        called = next((m for m in called.body if getattr(m, "name", "") == "__init__"), None)
    if isinstance(called, ast.FunctionDef) and not is_generator(called):
        return called.body
    return []


def _is_heading(statement: ast.stmt) -> bool:
    """Whether this is an import or a docstring."""
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return True
    return False
