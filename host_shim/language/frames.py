"""Estimates the words that a call needs on the console for the values that it is working on."""

import ast
from collections.abc import Sequence

QUICK_FRAME_WORDS = 11  # a call with more locals and working space than this goes on the heap
LEAVES = (ast.Name, ast.Constant, ast.FunctionDef, ast.Lambda)
CODE = ast.stmt | ast.expr | ast.ExceptHandler


def working_words(body: Sequence[ast.AST]) -> int:
    """Estimate the most values that the console's bytecode holds at once to run this code."""
    # This file avoids map(): recursing through it overflows a browser's stack on deep code.
    return max([_words(node) for node in body], default=1)


def _words(node: ast.AST) -> int:
    if isinstance(node, LEAVES):
        return 1
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, CODE)]
    match node:
        case ast.ClassDef() | ast.Import() | ast.ImportFrom():
            return 3
        case ast.Call(function, arguments, keywords):
            held = 2 if isinstance(function, ast.Attribute) else 1
            values = [*arguments, *(part for k in keywords for part in (ast.Constant(0), k.value))]
            return max(_words(function), held + _words_in_turn(values))
        case ast.For(iter=ast.Call(ast.Name("range"))):
            return 2 + working_words(parts)
        case ast.For() | ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return 4 + working_words(parts)
        case ast.Try() | ast.With():
            return 5 + working_words(parts)
        case ast.Compare(comparators=[_, _, *_]):
            return max(3, 1 + working_words(parts))
        case ast.AugAssign(ast.Subscript() | ast.Attribute() as target, _, value):
            return (3 if isinstance(target, ast.Subscript) else 2) + _words(value)
        case ast.Assign(targets, value):
            stores = [_words(target) for target in targets if not isinstance(target, ast.Name)]
            return max(_words(value), 1 + max(stores, default=0))
        case ast.AugAssign() | ast.expr() if not isinstance(node, ast.BoolOp | ast.IfExp):
            return max(1, _words_in_turn(parts))
    return working_words(parts)


def _words_in_turn(parts: Sequence[ast.AST]) -> int:
    """Count the words to evaluate parts in order, while the earlier results wait on the stack."""
    return max([waiting + _words(part) for waiting, part in enumerate(parts)], default=0)
