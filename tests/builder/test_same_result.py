"""A linked program does what its source does, or is refused by file and line."""

import pytest

from gbsnake.builder.heap import outline
from gbsnake.builder.pipeline import link
from gbsnake.errors import Failure
from judge import files_of, linked_outcome, outcome
from programs import program
from support import ROOT, files_in

CASES = ROOT / "tests/cases/builder"  # each with what firmware 0.0.5 gave for its source
SAME = {
    "a guard": "def f(x):\n if x: return 1\n x = 5\n return x\nx = 0\ny = f(x)\nprint(x, y)",
    "no result": "def f(x):\n if x: return\n x = 2\ny = 3\ny = f(0)\nprint(y)",
    "an unused result": "L = []\ndef f():\n return L.append(1)\nf()\nprint(L)",
    "a global argument": "g = 1\ndef f(x):\n global g\n g = 2\n return x\ny = f(g)\nprint(y, g)",
    "a global beside a call": "g = 1\ndef f():\n global g\n g = 5\n return 1\ng += f()\nprint(g)",
    "a global before a call": "g = 1\ndef f():\n global g\n g = 5\n return 1\nx = g + f()\nprint(x)",
    "swapped arguments": "def f(a, b):\n a -= b\n return a\ndef m(a, b):\n b = f(b, a)\n print(a, b)\nm(1, 5)",
    "two calls in a test": "def f(x):\n t = x + 1\n return t\ndef h(x):\n t = x * 9\n return t\nfor i in (1, 0):\n if f(i) < h(i): print(i)",
    "a return in a loop": "def f():\n for i in range(5):\n  if i == 2: return i\nprint(f())",
    "a return under else": "def f(x):\n if x: x = 1\n else: return 7\n return x\nprint(f(0))",
    "a local that may be unset": "# ends in NameError\ndef f(x):\n if x: t = 1\n print(t)\nfor i in (1, 0): f(i)",
    "a local in a dead branch": "# ends in NameError\nx = 1\ndef f():\n if False: x = 2\n print(x)\nf()",
    "a yield in a dead branch": "OFF = 0\ndef f():\n if OFF: yield 1\nprint(list(f()))",
    "recursion": "def f(n):\n return n and n + f(n - 1)\nprint(f(4))",
    "a shared default": "def f(seen=[]):\n seen.append(1)\n return seen\nfor _ in 1, 2: print(f())",
    "a default from then": "n = 1\ndef f(x=n): return x\nn = 2\nprint(f(), n)",
    "a parameter like a builtin": "def h():\n t = max(1, 2)\n return t\ndef f(max):\n u = h()\n print(u, max)\nf(max=7)\nf(8)",
    "a variable like a builtin": "print(max(1, 2))\nmax = max(3, 4)\nprint(max)",
    "a handler": "def f():\n try: 1 // 0\n except Exception as e: t = 2\n return t\ne = 1\nprint(f(), e)",
    "used before it is set": "def f(): print(N)\ntry: f()\nexcept NameError: print('not yet')\nN = 3\nf()",
    "called before its def": "# ends in NameError\nprint(1)\nf()\ndef f(): pass",
    "a long list, then a number": "x = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\nx = len(x)\ny = [x, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\ny = 1\nprint(y)",
    "defined twice": "def f(): return 1\nprint(f())\ndef f(): return 2\nprint(f())",
    "deleted": "# ends in NameError\nN = 1\nprint(N)\ndel N\nprint(N)",
    "division by a constant zero": "# ends in ZeroDivisionError\nprint(1)\nN = 0\nK = 1 // N",
    "too large a constant": "N = 30\ntry: print(1 << N)\nexcept OverflowError: print('big')",
    "a negative constant": "N = -2\nfor k in 2, 3: print(N ** k, -N)",
    "600 terms": "for x in 1, 2: print(" + " + ".join(["x"] * 600) + ")",
    "400 globals": "".join(f"v{n} = [{n}]\n" for n in range(400)) + "f = lambda: [" + ", ".join(f"v{n}" for n in range(400)) + "]\nprint(f())",
    "an assert": "# ends in AssertionError\nfor x in 1, 0:\n assert x, 'zero'\n print(x)",
    "const": "from micropython import const\n_A = const(2)\nB = const(_A + 1)\nclass C:\n _D = const(4)\nprint(_A, B, _D)",
    "tables": "def row(n): return [n * i for i in range(3)]\nT = tuple(sum(row(n)) for n in range(4))\nL = [[0] * 2] * 2\nL[0][0] = 1\nA, B = range(2)\nprint(T, L, A, B)",
    "a table with an effect": "seen = []\ndef f():\n seen.append(1)\n return 2\nN = f()\nprint(N, seen)",
    "a table from a list that changes": "L = [1]\nL.append(2)\nN = len(L)\nprint(N)",
    "class scope": "x = 1\nclass C:\n x = x + 1\n y = [x for _ in 'a']\n def f(self): return x\n g = f\nprint(C.x, C.y, C().g(), x)",
    "properties": "class C:\n @property\n def v(self): return self._v\n @v.setter\n def v(self, to): self._v = to + 1\n @classmethod\n def make(cls): return cls()\n def each(self):\n  yield self.v\nc = C.make()\nc.v = 1\nprint(list(c.each()))",
    "two bases": "class A:\n def f(self): return 1\nclass B:\n def g(self): return 2\nclass C(A, B):\n def f(self): return super().f() + self.g()\nprint(C().f())",
    "an error of its own": "# ends in Over\nclass Over(Exception): pass\nprint(1)\nraise Over('x')",
    "attributes by name": "class C:\n def speed(self): return 1\n def lives(self): return 2\nprint(getattr(C(), 'sp' + 'eed')(), hasattr(C(), 'lives'))",
    "an attribute like a method": "class Bag:\n def append(self, x): print(x)\nfor bag in Bag(), []: bag.append(1)",
    "named tuples": "from collections import namedtuple\nP = namedtuple('P', ('left', 'top'))\nclass C:\n left = 1\nprint(P(5, 6).left, C.left)",
    "keyword-only": "def f(a, *rest, b=2, **more): print(a, rest, b, more)\nf(1, 2, n=3)\nf(*[1], **{'b': 4})",
    "closures in a loop": "fs = []\nfor i in range(2):\n def f(): return i\n fs.append(f)\nprint([f() for f in fs])",
    "main or module": "import m\nif __name__ == '__main__': print(m.__name__)\n--- m.py\nif __name__ == '__main__': print('no')",
    "a late import": "def f():\n import m\n return m.N\nprint(1)\nprint(f(), f())\n--- m.py\nprint('m')\nN = 2",
    "a late module's variable": "def f(): import m\nimport m\nm.n = 1\nprint(m.n, f())\n--- m.py\nn = len([])",
    "a cycle": "import a\nprint(a.f())\n--- a.py\nimport b\nN = 1\ndef f(): return b.g()\n--- b.py\nimport a\ndef g(): return a.N",
    "a cycle too early": "# ends in ImportError\nimport a\n--- a.py\nprint('a')\nimport b\nN = 1\n--- b.py\nfrom a import N",
    "a missing name": "# ends in AttributeError\ntry: from m import X\nexcept ImportError: print('no X')\nimport m\nm.Y\n--- m.py\nZ = 1",
    "a missing module": "# ends in ImportError\ntry: import nothing\nexcept ImportError: print('none')\nimport p.nothing\n--- p/a.py\n",
    "a star": "_y = x = 0\nfrom m import *\nprint(x, _y, floor(1.5))\n--- m.py\nfrom math import *\nx = _y = 1",
    "a star and a builtin's name": "max = 3\nfrom m import *\nprint(max, min(1, 2))\n--- m.py\ndef f():\n global max, min\n max = min = 1",
    "modules as values": "import a, b\nfor m in a, b, a:\n m.step()\n m.n += 10\n print(m.n, hasattr(m, 'extra'))\n--- a.py\nn = 0\nextra = 1\ndef step():\n global n\n n += 1\n--- b.py\nn = 5\ndef step(): print(n)",
    "a module with a late variable": "import m\ntry: m.x\nexcept AttributeError: print('no')\nm.init()\nprint(m.x)\n--- m.py\ndef init():\n global x\n x = 1",
    "packages": "import p.q.r, helper\nfrom p import thing\nprint(p.q.r.N, thing(), helper.N)\n--- p/__init__.py\nfrom .thing import thing\n--- p/thing.py\ndef thing(): return 1\n--- p/q/r.py\nfrom ..thing import thing\nN = thing() + 1\n--- lib/helper.py\nN = 3",
    "nested classes": "class P:\n def f(self): return 'p'\nclass Q:\n def f(self): return 'q'\nclass A(P):\n n = 1\n class B(Q):\n  n = 2\n  def f(self): return super().f() + 'b'\n def f(self): return super().f() + 'a'\nprint(A().f(), A.B().f(), A.n, A.B.n)",
    "members that may be missing": "class A:\n if len([]): no = 1\n else: yes = [2]\n t = [3]\n kept = t\n del t\nprint(hasattr(A, 'no'), hasattr(A, 't'), A.yes, A.kept, (lambda: A)().yes)",
    "a class from a function": "def make(n):\n class K(list):\n  @staticmethod\n  def size(): return n\n  alias = size\n  def __init__(self):\n   super().__init__()\n   self.append(n)\n return K\na, b = make(1), make(2)\nprint(a(), b().alias())",
    "classes from a loop": "L = []\nfor i in 1, 2:\n class C:\n  n = i\n  def f(self): return self.n\n L.append(C)\nprint([c().f() for c in L])",
    "any attribute at all": "class Any:\n def __getattr__(self, name): return name\nclass Ship:\n speed = 1\nprint(Any().speed, Ship.speed)",
    "the same tuple": "UP, DOWN = (0, -1), (0, 1)\nWAYS = (UP, DOWN)\nway = WAYS[0]\nfor each in [way] + list(WAYS): print(each is UP, each is DOWN)",
    "a lambda that outlives its variable": "def f(n):\n for _ in 1, 2:\n  later = [(lambda: n) for _ in 'a'] + [(n for _ in 'a') for _ in 'a']\n  n += 1\n  print(later[0](), list(later[1]))\nf(1)",
    "a variable that changes in a comprehension": "def f(n):\n def up():\n  nonlocal n\n  n += 1\n print([[(up(), n) for _ in 'ab'] for _ in 'a'])\nf(1)",
    "a variable that a comprehension never reads": "def f(x):\n if x: t = 1\n print([[t for _ in x] for _ in 'a'])\nfor x in '', 'a': f(x)",
    "a deep default": "def f(n):\n print([(lambda q=i + n: q)() for i in range(2)], [[j for j in [i]] for i in [n]])\nf(1)",
    "a lambda in a deep lambda": "def f(n):\n for _ in 1, 2:\n  later = [[(lambda: n) for _ in 'a'] for _ in 'a']\n  n += 1\n  print(later[0][0]())\nf(1)",
    "a member that is set twice": "class C:\n a = [1]\n a = 2\nprint(C.a)",
    "another name for a static method": "class C:\n @staticmethod\n def f(): return 1\n g = f\nprint(C().g())",
    "a setter for a late property": "class C:\n v = property(lambda s: 1)\n @v.setter\n def v2(s, to): print(to)\nC().v2 = 3",
    "a setter for a base's property": "class A:\n v = property(lambda s: 1)\nclass B:\n @A.v.setter\n def v(s, to): print(to)\nB().v = 3",
    "a method's own class": "class C(list, object):\n def f(s): return __class__\nprint(C().f() is C)",
    "a member that a lambda might lack": "class C:\n if len([]): no = [[[0] for _ in 'a'] for _ in 'a']\nprint(hasattr(C, 'no'))",
    "a method that is defined twice": "class C:\n def f(s): return 1\n g = f\n def f(s): return 2\nprint(C().f(), C().g())",
    "a new function each turn": "fs = []\nfor _ in 1, 2:\n def f(): pass\n fs.append(f)\nprint(fs[0] is fs[1])",
    "a handler takes its name away": "e = []\ntry: 1 // 0\nexcept Exception as e: pass\ndef f(): return e\ntry: f()\nexcept NameError: print('gone')\ne = 1",
    "a with that swallows": "# ends in NameError\nclass W:\n def __enter__(s): pass\n def __exit__(s, *a): return True\nwith W():\n 1 // 0\n N = 1\nprint(0)\nprint(N)",
    "after an endless loop": "# ends in NameError\ndef f(): print(N)\nwhile True: break\nprint(0)\nf()\nN = 1",
    "a class that calls its member": "# ends in NameError\nprint(0)\nclass C:\n def f(): return N\n x = f()\nN = 1",
    "a decorator that calls": "# ends in NameError\ndef now(f): print(f())\nprint(0)\n@now\ndef f(): return N\nN = 1",
    "an earlier turn's value": "i = 0\nwhile True:\n y = [i]\n if i: print(show())\n if i == 1: break\n z = y\n def show(): return z\n i += 1",
    "a table that sets a global": "def f():\n global n\n n = 5\n return 1\nn = 0\nX = f()\nprint(X, n)",
    "a table with a default": "def f(seen=[]):\n seen.append(1)\n return len(seen)\nA = f()\nB = f()\nprint(A, B)",
    "a module that may not be imported": "# ends in NameError\nif len([]): import m\nprint(0)\nprint(m.N)\n--- m.py\nN = 1",
    "a module's value set from outside": "import a\nfor m in [a]: m.n = 2\na.show()\n--- a.py\nn = 1\ndef show(): print(n)",
    "a module that two ways lead to": "def f(): import a\nf()\nimport b\nprint(1)\n--- a.py\nimport b\nprint('a')\n--- b.py\nprint('b')",
    "a module that a late one would have led to": "def f(): import a\nimport b\nprint(1, [f][0] is f)\n--- a.py\nimport b\nprint('a')\n--- b.py\nprint('b')",
    "an argument that a closure changes": "def show(x, g):\n g()\n print(x)\nclass C:\n def f(s, n, a, b, c, d, e, h, i, j, k, m):\n  def up():\n   nonlocal n\n   n += 1\n  show(n, up)\nC().f(*range(11))",
    "a module's file": "import m\nprint(m.__file__)\n--- m.py\n",
    "a begin of its own": "import gamebuino_meta as gb\nclass Round:\n def begin(self): print('round')\nfor each in gb, Round(): each.begin()",
    "constants among and and or": "ON, OFF = 2, ''\nfor x in 0, 3: print(x and ON, x or OFF, ON and x, x and OFF and 1 // 0, x or ON or 1 // 0)",
    "a yield after a return": "def f():\n return\n yield 1\nprint(list(f()))",
    "a yield behind a constant": "OFF = 0\ndef f(): OFF and (yield)\ndef g(): (yield) if OFF else 0\nprint(list(f()), list(g()))",
    "one and true": "n = 1\ndef f():\n global n\n n = True\nf()\nprint(n)",
    "an empty function's arguments": "# ends in TypeError\ndef f(x): pass\nf(print(1))\nf()",
    "an entry that is missing": "# ends in KeyError\nT = {'a': [1]}\nprint(T['a'])\nprint(T['b'])",
    "an entry that changes": "T = [[1], 2]\nT[0].append(2)\nU = [1]\nU[0] = 5\nprint(T[0], U[0], [print(1), 2][1])",
    "a key that is there twice": "T = {1: print('a'), True: [2]}\nprint(T[1])",
    "a switch that is set from outside": "import features\nfor m in [features]: m.ON = 1\nif features.ON: import extra\n--- features.py\nON = 0\n--- extra.py\nprint('extra')",
    "a search": "def find(n):\n for i in range(n):\n  if i == 1: continue\n  if i > 1: return i\n else: print('none')\n return -1\nfor n in 2, 4:\n x = find(n)\n if x > 0: break\n print(x)\nprint(x)",
    "a search that breaks": "def find(n):\n while n:\n  if n == 2: break\n  if n == 3: return 3\n  n -= 1\n return -1\nfor n in 4, 2:\n x = find(n)\n print(x)",
    "a search in a search": "def find():\n for i in 1, 2:\n  for j in 1, 2:\n   if j == 2: return i\nx = find()\nprint(x)",
    "a guard in a branch": "def f(x):\n if x:\n  if x > 1: return 1\n  print('one')\n print('on')\nfor x in 0, 2, 1:\n y = f(x)\n print(y)",
    "a global that a method changes": "g = 1\nclass C:\n def up(s):\n  global g\n  g += 1\ndef f(x, c):\n c.up()\n print(x)\nf(g, C())",
    "a global that a callback changes": "g = 1\ndef up():\n global g\n g += 1\nL = [up]\ndef f(x):\n for call in L: call()\n print(x)\nf(g)",
    "a global that a generator changes": "g = 1\ndef up():\n global g\n g += 1\n yield\nL = up()\ndef f(x):\n next(L)\n print(x)\nf(g)",
    "a global that a later argument changes": "g = 1\ndef up():\n global g\n g += 1\ndef f(x, y):\n print(y)\n print(x)\nf(g, up())",
    "a global argument that is unset": "# ends in NameError\ndef f(x):\n print(1)\n print(x)\nf(g)\ng = 1",
    "arguments in their order": "def f(a, b):\n t = b or a\n print(t)\nf(print(1), print(2))",
    "an argument that is not read first": "def f(a):\n t = print(1) or a\n print(t)\nf(print(2))",
    "a variable named range": "range = 5\ndef f(range):\n for i in range(range): print(i)\nfor i in range(2): f(i + range)",
    "a float too small for the console": "print(1e-60 and 1, not 1e-60)",
    "begin by another name": "import gamebuino_meta as gb\nstart = [gb.begin]\nstart[0]()\ngb.waitForUpdate()\nprint(gb.buttons.A, gb.color.RED)",
}  # fmt: skip

