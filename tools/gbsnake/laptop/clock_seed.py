"""Finds where a game seeds `random` from the clock, which no replay can carry.

Values are followed by name alone, across all of the game's files. That is enough for a note.
"""

import ast
from collections.abc import Iterator, Mapping

from gbsnake.payload.mentions import parsed, word_in
from host_shim.graphs import reached

# What these return differs between the simulator and the firmware.
MEASURES = {
    "the clock": {"monotonic", "getCpuLoad"},
    "the free memory": {"getFreeRam", "mem_free", "mem_alloc"},
}
Flow = tuple[set[str], set[str]]  # a value is made from the first names, and given to the second


def clock_seed_note(sources: Mapping[str, bytes]) -> str:
    """Return the line that tells why this game differs between engines, or "" if it does not."""
    everything = b"".join(sources.values())
    if not any(name.encode() in everything for names in MEASURES.values() for name in names):
        return ""  # as for most games, and much sooner than by parsing them
    nodes = [(name, node) for name, source in sources.items() for node in ast.walk(parsed(source))]
    flows = list(_flows([node for _, node in nodes]))
    aliases = (node for _, node in nodes if isinstance(node, ast.alias) and node.name == "seed")
    seeders = {alias.asname or alias.name for alias in aliases} | {"seed"}
    calls = [(name, node) for name, node in nodes if isinstance(node, ast.Call)]
    for measure, readers in MEASURES.items():
        carriers = reached(readers, lambda name: (n for of, to in flows if name in of for n in to))
        for name, call in calls:
            if _last_name(call.func) in seeders and carriers.keys() & _names(*call.args):
                return (
                    f"{name}, line {call.lineno}, seeds random from {measure}, so the same presses "
                    "play differently on the simulator and on the firmware. Seed it from a count "
                    "of the frames before a press."
                )
    return ""


def _flows(nodes: list[ast.AST]) -> Iterator[Flow]:
    """Yield each way in which a value gets another name."""
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    for function in functions:
        returns = (node for node in ast.walk(function) if isinstance(node, ast.Return))
        yield _names(*returns), {function.name}
    for node in nodes:
        match node:
            case ast.alias(name, str(other_name)):
                yield {name}, {other_name}
            case ast.Assign(targets, value):
                yield _names(value), _assigned(*targets)
            case ast.AugAssign(target) | ast.AnnAssign(target) if node.value:
                yield _names(node.value), _assigned(target)
            case ast.Call(called, arguments, keywords):
                yield from ((_names(each), {each.arg}) for each in keywords if each.arg)
                for function in (each for each in functions if each.name == _last_name(called)):
                    parameters = (each.arg for each in function.args.args if each.arg != "self")
                    pairs = zip(arguments, parameters, strict=False)
                    yield from ((_names(argument), {name}) for argument, name in pairs)


def _names(*nodes: ast.AST) -> set[str]:
    """Return the variables, attributes and functions that are named anywhere in these nodes."""
    return {_last_name(inner) for node in nodes for inner in ast.walk(node)} - {""}


def _assigned(*targets: ast.expr) -> set[str]:
    """Return the names that these targets set: `began` for `self.began`, and not `self`."""
    inner = (node for target in targets for node in ast.walk(target))
    return {_last_name(node) for node in inner if isinstance(getattr(node, "ctx", 0), ast.Store)}


def _last_name(node: ast.AST) -> str:
    return _last_name(node.value) if isinstance(node, ast.Subscript) else word_in(node)
