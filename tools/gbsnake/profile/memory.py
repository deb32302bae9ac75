"""Lists what is on the heap: code by module and function, variables, fixed costs, what is free."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from gbsnake.builder.ir.tree import Place
from gbsnake.profile.names import LOADER, Names
from gbsnake.profile.wrapping import largest, listed
from host_shim.firmware.inspect.bytecode import TOP_LEVEL
from host_shim.firmware.inspect.census import SCREEN, Census
from host_shim.firmware.inspect.heap import Room
from host_shim.specs import HEAP_BYTES

MOST_MODULES, MOST_FUNCTIONS, MOST_VARIABLES = 8, 3, 7


def heap_report(census: Census, tightest: Room, names: Names) -> Iterator[str]:
    code, variables = names.code_sizes(census.code), names.variable_sizes(census.variables)
    fixed = census.fixed + Counter({LOADER.path: code.pop(LOADER, 0)})
    screen = fixed.pop(SCREEN, 0)
    whole = code.total() + variables.total() + fixed.total() + census.free
    yield f"HEAP  {whole:,} bytes for code and data, in the frame with the least free."
    yield (
        f"  The screen takes another {screen:,}. "
        f"An empty game with the usual stack has about {HEAP_BYTES:,} free."
    )
    yield from _code(code)
    heading = "variables: " if variables else "variables"
    yield listed(f"{variables.total():8,}  {heading}", largest(variables, MOST_VARIABLES))
    yield listed(f"{fixed.total():8,}  fixed: ", largest(fixed, len(fixed)))
    yield f"{census.free:8,}  free. The largest free block: {tightest.largest:,}, at worst."
    if tightest.is_in_pieces:
        yield (
            f"  The heap is in pieces: with {tightest.free:,} bytes free, an object of over "
            f"{tightest.largest:,} would not have fitted."
        )
        yield "  If the game needs larger ones, make them once, at the start, and use them again."


def code_report(names: Names) -> Iterator[str]:
    """Report the size of a build's code alone, for when it has shown no frame to measure."""
    if names.listing and names.listing.sizes:
        yield f"HEAP  Code and data have about {HEAP_BYTES:,} bytes. The code alone needs:"
        yield from _code(names.code_sizes(names.listing.sizes))


def _code(sizes: Counter[Place]) -> Iterator[str]:
    by_file: dict[str, Counter[str]] = defaultdict(Counter)
    for place, size in sizes.items():
        by_file[place.path][place.function.replace(TOP_LEVEL, "(top level)")] += size
    paths = sorted(by_file, key=lambda path: -by_file[path].total())
    yield f"{sizes.total():8,}  code, with its texts and bytes"
    for path in paths[:MOST_MODULES]:
        functions = by_file[path]
        yield listed(f"{functions.total():15,}  {path}: ", largest(functions, MOST_FUNCTIONS))
    if rest := paths[MOST_MODULES:]:
        yield f"{sum(by_file[path].total() for path in rest):15,}  {len(rest)} more files"
