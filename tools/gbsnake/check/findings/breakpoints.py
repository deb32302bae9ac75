"""Finds the stops for a debugger that were left in. The console has none, and would crash."""

import ast

from gbsnake.check.findings.missing_names import DEBUGGERS, caught_by, is_switched_off
from host_shim.language.constants import Constants
from host_shim.language.scopes import Scopes

LEFT_IN = "{}() was left in, and the console has no debugger; remove it"


def stops_left_in(tree: ast.Module) -> list[tuple[int, str]]:
    """The line and the reason of each, but for those that the program keeps from the console."""
    words = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree)}
    if not words & {"breakpoint", "set_trace"}:
        return []
    scopes, constants = Scopes(tree), Constants(tree)
    debuggers = _debuggers_names(tree)
    found, pending = [], list[ast.AST]([tree])
    for node in pending:
        parts = list(ast.iter_child_nodes(node))
        match node:
            case ast.If(test, _, orelse) if is_switched_off(test, constants) or _is_a_guard(test):
                parts = [*orelse]
            case ast.Try(body) if caught_by(node) & {"NameError", "ImportError"}:
                parts = [part for part in parts if part not in body]
            case ast.Name("breakpoint", ast.Load()) if not scopes.owner(node, "breakpoint"):
                found.append((node.lineno, LEFT_IN.format("breakpoint")))
            case ast.Call(
                ast.Name("set_trace" as name) | ast.Attribute(ast.Name(name), "set_trace")
            ):
                if name in debuggers:
                    found.append((node.lineno, LEFT_IN.format(ast.unparse(node.func))))
        pending += parts
    return found


def _is_a_guard(test: ast.expr) -> bool:
    """As in `if hasattr(builtins, "breakpoint")`."""
    return "'breakpoint'" in ast.unparse(test)


def _debuggers_names(tree: ast.Module) -> set[str]:
    """What the file calls pdb, ipdb and the like, or their set_trace()."""
    names = {"pdb"}
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                names |= {each.asname or each.name for each in aliases if each.name in DEBUGGERS}
            case ast.ImportFrom(module, aliases) if module in DEBUGGERS:
                names |= {each.asname or each.name for each in aliases}
    return names
