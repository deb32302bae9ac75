"""Tells what an expression is, where that is plain: a built-in type's value, or a module."""

import ast
from collections.abc import Mapping
from types import ModuleType

from gbsnake.check.scopes import Scopes, Value

Kind = type | ModuleType | None
DISPLAYS: dict[type, type] = {
    ast.List: list, ast.ListComp: list, ast.Tuple: tuple,
    ast.Dict: dict, ast.DictComp: dict, ast.Set: set, ast.SetComp: set,
}  # fmt: skip
RETURNED: dict[str, type] = {
    **{kind.__name__: kind for kind in (bytearray, bytes, dict, int, list, range, set, str, tuple)},
    "bin": str, "chr": str, "hex": str, "repr": str, "len": int, "ord": int, "sorted": list,
}  # fmt: skip
TEXT_TO_TEXT = {"format", "join", "lower", "lstrip", "replace", "rstrip", "strip", "upper"}
SEQUENCES = (str, bytes, bytearray, list, tuple)


class Kinds:
    def __init__(self, scopes: Scopes, modules: Mapping[str, ModuleType]) -> None:
        self._scopes, self._modules = scopes, modules
        self._known: dict[tuple[Value, ...], Kind] = {}

    def of(self, node: Value) -> Kind:
        match node:
            case str(imported):
                module, *members = imported.split(".")
                found = self._modules.get(module)
                for name in members:
                    found = _inner_module(found, name)
                return found
            case ast.Constant(value):
                return type(value)
            case ast.Name():
                return self._of_variable(tuple(self._scopes.values(node)))
            case ast.Attribute(owner, name):
                return _inner_module(self.of(owner), name)
            case ast.Call(ast.Name(name) as function) if not self._scopes.values(function):
                return RETURNED.get(name)
            case ast.Call(ast.Attribute(owner, name)) if name in TEXT_TO_TEXT:
                return str if self.of(owner) is str else None
            case ast.BinOp(whole, ast.Add() | ast.Mult() | ast.Mod()) | ast.Subscript(
                whole, ast.Slice()
            ):
                return kind if (kind := self.of(whole)) in SEQUENCES else None
        return DISPLAYS.get(type(node))

    def _of_variable(self, values: tuple[Value, ...]) -> Kind:
        if values not in self._known:
            # Suppose that it keeps its first kind, so that `text = text + "!"` can bear that out.
            self._known[values] = None
            before = dict(self._known)
            first = self._known[values] = self.of(values[0]) if values else None
            if first and any(self.of(value) is not first for value in values[1:]):
                self._known = before
        return self._known[values]


def _inner_module(owner: Kind, name: str) -> ModuleType | None:
    """As `display` is in gamebuino_meta."""
    found = vars(owner).get(name) if isinstance(owner, ModuleType) else None
    return found if isinstance(found, ModuleType) else None