SHARED_LIST = "a = []\nb = [a]\ndef add(): a.append(1)\n%s\nfor f in [add]: f()\nprint(b)\n"
# The simulator cannot tell these from their faulty builds. Each has what it prints on 0.0.5.
ON_THE_FIRMWARE = {
    "two bases": (SHARED_LIST % "class A: pass\nclass B: pass\nclass C(A, B):\n def f(s): pass\nC()", "[[1]]\n"),
    "a class in a function": (SHARED_LIST % "def g():\n class C:\n  def f(s): pass\ng()", "[[1]]\n"),
    "a base from a module": (SHARED_LIST % "import m\nclass C(m.A):\n def f(s): pass\nC()" + "--- m.py\nclass A: pass", "[[1]]\n"),
    "an inlined overflow": ("def bit(n): return 1 << n\ntry: print(bit(30))\nexcept OverflowError: print('big')", "big\n"),
    "the same text": ("S = 'a text of some length'\nfor s in [S]: print(s is S)", "True\n"),
    "letting go": ("import gc\nx = bytearray(12000)\nx = None\ngc.collect()\nprint(len([bytearray(12000)]))", "1\n"),
    "a property from a call": ("class A:\n x = None or property(lambda s: 1)\nclass B(A): pass\nprint(B().x)", "1\n"),
    "a property from outside": ("class A: pass\nA.x = property(lambda s: 1)\nclass B(A): pass\nprint(B().x)", "1\n"),
}  # fmt: skip


