"""Runs every search of this folder over a program, and weighs what each finds."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from gbsnake.check.findings.accents import garbled_text
from gbsnake.check.findings.brackets import missing_brackets
from gbsnake.check.findings.missing_names import missing_names
from gbsnake.check.findings.program import Gravity, Program, Remark
from gbsnake.check.findings.reach import Reach, never_reached
from gbsnake.check.findings.screen import freed_images, trouble_starting
from host_shim.translation import _


def remarks_on(
    program: Program, starts: Collection[str], every_function: bool = False
) -> tuple[list[Remark], Reach]:
    """Return the errors and warnings of the files that could be parsed, and what can run."""
    while True:
        remarks = list(_search(program, reach := Reach(program, starts, every_function)))
        has_errors = any(remark.gravity is Gravity.ERROR for remark in remarks)
        # A line that cannot run sets no variable, and that may switch the errors off too.
        if not (has_errors and program.forget_settings_outside(reach.nodes)):
            return remarks, reach


def _search(program: Program, reach: Reach) -> Iterator[Remark]:
    for file, tree in program.trees.items():
        # The compiler reads the whole of a file, so these count even in a line that never runs.
        for line, message in [*program.too_new[file], *program.constants[file].faults]:
            yield weighed(file, line, message, can_run=file in reach.files)
        with suppress(RecursionError):
            for node, message in missing_names(program, file):
                yield weighed(file, node.lineno, message, can_run=node in reach.nodes)
        yield from (Remark(file, line, message) for line, message in garbled_text(tree))
    yield from freed_images(program)
    yield from trouble_starting(program, reach)
    yield from never_reached(program, reach)
    yield from missing_brackets(program, reach)


def weighed(file: str, line: int, mistake: str, can_run: bool) -> Remark:
    """Make an error of a mistake that can run, and a warning of any other."""
    if can_run:
        return Remark(file, line, mistake, Gravity.ERROR)
    return Remark(file, line, _("in code that never runs: {mistake}").format(mistake=mistake))
