"""Has a function, which is then thrown away, give main() the values that it starts with.

                                    def prelude():
    begin()                             from random import randrange
    STEPS = (39, -1, 1, -39)            return (39, -1, 1, -39), randrange
    while True:
        ... randrange(4) ...        STEPS, randrange = prelude(); del prelude; collect()
                                    begin()

So the code that makes them takes no heap during play, and the console's functions become locals.

It runs before begin(), so its objects lie below the screen's block, with gaps between them. It is
made only for a game that has other small objects to fill those gaps.
"""

import ast
import itertools
from collections import Counter, defaultdict
from collections.abc import Collection

from gbsnake.builder.heap.hoist_save import find_loading
from gbsnake.builder.ir import costs, naming, tree
from gbsnake.builder.ir.effects import ONLY_ALLOCATE, dotted, holder, letting_go
from gbsnake.builder.ir.facts import read_before_set
from gbsnake.builder.ir.naming import PRELUDE
from gbsnake.builder.ir.natives import imports_for, natives_in
from gbsnake.builder.ir.tree import assign, load

COLLECT = naming.native("gc.collect")
LEAST_SAVING = 60  # bytes of code and of globals
GAP_BYTES = 8  # the gap that each value leaves, on average
SMALL_OBJECT, LARGEST_GAP = 32, 352  # in bytes; the first stands for any of unknown size
FEWEST_USES_FOR_A_COPY = 4  # a copy takes six bytes, and at each use saves one, and 20 µs
LONG_NUMBER, FEWEST_USES_OF_ONE = 2**13, 4  # such a number takes four bytes, and a local two
COPIED_BUILTINS = ("abs", "len", "max", "min")
MOST_UNPACKED = 5  # values in one tuple of results: each takes a word of main()'s frame


def split_prelude(program: ast.Module, unsure: Collection[str], kept: Collection[str]) -> None:
    main = tree.main_of(program)
    first = _first_assignments(main, unsure)
    early = _can_come_first(program, first, find_loading(program, first, unsure))
    # In the prelude, these would be packed below it and cut its room off. So main() passes them.
    given = [each for each in first if each in early and tree.is_on_heap(each.value)]
    later = [ast.Expr(tree.call(COLLECT)), *(each for each in main.body if each not in early)]
    early = [each for each in early if each not in given]

    at_hand = [node for node in tree.walk_scope(early + later) if isinstance(node, ast.Name)]
    own = natives_in(at_hand) - {*tree.names(set(tree.walk(program)).difference(at_hand)), *kept}
    saving = costs.code_bytes(early) + costs.GLOBAL_BYTES * len(own)
    values = (each.value for each in later if isinstance(each, ast.Assign))
    sizes = (costs.object_bytes(value, {}, SMALL_OBJECT) for value in values)
    fillers = sum(size for size in sizes if size < LARGEST_GAP)
    gaps = GAP_BYTES * (len(own) + len([each for each in early if each in first]))
    if saving < LEAST_SAVING or fillers < gaps:
        return

    imports = imports_for(own)
    locals_for = {name: naming.local(naming.native_path(name), "native") for name in own}
    tree.rename([*imports, *at_hand], locals_for)
    main.body = later
    copies = _copy_globals(program, main, {*unsure, *kept, *tree.bound(tree.walk(early))})
    _call_first(program, [*imports, *early, *copies, *_share_numbers(later)], given)


def _can_come_first(
    program: ast.Module, first: list[ast.Assign], loading: list[ast.stmt]
) -> list[ast.stmt]:
    """Choose the literals, and perhaps the `loading`, that can be made early at no cost in heap.

    An early object costs heap for as long as something lives that the source has dropped by the
    time it makes that object. One that is itself dropped later leaves a hole below the screen.
    Together these costs may not pass what the prelude frees.
    """
    main, lost = tree.main_of(program), letting_go(tree.walk(program))
    functions = {each.name: each for each in program.body if isinstance(each, ast.FunctionDef)}
    brief = (costs.object_bytes(_not_kept(each, lost), functions) for each in main.body)
    most_so_far = itertools.accumulate(brief, max, initial=0.0)
    dropped_before = dict(zip(main.body, most_so_far, strict=False))
    literals: list[ast.stmt] = [each for each in first if _is_literal_object(each.value)]
    chosen: list[ast.stmt] = []
    freed, cut_off, overlap = costs.GLOBAL_BYTES * len(natives_in(main)), 0.0, 0.0
    for group in [loading, *([each] for each in literals)]:
        values = [each for each in group if each in first]
        size, code = costs.object_bytes(values, {}), costs.code_bytes(group)
        is_lost = group is not loading and not lost.isdisjoint(tree.bound(tree.walk(values)))
        dropped = max([overlap, *(dropped_before[each] for each in values)])
        cost = cut_off + (size if is_lost else 0), min(overlap + size, dropped)
        if sum(cost) <= freed + code:
            chosen += group
            freed, (cut_off, overlap) = freed + code, cost
    return [each for each in literals + loading if each in chosen]