def case_files(name):
    path = CASES / name
    return files_in(path) if path.is_dir() else {"code.py": path.with_suffix(".py").read_bytes()}


every_case = pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.txt")))


@every_case
def test_it_gives_what_the_firmware_gave_for_the_source(name):
    expected = "laptop\n" if name == "platform" else (CASES / f"{name}.txt").read_text()
    assert linked_outcome(case_files(name)) == expected


@every_case
@pytest.mark.slow
def test_built_it_gives_that_on_the_firmware_too(name, built, firmware):
    assert (
        outcome(built(case_files(name)), firmware=firmware, may_fail=True)
        == (CASES / f"{name}.txt").read_text()
    )


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_result_is_the_same(text, monkeypatch):
    monkeypatch.setattr(outline, "MOST_NODES_LEFT_BEHIND", 0)  # as in a large program
    assert linked_outcome(files_of(text)) == outcome(files_of(text))


@pytest.mark.parametrize(("text", "printed"), ON_THE_FIRMWARE.values(), ids=ON_THE_FIRMWARE)
@pytest.mark.slow
def test_the_result_is_the_same_on_the_firmware(built, firmware, text, printed):
    result = outcome(built(files_of(text)), firmware=firmware)
    # Firmware 0.0.2 parts two names for one list even in the source.
    assert result == printed or result == outcome(files_of(text), firmware=firmware)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_made_up_programs_do_the_same(seed):
    files = program(seed)
    assert linked_outcome(files) == outcome(files, may_fail=True)


