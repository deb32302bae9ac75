"""The best score, in the three bytes that boot.py has made."""

FILE = "breakout.sav"


def load() -> int:
    try:
        with open(FILE, "rb") as file:
            return int.from_bytes(file.read(3), "little")
    except OSError:
        return 0


def save(score: int) -> None:
    try:
        with open(FILE, "r+b") as file:
            file.write(score.to_bytes(3, "little"))
    except OSError:
        pass  # boot.py has not run yet: the score lasts until the console is switched off
