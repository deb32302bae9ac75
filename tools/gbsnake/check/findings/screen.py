"""Warns of calls that work on the simulator and go wrong on a firmware."""

import ast
from collections.abc import Iterator, Mapping

FREED_IMAGE = (
    "the console throws an image away once it has drawn it; give it a copy each time, "
    "as in drawImage(x, y, bytearray(IMAGE))"
)
NO_BEGIN = "firmware 0.0.2 crashes unless begin() is called once, before anything is drawn"


def pitfalls(trees: Mapping[str, ast.Module]) -> Iterator[tuple[str, int, str]]:
    """The file, the line and the reason of each."""
    nodes = [(name, node) for name, tree in trees.items() for node in ast.walk(tree)]
    for name, node in nodes:
        match node:
            case ast.Call(ast.Attribute(attr="drawImage"), [_, _, image]):
                if not isinstance(image, ast.Call):
                    yield name, node.lineno, FREED_IMAGE
    words = {getattr(node, "id", None) or getattr(node, "attr", None) for _, node in nodes}
    if "begin" not in words:
        for name, node in nodes:
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("waitForUpdate"):
                yield name, node.lineno, NO_BEGIN
                return
