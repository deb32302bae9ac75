"""Tells a game that runs slowly from one that only takes its time over a new screen."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from host_shim.specs import WORK_MS

# The share of frames that may be late: those that draw a new screen, and any others (hitches).
# A game that scrolls draws a new screen far more often, and so counts as slow.
NEW_SCREENS_ALLOWED, HITCHES_ALLOWED = 0.05, 0.02
ALWAYS_ALLOWED = 2  # late frames of each kind, however short the run
CHANGED_IN_A_NEW_SCREEN = 0.1  # the share of the pixels
MOST_NAMED = 3


class FrameTime(NamedTuple):
    number: int
    milliseconds: float
    allowed: int = WORK_MS  # what the game's frame rate leaves for work
    is_new_screen: bool = False

    @property
    def is_late(self) -> bool:
        return self.milliseconds > self.allowed


def is_new_screen(before: Sequence[int], after: Sequence[int]) -> bool:
    changed = [old for old, new in zip(before, after, strict=False) if old != new]
    return len(changed) >= CHANGED_IN_A_NEW_SCREEN * len(after)


@dataclass(frozen=True)
class Pace:
    """The times of a run's frames, and whether they make a slow game."""

    frames: Sequence[FrameTime]

    @property
    def late(self) -> list[FrameTime]:
        return [frame for frame in self.frames if frame.is_late]

    @property
    def is_slow(self) -> bool:
        new_screens = len([frame for frame in self.late if frame.is_new_screen])
        hitches = len(self.late) - new_screens
        most_screens, most_hitches = self._most(NEW_SCREENS_ALLOWED), self._most(HITCHES_ALLOWED)
        return new_screens > most_screens or hitches > most_hitches

    @property
    def lateness(self) -> str:
        """The count of late frames in words: "3 of 300 took over the 24 ms that a frame has"."""
        late = self.late
        allowed = statistics.mode(frame.allowed for frame in late or self.frames)
        count = f"{len(late):,} of {len(self.frames):,}"
        return f"{count} took over the {allowed} ms that a frame has{_at_rate(allowed)}"

    def excuse(self) -> str:
        """Say why the late frames do not make the game slow. Return "" if they do, or none is."""
        late = self.late
        if not late or self.is_slow or len(late) == len(self.frames):
            return ""
        numbers = ", ".join(str(frame.number) for frame in late[:MOST_NAMED])
        if len(late) > MOST_NAMED:
            numbers += f" and {len(late) - MOST_NAMED} more"
        which = f"frame {numbers} is" if len(late) == 1 else f"frames {numbers} are"
        if all(frame.is_new_screen for frame in late):
            play = max(frame.milliseconds for frame in self.frames if not frame.is_late)
            return f"Only {which} over, between screens; play takes at most {play:.1f} ms"
        return f"Only {which} over, which is a hitch, and not slow play"

    def __str__(self) -> str:
        median = statistics.median(frame.milliseconds for frame in self.frames)
        slowest = max(self.frames, key=lambda frame: frame.milliseconds)
        figures = (
            f"median frame {median:.1f} ms, slowest {slowest.milliseconds:.1f} ms "
            f"(a frame has {slowest.allowed}{_at_rate(slowest.allowed)})"
        )
        if self.is_slow:
            return f"{figures}. Play is slow: {len(self.late):,} frames are over"
        return ". ".join(filter(None, [figures, self.excuse()]))

    def _most(self, share: float) -> float:
        return max(ALWAYS_ALLOWED, share * len(self.frames))


def _at_rate(allowed: int) -> str:
    return "" if allowed == WORK_MS else " at the game's frame rate"
