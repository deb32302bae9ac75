"""Gives a function that main() calls in several places a single call, so that it can be inlined.

Left as a function, it would make a global of every variable that it shares with main(). Python has
no goto, so each place notes its number and goes back to the top of a loop. The call is there, and
the way down to that place is then taken again, past all that has been done already:

    if a:               place = 0
        f()             while True:
    b()                     if place: f()
    f()                     if place <= 1:
                                if place or a:
                                    if not place: place = 1; continue
                                    place = 0
                            if not place: b()
                            if not place: place = 2; continue
                            place = 0
                            break
"""

import ast
from collections import Counter
from functools import partial

from gbsnake.builder.ir import costs, naming, tree
from gbsnake.builder.ir.returns import is_plain, without_returns
from gbsnake.builder.ir.tree import assign, load
from host_shim.language.flow import loop_exits

LEAST_SAVING = 200  # bytes of heap; the way down takes up to 100, and a little time
Places = dict[ast.stmt, ast.Call]


def merge_calls(program: ast.Module, number: int) -> bool:
    """Merge the calls of the function that this saves most on. Says whether there was one."""
    main = tree.main_of(program)
    nodes = tree.walk(program)
    reads, mentions = Counter(tree.read(nodes)), Counter(tree.names(nodes))
    statements = [n for n in tree.walk_scope(main.body) if isinstance(n, ast.Expr | ast.Assign)]
    candidates = []
    for function in program.body[:-1]:
        if isinstance(function, ast.FunctionDef):
            places: Places = {s: call for s in statements if (call := _call_of(function, s.value))}
            if len(places) == reads[function.name] > 1 and is_plain(function):
                candidates.append((_saving(function, program, reads, mentions), function, places))
    for saving, function, places in sorted(candidates, key=lambda each: -each[0]):
        is_worth_it = saving >= LEAST_SAVING and without_returns(function.body, []) is not None
        if is_worth_it and _Merger(function, places, number).merge(main.body):
            return True
    return False


def _call_of(function: ast.FunctionDef, value: ast.expr) -> ast.Call | None:
    match value:
        case ast.Call(ast.Name(function.name), given, []) if not tree.has(given, ast.Starred):
            return value if len(given) == len(function.args.args) else None
    return None


def _saving(
    function: ast.FunctionDef, program: ast.Module, reads: Counter[str], mentions: Counter[str]
) -> float:
    """Guess the bytes saved if all that only main(), a function and its helpers use is local."""
    others = {tree.name_in(each): each for each in program.body[:-1] if each is not function}
    family: list[ast.stmt] = [function]
    for member in family:
        helpers = (name for name in tree.read(tree.walk(member)) if reads[name] == 1)
        family += [others.pop(name) for name in helpers if name in others]
    shared = set(filter(naming.is_global, tree.names(tree.walk(family))))
    shared -= set(tree.names(tree.walk(others.values())))
    uses = sum(mentions[name] for name in shared)
    return costs.GLOBAL_BYTES * len(shared) + costs.GLOBAL_USE_BYTES * uses


