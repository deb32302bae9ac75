"""Gives variables, parameters and attributes names that the firmware has: those cost no heap.

An .mpy repeats a name at each use, so the busiest get the shortest.
"""

import ast
import itertools
import keyword
import re
import string
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from gbsnake.builder.heap.hash_slots import packed_last, without_collisions
from gbsnake.builder.heap.prelude import PRELUDE
from gbsnake.builder.ir import tree
from gbsnake.console_names import members, native_attributes

PARAMETER_NAMES = ("RX", "TX", "UP", "pi", "rx", "tx")  # of the locals, an .mpy stores only these
# Enough of them for lookup.py to find one for nearly every slot of its table.
FIRMWARE_NAMES = """
    A B _ e r A0 A1 A2 A3 A4 A5 D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 gc os D10 D11 D12 D13 EIO I2C ODD
    Pin RED RTC SCK SCL SDA SPI add cos cpu doc end exp get gui key log nvm pin pop rtc scl sda
    sep sin sys tan uid BLUE DOWN EVEN GRAY HOME LEFT MENU MISO MOSI PINK Pull UART PA00 PA01 PA02
    PA03 PA04 PA05 PA06 PA07 PA08 PA09 PA10 PA11 PA14 PA15 PA16 PA17 PA18 PA19 PA22 PA23 PB02 PB08
    PB09 acos argv asin atan ceil copy fabs fill find fmod held join keys math menu mode modf name
    PA12 PA20 PA21 PA28 PA30 PA31 PB10 PB11 args bits file mkfs pack path pull read samd scan seed
    seek send sort sqrt stat step stop sync tell time BEIGE BLACK BROWN Clock EPERM Flash GREEN
    INPUT RIGHT WHITE atan2 board busio chdir clock close color count floor flush frexp index
    ioctl isinf isnan items label ldexp lower mkdir mount pause phase pin_a pin_b popup ports
    reset rfind rmdir sleep split start stdin strip throw trunc uname union upper usage value
    width write Device EACCES EAGAIN EEXIST EINVAL EISDIR ENODEV ENOENT ENOMEM FileIO NORMAL
    ORANGE OSC32K OUTPUT PURPLE PWMOut Parity PortIn VfsFat YELLOW append buffer choice deinit
    enable extend getcwd getter height in_end insert little loader lstrip maxlen offset parent
    parity paused reload remove rename resume rindex rsplit rstrip setter stderr stdout struct
    tm_min tm_mon tm_sec umount unlink unlock unpack update values
"""


def shorten(program: ast.Module) -> tuple[dict[str, str], dict[str, str]]:
    """Returns the new name of each global, and of each attribute that has one."""
    nodes = list(tree.walk(program))
    _declare_globals(nodes)
    uses = Counter(tree.names(nodes))
    keywords = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    in_calls = {
        node.arg: tree.spelling(node.arg)
        for node in nodes
        if isinstance(node, ast.arg) and (None in keywords or tree.spelling(node.arg) in keywords)
    }
    members_here = {name[1:] for name in uses if name.startswith(".")}
    taken = {
        *filter(tree.is_builtin, uses),
        *filter(None, keywords),
        *in_calls.values(),
        *members_here,
    }
    new = in_calls | _class_names(nodes, taken)
    short_parameters = [*itertools.islice(_free(taken, PARAMETER_NAMES), len(PARAMETER_NAMES))]
    for root in program.body:
        _name_parameters(root, short_parameters, new)
    taken |= set(new.values())
    shared = [name for name in uses if tree.is_global(name) or name.startswith("~")]
    waiting = {name: uses[name] for name in shared if name not in new}
    settled = [new[name] for name in shared if name in new]
    choices = len(FIRMWARE_NAMES.split())
    if PRELUDE in waiting:
        new[PRELUDE] = packed_last(itertools.islice(_free(taken), choices), len(waiting), settled)
        taken.add(new[PRELUDE])
        settled.append(new[PRELUDE])
        del waiting[PRELUDE]
    new |= _by_rank(waiting, without_collisions(_free(taken), choices, len(waiting), settled))
    others = (name for name in sorted(uses) if tree.is_local(name) and name not in new)
    unused = (name for n in itertools.count() if (name := f"local_{n}") not in taken)
    new |= dict(zip(others, unused, strict=False))

    attributes = _attribute_names(nodes)
    for node in set(nodes):
        if isinstance(node, ast.Attribute):
            node.attr = attributes.get(node.attr, node.attr)
    tree.rename(program, new | {"." + name: attributes.get(name, name) for name in members_here})
    return {name: new[name] for name in shared}, attributes