BROKEN = "\n--- tools.py\ndef go(:"


@pytest.mark.parametrize(
    "text",
    [
        "def f(): return eval('1')",
        "import sys\nif OFF: del sys.modules['m']",
        "if OFF:\n import tools\n tools.go()" + BROKEN,
        "def f():\n from tools import go\n go()" + BROKEN,
        "if OFF: frames += 1\ndef hit(): score += 1",
        "import gamebuino_meta\ngamebuino_meta.begin()\n--- gamebuino_meta.py\ndef begin(): 1 // 0",
        "import m\nscene = m\nscene.n = 0\nscene.up()\nprint(scene.n)\n--- m.py\ndef up():\n global n\n n += 1",
    ],
)
def test_a_mistake_that_cannot_run_does_not_stop_the_build(text):
    files = files_of("OFF = False\nprint(1)\n" + text)
    assert linked_outcome(files) == outcome(files)


def test_a_star_in_a_function_that_nothing_calls_does_not_stop_the_build():
    assert linked_outcome(files_of("def f():\n from math import *\nprint(1)")) == "1\n"


def test_a_file_that_does_not_parse_is_named_before_the_flat_class_in_it():
    with pytest.raises(Failure, match=r"tools\.py:1: "):
        link(files_of("import tools" + BROKEN), flat=["Ship"])


