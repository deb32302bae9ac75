"""Warns of what keeps a game from the screen: no begin(), no frame, or an image that is freed."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from gbsnake.check.findings.program import MAIN, Gravity, Program, Remark
from gbsnake.check.findings.reach import RUNS_TEXT, Reach
from gbsnake.payload.mentions import word_in
from host_shim.specs import STACK_TO_SEND
from host_shim.translation import _

API = "gamebuino_meta"
BEGIN = f"{API}.begin"
NAMES = set(STACK_TO_SEND)
SENDERS = {f"{API}.{name}" for name in NAMES} - {BEGIN}  # each shows a frame


class _Call(NamedTuple):
    """A call of begin() or of one of SENDERS, and the way by which the program comes to it."""

    node: ast.Call
    file: str  # the one whose top level leads to it
    loop: ast.AST | None  # the innermost loop that it is in
    is_under_if: bool  # since that loop began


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
    calls = list(_calls_in_order(program, reach))
    begins = [call for call in calls if program.meaning(call.node.func) == BEGIN]
    frames = [call for call in calls if call not in begins]
    if not _uses(program, reach, SENDERS):
        yield Remark(MAIN, main.body[-1].lineno, no_frame())
    elif not _uses(program, reach, {BEGIN}):
        yield _begin_is_missing(program, frames[0].file if frames else MAIN)
    elif begins:
        is_late = any(not call.is_under_if for call in calls[: calls.index(begins[0])])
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
    program: Program, begins: list[_Call], frames: list[_Call], is_late: bool
) -> Iterator[Remark]:
    for begin in begins:
        file, line = program.file_of[begin.node], begin.node.lineno
        if begin.loop and (is_late or not begin.is_under_if):
            message = _(
                "begin() is inside a loop, where it breaks the game on firmware 0.0.2; "
                "move begin() above the loop, with no spaces in front, just below the imports"
            )
            # Once in each round of a game, it only shows the logo again.
            is_fatal = is_late or any(frame.loop is begin.loop for frame in frames)
            gravity = Gravity.FAILS_ON_0_0_2 if is_fatal else Gravity.WARNING
            yield Remark(file, line, message, gravity)
        elif is_late:
            message = _(
                "firmware 0.0.2 crashes, because a frame is shown before this begin(); "
                "move begin() up, with no spaces in front, to just below the imports"
            )
            yield Remark(file, line, message, Gravity.FAILS_ON_0_0_2)


def _uses(program: Program, reach: Reach, functions: set[str]) -> bool:
    """Whether code that can run calls one of the console's functions, or hands it on.

    boot.py does not count, since Python starts afresh after it.
    """
    idle = {node.value for node in reach.nodes if isinstance(node, ast.Expr)}
    last_words = {function.rpartition(".")[2] for function in functions}
    for node in reach.nodes - idle - set(program.nodes.get("boot.py", [])):
        if isinstance(node, ast.Name) or word_in(node) in last_words:
            meaning = program.meaning(node)
            # What cannot be followed, such as self.console.begin, is taken at its word.
            if meaning in functions or (meaning is None and word_in(node) in last_words):
                return True
    return False


def _calls_in_order(program: Program, reach: Reach) -> Iterator[_Call]:
    """Follow code.py from the top, into its imports and into the functions that it calls."""
    entered: set[ast.AST] = set()

    def follow(node: ast.AST, file: str, loop: ast.AST | None, is_if: bool) -> Iterator[_Call]:
        if node in entered or isinstance(node, ast.Name | ast.Constant):
            return
        entered.add(node)
        for imported in program.imported_by(node):
            yield from follow(program.trees[imported], imported, loop, is_if)
        if isinstance(node, ast.While | ast.For):
            loop, is_if = node, False
        is_if = is_if or (isinstance(node, ast.If) and reach.branches.truth(node.test) is None)
        for part in [] if isinstance(node, ast.Lambda) else reach.branches.parts(node):
            yield from follow(part, file, loop, is_if)
        if isinstance(node, ast.Call):
            called = program.meaning(node.func)
            if called == BEGIN or called in SENDERS:
                yield _Call(node, file, loop, is_if)
            for statement in reach.branches.reached(_body_of(program, node, called)):
                yield from follow(statement, file, loop, is_if)

    return follow(program.trees[MAIN], MAIN, None, False)


def _body_of(program: Program, call: ast.Call, called: object) -> list[ast.stmt]:
    """Return the statements that a call runs, if only one function of the program can be meant."""
    if isinstance(called, ast.ClassDef):
        found = [each for each in called.body if getattr(each, "name", "") == "__init__"]
    elif called is None and isinstance(call.func, ast.Attribute):
        classes = (node for node in program.file_of if isinstance(node, ast.ClassDef))
        found = [
            m for each in classes for m in each.body if getattr(m, "name", "") == call.func.attr
        ]
    else:
        return called.body if isinstance(called, ast.FunctionDef) else []
    return found[0].body if len(found) == 1 and isinstance(found[0], ast.FunctionDef) else []


def _is_heading(statement: ast.stmt) -> bool:
    """Whether this is an import or a docstring."""
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return True
    return False
