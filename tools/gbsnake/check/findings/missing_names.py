"""Finds the modules, names and methods that a file uses, and the console would not have.

A false alarm blocks a deploy, so whatever is in doubt passes.
"""

import ast
import builtins
from types import ModuleType

from gbsnake import console_names
from gbsnake.builder.ir.tree import walk
from gbsnake.check.findings import suggestions
from gbsnake.check.findings.program import SPRITES, Program
from gbsnake.check.findings.unset_variables import unset_reads
from gbsnake.payload.mentions import word_in
from host_shim.errors import plain_words
from host_shim.language import lacks
from host_shim.translation import _

CATCHES_A_MISSING_NAME = {"ImportError", "AttributeError", "NameError"}
CATCHES_A_MISUSE = {"Exception", "BaseException", "TypeError", "NotImplementedError"}
CATCHES_ANYTHING = {"Exception", "BaseException"}
ALWAYS_THERE = {
    "__debug__", "__file__", "__name__", "__path__", "__module__", "__qualname__", "const",
}  # fmt: skip
Mistake = tuple[ast.stmt | ast.expr, str]  # the code that fails if it runs, and the message


def missing_names(program: Program, file: str) -> list[Mistake]:
    """List the uses, in one file, of what does not exist or has no value yet."""
    finder = _Finder(program, file)
    finder.visit(program.trees[file])
    return finder.found


