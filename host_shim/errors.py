"""What can go wrong with a program, and how that is told."""

import traceback
from collections.abc import Iterable
from types import FrameType

from host_shim.translation import _

# A key in a program's builtins. It tells the program's stack frames from the shim's, and holds
# each of its files' name on the drive and lines, by the path that a debugger knows it by.
PROGRAM_MARK = "__on_console__"
# The tools know two kinds of ProgramError by these words of their English messages.
RESETS, NOT_HERE = "the console resets here", "is not simulated"


class ProgramError(Exception):
    """The program could not start, crashed or is stuck. The message shows its own lines."""


class HardFault(BaseException):
    """The console would freeze here, so `except Exception` must not hide it."""


class StackOverflow(HardFault):
    """One of the functions that send the screen was called with too little of the stack left."""

    def __init__(self, sender: str) -> None:
        words = _(
            "the console resets here: {sender}() sends the screen, and these calls have left it "
            "too little of the stack.\n"
            "Call it from the main loop, or from a function that is fewer calls deep."
        )
        super().__init__(words.format(sender=sender))


def not_simulated(what: str) -> NotImplementedError:
    """Make the error for a part of the console that the simulator does not have."""
    words = _("{what} is not simulated; it works only on the console")
    return NotImplementedError(words.format(what=what))


def explained(error: Exception, words: str) -> Exception:
    """Attach words for a person to an error. The program still sees the firmware's own text."""
    vars(error)["plain_words"] = words
    return error


def plain_words(error: BaseException) -> str:
    """Return the words that `explained` attached to an error, or else its own text."""
    return str(vars(error).get("plain_words", error))


def describe(error: BaseException) -> str:
    """Format an error as a traceback that has only the program's own lines."""
    if isinstance(error, SyntaxError) and error.filename:
        last = f'  File "{error.filename}", line {error.lineno}\n'
        last += f"    {error.text.strip()}\n" if error.text else ""
        last += f"{type(error).__name__}: {error.msg}"
    else:
        last = f"{type(error).__name__}: {plain_words(error)}"
    stack = format_stack(traceback.walk_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{stack}{last}"


def format_stack(frames: Iterable[tuple[FrameType, int]]) -> str:
    """Format the program's frames as a traceback does, and leave out the simulator's."""
    summaries = []
    for frame, line in frames:
        sources = frame.f_builtins.get(PROGRAM_MARK)
        if sources is not None:
            code = frame.f_code
            name, lines = sources.get(code.co_filename, (code.co_filename, []))
            summaries.append((name, line, code.co_name, "".join(lines[line - 1 : line])))
    return "".join(traceback.format_list(traceback.StackSummary.from_list(summaries)))
