"""Gives the source's names to the code and variables that the emulator has seen."""

import ast
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from gbsnake.builder.ir import naming
from gbsnake.builder.ir.naming import MAIN
from gbsnake.builder.ir.tree import Place, parameters
from gbsnake.builder.origins import global_in_words
from gbsnake.project.stamp import is_stamped
from gbsnake.sourcemap.listing import Listing
from gbsnake.sourcemap.maps import MapFinder, tag_in
from host_shim.firmware.inspect.bytecode import TOP_LEVEL, Code
from host_shim.firmware.inspect.census import Global, Local, Variable
from host_shim.firmware.inspect.opcodes import STORE_LOCAL
from host_shim.language import syntax

LOADER = Place("the loader", 0, "")
MOST_NAMES = 2  # shown for one local, which several inlined functions may share


class SourceFile:
    """One file's lines, with the function and the assigned variables of each."""

    def __init__(self, data: bytes) -> None:
        self.lines: list[str] = []
        self.functions: dict[int, str] = {}  # by line, such as "Ship.fire"
        self.assigned: dict[int, list[str]] = {}  # by line
        self.parameters: dict[str, list[str]] = {}  # by function
        with suppress(SyntaxError):
            text = syntax.decode(data, "")
            self.lines, module = text.split("\n") if text else [], syntax.parse(text, "")
            for node in ast.walk(module):  # from the outside in
                if isinstance(node, ast.FunctionDef | ast.ClassDef):
                    outer = self.functions.get(node.lineno)
                    lines = range(node.lineno, (node.end_lineno or 0) + 1)
                    name = f"{outer}.{node.name}" if outer else node.name
                    self.functions |= dict.fromkeys(lines, name)
                    if isinstance(node, ast.FunctionDef):
                        self.parameters[name] = [each.arg for each in parameters(node)]
                elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    self.assigned.setdefault(node.lineno, []).append(node.id)


class Names:
    """Looks up names for the program, source or built, that has these `files` on its drive."""

    def __init__(self, files: Mapping[str, bytes], maps: MapFinder) -> None:
        self.has_loader = is_stamped(files.get("code.py", b""))
        tags = filter(None, (tag_in(files[name]) for name in files if name.endswith(".mpy")))
        self.map = next(filter(None, map(maps.find, tags)), None) if self.has_loader else None
        self.listing = Listing(self.map) if self.map else None
        self._texts = {**files, "code.py": b""} if self.has_loader else dict(files)
        self._texts |= self.map.source if self.map else {}
        self._files: dict[str, SourceFile] = {}
        self._places: dict[tuple[Code, int], Place] = {}

    def place(self, code: Code, offset: int) -> Place:
        """Return an instruction's place in the source, with line 0 if the line is unknown."""
        if (code, offset) not in self._places:
            self._places[code, offset] = self._in_full(self._place(code, offset))
        return self._places[code, offset]

    def text(self, place: Place) -> str:
        return "".join(self._file(place.path).lines[place.line - 1 : place.line]).strip()

    def code_sizes(self, sizes: Mapping[Code, Counter[int]]) -> Counter[Place]:
        """Add up the bytes of code by function. Each Place in the result has line 0."""
        total: Counter[Place] = Counter()
        for code, by_offset in sizes.items():
            for offset, size in by_offset.items():
                total[self.place(code, offset)._replace(line=0)] += size
        return +total

    def variable_sizes(self, variables: list[Variable]) -> Counter[str]:
        attributes = _inverted(self.map.linked.attributes) if self.map else {}
        instances = self.map.linked.instances if self.map else {}
        total: Counter[str] = Counter()
        for holder, attribute, size in variables:
            name = self._global(holder) if isinstance(holder, Global) else self._local(holder)
            if attribute.isdigit():  # an item of a list, which may stand for an instance
                attribute = "".join(instances.get(name, [])[int(attribute) :][:1])
            else:
                attribute = attributes.get(attribute, attribute)
            total[f"{name}.{attribute}" if attribute else name] += size
        return total

    def _place(self, code: Code, offset: int) -> Place:
        if not code.is_built:
            is_loader = self.has_loader and code.file == "code.py"
            line = 0 if code.is_unplaced else code.lines[offset]
            return LOADER if is_loader else Place(code.file.lstrip("/"), line, code.name)
        if self.listing and code in self.listing.sizes:
            return self.listing.place(code, offset)
        if self.listing and (place := next(self.listing.places(code.fingerprint, offset), None)):
            return place
        parts = self.map.linked.functions.get(code.name) if self.map else None
        return parts[0]._replace(line=0) if parts else Place(code.file, 0, code.name)

    def _in_full(self, place: Place) -> Place:
        """Name a method with its class, and a lambda or comprehension by the function around it."""
        file = self._file(place.path)
        if not (place.line and file.lines):
            return place
        return place._replace(function=file.functions.get(place.line, TOP_LEVEL))

    def _file(self, path: str) -> SourceFile:
        if path not in self._files:
            self._files[path] = SourceFile(self._texts.get(path, b""))
        return self._files[path]

    def _global(self, variable: Global) -> str:
        module, name = variable
        if self.map and module != MAIN and (full := _inverted(self.map.linked.names).get(name)):
            if path := naming.native_path(full):  # one of the console's own, such as random.seed
                return ".".join(path.split(".")[-2:])
            return global_in_words(full)
        return global_in_words(naming.global_in(module, name))

    def _local(self, variable: Local) -> str:
        """Name a local by the lines that assign to it, since compiled code only numbers them."""
        code, now, _ = variable.frame
        if code.is_built:
            names = self.listing.holders(code, now, variable.number) if self.listing else []
            return " or ".join(names) if 0 < len(names) <= MOST_NAMES else "unnamed variables"
        if variable.number < code.parameters:
            place = self.place(code, code.instructions[0].offset)
            names = self._file(place.path).parameters.get(place.function, [])
            if len(names) == code.parameters:
                return f"{names[variable.number]} in {place.function}"
        stores = [each for each in code.instructions if each.operation in STORE_LOCAL]
        own = [each for each in stores if each.number == variable.number]
        for store in own:
            place = self.place(code, store.offset)
            on_line = [each for each in stores if self.place(code, each.offset) == place]
            names = self._file(place.path).assigned.get(place.line, [])
            if len(names) == len(on_line):
                return f"{names[on_line.index(store)]} in {place.function}"
        place = self.place(code, own[-1].offset if own else now)
        return f"a variable at {place.path}:{place.line}" if place.line else "unnamed variables"


def function_name(place: Place) -> str:
    """Return a function's name with its file, such as "rules.py fire"."""
    return f"{place.path} {place.function.replace(TOP_LEVEL, '(top level)')}".strip()


def _inverted(table: Mapping[str, str]) -> dict[str, str]:
    return {short: full for full, short in table.items()}
