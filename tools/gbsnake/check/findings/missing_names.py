"""Finds the modules, names and methods that a file uses, and the console would not have.

A false alarm blocks a deploy, so whatever is in doubt passes.
"""

import ast
import builtins
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from gbsnake import console_names
from gbsnake.check.findings.known_types import Kinds
from gbsnake.check.findings.suggestions import SPRITES, Neighbours, close_to, owner_of_member
from gbsnake.check.findings.unset_variables import unset_reads
from host_shim.errors import plain_words
from host_shim.language import imports, lacks, syntax
from host_shim.language.constants import Constants

CATCHES_A_MISSING_NAME = {"ImportError", "AttributeError", "NameError"}
CATCHES_A_MISUSE = {"Exception", "BaseException", "TypeError", "NotImplementedError"}
CATCHES_ANYTHING = {"Exception", "BaseException"}
ALWAYS_THERE = {
    "__debug__",
    "__file__",
    "__name__",
    "__path__",
    "__module__",
    "__qualname__",
    "const",
}
MAKES_NAMES = {"globals", "locals", "exec", "builtins", "__main__"}
FOREIGN_WORDS = {"true": "True", "false": "False", "none": "None", "null": "None"}
DEBUGGERS = ("pdb", "ipdb", "pudb", "debugpy")


def missing_names(tree: ast.Module, name: str, neighbours: Neighbours) -> list[tuple[int, str]]:
    """The line and the reason of each. `name` is this file's name on the drive."""
    with syntax.room_to_recurse(), suppress(RecursionError):
        finder = _Finder(tree, name, neighbours)
        finder.visit(tree)
        return sorted({*finder.found, *finder.constants.faults})
    return []


def is_switched_off(test: ast.expr, constants: Constants) -> bool:
    """Whether the console never runs what stands under this condition."""
    is_zero = isinstance(test, ast.Name) and constants.uses.get(test) == 0
    text = ast.unparse(test)
    return is_zero or text in ("False", "0") or text.endswith("TYPE_CHECKING")


def caught_by(node: ast.Try) -> set[str]:
    kinds = [handler.type or ast.Name("BaseException") for handler in node.handlers]
    return {part.id for kind in kinds for part in ast.walk(kind) if isinstance(part, ast.Name)}


