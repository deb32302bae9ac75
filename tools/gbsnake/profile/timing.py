"""Adds up the emulator's samples of each frame, by line and by function."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import TypeVar

from gbsnake.builder.ir.tree import Place
from gbsnake.profile.names import Names, function_name
from gbsnake.profile.wrapping import WIDTH, listed
from gbsnake.trial.pace import Pace
from host_shim.firmware.machine import Sample

COLLECTION, FIRMWARE = Place("garbage collection", 0, ""), Place("the firmware", 0, "")
MOST_FUNCTIONS, MOST_LINES, MOST_OF_A_FRAME = 8, 5, 4
Key = TypeVar("Key")


@dataclass(frozen=True)
class FrameWork:
    number: int
    by_line: dict[Place, float]  # in milliseconds
    allocated: int
    collections: int

    @property
    def milliseconds(self) -> float:
        return sum(self.by_line.values())


def frame_work(number: int, samples: Sequence[Sample], free_before: int, names: Names) -> FrameWork:
    by_line: dict[Place, float] = defaultdict(float)
    for milliseconds, frame, is_collecting, _ in samples:
        place = names.place(frame.code, frame.offset) if frame else FIRMWARE
        by_line[COLLECTION if is_collecting else place] += milliseconds
    # The heap only fills between collections, and each of those marks before it frees.
    allocated = collections = 0
    start = Sample(0, None, False, free_before)
    for before, after in itertools.pairwise([start, *samples]):
        if not before.is_collecting:
            allocated += before.free_heap - after.free_heap
            if after.is_collecting:
                collections += 1
    return FrameWork(number, by_line, max(0, allocated), collections)


def time_report(frames: Sequence[FrameWork], pace: Pace, names: Names) -> Iterator[str]:
    """Report where the time goes. Frame 0 holds the setting up, so it is given apart."""
    first = frames[0]
    start = 1 if first.number == 0 and frames[1:] else 0
    steady, pace = frames[start:], Pace(pace.frames[start:])
    by_line = _totals((at, ms / len(steady)) for each in steady for at, ms in each.by_line.items())
    mean = sum(by_line.values())
    yield f"TIME  {mean:.2f} ms a frame on average; {pace.lateness}."
    if excuse := pace.excuse():
        yield f"  {excuse}."

    def row(milliseconds: float, text: str) -> str:
        figures = f"{milliseconds:8.2f} {milliseconds / (mean or 1):4.0%}  "
        return figures + shorten(text, WIDTH - len(figures), placeholder=" ...")

    functions = _by_function(by_line)
    yield "      ms       by function, with the built-ins that it calls"
    yield from (row(time, name) for name, time in functions[:MOST_FUNCTIONS])
    if rest := functions[MOST_FUNCTIONS:]:
        yield row(sum(time for _, time in rest), f"{len(rest)} more")
    if lines := [(place, time) for place, time in by_line.items() if place.line]:
        yield "      ms       by line"
    for place, time in lines[:MOST_LINES]:
        yield row(time, f"{place.path}:{place.line} {names.text(place)}")

    collecting = by_line.get(COLLECTION, 0) / (mean or 1)
    allocated = sum(frame.allocated for frame in steady) / len(steady)
    collections = sum(frame.collections for frame in steady)
    yield (
        f"  Allocated: {allocated:,.0f} bytes a frame. "
        f"Garbage collections: {collections}, with {collecting:.0%} of the time."
    )
    slowest = max(steady, key=lambda frame: frame.milliseconds)
    parts = _by_function(slowest.by_line)[:MOST_OF_A_FRAME]
    heading = f"  Slowest: frame {slowest.number}, {slowest.milliseconds:.1f} ms: "
    yield listed(heading, [f"{name} {time:.1f}" for name, time in parts])
    if first is not steady[0]:
        yield f"  Frame 0, with the setting up, took {first.milliseconds:.1f} ms and is left out."


def _by_function(by_line: Mapping[Place, float]) -> list[tuple[str, float]]:
    return [*_totals((function_name(place), time) for place, time in by_line.items()).items()]


def _totals(times: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    """Add up the times of each key, and put the largest first."""
    totals: dict[Key, float] = defaultdict(float)
    for key, milliseconds in times:
        totals[key] += milliseconds
    return dict(sorted(totals.items(), key=lambda pair: -pair[1]))
