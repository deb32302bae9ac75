"""`gbsnake check`: why a program would not start on the console."""

import ast
import io
import sys
import tokenize
from collections.abc import Collection, Iterator
from pathlib import Path

from gbsnake import space
from gbsnake.build import command as build
from gbsnake.build import compiler
from gbsnake.bundle import bundle, files_under
from gbsnake.check.names import missing_names
from gbsnake.errors import Failure
from gbsnake.shipment import Shipment, pack
from gbsnake.target import Target
from host_shim.simulator.python import syntax
from host_shim.specs import DRIVE_BYTES

# The console's compiler runs out of heap near this weight: docs/measurements.md has the method.
HEAVIEST_SOURCE = 2500
STATEMENT_WEIGHT, NAME_WEIGHT = 3, 4
WEIGHED_TOKENS = (tokenize.NAME, tokenize.OP, tokenize.NUMBER, tokenize.STRING)


def check(target: Target) -> None:
    if target.is_package:
        root, found = target.program.folder, files_under(target.program.main.parent)
        files = {path.relative_to(root).as_posix(): path for path in found}
        _report(target.title, list(_problems(files, sized=False)))
        print(f"{target.title} is a package: its syntax and names are fine.")
    else:
        approve(target)
        print(f"{target.title}: no problem found.")


def approve(
    target: Target, force_build: bool = False, lines: bool = False, on_firmware: bool = True
) -> Shipment:
    """What to put on the drive, or else a Failure that says why it would not start."""
    if not target.committed_build:
        _require_sound(target)
    return pack(target, force_build, lines)


def _require_sound(target: Target) -> int:
    files, program = bundle(target), target.title
    problems = list(_problems(files, sized=True))
    sizes = {name: path.stat().st_size for name, path in files.items()}
    if (used := space.space_for(sizes)) > DRIVE_BYTES:
        problems.append(
            f"{program}: the files need {used:,} bytes, and the drive has "
            f"{DRIVE_BYTES:,}: {space.itemised(sizes)}"
        )
    _report(program, problems)
    return used


def _report(program: str, problems: list[str]) -> None:
    if problems:
        print(*problems, sep="\n")
        raise Failure(f"{program} would not start on the console.")


def _problems(files: dict[str, Path], sized: bool) -> Iterator[str]:
    has_compiler = _has_compiler()
    for name, path in files.items():
        shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        found: list[tuple[int, str]] = []
        if name.lower().endswith(".py"):
            found = _in_source(path.read_bytes(), name, files, sized, has_compiler)
        elif name.lower().endswith(".mpy"):
            found = [(1, reason) for reason in _in_mpy(path.read_bytes(), name)]
        yield from (f"{shown}:{line}: {reason}" for line, reason in sorted(set(found)))


def _has_compiler() -> bool:
    try:
        compiler.compile_mpy(b"", "empty.py")
    except compiler.NoCompiler:
        print("There is no 1.9.3 compiler here: rare syntax may slip through.", file=sys.stderr)
        return False
    return True


def _in_mpy(data: bytes, name: str) -> Iterator[str]:
    if not compiler.is_loadable(data):
        yield "the console cannot load this; compile it with `mpy-cross --compat 1.9.3`"
    elif name == build.MPY and build.seal(data[:-4]) != data:
        yield "this is cut short or damaged; run `gbsnake build`"


def _in_source(
    data: bytes, name: str, files: Collection[str], sized: bool, has_compiler: bool
) -> list[tuple[int, str]]:
    try:
        text = syntax.decode(data, name)
        tree = syntax.parse(text, name)
    except SyntaxError as error:
        return [(error.lineno or 1, error.msg)]
    found = syntax.refusals(tree)
    if has_compiler and not found:
        try:
            compiler.compile_mpy(data, name)
        except compiler.Refused as refusal:
            found.append((refusal.line, f"the 1.9.3 compiler refuses this: {refusal.reason}"))
    if sized:
        found += _too_heavy(text, tree)
    return found + missing_names(tree, name, files)


def _too_heavy(text: str, tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Names the line at which the console would run out of heap."""
    weights = [(n.lineno, STATEMENT_WEIGHT) for n in ast.walk(tree) if isinstance(n, ast.stmt)]
    names = set()
    for token in tokenize.generate_tokens(io.StringIO(text.expandtabs(8)).readline):
        if token.type in WEIGHED_TOKENS:
            is_new_name = token.type == tokenize.NAME and token.string not in names
            names.add(token.string)
            weights.append((token.start[0], 1 + NAME_WEIGHT * is_new_name))
    total, so_far = sum(weight for _, weight in weights), 0
    for line, weight in sorted(weights):
        so_far += weight
        if so_far > HEAVIEST_SOURCE:
            yield (
                line,
                f"too large for the console to compile: {total / HEAVIEST_SOURCE:.1f} times the "
                "limit of about 4 KB of code, which it reaches here. Move code into a module, and "
                "compile that with `mpy-cross --compat 1.9.3`",
            )
            return
