"""What each pass saves, and how the result lies on the console's heap."""

import ast
import os
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest

from gbsnake.builder.pipeline import link
from judge import files_of, outcome


def linked(text):
    return link(files_of(text))


def test_constants_tables_and_what_computed_them_are_gone():
    text = linked("""
        from gamebuino_meta import color
        from maze import PACKED, WIDTH
        print(WIDTH * 2, PACKED, color.RED)
        --- maze.py
        "A docstring."
        PICTURE = "#..# #### ..#."
        WIDTH = len(PICTURE.split()[0])
        def pack(rows: list) -> bytes:
            return bytes(row.count("#") for row in rows)
        PACKED = pack(PICTURE.split())
    """).text
    assert text.split() == ["def", "main():", "print(8,", r"b'\x02\x04\x01',", "55524)"]


def test_a_table_that_is_larger_than_its_code_is_left_to_the_console():
    assert "bytes(2000)" in linked("BLANK = bytes(2000)\nprint(BLANK, BLANK)").text


def test_a_function_with_one_caller_goes_and_its_globals_become_locals():
    program = linked("""
        import game
        while True:
            game.tick()
        --- game.py
        frame = 0
        def tick():
            global frame
            frame += 1
            print(1 // frame)
    """)
    assert program.names == {}
    assert list(program.functions) == ["main"]
    line = next(n for n, text in enumerate(program.text.splitlines(), 1) if "//" in text)
    assert program.lines[line] == ("game.py", 5, "tick")


def test_what_an_inlined_function_made_is_let_go():
    text = linked("def f():\n big = bytearray(900)\n print(big[0])\nf()\nprint(2)").text
    name = text.split(" = bytearray")[0].split()[-1]
    assert f"{name} = None" in text.partition("print(2)")[0]


def test_an_inlined_function_needs_no_local_for_a_plain_argument_or_its_one_result():
    text = linked("""
        def show(value):
            print(value)
            print(value + 1)
        def is_big(value):
            print()
            return value > 2
        for score in 1, 5:
            show(score)
            if is_big(score):
                print("big")
    """).text
    assert " = " not in text


@pytest.mark.slow
def test_a_search_that_returns_from_its_loop_is_inlined(built, firmware):
    source = """
        def find(n):
            for i in range(n):
                if i * i > 5:
                    return i
            return -1
        for n in range(2, 6):
            if find(n) < 0:
                continue
            print(n)
    """
    assert list(linked(source).functions) == ["main"]
    assert outcome(built(files_of(source)), firmware=firmware) == "4\n5\n"


def test_a_tiny_function_is_copied_to_each_caller():
    program = linked("def twice(n): return n + n\nfor i in 1, 2: print(twice(i), twice(-1))")
    assert list(program.functions) == ["main"]


def test_a_function_stays_where_inlining_would_put_its_callers_frame_on_the_heap():
    def functions(helper_locals):
        steps = "".join(f" v{n} = x + {n}\n" for n in range(helper_locals))
        total = " + ".join(f"v{n}" for n in range(helper_locals))
        helper = f"def helper(x):\n{steps} return {total}\n"
        return linked(helper + "def hot(x):\n y = helper(x)\n print(y)\nprint([hot])").functions

    assert len(functions(2)) == 2  # main and hot
    assert len(functions(8)) == 3


def test_a_long_literal_is_made_outside_main_and_only_there():
    text = linked("L = [" + "7, " * 12 + "]\nprint(L)").text
    assert text.count("[7") == 1
    assert "[7" not in text.partition("def main")[2]


def test_a_star_from_the_hardware_costs_only_what_is_used():
    text = linked("from board import *\nSPEED = 3\nprint(D5, SPEED)").text
    assert text.count("from board import") == 1
    assert ", 3)" in text


def test_display_is_imported_once_for_all_of_its_methods_that_are_kept():
    calls = "display.clear()\ndisplay.setColor(1)\ndisplay.fill()\n" * 2
    text = linked(f"from gamebuino_meta import display\n{calls}display.print(1)").text
    assert text.count("import") == 1


def test_globals_do_not_collide_in_the_firmwares_table():
    variables = [f"v{n}" for n in range(30)]
    source = "".join(f"{v} = []\n" for v in variables) + f"print(lambda: ({', '.join(variables)}))"
    names = list(linked(source).names.values())
    hashes = (reduce(lambda h, byte: h * 33 ^ byte, name.encode(), 5381) for name in names)
    assert len({(each & 255 or 1) % 37 for each in hashes}) == len(names) == 30


