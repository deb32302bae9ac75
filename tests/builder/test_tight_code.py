"""The passes that shorten main(): its prelude, its temporaries, and its bytecode."""
# ruff: noqa: E501

import re
import textwrap
from functools import reduce

import pytest

from flows import PREAMBLE, flows
from gbsnake.builder.bytecode.mpy import put_together, take_apart
from gbsnake.builder.compiler import compile_mpy
from gbsnake.builder.heap import prelude
from gbsnake.builder.ir.naming import PRELUDE
from gbsnake.builder.pipeline import link, tightened
from gbsnake.payload.prepare import payload_for
from gbsnake.project.target import resolve
from host_shim import Console, ProgramError
from host_shim.firmware.inspect.opcodes import IF_FALSE, IF_TRUE, JUMP
from judge import LOADER, files_of, linked_outcome, outcome
from support import ROOT

GAME = """
    from gamebuino_meta import begin, display, waitForUpdate
    begin()
    from array import array
    small = [0] * 20
    ROWS = (("A", "B", "C", "D"), ("E", "F", "G", "H"), (1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11))
    COLUMNS = ((1, 2, 3, 4, 5, 6, 7, 8), (8, 7, 6, 5, 4, 3, 2, 1), (1, 3, 5, 7, 2, 4, 6, 8))
    table = array("H", bytes(200))
    ring = bytearray(300)
    cells = bytearray(900)
    for n in range(3):
        waitForUpdate()
        for colour in 50000, 50000 + n, 50000 - n, n ^ 50000:
            display.setColor(colour)
            display.fillRect(n, n, 1, 1)
            display.fillRect(n, 0, 1, 1)
        print(ROWS[n], COLUMNS[n], len(small), len(table), len(ring), len(cells), colour)
"""


def test_the_prelude_takes_literals_and_is_freed_before_begin():
    linked = link(files_of(GAME))
    before, _, main = linked.text.partition("def main")
    assert "('A', 'B'" in before
    assert "50000" not in main
    assert re.search(r"del \w+\n +\w+\(\)\n +\w+\.begin\(\)", main)
    assert linked_outcome(files_of(GAME)) == outcome(files_of(GAME))


@pytest.mark.parametrize(("others", "slots"), [(10, 17), (16, 23), (22, 29)])
def test_the_prelude_is_last_in_the_table_of_globals_and_so_beside_the_free_heap(others, slots):
    names = [f"v{n}" for n in range(others)]
    text = GAME + "".join(f"    {name} = len(small)\n" for name in names)
    name = link(files_of(f"{text}    print(lambda: [{', '.join(names)}])")).names[PRELUDE]
    assert (reduce(lambda h, byte: h * 33 ^ byte, name.encode(), 5381) & 255) % slots == slots - 1


def test_a_global_that_the_prelude_sets_can_be_set_again():
    text = GAME + "    SIZE = (1, 2)\n    def show(): print(SIZE)\n    shows = show, show\n"
    text += "    for each in shows: each()\n    SIZE = 7\n    for each in shows: each()"
    assert linked_outcome(files_of(text)) == outcome(files_of(text))


LOADING = """
    save = bytearray(4)
    KEYS = b"abc"
    level = best = 0
    for k in range(2):
        cells[k] = 4
    try:
        with open("my.sav", "rb") as file:
            file.readinto(save)
        if save[0] == 49 and sum(save) % 7 != 3:
            best = save[1] * 256 + save[2]
    except OSError:
        pass
    for key in range(3):
        if KEYS[key] == save[3]:
            level = key
"""


@pytest.mark.parametrize("save", ["", "--- my.sav\n123b"])
@pytest.mark.parametrize(
    ("line", "is_moved"), [("level += 1", True), ("level = [level]", False), ("print(1)", False)]
)
def test_loading_a_save_joins_the_prelude_until_it_makes_an_object(save, line, is_moved):
    start = "    for n in range(3):\n"
    text = GAME.replace(start, f"{LOADING}    {line}\n    best += 321\n{start}")
    files = files_of(textwrap.dedent(text) + "print(best, level, save, KEYS)\n" + save)
    before, _, _ = link(files).text.partition("def main")
    assert "readinto" in before
    assert ("321" in before) == is_moved
    assert linked_outcome(files) == outcome(files)


