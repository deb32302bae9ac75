"""The one error that the commands expect."""


class Failure(Exception):
    """Says what is wrong and what to do. It is shown without a traceback."""
