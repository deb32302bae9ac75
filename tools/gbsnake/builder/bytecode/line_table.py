"""Writes the table of line numbers for a function whose steps have moved.

Each entry takes a byte of heap, so there is one only where an error could need it.
"""

from collections.abc import Collection, Iterator
from io import BytesIO

from gbsnake.builder.bytecode.mpy import CANNOT_FAIL, LOCALS, Function, written_number
from gbsnake.builder.ir.naming import ENTRY
from host_shim.firmware.inspect.bytecode import read_number
from host_shim.firmware.inspect.opcodes import JUMP

FLAG_BYTES, NAME_BYTES = 4, 4  # in the heading, before and after the size of its second part
SHORT_BYTES, SHORT_LINES = 31, 3  # the longest step of an entry of one byte
LONG_BYTES, LONG_LINES = 15, 2047  # the longest step of an entry of two bytes


def renew_line_tables(top_level: Function) -> None:
    for function in top_level.family():
        # A variable has become a local of main() only if it has a value wherever it is read.
        unsure = set() if function.code.name == ENTRY else LOCALS
        _renew(function, {*CANNOT_FAIL, JUMP} - unsure)


def _renew(function: Function, cannot_fail: Collection[int]) -> None:
    """Write a function's table anew. An operation that `cannot_fail` may go with any line."""
    code, heading = function.code, BytesIO(function.heading)
    if not any(code.line_table):
        return
    read_number(heading), read_number(heading), heading.read(FLAG_BYTES)
    first_part = function.heading[: heading.tell()]
    read_number(heading)
    rest = heading.read(NAME_BYTES) + bytes([*_entries(function, cannot_fail), 0])
    size = len(rest) + 1
    while size < len(rest) + len(written_number(size)):  # it counts itself
        size += 1
    function.heading = first_part + written_number(size) + rest + function.heading[code.start :]


def _entries(function: Function, cannot_fail: Collection[int]) -> Iterator[int]:
    line, passed = 1, function.code.instructions[0].offset  # bytes, since the last entry
    for step in function.steps:
        lines = function.code.lines[step.origin] - line
        if lines > 0 and step.operation not in cannot_fail:
            yield from _entry(passed, lines)
            line, passed = line + lines, 0
        passed += len(step.data)


def _entry(passed: int, lines: int) -> Iterator[int]:
    """Yield the bytes that go on by `passed` bytes of code and by `lines` lines."""
    while passed > SHORT_BYTES or (passed > LONG_BYTES and lines > 2 * SHORT_LINES):
        yield min(passed, SHORT_BYTES)
        passed -= min(passed, SHORT_BYTES)
    while lines:
        if lines <= 2 * SHORT_LINES:
            taken = min(lines, SHORT_LINES)
            yield taken << 5 | passed
        else:
            taken = min(lines, LONG_LINES)
            yield from (0x80 | taken >> 4 & 0x70 | passed, taken & 0xFF)
        lines, passed = lines - taken, 0
