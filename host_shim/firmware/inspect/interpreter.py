"""Reads from outside what the firmware's Python is running, and where its last error came from.

Each running function has a catch record on the stack, in a chain, and near that record a pointer
to its state, which starts with the function and the address of the current instruction.
"""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from host_shim.firmware.hardware.chip import RAM_START, Chip
from host_shim.firmware.inspect.bytecode import Code, read_code
from host_shim.firmware.inspect.heap import Heap, Room
from host_shim.firmware.inspect.symbols import called_with, first_pool, objects_named

CAUGHT_AT, RETURN_AT, STACK_POINTER_AT = 4, 8, 44  # in a catch record
MOST_BYTES_BELOW_RECORD = 256
RETURNS_APART = 256  # on 0.0.2, a function that has caught an error returns 184 bytes further on
BYTECODE_AT = 8  # in a function
FIRST_NAME_AT, COUNT_AT, NAMES_AT = 4, 12, 16  # in a pool of names
MOST_LINKS = MOST_CALLS = 64
HEAD_BYTES = 48  # enough of a function's code to tell it from an earlier one at that address


class Frame(NamedTuple):
    """A call that is under way."""

    code: Code
    offset: int
    state: int


class Passage(NamedTuple):
    """An error on its way out through one call."""

    error: int
    stack_pointer: int
    frame: Frame


class Interpreter:
    def __init__(self, chip: Chip, image: bytes, heap: Heap) -> None:
        self._chip, self._heap = chip, heap
        self._first_pool = first_pool(image)
        self._codes: dict[tuple[int, bytes], Code] = {}
        self._passages: deque[Passage] = deque(maxlen=MOST_CALLS)
        self.room_at_memory_error: Room | None = None  # the firmware has just collected by then
        self._memory_error = next(objects_named(image, "MemoryError"), 0)
        # The firmware tests each error that reaches a function for StopIteration, so watch that.
        self._stop_iteration = next(objects_named(image, "StopIteration"), 0)
        chip.watch(called_with(image, self._stop_iteration), self._on_subclass_test)

    def frames(self) -> Iterator[Frame]:
        """Yield the Python calls that are under way, the innermost first."""
        return self._frames_from(self._chip.word(self._last_pool_at - 4))

    def last_traceback(self) -> list[Frame]:
        """List the calls that the latest error has passed through, the outermost first."""
        found: list[Passage] = []
        for passage in reversed(self._passages):
            if passage.error == self._passages[-1].error:
                if found and passage.stack_pointer > found[-1].stack_pointer:
                    break  # an earlier error, at the same address
                found.append(passage)
        return [passage.frame for passage in found]

    def is_showing_error(self) -> bool:
        """Whether a build's loader is running the code that shows an error which it caught."""
        match list(self.frames()):
            case [text, loader] if text.code.file == "<string>":
                return any(passage.frame.state == loader.state for passage in self._passages)
        return False

    def code_at(self, address: int) -> Code | None:
        key = address, self._chip.read(address, HEAD_BYTES)
        if key not in self._codes:
            try:
                data = self._chip.read(address, self._heap.size_at(address))
                self._codes[key] = read_code(data, self.name)
            except ValueError:  # not code after all
                return None
        return self._codes[key]

    def name(self, number: int) -> str:
        chip = self._chip
        for pool in self.pools():
            if (index := number - chip.word(pool + FIRST_NAME_AT)) >= 0:
                entry = chip.word(pool + NAMES_AT + 4 * index)  # a hash, a length, and the text
                length = chip.word(entry + 1) & 0xFF
                return chip.read(entry + 2, length).decode(errors="replace")
        return ""

    def pools(self) -> list[int]:
        """List the addresses of the tables of names, the newest first."""
        return self._chain(self._chip.word(self._last_pool_at))

    @cached_property
    def _last_pool_at(self) -> int:
        """The address of the pointer to the newest pool. The newest catch record's is before it."""
        for at in range(RAM_START, self._heap.table_start, 4):
            if self._chain(self._chip.word(at))[-1:] == [self._first_pool]:
                return at
        return 0

    def _chain(self, link: int) -> list[int]:
        """Follow a chain of pools or catch records. Each starts with the previous one's address."""
        links: list[int] = []
        while link and len(links) < MOST_LINKS:
            links.append(link)
            link = self._chip.word(link)
        return links

    def _frames_from(self, newest: int) -> Iterator[Frame]:
        """Yield the Python calls in a chain of catch records, and skip those of built-ins.

        The second oldest is code.py's own, and all Python calls return to about where it does."""
        records = self._chain(newest)
        if len(records) > 1:
            in_python = self._chip.word(records[-2] + RETURN_AT)
            apart = {each: self._chip.word(each + RETURN_AT) - in_python for each in records}
            own = (each for each in records if abs(apart[each]) <= RETURNS_APART)
            yield from filter(None, map(self._frame_of, own))

    def _frame_of(self, record: int) -> Frame | None:
        chip = self._chip
        lowest = max(chip.word(record + STACK_POINTER_AT), record - MOST_BYTES_BELOW_RECORD)
        for at in range(lowest, record, 4):
            state = chip.word(at)
            function, instruction = chip.word(state), chip.word(state + 4)
            bytecode = chip.word(function + BYTECODE_AT)
            is_state = min(state, function, bytecode) > RAM_START and instruction > bytecode
            if is_state and (code := self.code_at(bytecode)):
                offset = instruction - bytecode - code.start
                if offset in code.lines:
                    return Frame(code, offset, state)
        return None

    def _on_subclass_test(self) -> None:
        chip = self._chip
        if chip.r(1) != self._stop_iteration:
            return
        bottom = chip.sp
        for record in range(bottom, bottom + MOST_BYTES_BELOW_RECORD, 4):
            if chip.word(record + STACK_POINTER_AT) == bottom:
                error = chip.word(record + CAUGHT_AT)
                is_being_tested = chip.word(error) == chip.r(0)
                if is_being_tested and (frame := next(self._frames_from(record), None)):
                    self._record_passage(Passage(error, bottom, frame))
                    return

    def _record_passage(self, passage: Passage) -> None:
        # Measure only a new MemoryError: by the time a loader raises it again, more may be free.
        is_new = all(earlier.error != passage.error for earlier in self._passages)
        if is_new and self._chip.word(passage.error) == self._memory_error:
            self.room_at_memory_error = self._heap.room()
        self._passages.append(passage)
