"""Warns of a function that is named without its brackets, where a call was meant."""

import ast
from collections.abc import Iterator

from gbsnake import console_names
from gbsnake.check.findings.program import Program, Remark
from gbsnake.check.findings.reach import Reach
from gbsnake.payload.mentions import word_in
from host_shim.specs import BUTTONS
from host_shim.translation import _

PLAIN_TYPES = (bool, bytes, float, int, list, str, tuple)
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def missing_brackets(program: Program, reach: Reach) -> Iterator[Remark]:
    """Find each function that is tested, used as a number or alone, and each tested button."""
    # `try: reversed` only asks whether the name exists.
    probes = {n.body[0] for n in reach.nodes if isinstance(n, ast.Try) and len(n.body) == 1}
    for node in reach.nodes - probes:
        for part, message in _used_as_values(node, program):
            if _is_function(program, part):
                name = ast.unparse(part)
                yield Remark(program.file_of[part], part.lineno, message.format(name=name))
        for part, _message in _tested_in([node.test] if isinstance(node, ast.If) else []):
            if word_in(part) in BUTTONS and str(program.meaning(part)).startswith("gamebuino_meta"):
                words = _(
                    "{name} is only a button's number; to test that button, "
                    "write buttons.pressed({name})"
                ).format(name=ast.unparse(part))
                yield Remark(program.file_of[part], part.lineno, words)


def _used_as_values(node: ast.AST, program: Program) -> Iterator[tuple[ast.expr, str]]:
    """Yield the parts of a node that make no sense as functions, each with what to say then."""
    match node:
        case ast.Expr(value):
            yield value, _("{name} does nothing without brackets; to call it, write {name}()")
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test):
            yield from _tested_in([test])
        case ast.UnaryOp(ast.Not(), test):
            yield from _tested_in([test])
        case ast.comprehension(ifs=tests):
            yield from _tested_in(tests)
        case ast.BoolOp(values=tests):
            # The last may be meant as it is, as in `chosen or title_screen`.
            is_a_condition = any(isinstance(test, ast.Compare) for test in tests)
            yield from _tested_in(tests if is_a_condition else tests[:-1])
        case ast.BinOp(left, sign, right) | ast.AugAssign(left, sign, right):
            message = _("{name} is a function, not a number; to get its answer, write {name}()")
            yield left, message
            if not isinstance(sign, ast.Mod):  # "%s" takes anything
                yield right, message
        case ast.Compare(left, [sign], [right]):
            message = _("this compares the function {name}, and not its answer; write {name}()")
            for one, other in ((left, right), (right, left)):
                is_plain = program.types[program.file_of[node]].of(other) in PLAIN_TYPES
                if is_plain or isinstance(sign, ORDERINGS):
                    yield one, message


def _tested_in(tests: list[ast.expr]) -> Iterator[tuple[ast.expr, str]]:
    for test in tests:
        if isinstance(test, ast.BoolOp):
            yield from _tested_in(test.values)
        else:
            yield test, _("{name} is always true without brackets; to call it, write {name}()")


def _is_function(program: Program, node: ast.expr) -> bool:
    """Whether this name always stands for a function, of the program's or of the console's."""
    meaning = program.meaning(node) if isinstance(node, ast.Name | ast.Attribute) else None
    if isinstance(meaning, str):
        return callable(console_names.at(meaning))
    meanings = (
        program.members(node) if isinstance(node, ast.Attribute) and not meaning else [meaning]
    )
    return all(isinstance(each, ast.FunctionDef | ast.Lambda) for each in meanings)
