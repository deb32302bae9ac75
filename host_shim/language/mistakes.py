"""Says a SyntaxError in a pupil's words."""

import re

from host_shim.translation import N_, _

NO_COLON = N_("a colon is missing: this line must end with :")
# By the start of CPython's message. A pattern's named groups fill the places in its words.
BY_MESSAGE = {
    r"expected ':'": NO_COLON,
    r"expected '\('": N_("a function's name needs brackets after it, as in def draw():"),
    r"unterminated triple|EOF while scanning": N_("this text needs three quotes to end it"),
    r"unterminated string|EOL while": N_("the text on this line has no closing quote; add one"),
    r".*Is this intended to be part of the string": N_(
        "a quote inside this text ends it too early; put the other kind of quotes around it"
    ),
    r"'(?P<sign>.)' was never closed": N_(
        "the {sign} on this line is never closed; add its closing bracket"
    ),
    r"unmatched '(?P<sign>.)'": N_(
        "this {sign} closes nothing; remove it, or add its opening bracket"
    ),
    r"closing parenthesis '(?P<last>.)' does not match opening parenthesis '(?P<first>.)'": N_(
        "this {last} cannot close a {first}; brackets go in pairs: (), [] and {{}}"
    ),
    r"expected an indented block": N_(
        "the lines after a colon must move four spaces to the right; write `pass` if there are none"
    ),
    r"unexpected indent": N_(
        "this line starts too far to the right; line it up with the one above"
    ),
    r"unindent does not match": N_("this line lines up with none above it; count its spaces"),
    r"Missing parentheses in call to 'print'": N_('print needs brackets, as in print("hello")'),
    r".*Maybe you meant '=='": N_("one = sets the variable on its left; to compare, write =="),
    r"cannot assign to|.*illegal expression for augmented": N_(
        "only a variable can stand on the left of =, as in x = x + 1"
    ),
    r".*Perhaps you forgot a comma": N_(
        "a comma, or a sign such as +, is missing between two things"
    ),
    r"invalid character '(?P<sign>[\u2018\u2019\u201c\u201d\u00ab\u00bb])'": N_(
        '{sign} is a curly quote; type a straight one: "'
    ),
    r"invalid character '(?P<sign>.)'": N_(
        "{sign} may stand only in a text or a comment; type it again plainly"
    ),
    r"invalid non-printable character": N_("this line has an invisible character; type it again"),
    r"leading zeros": N_("a number cannot start with 0; write 7, not 07"),
    r"invalid decimal literal": N_("a name cannot start with a digit; to multiply, write 2 * x"),
    r"'elif' block follows an 'else'": N_("else must come last; move this elif above it"),
    r"'return' outside function": N_("return works only inside a def; move it there, or remove it"),
    r"'(?P<word>break|continue)' (outside|not properly in) loop": N_(
        "{word} works only inside a while or a for; move it there, or remove it"
    ),
    r"name '(?P<name>\w+)' is .* global declaration": N_(
        "`global {name}` comes too late; make it the function's first line"
    ),
    r"name '(?P<name>\w+)' is parameter and global": N_(
        "{name} is between the brackets of this def, so it cannot be global too; remove one of them"
    ),
}
# For a plain "invalid syntax": by the line, less its texts and its comment.
BY_LINE = {
    r"\belse\s+if\b|\belse?if\b": N_("write elif"),
    r"^\s*else\b[^:]*\w": N_("else takes no condition; write else: or elif"),
    r"(?P<name>[\w.]+)\s*(?P<sign>[+-])(?P=sign)\s*;?$": N_(
        "Python has no {sign}{sign}; write {name} {sign}= 1"
    ),
    r"&&": N_("Python has no &&; write and"),
    r"\|\|": N_("Python has no ||; write or"),
    r"!(?!=)": N_("Python has no !; write not"),
    r"=(?P<sign>[<>])": N_("write {sign}=, with the = last"),
    r"^\s*//": N_("a comment starts with #, not //"),
    r"^\s*(?P<word>If|Elif|While|For|Def|Import|From|Return|Global|Else(?=\s*:))\b": N_(
        "Python's own words have no capitals; write {word} in small letters"
    ),
    r"(?P<start>[\w.]+\s*(?://|[-+*/%])?=)$": N_("a value is missing at the end, as in {start} 1"),
    r"(?P<sign>[-+*/%=<>.]+|\b(?:and|or|not|in))\s*:?$": N_(
        "something is missing after {sign} on this line"
    ),
    r"^\s*(?:if|elif|else|while|for|def|class|try|except)\b[^:]*$": NO_COLON,
    r"^\s*(?P<word>elif|else)\b": N_("this {word} has no if; line it up under its if"),
    r"": N_("Python cannot read this line; look for a missing bracket, comma, quote or colon"),
}


def explain(message: str, line: str) -> str:
    """Return plain words for CPython's message about this line of source."""
    code = re.sub(r"""(["']).*?\1""", "text", line).partition("#")[0].rstrip()
    if message == "invalid syntax" or re.search(r"^\s*else\s*\w", code):
        found = ((re.search(pattern, code[-200:]), words) for pattern, words in BY_LINE.items())
    else:
        found = ((re.match(pattern, message), words) for pattern, words in BY_MESSAGE.items())
    for match, words in found:
        if match:
            return _(words).format_map(match.groupdict())
    return _("Python cannot read this line: {reason}").format(reason=message)
