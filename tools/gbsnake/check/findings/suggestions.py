"""Words the error for a name that does not exist, with the likeliest cure."""

import ast
import difflib
from collections.abc import Collection
from pathlib import PurePosixPath
from types import ModuleType

from gbsnake import console_names
from gbsnake.check.findings.program import SPRITES, Program
from host_shim.language.imports import lineage
from host_shim.language.scopes import Scopes, name_in
from host_shim.translation import _

OFTEN_IMPORTED_FROM = ("gamebuino_meta", "random", "math", "time")
INSIDE_GAMEBUINO_META = ("display", "buttons", "color", "collide", "gui")
FOREIGN_WORDS = {"true": "True", "false": "False", "none": "None", "null": "None"}
DEBUGGERS = ("pdb", "ipdb", "pudb", "debugpy")


def no_module(program: Program, name: str) -> str:
    """Return the error for an import of a module that is nowhere."""
    own = [file.lower()[:-3] for file in program.files if file.lower().endswith(".py")]
    close = _closest(name, [*program.known_modules, *own])
    if name in DEBUGGERS:
        message = _(
            "the console has no module {name}; a debugger works only on the laptop, so remove "
            "this import"
        )
    elif advice := program.why_no_sprite(name):
        return f"the console has no module {name}; {advice}"  # the workshop has no pictures
    elif close:
        message = _("the console has no module {name}; did you mean {close}?")
    else:
        message = _(
            "the console has no module {name}; do without it, or put a file of that name beside "
            "code.py"
        )
    return message.format(name=name, close=close)


def no_member(program: Program, module: ModuleType, name: str) -> str:
    """Return the error for a name that one of the known modules lacks."""
    owner, members = module.__name__, sorted(n for n in vars(module) if not n.startswith("_"))
    if owner == SPRITES and (advice := program.why_no_sprite(name)):
        return f"{owner} has no {name}; {advice}"  # the workshop has no pictures
    close = _closest(name, members)
    if owner in console_names.modules() and program.has_module(owner):
        message = _("{owner} has no {name}; this is the console's own {owner}, not your {owner}.py")
    elif close:
        message = _("{owner} has no {name}; did you mean {close}?")
    else:
        message = _("{owner} has no {name}; it has only {members}")
    return message.format(owner=owner, name=name, close=close, members=", ".join(members))


def not_defined(program: Program, node: ast.Name, known: Collection[str], has_dot: bool) -> str:
    """Return the error for a variable that nothing sets. `known` has those that can be seen."""
    name = node.id
    statement, spelling = _import_for(program, name, program.file_of[node])
    close = _closest(name, sorted(known)) or _with_its_owner(name)
    if name in FOREIGN_WORDS:
        message, spelling = _("{name} is not defined; write {spelling}"), FOREIGN_WORDS[name]
    elif name in DEBUGGERS:
        message = _("{name} is not defined; a debugger works only on the laptop, so remove this")
    elif statement and spelling == name:
        message = _("{name} is not defined; write `{statement}` at the top")
    elif statement:
        message = _("{name} is not defined; write {spelling}, with `{statement}` at the top")
    elif advice := program.why_no_sprite(name):
        return f"{name} is not defined; {advice}"  # the workshop has no pictures
    elif close:
        message = _("{name} is not defined; did you mean {close}?")
    elif has_dot:
        message = _("{name} is not defined; import it at the top, or give it a value first")
    else:
        message = _("{name} is not defined; give it a value first, as in {name} = 0")
    return message.format(name=name, statement=statement, spelling=spelling, close=close)


def _import_for(program: Program, name: str, importer: str) -> tuple[str, str]:
    """Return the import that would bring this name, or "", and how to write the name after it."""
    own = _own_modules(program, importer)
    if console_names.is_built_in(name):
        return f"import {name}", name
    for module in own:
        if module.rpartition(".")[2] == name:
            return _import_of(module), name
    for module in OFTEN_IMPORTED_FROM:
        if name in console_names.members(module):
            return f"from {module} import {name}", name
    for module, path in own.items():
        if path in program.trees and name in _defined_in(program.trees[path]):
            # A variable that is imported by itself is a copy, which never changes.
            if name in _variables_of(program.trees[path]):
                return _import_of(module), f"{module.rpartition('.')[2]}.{name}"
            return f"from {module} import {name}", name
    return "", name


def _own_modules(program: Program, importer: str) -> dict[str, str]:
    """Map the dotted name of each of the program's modules to its file, the nearest first."""
    folder = PurePosixPath(importer).parent
    paths = sorted(map(PurePosixPath, program.files), key=lambda p: (p.parent != folder, p))
    found: dict[str, str] = {}
    for path in paths:
        if path.suffix in (".py", ".mpy") and str(path) not in (importer, "code.py", "boot.py"):
            dotted = ".".join(path.with_suffix("").parts).removeprefix("lib.")
            found.setdefault(dotted.removesuffix(".__init__"), str(path))
    return found | {step: found.get(step, "") for module in found for step in lineage(module)}


def _with_its_owner(name: str) -> str:
    """Turn `fillRect` into `display.fillRect`, and `RED` into `color.RED`. Else return ""."""
    for owner in INSIDE_GAMEBUINO_META:
        if name in console_names.members(f"gamebuino_meta.{owner}"):
            return f"{owner}.{name}"
    return ""


def _closest(name: str, known: Collection[str]) -> str:
    """Return the known name of which `name` looks like a misspelling, or ""."""
    by_lower_case = {each.lower(): each for each in known}
    close = difflib.get_close_matches(name.lower(), by_lower_case, 1, 0.75)
    return by_lower_case[close[0]] if close else ""


def _import_of(module: str) -> str:
    package, _dot, name = module.rpartition(".")
    return f"from {package} import {name}" if package else f"import {name}"


def _defined_in(tree: ast.Module) -> set[str | None]:
    assigned = (name for node in tree.body if isinstance(node, ast.Assign) for name in node.targets)
    return {name_in(node) for node in (*tree.body, *assigned)}


def _variables_of(tree: ast.Module) -> set[str]:
    """Return the globals that may change: no def, no class, and no name in capitals."""
    made_once = {name_in(node) for node in tree.body}
    return {name for name in Scopes(tree).top.own - made_once if not name.isupper()}
