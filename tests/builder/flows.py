"""Makes up small programs of much control flow, whose functions end up inlined into main()."""

import random

PREAMBLE = """
n = g = 0
def tick():
    global n
    n += 1
    return n * n // 7
class Quiet:
    def __enter__(self): return 3
    def __exit__(self, kind, *rest): return kind is ZeroDivisionError
"""
LOCALS = "abcd"


class Flows:
    def __init__(self, seed):
        self.chance, self.functions, self.room = random.Random(seed), [], 4

    def pick(self, *options):
        return self.chance.choice(options)

    def number(self, known, depth=1):
        if self.room and self.chance.random() < 0.3:
            return f"{self.function()}({self.number(known, 0)})"
        first, second = (self.pick(*known, *known, "g", "tick()", "2", "50000") for _ in "12")
        both = f"({first} + {second}) % 97", f"({first} if tick() % 2 else {second})"
        return self.pick(first, *both) if depth else first

    def function(self):
        self.room -= 1
        name, known = f"f{self.room}", {"a"}
        body = self.block(known, 2, False) + self.block(known, 1, False)
        result = self.number(sorted(known))
        self.functions += [f"def {name}(a):", " global g", *body, f" return {result}"]
        return name

    def block(self, known, depth, in_loop):
        count = self.chance.randint(1, 3)
        lines = [line for _ in range(count) for line in self.statement(known, depth, in_loop)]
        return [" " + line for line in lines + self.pick([], [], ["g = 1"], ["a = 2", "g = 1"])]

    def statement(self, known, depth, in_loop):
        def inner(loops=in_loop, more=()):
            return self.block({*known, *more}, depth - 1, loops)

        def value():
            return self.number(sorted(known))

        test, name = f"tick() % {self.pick(2, 3)}", self.pick(*LOCALS)
        risky = f" g = 7 // ({test})"
        kind = self.chance.randrange(12 if depth else 6)
        if kind < 3:
            other = self.pick(*LOCALS)
            line = self.pick(
                lambda: f"{name} = {other} = {value()}",
                lambda: f"{name}, {other} = {value()}, {value()}",
                lambda: f"{name} = {value()}; {other} = {name} + 1; {other} += {name}",
            )()
            known |= {name, other}
            return [line]
        if kind < 5:
            return [
                f"print({value()}, {', '.join(sorted(known))})" if kind == 3 else f"g = {value()}"
            ]
        if kind == 5:
            return [f"if {test}: " + (self.pick("break", "continue") if in_loop else "g = 1")]
        if kind < 8:
            return [f"if {value()} % 2:", *inner(), *self.pick(list, lambda: ["else:", *inner()])()]
        if kind == 8:
            heads = [f"for {name} in {each}:" for each in ("range(2)", "range(2, 2)", "(4, 5)")]
            head = self.pick(*heads, f"while n < 300 and {test}:")
            body = inner(True, [name] if head in heads else [])
            return [head, *body, *self.pick(list, lambda: ["else:", *inner()])()]
        if kind == 9:
            return ["try:", *inner(), risky, *inner(), "except ZeroDivisionError:", *inner()]
        if kind == 10:
            return ["try:", *inner(), "finally:", *inner(False)]
        return [f"with Quiet() as {name}:", *inner(), risky, *inner()]


def flows(seed):
    writer = Flows(seed)
    first = writer.function()
    ending = [
        "ROW = (1, (2, 3), 'a text of some length')",
        "for _ in range(3):",
        f" x = {first}(g)",
        " print(x, g, n, ROW)",
    ]
    return {"code.py": "\n".join([PREAMBLE, *writer.functions, *ending]).encode()}
