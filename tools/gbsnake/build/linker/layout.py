"""Splits the program in two: definitions, which the import makes, and main(), which does the rest.

An import packs functions, classes and strings at the top of the heap. Anything else that it made
would stay in the middle and split the 10,240 bytes that begin() needs. So main() calls begin()
first, and only then runs what the modules did at their top level.
"""

import ast
import itertools

from gbsnake.build.linker import tree
from gbsnake.build.linker.classes import is_packable, split_class
from gbsnake.build.linker.facts import Facts
from gbsnake.build.linker.imports import words
from gbsnake.build.linker.stitch import stitch
from gbsnake.build.linker.tree import ENTRY, Modules, Place, assign, load
from gbsnake.console_names import is_built_in

BEGIN = "~gamebuino_meta.begin"
# A literal is built on the stack, and main() would keep that room for ever.
LONGEST_LITERAL_IN_MAIN = 10


def lay_out(modules: Modules, facts: Facts) -> ast.Module:
    """Definitions, the last of which is main()."""
    calls_begin = _take_out_begin(modules)
    hoister = _Hoister(facts)
    hoister.rewrite(modules)
    body = stitch(modules, hoister.definitions)
    start = [ast.Expr(tree.call(BEGIN))] * calls_begin
    main = tree.definition(ENTRY, [*start, *body], Place("code.py", 1, "<module>"))
    return ast.Module([*hoister.definitions, main], [])


def in_file_order(definitions: list[ast.stmt]) -> list[ast.stmt]:
    """What the import cannot move goes first, so that it stays at the bottom of the heap."""
    first = {tree.name_in(each) for each in definitions if _stays_where_loaded(each)}
    for each in reversed(definitions):
        if isinstance(each, ast.ClassDef) and each.name in first:
            first.update(tree.names(each.bases))
    return sorted(definitions, key=lambda each: tree.name_in(each) not in first - {None})


def _stays_where_loaded(node: ast.AST) -> bool:
    """The firmware moves a function, its strings and the functions in it; but nothing in those."""
    if isinstance(node, ast.ClassDef):
        return any(map(_stays_where_loaded, node.body))
    return isinstance(node, ast.FunctionDef) and _is_too_deep(node.body)


def _is_too_deep(body: list[ast.stmt]) -> bool:
    level = set(tree.walk_scope(body))
    deeper = (node for node in tree.walk(body) if node not in level)
    return any(tree.is_on_heap(node) or isinstance(node, tree.SCOPES) for node in deeper)


def _take_out_begin(modules: Modules) -> bool:
    """Returns whether main() is to call it. Firmware 0.0.2 needs exactly one call."""
    nodes = list(tree.walk(modules.values()))
    used = set(tree.read(nodes))
    imported = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    may_be_hidden = "~gamebuino_meta" in used and "begin" in words(nodes)
    if may_be_hidden or (BEGIN not in used and any(map(_is_compiled, imported))):
        return False

    class Remover(tree.Rewriter):
        def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
            match node.value:
                case ast.Call(ast.Name(name), [], []) if name == BEGIN:
                    return None
            return self.generic_visit(node)

        def visit_Name(self, node: ast.Name) -> ast.expr:
            return ast.parse("lambda: None", mode="eval").body if node.id == BEGIN else node

    Remover().rewrite(modules)
    return any(name.startswith("~gamebuino_meta") for name in used)


def _is_compiled(node: ast.Import | ast.ImportFrom) -> bool:
    module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
    return not is_built_in(module or "")


class _Hoister(tree.Rewriter):
    """Takes the definitions out of each module's top level."""

    def __init__(self, facts: Facts) -> None:
        self.definitions: list[ast.stmt] = []
        self._facts, self._numbers, self._loops = facts, itertools.count(), 0
        self._bases: set[str] = set()

    def _hide(self, node: ast.FunctionDef | ast.ClassDef) -> list[ast.stmt]:
        """Where it matters when the name gets its value, it still gets it here."""
        if self._facts.is_fixed(node.name) and not node.decorator_list:
            return []
        name, node.name = node.name, self._new_name(node.name)
        value: ast.expr = load(node.name)
        while node.decorator_list:
            value = ast.Call(node.decorator_list.pop(), [value], [])
        return [assign(name, value)]

    def _new_name(self, name: str) -> str:
        return f"{next(self._numbers)}:{tree.spelling(name)}'"

    def visit_FunctionDef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        if self._loops or not is_packable(node):
            return self._set_aside(node)
        self.definitions.append(node)
        return self._hide(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> list[ast.stmt]:
        parts = None if self._loops else split_class(node, self._bases)
        if parts is None:
            return self._set_aside(node)
        self.definitions.append(node)
        naming = self._hide(node)
        if parts.can_be_base:
            self._bases.add(node.name)
        return [*self.block(parts.finish(lambda: self._new_name("method"))), *naming]

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        self._loops += 1
        self.generic_visit(node)
        self._loops -= 1
        return node

    visit_For = visit_While

    def _set_aside(self, node: ast.stmt) -> list[ast.stmt]:
        """What would make main() costly runs in a function of its own, which then goes."""
        longest = max(len(getattr(part, "elts", ())) for part in tree.walk_scope(node))
        if not _is_too_deep([node]) and (longest <= LONGEST_LITERAL_IN_MAIN or self._loops):
            return [node]
        name, place = self._new_name("setup"), tree.place_of(node)
        place = place and place._replace(function="<module>")
        self.definitions.append(tree.definition(name, [node], place))
        forget = [] if self._loops else [ast.Delete([ast.Name(name, ast.Del())])]
        return [ast.Expr(tree.call(name)), *forget]

    visit_Assign = visit_Expr = visit_AugAssign = _set_aside
