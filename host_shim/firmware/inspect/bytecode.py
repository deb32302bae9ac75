"""One compiled function, as the firmware keeps it on the heap and an .mpy keeps it on the drive."""

import itertools
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

from host_shim.firmware.inspect import opcodes as op

JUMP_BYTES = 3
NO_DISTANCE = 0x8000  # is added to a jump's distance, so that one backwards needs no sign
END_OF_CELLS = 0xFF  # ends the list of shared locals, before the first instruction
TOP_LEVEL = "<module>"
BUILD_MARK = "#"  # starts the file name of built code, which has no lines of its own


class Instruction(NamedTuple):
    offset: int
    operation: int
    number: int
    name: str


@dataclass(frozen=True, eq=False)
class Code:
    name: str
    file: str
    frame_words: int  # its locals and its stack
    parameters: int
    start: int  # the byte that offsets count from
    end: int  # the offset after the last instruction
    line_table: bytes
    instructions: list[Instruction]

    @property
    def is_built(self) -> bool:
        return self.file.startswith(BUILD_MARK)

    @property
    def is_unplaced(self) -> bool:
        """Whether the compiler gave this code no line number, as happens to `lambda: x`."""
        return self.name.startswith("<") and self.name != TOP_LEVEL and not any(self.line_table)

    @cached_property
    def fingerprint(self) -> str:
        """A hash that is the same on the heap and in an .mpy, with line numbers or without."""
        return f"{zlib.crc32(ascii((self.name, self.instructions)).encode()):08x}"

    @cached_property
    def lines(self) -> dict[int, int]:
        """The line number of each instruction, by its offset."""
        # A long step takes several entries, of which the last at each offset counts.
        changes = [pair for pair in dict(_line_changes(self.line_table)).items() if pair[1] > 1]
        lines, line = {}, 1
        if changes and self.name != TOP_LEVEL:  # a comprehension starts before its first line
            _, line = changes[0]
        for instruction in self.instructions:
            while changes and changes[0][0] <= instruction.offset:
                _, line = changes.pop(0)
            lines[instruction.offset] = line
        # A loop's test stands after its body, and the table cannot go back to the loop's line.
        for way_in, test in self._loops():
            lines |= {each.offset: lines[way_in.offset] for each in test}
        return lines

    def lengths(self) -> dict[int, int]:
        """Return the length in bytes of each instruction, by its offset."""
        offsets = [*(each.offset for each in self.instructions), self.end]
        return {offset: after - offset for offset, after in itertools.pairwise(offsets)}

    def _loops(self) -> Iterator[tuple[Instruction, list[Instruction]]]:
        """Yield each loop's jump to its test, and that test, which ends with the last jump back."""
        index = {each.offset: number for number, each in enumerate(self.instructions)}
        last_back = {
            _destination(each): index[each.offset]
            for each in self.instructions
            if each.operation in (op.IF_TRUE, op.IF_FALSE) and _destination(each) <= each.offset
        }
        for body, last in last_back.items():
            way_in = self.instructions[index.get(body, 0) - 1]
            if way_in.operation == op.JUMP and (first := index.get(_destination(way_in))):
                if self.instructions[first].operation in (op.DUPLICATE, op.DUPLICATE_TWO):
                    first -= 2  # a range's step
                yield way_in, self.instructions[first : last + 1]


def read_code(data: bytes, name_of: Callable[[int], str]) -> Code:
    """Decode a function's bytecode, which zeroes may follow.

    `name_of` turns a name's number into its text, and is asked in the order of the code."""
    stream = BytesIO(data)
    frame_words, _ = read_number(stream), read_number(stream)
    _, positional, by_keyword, _ = stream.read(4)
    start = stream.tell() + read_number(stream)
    name, file = name_of(_read_pair(stream)), name_of(_read_pair(stream))
    line_table = data[stream.tell() : start]
    stream.seek(end := data.index(END_OF_CELLS, start) + 1)
    instructions = []
    while operation := int.from_bytes(stream.read(1), "little"):
        number, text = 0, ""
        if operation in op.SHORT_FORMS:
            operation, number = op.SHORT_FORMS[operation], operation & 0x0F
        elif operation in op.WITH_NAME:
            text = name_of(_read_pair(stream))
        elif operation in op.WITH_NUMBER:
            number = read_number(stream)
        elif operation in op.WITH_DISTANCE:
            number = _read_pair(stream)
        if operation in op.WITH_ONE_MORE_BYTE:
            stream.read(1)
        instructions.append(Instruction(end - start, operation, number, text))
        end = stream.tell()
    parameters = positional + by_keyword
    return Code(name, file, frame_words, parameters, start, end - start, line_table, instructions)


def read_number(stream: BytesIO) -> int:
    """Read a number of any length: seven bits a byte, up to a byte without the eighth."""
    number, byte = 0, 0x80
    while byte & 0x80:
        (byte,) = stream.read(1)
        number = number << 7 | byte & 0x7F
    return number


def _read_pair(stream: BytesIO) -> int:
    return int.from_bytes(stream.read(2), "little")


def _destination(jump: Instruction) -> int:
    return jump.offset + JUMP_BYTES + jump.number - NO_DISTANCE


def _line_changes(table: bytes) -> Iterator[tuple[int, int]]:
    """Yield each offset at which another line starts, and that line."""
    offset, line, entries = 0, 1, iter(table)
    while entry := next(entries, 0):
        if entry & 0x80:
            offset, line = offset + (entry & 0x0F), line + (entry << 4 & 0x700 | next(entries, 0))
        else:
            offset, line = offset + (entry & 0x1F), line + (entry >> 5)
        yield offset, line
