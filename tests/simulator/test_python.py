"""The program meets the console's Python, and the laptop's stays as it was."""

import builtins
import random
import sys

import pytest

from host_shim import ProgramError
from host_shim.simulator import runner
from support import FOR_EVER


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("import json", "ImportError: no module named 'json'"),
        ("import os.path", "ImportError"),
        ("from os import path", "ImportError: cannot import name path"),
        ("from random import shuffle", "ImportError"),
        ("import board", "board is not simulated"),
        ("import analogio", "analogio is not simulated"),
        ("import microcontroller\nmicrocontroller.pin.PA02", "pin is not simulated"),
        ("frozenset()", "NameError"),
        ("x = 1\nf'{x}'", "SyntaxError: the console's Python has no f-strings"),
        ("x: int = 1", "no annotations on variables"),
        ("x = 0xFFFFFFFF", "no integers past"),
        ("x = 2**29\nx += x", "OverflowError: small int overflow"),
        ("bytearray(2).find(b'a')", "AttributeError: 'bytearray' object has no attribute 'find'"),
        ("(1, 2)[::2]", "NotImplementedError"),
        ("exec('import json', {})", "ImportError"),
        ("'a'.title()", "no attribute 'title' on the console; write word"),
        ("def f(): f()\nf()", "calls nest only about 16 deep; write a loop"),
        ("class V:\n def __mul__(s, o): pass\nV() * 2", "the console never calls V.__mul__"),
        (
            "try: display.drawImage(0, 0, b'\\1\\1\\1\\0\\0\\1\\0ab')\nexcept Exception: pass",
            "RGB565 image with a transparent colour crashes the console. Make its sixth byte 0",
        ),
    ],
)
def test_code_that_fails_on_the_console_fails_here_too(run, source, error):
    with pytest.raises(ProgramError, match=error):
        run(source)


def test_code_that_only_the_console_accepts_runs(run):
    source = "_A = const(2)\ndef f(x: nowhere) -> nothing:\n\ty = x\n        return y\nprint(f(_A))"
    assert run(source).printed == "2\n"


def test_a_long_sum_runs(run):
    assert run("a = 1\nprint(" + " + ".join("a" * 600) + ")").printed == "600\n"


def test_in_place_operators_keep_their_meaning(run):
    source = """
        class Box:
            count = 1
        a = b = [1]
        a += [2]
        box = Box()
        box.count *= 3
        a[a.pop() - 2] -= 5
        print(b, box.count, Box.count)
    """
    assert run(source).printed == "[-4] 3 1\n"


def test_imports_follow_the_consoles_order(run, write):
    write("WHO = 'folder'\nfrom . import inner", "thing/__init__.py")
    write("from .deeper import WHO", "thing/inner.py")
    write("WHO = 'deeper'", "thing/deeper.py")
    write("WHO = 'file'", "thing.py")
    write("WHO = 'lib'", "lib/Extra.py")
    write("WHO = 'never'", "random.py")
    source = """
        import thing, extra, random
        print(thing.WHO, thing.inner.WHO, extra.WHO, "WHO" in dir(random))
    """
    assert run(source).printed == "folder deeper lib False\n"


def test_a_compiled_module_asks_for_its_source(run, write):
    write(b"M\3\2\x1f", "fast.mpy")
    with pytest.raises(ProgramError, match="compiled, and a laptop needs its source"):
        run("import fast")


def test_an_error_shows_the_programs_own_lines(run, write):
    write("def draw(display):\n    display.fillRect(0.5, 0, 1, 1)\n", "art.py")
    with pytest.raises(ProgramError) as caught:
        run("import art\nart.draw(display)")
    assert str(caught.value).splitlines() == [
        "Traceback (most recent call last):",
        '  File "code.py", line 3, in <module>',
        "    art.draw(display)",
        '  File "art.py", line 2, in draw',
        "    display.fillRect(0.5, 0, 1, 1)",
        "TypeError: can't convert float to int",
    ]


@pytest.mark.parametrize(
    "source",
    [
        "while True: pass",
        "while True:\n try:\n  while True: pass\n except: pass",
        "import time\nwhile True: time.sleep(1)",
        "[0 for a in range(10**9) if not a]",
        "def f(n):\n return n and f(n - 1) + f(n - 1) + f(n - 1) + f(n - 1)\nf(14)",
        "exec('while True: pass')",
    ],
)
def test_a_program_that_never_waits_for_a_frame_is_stopped(run, monkeypatch, source):
    monkeypatch.setattr(runner, "MOST_BUSY_SECONDS", 0.1)
    with pytest.raises(ProgramError, match=r'(?s)never waits for a frame.*"code.py", line'):
        run(source)


def test_power_off_is_final_even_for_a_bare_except(run):
    console = run("while True:\n try: waitForUpdate()\n except: print('alive')")
    console.close()
    console.advance(3)
    assert not console.running
    assert console.frames == 1
    assert console.printed == ""


def test_two_consoles_share_nothing_with_each_other_or_the_laptop(run, write):
    write("count = 0", "shared_state.py")
    source = """
        import builtins, random, shared_state
        builtins.leak = 1
        random.seed(5)
        while True:
            waitForUpdate()
            shared_state.count += 1
            print(shared_state.count, random.randrange(1000))
    """
    state = random.getstate()
    first, second = run(source), run(source)
    for console in (first, second, first, second):
        console.advance()
    assert first.printed == second.printed
    assert random.getstate() == state
    assert not hasattr(builtins, "leak")
    assert not {"gamebuino_meta", "shared_state"} & set(sys.modules)


@pytest.mark.parametrize(
    "data",
    [
        "# café\r\nif 1:\r\n\tprint('ok')\r\n".encode(),
        "# café\nprint('ok')".encode("cp1252"),
        b"if 1:\r  print('ok')\r",
    ],
)
@pytest.mark.parametrize("name", ["code.py", "CODE.PY", "code.py.txt", "main.py"])
def test_files_as_people_save_them_run(gbsnake, write, data, name):
    assert gbsnake("run", write(data, name).parent)[:2] == (0, "ok\n")


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("utf-8-sig", "byte-order mark"), ("utf-16", "UTF-16"), ("utf-16-be", "UTF-16")],
)
def test_files_that_the_console_cannot_read_name_the_cause(gbsnake, write, encoding, cause):
    status, _, errors = gbsnake("run", write(FOR_EVER.encode(encoding)))
    assert status == 1
    assert cause in errors
