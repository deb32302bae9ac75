"""The console's Python, as far as CPython can be made to behave like it."""
