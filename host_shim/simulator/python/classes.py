"""Classes on the console, which calls only some of Python's special methods."""

import builtins
from collections.abc import Callable
from typing import Any, NoReturn

from host_shim.translation import _

_BINARY = ["mul", "truediv", "floordiv", "mod", "pow", "or", "xor", "and", "lshift", "rshift"]
_OTHER = "radd rsub divmod rdivmod neg pos invert abs int float index round trunc floor ceil"
# Where CPython would call a REFUSED method, the console fails. An IGNORED one it just skips.
REFUSED = {f"__{way}{name}__" for name in _BINARY for way in ("", "r", "i")}
REFUSED |= {f"__{name}__" for name in _OTHER.split()}
IGNORED = {
    "__class_getitem__", "__del__", "__delattr__", "__dir__", "__format__", "__getattribute__",
    "__init_subclass__", "__missing__", "__ne__", "__set_name__", "__setattr__", "__slots__",
}  # fmt: skip
NEVER_CALLED = REFUSED | IGNORED
COMPARISONS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}
ASIDE = "set aside "  # prefixed to their names: hidden from CPython, but a program may call them


def build_class(body: Any, name: str, /, *bases: type, **keywords: object) -> Any:
    if keywords:
        raise TypeError(_("a class takes no {name}= on the console").format(name=min(keywords)))
    return builtins.__build_class__(body, name, *bases, metaclass=_new_class)


def _new_class(name: str, bases: tuple[type, ...], members: dict[str, Any]) -> type:
    """Make a class, with the special methods that the console never calls set aside."""
    for special in NEVER_CALLED & members.keys():
        members[ASIDE + special] = members.pop(special)
        if special in REFUSED:
            words = _(
                "the console never calls {name}.{method}; give the method a plain name, and "
                "call that. Of the arithmetic signs, only + and - work on a class of your own"
            )
            members[special] = _refusal(words.format(name=name, method=special))
    made = type(name, bases, members)
    if COMPARISONS.keys() & members.keys():  # CPython would answer a > b by asking b < a
        for special, sign in COMPARISONS.items():
            if getattr(made, special) is getattr(object, special):
                words = _("on the console, {sign} needs {name}.{method}")
                setattr(made, special, _refusal(words.format(sign=sign, name=name, method=special)))
    return made


def _refusal(reason: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise TypeError(reason)

    return refuse
