"""Which attributes and other words a program uses, and which of them are its own."""

import ast
import keyword
import re
from collections import Counter

from gbsnake.builder.ir import naming, tree
from gbsnake.console_names import members, native_attributes


def words(nodes: list[ast.AST]) -> set[str]:
    """Return all that might be a name: variables, attributes, and texts for getattr()."""
    found = set(tree.names(nodes))
    for node in nodes:
        match node:
            case ast.Attribute(attr=word) | ast.alias(name=word) | ast.Constant(value=str(word)):
                found.add(word)
    return {word for word in found if word.isidentifier() and not keyword.iskeyword(word)}


def known_outside(nodes: list[ast.AST]) -> set[str]:
    """Return the words that the console's own objects, a text or a keyword might use."""
    known = set(native_attributes())
    for node in nodes:
        match node:
            case ast.Constant(value=str(text)) | ast.keyword(arg=str(text)):
                known.update(re.findall(r"\w+", text))
    return known


def own_attributes(nodes: list[ast.AST]) -> dict[str, int]:
    """Count the uses of each attribute that the program defines and reaches only with a dot."""
    uses: Counter[str] = Counter()
    defined: set[str] = set()
    # Calls such as getattr(), less those whose second argument is written out.
    reflection = Counter(n for n in tree.read(nodes) if n.endswith("attr") or n == "dir")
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
        if naming.is_member(name := tree.name_in(node) or ""):
            uses[naming.spelling(name)] += 1
            defined.add(naming.spelling(name))
    if "__getattr__" in defined or any(map(naming.is_builtin, +reflection)):
        return {}
    own = defined - known_outside(nodes)
    return {name: uses[name] for name in own if not name.startswith("__")}


def uses_own_class(node: ast.ClassDef) -> bool:
    inside = tree.walk(node.body)
    return any(map(is_bare_super, inside)) or "__class__" in tree.read(inside)


def is_bare_super(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and tree.name_in(node.func) == "super" and not node.args