class _Finder(ast.NodeVisitor):
    def __init__(self, tree: ast.Module, name: str, neighbours: Neighbours) -> None:
        self.found: list[tuple[int, str]] = []
        self.constants = Constants(tree)
        self._tree, self._name, self._neighbours = tree, name, neighbours
        self._package = ".".join(name.split("/")[:-1])
        self._files = {file.lower() for file in neighbours.files}
        self._modules = neighbours.known_modules
        self._builtins = {*dir(console_names.modules()["builtins"]), *ALWAYS_THERE}
        self._kinds = Kinds(tree, self._modules)
        self._caught: set[str] = set()
        self._unset = unset_reads(tree, self._kinds.scopes)
        self._dotted = {node.value for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        self._unwritten: set[str] = set()
        self._add_unwritten_globals(tree, name, {*neighbours.attributes_set})

    def _add_unwritten_globals(self, tree: ast.Module, name: str, unknown: set[str]) -> None:
        """Those that `import *` brings, or that something else may set."""
        nodes = list(ast.walk(tree))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        imported = {node.name for node in nodes if isinstance(node, ast.alias)}
        if (used | imported) & MAKES_NAMES:
            unknown |= used
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                if node.level or node.module not in self._modules:
                    unknown |= used
                    continue
                for member in vars(self._modules[node.module]):
                    self._kinds.values(tree, member).append(f"{node.module}.{member}")
                    self._unwritten.add(member)
        if name.endswith("/__init__.py"):  # importing a package's module makes it a global here
            unknown |= {Path(part).stem for file in self._files for part in file.split("/")}
        for member in unknown:
            self._kinds.values(tree, member).append(None)
        self._unwritten |= unknown

    def report(self, node: ast.stmt | ast.expr, reason: object) -> None:
        if reason:
            words = plain_words(reason) if isinstance(reason, Exception) else str(reason)
            self.found.append((node.lineno, words))

    def report_unless_caught(self, node: ast.expr, reason: object) -> None:
        if not self._caught & CATCHES_A_MISUSE:
            self.report(node, reason)

    # -- imports

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.find_module(node, alias.name)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        name = imports.absolute(self._package, node.level, node.module)
        module = self.find_module(node, name or "." * node.level + (node.module or ""))
        for alias in node.names:
            if module and alias.name != "*":
                self.find_member(node, module, alias.name)

    def find_module(self, node: ast.stmt, name: str) -> ModuleType | None:
        """Returns it if it is one whose names are known."""
        is_on_drive = imports.find(name, imports.among(self._files))
        is_built_in = console_names.is_built_in(name) or name == "__main__"
        if not (is_on_drive or is_built_in or self._caught & CATCHES_ANYTHING):
            self.report(node, f"the console has no module {name}; {self._other_module(name)}")
        return self._modules.get(name)

    def _other_module(self, name: str) -> str:
        if name in DEBUGGERS:
            return "a debugger works only on the laptop, so remove this import"
        own = [file[:-3] for file in self._files if file.endswith(".py")]
        return (
            self._neighbours.why_no_sprite(name)
            or close_to(name, [*self._modules, *own])
            or "do without it, or put a file of that name beside code.py"
        )

    def find_member(self, node: ast.stmt | ast.expr, module: ModuleType, name: str) -> None:
        if name in vars(module):
            return
        owner, has = module.__name__, sorted(n for n in vars(module) if not n.startswith("_"))
        advice = close_to(name, has) or f"it has only {', '.join(has)}"
        if owner == SPRITES:
            if self._caught & CATCHES_ANYTHING:
                return
            advice = self._neighbours.why_no_sprite(name) or advice
        elif owner in console_names.modules() and f"{owner}.py" in self._files:
            advice = f"this is the console's own {owner}, not your {owner}.py"
        self.report(node, f"{owner} has no {name}; {advice}")

    # -- names

    def visit_Name(self, node: ast.Name) -> None:
        name = node.id
        is_read = isinstance(node.ctx, ast.Load) or node in self._unset
        if not is_read or node in self.constants.uses:
            return
        values = self._kinds.values(node, name)
        definitions = [made.value for made in self.constants.definitions]
        if name.startswith("_") and values and all(value in definitions for value in values):
            self.report_unless_caught(node, f"{name} is used above its const(); move that line up")
        elif node in self._unset:
            self.report_unless_caught(node, self._why_unset(node))
        elif values or name in self._builtins or name == "breakpoint":  # see breakpoints.py
            pass
        elif name in vars(builtins):
            self.report(node, f"the console's Python has no {name}; do without it")
        else:
            self.report_unless_caught(node, f"{name} is not defined; {self._advice(node)}")

    def _advice(self, node: ast.Name) -> str:
        name, neighbours = node.id, self._neighbours
        if name in FOREIGN_WORDS:
            return f"write {FOREIGN_WORDS[name]}"
        if name in DEBUGGERS:
            return "a debugger works only on the laptop, so remove this"
        known = self._builtins.union(*(scope.own for scope in self._kinds.scopes.visible(node)))
        if node in self._dotted:
            otherwise = "import it at the top, or give it a value first"
        else:
            otherwise = f"give it a value first, as in {name} = 0"
        return (
            neighbours.import_of_module(name, self._name)
            or neighbours.import_of_member(name, self._name)
            or neighbours.why_no_sprite(name)
            or close_to(name, sorted(known))
            or owner_of_member(name)
            or otherwise
        )

    def _why_unset(self, node: ast.Name) -> str:
        """Empty for a global that may have its value from elsewhere."""
        name, scopes = node.id, self._kinds.scopes
        owner, visible = scopes.owner(node, name), scopes.visible(node)
        too_soon = f"{name} is used before it has a value"
        if owner is scopes.top:
            if name in self._unwritten | self._builtins:
                return ""
            setters = (each for each, word in scopes.names.items() if word == name)
            if any(
                isinstance(each, ast.FunctionDef | ast.ClassDef | ast.alias) for each in setters
            ):
                return f"{too_soon}; move its def, class or import above this line"
            return f"{too_soon}; set it first, near the top of the file, as in {name} = 0"
        own = f"{too_soon}: this function sets it, which makes it the function's own variable"
        outside = visible[visible.index(owner) + 1 :] if owner else []
        if any(name in scope.own for scope in outside[:-1]):
            return f"{own}; write `nonlocal {name}` as its first line"
        if name in self._builtins or self._is_imported(name):
            return f"{own}; give that variable another name"
        if self._kinds.values(self._tree, name):
            return f"{own}; write `global {name}` as its first line"
        return f"{too_soon}; set it first, as in {name} = 0"

    def _is_imported(self, name: str) -> bool:
        """Whether that global is a module, or comes from one of the console's."""
        values = self._kinds.values(self._tree, name)
        return any(
            isinstance(value, str) and (value == name or value.split(".")[0] in self._modules)
            for value in values
        )

    # -- what modules and built-in types can do

    def type_of(self, node: ast.expr) -> type | None:
        is_constant = node in self.constants.uses
        kind = int if is_constant else self._kinds.of(node)
        return kind if isinstance(kind, type) else None

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self.visit(node.value)
        owner = self._kinds.of(node.value)
        if isinstance(owner, ModuleType):
            self.find_member(node, owner, node.attr)
        elif owner and owner in lacks.MEMBERS and isinstance(node.ctx, ast.Load):
            self.report_unless_caught(node, lacks.member(owner, node.attr))

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        kind = None
        match node.func:
            case ast.Name(name) if name in lacks.FUNCTIONS and not self._kinds.values(node, name):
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
        """syntax.refusals() has already said that these must go."""

    visit_AsyncFunctionDef = visit_Match = visit_AnnAssign

    def visit_If(self, node: ast.If | ast.IfExp) -> None:
        test = ast.unparse(node.test)
        if "hasattr(" in test or "dir(" in test:
            return
        self.visit(node.test)
        body = [] if is_switched_off(node.test, self.constants) else node.body
        orelse = [] if test in ("__name__ == '__main__'", "True", "1") else node.orelse
        for branch in (body, orelse):
            for part in branch if isinstance(branch, list) else [branch]:
                self.visit(part)

    visit_IfExp = visit_If

    def visit_Try(self, node: ast.Try) -> None:
        caught = caught_by(node)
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