def chain(step):
    return "".join(step.replace("@", str(n)).replace("NEXT", str(n + 1)) for n in range(40))


# Each would take years if a pass did twice the work for each step.
DEEP = {
    "loops": chain("def f@(k):\n s = k\n for j in range(1): s += fNEXT(j + s)\n return s % 9\n"),
    "calls": chain("def f@(k):\n s = k and fNEXT(0)\n t = k and fNEXT(0)\n return s + t\n"),
    "finally": chain("def f@(k):\n try: print(k)\n finally: fNEXT(k + 1)\n"),
    "methods": "class C:\n def __init__(s):\n  s.m0()\n  s.x = 1\n" + chain(" def m@(s):\n  s.mNEXT()\n  s.mNEXT()\n") + " def m40(s): print(1)\ndef f0(k): print(C().x)\n",
}  # fmt: skip


@pytest.mark.parametrize("text", DEEP.values(), ids=DEEP)
def test_what_nests_forty_deep_is_built(text):
    text += "def f40(k): return k\ndef go():\n y = f0(len([]))\n print(y)\ngo()"
    assert "go" in [place.function for place in link(files_of(text)).functions["main"]]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("\nx = globals()", "code.py:2: globals.* a dict of your own"),
        ("import m\nm.f()\n--- m.py\n\ndef f(): exec('1')", "m.py:2: exec.* write the code as a function"),
        ("import sys\ndel sys.modules['m']", "code.py:2: .* take this line out"),
        ("from sys import modules\ndel modules['m']", "code.py:2: .* take this line out"),
        ("\nprint(dir())", "code.py:2: dir.* take it out"),
        ("\nC = type('C', (), {'f': len})", "code.py:2: .* write `class`"),
        ("def f():\n from math import *\nf()", "code.py:2: .* move it to the top"),
        ("for B in list, dict:\n class C(B):\n  def f(s): super().f()", "code.py:2: .* above the loop"),
        ("\nfrom . import m", "code.py:2: this file is in no package"),
        ("import m\nm.other = 1\n--- m.py\nimport other\n--- other.py\n", "code.py:2: other is a module"),
        ("def f(n):\n assert n < 9, 'too many'\n return n\nLIVES = f(10)", "code.py:4: LIVES: too many"),
        ("import m\n--- m.py\nscore += ", "m.py:1: "),
    ],
)  # fmt: skip
def test_what_would_change_is_refused_with_its_place(text, reason):
    with pytest.raises(Failure, match=reason):
        link(files_of(text))