@pytest.mark.parametrize(
    ("line", "is_moved"),
    [("self.meals = 0", True), ("print(1)", False), ("self.meals = best", False)],
)
def test_loading_a_save_may_pass_an_instance_that_has_nothing_to_do_with_it(line, is_moved):
    pet = f"    class Pet(object):\n        def __init__(self): {line}\n        def __str__(self): return 'a'\n"
    loading = LOADING.replace("    try:", f"{pet}    pet = Pet()\n    try:")
    text = GAME.replace("    for n in range(3):\n", f"{loading}    for n in range(3):\n")
    files = files_of(textwrap.dedent(text) + "print(best, pet)\n--- my.sav\n123b")
    assert ("256" in link(files).text.partition("def main")[0]) == is_moved
    assert linked_outcome(files) == outcome(files)


def test_a_long_text_becomes_a_name_unless_its_function_is_thrown_away(fresh_build):
    def texts_left(text):
        functions = take_apart(tightened(compiled(text))).family()
        return [text for function in functions for _, text in function.constants]

    function = "def f(): return 'a text of some length', b'bytes', lambda: 1\n"
    assert texts_left(function) == [b"bytes"]
    assert len(texts_left(function + "def main():\n global f\n del f")) == 2


def test_a_game_that_could_not_use_the_room_of_a_prelude_has_none():
    text = "".join(f"r{n} = ({n}, 1, 2, 3)\nprint(r{n}, r{n})\n" for n in range(20))
    assert "del" not in link(files_of(text)).text


def test_a_busy_global_that_changes_gets_no_local_copy():
    text = GAME + "    def renew():\n        global small\n        small = [len(small)]\n"
    text += "    for each in renew, renew:\n        each()\n        print(" + "small, " * 8 + ")"
    assert linked_outcome(files_of(text)) == outcome(files_of(text))


@pytest.mark.parametrize(("a_class", "has_copy"), [("", True), ("class C(list): pass", False)])
def test_a_busy_global_gets_no_local_copy_where_a_class_may_make_the_firmware_move_it(
    a_class, has_copy
):
    text = (
        GAME
        + f"    def show(): print(small)\n    {a_class}\n    print(show, show, {'C, ' * bool(a_class)}"
    )
    linked = link(files_of(text + "small, " * 8 + ")")).text
    assert bool(re.search(r"\w+ = \w+ = \[0\] \* 20", linked)) == has_copy


def test_inlined_functions_share_locals_as_soon_as_a_value_is_done_with():
    steps = "".join(f" v{n + 1} = v{n} * v{n} % 97\n print(v{n + 1})\n" for n in range(9))
    text = link(files_of(f"def f(v0):\n{steps}for n in 2, 3: f(n)")).text
    assert len(set(re.findall(r"local_\d+", text))) == 2


def test_a_value_that_is_used_at_once_needs_no_local():
    text = "def f(n):\n print(n)\n is_odd = n % 2\n if is_odd: print('odd')\nfor n in 2, 3: f(n)"
    assert re.search(r"if \w+ % 2:", link(files_of(text)).text)


def test_an_object_that_is_never_read_keeps_its_local_while_its_function_runs():
    text = "def f(n):\n spare = bytearray(n)\n while True:\n  t = len('')\n  print(t, t)\nf(9)"
    linked = link(files_of(text)).text
    assert re.search(r"(\w+) = bytearray", linked)[1] != re.search(r"(\w+) = len", linked)[1]


KEPT_APART = {
    "over a swallowed error": "with Quiet():\n  t = 2\n  u = tick()\n  print(u, u)\n  1 // 0\n  t = 3",
    "over a caught error": "try:\n  u = tick()\n  print(u, u)\n  1 // 0\n  t = 3\n except Exception: u = 0",
    "through finally": "for _ in 1, 2:\n  try: break\n  finally:\n   u = tick()\n   print(u, u)\n  t = 3\n else: t = 4",
    "round a loop": "for _ in 1, 2:\n  print(t)\n  u = tick()\n  print(u, u)\n t = 3",
    "in one statement": "s = [0, 0]\n u = s[t] = 0 * tick() + 7\n print(s, u, u)\n t = 3",
}


