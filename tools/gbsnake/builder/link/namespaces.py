"""Makes `body.head` one variable, so that a module needs no object.

A module that the program passes around as a value gets one, with the members that it may need.
"""

import ast
from collections.abc import Collection
from typing import Any

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.attributes import words
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.modules import IF_MISSING
from gbsnake.builder.ir.naming import MAIN
from gbsnake.builder.ir.tree import Modules, assign, load
from gbsnake.console_names import is_certain, members

MODULE_CLASS = naming.made_up(naming.global_in(MAIN, "module"))
LOOK_UP_BY_TEXT = {"getattr", "setattr", "hasattr", "dir"}


class Resolver(tree.Rewriter):
    """Turns `body.head` into a plain variable, wherever `body` is sure to be that module."""

    def __init__(self, submodules: Collection[str]) -> None:
        self.submodules = submodules
        self.aliases: dict[str, str] = {}  # each variable that is only ever one module
        self.from_outside: set[str] = set()  # the variables that are reached through their module

    def resolve(self, modules: Modules) -> Facts:
        """Rewrite the modules until no more aliases come to light. Returns the facts then."""
        while True:
            self.rewrite(modules)
            if not self._find_aliases(facts := Facts(modules)):
                return facts

    def _find_aliases(self, facts: Facts) -> bool:
        known = len(self.aliases)
        for name, assignments in facts.assignments.items():
            value, *others = {tree.name_in(each.value) or "" for each in assignments}
            is_only_that = not others and len(assignments) == len(facts.bindings[name])
            is_sure = name not in facts.unsure and not naming.is_member(name)
            if naming.is_module(value) and is_only_that and is_sure:
                self.aliases[name] = value
        return len(self.aliases) > known

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_alias = node.id in self.aliases and tree.is_read(node)
        return load(self.aliases[node.id]) if is_alias else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        owner = tree.name_in(node.value) or ""
        if not naming.is_module(owner):
            return node
        module = naming.module_of(owner)
        submodule, name = f"{module}.{node.attr}", naming.global_in(module, node.attr)
        if not tree.is_read(node) and (name in self.aliases or submodule in self.submodules):
            tree.refuse(node, f"{node.attr} is a module there; keep your value under another name")
        if submodule in self.submodules:
            return load(naming.module(submodule))
        if node.attr == "__name__" and tree.is_read(node):
            return ast.Constant(module)
        self.from_outside.add(name)
        return self.visit_Name(ast.Name(name, node.ctx))


def guard_unset_names(modules: Modules, facts: Facts) -> Facts:
    """Keep what happens when a module's variable has no value yet. Returns the facts then."""
    borrowed: set[str] = set()
    # Each of the two may leave more names in doubt.
    while _borrow_builtins(modules, facts, borrowed) or _guard_copies(modules, facts, borrowed):
        facts = Facts(modules)
    return facts


def _borrow_builtins(modules: Modules, facts: Facts, done: set[str]) -> bool:
    """Start a module's own `max` off as the builtin, which is what it means until it is set.

    Adds each such name to `done`, and says whether it found one."""
    doubtful = filter(naming.is_global, facts.unsure.intersection(facts.bindings).difference(done))
    borrowed = {name for name in doubtful if naming.spelling(name) in members("builtins")}
    done |= borrowed
    for name in sorted(borrowed):
        module, word = naming.module_of(name), naming.spelling(name)
        for site in facts.bindings[name]:
            if isinstance(getattr(site, "ctx", None), ast.Del):
                tree.refuse(site, f"{word} is also a builtin; give yours another name")
        start: ast.stmt = assign(name, load(word))
        if not is_certain("builtins." + word):
            start = tree.attempt(start, ["NameError"], [])
        modules[module].body.insert(0, start)
    return bool(borrowed)


def _guard_copies(modules: Modules, facts: Facts, borrowed: Collection[str]) -> bool:
    """Make `from m import x` an ImportError if m has no x yet, and have `import *` pass it over."""

    class Guard(tree.Rewriter):
        def visit_Assign(self, node: ast.Assign) -> ast.stmt:
            source, if_missing = tree.name_in(node.value) or "", vars(node).get(IF_MISSING)
            if if_missing is not None and source in facts.unsure:
                guard: ast.stmt = tree.attempt(node, ["NameError", "AttributeError"], if_missing)
            elif if_missing == [] and source in borrowed:
                is_own = ast.Compare(load(source), [ast.IsNot()], [load(naming.spelling(source))])
                guard = ast.If(is_own, [node], [])
            else:
                return node
            del vars(node)[IF_MISSING]
            return guard

    return any(map(naming.is_global, [*facts.unsure, *borrowed])) and Guard().rewrite(modules)


