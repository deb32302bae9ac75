"""Turns a traceback in snake.mpy back into the names and lines of snake/."""

import re
from functools import cached_property

from gbsnake import build, project
from gbsnake.errors import Failure
from gbsnake.linker import Linked

FRAME = re.compile(r'File "snake\.mpy", line (\d+), in (\S+)')
UNDEFINED = re.compile(r"(?<=NameError: name ')\w+(?=')")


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
        if self._linked and (place := self._linked.lines.get(int(frame[1]))):
            inside = self._linked.functions.get(frame[2], [])
            if frame[2] == "<module>" or any(
                (part.path, part.function) == (place.path, place.function) for part in inside
            ):
                return f'File "{place.path}", line {place.line}, in {place.function}'
        return f"{frame[0]} (not built from this snake/: deploy again to see the real names)"

    @cached_property
    def _linked(self) -> Linked | None:
        try:
            return build.link_game(project.game_folder())
        except Failure:
            return None