class _Finder(ast.NodeVisitor):
    def __init__(self, program: Program, file: str) -> None:
        self.found: list[Mistake] = []
        self._program, self._file = program, file
        self._tree, self._types = program.trees[file], program.types[file]
        self._constants = program.constants[file]
        self._builtins = {*dir(console_names.modules()["builtins"]), *ALWAYS_THERE}
        self._caught: set[str] = set()  # by the `try` statements around the node being visited
        self._unset = unset_reads(self._tree, self._types.scopes)
        self._dotted = {n.value for n in program.nodes[file] if isinstance(n, ast.Attribute)}

    def report(self, node: ast.stmt | ast.expr, reason: object) -> None:
        if reason:
            words = plain_words(reason) if isinstance(reason, Exception) else str(reason)
            self.found.append((node, words))

    def report_unless_caught(self, node: ast.expr, reason: object) -> None:
        if not self._caught & CATCHES_A_MISUSE:
            self.report(node, reason)

    def report_debugger(self, node: ast.expr) -> None:
        message = _("{name}() was left in, and the console has no debugger; remove it")
        self.report(node, message.format(name=ast.unparse(node)))

    # -- imports

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.require_module(node, alias.name)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        name = self._program.module_of(node) or "." * node.level + (node.module or "")
        self.require_module(node, name)
        module = self._program.known_modules.get(name)
        for alias in node.names:
            if module and alias.name != "*":
                self.require_member(node, module, alias.name)

    def require_module(self, node: ast.stmt, name: str) -> None:
        if not (self._program.can_import(name) or self._caught & CATCHES_ANYTHING):
            self.report(node, suggestions.no_module(self._program, name))

    def require_member(self, node: ast.stmt | ast.expr, module: ModuleType, name: str) -> None:
        is_optional = module.__name__ == SPRITES and self._caught & CATCHES_ANYTHING
        if name not in vars(module) and not is_optional:
            self.report(node, suggestions.no_member(self._program, module, name))

    # -- names

    def visit_Name(self, node: ast.Name) -> None:
        name = node.id
        is_read = isinstance(node.ctx, ast.Load) or node in self._unset
        if not is_read or node in self._constants.uses:
            return
        values = self._types.values(node, name)
        definitions = [made.value for made in self._constants.definitions]
        if name.startswith("_") and values and all(value in definitions for value in values):
            message = _("{name} is used above its const(); move that line up")
            self.report_unless_caught(node, message.format(name=name))
        elif node in self._unset:
            self.report_unless_caught(node, self._why_unset(node).format(name=name))
        elif name == "breakpoint" and not self._types.scopes.owner(node, name):
            self.report_debugger(node)
        elif values or name in self._builtins:
            pass
        elif name in vars(builtins):
            message = _("the console's Python has no {name}; do without it")
            self.report(node, message.format(name=name))
        else:
            known = self._builtins.union(*(each.own for each in self._types.scopes.visible(node)))
            message = suggestions.not_defined(self._program, node, known, node in self._dotted)
            self.report_unless_caught(node, message)

    def _why_unset(self, node: ast.Name) -> str:
        """Return the message for a read that comes too soon, with {name} still to be filled in.

        It is empty for a global that may have its value from elsewhere.
        """
        name, scopes = node.id, self._types.scopes
        owner, visible = scopes.owner(node, name), scopes.visible(node)
        if owner is scopes.top:
            return self._why_global_is_unset(name)
        outside = visible[visible.index(owner) + 1 :] if owner else []
        if any(name in scope.own for scope in outside[:-1]):
            return _(
                "{name} is used before it has a value: this function sets it, which makes it the "
                "function's own variable; write `nonlocal {name}` as its first line"
            )
        if name in self._builtins or self._is_imported(name):
            return _(
                "{name} is used before it has a value: this function sets it, which makes it the "
                "function's own variable; give that variable another name"
            )
        if self._types.values(self._tree, name):
            return _(
                "{name} is used before it has a value: this function sets it, which makes it the "
                "function's own variable; write `global {name}` as its first line"
            )
        return _("{name} is used before it has a value; set it first, as in {name} = 0")

    def _why_global_is_unset(self, name: str) -> str:
        if name in self._program.unwritten[self._file] | self._builtins:
            return ""
        setters = (each for each, word in self._types.scopes.names.items() if word == name)
        if any(isinstance(each, ast.FunctionDef | ast.ClassDef | ast.alias) for each in setters):
            return _(
                "{name} is used before it has a value; move its def, class or import above "
                "this line"
            )
        return _(
            "{name} is used before it has a value; set it first, near the top of the file, "
            "as in {name} = 0"
        )

    def _is_imported(self, name: str) -> bool:
        """Whether the global of this name is a module, or comes from one of the console's."""
        modules = self._program.known_modules
        return any(
            isinstance(value, str) and (value == name or value.split(".")[0] in modules)
            for value in self._types.values(self._tree, name)
        )

    # -- what modules and built-in types can do

    def type_of(self, node: ast.expr) -> type | None:
        is_constant = node in self._constants.uses
        kind = int if is_constant else self._types.of(node)
        return kind if isinstance(kind, type) else None

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self.visit(node.value)
        owner = self._types.of(node.value)
        if isinstance(owner, ModuleType):
            self.require_member(node, owner, node.attr)
        elif owner and owner in lacks.MEMBERS and isinstance(node.ctx, ast.Load):
            self.report_unless_caught(node, lacks.member(owner, node.attr))

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        kind = None
        match node.func:
            case ast.Attribute(ast.Name(name), "set_trace") if name in suggestions.DEBUGGERS:
                self.report_debugger(node.func)
                return
            case ast.Name(name) if name in lacks.FUNCTIONS and not self._types.values(node, name):
                pass
            case ast.Attribute(owner, name) if kind := self.type_of(owner):
                if name not in lacks.MEMBERS.get(kind, ()):
                    return
            case _:
                return
        given = [self.type_of(value) for value in node.args if type(value) is not ast.Starred]
        keywords = [keyword.arg for keyword in node.keywords if keyword.arg]
        self.report_unless_caught(node, lacks.call(kind, name, given, keywords))

    def visit_Subscript(self, node: ast.Subscript) -> None:
        self.generic_visit(node)
        if isinstance(node.slice, ast.Slice) and node.slice.step:
            step, kind = ast.unparse(node.slice.step), self.type_of(node.value)
            if kind and step != "1" and step.lstrip("-").isdigit():
                self.report_unless_caught(node, lacks.step(kind, isinstance(node.ctx, ast.Load)))

    def visit_Compare(self, node: ast.Compare) -> None:
        self.generic_visit(node)
        kind = self.type_of(node.comparators[0])
        if kind and isinstance(node.ops[0], ast.In | ast.NotIn):
            self.report_unless_caught(node, lacks.search(kind, self.type_of(node.left)))

    # -- code that does not run on the console, or is ready for what it lacks

    def visit_AnnAssign(self, node: ast.AST) -> None:
        """Skip syntax that the console lacks: syntax.refusals() reports it."""

    visit_AsyncFunctionDef = visit_Match = visit_AnnAssign

    def visit_If(self, node: ast.If | ast.IfExp) -> None:
        test = ast.unparse(node.test)
        if "hasattr(" in test or "dir(" in test:
            return
        self.visit(node.test)
        # These are the usual ways to keep code from the console, so they get no warning either.
        is_zero = isinstance(node.test, ast.Name) and self._constants.uses.get(node.test) == 0
        is_off = is_zero or test in ("False", "0") or test.endswith("TYPE_CHECKING")
        body = [] if is_off else node.body
        orelse = [] if test in ("__name__ == '__main__'", "True", "1") else node.orelse
        for branch in (body, orelse):
            for part in branch if isinstance(branch, list) else [branch]:
                self.visit(part)

    visit_IfExp = visit_If

    def visit_Try(self, node: ast.Try) -> None:
        kinds = [handler.type or ast.Name("BaseException") for handler in node.handlers]
        caught = set(map(word_in, walk(kinds)))
        found, caught_outside = list(self.found), self._caught
        self._caught = caught_outside | caught
        for statement in node.body:
            self.visit(statement)
        self._caught = caught_outside
        rest: list[ast.AST] = [*node.handlers, *node.orelse]
        if caught & CATCHES_A_MISSING_NAME:
            # Either the body or its fallback has to work.
            body_works, self.found = self.found == found, found
            rest = [*node.orelse] if body_works else [*node.handlers]
        for part in (*rest, *node.finalbody):
            self.visit(part)
