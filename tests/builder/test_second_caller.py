"""A function that main() calls in several places is still inlined, once."""

import random

import pytest

from gbsnake.builder.inline import second_caller
from gbsnake.builder.pipeline import link
from judge import files_of, linked_outcome, outcome

VARIABLES = [f"v{n}" for n in range(20)]
GAME = f"""
{" = ".join(VARIABLES)} = 0
def start():
    global {", ".join(VARIABLES)}
    {"; ".join(f"{name} += {n}" for n, name in enumerate(VARIABLES))}
for frame in range(9):
    for button in range(3):
        if button == frame:
            start()
            print("pressed", button)
    if frame == 5:
        print("five")
    elif frame % 2:
        start()
    print({", ".join(VARIABLES)})
"""


def test_its_variables_stay_locals_of_main():
    program = link(files_of(GAME))
    assert program.names == {}
    assert program.text.count("+= 19") == 1
    assert linked_outcome(files_of(GAME)) == outcome(files_of(GAME))


@pytest.mark.slow
def test_it_plays_the_same_on_the_firmware(built, firmware):
    assert outcome(built(files_of(GAME)), firmware=firmware) == outcome(files_of(GAME))


def test_a_function_that_shares_little_stays_a_function():
    source = "n = 0\ndef f():\n global n\n" + " n += 1; print(n)\n" * 9 + "f()\nprint(n)\nf()"
    assert len(link(files_of(source)).functions) == 2


def test_a_call_after_a_loops_else_does_the_same(monkeypatch):
    monkeypatch.setattr(second_caller, "LEAST_SAVING", 0)
    files = files_of(COUNTERS + "g()\nfor i in range(2): print(i)\nelse: g()\nprint(x)")
    assert linked_outcome(files) == outcome(files)


def made_up(seed):
    """Calls of two functions in all sorts of branches and loops, with a print between them."""
    chance = random.Random(seed)

    def block(depth, in_loop):
        lines = [line for _ in range(chance.randint(1, 3)) for line in statement(depth, in_loop)]
        return [" " + line for line in lines]

    def statement(depth, in_loop):
        test, mark = f"tick() % {chance.randint(2, 3)}", chance.randrange(1000)
        simple = [f"print({mark}, n, x)", "f(n)", "x = f(x + 1)", "g()", "g()"]
        leaving = [f"if {test}: break", f"if {test}: continue"] if in_loop else []
        if not depth or chance.random() < 0.4:
            return [chance.choice(simple + leaving)]
        is_loop = chance.random() < 0.4
        loops = [f"for i in range({chance.randint(0, 3)}):", f"while {test}:"]
        head = chance.choice(loops) if is_loop else f"if {test}:"
        body = block(depth - 1, in_loop or is_loop)
        if head.startswith("while"):
            body.insert(0, " if n > 200: break")
        has_else = chance.random() < (0.1 if is_loop else 0.6)
        return [head, *body, *(["else:", *block(depth - 1, in_loop)] if has_else else [])]

    return "\n".join([COUNTERS, "for _ in 1, 2:", *block(3, False), *block(2, False), "print(n)"])


COUNTERS = """
n = x = 0
def tick():
    global n
    n += 1
    return n * n // 7
def f(k):
    print("f", k, n, x, tick(), tick(), tick(), tick(), tick(), tick(), tick(), tick(), tick())
    if k % 2:
        return k % 5
    return x % 7
def g():
    global x
    x += 1
    print("g", x, tick(), tick(), tick(), tick(), tick(), tick(), tick(), tick(), tick(), tick())
"""


@pytest.mark.slow
def test_made_up_programs_do_the_same(monkeypatch):
    monkeypatch.setattr(second_caller, "LEAST_SAVING", 0)
    merged = 0
    for seed in range(25):
        files = files_of(made_up(seed))
        text = link(files).text
        assert outcome({"code.py": f"{text}main()".encode()}) == outcome(files), made_up(seed)
        merged += text.count("while True")
    assert merged >= 10
