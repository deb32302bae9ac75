"""Splits the program in two: definitions, which the import makes, and main(), which does the rest.

An import packs functions, classes and strings at the top of the heap. Anything else that it made
would stay in the middle and split the 10,240 bytes that begin() needs. So main() calls begin()
first, and only then runs what the modules did at their top level.
"""

import ast
import itertools
from collections import Counter

from gbsnake.builder.ir import costs, naming, tree
from gbsnake.builder.ir.attributes import uses_own_class, words
from gbsnake.builder.ir.effects import called_by, holder, letting_go
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.modules import in_import_order
from gbsnake.builder.ir.naming import BEGIN, ENTRY
from gbsnake.builder.ir.packing import is_packable, is_too_deep
from gbsnake.builder.ir.tree import Modules, Place, assign
from gbsnake.builder.link.split_classes import Opener, adds_property, may_be_unset, split_class
from gbsnake.console_names import is_built_in

META = naming.native("gamebuino_meta")
SETUP = "<setup>"  # a function that holds one statement of a top level
# A literal is built on the stack, and main() would keep that room for ever.
LONGEST_LITERAL_IN_MAIN = 10


def take_out_definitions(modules: Modules, facts: Facts) -> list[ast.stmt]:
    """Remove and return the functions and classes that the import can make."""
    nodes = tree.walk(modules.values())
    _refuse_classes_in_loops(nodes)
    numbers = itertools.count()
    opener = Opener(lambda name: naming.local(naming.spelling(name), f"class{next(numbers)}"))
    for node in nodes:
        if isinstance(node, ast.FunctionDef) and tree.has(tree.walk_scope(node.body), ast.ClassDef):
            node.body = opener.block(node.body)
    hoister = _Hoister(facts, can_subclass=not any(map(adds_property, nodes)))
    hoister.rewrite({name: modules[name] for name in in_import_order(modules)})
    return hoister.definitions


def make_main(definitions: list[ast.stmt], body: list[ast.stmt], facts: Facts) -> ast.Module:
    """Return the program: the definitions, and after them a main() that has this body."""
    functions = (each for each in definitions if isinstance(each, ast.FunctionDef))
    moved = (f for f in functions if naming.is_loader(f.name) or naming.spelling(f.name) == SETUP)
    # Of a variable that is set both in main() and outside it, no pass can tell which comes first.
    facts.unsure |= set(tree.bound(tree.walk(moved))).intersection(tree.bound(tree.walk(body)))
    main = tree.definition(ENTRY, body, Place("code.py", 1, "<module>"))
    return ast.Module([*definitions, main], [])


def take_out_begin(modules: Modules) -> list[ast.stmt]:
    """Remove the calls of begin(), and return the one that main() is to start with, if any.

    Firmware 0.0.2 needs exactly one call."""
    nodes = tree.walk(modules.values())
    used = set(tree.read(nodes))
    calls = [node for node in nodes if called_by(node) == BEGIN]
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    has_compiled_module = any(map(_is_compiled, imports))
    if META in used and "begin" in words(nodes):
        # The module is passed around, as in self.gb.begin(). That will do if nothing else has one.
        calls += [node for node in nodes if called_by(node).endswith(".begin")]
        others = set(nodes).difference(tree.walk(calls))
        is_own = "begin" in map(naming.spelling, tree.bound(others))
        if has_compiled_module or "begin" in words(list(others)) or is_own:
            return []
    elif BEGIN not in used and has_compiled_module:
        return []  # that .mpy may be what calls it

    nothing = ast.parse("lambda: None", mode="eval").body
    silenced = {node: tree.copy_of(nothing) for node in nodes if tree.name_in(node) == BEGIN}
    tree.Replacer({**silenced, **{call: [] for call in calls}}).rewrite(modules)
    return [ast.Expr(tree.call(BEGIN))] if any(name.startswith(META) for name in used) else []


