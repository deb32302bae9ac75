"""Judges a program's files one by one, without running any."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from gbsnake.builder import compiler
from gbsnake.builder.checksum import is_sealed
from gbsnake.builder.ir.tree import Unlinkable, names, walk
from gbsnake.builder.link.sources import find_sources
from gbsnake.check.copied_objects import split_objects
from gbsnake.check.findings.accents import garbled_text
from gbsnake.check.findings.breakpoints import stops_left_in
from gbsnake.check.findings.missing_names import missing_names
from gbsnake.check.findings.screen import pitfalls
from gbsnake.check.findings.suggestions import Neighbours
from gbsnake.check.hidden_modules import namesakes
from gbsnake.payload.mentions import computes_a_file_name, parsed, strings_in
from gbsnake.payload.selection import Files, contents
from gbsnake.project.stamp import is_stamped
from gbsnake.sourcemap import maps
from host_shim.fat_names import why_not_a_name
from host_shim.language import syntax
from host_shim.program import BOOT_FILES, BOOT_SCRIPTS

Finding = tuple[str, int, str]  # the file's name on the drive, the line, the reason
RUNS_TEXT = {"__import__", "eval", "exec"}


def judge(files: Files, game: Path) -> tuple[list[str], list[str]]:
    """The problems and the warnings, each with its file and line. `game` is their folder."""
    data, trees = contents(files), {}
    problems = [*_in_file_names(files), *_in_compiled(data)]
    faults: list[Finding] = []
    for name in filter(lambda name: name.lower().endswith(".py"), data):
        try:
            trees[name] = syntax.parse(syntax.decode(data[name], name), name)
        except SyntaxError as error:
            faults.append((name, error.lineno or 1, error.msg))
    faults += _in_sources(data, Neighbours(data, trees, game))
    doubts = [(n, line, why) for n in trees for line, why in garbled_text(trees[n])]
    doubts += [*pitfalls(trees), *_run_at_power_on(files)]
    for name, why, is_needed in namesakes(data, trees):
        (problems if is_needed else doubts).append((name, 1, why))
    as_data = _only_opened(data) if faults else set()
    doubts += [(n, line, f"if this is Python: {why}") for n, line, why in faults if n in as_data]
    problems += [(name, line, why) for name, line, why in faults if name not in as_data]
    warnings = [(name, line, f"warning: {why}") for name, line, why in doubts]
    return _worded(problems, files), _worded(warnings, files)


def warnings_as_source(files: Files) -> list[str]:
    """Of what goes wrong only if the program is not built."""
    trees = {n: parsed(data) for n, data in contents(files).items() if n.lower().endswith(".py")}
    return _worded([(n, line, f"warning: {why}") for n, line, why in split_objects(trees)], files)


def _worded(findings: list[Finding], files: Files) -> list[str]:
    here = Path.cwd()
    shown = {n: p.relative_to(here) if p.is_relative_to(here) else p for n, p in files.items()}
    return [f"{shown[name]}:{line}: {reason}" for name, line, reason in sorted(set(findings))]


def _only_opened(data: Mapping[str, bytes]) -> set[str]:
    """The files that the program may open as data, and cannot run."""
    starters = [name for name in data if name.lower() in ("code.py", *BOOT_FILES)]
    try:
        run = {each.path for name in starters for each in find_sources(data, name).values()}
    except Unlinkable:
        return set()
    trees = [parsed(data[path]) for path in run if path]
    if RUNS_TEXT.intersection(names(walk(trees))):
        return set()
    if any(map(computes_a_file_name, trees)):
        return data.keys() - run
    return {text.lstrip("/") for tree in trees for text in strings_in(tree)} - run


def _in_file_names(files: Files) -> Iterator[Finding]:
    spelt: dict[str, str] = {}
    for name in sorted(files):
        parts = name.rstrip("/").split("/")
        for end, part in enumerate(parts, 1):
            path = "/".join(parts[:end])
            if (other := spelt.setdefault(path.lower(), path)) != path:
                yield name, 1, f"to the console, {other} and {path} are one name; rename one"
            if reason := why_not_a_name(part):
                yield name, 1, f"{reason}; rename it"
            elif part.encode("cp437", "ignore").decode("cp437") != part:
                yield name, 1, "the console cannot open a file of this name; use plain letters"


def _run_at_power_on(files: Files) -> Iterator[Finding]:
    for name in files:
        if name.lower() in BOOT_FILES and name.lower() not in BOOT_SCRIPTS:
            yield name, 1, "the console runs this at power-on, in place of boot.py; rename it"


def _in_compiled(data: Mapping[str, bytes]) -> Iterator[Finding]:
    loader = data["code.py"] if is_stamped(data.get("code.py", b"")) else b""
    for name, mpy in data.items():
        if not name.lower().endswith(".mpy"):
            continue
        if (maps.tag_in(mpy) or name.encode() in loader) and not is_sealed(mpy):
            yield name, 1, "this is cut short or damaged; run `gbsnake build`"
        elif not compiler.is_loadable(mpy):
            yield name, 1, "the console cannot load this; keep its .py here in its place"


def _in_sources(data: Mapping[str, bytes], neighbours: Neighbours) -> Iterator[Finding]:
    has_compiler = True
    for name, tree in neighbours.trees.items():
        found = syntax.refusals(tree)
        try:
            if has_compiler and not found:
                compiler.compile_mpy(data[name], name)
        except compiler.Refused as refusal:
            found.append((refusal.line, f"the 1.9.3 compiler refuses this: {refusal.reason}"))
        except compiler.NoCompiler:
            has_compiler = False
            print("There is no 1.9.3 compiler here: rare syntax may slip through.", file=sys.stderr)
        found += [*missing_names(tree, name, neighbours), *stops_left_in(tree)]
        yield from ((name, line, reason) for line, reason in found)
