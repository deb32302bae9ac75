"""Puts each constant's value where it is used, and each function's own name for its aliases."""

import ast
from collections import Counter
from collections.abc import Collection
from typing import Any

from gbsnake.builder.constants.arithmetic import Arithmetic
from gbsnake.builder.constants.entries import entry, split_tables
from gbsnake.builder.constants.prune import Pruner, is_harmless
from gbsnake.builder.constants.tables import Tables, is_literal
from gbsnake.builder.ir import tree
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.tree import LOAD, Modules, load
from gbsnake.console_names import is_certain, number


def fold_constants(modules: Modules, kept: frozenset[str]) -> Facts:
    """Returns the facts of what is left."""
    tables, pruner = Tables(modules), Pruner(modules, kept)
    while True:
        facts = Facts(modules)
        folder = _Folder(modules, facts, kept, tables)
        folder.rewrite(modules)
        has_dropped = pruner.drop_unread(facts.unsure)
        if not (has_dropped or folder.has_changed or split_tables(modules, facts, kept)):
            return facts


def decide_imports(modules: Modules, facts: Facts) -> bool:
    """Folds the test of each `if features.DUEL: import rival`. Says whether it got any further."""
    choices = [
        statement
        for statement in facts.straight
        if isinstance(statement, ast.If)
        and any(name.endswith(LOAD) for name in tree.read(tree.walk_scope(statement)))
    ]
    nodes = tree.walk(modules.values()) if choices else []
    if not choices or "setattr" in tree.read(nodes):
        return False
    # It is not yet known which modules are passed around, and have these set from outside.
    stored = {n.attr for n in nodes if isinstance(n, ast.Attribute) and not tree.is_read(n)}
    changing = {name for name in facts.bindings if tree.spelling(name) in stored}
    folder = _Folder(modules, facts, changing, Tables(modules))
    for choice in choices:
        choice.test = folder.visit(choice.test)
    if folder.has_changed:
        Arithmetic().rewrite(modules)
    return folder.has_changed


class _Folder(Arithmetic):
    def __init__(
        self, modules: Modules, facts: Facts, kept: Collection[str], tables: Tables
    ) -> None:
        self.facts, self._kept, self._tables = facts, kept, tables
        self._reads = Counter(tree.read(tree.walk(modules.values())))
        self.has_changed = False

    def visit(self, node: ast.AST) -> Any:
        result = super().visit(node)
        if result is not node:
            self.has_changed = True
        return result

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id.startswith("~") and (known := number(node.id[1:])) is not None:
            return ast.Constant(known)
        value = self.facts.value(node.id) if tree.is_read(node) else None
        if value is None or node.id in self._kept:
            return node
        if isinstance(value, ast.Name):
            if value.id == "~sys.modules":
                _refuse_sys_modules(node)
            is_same = value.id.startswith("~") or self.facts.is_fixed(value.id)
            return load(value.id) if is_same else node
        if not isinstance(value, ast.Constant) or isinstance(value.value, float):
            return node
        is_cheap = self._reads[node.id] == 1 or not tree.is_on_heap(value)
        return ast.Constant(value.value) if is_cheap else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        owner = tree.name_in(node.value) or ""
        member = f"{owner}.{node.attr}"
        if member == "~sys.modules":
            _refuse_sys_modules(node)
        # A program can change `builtins`; the console's other modules are in flash.
        if owner.startswith("~") and owner != "~builtins" and is_certain(member[1:]):
            return load(member) if tree.is_read(node) else node
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        if node in self.facts.straight and not is_literal(node.value):
            is_unpacked = isinstance(node.targets[0], ast.Tuple) and not node.targets[1:]
            value = tree.call("tuple", node.value) if is_unpacked else node.value
            if table := self._tables.compute(value, node, self.facts):
                node.value, self.has_changed = table, True
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if is_literal(node.value):
                if len(targets) == len(values) and len(tree.names(targets)) == len(targets):
                    return list(map(tree.assign, targets, values))
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        """As in `("PLAY", "JOUER")[LANGUAGE]`."""
        self.generic_visit(node)
        chosen = entry(node.value, node.slice) if tree.is_read(node) else None
        return chosen if chosen and is_harmless(node.value, self.facts.unsure) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        """A function whose feature is switched off may be left with only a constant to return."""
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


def _refuse_sys_modules(node: ast.expr) -> None:
    why = "the build joins all modules into one, so sys.modules does not list them"
    tree.refuse(node, f"{why}; take this line out")
