"""Finds the modules, members and builtins that a program uses and the console lacks."""

import ast
import builtins
import difflib
from collections.abc import Collection
from pathlib import Path
from types import ModuleType

from gbsnake.build.linker.merge import bound_names
from host_shim.simulator.devices import Devices
from host_shim.simulator.drive import Drive
from host_shim.simulator.python.interpreter import Interpreter
from host_shim.simulator.python.library import NOT_SIMULATED, library

CATCHES_A_MISSING_NAME = {"ImportError", "AttributeError", "NameError"}
CATCHES_ANYTHING = {"Exception", "BaseException"}


def missing_names(tree: ast.Module, name: str, files: Collection[str]) -> list[tuple[int, str]]:
    """`name` is this file's name on the drive, and `files` are all the names there."""
    finder = _Finder(tree, name, files)
    finder.visit(tree)
    return finder.found


class _Finder(ast.NodeVisitor):
    def __init__(self, tree: ast.Module, name: str, files: Collection[str]) -> None:
        self.found: list[tuple[int, str]] = []
        self._package = name.split("/")[:-1]
        self._files = {file.lower() for file in files}
        # The shim's modules have exactly the console's names.
        drive = Drive(Path(), {})
        self._modules = library(Devices(lambda _: None), drive, lambda _: None, False)
        self._modules["builtins"] = Interpreter(drive, self._modules, bool, {}).builtins
        self._laptop_builtins = set(dir(builtins)) - set(dir(self._modules["builtins"]))
        self._aliases: dict[str, ModuleType] = {}
        self._own_names = {*bound_names(tree.body), "__file__", "__name__"}
        self._is_import_guarded = False

    def report(
        self, node: ast.stmt | ast.expr, owner: str, name: str, has: Collection[str]
    ) -> None:
        close = difflib.get_close_matches(name, has, 1, 0.75)
        hint = f"; did you mean {close[0]}?" if close else ""
        self.found.append((node.lineno, f"{owner} has no {name}{hint}"))

    # -- imports

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            if module := self.find_module(node, alias.name):
                self._aliases[alias.asname or alias.name] = module

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        base = self._package[: len(self._package) + 1 - node.level] if node.level else []
        module = self.find_module(node, ".".join(filter(None, [*base, node.module])))
        for alias in node.names if module else ():
            everything = alias.name == "*"
            for name in list(vars(module)) if everything else [alias.name]:
                self._own_names.add(name)
                if module and (member := self.member(node, module, name)):
                    self._aliases[alias.asname or name] = member

    def find_module(self, node: ast.stmt, name: str) -> ModuleType | None:
        """Returns it if it is one whose names are known."""
        stems = [folder + name.replace(".", "/").lower() for folder in ("", "lib/")]
        is_file = any(stem + end in self._files for stem in stems for end in (".py", ".mpy"))
        is_folder = any(file.startswith(stem + "/") for stem in stems for file in self._files)
        is_built_in = name in self._modules or name in NOT_SIMULATED or name == "__main__"
        if not (is_file or is_folder or is_built_in or self._is_import_guarded):
            self.report(node, "the console", f"module {name}", ())
        return self._modules.get(name)

    # -- uses

    def member(self, node: ast.stmt | ast.expr, module: ModuleType, name: str) -> ModuleType | None:
        """Returns it if it is a module in turn, as `display` is."""
        if name not in vars(module):
            self.report(node, module.__name__, name, vars(module))
        found = vars(module).get(name)
        return found if isinstance(found, ModuleType) else None

    def visit_Attribute(self, node: ast.Attribute) -> ModuleType | None:
        owner = self.visit(node.value)
        return self.member(node, owner, node.attr) if owner else None

    def visit_Name(self, node: ast.Name) -> ModuleType | None:
        if not isinstance(node.ctx, ast.Load):
            self._aliases.pop(node.id, None)
            self._own_names.add(node.id)
        elif node.id in self._laptop_builtins and node.id not in self._own_names:
            self.report(node, "the console's Python", node.id, ())
        return self._aliases.get(node.id)

    def visit_Assign(self, node: ast.Assign) -> None:
        module = self.visit(node.value)
        for target in node.targets:
            self.visit(target)
            if module and isinstance(target, ast.Name):
                self._aliases[target.id] = module

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.Lambda) -> None:
        body: list[ast.AST] = [*node.body] if isinstance(node.body, list) else [node.body]
        own = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        outer = self._aliases, self._own_names
        self._aliases = {name: module for name, module in outer[0].items() if name not in own}
        self._own_names = outer[1] | own
        for part in (*node.args.defaults, *body):  # not annotations: those are never evaluated
            self.visit(part)
        self._aliases, self._own_names = outer

    visit_Lambda = visit_FunctionDef

    # -- code that does not run on the console, or is ready for what it lacks

    def visit_If(self, node: ast.If) -> None:
        test = ast.unparse(node.test)
        self.visit(node.test)
        body = [] if test in ("False", "0", "TYPE_CHECKING") else node.body
        orelse = [] if test == "__name__ == '__main__'" else node.orelse
        for statement in (*body, *orelse):
            self.visit(statement)

    def visit_Try(self, node: ast.Try) -> None:
        kinds = [handler.type or ast.Name("BaseException") for handler in node.handlers]
        caught = {
            part.id for kind in kinds for part in ast.walk(kind) if isinstance(part, ast.Name)
        }
        found, was_guarded = list(self.found), self._is_import_guarded
        self._is_import_guarded |= bool(caught & CATCHES_ANYTHING)
        for statement in node.body:
            self.visit(statement)
        self._is_import_guarded = was_guarded
        if caught & CATCHES_A_MISSING_NAME:
            # Either the body or its fallback has to work.
            body_works, self.found = self.found == found, found
            rest = [] if body_works else node.handlers
        else:
            rest = node.handlers
        for part in (*rest, *node.orelse, *node.finalbody):
            self.visit(part)
