"""Built-in methods and functions, where the console's do less than CPython's, or something else."""

import array
import builtins
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import MethodWrapperType
from typing import Any

from host_shim.language import lacks
from host_shim.language.numbers import fit
from host_shim.simulator.python import classes, text
from host_shim.simulator.python.buffers import new_bytearray, type_code, wrapped
from host_shim.simulator.python.native import buffer
from host_shim.simulator.python.operators import kind_of, refuse
from host_shim.simulator.python.sizes import bounded, paced, require_room, sized
from host_shim.translation import _

Function = Callable[..., Any]


def sort(items: list[Any], *, key: Function | None = None, reverse: bool = False) -> None:
    """Sort by the console's quicksort around the last item, which reorders items that tie."""
    rank = key or (lambda item: item)

    def is_before(left: Any, right: Any) -> bool:
        return bool(left < right) != bool(reverse)

    if key is None and all(type(item) is int for item in items):  # ties do not show in ints
        return items.sort(reverse=bool(reverse))
    spans = [(0, len(items) - 1)]
    while spans:
        first, last = spans.pop()
        if first >= last:
            continue
        pivot, low, high = rank(items[last]), first, last
        while True:
            while low < high and is_before(rank(items[low]), pivot):
                low += 1
            high -= 1
            while low < high and is_before(pivot, rank(items[high])):
                high -= 1
            if low >= high:
                break
            items[low], items[high] = items[high], items[low]
            low += 1
        items[low], items[last] = items[last], items[low]
        halves = [(first, high), (low + 1, last)]
        spans += reversed(halves) if high - first < last - low - 1 else halves  # the shorter first
    return None


def sorted_list(source: Iterable[Any], /, **order: Any) -> list[Any]:
    items = list(source)
    sort(items, **order)
    return items


def _insert(items: list[Any], index: int, value: Any, /) -> None:
    """Insert into a list. The console takes an index of True or False for a very large number."""
    sized(items).insert(len(items) if type(index) is bool else index, value)


def _extend(items: Any, more: Any) -> None:
    extend = items.extend if type(items) is bytearray else items.frombytes
    extend(buffer(more))
    sized(items)


def _to_bytes(number: int, size: int, order: Any, _signed: object = False) -> bytes:
    require_room(size)
    return int(number % 256**size).to_bytes(size, order)


class dict_view:
    """The result of keys(), values() or items(). On the console it has no len(), and is no set."""

    def __init__(self, view: Iterable[Any]) -> None:
        self._view = view

    def __iter__(self) -> Iterator[Any]:
        return iter(self._view)

    def __repr__(self) -> str:
        return repr(self._view)


_FOR_BUFFERS: dict[str, Function] = {
    "append": lambda items, value: sized(items).append(wrapped(type_code(items), value)),
    "extend": _extend,
}
OWN_METHODS: dict[type, dict[str, Function]] = {
    str: text.OF_TEXT,
    bytes: text.OF_BYTES,
    list: {"insert": _insert, "sort": sort},
    dict: {
        "keys": lambda table: dict_view(table.keys()),
        "values": lambda table: dict_view(table.values()),
        "items": lambda table: dict_view(table.items()),
    },
    int: {"to_bytes": _to_bytes},
    bytearray: _FOR_BUFFERS,
    array.array: _FOR_BUFFERS,
}
GROWING = {"add", "append", "insert", "setdefault"}  # methods that add one item
# The functions and methods that keep all the items of what they are given.
COLLECTING_FUNCTIONS = {"bytearray", "bytes", "dict", "list", "set", "sorted", "tuple"}
COLLECTORS = COLLECTING_FUNCTIONS | {"extend", "fromkeys", "join", "union", "update"}
# These loop inside CPython, where a stuck program would never hand back control.
WALKERS = {"all", "any", "enumerate", "filter", "map", "max", "min", "sum", "zip"}
FUNCTIONS = lacks.FUNCTIONS | COLLECTING_FUNCTIONS | WALKERS  # a call by name goes to callee()
INTROSPECTION = {"__bases__", "__class__", "__dict__", "__doc__", "__mro__", "__name__"}
ERROR_DETAILS = {"errno", "filename", "strerror"}
# The attributes that go through member(). Any other does so only when it is called with keywords.
WATCHED = {
    *(name for kind, has in lacks.MEMBERS.items() for name in dir(kind) if name not in has),
    *(name for methods in OWN_METHODS.values() for name in methods),
    *lacks.MOST_ARGUMENTS, *GROWING, *COLLECTORS,
    *classes.NEVER_CALLED, *INTROSPECTION, *ERROR_DETAILS,
}  # fmt: skip


