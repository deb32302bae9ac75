"""A flat class does what its source does. Any other stays, or in flat-classes is refused."""
# ruff: noqa: E501

import random

import pytest

from gbsnake.builder.ir.tree import Unlinkable
from gbsnake.builder.pipeline import link
from gbsnake.errors import Failure
from gbsnake.payload.prepare import payload_for
from gbsnake.project.target import resolve
from judge import files_of, linked_outcome, outcome
from support import copy_project

SHIP = """\
class Ship:
    "A docstring."
    def __init__(self, x: int = 0) -> None:
        self.x = x
        self.y = self.fuel = 0
        self.mate = None
    def move(self, by=1):
        self.x += by
        return self.x
    def clear(self):
        self.y = self.move(by=2)
        return self
a = Ship(1)
b = Ship(1)
"""
NEXT_LINE = SHIP.count("\n") + 1
SAME = {
    "attributes": "a.x += 2\na.y, b.y = 3, 4\nprint(a.x, a.y, b.y, a.x == b.x)",
    "methods": "print(a.move(), a.move(3), a.clear().clear().y, a.move(*[2]), Ship(x=5).x)",
    "identity and truth": "print(a is b, a is not b, not a, (a or b) is a, 1 if a else 2)",
    "a list": "s = list()\ns.extend([a])\ns.append(b)\ns += [Ship()]\nfor e in s[1:] + s: e.move()\nprint(len(s), s.pop().x)",
    "a filter": "s = [Ship(n) for n in range(4)]\ns = [e for e in s if e.x % 2]\nprint(sum(e.x for e in s))",
    "pairs": "for n, e in enumerate((a, b)): print(n + e.x)\nfor e, n in zip([a], [3]): print(e.x * n)",
    "two results": "def f(): return a, 3\ne, n = f()\nprint(e.x + n, f()[0].x, f()[1] + 1)",
    "a dict": "d = {'a': a}\nd['b'] = b\nprint(d['b'].x, 'a' in d, sorted(k + str(v.x) for k, v in d.items()))",
    "one in another": "a.mate = b\na.mate.move()\nprint(b.x)",
    "a grid": "g = [None] * 3\ng[1] = a\nfor e in g:\n if e: print(e.x)",
    "None's attribute": "# ends in AttributeError\nfor e in a, None: print(e.x)",
    "None's method": "# ends in AttributeError\nfor e in a, None: print(e.clear() is a)",
    "a store to None": "# ends in AttributeError\nfor e in a, None:\n e.x = 2\n print(1)",
    "a list's own clear": "s = [1]\ns.clear()\nprint(s, a.clear().y)",
    "another class's x": "class P:\n def __init__(s): s.x = 7\n def move(s): return 8\nprint(P().x, P().move(), a.x)",
    "held by another class": "class G:\n def __init__(s): s.ship = Ship(4)\n def go(s): return s.ship.move()\nprint(G().go())",
    "a module's x": "import m\nm.x += a.x\nprint(m.x, m.c.move())\n--- m.py\nfrom n import Ship as S\nx = 1\nc = S(3)\n--- n.py\n" + SHIP,
    "a table of functions": "def f(e): e.x = 5\ndef g(e): print(e.x)\nfor h in f, g, lambda e: e.move(): h(a)",
    "a function as an attribute": "a.mate = lambda n: n + 1\nprint(a.mate(2))",
    "too many arguments": "# ends in TypeError\nprint(1)\na.move(1, 2)",
}  # fmt: skip
REFUSED = {
    "print(a == b)": "write `is`",
    "print([a] == [b])": "write `is`",
    "print(a in [b])": "loop that tests with `is`",
    "[b, a].remove(a)": "loop that tests with `is`",
    "print((a, b).index(b))": "loop that tests with `is`",
    "print({a: 1})": "be a key",
    "print({a})": "be a key",
    "d = {}; d[a] = 1": "be a key",
    "print(hash(a))": "be a key",
    "print(isinstance(a, list))": "asked for its type",
    "print(isinstance(1, Ship))": "isinstance",
    "print(type(a))": "asked for its type",
    "print(getattr(a, 'x'))": "as text",
    "print(len(a))": "looped over or indexed",
    "print(a[0])": "looped over or indexed",
    "for e in a: print(e)": "looped over or indexed",
    "print(a)": "pass on its attributes",
    "print('%s' % a)": "pass on its attributes",
    "print(a + b)": "pass on its attributes",
    "s = []; t = s; t.append(a); print(s)": "pass on its attributes",
    "t = []; s = t; s += [a]; print(t)": "pass on its attributes",
    "s = []; add = s.append; add([5]); print((s[0] or a).x)": "nothing else can stand",
    "print(sorted([a, b]))": "pass on its attributes",
    "print(list(map(lambda n: a, [1])))": "pass on its attributes",
    "f = a.move": "can only be called",
    "print([Ship][0]().x, [Ship])": "it is no value",
    "class Big(Ship): pass\nprint(Big)": "nothing can inherit",
    "a.speed = 1": "add self.speed = 0",
    "a.append(1)": "add self.append = 0",
    "del a.x": "set it to None",
    "a.__init__()": "runs only once",
    "for e in a, [1]: e.clear()": "nothing else can stand before this .clear",
}
BAD_CLASSES = {
    "class Ship(list):\n pass": "1: .* cannot inherit",
    "@print\nclass Ship:\n pass": "2: .* decorator",
    "class Ship:\n SPEED = [1]": "2: .* above the class",
    "class Ship:\n a = 1\n b = 2\n c = 3\n d = 4\n e = 5": "1: .* above the class",
    "class Ship:\n f = 1\n def f(s): pass": "3: .* only once",
    "class Ship:\n def __init__(s): s.f(0)\n def f(s, t):\n  s = t\n  s.x = 1": "4: .* replace self",
    "class Ship:\n @property\n def x(s): return 1": "3: .* plain method",
    "class Ship:\n def __len__(s): return 0": "2: .* plain method",
    "class Ship:\n def f(s): s.x = 1": "1: .* x needs a value from the start",
    "class Ship:\n def __init__(s):\n  s.x = s.y\n  s.y = 1": "3: .* y needs a value by now",
    "class Ship:\n def __init__(s):\n  s.x += 1": "3: .* x needs a value by now",
    "class Ship:\n def __init__(s):\n  if len(''): s.x = 1": "2: .* x needs a value",
    "class Ship:\n def __init__(s):\n  if len([]): return\n  s.x = 1": "3: .* x needs a value",
    "class Ship:\n def __init__(s):\n  t = s\n  s.x = t.x": "3: .* x needs a value",
    "class Ship:\n def __init__(s): return 1": "2: .* bare `return`",
    "class Ship:\n def __init__(s): s.f = 1\n def f(s): pass": "2: .* another name",
    "class Ship: pass\nShip()\nclass Ship: pass": "3: .* only once",
    "for _ in 1, 2:\n class Ship: pass": "2: .* top level",
}
OTHER_CLASSES = {
    "an empty one is true": "class Ship: pass\nprint(not Ship())",
    "constants": "class Ship:\n lives = 3\n name = 'a text of some length'\n mate = None\n def hit(s): s.lives -= 1\nt, u = Ship(), Ship()\nt.hit()\nprint(t.lives, u.lives, t.name is u.name, t.mate)",
    "a constant that __init__ reads": "class Ship:\n x = 3\n def __init__(s, n):\n  s.y = n\n  s.x += n\nprint(Ship(2).x)",
    "a chain": "class Ship:\n def __init__(s, n, rest=None): s.n = n; s.rest = rest\n def total(s): return s.n + (s.rest.total() if s.rest else 0)\nt = Ship(1, Ship(2, rest=Ship(3)))\nprint(t.total())\nwhile t:\n print(t.n)\n t = t.rest",
    "a generator and a closure": "class Ship:\n def __init__(s): s.n = 2\n def each(s):\n  for i in range(s.n): yield i + s.n\n def later(s): return lambda: s.n\nt = Ship()\nf = t.later()\nt.n = 3\nprint(list(t.each()), f())",
    "an __init__ that fails": "class Ship:\n def __init__(s, n):\n  try: s.x = 1 // n\n  except ZeroDivisionError: s.x = 0\n  s.y = 1 // (n - 1)\nfor n in 0, 1, 2:\n try: print(Ship(n).x)\n except Exception: print('no')",
    "methods like a list's": "class Ship:\n def __init__(s): s.index = []\n def append(s, n): s.index.append(n)\n def pop(s): return s.index.pop()\nt = Ship()\nt.append(4)\nprint(t.index, t.pop())",
    "made before its class": "# ends in NameError\ndef f(): return Ship()\nprint(1)\nf()\nclass Ship: pass",
    "two of one name": "import m\nclass Ship:\n def __init__(s): s.x = 1; s.y = 2\nprint(Ship().y, m.Ship().y)\n--- m.py\nclass Ship:\n def __init__(s): s.y = 3",
    "set by a method": "class Ship:\n def __init__(s): s.reset()\n def reset(s): s.x = [1]\nprint(Ship().x)",
    "set in each branch": "class Ship:\n def __init__(s, n):\n  if n: s.x = 1\n  else: s.x = 2\n  if n: return\n  s.x += 1\nprint(Ship(0).x, Ship(1).x)",
    "many alike": "class Ship:\n def __init__(s, n):\n  s.n = n\n  s.a = s.b = s.c = s.d = s.e = 1\n  s.f = True\n  s.a = 2\n  s.g = s.h = s.i = 1\nt = Ship(7)\nprint(t.n, t.a, t.b, t.f, t.i)",
}  # fmt: skip


