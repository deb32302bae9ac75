"""Checks all of a program's files without running any: their source, their names, their .mpy."""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gbsnake.art.pictures import why_not_converted
from gbsnake.builder import compiler
from gbsnake.builder.checksum import is_sealed
from gbsnake.check.copied_objects import copied_objects
from gbsnake.check.findings.gather import remarks_on, weighed
from gbsnake.check.findings.program import MAIN, SPRITES, Gravity, Program, Remark
from gbsnake.check.hidden_modules import hidden_modules
from gbsnake.payload.mentions import parsed
from gbsnake.payload.selection import Files, contents
from gbsnake.project.stamp import is_stamped
from gbsnake.sourcemap import maps
from host_shim.fat_names import why_not_a_name
from host_shim.language import syntax
from host_shim.program import BOOT_FILES, BOOT_SCRIPTS


class Report(NamedTuple):
    """Each of these is a line to print, which starts with the file and the line in question."""

    errors: list[str]
    warnings: list[str]
    fatal_on_0_0_2: list[str]  # these are among the warnings too
    is_game: bool  # whether it uses gamebuino_meta


def report_on(files: Files, folder: Path) -> Report:
    """Read the files of the program, or of the package, that lies in `folder`."""
    data, unreadable = contents(files), {}
    trees: dict[str, ast.Module] = {}
    for name in filter(lambda name: name.lower().endswith(".py"), data):
        try:
            # Files with the same text must not share a tree, and an empty one may hide an error.
            is_usable = (tree := parsed(data[name])).body and tree not in trees.values()
            trees[name] = tree if is_usable else syntax.parse(syntax.decode(data[name], name), name)
        except SyntaxError as error:
            unreadable[name] = error
    is_package = MAIN not in data  # whose user may import any file, and call any function
    starts = [name for name in data if is_package or name.lower() in (MAIN, *BOOT_FILES)]
    remarks = [*_in_file_names(files), *_in_compiled(data), *hidden_modules(data, trees)]
    with syntax.room_to_recurse():
        program = Program(data, trees, partial(_why_no_sprite, folder))
        found, reach = remarks_on(program, starts, every_function=is_package)
    refused = [(name, error.lineno or 1, error.msg) for name, error in unreadable.items()]
    refused += _refused_by_compiler({n: data[n] for n in trees if not program.too_new[n]})
    remarks += found
    remarks += [weighed(name, line, why, name in reach.files) for name, line, why in refused]
    return Report(
        _worded((r for r in remarks if r.gravity is Gravity.ERROR), files),
        _worded((r for r in remarks if r.gravity is not Gravity.ERROR), files, "warning: "),
        _worded((r for r in remarks if r.gravity is Gravity.FAILS_ON_0_0_2), files),
        "gamebuino_meta" in reach.words,
    )


def warnings_as_source(files: Files) -> list[str]:
    """List the warnings for what goes wrong only if the program is not built."""
    trees = {n: parsed(data) for n, data in contents(files).items() if n.lower().endswith(".py")}
    return _worded(copied_objects(trees), files, "warning: ")


def _worded(remarks: Iterable[Remark], files: Files, label: str = "") -> list[str]:
    here = Path.cwd()
    shown = {n: p.relative_to(here) if p.is_relative_to(here) else p for n, p in files.items()}
    in_order = sorted({remark[:3] for remark in remarks})
    return [f"{shown[name]}:{line}: {label}{message}" for name, line, message in in_order]


def _why_no_sprite(folder: Path, name: str) -> str:
    """Name the picture that this constant, or the module `sprites`, could have come from."""
    if name == SPRITES or name.isupper():
        return why_not_converted(folder, "" if name == SPRITES else name)
    return ""


def _in_file_names(files: Files) -> Iterator[Remark]:
    spelt: dict[str, str] = {}
    for name in sorted(files):
        error = partial(Remark, name, 1, gravity=Gravity.ERROR)
        parts = name.rstrip("/").split("/")
        for end, part in enumerate(parts, 1):
            path = "/".join(parts[:end])
            if (other := spelt.setdefault(path.lower(), path)) != path:
                yield error(f"to the console, {other} and {path} are one name; rename one")
            if reason := why_not_a_name(part):
                yield error(f"{reason}; rename it")
            elif part.encode("cp437", "ignore").decode("cp437") != part:
                yield error("the console cannot open a file of this name; use plain letters")
        if name.lower() in BOOT_FILES and name.lower() not in BOOT_SCRIPTS:
            yield Remark(
                name, 1, "the console runs this at power-on, in place of boot.py; rename it"
            )


def _in_compiled(data: Mapping[str, bytes]) -> Iterator[Remark]:
    loader = data[MAIN] if is_stamped(data.get(MAIN, b"")) else b""
    for name in filter(lambda name: name.lower().endswith(".mpy"), data):
        error, mpy = partial(Remark, name, 1, gravity=Gravity.ERROR), data[name]
        if (maps.tag_in(mpy) or name.encode() in loader) and not is_sealed(mpy):
            yield error("this is cut short or damaged; run `gbsnake build`")
        elif not compiler.is_loadable(mpy):
            yield error("the console cannot load this; keep its .py here in its place")


def _refused_by_compiler(sources: Mapping[str, bytes]) -> Iterator[tuple[str, int, str]]:
    """Yield the file, line and message of each source that the console's compiler refuses."""
    for name, source in sources.items():
        try:
            compiler.compile_mpy(source, name)
        except compiler.Refused as refusal:
            yield name, refusal.line, f"the 1.9.3 compiler refuses this: {refusal.reason}"
        except compiler.NoCompiler:
            print("There is no 1.9.3 compiler here: rare syntax may slip through.", file=sys.stderr)
            return
