"""Methods of text, and formatting, where the console's differ from CPython's."""

import re
import string
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from host_shim.language.floats import Float, as_written
from host_shim.simulator.python.sizes import require_room
from host_shim.translation import _

PERCENT_FIELD = re.compile(r"%(?:\((\w*)\))?[-+ #0]*(\*|\d*)(?:\.(\*|\d*))?(.)", re.DOTALL)


def percent(layout: str, given: Any) -> str:
    """Compute `layout % given` with the console's rounding, and refuse a field too wide to fit."""
    values = list(given) if type(given) is tuple else [given]
    pieces = []
    end = 0
    for field in PERCENT_FIELD.finditer(layout):
        key, width, precision, kind = field.groups()
        stars = [values.pop(0) for part in (width, precision) if part == "*" and values]
        for size in (*stars, *map(int, re.findall(r"\d+", f"{width} {precision}"))):
            require_room(abs(size))
        taken = []
        if kind != "%":
            taken = values[:1] if key is None else [given[key]]
        del values[: len(taken)]
        if taken and kind in "eEfFgG" and isinstance(taken[0], int | float):
            asked = stars[-1] if precision == "*" else precision
            digits = 6 if precision is None else int(asked or 0)
            taken = [as_written(Float(taken[0]), kind.lower(), digits)]
        alone = field[0].replace(f"({key})", "")
        pieces += [layout[end : field.start()], alone % (*stars, *taken)]
        end = field.end()
    return "".join(pieces) + layout[end:] % (() if isinstance(given, dict) else tuple(values))


class _Formatter(string.Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        for size in re.findall(r"\d+", spec):
            require_room(int(size))
        is_as_float = isinstance(value, int) and spec.endswith(tuple("eEfFgG%"))
        return format(Float(value) if is_as_float else value, spec)


def _format(text: str, /, *arguments: Any, **keywords: Any) -> str:
    if re.search(r"\{\w*[.[]", text.replace("{{", "")):
        raise NotImplementedError(_("format() takes no . or [ between { and } on the console"))
    return _Formatter().vformat(text, arguments, keywords)


def _on_bytes(name: str, text: str, *arguments: Any) -> Any:
    """Run a str method on bytes, as the console does: é is no letter there, and \\x1c no space."""

    def encoded(value: Any) -> Any:
        return value.encode(errors="surrogateescape") if isinstance(value, str) else value

    def decoded(value: Any) -> Any:
        return value.decode(errors="surrogateescape") if isinstance(value, bytes) else value

    if any(isinstance(each, bytes | bytearray) for each in arguments):
        raise TypeError("can't convert 'bytes' object to str implicitly")
    result = getattr(encoded(text), name)(*map(encoded, arguments))
    return list(map(decoded, result)) if isinstance(result, list) else decoded(result)


def _search(name: str, text: Any, wanted: Any, *span: Any) -> Any:
    """Run find(), count() or the like. On the console, a start past the end counts as the end."""
    if name == "startswith" and span == (None,):
        raise TypeError(_("startswith() takes no None on the console; leave it out"))
    if name != "startswith" and type(wanted) is not type(text):
        raise TypeError(f"can't convert '{type(wanted).__name__}' object to str implicitly")
    if span and isinstance(span[0], int):
        span = (min(span[0], len(text)), *span[1:])
    if name == "count" and not wanted:  # count("") counts the gaps between UTF-8 characters
        start, end = (*span, None, None)[:2]
        part = text[start:end]
        return 1 + len(part if type(part) is str else [byte for byte in part if byte >> 6 != 0b10])
    return getattr(text, name)(wanted, *span)


def _join(glue: Any, parts: Iterable[Any], /) -> Any:
    parts = list(parts)
    if any(type(part) is bytearray for part in parts):
        raise TypeError(_("join() takes no bytearray on the console; write bytes(...)"))
    require_room(len(glue) * len(parts))
    return glue.join(parts)


def _replace(text: Any, old: Any, new: Any, most: int = -1, /) -> Any:
    if most < 0:
        require_room(text.count(old) * len(new))
    return text.replace(old, new, most)


_ON_BYTES = "isalpha isdigit islower isspace isupper lower lstrip rsplit rstrip split strip upper"
_SEARCHES = "count find index rfind rindex startswith"
OF_BYTES: dict[str, Callable[..., Any]] = {
    "join": _join,
    "replace": _replace,
    **{name: partial(_search, name) for name in _SEARCHES.split()},
}
OF_TEXT: dict[str, Callable[..., Any]] = {
    "format": _format,
    **OF_BYTES,
    **{name: partial(_on_bytes, name) for name in _ON_BYTES.split()},
}
