"""One compiled function, as the firmware keeps it on the heap and an .mpy keeps it on the drive."""

import itertools
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

# Operations, by what follows them: a name's number, a number of any length, or a distance.
WITH_NAME = {0x16, *range(0x1B, 0x20), 0x24, 0x25, 0x26, 0x2A, 0x2B, 0x68, 0x69}
WITH_NUMBER = {0x14, 0x17, 0x19, 0x1A, 0x22, 0x23, 0x28, 0x29, 0x50, 0x51, 0x53, 0x56}
WITH_NUMBER |= {*range(0x57, 0x5B), *range(0x60, 0x68)}
WITH_DISTANCE = {*range(0x35, 0x3A), 0x3D, 0x3F, 0x40, 0x43, 0x46}
WITH_ONE_MORE_BYTE = {0x46, 0x5C, 0x62, 0x63}
LOAD_CONSTANT, MAKE_FUNCTION = 0x17, range(0x60, 0x64)
LOAD_LOCAL, STORE_LOCAL = (0x19, 0x1A), (0x22, 0x23)
SHORT_FORMS = {0xB0: LOAD_LOCAL[0], 0xC0: STORE_LOCAL[0]}  # with the local in the low four bits
DUPLICATE, JUMP, JUMP_IF = (0x30, 0x31), 0x35, (0x36, 0x37)
JUMP_BYTES, NO_DISTANCE = 3, 0x8000
END_OF_CELLS = 0xFF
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
        """Whether it is so plain that it was given no line, as `lambda: x` is."""
        return self.name.startswith("<") and self.name != TOP_LEVEL and not any(self.line_table)

    @cached_property
    def fingerprint(self) -> str:
        """The same on the heap and in an .mpy, with line numbers and without."""
        return f"{zlib.crc32(ascii((self.name, self.instructions)).encode()):08x}"

    @cached_property
    def lines(self) -> dict[int, int]:
        """By each instruction's offset."""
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
        """Of each instruction, by its offset."""
        offsets = [*(each.offset for each in self.instructions), self.end]
        return {offset: after - offset for offset, after in itertools.pairwise(offsets)}

    def _loops(self) -> Iterator[tuple[Instruction, list[Instruction]]]:
        """Each loop's jump to its test, and that test, which ends with the last jump back."""
        index = {each.offset: number for number, each in enumerate(self.instructions)}
        last_back = {
            _destination(each): index[each.offset]
            for each in self.instructions
            if each.operation in JUMP_IF and _destination(each) <= each.offset
        }
        for body, last in last_back.items():
            way_in = self.instructions[index.get(body, 0) - 1]
            if way_in.operation == JUMP and (first := index.get(_destination(way_in))):
                if self.instructions[first].operation in DUPLICATE:
                    first -= 2  # a range's step
                yield way_in, self.instructions[first : last + 1]


def read_code(data: bytes, name_of: Callable[[int], str]) -> Code:
    """`name_of` is asked for each name in turn. Zeroes may follow the code."""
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
        if operation & 0xF0 in SHORT_FORMS:
            operation, number = SHORT_FORMS[operation & 0xF0], operation & 0x0F
        elif operation in WITH_NAME:
            text = name_of(_read_pair(stream))
        elif operation in WITH_NUMBER:
            number = read_number(stream)
        elif operation in WITH_DISTANCE:
            number = _read_pair(stream)
        if operation in WITH_ONE_MORE_BYTE:
            stream.read(1)
        instructions.append(Instruction(end - start, operation, number, text))
        end = stream.tell()
    parameters = positional + by_keyword
    return Code(name, file, frame_words, parameters, start, end - start, line_table, instructions)


def read_number(stream: BytesIO) -> int:
    """Seven bits a byte, until one without the eighth."""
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
    """Each offset at which another line starts, and that line."""
    offset, line, entries = 0, 1, iter(table)
    while entry := next(entries, 0):
        if entry & 0x80:
            offset, line = offset + (entry & 0x0F), line + (entry << 4 & 0x700 | next(entries, 0))
        else:
            offset, line = offset + (entry & 0x1F), line + (entry >> 5)
        yield offset, line