def _not_kept(statement: ast.stmt, lost: set[str]) -> list[ast.AST]:
    """List the parts of a statement whose objects may be dropped again."""
    if isinstance(statement, ast.Assign) and lost.isdisjoint(map(holder, statement.targets)):
        value = statement.value
        if _is_literal_object(value):
            return []
        is_buffer = isinstance(value, ast.Call) and dotted(value.func) in ONLY_ALLOCATE
        if is_buffer or isinstance(value, ast.BinOp | ast.List | ast.ListComp):
            return list(ast.iter_child_nodes(value))
    return [statement]


def _call_first(program: ast.Module, body: list[ast.stmt], given: list[ast.Assign]) -> None:
    """Make a prelude of `body` that returns the locals which main() reads, and call it first."""
    main = tree.main_of(program)
    prelude = tree.definition(PRELUDE, body, tree.place_of(main))
    needed = read_before_set(main)
    results = [name for name in costs.locals_of(prelude) if name in needed]
    passed = list(filter(naming.is_local, tree.bound(tree.walk(given))))
    tree.rename(body, {name: naming.made_up(name) for name in passed})
    prelude.args.args = [ast.arg(naming.made_up(name)) for name in passed]
    value = tree.call(PRELUDE, *map(load, passed))
    call: ast.stmt = assign(_nested(results, ast.Store()), value) if results else ast.Expr(value)
    body += [ast.Return(_nested(results, ast.Load()))] if results else []
    unset = read_before_set(prelude)
    body[:0] = [assign(name, ast.Constant(None)) for name in results if name in unset]
    main.body[:0] = [*given, call, ast.Delete([ast.Name(PRELUDE, ast.Del())])]
    program.body.insert(-1, prelude)


def _first_assignments(main: ast.FunctionDef, unsure: Collection[str]) -> list[ast.Assign]:
    """List the assignments in main() that are the first mention of their names."""
    found = []
    barred = set(unsure)
    for statement in main.body:
        if isinstance(statement, ast.Assign):
            names = tree.names(statement.targets)
            if len(names) == len(statement.targets) and barred.isdisjoint(names):
                found.append(statement)
        barred.update(tree.names(tree.walk(statement)))
    return found


def _is_literal_object(value: ast.expr) -> bool:
    nodes = tree.walk(value)
    is_literal = all(isinstance(node, ast.Tuple | ast.List | ast.Constant) for node in nodes)
    return is_literal and bool(nodes[1:]) and not any(map(tree.is_on_heap, nodes))


def _copy_globals(program: ast.Module, main: ast.FunctionDef, barred: set[str]) -> list[ast.stmt]:
    """Give main() a local, which is quicker, for each busy global that never changes.

    Returns the copies that the prelude can make."""
    nodes = tree.walk(program)
    at_hand = [node for node in tree.walk_scope(main.body) if isinstance(node, ast.Name)]
    bindings = Counter(tree.bound(nodes))
    has_classes = tree.has(nodes, ast.ClassDef)  # for which the firmware may copy every global
    assignments = (each for each in main.body if isinstance(each, ast.Assign) and not has_classes)
    made_by = {name: each for each in assignments for name in tree.names(each.targets)}
    functions = tree.names(each for each in program.body if isinstance(each, ast.FunctionDef))
    early: list[ast.stmt] = []
    for number, (name, uses) in enumerate(Counter(tree.read(at_hand)).items()):
        if uses < FEWEST_USES_FOR_A_COPY or name in barred or bindings[name] > 1:
            continue
        copy = naming.local(f"copy{number}", "prelude")
        if naming.is_native(name) or name in functions or name in COPIED_BUILTINS:
            early.append(assign(copy, load(name)))
        elif naming.is_global(name) and name in made_by:
            made_by[name].targets.append(ast.Name(copy, ast.Store()))
        else:
            continue
        tree.rename(filter(tree.is_read, at_hand), {name: copy})
    return early


def _share_numbers(body: list[ast.stmt]) -> list[ast.stmt]:
    """Give main() a local for each long number that it often uses, such as a colour."""
    nodes = tree.walk_scope(body)
    ranges = (n for n in nodes if isinstance(n, ast.Call) and tree.name_in(n.func) == "range")
    steps = {step for call in ranges for step in call.args[2:]}  # a variable one would allocate
    uses: dict[int, list[ast.AST]] = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.Constant) and type(node.value) is int and node not in steps:
            uses[node.value].append(node)
    numbers = (n for n in uses if n >= LONG_NUMBER and len(uses[n]) >= FEWEST_USES_OF_ONE)
    shared = {n: naming.local(f"n{n}", "prelude") for n in numbers}
    tree.Replacer({use: load(shared[n]) for n in shared for use in uses[n]}).block(body)
    return [assign(shared[n], ast.Constant(n)) for n in shared]


def _nested(names: list[str], context: ast.expr_context) -> ast.expr:
    """Build a tuple of these names, in tuples of a few each."""
    parts: list[ast.expr] = [ast.Name(name, context) for name in names]
    while parts[1:]:
        starts = range(0, len(parts), MOST_UNPACKED)
        groups = [parts[start : start + MOST_UNPACKED] for start in starts]
        parts = [ast.Tuple(group, context) if group[1:] else group[0] for group in groups]
    return parts[0]
