"""Lists the nodes of a syntax tree, in a quarter of the time that ast.walk() takes."""

import ast
from collections.abc import Iterable

from host_shim.language.scopes import SCOPES, heading

NOT_WALKED = {
    "arg", "asname", "attr", "conversion", "ctx", "id", "is_async", "level", "lineno", "module",
    "name", "op", "ops", "rest", "simple", "str", "tag", "type_comment",
}  # fmt: skip
MAY_HOLD_NONE = {"keys", "kw_defaults"}
NODE_FIELDS: dict[type, Iterable[str]] = {
    kind: [field for field in kind._fields if field not in NOT_WALKED]
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
} | dict.fromkeys([ast.Constant, ast.Global, ast.Nonlocal, ast.MatchClass, ast.MatchSingleton], ())


def walk(code: ast.AST | Iterable[ast.AST], into_scopes: bool = True) -> list[ast.AST]:
    """List the nodes as ast.walk() does, less Load, Store and the operators."""
    found = [code] if isinstance(code, ast.AST) else list(code)
    for node in found:
        if not (fields := NODE_FIELDS[type(node)]):
            continue
        if not into_scopes and type(node) in SCOPES:
            found += heading(node)
            continue
        for field in fields:
            if not (value := getattr(node, field, None)):
                continue
            if type(value) is not list:
                found.append(value)
            else:
                found += filter(None, value) if field in MAY_HOLD_NONE else value
    return found
