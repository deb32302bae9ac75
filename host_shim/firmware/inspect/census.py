"""Gives every block of the heap to one owner: a function's code, a variable, or a fixed cost."""

import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from host_shim.firmware.hardware.chip import Chip
from host_shim.firmware.inspect import bytecode, objects, opcodes
from host_shim.firmware.inspect.bytecode import Code
from host_shim.firmware.inspect.heap import Heap
from host_shim.firmware.inspect.interpreter import COUNT_AT, NAMES_AT, Frame, Interpreter
from host_shim.firmware.inspect.symbols import objects_named
from host_shim.graphs import reached
from host_shim.specs import SCREEN_BYTES

SCREEN, NAMES, GLOBALS = "the screen", "names", "tables of globals"
CLASSES, CALLS, OTHER = "classes", "running calls", "other"
STATE_HEAD_BYTES = 20


class Global(NamedTuple):
    module: str
    name: str


class Local(NamedTuple):
    frame: Frame
    number: int


class Variable(NamedTuple):
    """The bytes that a variable, or one attribute or numbered list item of it, keeps on the heap.

    What two variables share is counted for the first."""

    holder: Global | Local
    attribute: str
    size: int


@dataclass(frozen=True)
class Census:
    """The heap's bytes by owner. The parts add up to the whole heap."""

    code: dict[Code, Counter[int]]  # by the offset of the instruction that needs them
    variables: list[Variable]
    fixed: Counter[str]
    free: int


CENSUS_CLASSES = (Census, Counter, Code, bytecode.Instruction, Variable, Global, Local, Frame)


def take_census(chip: Chip, image: bytes, heap: Heap, interpreter: Interpreter) -> Census:
    frames = list(interpreter.frames())
    with heap.collected():
        return _Counting(chip, image, heap.allocations(), interpreter).count(frames, heap.free())


