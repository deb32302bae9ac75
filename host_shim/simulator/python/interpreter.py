"""Runs a program's files with the console's builtins and imports, and none of the laptop's."""

import ast
import builtins
import functools
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from host_shim.errors import PROGRAM_MARK, not_simulated
from host_shim.language import imports, syntax
from host_shim.language.constants import Constants
from host_shim.language.floats import Float
from host_shim.language.numbers import power
from host_shim.simulator.drive import Drive
from host_shim.simulator.python import classes, instrument, methods, stack
from host_shim.simulator.python.file import File
from host_shim.simulator.python.library import NOT_SIMULATED, ReloadException
from host_shim.specs import MPY_HEADER, STACK_BYTES
from host_shim.translation import _

SAME_BUILTINS = """
    ArithmeticError AssertionError AttributeError BaseException EOFError Ellipsis Exception
    GeneratorExit ImportError IndentationError IndexError KeyError KeyboardInterrupt LookupError
    MemoryError NameError NotImplementedError OSError OverflowError RuntimeError StopIteration
    SyntaxError SystemExit TypeError UnicodeError ValueError ZeroDivisionError
    abs all any bin bool bytearray bytes callable chr classmethod dict dir divmod enumerate
    filter getattr globals hasattr hash hex id int isinstance issubclass iter len list locals map
    max memoryview min next object oct ord property range repr reversed round set setattr slice
    staticmethod str super tuple type zip
"""


