"""Rewrites a program so that CPython does what the console would, and stops where it would.

It adds calls to hooks: those in HOOKS, and LOOP_, ENTRY_ and CALLEE_HOOK from interpreter.py.
"""

import ast
import copy
from typing import Any

from host_shim.language import lacks
from host_shim.language.constants import counter_of
from host_shim.language.floats import as_read
from host_shim.simulator.python import methods, operators, sizes

LOOP_HOOK, ENTRY_HOOK, CALLEE_HOOK = "__loop_turn__", "__entered__", "__callee__"
HOOKS: dict[str, Any] = {
    "__fit__": sizes.sized,
    "__bounded__": sizes.bounded,
    "__with_counter__": sizes.with_counter,
    "__as_number__": operators.as_number,
    "__counted__": operators.counted,
    "__member__": methods.member,
    "__subscripted__": operators.subscripted,
    "__is_in__": operators.contains,
    **{f"__{name}__": operation for name, operation in operators.GUARDED.items()},
    **{f"__i{name}__": operation for name, operation in operators.IN_PLACE.items()},
}
METHOD_NAMES = {name for names in lacks.MEMBERS.values() for name in names}


def add_hooks(tree: ast.Module | ast.Expression) -> Any:
    return ast.fix_missing_locations(_Instrumenter().visit(tree))


def _call(hook: str, at: ast.AST, *arguments: ast.expr) -> ast.Call:
    return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), list(arguments), []), at)


def _member(node: ast.Attribute) -> ast.Call:
    return _call("__member__", node, node.value, ast.Constant(node.attr))


def _does_something(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not (is_docstring or isinstance(statement, ast.Global | ast.Nonlocal))


class _Instrumenter(ast.NodeTransformer):
    # Loops and functions hand control back now and then, so that a stuck program can be stopped.
    # A function also checks that the console's stack would have room for it.

    def visit_For(self, node: ast.For) -> ast.AST:
        if counter := counter_of(node):
            start, stop, step = counter
            node.iter = _call("__counted__", node.iter, stop, start, ast.Constant(step))
        return self.visit_While(node)

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_call(LOOP_HOOK, node)), node))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, _call(LOOP_HOOK, node.iter))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        first = next(filter(_does_something, node.body), node)  # where a debugger steps in
        node.body.insert(0, ast.copy_location(ast.Expr(_call(ENTRY_HOOK, first)), first))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        node.body = ast.BoolOp(ast.And(), [_call(ENTRY_HOOK, node), node.body])
        return node

    # Numbers and objects are held to the sizes that the console allows.

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.DictComp) -> ast.AST:
        self.generic_visit(node)
        first = node.generators[0]
        first.iter = _call("__with_counter__", node, first.iter)
        first.target = ast.Tuple([ast.Name("__count__", ast.Store()), first.target], ast.Store())
        node.generators[-1].ifs.append(_call("__count__", node))
        return _call("__fit__", node, node)

    visit_SetComp = visit_DictComp = visit_ListComp

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = _call("__bounded__", node, node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        if any(isinstance(each, ast.Starred) for each in getattr(node.targets[0], "elts", ())):
            node.value = _call("__bounded__", node, node.value)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = type(node.op).__name__
        if name in operators.GUARDED:
            return _call(f"__{name}__", node, node.left, node.right)
        if name.startswith("Bit"):
            return _call("__as_number__", node, node)
        return _call("__fit__", node, node) if name in operators.IN_PLACE else node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if not isinstance(node.value, float):
            return node
        return _call("__fit__", node, ast.Constant(as_read(repr(node.value))))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        name = type(node.op).__name__
        target_has_call = any(isinstance(part, ast.Call) for part in ast.walk(node.target))
        self.generic_visit(node)
        if target_has_call or name not in operators.IN_PLACE:  # a call must not be made twice
            return node
        result = copy.deepcopy(node.target)
        result.ctx = ast.Load()
        # `x += y` becomes `x = __iAdd__(x, y)`, which still reads x once and stores it once.
        in_place = _call(f"__i{name}__", node, result, node.value)
        return ast.copy_location(ast.Assign([node.target], in_place), node)

    # Built-in types and functions are held to what the console's can do.

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        is_watched = node.attr in methods.WATCHED and isinstance(node.ctx, ast.Load)
        return _member(node) if is_watched else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Name(name) if name in methods.FUNCTIONS:
                node.func = _call(CALLEE_HOOK, node, node.func, ast.Constant(name))
            case ast.Attribute(attr=name) if node.keywords and name in METHOD_NAMES:
                node.func = _member(node.func)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        has_step = isinstance(node.slice, ast.Slice) and node.slice.step
        if has_step or not isinstance(node.ctx, ast.Load):
            node.value = _call("__subscripted__", node, node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node.ops:
            case [ast.In()]:
                return _call("__is_in__", node, node.left, *node.comparators)
            case [ast.NotIn()]:
                found = _call("__is_in__", node, node.left, *node.comparators)
                return ast.copy_location(ast.UnaryOp(ast.Not(), found), node)
        return node
