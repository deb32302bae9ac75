"""Finds a game's settings that stand under a wrong heading, where nothing would read them."""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

TABLE = "tool.gbsnake"
TOOL, OURS = TABLE.split(".")
SIMILAR = 0.8  # "snake" and "gbsanke" are this similar to "gbsnake", and "snakefmt" is not
SUBTABLES = ("save", "sprites")


def misplaced(document: Mapping[str, Any], keys: Collection[str]) -> str:
    """Say which heading is wrong and what to write, or return "". `keys` are our settings."""
    for key, value in document.items():
        if key in keys and not isinstance(value, dict):
            return f"{key} needs the heading [{TABLE}] on a line above it"
    for heading, name, table in _other_tables(document):
        letters = _letters(name)
        is_similar = SequenceMatcher(None, letters, OURS).ratio() >= SIMILAR
        has_our_keys = any(key in keys for key in table)
        subtable = next((each for each in SUBTABLES if letters.endswith(each)), "")
        is_ours = OURS in letters or letters in (*SUBTABLES, "gb")  # as in [tool.gb.snake]
        if is_ours or (has_our_keys and (is_similar or "gamebuino" in letters)):
            right = f"{TABLE}.{subtable}" if subtable else TABLE
            return f"[{heading}] is not read. The heading must be [{right}], spelt just so"
    return ""


def _letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def _other_tables(document: Mapping[str, Any]) -> Iterator[tuple[str, str, Mapping[str, Any]]]:
    """Yield the heading, last name and contents of each top table and each one under [tool]."""
    for top, inside in document.items():
        if not isinstance(inside, dict):
            continue
        yield top, top, inside
        if SequenceMatcher(None, _letters(top), TOOL).ratio() >= SIMILAR:
            for name, table in inside.items():
                if isinstance(table, dict) and (top, name) != (TOOL, OURS):
                    yield f"{top}.{name}", name, table
