"""Sorts what comes from the serial port: the program's output, its traceback, and banners."""

import codecs
import re
from collections import deque
from collections.abc import Iterable

from host_shim.firmware.inspect.interpreter import Frame

START = re.compile(r"(?:code|main)\.[a-z.]+ output:\n")
END = re.compile(
    r"(?:WARNING: Your code filename has two extensions\n)?"
    r"(?:\n\n|(?:\nCode done running.*\n)?Auto-reload is .*\n)"
    r"\nPress any key to enter the REPL\. Use CTRL-D to reload\.\Z"
)
TRACEBACK = "Traceback (most recent call last):\n"
# A program that ends straight after supervisor.reload() gets no ReloadException.
RELOAD = re.compile(
    rf"(?:{re.escape(TRACEBACK)}(?:  File .*\n)*)?(?:ReloadException: \n)?"
    r"(?:\nCode done running.*\n)?soft reboot\n\nAuto-reload is .*\n" + START.pattern
)
# An error is one line when the heap has no room for more, or when the file does not compile.
HEAP_IS_FULL = re.compile(r"(?:MemoryError: .*|[A-Z]\w+Error: )\n\Z")
NOT_COMPILED = re.compile(r"\A\w+Error: .*\n\Z")
CALL = re.compile(r'  File ".*", line \d+, in (.*)\n')
# Output is held back this long, since only a banner that follows shows that it was a traceback.
HOLD_MS = 200


class Transcript:
    def __init__(self) -> None:
        self.has_started = self.has_ended = False
        self.reloads = 0
        self.error = ""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = self._half_line_end = ""
        self._arrivals: deque[tuple[float, int]] = deque()  # when, and how many characters
        self._has_output = False

    def add(self, data: bytes, now_ms: float) -> None:
        if self.has_ended:
            return
        text = self._half_line_end + self._decoder.decode(data)
        self._half_line_end = "\r" if text.endswith("\r") else ""
        text = text.removesuffix("\r").replace("\r\n", "\n")
        self._held += text
        if self.has_started:
            self._arrivals.append((now_ms, len(text)))
        elif start := START.search(self._held):
            self.has_started, self._held = True, self._held[start.end() :]
            self._arrivals.append((now_ms, len(self._held)))
        if "soft reboot" in self._held and (reload := RELOAD.search(self._held)):
            self.reloads += 1
            self._held = self._held[: reload.start()] + self._held[reload.end() :]
            self._arrivals = deque([(now_ms, len(self._held))])
        if self._held.endswith("reload.") and (end := END.search(self._held)):
            self._end(self._held[: end.start()] if self.has_started else "")

    def take(self, now_ms: float = float("inf")) -> str:
        """Return the output that is too old to be part of a traceback. Without a time, all."""
        length = 0
        while self._arrivals and (self.has_ended or self._arrivals[0][0] + HOLD_MS < now_ms):
            length += self._arrivals.popleft()[1]
        taken, self._held = self._held[:length], self._held[length:]
        self._has_output = self._has_output or bool(taken)
        return taken

    def _end(self, text: str) -> None:
        self.has_ended = True
        self._held, self.error = split_error(text, is_all=not self._has_output)


def split_error(text: str, is_all: bool) -> tuple[str, str]:
    """Split what a program sent into output and error. `is_all`: nothing came before it."""
    at = text.rfind(TRACEBACK)
    if at < 0:
        line = (is_all and NOT_COMPILED.search(text)) or HEAP_IS_FULL.search(text)
        at = line.start() if line else len(text)
    return text[:at], text[at:].rstrip()


def with_calls(error: str, frames: list[Frame]) -> str:
    """Make the firmware's traceback exact, from the calls that the error was seen to pass.

    Built code has no lines, so its place is given for the tools to look up. A full heap has no
    room for a traceback, so that gets all of its calls back."""
    printed, rest = CALL.findall(error), CALL.sub("", error).removeprefix(TRACEBACK)
    if not rest.startswith("MemoryError"):
        frames = frames[: len(printed)]
        if printed != [frame.code.name for frame in frames]:
            return error
    if not frames:
        return error
    # A call that raises the error again is listed again. Keep its first place.
    return traceback_of({frame.state: frame for frame in frames}.values()) + rest


def traceback_of(calls: Iterable[Frame]) -> str:
    return TRACEBACK + "".join(map(_call, calls))


def _call(frame: Frame) -> str:
    code = frame.code
    place = f", at {code.fingerprint}+{frame.offset}" if code.is_built else ""
    return f'  File "{code.file}", line {code.lines[frame.offset]}, in {code.name}{place}\n'
