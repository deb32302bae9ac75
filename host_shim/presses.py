"""Button presses as text: "10:A, 30-34:LEFT". docs/commands.md has the format."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from host_shim.specs import BUTTONS

LAST_FRAME = 9_999_999  # over four days


def canonical(name: str) -> str:
    if name.strip().upper() not in BUTTONS:
        raise ValueError(f"there is no button {name!r}; the buttons are {', '.join(BUTTONS)}")
    return name.strip().upper()


@dataclass
class Presses:
    down: dict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    end: int | None = None  # how many frames a recording lasted

    @classmethod
    def parse(cls, text: str) -> "Presses":
        """Raises ValueError, naming the mistake."""
        presses, lines = cls(), text.splitlines()
        for number, line in enumerate(lines, 1):
            line = re.sub(r"\s*([:-])\s*", r"\1", line.partition("#")[0])
            for entry in line.replace(",", " ").split():
                try:
                    presses._add_entry(entry)
                except ValueError as error:
                    where = f"line {number}, " if len(lines) > 1 else ""
                    raise ValueError(f"{where}{entry!r}: {error}") from None
        return presses

    def at(self, frame: int) -> Collection[str]:
        return self.down.get(frame, ())

    def record(self, frame: int, down: Collection[str]) -> None:
        if down:
            self.down[frame] = set(down)
        self.end = frame + 1

    def __str__(self) -> str:
        lines = ["# FRAME:BUTTON, or FIRST-LAST:BUTTON while held"]
        for first in sorted(self.down):
            for name in sorted(self.down[first].difference(self.at(first - 1)), key=BUTTONS.index):
                last = first
                while name in self.at(last + 1):
                    last += 1
                lines.append(f"{first}:{name}" if last == first else f"{first}-{last}:{name}")
        return "\n".join(lines + ([] if self.end is None else [f"{self.end}:END"])) + "\n"

    def _add_entry(self, entry: str) -> None:
        frames, colon, button = entry.partition(":")
        if not colon:
            raise ValueError("write FRAME:BUTTON, as in 10:A")
        match = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", frames)
        if not match:
            raise ValueError(f"{frames!r} is not a frame; use a whole number from 0, as in 10:A")
        first, last = int(match[1]), int(match[2] or match[1])
        if not first <= last <= LAST_FRAME:
            raise ValueError(f"frames go upwards, and stop at {LAST_FRAME:,}")
        if button.upper() == "END":
            self.end = last
            return
        name = canonical(button)
        for frame in range(first, last + 1):
            self.down[frame].add(name)
