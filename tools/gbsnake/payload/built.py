"""Turns a program's files into a loader and one checked .mpy, with boot.py and data beside them."""

import ast
import itertools
import posixpath
from collections.abc import Iterable, Mapping
from keyword import iskeyword

from gbsnake.builder import compiler
from gbsnake.builder.checksum import is_sealed, seal
from gbsnake.builder.link.sources import find_sources
from gbsnake.builder.loader import loader
from gbsnake.builder.pipeline import Linked, tightened
from gbsnake.builder.strip import short_names, strip
from gbsnake.console_names import is_built_in
from gbsnake.errors import Failure
from gbsnake.payload.mentions import begun_by, computes_a_file_name, parsed, strings_in
from gbsnake.project.stamp import STAMP, stamp
from gbsnake.project.target import OUT_FOLDER, Target
from gbsnake.sourcemap import maps
from host_shim.language import imports, syntax
from host_shim.program import BOOT_FILES


def build_files(target: Target, files: Mapping[str, bytes], lines: bool) -> dict[str, bytes]:
    """Return the files of a build. With `lines` it keeps line numbers, which cost heap."""
    known = maps.map_for(target, files, lines)
    beside = _beside(files, known.linked, target.settings.files)
    module = _free_name(target.settings.module, beside)
    try:
        mpy = compiler.compile_mpy(known.linked.text.encode(), known.tag, lines)
        mpy = seal(tightened(mpy))
    except compiler.Refused as refusal:
        path, line, _ = known.linked.lines.get(refusal.line, ("code.py", 1, ""))
        raise Failure(
            f"{path}:{line}: the console's compiler refuses this: {refusal.reason}"
        ) from None
    except compiler.NoCompiler:
        committed = target.committed_build and target.committed_build / f"{module}.mpy"
        mpy = committed.read_bytes() if committed and committed.exists() else b""
        if maps.tag_in(mpy) != known.tag or not is_sealed(mpy):
            raise
    origin = f"{OUT_FOLDER}/" if target.committed_build else "your computer"
    code = stamp(target.settings.save) + loader(module, origin, target.settings.stack)
    return {f"{module}.mpy": mpy, **beside, "code.py": code.encode()}


def _beside(files: Mapping[str, bytes], linked: Linked, listed: Iterable[str]) -> dict[str, bytes]:
    """Pick the files that go on the drive beside the .mpy. `listed` is the setting `files`.

    Data goes. Source goes only if it runs at power-on, or if the program may open it as data.
    """
    needed = {name for name in files if name.lower() in BOOT_FILES}
    for name in list(filter(_is_source, needed)):
        needed |= {source.path for source in find_sources(files, name).values()}
    at_power_on = [parsed(files[name]) for name in filter(_is_source, needed)]
    built = ast.parse(linked.text)
    strings = [text for name in linked.sources for text in strings_in(parsed(files[name]))]
    needed |= {text.lstrip("/") for text in strings}
    if computes_a_file_name(built):
        needed |= files.keys() - set(linked.sources)
        if any(text.endswith(".py") for text in strings):
            needed |= begun_by(strings, linked.sources)
    else:
        named = [*listed, *(text for code in (built, *at_power_on) for text in strings_in(code))]
        needed |= _data_less_strays(files, linked, named)
    needed.discard("code.py")
    beside = {name: data for name, data in files.items() if name in needed}
    if "boot.py" in beside:
        text = syntax.decode(files["boot.py"], "boot.py")
        beside["boot.py"] = (STAMP + strip(text, short_names(text))).encode()
    return beside


def _data_less_strays(files: Iterable[str], linked: Linked, named: list[str]) -> set[str]:
    """Return the files of data, less those that lie among a package's source and are not `named`.

    One stray note there would keep the package's folder on the drive, and take two clusters.
    """
    data = {name for name in files if not _is_source(name)}
    if any(name.lower().endswith(".mpy") for name in data):  # which may open any of them
        return data
    packages = tuple(name.partition("/")[0] + "/" for name in linked.sources)
    paths = (posixpath.normpath(text) for text in named)
    opened = begun_by((path for path in paths if "/" in path.strip("/")), data)
    return {name for name in data if name in opened or not name.startswith(packages)}


def _is_source(name: str) -> bool:
    return name.lower().endswith(".py")


def _free_name(wanted: str, beside: Mapping[str, bytes]) -> str:
    """Return `wanted`, with a number added if a file, folder or built-in module would hide it."""
    exists = imports.among([*beside, "code.py"])
    names = itertools.chain([wanted], (f"{wanted}{number}" for number in itertools.count(2)))
    return next(n for n in names if not (imports.find(n, exists) or is_built_in(n) or iskeyword(n)))
