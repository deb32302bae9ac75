"""The build computes only what the console would compute the same, and not for long."""

import ast

import pytest

from gbsnake.builder.pipeline import link
from judge import files_of, linked_outcome, outcome

# Each with what firmware 0.0.2 and 0.0.5 print for it.
COMPUTED = {
    "(1 > 0) | (0 > 1), True ^ True": "(1, 0)",
    "'abc'.find('', 9), 'abc'.rfind('', 9), 'abc'.count('', 9)": "(3, 3, 1)",
    "'abc'.count('', 2, 1), b'abc'.count(b'', 1), 'abc'.count('')": "(1, 3, 4)",
    "'abc'.startswith('', 9)": "True",
    r"tuple('a\x1cb c'.split()), '\x1fa'.strip()": r"(('a\x1cb', 'c'), '\x1fa')",
    "int('0x1f')": "31",
    "tuple([items.insert(False, 3) or tuple(items) for items in [[1, 2]]])": "((1, 2, 3),)",
}
LEFT_TO_THE_CONSOLE = [
    "range(3) == range(3)",
    "(range(3),) != (range(3),)",
    "bytearray(1) < bytearray(2)",
    "len(max(bytearray(1), bytearray(2)))",
    "'a '.strip(None)",
    "'a'.startswith('a', None)",
    "bytes(True)",
    "bytes(bytearray(3) * -1)",
    "'abc'[::True]",
    "str(range(3)) + str(zip((), ()))",
    "('%' + 's') % (1,)",
    "abs(~1073741823)",
    "sum((1073741823, 1, -1))",
    "sum(range(1000000000))",
    "max(range(1000000000))",
    "len([0 for a in range(300) for b in range(300) if a == b])",
    "len([0 for a in range(9000) for b in range(9000)])",
]


def files_for(expression):
    return files_of(f"def work(): return {expression}\nX = work()\nprint(X)")


def is_computed(files):
    """Whether nothing is left to work out but the print()."""
    nodes = ast.walk(ast.parse(link(files).text))
    return len([n for n in nodes if isinstance(n, ast.Call | ast.BinOp | ast.Subscript)]) == 1


@pytest.mark.parametrize(("expression", "value"), COMPUTED.items())
def test_a_value_is_the_consoles(expression, value):
    assert is_computed(files_for(expression))
    assert linked_outcome(files_for(expression)) == value + "\n"


@pytest.mark.slow
def test_those_are_the_values_on_the_firmware(firmware):
    source = "".join(f"print(({expression}))\n" for expression in COMPUTED)
    assert outcome(files_of(source), firmware=firmware).splitlines() == list(COMPUTED.values())


@pytest.mark.parametrize("expression", LEFT_TO_THE_CONSOLE)
def test_what_is_unsure_or_too_much_is_not_computed(expression):
    assert not is_computed(files_for(expression))


def test_a_loop_that_the_console_cannot_start_is_left_to_it():
    source = "def last():\n for n in range(None, 3): pass\n return n\nX = last()\nprint(X)"
    assert "range(None, 3)" in link(files_of(source)).text


@pytest.mark.parametrize("step", ["s += s", "s = s.replace('a', s)", "s = s[:1]"])
def test_an_endless_loop_is_left_to_the_console(step):
    source = f"def grow():\n s = 'aa'\n while s: {step}\nX = grow()\nprint(X)"
    assert "while" in link(files_of(source)).text


@pytest.mark.slow
def test_the_consoles_own_texts_can_be_read(built, firmware):
    source = """
        import sys
        from sys import version
        where = sys.platform
        def show(): print(where, sys.platform == where, version, sys.version)
        for each in [show]: each()
    """
    assert outcome(built(files_of(source)), firmware=firmware) == "Atmel SAMD21 True 3.4.0 3.4.0\n"
