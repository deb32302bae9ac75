"""Makes functions and modules as strict as the console's own, which are written in C."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

Converter = Callable[[Any], Any]


def native(
    function: Callable[..., Any], *converters: Converter, required: int | None = None
) -> Callable[..., Any]:
    """Wrap a function to convert each argument and refuse keywords. `required` is the fewest."""
    most = len(converters)
    least = most if required is None else required

    def call(*arguments: object, **keywords: object) -> Any:
        if keywords:
            raise TypeError("function does not take keyword arguments")
        if not least <= len(arguments) <= most:
            raise TypeError(_wrong_count_message(len(arguments), least, most))
        return function(*[convert(a) for convert, a in zip(converters, arguments)])  # noqa: B905

    return call


def _wrong_count_message(given: int, least: int, most: int) -> str:
    if least == most:
        return f"function takes {most} positional arguments but {given} were given"
    if given < least:
        return f"function missing {least - given} required positional arguments"
    return f"function expected at most {most} arguments, got {given}"


def anything(value: object) -> object:
    return value


def buffer(value: Any) -> bytes:
    """Convert an argument to bytes, as the firmware does with text or a bytes-like object."""
    try:
        return value.encode() if isinstance(value, str) else memoryview(value).tobytes()
    except TypeError:
        raise TypeError("object with buffer protocol required") from None


class NativeModule(ModuleType):
    """A module that cannot be changed, since the console keeps its own in flash."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"'module' object has no attribute '{name}'")


def module(name: str, /, **members: object) -> ModuleType:
    made = NativeModule(name)
    vars(made).clear()
    vars(made).update(members, __name__=name)
    return made
