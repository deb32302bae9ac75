"""The kinds of name. No other file knows the signs that tell them apart.

After link/qualify.py a name alone says what it is, so code can move without changing its meaning:

    snake.body:head     a module's variable          cell#12       a local
    snake.body:         the module itself            slot0#host3   a local for inlined functions
    snake.body:<load>   a call of it is an import    .speed        a name in a class's body
    ~random.seed        one of the console's own     7:head'       a name that a pass has made up
    len                 a builtin, or undefined
"""

MAIN = "__main__"  # the module of code.py
ENTRY = "main"  # the one function that the loader calls
BEGIN = "~gamebuino_meta.begin"
PRELUDE = "main:<prelude>'"  # see heap/prelude.py
_LOAD = ":<load>"


def spelling(name: str) -> str:
    """Return a name of any kind as the source wrote it."""
    return name.rpartition(":")[2].partition("#")[0].strip(".'")


def is_builtin(name: str) -> bool:
    return name.isidentifier()


# -- modules and their variables


def global_in(module: str, word: str) -> str:
    return f"{module}:{word}"


def is_global(name: str) -> bool:
    return ":" in name


def module_of(name: str) -> str:
    """Return the module that a global belongs to, such as "snake.body"."""
    return name.partition(":")[0]


def module(path: str) -> str:
    return path + ":"


def is_module(name: str) -> bool:
    return name.endswith(":")


def loader(module: str) -> str:
    """Name the function that stands for a module's top level, until link/make_main.py."""
    return module + _LOAD


def is_loader(name: str) -> bool:
    return name.endswith(_LOAD)


# -- locals


def local(word: str, owner: object) -> str:
    """Name a local. `owner` tells it from those of the same spelling in other scopes."""
    return f"{word}#{owner}"


def is_local(name: str) -> bool:
    return "#" in name


def local_for(name: str) -> str:
    """Name the local of main() that takes the place of a global."""
    return f"{spelling(name)}#main/{name.replace(':', '/')}"


def global_of(local: str) -> str:
    """Undo local_for(). Returns "" for any other name."""
    return local.partition("#main/")[2].replace("/", ":")


def slot(number: int, host: object) -> str:
    """Name one of the locals that the functions inlined into `host` take turns with."""
    return f"slot{number}#host{host}"


def is_slot(name: str) -> bool:
    return "#host" in name


# -- members of a class


def member(word: str) -> str:
    return "." + word


def is_member(name: str) -> bool:
    return name.startswith(".")


# -- the console's own modules and functions


def native(path: str) -> str:
    return "~" + path


def is_native(name: str) -> bool:
    return name.startswith("~")


def native_path(name: str) -> str:
    """Return "random.seed" for ~random.seed, and "" for a name of another kind."""
    return name[1:] if is_native(name) else ""


# -- names that the source cannot have


def made_up(name: str) -> str:
    """Return another name of the same kind and spelling."""
    return name + "'"


def new_global(number: int, name: str) -> str:
    """Make up a global that is spelt like `name`. Each `number` gives another."""
    return made_up(global_in(str(number), spelling(name)))


def is_made_up(name: str) -> bool:
    return name.endswith("'")
