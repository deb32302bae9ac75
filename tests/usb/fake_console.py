"""A console behind a pseudo-terminal.

Its replies, in data/firmware_replies.json, were recorded from firmware 0.0.2 on an emulated board.
"""

import json
import os
import select
from types import SimpleNamespace

from gbsnake.builder import checksum
from support import DATA

REPLIES = json.loads((DATA / "firmware_replies.json").read_text())
RUNNING, WAITING, PROMPT, RAW, RAW_BUSY, SILENT = range(6)
CTRL_A, CTRL_B, CTRL_C, CTRL_D = "\1\2\3\4"


class FakeConsole:
    def __init__(self, state=RUNNING, at_start="", board="Gamebuino", drive=None):
        """`at_start` is what its program prints, and `drive` the folder in which it sees files."""
        import tty

        self.state, self.at_start, self._board = state, at_start, board
        self.state_when_measuring = RAW
        self.heard, self.restarts = "", 0
        self.drive, self.cwd = drive, "/"
        self._names = {"open": lambda name, mode: open(self._path(name), mode)}  # noqa: SIM115
        self._line, self._is_plugged_in = "", True
        self._ours, self.terminal = os.openpty()
        tty.setraw(self.terminal)
        self.device = os.ttyname(self.terminal)

    def say(self, text):
        os.write(self._ours, text.replace("Gamebuino", self._board).encode())

    def unplug(self):
        if self._is_plugged_in:
            self._is_plugged_in = False
            os.close(self._ours)
            os.close(self.terminal)

    def answer_all(self):
        while self._is_plugged_in and select.select([self._ours], [], [], 0)[0]:
            for key in os.read(self._ours, 256).decode():
                self.heard += key
                self.say(self._answer(key))

    def _go(self, state, reply):
        self.state, self._line = state, ""
        return REPLIES.get(reply, "")

    def _answer(self, key):
        if self.state in (WAITING, PROMPT) and key == CTRL_D and not self._line:
            self.restarts += 1
            has_ended = "Press any key" in self.at_start
            return self._go(WAITING if has_ended else RUNNING, "reboot") + self.at_start
        if self.state == WAITING:
            return self._go(PROMPT, "any_key")
        if self.state == RAW and key == CTRL_D:
            return self._run(self._line)
        moves = {
            (RUNNING, CTRL_C): (WAITING, "interrupted"),
            (PROMPT, CTRL_C): (PROMPT, "prompt_ctrl_c"),
            (PROMPT, "\r"): (PROMPT, "prompt_stray_line"),
            (RAW, CTRL_A): (RAW, "raw_ctrl_a"),
            (RAW, CTRL_B): (PROMPT, "leave_raw"),
            (RAW, CTRL_C): (RAW, None),
            (RAW_BUSY, CTRL_C): (RAW, "raw_interrupted"),
        }
        if not self._line:
            moves[PROMPT, CTRL_A] = (RAW, "enter_raw")
            moves[PROMPT, CTRL_B] = (PROMPT, "prompt_ctrl_b")
        if (self.state, key) in moves:
            return self._go(*moves[self.state, key])
        if self.state in (PROMPT, RAW):
            self._line += key
        return key if self.state == PROMPT else ""

    def _path(self, name):
        return f"{self.drive}{self.cwd}/{name}"

    def _execute(self, code):
        """Really run it, on the files in `drive`."""
        printed = []
        self._names["print"] = lambda value: printed.append(f"{value}\r\n")
        self._names["os"] = SimpleNamespace(
            listdir=lambda name: os.listdir(self._path(name)),
            chdir=lambda name: setattr(self, "cwd", name),
        )
        exec(code.replace("import array,os", "import array"), self._names)
        return self._go(RAW, "raw_nothing").replace("OK", "OK" + "".join(printed))

    def _run(self, code):
        compile(code, "<stdin>", "exec")
        if "look(" in code or code == checksum.source():
            return self._execute(code)
        if ".main()" in code:
            return self._go(self.state_when_measuring, "raw_measure")
        return self._go(RAW, "raw_nothing")
