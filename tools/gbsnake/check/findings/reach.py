"""Works out which code can run. A mistake in the rest stops no game, so it is only a warning."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from gbsnake.builder.ir.tree import blocks_in
from gbsnake.check.findings.branches import Branches
from gbsnake.check.findings.program import MAIN, Program, Remark
from gbsnake.payload.mentions import begun_by, word_in
from host_shim.language.scopes import is_read
from host_shim.translation import _

RUNS_TEXT = {"__import__", "eval", "exec"}
LOOKS_UP_BY_TEXT = {"getattr", "globals", "locals", *RUNS_TEXT}
SWITCHES = (ast.If, ast.Import, ast.ImportFrom)
WRAPS_A_METHOD = {"classmethod", "property", "setter", "staticmethod"}


class Reach:
    """Collects in `nodes` and `files` all that can run, starting from the files in `starts`.

    A function counts as soon as code that can run names it, whether or not to call it.
    """

    def __init__(self, program: Program, starts: Iterable[str], every_function: bool) -> None:
        self.branches, self.nodes, self.files = Branches(program), set[ast.AST](), set[str]()
        self.words: set[str] = set()  # the names in those nodes, alone or after a dot
        self.texts: set[str] = set()  # the strings in them
        self._program = program
        self._named: set[object] = set()  # each def and class that those names may stand for
        self._attributes: set[str] = set()  # the names after a dot whose object is not known
        self._class_of: dict[ast.AST, ast.ClassDef] = {}
        self._waiting: list[ast.FunctionDef] = []
        self._lambdas: dict[ast.Lambda, str] = {}  # those that wait, each with its variable
        self._read: set[str] = set()
        pending: list[ast.AST] = [*self._start(starts)]
        while pending:
            for node in pending:
                pending += self._visit(node)
            pending = [*self._now_wanted(every_function), *self._start(self._run_by_text())]

    def _start(self, files: Iterable[str]) -> list[ast.Module]:
        new = [file for file in dict.fromkeys(files) if file not in self.files]
        self.files.update(new)
        return [self._program.trees[file] for file in new if file in self._program.trees]

    def _visit(self, node: ast.AST) -> list[ast.AST]:
        self.nodes.add(node)
        self.words.add(word_in(node))
        match node:
            case ast.Name() | ast.Attribute() if is_read(node):
                self._note_use(node)
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                self._lambdas[function] = name
            case ast.alias(name):
                self._read.add(name)
            case ast.Constant(str(text)):
                self.texts.add(text)
            case ast.ClassDef(body=body):
                self._class_of |= dict.fromkeys(body, node)
            case ast.FunctionDef():
                self._waiting.append(node)
        return [*self._start(self._program.imported_by(node)), *self.branches.parts(node)]

    def _note_use(self, node: ast.Name | ast.Attribute) -> None:
        """Note each def or class that this name may stand for."""
        program = self._program
        self._read.add(word_in(node))
        meaning = program.meaning(node)
        if isinstance(meaning, ast.FunctionDef | ast.ClassDef):
            self._named.add(meaning)
        if isinstance(node, ast.Attribute):
            owner = program.meaning(node.value)
            if not isinstance(owner, ast.Module | str):
                self._attributes.add(node.attr)
            elif isinstance(owner, ast.Module) and meaning is None:
                self._named |= program.definitions(owner, node.attr)
        elif meaning is None:
            self._named |= program.definitions(node, node.id)

    def _now_wanted(self, every_function: bool) -> Iterator[ast.AST]:
        """Yield the body of each function that has been named since the last time."""
        for node in list(self._waiting):
            if every_function or self._is_wanted(node):
                self._waiting.remove(node)
                yield from self.branches.reached(node.body)
        for function, name in list(self._lambdas.items()):
            if every_function or name in self._read or self.words & LOOKS_UP_BY_TEXT:
                del self._lambdas[function]
                yield function

    def _is_wanted(self, function: ast.FunctionDef) -> bool:
        if not WRAPS_A_METHOD.issuperset(map(word_in, function.decorator_list)):
            return True  # the decorator may call it
        if not (owner := self._class_of.get(function)):
            return self._is_named(function)
        is_called = function.name.startswith("__") or self._is_named(function)
        return is_called and (bool(owner.decorator_list) or self._is_named(owner))

    def _is_named(self, definition: ast.FunctionDef | ast.ClassDef) -> bool:
        name, program = definition.name, self._program
        is_in_a_module = program.hands_on_modules and program.file_of[definition] != MAIN
        may_follow_a_dot = is_in_a_module or definition in self._class_of
        if definition in self._named or (may_follow_a_dot and name in self._attributes):
            return True
        is_by_text = self.words & LOOKS_UP_BY_TEXT  # as in getattr(self, "do_" + state)
        return bool(is_by_text and (name in self.texts or begun_by(self.texts, [name])))

    def _run_by_text(self) -> list[str]:
        """List the files that a call such as __import__("level%d" % number) may run."""
        if not self.words & RUNS_TEXT:
            return []
        return sorted(begun_by(self.texts, self._program.files))


def never_reached(program: Program, reach: Reach) -> Iterator[Remark]:
    """Warn of the first line after an endless loop or a jump, in each block that can run."""
    for block in (block for node in reach.nodes for block in blocks_in(node)):
        reached = reach.branches.reached(block)
        last: Any = reached[-1]
        rest = [each for each in block[len(reached) :] if not _is_filler(each)]
        if last not in reach.nodes or not rest:
            continue
        if isinstance(last, SWITCHES) and not reach.branches.is_endless(last):
            continue  # a constant, or a module that the console lacks, switches the rest off
        while isinstance(last, ast.If | ast.Try):
            last = next(p for p in reach.branches.parts(last) if reach.branches.is_endless(p))
        name = _flag_set_in_vain(program, last) if isinstance(last, ast.While) else ""
        if name:
            message = _(
                "this line is never reached, because nothing changes {name}, and so the loop at "
                "line {line} never ends; a function that sets it needs `global {name}` as its "
                "first line"
            )
        elif isinstance(last, ast.While):
            message = _(
                "this line is never reached, because the loop at line {line} never ends; "
                "move it into that loop, with four more spaces in front, or above the loop"
            )
        elif isinstance(last, ast.Expr):
            message = _(
                "this line is never reached, because the call at line {line} loops for ever; "
                "move it into that loop, or above the call"
            )
        else:
            message = _(
                "this line is never reached, because line {line} always jumps away; "
                "check the spaces in front of both lines"
            )
        yield Remark(
            program.file_of[last], rest[0].lineno, message.format(line=last.lineno, name=name)
        )


def _flag_set_in_vain(program: Program, loop: ast.While) -> str:
    """Name a variable of the loop's test that a function sets without `global`, or return ""."""
    file = program.file_of[loop]
    scopes, tested = program.types[file].scopes, set(map(word_in, ast.walk(loop.test)))
    for node, name in scopes.names.items():
        is_set = name in tested and isinstance(node, ast.Name) and not is_read(node)
        if is_set and scopes.owner(loop, name) is scopes.top is not scopes.owner(node, name):
            return name
    return ""


def _is_filler(statement: ast.stmt) -> bool:
    """Whether nothing is lost if this never runs: `pass`, `yield`, a text, or `return 0`."""
    match statement:
        case ast.Pass() | ast.Break() | ast.Expr(ast.Constant() | ast.Yield()):
            return True
        case ast.Return(None | ast.Constant()):
            return True
    return False