def is_the_same(text):
    return linked_outcome(files_of(text), flat=["Ship"]) == outcome(files_of(text))


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_result_is_the_same(text):
    assert is_the_same(SHIP + text)
    assert "class Ship" not in link(files_of(SHIP + text)).text  # though nothing asks for that


@pytest.mark.parametrize("text", OTHER_CLASSES.values(), ids=OTHER_CLASSES)
def test_an_instance_starts_the_same(text):
    assert is_the_same(text)


@pytest.mark.parametrize(("text", "advice"), REFUSED.items())
def test_a_use_that_could_tell_is_refused(text, advice):
    with pytest.raises(Failure, match=f"code.py:{NEXT_LINE}: Ship is in flat-classes.*{advice}"):
        link(files_of(SHIP + text), flat=["Ship"])


@pytest.mark.parametrize(("text", "reason"), BAD_CLASSES.items())
def test_a_class_that_a_list_cannot_be_is_refused(text, reason):
    with pytest.raises(Failure, match="code.py:" + reason):
        link(files_of(text + "\nShip()"), flat=["Ship"])


@pytest.mark.parametrize("text", [*(SHIP + use for use in REFUSED), *BAD_CLASSES])
def test_a_class_that_is_not_asked_for_stays_where_the_proof_fails(text):
    assert "Ship" not in link(files_of(text + "\nShip()")).slots


