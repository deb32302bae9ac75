"""What the console's built-in types and functions cannot do, and what to write instead.

The simulator asks this of values, and `gbsnake check` of source whose types are plain to see.
"""

import array
from collections.abc import Collection, Sequence

from host_shim.errors import explained
from host_shim.translation import N_, _

_TEXT = """
    count endswith find format index isalpha isdigit islower isspace isupper join lower lstrip
    replace rfind rindex rsplit rstrip split startswith strip upper
"""
_MEMBERS: dict[type, str] = {
    str: _TEXT,
    bytes: _TEXT,
    bytearray: "append extend",
    array.array: "append extend",
    memoryview: "",
    int: "from_bytes to_bytes",
    float: "",
    range: "start stop step",
    tuple: "count index",
    list: "append clear copy count extend index insert pop remove reverse sort",
    dict: """
        clear copy fromkeys get items keys pop popitem setdefault update values
        __delitem__ __getitem__ __setitem__
    """,
    set: """
        add clear copy difference difference_update discard intersection intersection_update
        isdisjoint issubset issuperset pop remove symmetric_difference symmetric_difference_update
        union update __contains__
    """,
}
MEMBERS = {kind: frozenset(names.split()) for kind, names in _MEMBERS.items()}
TAKES_KEYWORDS = {"format", "sort", "update"}  # the only methods that do

_NO_KEYWORDS = "bytearray bytes enumerate int iter map next pow round str sum zip"
FUNCTIONS = frozenset(_NO_KEYWORDS.split())  # built-ins that accept less than CPython's do

# By function or method: how many arguments it takes at most, and what happens with more.
MOST_ARGUMENTS: dict[str, tuple[int, type[Exception], str]] = {
    "bytearray": (1, TypeError, N_("leave the encoding out")),
    "endswith": (1, NotImplementedError, N_("slice the text first")),
    "intersection": (1, TypeError, N_("write a & b & c")),
    "intersection_update": (1, TypeError, N_("call it once for each")),
    "iter": (1, TypeError, N_("write a while loop")),
    "next": (1, TypeError, N_("catch StopIteration")),
    "pow": (2, NotImplementedError, N_("write pow(a, b) % c")),
    "startswith": (2, TypeError, N_("slice the text first")),
    "union": (1, TypeError, N_("write a | b | c")),
}
# By a method that the console's str lacks: what to write instead.
FOR_TEXT = {
    "capitalize": "text[:1].upper() + text[1:].lower()",
    "casefold": "text.lower()",
    "center": '"{:^8}".format(text)',
    "decode": 'str(data, "utf-8")',
    "encode": 'bytes(text, "utf-8")',
    "isalnum": N_("c.isalpha() or c.isdigit(), for each letter c"),
    "isdecimal": "text.isdigit()",
    "isnumeric": "text.isdigit()",
    "ljust": '"{:<8}".format(text)',
    "partition": "text.split(mark, 1)",
    "removeprefix": N_("text[len(prefix):], if text.startswith(prefix)"),
    "removesuffix": N_("text[:-len(suffix)], if text.endswith(suffix)"),
    "rjust": '"{:>8}".format(text)',
    "rpartition": "text.rsplit(mark, 1)",
    "splitlines": 'text.split("\\n")',
    "title": N_("word[:1].upper() + word[1:], for each word"),
    "zfill": '"%03d" % number',
}


def member(kind: type, name: str) -> Exception | None:
    """Return the error to raise if the console's `kind` has no such method or attribute."""
    if name in MEMBERS[kind]:
        return None
    if kind in (str, bytes) and name in FOR_TEXT:
        advice = _("write {code}").format(code=_(FOR_TEXT[name]))
    elif kind in (bytearray, array.array) and name in MEMBERS[list]:
        advice = _("use a list, or write a loop")
    elif names := sorted(name for name in MEMBERS[kind] if not name.startswith("_")):
        advice = _("it has only {names}").format(names=", ".join(names))
    else:
        advice = _("it has no methods")
    return no_attribute(kind, name, advice)


def no_attribute(kind: type, name: str, advice: str) -> Exception:
    """Make the firmware's AttributeError, with advice for the person who reads it."""
    words = _("'{kind}' object has no attribute '{name}' on the console; {advice}")
    return explained(
        AttributeError(f"'{kind.__name__}' object has no attribute '{name}'"),
        words.format(kind=kind.__name__, name=name, advice=advice),
    )


def call(
    kind: type | None, name: str, given: Sequence[type | None], keywords: Collection[str]
) -> Exception | None:
    """Return the error to raise if a method of `kind`, or one of FUNCTIONS, refuses its arguments.

    `given` has the type of each argument, or None where that is not known."""
    first = given[0] if given else None
    if keywords and name not in TAKES_KEYWORDS and name != "enumerate":  # which ignores them
        words = _(
            "{name}() takes no keyword arguments on the console; "
            "leave out `{keyword}=`, and give the values in their order"
        )
        return TypeError(words.format(name=name, keyword=min(keywords)))
    if name in MOST_ARGUMENTS and len(given) > MOST_ARGUMENTS[name][0]:
        most, error, advice = MOST_ARGUMENTS[name]
        if most == 1:
            words = _("{name}() takes at most one value on the console; {advice}")
        else:
            words = _("{name}() takes at most two values on the console; {advice}")
        return error(words.format(name=name, advice=_(advice)))
    if name == "rsplit" and first is type(None) and len(given) == 2:
        return NotImplementedError(_('rsplit(None, n) is not on the console; write rsplit(" ", n)'))
    if name in ("startswith", "endswith") and first is tuple:
        words = _("{name}() takes no tuple on the console; join several calls with `or`")
    elif name.endswith("strip") and first is type(None):
        words = _("{name}() takes no None on the console; leave it out")
    elif name in ("bytearray", "bytes") and first is bool:
        words = _("{name}() takes no True or False on the console; write a number")
    elif name == "extend" and kind is not list and first in (list, tuple, range):
        words = _(
            "{name}() takes only bytes or an array on the console; write a loop with append()"
        )
    else:
        return None
    return TypeError(words.format(name=name))


def step(kind: type, is_read: bool) -> Exception | None:
    """Return the error to raise if a slice of `kind` cannot have a step."""
    if kind is range or (kind is list and is_read) or kind not in MEMBERS:
        return None
    advice = _("slice a list, as in list(text)[::-1]") if is_read else _("write a loop")
    words = _("a slice of {kind} takes no step on the console; {advice}")
    return explained(
        NotImplementedError("only slices with step=1 (aka None) are supported"),
        words.format(kind=kind.__name__, advice=advice),
    )


def search(kind: type, wanted: type | None) -> Exception | None:
    """Return the error to raise if `in` cannot look for a `wanted` in a `kind`."""
    if kind in (bytearray, array.array) and wanted is int:
        words = _("`in` cannot look for a number in this {kind} on the console; write a loop")
        return NotImplementedError(words.format(kind=kind.__name__))
    return None
