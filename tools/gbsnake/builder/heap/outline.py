"""Moves a comprehension or a lambda that stands too deep to be packed into a function of its own.

    [[x * y for x in row] for y in rows]   becomes   [inner(row, y) for y in rows]

The variables that it shared are passed to it, so they must not change while it is in use.
"""

import ast
from collections import Counter
from typing import Any

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.facts import read_before_set
from gbsnake.builder.ir.packing import left_behind
from gbsnake.builder.ir.tree import load

Movable = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp | ast.Lambda
# These are done with a generator, or with a `key`, by the time that they return.
USE_AT_ONCE = ("all", "any", "bytearray", "bytes", "dict", "list", "max", "min", "set", "sorted",
               "sum", "tuple")  # fmt: skip
KEYED = ("max", "min", "sorted")
MOST_NODES_LEFT_BEHIND = 260  # some 400 bytes, which any program has to spare at begin()


def outline_deep_scopes(program: ast.Module) -> None:
    if len(tree.walk(left_behind(program.body))) > MOST_NODES_LEFT_BEHIND:
        outliner = _Outliner(tree.walk(program))
        program.body = outliner.block(program.body) + outliner.made


class _Outliner(tree.Rewriter):
    def __init__(self, nodes: list[ast.AST]) -> None:
        self.made: list[ast.stmt] = []
        self._around: list[ast.AST] = []
        self._headings = {
            part: scope for scope in nodes if isinstance(scope, tree.SCOPES)
            for part in tree.heading(scope)
        }  # fmt: skip
        self._short_lived = {part for node in nodes for part in _used_at_once(node)}
        self._changing = {name for n in nodes if isinstance(n, ast.Nonlocal) for name in n.names}
        times_bound = Counter(tree.bound(nodes))
        parameters = (node.arg for node in nodes if isinstance(node, ast.arg))
        self._constant = {name for name in parameters if times_bound[name] == 1}
        loops = (node for node in nodes if isinstance(node, ast.comprehension))
        self._targets = set(tree.bound(tree.walk(loop.target for loop in loops)))

    def visit(self, node: ast.AST) -> Any:
        before = self._around
        if node in self._headings:
            self._around = [scope for scope in before if scope is not self._headings[node]]
        outside = self._around
        if isinstance(node, Movable | ast.FunctionDef):
            self._around = [*outside, node]
        self.generic_visit(node)
        self._around = before
        if isinstance(node, Movable) and len(outside) > 1 and self._can_move(node, outside):
            return tree.placed(self._move(node), tree.place_of(node))
        return node

    def _can_move(self, node: Movable, around: list[ast.AST]) -> bool:
        inside = _inside(node)
        if tree.has(inside, (*tree.SCOPES, ast.Yield, ast.YieldFrom)):
            return False
        if isinstance(node, ast.Lambda) and tree.defaults(node):
            return False
        steady = set(self._constant)
        if node in self._short_lived or not isinstance(node, ast.GeneratorExp | ast.Lambda):
            function = [scope for scope in around if isinstance(scope, ast.FunctionDef)][-1]
            own = tree.bound(tree.walk_scope([function.args, *function.body]))
            steady |= self._targets | (set(own) - read_before_set(function) - self._changing)
        return steady.issuperset(_shared(node))

    def _move(self, node: Movable) -> ast.Call:
        number, shared = len(self.made), _shared(node)
        arguments: list[ast.expr] = list(map(load, shared))
        new = {
            name: naming.local(f"outer_{n}", f"outline{number}") for n, name in enumerate(shared)
        }
        parameters = list(new.values())
        if not isinstance(node, ast.Lambda):
            loop = node.generators[0]
            arguments.insert(0, loop.iter)
            loop.iter = load(naming.local("outer_items", f"outline{number}"))
            parameters.insert(0, loop.iter.id)
        tree.rename(node, new)
        inner = naming.made_up(naming.new_global(number, "inner"))
        function = tree.definition(inner, [ast.Return(node)], tree.place_of(node))
        function.args.args = [ast.arg(name) for name in parameters]
        self.made.append(function)
        return tree.call(function.name, *arguments)


def _inside(node: Movable) -> list[ast.AST]:
    heading = set(tree.walk(tree.heading(node)))
    return [part for part in tree.walk(node)[1:] if part not in heading]


def _shared(node: Movable) -> list[str]:
    """List the locals that a scope takes from the functions around it."""
    inside = _inside(node)
    return sorted(set(filter(naming.is_local, tree.read(inside))) - set(tree.bound(inside)))


def _used_at_once(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Call(ast.Name(name), [ast.GeneratorExp() as items], []) if name in USE_AT_ONCE:
            return [items]
        case ast.Call(ast.Attribute(ast.Constant(), "join"), [ast.GeneratorExp() as items]):
            return [items]
        case ast.Call(ast.Name(name), _, keywords) if name in KEYED:
            return [word.value for word in keywords if word.arg == "key"]
    return []
