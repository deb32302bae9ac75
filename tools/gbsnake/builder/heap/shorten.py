"""Gives variables, parameters and attributes names that the firmware has: those cost no heap.

An .mpy repeats a name at each use, so the busiest get the shortest.
"""

import ast
import itertools
import keyword
import string
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from gbsnake.builder.heap.hash_slots import last_in_table, without_collisions
from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.attributes import known_outside, own_attributes
from gbsnake.console_names import members

PARAMETER_NAMES = ("RX", "TX", "UP", "pi", "rx", "tx")  # of the locals, an .mpy stores only these
# Enough of them for hash_slots.py to find one for nearly every slot of its table.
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
    """Rename everything. Returns the new name of each global, and of each attribute with one."""
    nodes = tree.walk(program)
    _declare_globals(nodes)
    uses = Counter(tree.names(nodes))
    own_members = {name: naming.spelling(name) for name in uses if naming.is_member(name)}
    new, taken = _keyword_names(nodes)
    taken |= {*filter(naming.is_builtin, uses), *own_members.values()}
    new |= _class_names(nodes, taken)
    short_parameters = [*itertools.islice(_free(taken, PARAMETER_NAMES), len(PARAMETER_NAMES))]
    _name_parameters(program, short_parameters, new)
    taken |= set(new.values())
    shared = {n: count for n, count in uses.items() if naming.is_global(n) or naming.is_native(n)}
    if naming.PRELUDE in uses:  # so that its room joins the free heap when it is thrown away
        new[naming.PRELUDE] = last_in_table(_free(taken), len(shared))
        taken.add(new[naming.PRELUDE])
    new |= _global_names(shared, new, taken)
    others = (name for name in sorted(uses) if naming.is_local(name) and name not in new)
    unused = (name for n in itertools.count() if (name := f"local_{n}") not in taken)
    new |= dict(zip(others, unused, strict=False))
    attributes = _shorten_attributes(nodes, own_members.values())
    tree.rename(program, new | {n: attributes.get(word, word) for n, word in own_members.items()})
    return {name: new[name] for name in shared}, attributes


def _keyword_names(nodes: list[ast.AST]) -> tuple[dict[str, str], set[str]]:
    """Let a parameter keep its spelling if a call may name it. Also returns every such word."""
    keywords = {node.arg for node in nodes if isinstance(node, ast.keyword)}  # None for `**`
    spelt = {node.arg: naming.spelling(node.arg) for node in nodes if isinstance(node, ast.arg)}
    kept = {name: word for name, word in spelt.items() if word in keywords or None in keywords}
    return kept, {*filter(None, keywords), *kept.values()}


def _global_names(uses: dict[str, int], new: dict[str, str], taken: set[str]) -> dict[str, str]:
    """Name the globals that are not in `new` yet."""
    waiting = {name: count for name, count in uses.items() if name not in new}
    settled = [new[name] for name in uses if name in new]
    choices = len(FIRMWARE_NAMES.split())
    return _by_rank(waiting, without_collisions(_free(taken), choices, len(waiting), settled))


def _declare_globals(nodes: list[ast.AST]) -> None:
    for scope in nodes:
        if isinstance(scope, ast.FunctionDef):
            assigned = set(filter(naming.is_global, tree.bound(tree.walk_scope(scope.body))))
            scope.body[:0] = [ast.Global(sorted(assigned))] if assigned else []


def _free(taken: Collection[str], first: Iterable[str] = FIRMWARE_NAMES.split()) -> Iterator[str]:
    """Yield names that are not taken: those in `first`, and then A, B, ... Aa, Ab, and so on."""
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
    """Hand out `names` in their order, to the most used first."""
    return dict(zip(sorted(uses, key=lambda name: (-uses[name], name)), names, strict=False))


def _class_names(nodes: list[ast.AST], taken: set[str]) -> dict[str, str]:
    """Let each class keep its spelling: a program can print it, and an error is known by it."""
    new = {}
    for node in nodes:
        if isinstance(node, ast.ClassDef) and not (naming.is_member(node.name) or node.name in new):
            name = naming.spelling(node.name)
            while name in taken or name in members("builtins"):
                name += "_"
            taken.add(name)
            new[node.name] = name
    return new


def _name_parameters(node: ast.AST, free: list[str], new: dict[str, str]) -> None:
    """Add a name for each parameter to `new`. An inner function gets other names."""
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        waiting = [name for name in tree.names(tree.parameters(node)) if name not in new]
        new.update(zip(waiting, free, strict=False))
        free = free[len(waiting) :]
    for child in ast.iter_child_nodes(node):
        _name_parameters(child, free, new)


def _shorten_attributes(nodes: list[ast.AST], own_members: Iterable[str]) -> dict[str, str]:
    """Rename the attributes that are the program's own, and return their new names."""
    dots = {node for node in nodes if isinstance(node, ast.Attribute)}
    taken = known_outside(nodes).union(own_members, (node.attr for node in dots))
    new = _by_rank(own_attributes(nodes), _free(taken))
    for node in dots:
        node.attr = new.get(node.attr, node.attr)
    return new