def test_one_class_that_has_to_stay_holds_back_only_those_that_it_is_handed():
    text = SHIP + "class Log:\n def note(s, e): print(e.x, isinstance(s, list))\n"
    text += "class Rock:\n def __init__(s): s.x = 2\nLog().note(Rock())\nprint(a.x)"
    assert list(link(files_of(text)).slots) == ["Ship"]
    assert linked_outcome(files_of(text)) == outcome(files_of(text))


def test_a_class_in_flat_classes_may_be_handed_to_one_that_is_flat_unasked():
    assert is_the_same(SHIP + "class Log:\n def note(s, e): print(e.x)\nLog().note(a)")


def test_a_name_that_is_no_class_is_an_error():
    with pytest.raises(Failure, match=r'names "ship", .* its classes are Ship'):
        link(files_of(SHIP), flat=["ship"])


def test_nothing_is_left_of_the_class_or_of_an_unused_method():
    linked = link(files_of(SHIP + "a.move()\nprint(a.x, a is b)"), flat=["Ship"])
    assert linked.text.count("def ") == 1
    assert f"[{linked.slots['Ship']['x']}] += 1" in linked.text
    assert "Ship.move" in {place.function for place in linked.lines.values()}


def test_an_is_between_instances_leaves_tables_to_the_build():
    tables = "A = ((1, 2), (3, 4))\nB = tuple(row for row in A)\nprint(B, a is b)"
    assert "tuple" not in link(files_of(SHIP + tables), flat=["Ship"]).text


