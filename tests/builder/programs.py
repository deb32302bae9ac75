"""Makes up programs of several modules. They print all the way, and some end in an error."""

import random

MODULES = ("art", "pack.deep", "pack.world", "util")
VARIABLES = ("a", "b", "n", "LIMIT", "A0", "max")  # among them a short name's, and a builtin's
LOCALS = ("x", "y", "n", "t", "key")


class Scope:
    def __init__(self, numbers=(), functions=(), writable=()):
        self.numbers, self.writable = list(numbers), list(writable)
        self.functions = list(functions)  # each with its parameters and how many it needs


class Writer:
    def __init__(self, seed):
        self.chance, self.count, self.offers = random.Random(seed), 0, {}

    def pick(self, *options):
        return self.chance.choice(options)

    def sometimes(self, share):
        return self.chance.random() < share

    def new(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def number(self, scope, depth=2):
        def part():
            return self.number(scope, depth - 1)

        if depth <= 0 or self.sometimes(0.2):
            if self.sometimes(0.002):
                return self.pick(*VARIABLES[:-1])  # which may have no value yet
            return self.pick(str(self.chance.randint(-3, 9)), *scope.numbers[-6:], *scope.numbers)
        if scope.functions and self.sometimes(0.45):
            name, parameters, needed = self.pick(*scope.functions)
            if self.sometimes(0.7):  # most functions get one caller, and are inlined
                scope.functions.remove((name, parameters, needed))
            given = [part() for _ in parameters[: self.chance.randint(needed, len(parameters))]]
            if given and self.sometimes(0.15):
                given[-1] = f"{parameters[len(given) - 1]}={given[-1]}"
            elif given and self.sometimes(0.05):
                given = [f"*[{', '.join(given)}]"]
            return f"{name}({', '.join(given)})"
        return self.pick(
            lambda: f"({part()} {self.pick('+', '-', '&', '^', '+')} {part()})",
            lambda: f"({part()} * {part()} % 97)",
            lambda: f"(({part()}) ** 2 % 11)" if depth == 1 else f"(-{part()})",
            lambda: f"({part()} if {part()} < {part()} else {part()})",
            lambda: f"({part()} {self.pick('and', 'or')} {part()})",
            lambda: f"say({part()})",
            lambda: f"min({part()}, {part()})",
            lambda: f"sum([i + {part()} for i in range(2)])",
            lambda: f"(lambda q, w={part()}: q - w + {part()})({part()})",
            lambda: f"(3, 1, 4)[{part()} % 3]",
            lambda: f"sum([sum([j * k + {part()} for j in range(k)]) for k in (0, 2)])",
            lambda: f"sum(min((1, g), key=lambda h: h ^ g ^ {part()}) for g in (2, 5))",
            lambda: f"[(lambda: c + {part()}) for c in (1, 2)][0]()",
            lambda: f"len(['a text of some length'[: {part()} % 5] for _ in 'ab'][1])",
            lambda: f"({part()} < {part()} <= {part()})",
        )()

    def block(self, scope, depth, may_return=False):
        lines = [
            line for _ in range(self.chance.randint(1, 3))
            for line in self.statement(scope, depth, may_return)
        ]  # fmt: skip
        return ["    " + line for line in lines]

    def statement(self, scope, depth, may_return=False):
        def inner():
            copy = Scope(scope.numbers, (), scope.writable)
            copy.functions = scope.functions
            return self.block(copy, depth - 1, may_return)

        leave = "return " if may_return else ""
        kind = self.chance.randrange(13 if depth else 4)
        if kind == 0 or not scope.writable:
            return [f"print({self.number(scope)})"]
        if kind in (1, 2):
            name, value = self.pick(*scope.writable), self.number(scope)
            operator = "^=" if name in scope.numbers and self.sometimes(0.4) else "="
            scope.numbers.append(name)
            return [f"{name} {operator} {value}"]
        if kind == 3:
            return [leave + self.number(scope)]
        if kind in (4, 5):
            otherwise = ["else:", *inner()] if self.sometimes(0.5) else []
            return [f"if {self.number(scope)} > 2:", *inner(), *otherwise]
        if kind == 6:
            return [f"for {self.pick('_', *scope.writable)} in range({self.pick(0, 2)}):", *inner()]
        if kind == 7:
            risky = f"    print(7 // ({self.number(scope)} % 2))"
            return ["try:", *inner(), risky, "except ZeroDivisionError:", *inner()]
        if kind == 8:
            turns, jump = self.new("turns"), self.pick("break", "continue")
            return [
                f"{turns} = 0", f"while {turns} < 2:", f"    {turns} += 1", *inner(),
                f"    if {self.number(scope)} % 2: {jump}", *inner(), "else:", *inner(),
            ]  # fmt: skip
        if kind == 9:
            return ["try:", *inner(), "finally:", "    print('finally')"]
        if kind == 10:
            return ["with Quiet():", f"    print(7 // ({self.number(scope)} % 2))", *inner()]
        if kind == 11:
            names = self.pick(*scope.writable), self.pick(*scope.writable)
            values = self.number(scope, 1), self.number(scope, 1)
            scope.numbers += names
            return [f"{', '.join(names)} = {', '.join(values)}"]
        return [
            f"if {self.number(scope)} % 2:",
            "    " + leave + self.number(scope),
        ]

    def function(self, scope, name, first=()):
        parameters = self.chance.sample(LOCALS, self.chance.randint(0, 3))
        needed = self.chance.randint(0, len(parameters))
        defaults = [f"{p}={self.number(scope, self.pick(0, 0, 1))}" for p in parameters[needed:]]
        shared = [
            v for v in scope.writable if v in scope.numbers and v not in LOCALS and "." not in v
        ]
        shared = [v for v in dict.fromkeys(shared) if self.sometimes(0.3)]
        visible = [v for v in scope.numbers if v not in LOCALS]
        inside = Scope(visible + parameters, (), [*LOCALS, *shared])
        inside.functions = scope.functions
        lines = [f"def {name}({', '.join([*first, *parameters[:needed], *defaults])}):"]
        lines += [f"    global {variable}" for variable in shared]
        if self.offers and self.sometimes(0.15):
            inside.functions = list(scope.functions)
            lines += ["    " + line for line in self.importing(inside, at_top=False)]
        lines += self.block(inside, 2, True) if self.sometimes(0.8) else []
        return [*lines, f"    return {self.number(inside)}"], parameters, needed

    def definition(self, scope):
        name, kind = self.new("f"), self.chance.randrange(10)
        if kind == 0:
            lines, parameters, needed = self.function(scope, "act", ["self"])
            base, size = self.new("Base"), self.number(scope)
            mixin = self.pick("", "", ", Quiet")
            extra = self.pick("pass", "kept = seen", f"if {self.number(scope, 1)}: size = 1")
            lines = [
                f"class {base}:", f"    size = {size}", "    seen = []", f"    {extra}",
                "    def __init__(self):", "        self.level = self.size",
                "    @property", "    def double(self):", "        return 2 * self.level",
                "    @staticmethod", "    def zero():", "        return 0",
                f"class {name.upper()}({base}{mixin}):", "    def __init__(self):",
                "        super().__init__()", "        self.seen.append(self.double + self.zero())",
                *("    " + line for line in lines),
                f"{name} = {name.upper()}()", f"print({base}.seen)",
            ]  # fmt: skip
            name += ".act"
        elif kind == 1:
            inside = Scope([*scope.numbers, "x"], scope.functions)
            lines = [f"def {name}_all(x):", f"    yield x + {self.number(inside)}", "    yield 1"]
            lines, parameters, needed = [*lines, f"{name} = lambda x: sum({name}_all(x))"], ["x"], 1
        elif kind == 2:
            lines = [
                f"def make_{name}(total):", "    def add(x):", "        nonlocal total",
                "        total ^= x", "        return total", "    return add",
                f"{name} = make_{name}({self.number(scope)})",
            ]  # fmt: skip
            parameters, needed = ["x"], 1
        elif kind == 4:
            lines = [
                f"def {name}(x):", "    class Local(Quiet):",
                f"        step = x + {self.number(scope)}", "        def __enter__(self):",
                "            return super().__enter__() + self.step + x",
                "    with Local() as y:", "        return y",
            ]  # fmt: skip
            parameters, needed = ["x"], 1
        else:
            lines, parameters, needed = self.function(scope, name)
            if kind == 3:
                lines.insert(0, "@traced")
        scope.functions.append((name, tuple(parameters), needed))
        return lines

    def importing(self, scope, at_top=True):
        module = self.pick(*self.offers)
        offer, alias = self.offers[module], self.new("m")
        plain = [v for v in dict.fromkeys(offer.numbers) if v in VARIABLES]
        kind = self.chance.randrange(6 if at_top else 3)
        if kind == 2 and plain:
            scope.numbers.append(name := self.pick(*plain))
            return [f"from {module} import {name}"]
        if kind == 3:
            scope.numbers += plain
            return [f"from {module} import *"]
        if kind == 4:
            other = self.pick(*self.offers)
            lines = [f"if {self.number(scope)} > 1:", f"    import {module} as {alias}", "else:"]
            scope.numbers.append(f"{alias}.a")
            if self.sometimes(0.5):
                scope.writable.append(f"{alias}.a")
            return [*lines, f"    import {other} as {alias}"]
        prefix = module if kind == 0 else alias
        scope.numbers += [f"{prefix}.{name}" for name in plain]
        scope.writable += [f"{prefix}.{name}" for name in plain if self.sometimes(0.2)]
        own = [each for each in offer.functions if each[0].partition(".")[0][0] == "f"]
        scope.functions += [(f"{prefix}.{name}", *rest) for name, *rest in own]
        package, _, last = module.rpartition(".")
        if kind == 0:
            return [f"import {module}"]
        return [
            f"from {package} import {last} as {alias}" if package else f"import {module} as {alias}"
        ]

    def module(self, name, length):
        scope = Scope(["a"], (), VARIABLES)
        lines = ["from aids import Quiet, say, traced", f"print({name!r}, __name__)", "a = 4"]
        for _ in range(length):
            if self.offers and self.sometimes(0.25):
                lines += self.importing(scope)
            else:
                lines += self.definition(scope) if self.sometimes(0.5) else self.statement(scope, 2)
        for _ in range(4 if name == "code" else 0):
            lines.append(f"print({self.number(scope, 3)})")
        self.offers[name] = scope
        return "\n".join(lines).encode()


AIDS = b"""
def say(value):
    print("said", value)
    return value
class Quiet:
    def __enter__(self):
        return 1
    def __exit__(self, kind, *rest):
        return kind is ZeroDivisionError
def traced(function):
    def wrapper(*arguments, **named):
        print("called with", arguments)
        return function(*arguments, **named)
    return wrapper
"""


def program(seed):
    writer = Writer(seed)
    files = {"aids.py": AIDS, "pack/__init__.py": b"print('pack')"}
    for name in MODULES[: 1 + seed % len(MODULES)]:
        files[name.replace(".", "/") + ".py"] = writer.module(name, 5)
    return files | {"code.py": writer.module("code", 10)}
