"""Takes an .mpy apart into its functions, and puts it together again."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise

from host_shim.firmware.inspect import opcodes as op
from host_shim.firmware.inspect.bytecode import (
    JUMP_BYTES,
    NO_DISTANCE,
    Code,
    read_code,
    read_number,
)

HEADER_BYTES = 4
ELLIPSIS = b"e"  # the one kind of constant that has no text
LOCALS = {op.LOAD_FAST, op.STORE_FAST, *op.SHORT_FORMS}
CANNOT_FAIL = {
    op.LOAD_FALSE, op.LOAD_NONE, op.LOAD_TRUE, op.LOAD_NUMBER, op.LOAD_NAME_AS_TEXT,
    *op.LOAD_SMALL_NUMBER, *LOCALS, op.STORE_GLOBAL, op.DUPLICATE, op.POP,
}  # fmt: skip


@dataclass(eq=False)
class Step:
    """An instruction that can be moved."""

    data: bytes
    name: bytes
    origin: int  # its offset as it was compiled
    target: "Step | None" = None

    @property
    def operation(self) -> int:
        return self.data[0]


@dataclass(eq=False)
class Function:
    code: Code  # as it was compiled; `steps` may have changed since
    heading: bytes  # the bytes before the first instruction
    steps: list[Step]
    parameters: list[bytes]
    constants: list[tuple[bytes, bytes]]  # the letter of each one's kind, and its text
    inner: "list[Function]"

    def family(self) -> "Iterator[Function]":
        yield self
        for each in self.inner:
            yield from each.family()

    def bytecode(self) -> bytes:
        offsets, data = {}, bytearray(self.heading)
        for step in self.steps:
            offsets[step] = len(data)
            data += step.data
        for step, offset in offsets.items():
            if step.target:
                distance = offsets[step.target] - offset - JUMP_BYTES + _zero(step)
                data[offset + 1 : offset + JUMP_BYTES] = distance.to_bytes(2, "little")
        return bytes(data)

    def names(self) -> list[bytes]:
        own = [self.code.name.encode(), self.code.file.encode()]
        return own + [step.name for step in self.steps if step.operation in op.WITH_NAME]

    def code_now(self) -> Code:
        names = iter(self.names())
        return read_code(self.bytecode(), lambda _: next(names).decode(errors="replace"))


def take_apart(mpy: bytes) -> Function:
    """Return the module's top level, which holds the other functions."""
    return _read_function(BytesIO(mpy[HEADER_BYTES:]))


def put_together(mpy: bytes, top_level: Function) -> bytes:
    """Write an .mpy that has the header of `mpy`."""
    return mpy[:HEADER_BYTES] + _written(top_level)


def ways_on(steps: list[Step]) -> dict[Step, list[Step]]:
    """Return, for each step, those that may run next."""
    found = {step: [step.target] if step.target else [] for step in steps}
    for step, following in pairwise(steps):
        found[step] += [] if step.operation in op.NEVER_GO_ON else [following]
    return found


def _zero(jump: Step) -> int:
    """Return the number that stands for a distance of 0 in this kind of jump."""
    return 0 if jump.operation in op.FORWARD_ONLY else NO_DISTANCE


def _read_function(mpy: BytesIO) -> Function:
    data, names = _read_bytes(mpy), list[bytes]()

    def next_name(_: int) -> str:
        names.append(_read_bytes(mpy))
        return names[-1].decode(errors="replace")

    code = read_code(data, next_name)
    used, steps = iter(names[2:]), {}
    for offset, length in code.lengths().items():
        own = data[code.start + offset :][:length]
        steps[offset] = Step(own, next(used) if own[0] in op.WITH_NAME else b"", offset)
    for offset, _, distance, _ in code.instructions:
        if (step := steps[offset]).operation in op.WITH_DISTANCE:
            step.target = steps[offset + JUMP_BYTES + distance - _zero(step)]
    constant_count, inner_count = read_number(mpy), read_number(mpy)
    parameters = [_read_bytes(mpy) for _ in range(code.parameters)]
    kinds = (mpy.read(1) for _ in range(constant_count))
    constants = [(kind, b"" if kind == ELLIPSIS else _read_bytes(mpy)) for kind in kinds]
    inner = [_read_function(mpy) for _ in range(inner_count)]
    heading = data[: code.start + code.instructions[0].offset]
    return Function(code, heading, list(steps.values()), parameters, constants, inner)


def _read_bytes(mpy: BytesIO) -> bytes:
    return mpy.read(read_number(mpy))


def _written(function: Function) -> bytes:
    parts = [*map(_counted, [function.bytecode(), *function.names()])]
    parts += [written_number(len(function.constants)), written_number(len(function.inner))]
    parts += map(_counted, function.parameters)
    parts += [
        kind if kind == ELLIPSIS else kind + _counted(text) for kind, text in function.constants
    ]
    return b"".join([*parts, *map(_written, function.inner)])


def _counted(data: bytes) -> bytes:
    return written_number(len(data)) + data


def written_number(number: int) -> bytes:
    groups = [number & 0x7F]
    while number := number >> 7:
        groups.insert(0, number & 0x7F | 0x80)
    return bytes(groups)
