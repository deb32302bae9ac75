"""Functions and modules that are written in C on the console, and are as strict."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

Converter = Callable[[Any], Any]


def native(
    function: Callable[..., Any], *converters: Converter, required: int | None = None
) -> Callable[..., Any]:
    """Takes no keywords, and one argument for each converter; those past `required` may be left."""
    most = len(converters)
    least = most if required is None else required

    def call(*arguments: object, **keywords: object) -> Any:
        if keywords:
            raise TypeError("function does not take keyword arguments")
        if not least <= len(arguments) <= most:
            raise TypeError(_miscounted(len(arguments), least, most))
        return function(*[convert(a) for convert, a in zip(converters, arguments)])  # noqa: B905

    return call


def _miscounted(given: int, least: int, most: int) -> str:
    if least == most:
        return f"function takes {most} positional arguments but {given} were given"
    if given < least:
        return f"function missing {least - given} required positional arguments"
    return f"function expected at most {most} arguments, got {given}"


def anything(value: object) -> object:
    return value


def buffer(value: Any) -> bytes:
    try:
        return value.encode() if isinstance(value, str) else memoryview(value).tobytes()
    except TypeError:
        raise TypeError("object with buffer protocol required") from None


class NativeModule(ModuleType):
    """It lives in flash, so nothing in it can be changed."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"'module' object has no attribute '{name}'")


def module(name: str, /, **members: object) -> ModuleType:
    made = NativeModule(name)
    vars(made).clear()
    vars(made).update(members, __name__=name)
    return made
