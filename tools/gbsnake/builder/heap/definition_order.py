"""Orders the definitions so that what an import leaves behind does not split the free heap."""

import ast

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.packing import left_behind
from gbsnake.builder.ir.tree import assign, load


def order_definitions(program: ast.Module) -> None:
    texts = _lift_texts(program)
    # What leaves code behind is loaded first, and so lowest. Classes come last: making one packs
    # the table of globals, and each later growth of that table would leave a hole at the top.
    first = left_behind(program.body)
    others = [each for each in program.body if each not in first]
    others.sort(key=lambda each: isinstance(each, ast.ClassDef))
    program.body = [*first, *texts, *others]


def _lift_texts(program: ast.Module) -> list[ast.stmt]:
    """Make a global of each string that would be left behind. Returns their assignments."""
    functions = (node for node in tree.walk(program) if isinstance(node, ast.FunctionDef))
    stranded = (node for function in functions for node in tree.in_inner_scopes(function.body))
    texts = {node: vars(node)["value"] for node in stranded if tree.is_on_heap(node)}
    numbered = enumerate(dict.fromkeys(texts.values()))
    names = {text: naming.made_up(naming.new_global(n, "text")) for n, text in numbered}
    tree.Replacer({node: load(names[text]) for node, text in texts.items()}).visit(program)
    return [assign(name, ast.Constant(text)) for text, name in names.items()]
