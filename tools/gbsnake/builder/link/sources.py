"""Finds a program's modules as the console would, and drops what the console never looks at."""

import ast
from collections.abc import Mapping

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.arithmetic import Arithmetic
from gbsnake.builder.ir.modules import Source
from gbsnake.builder.ir.naming import MAIN
from gbsnake.builder.ir.tree import Place, Unlinkable
from gbsnake.console_names import is_built_in
from host_shim.language import imports, syntax
from host_shim.language.constants import Constants
from host_shim.language.floats import Float


def find_sources(files: Mapping[str, bytes], main: str, wait: bool = False) -> dict[str, Source]:
    """Parse the file `main`, and every .py that it might import. Returns them by module name.

    With `wait`, a file that does not parse is refused only later, if its import can run."""
    found: dict[str, Source] = {}
    exists, spelt = imports.among(files), {name.lower(): name for name in files}

    def add(name: str, path: str, is_package: bool) -> None:
        try:
            code = _parse(files[path], path, name) if path else ast.Module([], [])
        except Unlinkable as fault:
            if not wait:
                raise
            code = ast.Module([_refusal(Place(path, fault.line, "<module>"), fault.reason)], [])
        found[name] = source = Source(name, path, is_package, code)
        for module in (m for n in tree.walk(code) for m in imports.imported_by(n, source.package)):
            is_in_reach = module.rpartition(".")[0] in ("", *found)
            if is_in_reach and module not in found and not is_built_in(module):
                place = imports.find(module, exists)
                file = imports.code_of(place, exists)
                if place and not file.endswith(".mpy"):  # which stays a file of its own
                    add(module, spelt.get(file.lower(), ""), place.endswith("/"))

    with syntax.room_to_recurse():
        add(MAIN, main, False)
    return found


def _refusal(place: Place | None, reason: str) -> ast.stmt:
    """Make a statement that stops the build, unless it turns out that it cannot run."""
    return tree.refuse_if_kept(tree.placed(tree.throw("SyntaxError"), place), reason)


def _parse(data: bytes, path: str, name: str) -> ast.Module:
    try:
        text = syntax.decode(data, path)
        code = syntax.parse(text, path)
    except SyntaxError as error:
        raise Unlinkable(path, error.lineno or 1, error.msg) from None
    constants = Constants(code)
    for line, reason in syntax.refusals(code) + constants.faults:
        raise Unlinkable(path, line, reason)
    constants.substitute(code)
    is_utf8 = data.decode(errors="ignore").encode() == data
    code.body = _Tidier(path, name, is_utf8).block(code.body)
    code.body.insert(0, tree.assign("__file__", ast.Constant(path)))  # other modules may read it
    return code


class _Tidier(tree.Rewriter):
    """Gives each node its place, and drops what the compiler would, such as `if False:`."""

    def __init__(self, path: str, module: str, is_utf8: bool) -> None:
        self._path, self._function, self._is_utf8 = path, "<module>", is_utf8
        self._known: dict[str, str | bool] = {
            "__name__": module,
            "__file__": path,
            "__debug__": True,
        }

    def visit(self, node: ast.AST) -> object:
        outer = self._function
        self._function = node.name if isinstance(node, ast.FunctionDef) else outer
        if isinstance(node, ast.stmt | ast.expr):
            tree.placed(node, Place(self._path, node.lineno, self._function))
        result = super().visit(node)
        self._function = outer
        return result

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_known = node.id in self._known and tree.is_read(node)
        return ast.Constant(self._known[node.id]) if is_known else node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, str) and not node.value.isascii() and not self._is_utf8:
            tree.refuse(node, "this text has accents, and the file is not UTF-8; save it as UTF-8")
        is_too_small = isinstance(node.value, float) and not Float(node.value)
        return ast.Constant(0.0 if is_too_small else node.value)

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        """Make an `if` of an assert, which the compiler drops along with line numbers."""
        self.generic_visit(node)
        failure = tree.throw("AssertionError", *filter(None, [node.msg]))
        return ast.If(ast.UnaryOp(ast.Not(), node.test), [failure], [])

    def visit_If(self, node: ast.If) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        node.test = Arithmetic().visit(node.test)
        # In a function, even a branch that never runs decides which names are local.
        if isinstance(node.test, ast.Constant) and self._function == "<module>":
            return node.body if node.test.value else node.orelse
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if node.names[0].name == "*" and self._function != "<module>":
            why = "`import *` cannot be in a function; move it to the top of the file"
            return _refusal(tree.place_of(node), why)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Pass(self, _: ast.Pass) -> None:
        return None
