"""Makes up games that make and drop large things, of which the console can hold one at a time."""

import random

SIZE = 5600
# In each, @ is the scene's number, and MAKE and USE stand for one of the ways below.
SCENES = [
    "p@ = MAKE\nUSE(p@)\np@ = None",
    "p@ = MAKE\nUSE(p@)\ndel p@",
    "USE(MAKE)",
    "print(len(MAKE))",
    "for n in range(2):\n USE(MAKE)\n gc.collect()",
    "for n in range(2):\n p@ = MAKE\n USE(p@)\n p@ = None\n gc.collect()",
    "def scene@():\n mine = MAKE\n USE(mine)\nscene@()",
    "def scene@():\n mine = MAKE\n same = mine\n USE(same)\n print(len(mine), len(same))\nscene@()",
    "def scene@():\n for each in [MAKE]:\n  USE(each)\n  print(len(each))\nscene@()",
    "def scene@():\n mine = MAKE\n USE(mine)\n print(1 // mine[1])\n"
    "try:\n scene@()\nexcept ZeroDivisionError:\n print('left')",
    "def enter@():\n global p@\n p@ = MAKE\ndef leave@():\n global p@\n p@ = None\n"
    "enter@()\nUSE(p@)\nleave@()",
    "all@ = [MAKE, 1]\nUSE(all@[0])\nall@[0] = None",
    "all@ = [MAKE]\nfor n in range(1):\n USE(all@[n])\nall@.pop()",
    "class Scene@:\n def __init__(self):\n  self.picture = MAKE\n def show(self):\n"
    "  shown = self.picture\n  USE(shown)\n  print(len(shown))\n"
    "s@ = Scene@()\ns@.show()\nLEAVE",
]
LEAVE = ["s@ = None", "s@.picture = None"]
MAKE = {
    f"bytearray({SIZE})": "",
    f"load@({SIZE})": "def load@(size):\n made = bytearray(size)\n made[0] = 1\n return made\n",
    "blank@()": f"def blank@():\n print('blank')\n return bytearray({SIZE})\n",
}
USE = [
    "def use@(thing):\n print(thing[0], thing[1], len(thing))",
    "def use@(thing):\n mine = thing\n print(mine[0])\n print(len(mine))",
    "def use@(thing):\n thing = thing or b''\n print(thing[0], len(thing))",
    "def use@(thing):\n for each in thing, thing:\n  print(each[0], len(each))",
]


def scenes(seed, count=3):
    """Return the source of some scenes, each of which leaves nothing large behind."""
    chance, text = random.Random(seed), "import gc\ngc.collect()\n"
    for number in range(count):
        make = chance.choice(list(MAKE))
        scene = f"{MAKE[make]}{chance.choice(USE)}\n{SCENES[(seed + 5 * number) % len(SCENES)]}\n"
        scene = scene.replace("MAKE", make).replace("USE", "use@")
        text += scene.replace("LEAVE", chance.choice(LEAVE)).replace("@", str(number))
        # The collection that a full heap sets off may meet a stale pointer on the firmware's stack.
        text += "gc.collect()\n"
    return text


def levels(seed):
    """Return a literal that takes some 4,000 bytes of heap, and a line that reads it."""
    chance = random.Random(seed)
    kind = chance.choice([list, tuple])
    rows = [kind(chance.choices(range(4), k=10)) for _ in range(60)]
    table = kind(kind(rows[start : start + 10]) for start in range(0, 60, 10))
    return f"LEVELS = {table}\nfor n in range(2): print(LEVELS[n][n][n])\n".replace(", ", ",")


def game(seed):
    """Return a game of scenes, with a large literal before or after them."""
    start = "from gamebuino_meta import begin, waitForUpdate\nbegin()\nseen = bytearray(200)\n"
    ending = "waitForUpdate()\nprint(len(seen), 'done')\n"
    if seed % 3:
        return start + scenes(seed, 2) + levels(seed) + ending
    return start + levels(seed) + "LEVELS = None\n" + scenes(seed, 2) + ending
