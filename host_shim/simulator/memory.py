"""How a run's memory is split between stack and heap. Nothing counts what the heap holds."""

from dataclasses import dataclass

from host_shim.specs import HEAP_BYTES, STACK_BYTES, stack_for

WHOLE_HEAP = 21_952  # with the usual stack, and before begin()
USED_HEAP = WHOLE_HEAP - HEAP_BYTES
LEAST_STACK_LIMIT = 256
ALL_BYTES = WHOLE_HEAP + STACK_BYTES


@dataclass
class Memory:
    stack_bytes: int = STACK_BYTES
    next_stack_bytes: int = STACK_BYTES  # takes effect when the program is reloaded

    def free_heap(self) -> int:
        return HEAP_BYTES + STACK_BYTES - self.stack_bytes

    def set_next_stack_limit(self, size: int) -> None:
        if size < LEAST_STACK_LIMIT:
            raise ValueError(f"Stack size must be at least {LEAST_STACK_LIMIT}")
        is_possible = size < ALL_BYTES and size == stack_for(size)
        self.next_stack_bytes = size if is_possible else STACK_BYTES