def test_attributes_get_short_names():
    source = "class Ship:\n def accelerate(self): self.velocity = 1\nShip().accelerate()"
    assert not any(word in linked(source).text for word in ("accelerate", "velocity", "self"))


AWKWARD = """
from gamebuino_meta import *
history, stats, SHAPES = [], {"games": 0}, ((1, 2), (3, 4))
class Base:
    seen = []
    def __init__(self):
        self.grid = [["a text that is not interned" for _ in "ab"] for _ in "ab"]
class Thing(Base):
    def __init__(self):
        super().__init__()
    @staticmethod
    def zero():
        return 0
    def cells(self):
        yield from ("another text that is not interned", self.grid)
def count(seen=[]):
    yield len(seen)
thing = Thing()
begin()
"""


def test_the_import_only_defines_and_begin_comes_first():
    definitions = ast.parse(linked(AWKWARD + "print(thing, count, SHAPES)").text).body
    [main] = [each for each in definitions if getattr(each, "name", "") == "main"]
    top_level = [s for d in definitions for s in (d.body if isinstance(d, ast.ClassDef) else [d])]
    values = [statement.value for statement in top_level if isinstance(statement, ast.Assign)]
    assert all(isinstance(value, ast.Constant | ast.Attribute) for value in values)
    calls = [node for node in ast.walk(main) if isinstance(node, ast.Call)]
    assert calls[0].args == []
    assert ast.unparse(main).index(ast.unparse(calls[0])) < ast.unparse(main).index("[]")


def test_begin_comes_first_when_the_module_is_passed_around():
    text = linked("import gamebuino_meta as gb\nL = [gb]\nfor each in L: each.begin()").text
    assert text.count("begin") == 1
    assert text.index("begin") < text.index("[")


def test_a_class_with_a_base_from_another_module_is_packed_too():
    text = linked("""
        from base import Sprite
        class Ship(Sprite):
            def __init__(self):
                Sprite.__init__(self)
        print(Ship())
        --- base.py
        class Sprite:
            def __init__(self):
                self.x = 0
    """).text
    assert "\nclass Ship(Sprite):\n\n    def __init__" in text


DEEP = {
    "comprehensions": "return [[x * y + n for x in range(3)] for y in range(n)]",
    "generators": "yield sum(x + n for x in range(3))",
    "texts": "return ['a text that is not interned' for _ in range(n)]",
}


@pytest.mark.parametrize("last_line", DEEP.values(), ids=DEEP)
@pytest.mark.slow
def test_a_large_program_of_what_the_firmware_does_not_pack_starts(built, firmware, last_line):
    steps = "".join(f"    n = (n * {k} + 1) % 3\n" for k in range(2, 52))
    source = "from gamebuino_meta import begin\nbegin()\n"
    source += "".join(f"def f{k}(n):\n{steps}    {last_line}\n" for k in range(10))
    source += "print(len([list(f(1)) for f in (" + ", ".join(f"f{k}" for k in range(10)) + ")]))"
    files = built({"code.py": source.encode()})
    assert len(files["game.mpy"]) > 5500
    assert outcome(files, firmware=firmware) == "10\n"


@pytest.mark.slow
def test_the_build_does_not_depend_on_the_order_of_sets():
    script = (
        "from gbsnake.builder.pipeline import link; from programs import program\n"
        "print([link(program(seed)) for seed in (3, 7)])"
    )
    results = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parent,
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(results) == 1


@pytest.mark.parametrize("ballast", [0, 300, 600])
@pytest.mark.slow
def test_a_large_program_with_all_that_is_awkward_starts(built, firmware, ballast):
    steps = "".join(f"    total = (total * {n} + x) % 1000\n" for n in range(2, 90))
    source = "".join(f"def f{n}(x):\n    total = {n}\n{steps}    return total\n" for n in range(7))
    source += AWKWARD + "for f in " + ", ".join(f"f{n}" for n in range(7)) + ":\n    f(1)\n"
    files = built({"code.py": f"{source}print(len(list(count())) + thing.zero())".encode()})
    assert len(files["game.mpy"]) > 6500
    files["code.py"] = files["code.py"].replace(b"\n", b"\n_ = bytearray(%d)\n" % ballast, 1)
    assert outcome(files, firmware=firmware) == "1\n"
