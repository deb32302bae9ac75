"""Works out which code can run. A mistake in the rest stops no game, so it is only a warning."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from gbsnake.check.findings.branches import Branches, blocks_in
from gbsnake.check.findings.program import MAIN, Program, Remark
from gbsnake.payload.mentions import begun_by, word_in
from host_shim.language.scopes import is_read
from host_shim.translation import _

RUNS_TEXT = {"__import__", "eval", "exec"}
LOOKS_UP_BY_TEXT = {"getattr", "globals", "locals", *RUNS_TEXT}
WRAPS_A_METHOD = {"classmethod", "property", "setter", "staticmethod"}
ANY_FILE = ""


class Reach:
    """Collects in `nodes` and `files` all that can run, starting from the files in `starts`.

    A function counts as soon as code that can run names it, whether or not to call it.
    """

    def __init__(self, program: Program, starts: Iterable[str], every_function: bool) -> None:
        self.branches, self.nodes, self.files = Branches(program), set[ast.AST](), set[str]()
        self.words: set[str] = set()  # the names in those nodes, alone or after a dot
        self._program = program
        self._named: set[tuple[str, str]] = set()  # each name, with the file that it is sought in
        self.texts: set[str] = set()  # the strings in them
        self._class_of: dict[ast.AST, ast.ClassDef] = {}
        self._waiting: list[ast.FunctionDef | ast.ImportFrom] = []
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
            case ast.Name(name) if is_read(node):
                self._named.add((self._program.file_of[node], name))
            case ast.Attribute(owner, name) if not isinstance(self._program.meaning(owner), str):
                self._named.add((ANY_FILE, name))
            case ast.Constant(str(text)):
                self.texts.add(text)
            case ast.ClassDef(body=body):
                self._class_of |= dict.fromkeys(body, node)
            case ast.FunctionDef() | ast.ImportFrom():
                self._waiting.append(node)
        return [*self._start(self._program.imported_by(node)), *self.branches.parts(node)]

    def _now_wanted(self, every_function: bool) -> Iterator[ast.AST]:
        """Yield the body of each function that has been named since the last time."""
        if self.words & LOOKS_UP_BY_TEXT:
            self._named |= {(file, text) for text in self.texts for file in (ANY_FILE, MAIN)}
        for node in self._waiting:
            if isinstance(node, ast.ImportFrom):
                self._pass_names_on(node)
        for node in [each for each in self._waiting if isinstance(each, ast.FunctionDef)]:
            if every_function or self._is_wanted(node):
                self._waiting.remove(node)
                yield from self.branches.reached(node.body)

    def _pass_names_on(self, node: ast.ImportFrom) -> None:
        """Let a use of an imported name count as a use in the file that it comes from."""
        file = self._program.file_of[node]
        if not self._program.imported_by(node):
            return
        for alias in node.names:
            if alias.name == "*":
                self._named |= {(ANY_FILE, name) for where, name in self._named if where == file}
            elif self._is_named(node, alias.asname or alias.name):
                self._named.add((ANY_FILE, alias.name))

    def _is_wanted(self, function: ast.FunctionDef) -> bool:
        if not WRAPS_A_METHOD.issuperset(map(word_in, function.decorator_list)):
            return True  # the decorator may call it
        if not (owner := self._class_of.get(function)):
            return self._is_named(function, function.name)
        is_called = function.name.startswith("__") or (ANY_FILE, function.name) in self._named
        return is_called and self._is_named(owner, owner.name)

    def _is_named(self, definition: ast.AST, name: str) -> bool:
        file = self._program.file_of[definition]
        return (file, name) in self._named or (file != MAIN and (ANY_FILE, name) in self._named)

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
        if isinstance(last, ast.If) and not reach.branches.is_endless(last):
            continue  # a constant switches the rest off, on purpose
        while isinstance(last, ast.If | ast.Try):
            last = next(p for p in reach.branches.parts(last) if reach.branches.is_endless(p))
        if isinstance(last, ast.While):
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
        yield Remark(program.file_of[last], rest[0].lineno, message.format(line=last.lineno))


def _is_filler(statement: ast.stmt) -> bool:
    """Whether nothing is lost if this never runs: `pass`, a bare `return` or `yield`, or a text."""
    match statement:
        case ast.Pass() | ast.Break() | ast.Return(None) | ast.Expr(ast.Constant() | ast.Yield()):
            return True
    return False
