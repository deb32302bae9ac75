"""Says an error in play in a beginner's words: on which line it is, and what to write."""

import re
import traceback

from host_shim.errors import ProgramError, format_stack, plain_words
from host_shim.language.mistakes import explain
from host_shim.translation import N_, _

NOT_A_NUMBER = N_(
    "a number is needed here, and this is a {kind}. Write it without quotes or brackets; "
    "a colour is written color.RED."
)
# By the start of "Kind: message". A pattern's named groups fill the places in its words.
BY_MESSAGE = {
    r"NameError: .*'(?P<name>\w+)'": N_(
        "{name} is not known here. Check its spelling and its capitals, or give it a value "
        "before this line. A text needs quotes."
    ),
    r"ImportError: no module named '(?P<name>.*)'": N_(
        "the console has no module called {name}. Check its spelling."
    ),
    r"ImportError: cannot import name (?P<name>\w+)": N_(
        "this module has nothing called {name}. Check its spelling and its capitals."
    ),
    r"AttributeError: 'NoneType'|TypeError: .*\bNoneType": N_(
        "a value here is None, which means nothing. Did a function forget its return?"
    ),
    r"AttributeError: .*has no attribute '(?P<name>\w+)'": N_(
        "what stands before the dot has no {name}. Check its spelling and its capitals."
    ),
    r"TypeError: (.*'(function|method|builtin_function_or_method)'|can't convert function)": N_(
        "a function is used here as if it were a value. To call it, write round brackets: name()."
    ),
    r"TypeError: (can't (convert|multiply .*) '?float|.*indices must|'float' .* an integer)": N_(
        "a whole number is needed here. Divide with // and not /, or write int(...)."
    ),
    r"TypeError: can't convert '(?P<kind>\w+)' object to str": N_(
        "a text is needed here, and this is a {kind}. Write str(...) around it."
    ),
    r"TypeError: can't convert (?P<kind>\w+) to (int|float)": NOT_A_NUMBER,
    r"TypeError: '(?P<kind>\w+)' object cannot be interpreted as an integer": NOT_A_NUMBER,
    r"TypeError: (bad operand type.*:|int\(\) arg.* not|%d format.* not) '?(?P<kind>\w+)": (
        NOT_A_NUMBER
    ),
    r"TypeError: not (all arguments converted|enough arguments for format)": N_(
        'a text before % needs one %d or %s for each value after it: "%d of %d" % (a, b).'
    ),
    r"TypeError: (can only concatenate str|(unsupported operand|'.*' not supported).*'str')": N_(
        'a text and a number do not mix. To join them, write "Score " + str(score); '
        "to calculate or compare, leave the quotes out."
    ),
    r"TypeError: (can only concatenate|unsupported operand|'.*' not supported|can't multiply)": N_(
        "these two values are of different kinds, such as a list and a number. "
        "To use one item of a list, write name[i]; to add one, write name.append(item)."
    ),
    r"TypeError: function takes (?P<wanted>\d+) .* but (?P<given>\d+)": N_(
        "count the values between the brackets. This function takes {wanted}, and has {given}."
    ),
    r"TypeError: .*(missing \d+ required|expected at least)": N_(
        "a value is missing between the brackets. Give the function all that it asks for."
    ),
    r"TypeError: .*(takes .* given|takes no arguments|expected at most)": N_(
        "the number of values between the brackets is wrong. Give the function just what it "
        "asks for. Two that go together need brackets of their own: append((x, y))."
    ),
    r"TypeError: (function does not take|.* got an unexpected) keyword": N_(
        "this function takes its values in order, without names. Write f(3), not f(x=3)."
    ),
    r"TypeError: .* is not callable": N_(
        "what stands before the ( is not a function. A list takes [ ], and a product needs *. "
        "Or has a variable the same name as a function?"
    ),
    r"TypeError: .* is not subscriptable|TypeError: '(int|float)' .* item assignment": N_(
        "what stands before the [ is not a list. Check what this variable was last set to."
    ),
    r"TypeError: .* does not support item assignment": N_(
        "a text or a tuple cannot be changed. Make a new one, or use a list: [1, 2]."
    ),
    r"(TypeError|ValueError): .*unpack": N_(
        "there must be as many values as there are names to set, as in x, y = 1, 2."
    ),
    r"TypeError: .* not iterable": N_(
        "a list or a range is needed after `in`. To count, write for i in range(10)."
    ),
    r"TypeError: object of type .* has no len": N_(
        "len() measures a list or a text, and this is neither."
    ),
    r"IndexError: (pop from )?empty|ValueError: m(in|ax)\(\) .* empty": N_(
        "this list is empty. Check that first: if len(name) > 0."
    ),
    r"IndexError": N_(
        "the list has no such place. Its places go from 0 to its length minus 1; "
        "to go round, write i % len(name)."
    ),
    r"KeyError: (?P<key>.*)": N_("the dictionary has no key {key}. Check with `in` first."),
    r"ZeroDivisionError": N_("this divides by zero. Check the number after /, // or % first."),
    r"ValueError: range\(\) arg 3": N_("the third number of range() is its step, and cannot be 0."),
    r"ValueError: invalid literal": N_('int() needs a text of digits only, such as "12".'),
    r"ValueError: .*not in list": N_("the list does not hold this value. Check with `in` first."),
    r"ValueError: stop not reachable": N_(
        "there is no number to choose from. Write the smaller limit first, and the larger last."
    ),
    r"OSError": N_("this file cannot be read or written. In the workshop, a game has no files."),
    r"OverflowError": N_("this number is too large for the console. Keep it under a billion."),
    r"MemoryError": N_("this needs more memory than the console has. Make the list shorter."),
    r"(RuntimeError|RecursionError): maximum recursion": N_(
        "functions call each other too deep. If one calls itself, write a loop instead."
    ),
}
LINE = re.compile(r'(?m)^  File "code\.py", line (\d+)')


def in_plain_words(failure: ProgramError) -> tuple[int, str]:
    """Return the line on which a program stopped, or 0 if it is unknown, and what to do."""
    error = failure.__context__
    if error is None:  # it did not crash: the simulator stopped it
        if lines := LINE.findall(str(failure)):
            return int(lines[-1]), _(
                "This loop never waits for a frame, so it was stopped. Write waitForUpdate() "
                "inside the main loop, and see that every other loop comes to an end."
            )
        return 0, str(failure)
    lines = LINE.findall(format_stack(traceback.walk_tb(error.__traceback__))) or ["0"]
    if isinstance(error, SyntaxError) and lines == ["0"]:  # found in compiling, after the check
        return error.lineno or 0, explain(error.msg, error.text or "")
    return int(lines[-1]), f"{type(error).__name__}: {_advice(error)}"


def _advice(error: BaseException) -> str:
    if plain_words(error) == str(error):  # or else the simulator has explained it already
        for pattern, words in BY_MESSAGE.items():
            if match := re.match(pattern, f"{type(error).__name__}: {error}"):
                return _(words).format_map(match.groupdict())
    return plain_words(error)
