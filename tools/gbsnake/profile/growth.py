"""Says how a build's free heap has moved since the last good build of that program, and why."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from gbsnake import stored
from gbsnake.builder.ir.naming import is_global, spelling
from gbsnake.payload.source_maps import maps_of
from gbsnake.profile.names import Names, function_name
from gbsnake.profile.wrapping import largest, listed
from gbsnake.project.target import Target
from gbsnake.sourcemap.maps import builds_folder
from gbsnake.trial.trial import Trial
from host_shim.firmware.inspect.census import SCREEN
from host_shim.firmware.inspect.heap import wanted_by
from host_shim.specs import SCREEN_BYTES

SHARP_DROP = 200
MOST_CAUSES = 5


@dataclass(frozen=True)
class Record:
    """What one build had on the heap, kept to compare the next with."""

    version: str  # of the firmware
    free: int
    stack: int
    globals: int  # how many variables are global
    code: dict[str, int]  # bytes, by function
    data: dict[str, int]  # bytes, by variable or fixed cost; empty if no frame was shown
    inlined: list[str]
    not_inlined: list[str]


def heap_news(target: Target, files: Mapping[str, bytes], trial: Trial) -> list[str]:
    """Return the lines that compare this build's heap with the last. Remember it if it runs."""
    names = Names(files, maps_of(target))
    if names.map is None or not (trial.is_out_of_heap or (trial.meter.census and not trial.error)):
        return []
    path = _path(target, names.map.has_lines)
    last, this = stored.load(path, Record), _record(target, trial, names)
    if last and last.version != this.version:
        last = None
    if trial.is_out_of_heap:
        return list(_out_of_heap(last, this, trial.error))
    stored.store(path, this)
    return list(_moved(last, this)) if last else []


def _moved(last: Record, this: Record) -> Iterator[str]:
    lost = last.free - this.free
    change = f"{abs(lost):,} {'less' if lost > 0 else 'more'} than" if lost else "the same as"
    yield f"Free heap: {this.free:,} bytes, {change} at the last build."
    if lost >= SHARP_DROP:
        yield from _causes(last, this)


def _out_of_heap(last: Record | None, this: Record, error: str) -> Iterator[str]:
    if last:
        yield f"The heap has run out. The last build had {last.free:,} bytes free."
        yield from _causes(last, this)
    elif sizes := Counter(this.code | this.data):
        yield listed("The heap has run out. The largest parts: ", largest(sizes, MOST_CAUSES))
    wanted = wanted_by(error)
    if wanted == SCREEN_BYTES:
        yield "  What is loaded before begin() leaves the screen no room in one piece."
    elif wanted >= SHARP_DROP:
        yield f"  One object needs {wanted:,} bytes in one piece."


def _causes(last: Record, this: Record) -> Iterator[str]:
    if apart := sorted(set(last.inlined) & set(this.not_inlined) - set(last.not_inlined)):
        yield listed("  No longer inlined, mostly for a new caller: ", apart)
    if (more := this.globals - last.globals) > 0:
        yield f"  More variables are global ({more}), and each use of one takes 3 bytes, not 1."
    if this.stack > last.stack:
        yield f"  The stack is {this.stack - last.stack:,} bytes larger."
    grown = Counter(this.code | this.data) - Counter(last.code | last.data)
    if grown:
        items = [f"{name} +{size:,}" for name, size in grown.most_common(MOST_CAUSES)]
        yield listed("  Grown most: ", items)


def _record(target: Target, trial: Trial, names: Names) -> Record:
    assert names.map
    assert names.listing
    linked, census = names.map.linked, trial.meter.census
    code = names.code_sizes(names.listing.sizes)
    data = names.variable_sizes(census.variables) + census.fixed if census else Counter()
    del data[SCREEN]
    # Methods share their short names with functions, so only the spelling tells which is which.
    spelt = {short: spelling(full) for full, short in linked.names.items() if is_global(full)}
    parts = [(short, part) for short, parts in linked.functions.items() for part in parts]
    apart = [function_name(part) for short, part in parts if part.function == spelt.get(short)]
    return Record(
        trial.version,
        trial.meter.least_free or 0,
        target.settings.stack,
        len(spelt) - len(apart),
        {function_name(place): size for place, size in code.items()},
        dict(data),
        [name for _, part in parts if (name := function_name(part)) not in apart],
        apart,
    )


def _path(target: Target, has_lines: bool) -> Path:
    program = ascii((str(target.program.main.resolve()), has_lines))
    return builds_folder() / f"heap-{hashlib.sha256(program.encode()).hexdigest()[:12]}.json"
