"""Lists what the editor offers of gamebuino_meta, from the stub that type checkers read."""

import ast
from itertools import pairwise
from pathlib import Path

import host_shim

SHIM = Path(host_shim.__file__).parent
IN_A_CLONE = SHIM / "stubs" / "gamebuino_meta.pyi"
STUB = IN_A_CLONE if IN_A_CLONE.exists() else SHIM.parent / "gamebuino_meta-stubs" / "__init__.pyi"
Completion = dict[str, str]  # with CodeMirror's keys: label, type, detail and info


def completions() -> dict[str, list[Completion]]:
    """Return the members of the module and of each of its objects, by the name before the dot."""
    module = ast.parse(STUB.read_bytes())
    classes = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
    found = {"gamebuino_meta": _members(module.body, "")}
    for node, following in pairwise(module.body):
        match node, following:
            case ast.AnnAssign(ast.Name(name), ast.Name(kind)), ast.Expr(ast.Constant(str(docs))):
                found["gamebuino_meta"].append({"label": name, "type": "namespace", "info": docs})
                lineage = [*map(ast.unparse, classes[kind].bases), kind]
                body = [member for each in lineage for member in classes[each].body]
                found[name] = _members(body, docs)
    return found


def _members(body: list[ast.stmt], owners_docs: str) -> list[Completion]:
    """List functions, and an object's constants, which have no docs but those of their owner."""
    members = []
    for node in body:
        match node:
            case ast.FunctionDef(name, arguments):
                names = ", ".join(each.arg for each in arguments.posonlyargs if each.arg != "self")
                docs = ast.get_docstring(node) or ""
                members += [{"label": name, "type": "method", "detail": f"({names})", "info": docs}]
            case ast.AnnAssign(ast.Name(name)) if name.isupper():
                members += [{"label": name, "type": "constant", "info": owners_docs}]
    return members
