"""Marks the messages that a pupil may read, so that the workshop can show them in their language.

They stay English until `install` is given a catalogue, which only the workshop's page does.
A message is one whole literal with named places: `_("{name} is unknown").format(name=name)`.
"""

import gettext
import io

_catalogue = gettext.NullTranslations()


def install(compiled: bytes | None) -> None:
    """Translate from now on by this catalogue (a .mo file's bytes), or stop if it is None."""
    global _catalogue
    _catalogue = (
        gettext.GNUTranslations(io.BytesIO(compiled)) if compiled else gettext.NullTranslations()
    )


def _(message: str) -> str:
    """Return the message in the pupil's language."""
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Return the form of a message that goes with this count, in the pupil's language."""
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message in a table that is built at import. Pass it through `_` where it is shown."""
    return message