HELPERS = """
class Bag:
    def __init__(self): self.thing = self.x = 5
    def move(self): return 0
    def keep(self, thing): self.thing = thing
    def __eq__(self, other): return other is a
def same(thing, other=b): return thing
def other(thing, other=b): return other
def rest(*things): return things[0]
def steps(thing): yield thing
bag, s, d = Bag(), [], {}
u, v, w = a, b, a
"""
# Each {} is a variable. The harmless ones are there to carry instances to the others.
CARRY = [
    "u = {}", "v = {} or {}", "w = {} if a.x % 2 else {}", "u, v = {}, {}", "w = [{}, {}]", "v = ({}, 1)",
    "s.append({})", "s += [{}]", "s[:] = [{}]", "u = s", "v = s[:]", "w = {}[0]", "u = s.pop()",
    "d[1] = {}", "w = d.get(1)", "u = list(d.values())", "v = same({})", "w = other({})",
    "u = other(other={}, thing=1)", "v = (lambda: {})()", "bag.thing = {}", "w = bag.thing", "a.mate = {}",
    "u = b.mate", "v = [e for e in {}]", "for w in {}: pass", "u, *v = {}", "w = [{}] * 2", "u = Ship(3)",
    "for u, v in enumerate({}): pass", "w = None", "v = {}.clear()", "{}.append({})", "u = rest({})",
    "v = next(steps({}))", "bag.keep({})", "w = bag", "u = same(*[{}])", "v = same", "w = {}({})",
]  # fmt: skip
LOOK = [
    "{}.x", "{}.move()", "{} is {}", "not {}", "{}.x == {}.x", "{}[0].x", "{}.mate is {}", "len({})",
    "{} == {}", "{} in [{}]", "isinstance({}, list)", "str({})[0]", "len({} + {})", "hasattr({}, 'x')",
]  # fmt: skip


GUARDED = "try:\n {}\nexcept Exception as e: print(repr(e)[:4])\n"


def random_lines(chance, count):
    lines = chance.choices(CARRY, k=2 * count)
    lines += [f"print({each})" for each in chance.choices(LOOK, k=count)]
    return [line.format(*chance.choices("uuvvwwas", k=2)) for line in lines]


def with_lines(lines):
    return SHIP + HELPERS + "".join(map(GUARDED.format, lines)) + "print(a.x, b.x, a.y)"


def made_up(seed):
    """Return as much as the build accepts of some lines that are picked at random."""
    lines = random_lines(random.Random(seed), 4)
    while True:  # which ends, as each turn takes out a line
        text = with_lines(lines)
        try:
            link(files_of(text), flat=["Ship"])
            return text
        except Unlinkable as refusal:
            number = (refusal.line - (SHIP + HELPERS).count("\n") - 1) // GUARDED.count("\n")
            del lines[number if 0 <= number < len(lines) else 0]


@pytest.mark.slow
def test_what_is_accepted_of_made_up_programs_does_the_same():
    texts = list(map(made_up, range(12)))
    for text in texts:
        assert is_the_same(text), text
    assert sum(text.count("try:") for text in texts) > 50


@pytest.mark.slow
def test_made_up_programs_do_the_same_whichever_classes_are_found_to_be_flat():
    found = []
    for seed in range(40):
        files = files_of(with_lines(random_lines(random.Random(seed), 1)))
        found += link(files).slots
        assert linked_outcome(files) == outcome(files), seed
    assert 3 < found.count("Ship") < 37


@pytest.mark.slow
def test_snake_starts_with_a_small_class_that_flat_classes_does_not_name(
    tmp_path, fresh_build, firmware
):
    game = copy_project(tmp_path) / "snake/game.py"
    pet = "\nclass Pet:\n    def __init__(self):\n        self.meals = 0\npet = Pet()\n"
    game.write_text(game.read_text(encoding="utf-8") + pet + "print(pet.meals)", encoding="utf-8")
    assert outcome(payload_for(resolve(tmp_path)).files, firmware=firmware) == "0\n"
