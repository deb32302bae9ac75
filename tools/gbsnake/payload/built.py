"""Turns a program's files into a loader and one checked .mpy, with boot.py and data beside them."""

import ast
import itertools
from collections.abc import Mapping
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
    """Line numbers, for tracebacks, cost heap."""
    known = maps.map_for(target, files, lines)
    beside = _beside(files, known.linked)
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


def _beside(files: Mapping[str, bytes], linked: Linked) -> dict[str, bytes]:
    """Data, and of the source only what runs at power-on and what may be opened as data."""
    needed = {name for name in files if name.lower() in BOOT_FILES}
    for name in [name for name in needed if name.lower().endswith(".py")]:
        needed |= {source.path for source in find_sources(files, name).values()}
    sources = (parsed(files[name]) for name in linked.sources)
    strings = [text for code in sources for text in strings_in(code)]
    needed |= {text.lstrip("/") for text in strings}
    if computes_a_file_name(ast.parse(linked.text)):
        needed |= files.keys() - set(linked.sources)
        if any(text.endswith(".py") for text in strings):
            needed |= begun_by(strings, linked.sources)
    needed.discard("code.py")
    beside = {n: data for n, data in files.items() if n in needed or not n.lower().endswith(".py")}
    if "boot.py" in beside:
        text = syntax.decode(files["boot.py"], "boot.py")
        beside["boot.py"] = (STAMP + strip(text, short_names(text))).encode()
    return beside


def _free_name(wanted: str, beside: Mapping[str, bytes]) -> str:
    """A file, a folder or one of the console's modules of the same name would hide the .mpy."""
    exists = imports.among([*beside, "code.py"])
    names = itertools.chain([wanted], (f"{wanted}{number}" for number in itertools.count(2)))
    return next(n for n in names if not (imports.find(n, exists) or is_built_in(n) or iskeyword(n)))
