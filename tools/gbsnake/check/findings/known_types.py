"""Tells the type of an expression where one file makes it plain, and what each variable holds."""

import ast
from collections import defaultdict
from collections.abc import Mapping
from types import ModuleType

from gbsnake.builder.ir.tree import walk
from host_shim.language import imports
from host_shim.language.scopes import Scope, Scopes, is_read, name_in

# What a name is set to: an expression, a def, a class, an import's dotted name, or None if unknown.
Value = ast.AST | str | None
Kind = type | ModuleType | None  # a built-in type, one of the known modules, or None if unknown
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


class KnownTypes:
    def __init__(
        self, tree: ast.Module, modules: Mapping[str, ModuleType], package: str = ""
    ) -> None:
        self.scopes, self._modules = Scopes(tree), modules
        self._known: dict[tuple[Value, ...], Kind] = {}
        self._values: dict[tuple[Scope, str], list[Value]] = defaultdict(list)
        self.given = {
            target: value for node in walk(tree) for target, value in _given_by(node, package)
        }
        for node, name in self.scopes.names.items():
            if not is_read(node):
                self.values(node, name).append(self.given.get(node))

    def values(self, node: ast.AST, name: str) -> list[Value]:
        """List every value that is ever given to the variable that `name` means at `node`."""
        return self._values[self.scopes.owner(node, name) or self.scopes.top, name]

    def of(self, node: Value) -> Kind:
        """Return the type of an expression, or the module that it is."""
        match node:
            case str(imported):
                module, *members = imported.split(".")
                found = self._modules.get(module)
                for name in members:
                    found = _inner_module(found, name)
                return found
            case ast.Constant(value):
                return type(value)
            case ast.Name(name):
                return self._of_variable(tuple(self.values(node, name)))
            case ast.Attribute(owner, name):
                return _inner_module(self.of(owner), name)
            case ast.Call(ast.Name(name) as function) if not self.values(function, name):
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


def _given_by(statement: ast.AST, package: str) -> list[tuple[ast.AST, Value]]:
    """Pair each thing that a statement sets with the value that it gets."""
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return [(statement, None if statement.decorator_list else statement)]
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            return list(zip(targets, values, strict=True))
        case ast.Assign(targets, value):
            return [(target, value) for target in targets]
        case ast.AugAssign(target, sign, value):
            return [(target, ast.BinOp(target, sign, value))]
        case ast.Import(aliases):
            return [(alias, alias.name if alias.asname else name_in(alias)) for alias in aliases]
        case ast.ImportFrom(module, aliases, level):
            module = imports.absolute(package, level, module)
            return [(alias, f"{module}.{alias.name}") for alias in aliases]
    return []


def _inner_module(owner: Kind, name: str) -> ModuleType | None:
    """Return the module of this name inside another, such as gamebuino_meta.display."""
    found = vars(owner).get(name) if isinstance(owner, ModuleType) else None
    return found if isinstance(found, ModuleType) else None
