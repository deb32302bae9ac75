"""FAT's rule for the name of a file or a folder."""

import re

FORBIDDEN = re.compile(r'[\x00-\x1f\x7f"*/:<>?\\|]|[. ]\Z')
LONGEST_NAME = 255


def why_not_a_name(name: str) -> str:
    """Say why the console's drive cannot hold this name, one part of a path, or return ""."""
    if found := FORBIDDEN.search(name):
        return f"the console's drive cannot have {found[0]!r} there in a name"
    if not 0 < len(name) <= LONGEST_NAME:
        return f"a name on the console's drive has 1 to {LONGEST_NAME} letters"
    return ""