def _is_compiled(node: ast.Import | ast.ImportFrom) -> bool:
    module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
    return not is_built_in(module or "")


def _refuse_classes_in_loops(nodes: list[ast.AST]) -> None:
    """Refuse super() in a loop: each turn's methods would take the last class for their own."""
    for loop in nodes:
        for node in tree.walk_scope(loop) if isinstance(loop, ast.For | ast.While) else ():
            if isinstance(node, ast.ClassDef) and uses_own_class(node):
                why = "a class with super() cannot be in a loop; move it above the loop"
                tree.refuse(node, why)


class _Hoister(tree.Rewriter):
    """Takes the definitions out of each module's top level."""

    def __init__(self, facts: Facts, can_subclass: bool) -> None:
        self._can_subclass, self._lost = can_subclass, letting_go(facts.nodes)
        self.definitions: list[ast.stmt] = []
        self._facts, self._numbers, self._loops = facts, itertools.count(), 0
        self._bases: set[str] = set()
        self._methods: set[str] = set()  # out of their class, under a name that is theirs alone

    def _new_name(self, name: str) -> str:
        return naming.new_global(next(self._numbers), name)

    def _new_method(self, name: str) -> str:
        self._methods.add(new := self._new_name(name))
        return new

    def _hoist(self, node: ast.FunctionDef | ast.ClassDef) -> list[ast.stmt]:
        """Move a definition to the import. Returns its assignment, if the moment matters."""
        self.definitions.append(node)
        is_fixed = self._facts.is_fixed(node.name) or node.name in self._methods
        if is_fixed and not node.decorator_list:
            return []
        name, node.name = node.name, self._new_name(node.name)
        return [assign(name, tree.take_decorators(node))]

    def visit_FunctionDef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        return self._hoist(node) if is_packable(node) and not self._loops else self._set_aside(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> list[ast.stmt]:
        parts = None if self._loops else split_class(node, self._bases)
        if parts is None:
            return self._open(node)
        assignment = self._hoist(node)
        if parts.can_be_base and self._can_subclass:
            self._bases.add(node.name)
        return [*self.block(parts.finish(self._new_method)), *assignment]

    def _open(self, node: ast.ClassDef) -> list[ast.stmt]:
        """Have main() make a class that the import cannot."""
        empty, *rest = Opener(self._new_name).block([node])
        bound = Counter(filter(naming.is_made_up, tree.bound(tree.walk_scope(rest))))
        doubtful = may_be_unset(rest).intersection(bound)
        self._facts.unsure |= doubtful
        self._methods |= {name for name in bound if bound[name] == 1} - doubtful
        return [empty, *self.block(rest)]

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        self._loops += 1
        self.generic_visit(node)
        self._loops -= 1
        return node

    visit_For = visit_While

    def _set_aside(self, node: ast.stmt) -> list[ast.stmt]:
        """Move a statement that would make main() costly to a function that is then deleted."""
        longest = max(len(getattr(part, "elts", ())) for part in tree.walk_scope(node))
        is_costly = longest > LONGEST_LITERAL_IN_MAIN or self._has_passing_text(node)
        if not is_too_deep(node) and (not is_costly or self._loops):
            return [node]
        name, place = self._new_name(SETUP), tree.place_of(node)
        place = place and place._replace(function="<module>")
        self.definitions.append(tree.definition(name, [node], place))
        forget = [] if self._loops else [ast.Delete([ast.Name(name, ast.Del())])]
        return [ast.Expr(tree.call(name)), *forget]

    def _has_passing_text(self, node: ast.stmt) -> bool:
        """Whether it stores a long text that may be dropped, but which main() would keep."""
        is_lost = not self._lost.isdisjoint(map(holder, getattr(node, "targets", ())))
        return is_lost and costs.text_bytes(node) >= costs.LARGE_BYTES

    visit_Assign = visit_Expr = visit_AugAssign = _set_aside
