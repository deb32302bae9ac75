"""Makes `body.head` one variable, so that a module needs no object.

A module that the program passes around as a value gets one, with the members that it may need.
"""

import ast
from collections.abc import Collection
from typing import Any

from gbsnake.builder.constants.folding import decide_imports
from gbsnake.builder.ir import tree
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.tree import MAIN, Modules, assign, load
from gbsnake.builder.link.imports import IF_MISSING, words
from gbsnake.console_names import is_certain, members

MODULE_CLASS = MAIN + ":module'"
LOOK_UP_BY_TEXT = {"getattr", "setattr", "hasattr", "dir"}


def dissolve_modules(modules: Modules, submodules: Collection[str]) -> None:
    resolver = _Resolver(modules, submodules)
    while resolver.resolve_more():
        pass
    facts, borrowed = resolver.facts, set[str]()
    # Each of these may leave more names in doubt.
    while _fall_back_on_builtins(modules, facts, borrowed) or _guard_copies(
        modules, facts, borrowed
    ):
        facts = Facts(modules)
    _Objects(modules, resolver, facts).make()


class _Resolver(tree.Rewriter):
    def __init__(self, modules: Modules, submodules: Collection[str]) -> None:
        self.modules, self.submodules = modules, submodules
        self.aliases: dict[str, str] = {}  # a variable that is only ever one module
        self.from_outside: set[str] = set()

    def resolve_more(self) -> bool:
        self.rewrite(self.modules)
        self.facts = facts = Facts(self.modules)
        known = len(self.aliases)
        for name, assignments in facts.assignments.items():
            value, *others = {tree.name_in(each.value) or "" for each in assignments}
            is_only_that = not others and len(assignments) == len(facts.bindings[name])
            is_sure = name not in facts.unsure and not name.startswith(".")
            if tree.is_module(value) and is_only_that and is_sure:
                self.aliases[name] = value
        return len(self.aliases) > known or decide_imports(self.modules, facts)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return (
            load(self.aliases[node.id]) if node.id in self.aliases and tree.is_read(node) else node
        )

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        owner = tree.name_in(node.value) or ""
        if not tree.is_module(owner):
            return node
        submodule, name = f"{owner[:-1]}.{node.attr}", owner + node.attr
        if not tree.is_read(node) and (name in self.aliases or submodule in self.submodules):
            tree.refuse(node, f"{node.attr} is a module there; keep your value under another name")
        if submodule in self.submodules:
            return load(submodule + ":")
        if node.attr == "__name__" and tree.is_read(node):
            return ast.Constant(owner[:-1])
        self.from_outside.add(name)
        return self.visit_Name(ast.Name(name, node.ctx))


def _fall_back_on_builtins(modules: Modules, facts: Facts, done: set[str]) -> bool:
    """Until a module has given `max` a value of its own, the name means the builtin.

    Adds each such name to `done`, and says whether it found one."""
    doubtful = filter(tree.is_global, facts.unsure.intersection(facts.bindings).difference(done))
    borrowed = {name for name in doubtful if tree.spelling(name) in members("builtins")}
    done |= borrowed
    for name in sorted(borrowed):
        module, _, word = name.partition(":")
        for site in facts.bindings[name]:
            if isinstance(getattr(site, "ctx", None), ast.Del):
                tree.refuse(site, f"{word} is also a builtin; give yours another name")
        start: ast.stmt = assign(name, load(word))
        if not is_certain("builtins." + word):
            start = tree.attempt(start, ["NameError"], [])
        modules[module].body.insert(0, start)
    return bool(borrowed)


