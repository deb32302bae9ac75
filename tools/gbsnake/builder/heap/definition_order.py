"""What the firmware packs at the top of the heap after an import, and how to leave little behind.

It moves a function, its strings and the functions in it, but nothing in those. What it leaves
stays where the file was loaded, and begin() needs 10,240 bytes in one piece above the last of it.
"""

import ast

from gbsnake.builder.heap.outline import outline_deep_scopes
from gbsnake.builder.ir import tree
from gbsnake.builder.ir.tree import assign, load

MOST_NODES_LEFT_BEHIND = 300  # some 400 bytes, which any program has to spare at begin()


def is_packable(function: ast.FunctionDef) -> bool:
    """Whether an import packs all of it. Of a generator it moves only the outer object."""
    are_constant = all(isinstance(value, ast.Constant) for value in tree.defaults(function))
    return are_constant and not tree.is_generator(function)


def is_too_deep(body: tree.Code) -> bool:
    """Whether a function with this body would leave code behind."""
    return tree.has(in_inner_scopes(body), tree.SCOPES)


def in_inner_scopes(body: tree.Code) -> list[ast.AST]:
    own_level = set(tree.walk_scope(body))
    return [node for node in tree.walk(body) if node not in own_level]


def keep_heap_whole(program: ast.Module) -> None:
    if len(tree.walk(_left_behind(program.body))) > MOST_NODES_LEFT_BEHIND:
        outline_deep_scopes(program)
    texts = _lift_texts(program)
    # What leaves code behind is loaded first, and so lowest. Classes come last: making one packs
    # the table of globals, and each later growth of that table would leave a hole at the top.
    first = _left_behind(program.body)
    others = [each for each in program.body if each not in first]
    others.sort(key=lambda each: isinstance(each, ast.ClassDef))
    program.body = [*first, *texts, *others]


def _left_behind(definitions: list[ast.stmt]) -> list[ast.stmt]:
    """Those that are too deep, and the classes that they cannot be defined without."""
    found: list[ast.stmt] = []
    bases: set[str] = set()
    for each in reversed(definitions):
        parts = each.body if isinstance(each, ast.ClassDef) else [each]
        functions = [part for part in parts if isinstance(part, ast.FunctionDef)]
        if any(is_too_deep(f.body) for f in functions) or tree.name_in(each) in bases:
            found.insert(0, each)
            bases.update(tree.names(getattr(each, "bases", ())))
    return found


def _lift_texts(program: ast.Module) -> list[ast.stmt]:
    """Makes a global of each string that would be left behind. Returns their assignments."""
    functions = (node for node in tree.walk(program) if isinstance(node, ast.FunctionDef))
    stranded = (node for function in functions for node in in_inner_scopes(function.body))
    texts = {node: vars(node)["value"] for node in stranded if tree.is_on_heap(node)}
    names = {text: f"{n}:text''" for n, text in enumerate(dict.fromkeys(texts.values()))}
    tree.Replacer({node: load(names[text]) for node, text in texts.items()}).visit(program)
    return [assign(name, ast.Constant(text)) for text, name in names.items()]
