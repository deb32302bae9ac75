"""What the tests of deploy and restore share."""

from support import files_in

THEIRS = {
    "code.py": b"import snake  # unguarded: it would hang on half a snake.mpy",
    "boot.py": b"# their boot",
    "code.txt": b"print(1)",
    "settings.py": b"# their settings",
    "snake.py": b"# their snake",
    "snake/old.py": b"# their package",
}


def put(folder, files):
    """A name that ends in "/" is a folder. Returns all the files that are then there."""
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        if name.endswith("/"):
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(data)
    return files_in(folder)


def everything_in(folder):
    """Files, and folders too."""
    paths = (path for path in folder.rglob("*") if path.is_dir())
    return files_in(folder) | {f"{path.relative_to(folder).as_posix()}/": b"" for path in paths}


def backups(data_folder):
    return [files_in(path) for path in sorted(data_folder.glob("backups/*")) if path.is_dir()]