class Interpreter:
    """Runs programs. CPython cannot run an .mpy, so `compiled` maps its bytes to its source."""

    def __init__(
        self,
        drive: Drive,
        library: Mapping[str, ModuleType],
        loop_turn: Callable[[], bool],
        compiled: Mapping[bytes, str],
        stack_bytes: int = STACK_BYTES,
        as_built: bool = False,
    ) -> None:
        self._drive, self._compiled = drive, compiled
        self._sys = library["sys"]
        self._lines: dict[str, tuple[str, list[str]]] = {}
        self.files_loaded = 0
        self.stack = stack.Stack(loop_turn, stack_bytes, as_built)
        self.main = ModuleType("__main__")
        self.modules: dict[str, ModuleType] = self._sys.modules
        self.builtins = ModuleType("builtins")
        self._library = {**library, "builtins": self.builtins, "__main__": self.main}
        callee = functools.partial(methods.callee, console=vars(self.builtins), loop_turn=loop_turn)
        vars(self.builtins).update(
            {name: getattr(builtins, name) for name in SAME_BUILTINS.split()},
            **instrument.HOOKS,
            **{
                instrument.LOOP_HOOK: loop_turn,
                instrument.ENTRY_HOOK: self.stack.enter,
                instrument.CALLEE_HOOK: callee,
                PROGRAM_MARK: self._lines,
            },
            __build_class__=classes.build_class,
            __import__=self._import,
            ReloadException=ReloadException,
            eval=functools.partial(self._evaluate, "eval"),
            exec=functools.partial(self._evaluate, "exec"),
            float=Float,
            help=functools.partial(_refuse, "help()"),
            input=functools.partial(_refuse, "input()"),
            open=functools.partial(File, drive),
            pow=power,
            print=self._print,
            sorted=methods.sorted_list,
            sum=methods.total,
        )

    def run(
        self, data: bytes, name: str, module: ModuleType | None = None, file: Path | None = None
    ) -> None:
        """Run a file in `module`, or as the main program. A debugger finds its source at `file`."""
        namespace = vars(module or self.main)
        namespace.update(__builtins__=vars(self.builtins), __file__=name)
        text, path = syntax.decode(data, name), str(file or name)
        self._lines[path] = name, text.split("\n")
        self.files_loaded += 1
        compiled = _compile(text, name, "exec", module is None, path)
        self.stack.add(compiled)
        exec(compiled.code, namespace)

    def has_file_for(self, module: str) -> bool:
        return bool(imports.find(module, self._exists, self._sys.path))

    def _evaluate(self, mode: str, source: str | bytes, *scopes: dict[str, Any]) -> Any:
        caller = sys._getframe(1)
        scopes = scopes or (caller.f_globals, caller.f_locals)
        scopes[0]["__builtins__"] = vars(self.builtins)
        text = source if isinstance(source, str) else syntax.decode(source, "<string>")
        text = text.strip() if mode == "eval" else text
        file = _compile(text, "<string>", mode, is_main=True, path="<string>")
        self.stack.add(file)
        return eval(file.code, *scopes)

    def _print(
        self, *values: object, sep: str = " ", end: str = "\n", flush: bool = False, **others: Any
    ) -> None:
        if others:
            raise TypeError(_("print() takes no {name}= on the console").format(name=min(others)))
        print(*values, sep=sep, end=end, file=self._sys.stdout)

    def _import(
        self,
        name: str,
        importer: Mapping[str, Any] | None = None,
        _locals: object = None,
        wanted: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level:
            own = (importer or {})["__name__"]
            package = own if "__path__" in (importer or {}) else own.rpartition(".")[0]
            if not (name := imports.absolute(package, level, name)):
                raise ValueError("cannot perform relative import")
        module = self._load(name)
        if wanted and "*" in wanted:  # the console ignores __all__
            members = vars(module).items()
            module = ModuleType(name)
            vars(module).update(item for item in members if not item[0].startswith("_"))
            return module
        for member in wanted or ():
            if hasattr(module, member):
                continue
            # Raised here, or CPython would go on to look among the laptop's modules.
            if not imports.find(member, self._exists, _folders_of(module)):
                raise ImportError(f"cannot import name {member}")
            setattr(module, member, self._load(f"{name}.{member}"))
        return module if wanted else self._load(name.partition(".")[0])

    def _load(self, name: str) -> ModuleType:
        if name in NOT_SIMULATED:
            raise not_simulated(f"the module {name}")
        if known := self._library.get(name) or self.modules.get(name):
            return known
        package, _dot, last = name.rpartition(".")
        parent = self._load(package) if package else None
        if name in self.modules:  # its package has just imported it
            return self.modules[name]
        path = imports.find(last, self._exists, _folders_of(parent) if parent else self._sys.path)
        if not path:
            raise ImportError(f"no module named '{name}'")
        module = self.modules[name] = ModuleType(name)
        self._execute(module, path)  # if this fails, the console keeps the half-made module
        if parent:
            setattr(parent, last, module)
        return module

    def _exists(self, path: str) -> bool:
        return self._drive.is_folder(path) if path.endswith("/") else self._drive.is_file(path)

    def _execute(self, module: ModuleType, path: str) -> None:
        if path.endswith("/"):
            vars(module)["__path__"] = path.removesuffix("/")
        path = imports.code_of(path, self._exists)
        if not path:
            return
        data, file = self._drive.read(path), self._drive.for_debugger(path)
        if path.endswith(".mpy"):
            if data not in self._compiled:
                if not data.startswith(MPY_HEADER):
                    raise ValueError(f"Incompatible .mpy file: {path} is not for this firmware")
                why = "is compiled, and a laptop needs its source, or else --on-firmware"
                raise NotImplementedError(f"{path} {why}")
            data, file = self._compiled[data].encode(), None
        self.run(data, self._drive.normal(path), module, file)


def _folders_of(package: ModuleType) -> list[str]:
    return [vars(package)["__path__"]] if "__path__" in vars(package) else []


@functools.lru_cache(maxsize=256)
def _compile(text: str, name: str, mode: str, is_main: bool, path: str) -> stack.Compiled:
    tree = syntax.parse(text, name)
    with warnings.catch_warnings(), syntax.room_to_recurse():
        warnings.simplefilter("ignore")
        needs, mentions = stack.needs(tree), stack.mentions(tree)
        whole = ast.parse(text, name, "eval") if mode == "eval" else tree
        constants = Constants(whole)
        for line, reason in syntax.refusals(tree) + constants.faults:
            raise SyntaxError(reason, (name, line, 1, text.split("\n")[line - 1]))
        constants.substitute(whole)
        code = compile(instrument.add_hooks(whole), path, mode, dont_inherit=True)
    return stack.Compiled(code, list(stack.costs(code, needs, is_main)), mentions)


def _refuse(what: str, *_: object) -> None:
    raise not_simulated(what)