def _declare_globals(nodes: list[ast.AST]) -> None:
    for scope in nodes:
        if isinstance(scope, ast.FunctionDef):
            assigned = set(filter(tree.is_global, tree.bound(tree.walk_scope(scope.body))))
            scope.body[:0] = [ast.Global(sorted(assigned))] if assigned else []


def _free(taken: Collection[str], first: Iterable[str] = FIRMWARE_NAMES.split()) -> Iterator[str]:
    lengths = itertools.count(1)
    made_up = (
        capital + "".join(rest)
        for length in lengths
        for capital in string.ascii_uppercase
        for rest in itertools.product(string.ascii_lowercase, repeat=length)
    )
    names = itertools.chain(first, (name for name in made_up if name not in FIRMWARE_NAMES.split()))
    return (name for name in names if name not in taken and not keyword.iskeyword(name))


def _by_rank(uses: dict[str, int], names: Iterator[str]) -> dict[str, str]:
    return dict(zip(sorted(uses, key=lambda name: (-uses[name], name)), names, strict=False))


def _class_names(nodes: list[ast.AST], taken: set[str]) -> dict[str, str]:
    """A class keeps its name, since a program can print it, and an error is known by it."""
    new = {}
    for node in nodes:
        if isinstance(node, ast.ClassDef) and node.name[0] != "." and node.name not in new:
            name = tree.spelling(node.name)
            while name in taken or name in members("builtins"):
                name += "_"
            taken.add(name)
            new[node.name] = name
    return new


def _name_parameters(node: ast.AST, free: list[str], new: dict[str, str]) -> None:
    """Adds a name for each parameter to `new`. An inner function gets other names."""
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        waiting = [name for name in tree.names(tree.parameters(node)) if name not in new]
        new.update(zip(waiting, free, strict=False))
        free = free[len(waiting) :]
    for child in ast.iter_child_nodes(node):
        _name_parameters(child, free, new)


def _attribute_names(nodes: list[ast.AST]) -> dict[str, str]:
    spelt = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    spelt |= {name[1:] for name in tree.names(nodes) if tree.is_member(name)}
    return _by_rank(own_attributes(nodes), _free(spelt | _known_outside(nodes)))


def _known_outside(nodes: list[ast.AST]) -> set[str]:
    known = set(native_attributes())
    for node in nodes:
        match node:
            case ast.Constant(value=str(text)) | ast.keyword(arg=str(text)):
                known.update(re.findall(r"\w+", text))
    return known


def own_attributes(nodes: list[ast.AST]) -> dict[str, int]:
    """The uses of each attribute that the program defines, and nothing else can know."""
    uses: Counter[str] = Counter()
    defined: set[str] = set()
    reflection = Counter(
        name for name in tree.read(nodes) if name.endswith("attr") or name == "dir"
    )
    for node in nodes:
        match node:
            case ast.Attribute(attr=name):
                uses[name] += 1
                if not tree.is_read(node):
                    defined.add(name)
            case ast.Call(ast.Name(name), [_, ast.Constant(), *_]) if name in reflection:
                reflection[name] -= 1
            case ast.Import([ast.alias(module)]) | ast.ImportFrom(module):
                if module == "builtins" or not members(module or ""):
                    return {}  # there is no telling what its objects have
        if (name := tree.name_in(node) or "").startswith("."):
            uses[name[1:]] += 1
            defined.add(name[1:])
    if "__getattr__" in defined or any(
        count for name, count in reflection.items() if tree.is_builtin(name)
    ):
        return {}
    own = defined - _known_outside(nodes)
    return {name: uses[name] for name in own if not name.startswith("__")}
