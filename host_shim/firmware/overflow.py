"""Stops a program that sends the screen from too deep a call, and says from where.

The console would overwrite the top of its heap and reset, at once or when an interrupt comes at
the wrong moment. This does not wait for that moment.
"""

from functools import partial

from host_shim.errors import StackOverflow
from host_shim.firmware.hardware.chip import Chip, Fault
from host_shim.firmware.inspect.heap import Heap
from host_shim.firmware.inspect.interpreter import Frame, Interpreter
from host_shim.firmware.inspect.symbols import entries_named, function_named
from host_shim.firmware.transcript import traceback_of
from host_shim.specs import STACK_TO_SEND

ROOM_FOR_A_TICK = 128  # on the stack, for the interrupt that comes every millisecond


class Overflow:
    def __init__(self, chip: Chip, image: bytes, heap: Heap, interpreter: Interpreter) -> None:
        self._chip, self._heap, self._interpreter = chip, heap, interpreter
        self._sender, self._stack_end = "", 0
        self._calls: list[Frame] = []  # those that led to the sender, the innermost first
        self._deepest: dict[int, tuple[int, list[Frame]]] = {}  # by the function's address
        for sender in STACK_TO_SEND:
            name = sender.rpartition(".")[2]
            # A dict has an update() too. It sends nothing, so watching it does no harm.
            for entry in {function_named(image, name), *entries_named(image, name)}:
                chip.watch(entry, partial(self._on_call, sender, entry))

    def check(self) -> None:
        """Raise a Fault if the stack is too full. Call it while the screen is being sent."""
        if self._sender and self._chip.sp < self._stack_end + ROOM_FOR_A_TICK:
            calls = traceback_of(reversed(self._calls))
            raise Fault(f"{calls}StackOverflow: {StackOverflow(self._sender)}")

    def _on_call(self, sender: str, entry: int) -> None:
        """Note the Python calls that led here, before an overflow can overwrite their code.

        That is slow, so it is done only for a call that is deeper than all before it.
        """
        self._sender, self._stack_end = sender, self._heap.end
        room = self._chip.sp - self._stack_end
        if entry not in self._deepest or room < self._deepest[entry][0]:
            self._deepest[entry] = room, list(self._interpreter.frames())
        self._calls = self._deepest[entry][1]