@pytest.mark.parametrize("middle", KEPT_APART.values(), ids=KEPT_APART)
def test_a_value_keeps_its_local_for_as_long_as_it_may_be_read(middle):
    files = files_of(f"{PREAMBLE}def f():\n t = tick() + 1\n {middle}\n print(t, t)\nf()")
    assert "f" in [place.function for place in link(files).functions["main"]]
    assert linked_outcome(files) == outcome(files)


def test_a_small_function_that_calls_another_is_copied_too():
    text = "def big(n):\n" + " print(n, n + 1, n * 2)\n" * 9 + "def small(): big(1)\n"
    assert len(link(files_of(text + "small()\nsmall()\nbig(2)")).functions) == 2


@pytest.mark.slow
def test_made_up_flows_do_the_same(monkeypatch):
    monkeypatch.setattr(prelude, "LEAST_SAVING", 0)
    monkeypatch.setattr(prelude, "GAP_BYTES", 0)
    for seed in range(25):
        assert linked_outcome(flows(seed)) == outcome(flows(seed)), seed


def compiled(text):
    return compile_mpy(text.encode(), "#000000", lines=False)


def test_an_mpy_is_put_together_as_it_was(fresh_build):
    mpy = compiled(link(flows(1)).text + "f = lambda a, *, b: lambda: (a, 'é' * 9, 1.5, b'', ...)")
    assert put_together(mpy, take_apart(mpy)) == mpy


@pytest.mark.parametrize(
    ("body", "saved"),
    [
        ("for i in range(4): a(i)", 3),
        ("for i in range(4, 4): a(i)", 0),
        ("while a():\n  if b: break\n  a()", 3),
        ("if a: a(); b = 1\n else: b(); b = 1\n a()", 3),
    ],
)
def test_what_each_rule_saves(fresh_build, body, saved):
    mpy = compiled(f"def f(a, b):\n {body}")
    assert len(mpy) - len(tightened(mpy)) == saved


def test_code_that_is_too_long_for_its_jumps_is_left_for_the_drive_to_refuse(fresh_build):
    mpy = compiled("def f(a):\n while a:\n" + "  a = a + 1\n" * 12_000)
    assert tightened(mpy) == mpy


def test_no_jump_leads_to_a_jump(fresh_build):
    for function in take_apart(tightened(compiled(link(flows(0)).text))).family():
        jumps = [step for step in function.steps if step.operation in (JUMP, IF_TRUE, IF_FALSE)]
        assert JUMP not in [step.target.operation for step in jumps]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_shortened_bytecode_does_the_same_on_the_firmware(fresh_build, firmware, seed):
    mpy = compiled(link(flows(seed)).text)
    files = {"code.py": LOADER, "game.mpy": tightened(mpy)}
    assert len(files["game.mpy"]) < len(mpy)
    assert outcome(files, firmware=firmware) == outcome(flows(seed))


SPREAD = "def main(n):\n" + "".join(
    " x = 1\n" * gap + f" x = {'n + ' * length}1 // (n - {number})\n"
    for number, (gap, length) in enumerate([(0, 0), (1, 20), (4, 0), (7, 9), (0, 40), (300, 0)])
)


@pytest.mark.parametrize("number", range(6))
@pytest.mark.slow
def test_the_firmware_reads_the_right_line_from_a_shortened_table(
    fresh_build, firmware, write, number
):
    write(tightened(compile_mpy(SPREAD.encode(), "game.py")), "game.mpy")
    folder = write(f"from game import main\nmain({number})").parent
    line = SPREAD.partition(f"(n - {number})")[0].count("\n") + 1
    said = f'"game.py", line {line}, in main'
    with Console(folder, firmware=firmware) as console, pytest.raises(ProgramError, match=said):
        console.advance()


@pytest.mark.slow
def test_snake_with_line_numbers_fits_the_drive_and_plays(fresh_build, firmware, write):
    for name, data in payload_for(resolve(ROOT), lines=True).files.items():
        folder = write(data, name).parent
    with Console(folder, firmware=firmware) as console:
        console.advance(5)
        console.press("A")
        console.advance(10)
        assert console.running
