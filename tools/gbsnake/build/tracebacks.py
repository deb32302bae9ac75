"""Turns a traceback in snake.mpy back into the names and lines of snake/."""

import re
from functools import cached_property
from pathlib import Path

from gbsnake import project
from gbsnake.build import command as build
from gbsnake.build.linker import Linked
from gbsnake.errors import Failure

FRAME = re.compile(r'File "snake\.mpy", line (\d+), in (\S+)')
UNDEFINED = re.compile(r"(?<=NameError: name ')\w+(?=')")
NO_LINE = 1  # what the console says when the build has dropped the numbers
ASK_FOR_LINES = "(`gbsnake deploy --lines` gives the exact line)"


def explain(text: str) -> str:
    """The same text, with the source's names in any traceback of a built program."""
    return Translator().translate(text)


class Translator:
    """The build is reproducible, so linking again gives the map. It is never on the drive."""

    def __init__(self) -> None:
        self._was_in_snake = False

    def translate(self, text: str) -> str:
        return "".join(map(self._line, text.splitlines(keepends=True)))

    def _line(self, line: str) -> str:
        if self._was_in_snake and self._linked:
            full_names = {short: full for full, short in self._linked.names.items()}
            line = UNDEFINED.sub(lambda name: full_names.get(name[0], name[0]), line)
        self._was_in_snake = bool(FRAME.search(line))
        return FRAME.sub(self._frame, line)

    def _frame(self, frame: re.Match[str]) -> str:
        line, name = int(frame[1]), frame[2]
        parts = self._linked.functions.get(name, []) if self._linked else []
        if line == NO_LINE and parts:
            first, *inlined = parts
            said = f'File "{first.path}", in {first.function} (which starts at line {first.line})'
            if inlined:
                others = ", ".join(f"{Path(part.path).stem}.{part.function}" for part in inlined)
                said += f"\n    or in what it calls: {others}\n    {ASK_FOR_LINES}"
            return said
        if line == NO_LINE and name == "<module>":
            return f'File "snake/", in the top level of a module. {ASK_FOR_LINES}'
        place = self._linked and self._linked.lines.get(line)
        functions = [(part.path, part.function) for part in parts]
        if place and (name == "<module>" or (place.path, place.function) in functions):
            return f'File "{place.path}", line {place.line}, in {place.function}'
        return f"{frame[0]} (not built from this snake/: deploy again to see the real names)"

    @cached_property
    def _linked(self) -> Linked | None:
        try:
            return build.link_game(project.game_folder())
        except Failure:
            return None
