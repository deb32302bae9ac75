"""Reads the garbage collector's table from outside the firmware."""

import itertools
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from host_shim.firmware.hardware.chip import RAM_BYTES, RAM_START, Chip
from host_shim.firmware.release import is_0_0_2
from host_shim.specs import BLOCK_BYTES, SCREEN_BYTES

BLOCKS_PER_BYTE = 4
FREE_BLOCKS = bytes([byte >> shift & 3 for shift in (0, 2, 4, 6)].count(0) for byte in range(256))
FREE, TAIL = 0, 2  # a block is free, an allocation's head, a part of its tail, or a marked head
UNMARKED = bytes(byte & ~((byte & 0x55) << 1) for byte in range(256))  # a mark, 3, becomes a head
LAYOUT = struct.Struct("<5I")  # the table, its length, the finalisers' table, the heap, its end
LOCK_AT = 284  # bytes after LAYOUT: the collector's lock, which is not 0 while it runs
# Release 0.0.2 lets the collector free the frame buffer, and goes on drawing there. For that one
# image the pointer to the buffer's owner is copied to a spare word of the stack, which is scanned.
UNROOTED_POINTER, SPARE_WORD = 0xFFC, 0x7FF4
CRUMBS = 512  # bytes: a sound heap may have this much free in small pieces
CURE_FOR_PIECES = "Make large lists and bytearrays once, at the start, and use them again."


class Room(NamedTuple):
    """The heap's free bytes. Nothing there is ever moved, so an object must fit into one piece."""

    free: int
    largest: int  # the largest free piece

    @property
    def is_in_pieces(self) -> bool:
        return self.free - self.largest >= max(self.largest, CRUMBS)


def wanted_by(error: str) -> int:
    """Return the number of bytes that a MemoryError's text asks for, or 0."""
    wanted = re.search(r"allocating (\d+) bytes", error)
    return int(wanted[1]) if wanted else 0


def with_pieces(error: str, room: Room | None) -> str:
    """Add an explanation to a MemoryError's text if enough was free, but only in small pieces."""
    if room is None or not room.largest < wanted_by(error) <= room.free - CRUMBS:
        return error
    said = f"The heap had {room.free:,} bytes free, but in pieces of at most {room.largest:,}."
    is_for_screen = wanted_by(error) == SCREEN_BYTES
    return f"{error}\n{said}" if is_for_screen else f"{error}\n{said} {CURE_FOR_PIECES}"


class Heap:
    def __init__(self, chip: Chip, image: bytes, collect: int) -> None:
        self._chip, self._collect = chip, collect
        self._unrooted = UNROOTED_POINTER if is_0_0_2(image) else None
        self._layout_at: int | None = None

    def keep_frame_buffer(self) -> None:
        if at := self._unrooted:
            self._chip.ram[SPARE_WORD : SPARE_WORD + 4] = self._chip.ram[at : at + 4]

    @property
    def exists(self) -> bool:
        return bool(self._tables()[0])

    def free(self) -> int:
        table, _ = self._tables()
        return BLOCK_BYTES * sum(bytes(table).translate(FREE_BLOCKS))

    def room(self) -> Room:
        table, _ = self._tables()
        kinds = (byte >> shift & 3 for byte in bytes(table) for shift in (0, 2, 4, 6))
        pieces = [len(list(blocks)) for kind, blocks in itertools.groupby(kinds) if kind == FREE]
        return Room(BLOCK_BYTES * sum(pieces), BLOCK_BYTES * max(pieces, default=0))

    @contextmanager
    def collected(self) -> Iterator[None]:
        """Run the firmware's own collector, and put every byte of RAM back on leaving."""
        table, finalisers = self._tables()
        before = bytes(self._chip.ram)
        try:
            table[:] = bytes(table).translate(UNMARKED)  # a collection may be under way
            finalisers[:] = bytes(len(finalisers))  # closing a lost file would write to the drive
            self._chip.call(self._collect)
            yield
        finally:
            self._chip.ram[:] = before

    @property
    def is_collecting(self) -> bool:
        return self._layout_at is not None and bool(self._chip.ram[self._layout_at + LOCK_AT])

    @property
    def table_start(self) -> int:
        """The address of the collector's table. The firmware's own variables lie below it."""
        return self._layout()[0]

    @property
    def end(self) -> int:
        """The address at which the heap ends. The stack lies above it."""
        return self._layout()[-1]

    def allocations(self) -> dict[int, int]:
        """Return the size of each allocation, by its address."""
        _, _, _, start, end = self._layout()
        return {at: size for at in range(start, end, BLOCK_BYTES) if (size := self.size_at(at))}

    def size_at(self, address: int) -> int:
        """Return the size of the allocation that starts at this address, or 0 if none does."""
        table, _, _, start, end = self._layout()

        def kind(at: int) -> int:
            index, place = divmod((at - start) // BLOCK_BYTES, BLOCKS_PER_BYTE)
            return self._chip.ram[table - RAM_START + index] >> 2 * place & 3 if at < end else 0

        if address < start or address % BLOCK_BYTES or kind(address) in (FREE, TAIL):
            return 0
        after = address + BLOCK_BYTES
        while kind(after) == TAIL:
            after += BLOCK_BYTES
        return after - address

    def _layout(self) -> tuple[int, ...]:
        """Read the five words of LAYOUT, or return zeroes while there is no heap."""
        if self._layout_at is None:
            self._layout_at = next(filter(self._is_layout, range(0, RAM_BYTES // 2, 4)), None)
        if self._layout_at is None or not self._is_layout(self._layout_at):
            return (0,) * 5
        return LAYOUT.unpack_from(self._chip.ram, self._layout_at)

    def _tables(self) -> tuple[memoryview, memoryview]:
        """Return the tables of blocks and of finalisers, both empty while there is no heap."""
        table, length, *_ = self._layout()
        both = self._chip.ram[max(0, table - RAM_START) :]
        return both[:length], both[length : length + (length + 1) // 2]

    def _is_layout(self, at: int) -> bool:
        table, length, finalisers, start, end = LAYOUT.unpack_from(self._chip.ram, at)
        return bool(
            RAM_START < table < start < end <= RAM_START + RAM_BYTES
            and finalisers == table + length
            and end - start == length * BLOCKS_PER_BYTE * BLOCK_BYTES
        )