class ModuleObjects(tree.Rewriter):
    """Gives an object to each module that is still used as a value.

    A member that never changes is copied onto the object. One that may change lives there."""

    def __init__(self, modules: Modules, resolver: Resolver, facts: Facts) -> None:
        self._modules, self._resolver, self._facts = modules, resolver, facts
        self._nodes = facts.nodes
        attributes = [node for node in self._nodes if isinstance(node, ast.Attribute)]
        by_text = LOOK_UP_BY_TEXT.intersection(tree.names(self._nodes))
        self._asked = {node.attr for node in attributes}
        if by_text:
            self._asked |= words(self._nodes) | set(map(naming.spelling, self._facts.bindings))
        stored = {node.attr for node in attributes if not tree.is_read(node)}
        self._stored = self._asked if "setattr" in by_text else stored
        self._copied: set[str] = set()
        self._moved: set[str] = set()

    def make(self) -> None:
        aliases, assignments = self._resolver.aliases, self._facts.assignments
        copies = [each for name in aliases for each in assignments[name] if not each.targets[1:]]
        ignored = {each.value for each in copies}
        read = tree.read(node for node in self._nodes if node not in ignored)
        values = list(dict.fromkeys(filter(naming.is_module, read)))
        for value in values:
            values += [inner for inner in self._expose(value) if inner not in values]
        self._move_what_may_be_missing()
        exposed = self._copied | self._moved
        needless = {each for each in copies if tree.name_in(each.targets[0]) not in exposed}
        for module in self._modules.values():
            tree.remove(module.body, needless)
        if exposed:
            self.rewrite(self._modules)
        self._create(sorted({*values, *map(_owner, self._moved)}))

    def _move_what_may_be_missing(self) -> None:
        """Move what a module may lack to its object, if the AttributeError could be noticed."""
        facts, caught = self._facts, self._caught()
        for name in self._resolver.from_outside & facts.unsure:
            if name not in facts.bindings or "AttributeError" in caught:
                self._moved.add(name)
        doubtful = self._moved & facts.unsure & set(facts.bindings)
        if doubtful and "NameError" in caught:
            name = min(doubtful)
            why = f"the build cannot tell when {naming.spelling(name)} has a value"
            tree.refuse(facts.bindings[name][0], f"{why}; give it one at the top of its file")

    def _caught(self) -> list[str]:
        """List the errors that the source catches. A pass's own handlers have no line number."""
        handlers = (node for node in self._nodes if isinstance(node, ast.ExceptHandler))
        return tree.names(tree.walk(h.type for h in handlers if h.type and hasattr(h, "lineno")))

    def _expose(self, module: str) -> list[str]:
        """Choose what a module's object gets. Returns the other modules that are among that."""
        inner, path = [], naming.module_of(module)
        for word in sorted(self._asked):
            name, submodule = naming.global_in(path, word), f"{path}.{word}"
            if submodule in self._resolver.submodules:
                inner.append(naming.module(submodule))
                self._modules[submodule].body.append(assign(_on_object(name), load(inner[-1])))
            elif name in self._facts.bindings:
                inner += filter(None, [self._resolver.aliases.get(name)])
                is_fixed = self._facts.is_fixed(name) and word not in self._stored
                (self._copied if is_fixed else self._moved).add(name)
        return inner

    def _create(self, objects: list[str]) -> None:
        start: list[Any] = ast.parse("class C: pass").body
        start[0].name, start[0].body = MODULE_CLASS, []  # dropped again if there are no objects
        for module in objects:
            start.append(assign(module, tree.call(MODULE_CLASS)))
            if "__name__" in self._asked:
                target = ast.Attribute(load(module), "__name__", ast.Store())
                start.append(assign(target, ast.Constant(naming.module_of(module))))
        self._modules[MAIN].body[:0] = start

    def visit(self, node: ast.AST) -> Any:
        name = tree.name_in(node) or ""
        if isinstance(node, ast.Name):
            return _on_object(name, node.ctx) if name in self._moved else node
        self.generic_visit(node)
        if isinstance(node, ast.ExceptHandler) and name in self._moved:
            node.body[:0] = self._store_afterwards(node)
        binders = node.names if isinstance(node, ast.Import | ast.ImportFrom) else [node]
        if isinstance(node, ast.Assign):
            binders = list(tree.walk_scope(node.targets))
        if isinstance(node, ast.stmt):
            after = [each for binder in binders for each in self._store_afterwards(binder)]
            return [node, *(tree.placed(each, tree.place_of(node)) for each in after)]
        return node

    def _store_afterwards(self, binder: ast.AST) -> list[ast.stmt]:
        """Return the statements that put on the object what this node has just defined or set."""
        name = "" if tree.is_read(binder) else tree.name_in(binder) or ""
        if name in self._moved:
            setattr(binder, tree.NAME_FIELDS[type(binder)], naming.made_up(name))
            return [assign(_on_object(name), load(naming.made_up(name)))]
        return [assign(_on_object(name), load(name))] if name in self._copied else []


def _on_object(name: str, context: ast.expr_context | None = None) -> ast.Attribute:
    return ast.Attribute(load(_owner(name)), naming.spelling(name), context or ast.Store())


def _owner(name: str) -> str:
    return naming.module(naming.module_of(name))
