"""Finds every message that the workshop's page may show, as its catalogue must have it."""

import ast
import json
import re
from html.parser import HTMLParser

from gbsnake.web.bundle import sources
from gbsnake.workshop.completions import completions
from gbsnake.workshop.page import INSIDE, STATIC, make_page

MARKS = ("_", "N_", "ngettext")
JS_MESSAGE = re.compile(r'\b_\(\s*("(?:[^"\\]|\\.)*")')


def all_messages():
    """By the English text: its English plural, or None."""
    found = dict.fromkeys([*in_html(make_page()), *in_scripts(), *in_the_api()])
    for source in sources([INSIDE]).values():
        found |= in_python(source)
    return found


def in_python(source):
    found = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in MARKS:
            first, *rest = node.args
            is_built = isinstance(first, ast.JoinedStr | ast.BinOp)
            assert not is_built, f"No catalogue can hold {ast.unparse(first)}"
            if isinstance(first, ast.Constant):
                found[first.value] = rest[0].value if rest else None
    return found


def in_scripts():
    texts = (path.read_text("utf-8") for path in sorted(STATIC.glob("*.js")))
    return [json.loads(literal) for text in texts for literal in JS_MESSAGE.findall(text)]


def in_the_api():
    return [member["info"] for members in completions().values() for member in members]


def in_html(page):
    """The texts and labels that words.js translates."""
    found, skipped = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            attributes = dict(attributes)
            is_words = tag not in ("script", "style") and attributes.get("translate") != "no"
            if skipped[-1:] == [tag] or not (skipped or is_words):
                skipped.append(tag)
            if not skipped and "aria-label" in attributes:
                found.append(attributes["aria-label"])

        def handle_endtag(self, tag):
            if skipped[-1:] == [tag]:
                skipped.pop()

        def handle_data(self, data):
            if data.strip() and not skipped:
                found.append(" ".join(data.split()))

    Reader().feed(page)
    return found
