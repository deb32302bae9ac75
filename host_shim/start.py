"""What a run starts from, and the comment lines of a replay that carry it.

docs/reference/testing.md has the format. Any other comment is only a comment.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from host_shim.fat_names import why_not_a_name

LARGEST_SEED = 2**30 - 1  # the console's largest number
BYTES_PER_LINE = 32
SEED = re.compile(r"(?i)#\s*seed\s*:\s*(-?[0-9]+)\s*(?:#.*)?")
VERSION = re.compile(r"(?i)#\s*game\s+version\s*:\s*([0-9a-f]{8})")
SAVE = re.compile(r"(?i)#\s*save\s*:\s*(.*\S)\s*,\s*([0-9]{1,9})\s+bytes?\s*:")
DATA = re.compile(r"(?i)#\s*((?:[0-9a-f]{2}\s*)+)")


@dataclass(frozen=True)
class Start:
    """The defaults are a fresh drive, and `random` as the engine has it."""

    files: Mapping[str, bytes] = field(default_factory=dict)  # put on the drive after the game's
    seed: int | None = None
    version: str = ""  # of the game that was recorded

    @classmethod
    def parse(cls, replay: str) -> "Start":
        """Raises ValueError, naming the mistake."""
        files, seed, version = {}, None, ""
        lines = filter(None, map(str.strip, replay.splitlines()))
        for line in lines:
            if found := SEED.fullmatch(line):
                if not 0 <= float(found[1]) <= LARGEST_SEED:  # int() refuses very many digits
                    raise ValueError(f"its seed must be a number from 0 to {LARGEST_SEED}")
                seed = int(float(found[1]))
            elif found := VERSION.fullmatch(line):
                version = found[1].lower()
            elif found := SAVE.fullmatch(line):
                files[found[1]] = _read_save(found[1], int(found[2]), lines)
        return cls(files, seed, version)

    def __str__(self) -> str:
        lines = [f"# game version: {self.version}"] if self.version else []
        if self.seed is not None:
            lines.append(f"# seed: {self.seed}")
        for name, data in self.files.items():
            lines.append(f"# save: {name}, {len(data)} {'byte' if len(data) == 1 else 'bytes'}:")
            for at in range(0, len(data), BYTES_PER_LINE):
                lines.append(f"#   {data[at : at + BYTES_PER_LINE].hex()}")
        return "".join(f"{line}\n" for line in lines)


def can_be_carried(name: str) -> bool:
    """Code cannot: playing somebody's replay must run nothing but the game."""
    is_code = name.lower().endswith((".py", ".mpy"))
    return name.isascii() and not is_code and not any(map(why_not_a_name, name.split("/")))


def _read_save(name: str, size: int, lines: Iterator[str]) -> bytes:
    if not can_be_carried(name):
        raise ValueError(f"{name} cannot be the name of its save")
    data = b""
    while len(data) < size and (found := DATA.fullmatch(next(lines, ""))):
        data += bytes.fromhex("".join(found[1].split()))
    if len(data) != size:
        raise ValueError(f"its save {name} is damaged: it has {len(data)} bytes, and not {size}")
    return data
