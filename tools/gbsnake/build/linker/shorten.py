"""Gives every global and parameter a name that the firmware has already: those cost no heap."""

import ast
import itertools
import string
from collections import Counter
from collections.abc import Iterator, Mapping

from gbsnake.build.linker.merge import bound_names

PARAMETER_NAMES = ("n", "r", "e", "A", "B", "_")  # of the locals, an .mpy stores only these
FIRMWARE_NAMES = """
    A0 A1 A2 A3 A4 A5 D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 RX TX UP gc os pi rx tx
    D10 D11 D12 D13 I2C ODD Pin RED RTC SCK SCL SDA SPI ack add cos cpu doc end exp get gui key
    log nvm pin pop rtc scl sda sep sin sys tan uid
    BLUE DOWN EVEN GRAY HOME LEFT MENU MISO MOSI PINK Pull UART PA00 PA01 PA02 PA03 PA04 PA05
    PA06 PA07 PA08 PA09 PA10 PA11 PA14 PA15 PA16 PA17 PA18 PA19 PA22 PA23 PB02 PB08 PB09
    acos argv asin atan ceil copy fabs fill find fmod held join keys math menu mode modf name
"""
NAME_FIELDS = {
    ast.Name: "id",
    ast.arg: "arg",
    ast.alias: "asname",
    ast.ExceptHandler: "name",
    ast.FunctionDef: "name",
    ast.ClassDef: "name",
}


def shorten(tree: ast.Module, kept: Mapping[str, str]) -> dict[str, str]:
    """Returns each full name's short one. An .mpy repeats a name at each use, so uses decide."""
    uses = Counter(getattr(node, field) or "" for node, field in _named_nodes(tree))
    ranked = sorted((name for name in uses if "." in name), key=lambda name: (-uses[name], name))
    available = (name for name in _short_names() if name not in uses)
    names = {name: kept.get(name) or next(available) for name in ranked}
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            parameters = (parameter.arg for parameter in function.args.args)
            rename(function, dict(zip(parameters, PARAMETER_NAMES, strict=False)))
            assigned = [names[name] for name in bound_names(function.body) if name in names]
            if assigned:
                function.body.insert(0, ast.Global(sorted(assigned)))
    rename(tree, names)
    return names


def rename(tree: ast.AST, names: Mapping[str, str]) -> None:
    for node, field in _named_nodes(tree):
        name = getattr(node, field)
        setattr(node, field, names.get(name, name))


def _named_nodes(tree: ast.AST) -> list[tuple[ast.AST, str]]:
    return [(node, NAME_FIELDS[type(node)]) for node in ast.walk(tree) if type(node) in NAME_FIELDS]


def _short_names() -> Iterator[str]:
    yield from FIRMWARE_NAMES.split()
    yield from map("".join, itertools.product(string.ascii_uppercase, string.ascii_lowercase))
