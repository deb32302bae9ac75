"""Puts each constant's value where it is used, and each function's own name for its aliases."""

import ast
from collections.abc import Collection

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.arithmetic import Arithmetic
from gbsnake.builder.ir.effects import is_harmless, is_literal
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.tree import Modules, load
from gbsnake.console_names import is_certain, number

SYS_MODULES = naming.native("sys.modules")


def fold_constants(modules: Modules, facts: Facts, kept: Collection[str]) -> bool:
    """Fold all but the variables in `kept`, once over. Says whether anything changed."""
    return _Folder(facts, kept).rewrite(modules)


def decide_imports(modules: Modules, facts: Facts) -> bool:
    """Fold the test of each `if features.DUEL: import rival`. Says whether it got any further."""
    choices = [
        statement
        for statement in facts.straight
        if isinstance(statement, ast.If)
        and any(map(naming.is_loader, tree.read(tree.walk_scope(statement))))
    ]
    if not choices or "setattr" in facts.reads:
        return False
    # It is not yet known which modules are passed around, and have these set from outside.
    stored = {n.attr for n in facts.nodes if isinstance(n, ast.Attribute) and not tree.is_read(n)}
    changing = {name for name in facts.bindings if naming.spelling(name) in stored}
    folder = _Folder(facts, changing)
    for choice in choices:
        choice.test = folder.visit(choice.test)
    if folder.has_changed:
        Arithmetic().rewrite(modules)
    return folder.has_changed


class _Folder(Arithmetic):
    def __init__(self, facts: Facts, kept: Collection[str]) -> None:
        self.facts, self._kept = facts, kept

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if naming.is_native(node.id) and (known := number(naming.native_path(node.id))) is not None:
            return ast.Constant(known)
        value = self.facts.value(node.id) if tree.is_read(node) else None
        if value is None or node.id in self._kept:
            return node
        if isinstance(value, ast.Name):
            is_same = naming.is_native(value.id) or self.facts.is_fixed(value.id)
            return _named(value.id) if is_same else node
        if not isinstance(value, ast.Constant) or isinstance(value.value, float):
            return node
        is_cheap = self.facts.reads[node.id] == 1 or not tree.is_on_heap(value)
        return ast.Constant(value.value) if is_cheap else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        owner = tree.name_in(node.value) or ""
        member = f"{owner}.{node.attr}"
        # A program can change `builtins`; the console's other modules are in flash.
        is_in_flash = naming.native_path(owner) not in ("", "builtins")
        if is_in_flash and is_certain(naming.native_path(member)):
            return _named(member) if tree.is_read(node) else node
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt | list[ast.stmt]:
        """Split `A, B = 1, 2` into one assignment for each name."""
        self.generic_visit(node)
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if is_literal(node.value):
                if len(targets) == len(values) and len(tree.names(targets)) == len(targets):
                    return list(map(tree.assign, targets, values))
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        """Replace a call of a function that only returns a constant, as a switched-off one may."""
        self.generic_visit(node)
        name = tree.name_in(node.func) or ""
        function = self.facts.bindings[name][0] if self.facts.is_fixed(name) else None
        if not isinstance(function, ast.FunctionDef) or function.decorator_list or node.keywords:
            return node
        fits = len(node.args) == len(function.args.args) == len(tree.parameters(function))
        if fits and all(is_harmless(given, self.facts.unsure) for given in node.args):
            match function.body:
                case [] | [ast.Return(None)]:
                    return ast.Constant(None)
                case [ast.Return(ast.Constant() as result)] if not tree.is_on_heap(result):
                    return ast.Constant(result.value)
        return node


def _named(name: str) -> ast.Name:
    if name != SYS_MODULES:
        return load(name)
    why = "the build joins all modules into one, so sys.modules does not list them"
    return tree.refuse_if_kept(load(name), f"{why}; take this line out")