def member(owner: Any, name: str) -> Any:
    """Look up `owner.name` as the console would, or raise its AttributeError."""
    kind = dict if owner is dict and name == "fromkeys" else kind_of(owner)
    if kind in lacks.MEMBERS:
        refuse(lacks.member(kind, name))
        own = OWN_METHODS.get(kind, {}).get(name)
        found = partial(own, owner) if own else getattr(owner, name)
        return partial(_call, found, kind, name) if callable(found) else found
    if name in classes.NEVER_CALLED and hasattr(owner, classes.ASIDE + name):
        return getattr(owner, classes.ASIDE + name)
    found = getattr(owner, name)
    is_stored_name = name == "__name__" and name in getattr(owner, "__dict__", ())
    if name in INTROSPECTION and not is_stored_name:
        advice = _("keep what you need in an attribute of your own")
    elif name in ERROR_DETAILS and isinstance(owner, OSError):
        advice = _("its number is error.args[0]")
    elif name == "__init__" and kind is super and _is_method_of_object(found):
        advice = _("this class has no parent to call, so leave the line out")
    else:
        return found
    raise lacks.no_attribute(kind, name, advice)


def _is_method_of_object(method: object) -> bool:
    return isinstance(method, MethodWrapperType) and method.__objclass__ is object


def _call(function: Function, kind: type | None, name: str, /, *given: Any, **keywords: Any) -> Any:
    """Call a built-in, after the console's checks of its arguments, and check its result's size."""
    if kind or name in lacks.FUNCTIONS:
        refuse(lacks.call(kind, name, [type(value) for value in given], keywords))
    if given and name in COLLECTORS:
        given = (bounded(given[0]), *given[1:])
    result = function(*given, **keywords)
    sized(getattr(function, "__self__", None))  # a method may have grown its object
    return sized(result)


def _new_bytes(*given: Any) -> bytes:
    if given and isinstance(given[0], int):
        require_room(given[0])
    return bytes(*given)


def total(items: Iterable[Any], start: Any = 0, /) -> Any:
    """Add up items as the console's sum() does, which overflows and rounds at each step."""
    for item in items:
        start = sized(start + item)
    return start


def _new_int(*given: Any) -> Any:
    if given and isinstance(given[0], float) and abs(given[0]) >= 2**30:
        raise ValueError("float too big")
    if len(given) == 1 and isinstance(given[0], str) and re.search("0[box]", given[0].lower()):
        return fit(int(given[0], 0))  # the console heeds a prefix such as 0x
    return fit(int(*given))


OWN_FUNCTIONS: dict[str, Function] = {
    "bytearray": new_bytearray,
    "bytes": _new_bytes,
    "enumerate": lambda *given, **_: enumerate(*given),  # the console ignores start=1
    "int": _new_int,
}


def callee(function: Function, name: str, console: dict[str, Any], loop_turn: Function) -> Any:
    """Return the console's version of one of FUNCTIONS, for a program that calls it by name.

    A type has to stay itself for isinstance(), so it cannot be replaced among the builtins."""
    if function is not console[name]:
        return function  # the program has given the name to something of its own
    own = OWN_FUNCTIONS.get(name) if function is getattr(builtins, name) else None
    call = partial(_call, own or function, None, name)
    if name in WALKERS:
        return lambda *given, **keywords: call(*(paced(x, loop_turn) for x in given), **keywords)
    return call
