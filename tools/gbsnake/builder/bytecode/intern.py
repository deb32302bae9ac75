"""Makes names of a build's longer texts: the console keeps a name in about half the room.

A text is an object, its letters and a word in its function's table, each rounded up. A name is
its letters and seven bytes, but it is never freed.
"""

from io import BytesIO

from gbsnake.builder.bytecode.mpy import Function, written_number
from host_shim.firmware.inspect import opcodes as op
from host_shim.firmware.inspect.bytecode import read_number

LONGEST = 40  # a longer one gains little, and may be a picture that is read once


def intern_texts(top_level: Function) -> None:
    """Make names of the texts, except in a function that is deleted: those can be freed."""
    steps = (step for function in top_level.family() for step in function.steps)
    deleted = {step.name for step in steps if step.operation == op.DELETE_GLOBAL}
    for outer in top_level.inner:
        if outer.code.name.encode() not in deleted:
            for function in outer.family():
                _intern(function)


def _intern(function: Function) -> None:
    """Take the texts out of a function's table, and renumber what comes after them.

    That table lists its parameters, then its constants, and then the functions in it."""
    first = len(function.parameters)
    constants = dict(enumerate(function.constants, first))
    texts = {
        n: text for n, (kind, text) in constants.items() if kind == b"s" and len(text) <= LONGEST
    }
    function.constants = [constants[number] for number in constants if number not in texts]
    for step in function.steps:
        if step.operation == op.LOAD_CONSTANT or step.operation in op.MAKE_FUNCTION:
            number = read_number(rest := BytesIO(step.data[1:]))
            if number in texts:
                step.data, step.name = bytes([op.LOAD_NAME_AS_TEXT, 0, 0]), texts[number]
            else:
                number -= len([each for each in texts if each < number])
                step.data = step.data[:1] + written_number(number) + rest.read()