class _Counting:
    def __init__(
        self, chip: Chip, image: bytes, sizes: dict[int, int], interpreter: Interpreter
    ) -> None:
        self._chip, self._interpreter = chip, interpreter
        self._sizes, self._unowned = sizes, dict(sizes)
        self._class_type = next(objects_named(image, "type"), 0)
        self._list_type = next(objects_named(image, "list"), 0)
        self._module_type = chip.word(next(objects_named(image, "gc"), 0))
        self._code: dict[Code, Counter[int]] = {}
        self._constants: list[tuple[Code, int, int]] = []  # code, offset, the object's address

    def count(self, frames: list[Frame], free: int) -> Census:
        """Share out the heap. Fixed costs go first, or a variable would lead to all the rest."""
        word = self._chip.word
        fixed = Counter({SCREEN: self._take(*self._screen()), NAMES: self._take(*self._names())})
        functions = self._of_type(word(word(frames[0].state))) if frames else []
        for function in functions:
            self._take_code(function, word(function + 8), word(function + 12))
        modules = self._of_type(self._module_type)
        scopes = sorted({word(owner + 4) for owner in functions + modules})
        fixed[GLOBALS] = self._take(*modules, *scopes, *(word(scope + 12) for scope in scopes))
        fixed[CALLS] = self._take(*(frame.state for frame in frames))
        fixed[CLASSES] = sum(map(self._take_all, self._of_type(self._class_type)))
        values: list[tuple[Global | Local, int]] = [*self._globals(scopes), *self._locals(frames)]
        variables = [part for pair in values for part in self._take_variable(*pair) if part.size]
        for code, offset, constant in self._constants:
            self._code[code][offset] += self._take_all(constant)
        fixed[OTHER] = sum(self._unowned.values())
        return Census(self._code, variables, +fixed, free)  # the + drops entries of 0

    def _words(self, address: int) -> list[int]:
        data = self._chip.read(address, self._sizes.get(address, 0))
        return [word for (word,) in struct.iter_unpack("<I", data)]

    def _of_type(self, kind: int) -> list[int]:
        return [address for address in self._sizes if self._chip.word(address) == kind]

    def _screen(self) -> list[int]:
        """Return the addresses of the screen's pixels and of the object that points to them."""
        pixels = [address for address, size in self._sizes.items() if size == SCREEN_BYTES][:1]
        return pixels + [owner for owner in self._sizes if set(pixels) & set(self._words(owner))]

    def _names(self) -> Iterator[int]:
        for pool in self._interpreter.pools():
            yield pool
            yield from self._words(pool)[NAMES_AT // 4 :][: self._chip.word(pool + COUNT_AT)]

    def _members(self, owner: int) -> dict[str, int]:
        """Read a dict's or an instance's members. Its fourth word points to (key, value) pairs."""
        table = self._words(self._chip.word(owner + 12))
        pairs = zip(map(objects.name_number, table[::2]), table[1::2], strict=True)
        return {self._interpreter.name(key): value for key, value in pairs if key}

    def _globals(self, scopes: list[int]) -> Iterator[tuple[Global, int]]:
        for members in map(self._members, scopes):
            module = self._interpreter.name(objects.name_number(members.get("__name__", 0)))
            yield from ((Global(module, name), members[name]) for name in sorted(members))

    def _locals(self, frames: list[Frame]) -> Iterator[tuple[Local, int]]:
        uses = opcodes.LOAD_LOCAL + opcodes.STORE_LOCAL
        for frame in reversed(frames):
            first = frame.state + STATE_HEAD_BYTES + 4 * (frame.code.frame_words - 1)
            code = frame.code.instructions
            numbers = {each.number for each in code if each.operation in uses}
            numbers.update(range(frame.code.parameters))
            stores = Counter(each.number for each in code if each.operation in opcodes.STORE_LOCAL)
            # A local that is set often may still point at another's object, and must not claim it.
            for number in sorted(numbers, key=lambda number: (stores[number], number)):
                yield Local(frame, number), self._chip.word(first - 4 * number)

    def _take(self, *addresses: int) -> int:
        """Mark these allocations as owned, and return the bytes of those that were not yet."""
        return sum(self._unowned.pop(address, 0) for address in addresses)

    def _take_all(self, address: int) -> int:
        """Take an allocation and everything that it leads to, and return their bytes."""
        found = reached([address], lambda at: self._words(at) if at in self._unowned else ())
        return self._take(*found)

    def _take_variable(self, holder: Global | Local, value: int) -> Iterator[Variable]:
        kind = self._chip.word(value)
        is_instance = kind in self._sizes and self._chip.word(kind) == self._class_type
        if is_instance and value in self._unowned:
            yield Variable(holder, "", self._take(value, self._chip.word(value + 12)))
            for name, member in self._members(value).items():
                yield Variable(holder, name, self._take_all(member))
        elif kind == self._list_type and value in self._unowned:
            items = self._chip.word(value + 12)
            yield Variable(holder, "", self._take(value, items))
            for number, item in enumerate(self._words(items)):
                yield Variable(holder, str(number), self._take_all(item))
        else:
            yield Variable(holder, "", self._take_all(value))

    def _take_code(self, owner: int, address: int, table: int) -> None:
        """Take the code of `owner`: a function, or the record that an inner one is made from."""
        is_new = address in self._unowned
        code = self._interpreter.code_at(address) if address in self._sizes else None
        if code is None or not code.instructions:
            return
        lengths = code.lengths() if is_new else {}
        sizes = self._code.setdefault(code, Counter())
        sizes.update(lengths)
        overhead = self._take(owner, address, table) - sum(lengths.values())
        sizes[code.instructions[0].offset] += overhead
        for each in code.instructions:
            if each.operation == opcodes.LOAD_CONSTANT:
                constant = self._chip.word(table + 4 * each.number)
                self._constants.append((code, each.offset, constant))
            elif each.operation in opcodes.MAKE_FUNCTION:
                inner = self._chip.word(table + 4 * each.number)
                if inner in self._unowned:
                    self._take_code(inner, self._chip.word(inner + 4), self._chip.word(inner + 8))