def _guard_copies(modules: Modules, facts: Facts, borrowed: Collection[str]) -> bool:
    """`from m import x` is an ImportError if m has no x yet, and `import *` passes it over."""
    guarded = []

    class Guard(tree.Rewriter):
        def visit_Assign(self, node: ast.Assign) -> ast.stmt:
            source, if_missing = tree.name_in(node.value) or "", vars(node).get(IF_MISSING)
            if if_missing is not None and source in facts.unsure:
                guard: ast.stmt = tree.attempt(node, ["NameError", "AttributeError"], if_missing)
            elif if_missing == [] and source in borrowed:
                is_own = ast.Compare(load(source), [ast.IsNot()], [load(tree.spelling(source))])
                guard = ast.If(is_own, [node], [])
            else:
                return node
            del vars(node)[IF_MISSING]
            guarded.append(node)
            return guard

    Guard().rewrite(modules)
    return bool(guarded)


class _Objects(tree.Rewriter):
    """A member that never changes is copied onto the object. One that may change lives there."""

    def __init__(self, modules: Modules, resolver: _Resolver, facts: Facts) -> None:
        self._modules, self._resolver, self._facts = modules, resolver, facts
        self._nodes = list(tree.walk(modules.values()))
        attributes = [node for node in self._nodes if isinstance(node, ast.Attribute)]
        by_text = LOOK_UP_BY_TEXT.intersection(tree.names(self._nodes))
        self._asked = {node.attr for node in attributes}
        if by_text:
            self._asked |= words(self._nodes) | set(map(tree.spelling, self._facts.bindings))
        stored = {node.attr for node in attributes if not tree.is_read(node)}
        self._stored = self._asked if "setattr" in by_text else stored
        self._copied: set[str] = set()
        self._moved: set[str] = set()

    def make(self) -> None:
        aliases, assignments = self._resolver.aliases, self._facts.assignments
        naming = [each for name in aliases for each in assignments[name] if not each.targets[1:]]
        ignored = {each.value for each in naming}
        read = tree.read(node for node in self._nodes if node not in ignored)
        values = list(dict.fromkeys(filter(tree.is_module, read)))
        for value in values:
            values += [inner for inner in self._expose(value) if inner not in values]
        self._move_what_may_be_missing()
        exposed = self._copied | self._moved
        for module in self._modules.values():
            needless = (each for each in naming if tree.name_in(each.targets[0]) not in exposed)
            module.body = tree.without(module.body, needless)
        self.rewrite(self._modules)
        self._create(sorted({*values, *(name.partition(":")[0] + ":" for name in self._moved)}))

    def _move_what_may_be_missing(self) -> None:
        """Reading what a module lacks has to be an AttributeError, if the program could tell."""
        facts, caught = self._facts, self._caught()
        for name in self._resolver.from_outside & facts.unsure:
            if name not in facts.bindings or "AttributeError" in caught:
                self._moved.add(name)
        doubtful = self._moved & facts.unsure & set(facts.bindings)
        if doubtful and "NameError" in caught:
            name = min(doubtful)
            why = f"the build cannot tell when {tree.spelling(name)} has a value"
            tree.refuse(facts.bindings[name][0], f"{why}; give it one at the top of its file")

    def _caught(self) -> list[str]:
        """The errors that the program's own handlers catch. The linker's have no line number."""
        handlers = (node for node in self._nodes if isinstance(node, ast.ExceptHandler))
        return tree.names(tree.walk(h.type for h in handlers if h.type and hasattr(h, "lineno")))

    def _expose(self, module: str) -> list[str]:
        """Returns the other modules that can be reached through this one."""
        inner = []
        for word in sorted(self._asked):
            name, submodule = module + word, f"{module[:-1]}.{word}"
            if submodule in self._resolver.submodules:
                inner.append(submodule + ":")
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
                start.append(assign(_on_object(module + "__name__"), ast.Constant(module[:-1])))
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
        name = "" if tree.is_read(binder) else tree.name_in(binder) or ""
        if name in self._moved:
            setattr(binder, tree.NAME_FIELDS[type(binder)], name + "'")
            return [assign(_on_object(name), load(name + "'"))]
        return [assign(_on_object(name), load(name))] if name in self._copied else []


def _on_object(name: str, context: ast.expr_context | None = None) -> ast.Attribute:
    module, _, word = name.partition(":")
    return ast.Attribute(load(module + ":"), word, context or ast.Store())
