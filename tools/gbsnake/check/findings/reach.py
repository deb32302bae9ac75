"""Works out which code can run. A mistake in the rest stops no game, so it is only a warning."""

import ast
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from gbsnake.check.findings.program import MAIN, Program, Remark, word_in
from host_shim.language.scopes import heading, is_read
from host_shim.translation import _

COMPARISONS: dict[type, Callable[[Any, Any], object]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Is: operator.eq, ast.IsNot: operator.ne,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.BitAnd: operator.and_,
}  # fmt: skip
RUNS_TEXT = {"__import__", "eval", "exec"}
LOOKS_UP_BY_TEXT = {"getattr", "globals", "locals", *RUNS_TEXT}
WRAPS_A_METHOD = {"classmethod", "property", "setter", "staticmethod"}
JUMPS = (ast.Break, ast.Continue, ast.Raise, ast.Return)
LEAVES = (ast.Return, ast.Yield, ast.YieldFrom)  # with which a function gets back to its caller
ANY_FILE = ""


class Branches:
    """Says which parts of a statement can run, given the variables that never change."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._truths: dict[ast.AST, bool | None] = {}
        self._is_endless: dict[ast.AST, bool] = {}

    def parts(self, node: ast.AST) -> list[ast.AST]:
        """List the parts that can run when this node does. A function's body is not among them."""
        match node:
            case ast.FunctionDef():
                return [*heading(node)]
            case ast.If(test) | ast.IfExp(test) | ast.While(test) if self.truth(test) is not None:
                taken = node.body if self.truth(test) else node.orelse
                return [test, *(self.reached(taken) if isinstance(taken, list) else [taken])]
            case ast.BoolOp(sign, values):
                deciding = (
                    n for n, v in enumerate(values) if self.truth(v) is (type(sign) is ast.Or)
                )
                return [*values[: next(deciding, len(values)) + 1]]
            case ast.Name() | ast.Constant():
                return []
            case ast.expr():
                return list(ast.iter_child_nodes(node))
        skipped = {each for block in blocks_in(node) for each in block[len(self.reached(block)) :]}
        return [part for part in ast.iter_child_nodes(node) if part not in skipped]

    def reached(self, block: list[ast.stmt]) -> list[ast.stmt]:
        """Return a block's statements, up to the first that the code never gets past."""
        ends = (number for number, each in enumerate(block[:-1]) if self._ends_its_block(each))
        return block[: next(ends, len(block)) + 1]

    def truth(self, test: ast.AST) -> bool | None:
        """Return what a condition always is, or None if it can change."""
        if test not in self._truths:
            self._truths[test] = None  # for a variable that is set from itself
            self._truths[test] = self._truth(test)
        return self._truths[test]

    def _truth(self, test: ast.AST) -> bool | None:
        match self._program.meaning(test):
            case ast.UnaryOp(ast.Not(), operand):
                return None if (known := self.truth(operand)) is None else not known
            case ast.BoolOp(sign, values):
                truths, deciding = [*map(self.truth, values)], type(sign) is ast.Or
                return deciding if deciding in truths else None if None in truths else not deciding
            case ast.Compare(left, [how], [right]) | ast.BinOp(left, how, right):
                with suppress(LookupError, TypeError):
                    return bool(COMPARISONS[type(how)](self._value(left), self._value(right)))
        with suppress(LookupError):
            return bool(self._value(test))
        return None

    def is_endless(self, node: ast.AST) -> bool:
        """Whether this is a loop that no `break` leaves, or a call that is bound to enter one."""
        if node not in self._is_endless:
            self._is_endless[node] = False  # for a function that calls itself
            match node:
                case ast.While(test, body):
                    self._is_endless[node] = bool(self.truth(test)) and not _has(body, ast.Break)
                case ast.Expr(ast.Call(function)):
                    match self._program.meaning(function):
                        case ast.FunctionDef(body=body) if not _has(body, *LEAVES):
                            self._is_endless[node] = any(map(self.is_endless, body))
        return self._is_endless[node]

    def _ends_its_block(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.If) and (truth := self.truth(statement.test)) is not None:
            return any(map(self._ends_its_block, statement.body if truth else statement.orelse))
        return isinstance(statement, JUMPS) or self.is_endless(statement)

    def _value(self, node: ast.AST) -> object:
        """Return the value of a literal or a constant. Raise LookupError for anything else."""
        if isinstance(node, ast.Name) and node.id == "__name__":
            return "__main__" if self._program.file_of[node] == MAIN else "imported"
        match self._program.meaning(node):
            case ast.Constant(value) | ast.Call(ast.Name("const"), [ast.Constant(value)]):
                return value
        raise LookupError


class Reach:
    """`nodes` has all that can run once the console has started the files in `starts`.

    A function counts as soon as code that can run names it, whether or not to call it.
    """

    def __init__(self, program: Program, starts: Iterable[str], every_function: bool) -> None:
        self.branches, self.nodes, self.files = Branches(program), set[ast.AST](), set[str]()
        self.words: set[str] = set()  # the names in those nodes, alone or after a dot
        self._program = program
        self._named: set[tuple[str, str]] = set()  # each name, with the file that it is sought in
        self._texts: set[str] = set()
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
                self._texts.add(text)
            case ast.ClassDef(body=body):
                self._class_of |= dict.fromkeys(body, node)
            case ast.FunctionDef() | ast.ImportFrom():
                self._waiting.append(node)
        return [*self._start(self._program.imported_by(node)), *self.branches.parts(node)]

    def _now_wanted(self, every_function: bool) -> Iterator[ast.AST]:
        """Yield the body of each function that has been named since the last time."""
        if self.words & LOOKS_UP_BY_TEXT:
            self._named |= {(file, text) for text in self._texts for file in (ANY_FILE, MAIN)}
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
        stems = (text.partition("%")[0].partition("{")[0] for text in self._texts)
        starts = tuple(filter(None, stems))
        return [file for file in self._program.files if file.startswith(starts)]


def never_reached(program: Program, reach: Reach) -> Iterator[Remark]:
    """Warn of the first line after an endless loop or a jump, in each block that can run."""
    for block in (block for node in reach.nodes for block in blocks_in(node)):
        *_before, last = reached = reach.branches.reached(block)
        rest = [each for each in block[len(reached) :] if not _is_filler(each)]
        if last not in reach.nodes or not rest or isinstance(last, ast.If):  # an `if` is a switch
            continue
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


def blocks_in(node: ast.AST) -> list[list[ast.stmt]]:
    """List the blocks of statements that stand directly in a node, less the empty ones."""
    fields = (getattr(node, field, None) for field in ("body", "orelse", "finalbody"))
    return [block for block in fields if block and isinstance(block, list)]


def _has(block: Iterable[ast.AST], *kinds: type) -> bool:
    """Whether a block has such a node of its own: not an inner function's, or inner loop's."""
    pending = list(block)
    for node in pending:
        if isinstance(node, ast.While | ast.For) and ast.Break in kinds:
            pending += node.orelse
        elif not isinstance(node, ast.FunctionDef | ast.Lambda):
            pending += ast.iter_child_nodes(node)
    return any(isinstance(node, kinds) for node in pending)


def _is_filler(statement: ast.stmt) -> bool:
    """Whether nothing is lost if this never runs: `pass`, a bare `return` or `yield`, or a text."""
    match statement:
        case ast.Pass() | ast.Break() | ast.Return(None) | ast.Expr(ast.Constant() | ast.Yield()):
            return True
    return False
