"""Talks to the console's Python. While its REPL is open, writes to the drive restart nothing."""

import re
import time
from contextlib import suppress

from gbsnake.errors import Failure
from gbsnake.usb import port as ports
from gbsnake.usb.port import Port, PortTrouble
from host_shim.specs import STACK_BYTES

ENTER_RAW, LEAVE_RAW, INTERRUPT, RUN = b"\x01", b"\x02", b"\x03", b"\x04"
GAMEBUINO = "Gamebuino with samd21g18"
BANNER = re.compile(rb"(Adafruit CircuitPython [^\r\n]*)\r\n>>> ")
RAW_PROMPT = re.compile(rb"raw REPL; CTRL-B to exit\r\n>")
RAW_REPLY = re.compile(rb"OK(.*?)\x04(.*?)\x04>", re.DOTALL)
STARTED = re.compile(rb"\S+ output:\r\n")
ENDED = re.compile(rb"\s*(Press any key to enter the REPL|Code done running)")
RELOADED = b"ReloadException"
ENDED_OR_RELOADED = re.compile(ENDED.pattern + b"|" + RELOADED)
SET_STACK = "__import__('supervisor').set_next_stack_limit({})"
ATTEMPTS = 6
ANSWER_SECONDS = 0.6
START_SECONDS = 4.0
WATCH_SECONDS = 3.0  # the largest game checks and loads itself in about one


class OtherBoard(PortTrouble):
    """The board on this port has the Gamebuino's USB ids, but not its banner."""


class TooSlow(PortTrouble):
    """The code that was sent has not ended."""


class Raised(Failure):
    """The code that was sent has failed."""

    def __init__(self, error: str) -> None:
        super().__init__(f"The console answered with an error:\n{error}")
        self.error = error


class Repl:
    """The console's prompt. Opening it stops the program, and close() starts that again."""

    def __init__(self, device: str) -> None:
        self._port = Port(device)
        self._received = b""
        self._is_stopped = False
        try:
            self.banner = self._stop_program()
            if GAMEBUINO not in self.banner:
                raise OtherBoard(f"{device} is not a Gamebuino ({self.banner}). Check --port.")
        except BaseException:
            self.close()
            raise

    def run(self, code: str, seconds: float = 5) -> str:
        """Run code on the console, and return what it printed. Long code resets the console."""
        self._received = b""
        self._port.write(INTERRUPT + ENTER_RAW)  # this also drops any stray text
        self._expect(RAW_PROMPT, START_SECONDS)
        self._port.write(code.encode() + RUN)
        if not (reply := self._wait_for(RAW_REPLY, seconds)):
            raise TooSlow(str(self._port.silent()))
        printed, error = reply.groups()
        if error:
            raise Raised(_text(error))
        return _text(printed)

    def restart(self) -> tuple[str, bool]:
        """Start the program. Return what it prints in its first seconds, and whether it runs."""
        self._received = b""
        self._send_restart()
        for _ in range(ATTEMPTS):
            self._expect(STARTED, START_SECONDS)
            if not (ended := self._wait_for(ENDED_OR_RELOADED, WATCH_SECONDS)):
                return _text(self._received), True
            # A late write by the laptop, or a loader that wants a smaller stack, is no crash.
            if ended[0] != RELOADED:
                return _text(ended.string[: ended.start()]), False
        raise Failure("The program restarts again and again: look for supervisor.reload() in it.")

    def start_afresh(self, stack: int) -> None:
        """Empty the heap, and set the stack to this size until the next restart."""
        self.run(SET_STACK.format(stack))
        self._port.write(LEAVE_RAW)  # each change of REPL starts Python again
        self._expect(BANNER, START_SECONDS)
        self.run(SET_STACK.format(STACK_BYTES))

    def stop(self) -> str:
        """Stop the program that restart() has started, and return what it printed last."""
        self._port.write(INTERRUPT)
        printed = self._expect(ENDED, START_SECONDS).string
        self._stop_program()
        return _text(printed)

    def close(self) -> None:
        if self._is_stopped:
            with suppress(PortTrouble):
                self._send_restart()
        self._port.close()

    def _send_restart(self) -> None:
        self._is_stopped = False
        self._port.write(INTERRUPT + LEAVE_RAW + RUN)

    def _stop_program(self) -> str:
        """Bring the console to its prompt, whatever it is doing, and return its banner."""
        for _ in range(ATTEMPTS):
            self._port.write(INTERRUPT)
            self._wait_for(ENDED, ANSWER_SECONDS / 3)
            self._port.write(LEAVE_RAW)  # counts as any key; at a prompt, prints the banner
            if found := self._wait_for(BANNER, ANSWER_SECONDS):
                self._is_stopped = True
                return _text(found[1])
        raise self._port.silent()

    def _expect(self, pattern: re.Pattern[bytes], seconds: float) -> re.Match[bytes]:
        if found := self._wait_for(pattern, seconds):
            return found
        raise self._port.silent()

    def _wait_for(self, pattern: re.Pattern[bytes], seconds: float) -> re.Match[bytes] | None:
        deadline = time.monotonic() + seconds
        while not (found := pattern.search(self._received)) and time.monotonic() < deadline:
            self._received += self._port.read()
        if found:
            self._received = self._received[found.end() :]
        return found


def connect(device: str | None) -> Repl | None:
    """Open the console on `device`, or the one that is plugged in. Return None if none is."""
    if device:
        return Repl(device)
    consoles: dict[str, Repl] = {}
    troubles: dict[str, PortTrouble] = {}
    try:
        for candidate in ports.candidates():
            try:
                consoles[candidate] = Repl(candidate)
            except OtherBoard:
                continue
            except PortTrouble as trouble:
                troubles[candidate] = trouble
        # A port that does not answer may be a console too.
        if len(consoles) + len(troubles) > 1:
            raise ports.too_many([*consoles, *troubles])
        if troubles:
            raise troubles.popitem()[1]
        return consoles.popitem()[1] if consoles else None
    finally:
        for unused in consoles.values():
            unused.close()


def _text(data: bytes) -> str:
    return data.decode(errors="replace").replace("\r", "").strip()
