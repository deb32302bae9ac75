"""Finds the stops for a debugger that were left in. The console has none, and would crash."""

import ast

from gbsnake.check.findings.missing_names import Mistake, caught_by, is_switched_off
from gbsnake.check.findings.program import Program
from gbsnake.check.findings.suggestions import DEBUGGERS
from host_shim.translation import _


def stops_left_in(program: Program, file: str) -> list[Mistake]:
    """List each breakpoint() and set_trace(), unless the program keeps it from the console."""
    if not program.words & {"breakpoint", "set_trace"}:
        return []
    tree, scopes = program.trees[file], program.types[file].scopes
    constants = program.constants[file]
    debuggers = _debuggers_names(tree)
    found, pending = list[ast.expr](), list[ast.AST]([tree])
    for node in pending:
        parts = list(ast.iter_child_nodes(node))
        match node:
            case ast.If(test, orelse=orelse) if is_switched_off(test, constants) or _is_guard(test):
                parts = [*orelse]
            case ast.Try(body) if caught_by(node) & {"NameError", "ImportError"}:
                parts = [part for part in parts if part not in body]
            case ast.Name("breakpoint", ast.Load()) if not scopes.owner(node, "breakpoint"):
                found.append(node)
            case ast.Call(
                ast.Name("set_trace" as name) | ast.Attribute(ast.Name(name), "set_trace")
            ):
                if name in debuggers:
                    found.append(node.func)
        pending += parts
    message = _("{name}() was left in, and the console has no debugger; remove it")
    return [(node, message.format(name=ast.unparse(node))) for node in found]


def _is_guard(test: ast.expr) -> bool:
    """Whether a test looks for the debugger, as `hasattr(builtins, "breakpoint")` does."""
    return "'breakpoint'" in ast.unparse(test)


def _debuggers_names(tree: ast.Module) -> set[str]:
    """Return the names that the file gives to pdb, ipdb and the like, or to their set_trace()."""
    names = {"pdb"}
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                names |= {each.asname or each.name for each in aliases if each.name in DEBUGGERS}
            case ast.ImportFrom(module, aliases) if module in DEBUGGERS:
                names |= {each.asname or each.name for each in aliases}
    return names
