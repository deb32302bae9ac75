"""The one error that the commands expect."""


class Failure(Exception):
    """An error whose message says what is wrong and what to do. It is shown without a traceback."""
