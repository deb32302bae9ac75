"""Button presses as text: "10:A, 30-34:LEFT". docs/reference/commands.md has the format."""

import re
from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass, field

from host_shim.specs import BUTTONS

FRAMES_AFTER_LAST_PRESS = 25
LAST_FRAME = 9_999_999  # over four days


def canonical(name: str) -> str:
    if name.strip().upper() not in BUTTONS:
        raise ValueError(f"there is no button {name!r}; the buttons are {', '.join(BUTTONS)}")
    return name.strip().upper()


@dataclass
class Presses:
    """Which buttons are down in each frame. It counts as false if none ever is."""

    # For each button, in rising order, the frames in which it goes down, up, down, up...
    _changes: dict[str, list[int]] = field(default_factory=lambda: {name: [] for name in BUTTONS})
    end: int | None = None  # how many frames a recording lasted

    @classmethod
    def parse(cls, text: str) -> "Presses":
        """Read presses from text. A mistake raises ValueError, which names it."""
        presses, lines, holds = cls(), text.splitlines(), []
        for number, line in enumerate(lines, 1):
            line = re.sub(r" ?([:-]) ?", r"\1", " ".join(line.partition("#")[0].split()))
            for entry in line.replace(",", " ").split():
                try:
                    first, last, name = _read_entry(entry)
                except ValueError as error:
                    where = f"line {number}, " if len(lines) > 1 else ""
                    raise ValueError(f"{where}{entry!r}: {error}") from None
                if name == "END":
                    presses.end = last
                else:
                    holds.append((first, last, name))
        for hold in sorted(holds):
            presses._hold(*hold)
        return presses

    @property
    def last(self) -> int:
        """The last frame in which a button is down, or -1."""
        return max((changes[-1] for changes in self._changes.values() if changes), default=0) - 1

    def length(self, least: int) -> int:
        """Return how many frames to play: a recording's, or else a little past the last press."""
        return self.end or max(least, self.last + FRAMES_AFTER_LAST_PRESS)

    def at(self, frame: int) -> Collection[str]:
        return {name for name, changes in self._changes.items() if bisect_right(changes, frame) % 2}

    def record(self, frame: int, down: Collection[str]) -> None:
        """Note the buttons that are down in a frame. Call it with the frames in rising order."""
        for name in down:
            self._hold(frame, frame, name)
        self.end = frame + 1

    def __bool__(self) -> bool:
        return self.last >= 0

    def __str__(self) -> str:
        holds = [
            (first, after - 1, name)
            for name, changes in self._changes.items()
            for first, after in zip(changes[::2], changes[1::2], strict=True)
        ]
        lines = ["# FRAME:BUTTON, or FIRST-LAST:BUTTON while held"]
        for first, last, name in sorted(holds, key=lambda hold: hold[0]):
            lines.append(f"{first}:{name}" if last == first else f"{first}-{last}:{name}")
        return "\n".join(lines + ([] if self.end is None else [f"{self.end}:END"])) + "\n"

    def _hold(self, first: int, last: int, name: str) -> None:
        """Add a hold of a button. A button's holds must come in the order of their first frames."""
        changes = self._changes[name]
        if changes and first <= changes[-1]:
            changes[-1] = max(changes[-1], last + 1)
        else:
            changes += first, last + 1


def _read_entry(entry: str) -> tuple[int, int, str]:
    """Return the first frame, last frame and button (or END) of an entry such as 3-5:A."""
    frames, colon, button = entry.partition(":")
    if not colon:
        raise ValueError("write FRAME:BUTTON, as in 10:A")
    match = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", frames)
    if not match:
        raise ValueError(f"{frames!r} is not a frame; use a whole number from 0, as in 10:A")
    first, last = float(match[1]), float(match[2] or match[1])  # int() refuses very many digits
    if not first <= last <= LAST_FRAME:
        raise ValueError(f"frames go upwards, and stop at {LAST_FRAME:,}")
    return int(first), int(last), "END" if button.upper() == "END" else canonical(button)