class _Merger:
    def __init__(self, function: ast.FunctionDef, places: Places, number: int) -> None:
        self._function, self._places = function, places
        self._local = partial(naming.local, owner=f"merge{number}")
        self._arguments = [self._local(f"argument{n}") for n in range(len(function.args.args))]
        self._place, self._result = self._local("place"), self._local("result")
        self._reached = 0  # the number of the last place that has been rewritten

    def merge(self, body: list[ast.stmt]) -> bool:
        block = self._innermost(body)
        with_places = [index for index, each in enumerate(block) if self._count(each)]
        first, last = with_places[0], with_places[-1]
        region = block[first : last + 1]
        if loop_exits(region) or not all(map(self._can_return_to, region)):
            return False
        call = tree.call(self._function.name, *map(load, self._arguments))
        has_result = tree.has(self._places, ast.Assign)
        calling = assign(self._result, call) if has_result else ast.Expr(call)
        way_down = self._block(region, ast.Continue)
        loop = [ast.If(load(self._place), [calling], []), *way_down, ast.Break()]
        new = [self._set_place(0), ast.While(ast.Constant(True), loop, [])]
        block[first : last + 1] = [tree.placed(each, tree.place_of(region[0])) for each in new]
        return True

    def _count(self, code: tree.Code) -> int:
        """Count the places in this code."""
        return len(self._places.keys() & tree.walk_scope(code))

    def _innermost(self, body: list[ast.stmt]) -> list[ast.stmt]:
        """Return the smallest block that has all of the places in it."""
        for node in body:
            for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
                if self._count(block) == len(self._places):
                    return self._innermost(block)
        return body

    def _can_return_to(self, statement: ast.stmt) -> bool:
        match statement:
            case _ if statement in self._places:
                # The locals for its arguments and its result would keep an object alive.
                call = self._places[statement]
                passed = call if isinstance(statement, ast.Assign) else call.args
                return not costs.makes_object(passed, {self._function.name: self._function})
            case _ if not self._count(statement):
                return True
            case ast.If(_, body, orelse):
                return all(map(self._can_return_to, body + orelse))
            case ast.While(_, body, orelse) | ast.For(
                ast.Name(), ast.Call(ast.Name("range"), [ast.Constant(int())], []), body, orelse
            ):
                return not self._count(orelse) and all(map(self._can_return_to, body))
        return False

    # -- the way down. `leave` is the statement that gets from there to the top of the loop.

    def _block(self, body: list[ast.stmt], leave: type[ast.stmt]) -> list[ast.stmt]:
        body = [part for each in body for part in self._as_while(each)]
        new: list[ast.stmt] = []
        done: list[ast.stmt] = []
        for index, statement in enumerate(body):
            if not self._count(statement):
                done.append(statement)
                continue
            if done:
                new.append(ast.If(self._is_first_time(), done, []))
            done, way = [], self._statement(statement, leave)
            if self._count(body[index + 1 :]):
                way = [ast.If(self._is_up_to(self._reached), way, [])]
            new += [tree.placed(each, tree.place_of(statement)) for each in way]
        return new + done

    def _statement(self, node: ast.stmt, leave: type[ast.stmt]) -> list[ast.stmt]:
        if isinstance(node, ast.While):
            node.test = ast.BoolOp(ast.Or(), [load(self._place), node.test])
            node.body = self._block(node.body, ast.Break)
            return [node, ast.If(load(self._place), [leave()], [])]
        if isinstance(node, ast.If):
            in_body, in_else = self._count(node.body), self._count(node.orelse)
            node.body = self._block(node.body, leave)
            if in_body and in_else:
                node.test = ast.IfExp(load(self._place), self._is_up_to(self._reached), node.test)
            elif in_body:
                node.test = ast.BoolOp(ast.Or(), [load(self._place), node.test])
            else:
                node.test = ast.BoolOp(ast.And(), [self._is_first_time(), node.test])
            node.orelse = self._block(node.orelse, leave)
            return [node]
        self._reached += 1
        passing = map(assign, self._arguments, self._places[node].args)
        going = [*passing, self._set_place(self._reached), leave()]
        back = [ast.Assign(node.targets, load(self._result))] if type(node) is ast.Assign else []
        return [ast.If(self._is_first_time(), going, []), self._set_place(0), *back]

    def _as_while(self, node: ast.stmt) -> list[ast.stmt]:
        """Make a `while` of a `for` that has a place in it: a `for` cannot be left and resumed."""
        if type(node) is not ast.For or type(node.iter) is not ast.Call or not self._count(node):
            return [node]
        turn = self._local(f"turn{len(tree.walk(node))}")  # a loop within it is smaller
        step = ast.AugAssign(ast.Name(turn, ast.Store()), ast.Add(), ast.Constant(1))
        test = ast.Compare(load(turn), [ast.Lt()], node.iter.args)
        loop = ast.While(test, [assign(node.target, load(turn)), step, *node.body], node.orelse)
        return [assign(turn, ast.Constant(0)), tree.placed(loop, tree.place_of(node))]

    def _set_place(self, number: int) -> ast.stmt:
        return assign(self._place, ast.Constant(number))

    def _is_first_time(self) -> ast.expr:
        return ast.UnaryOp(ast.Not(), load(self._place))

    def _is_up_to(self, number: int) -> ast.expr:
        return ast.Compare(load(self._place), [ast.LtE()], [ast.Constant(number)])
