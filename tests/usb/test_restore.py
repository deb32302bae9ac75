"""restore gives the drive back as it was before the first of any number of deploys."""

import json
import random
import shutil

import pytest

from drive_files import everything_in, put
from support import CARTRIDGE, files_in

A = {"code.py": b"# game A"}
B = {"code.py": b"# game B", "boot.py": b"# B's boot"}
# Of each group a drive has at most one, since a name is a file or a folder.
NAMES = [
    ["boot.py"],
    ["code.txt"],
    ["settings.py"],
    ["art.py"],
    ["art", "art/", "art/a.py"],
    ["lib/", "lib/art.py", "lib/deep/b.py"],
]


@pytest.fixture
def deploy_files(deploy, ship, write):
    def deploy_them(files, **details):
        ship(files, **details)
        status, printed, _ = deploy() if files is CARTRIDGE else deploy(write(""))
        assert status == 0
        return printed

    return deploy_them


def as_released(data_folder):
    """Released versions wrote the same journal, but for two keys."""
    path = data_folder / "backups/journal.json"
    journal = json.loads(path.read_text())
    for entry in journal["drives"].values():
        del entry["owners"], entry["saves"]
    path.write_text(json.dumps(journal))


@pytest.mark.parametrize("is_old_journal", [False, True])
@pytest.mark.parametrize(
    ("owners", "games"),
    [
        ({"code.py": b"mine", "boot.py": b"my boot"}, [A, B]),
        ({"code.py": b"mine", "boot.py": b"my boot"}, [A, CARTRIDGE, B, A, B]),
        ({"boot.py": b"my boot"}, [A, B]),
        ({}, [A]),
        ({}, [B, A]),
        (A, [B, A]),
        (A, [B, A, B]),
    ],
)
def test_the_owners_files_come_back_and_no_others(
    deploy_files, restore, drive, data_folder, owners, games, is_old_journal
):
    before = put(drive, owners)
    for game in games:
        deploy_files(game)
    if is_old_journal:
        as_released(data_folder)
    assert restore()[0] == 0
    assert files_in(drive) == before


def some_files(chance):
    names = ["code.py", *(chance.choice(group) for group in NAMES if chance.random() < 0.5)]
    return {name: b"" if name.endswith("/") else chance.choice([b"1", b"2"]) for name in names}


@pytest.mark.parametrize("seed", range(25))
def test_any_deploys_are_undone(deploy_files, restore, drive, seed):
    chance = random.Random(seed)
    put(drive, dict(list(some_files(chance).items())[chance.randrange(2) :]))
    before = everything_in(drive)
    for _ in range(chance.randint(1, 5)):
        files = some_files(chance)
        linked_in = [name for name in some_files(chance) if name not in files]
        deploy_files(files, linked_in=tuple(linked_in))
    assert restore()[0] == 0
    assert everything_in(drive) == before


def test_an_empty_folder_comes_back_after_one_game_filled_it_and_the_next_removed_it(
    deploy_files, restore, drive
):
    put(drive, {"lib/": b""})
    before = everything_in(drive)
    deploy_files(A | {"lib/a.py": b""})
    deploy_files(A, linked_in=("lib/a.py",))
    assert not (drive / "lib").exists()
    restore()
    assert everything_in(drive) == before


def test_what_the_owner_wrote_between_deploys_comes_back_too(deploy_files, restore, drive):
    deploy_files(A)
    mine = put(drive, {"code.py": b"mine", "notes.txt": b"mine too"})
    assert "`gbsnake restore` puts them back" in deploy_files(B)
    assert "another backup" not in restore()[1]
    assert files_in(drive) == mine


def test_an_earlier_game_comes_back_by_its_folder_with_what_only_the_later_one_replaced(
    deploy_files, restore, drive, data_folder
):
    put(drive, {"code.py": b"mine", "boot.py": b"my boot"})
    deploy_files(A | {"a.py": b""})
    with_a = files_in(drive)
    deploy_files(A | {"a.py": b"", "boot.py": b"# B's boot"})
    assert "deployed before is in" in deploy_files(B | {"a.py": b"changed"})
    assert restore(max(data_folder.glob("backups/2*")))[0] == 0
    assert files_in(drive) == with_a


def test_a_backup_that_has_gone_is_named(deploy_files, restore, drive, data_folder):
    put(drive, {"code.py": b"mine", "boot.py": b"my boot"})
    deploy_files(A)
    deploy_files(B)
    first, second = sorted(data_folder.glob("backups/2*"))
    shutil.rmtree(second)
    assert f"the backup {second} has gone" in restore("--dry-run")[1]
    shutil.rmtree(first)
    assert "No backup waits" in restore()[2]
    assert B.items() <= files_in(drive).items()


@pytest.mark.parametrize(("first", "later"), [("art", "art/a.py"), ("art/a.py", "art")])
def test_of_a_file_and_a_folder_of_one_name_the_earlier_comes_back(
    deploy_files, restore, drive, first, later
):
    before = put(drive, {first: b"first"})
    deploy_files(A | {later: b"deployed"})
    put(drive, {later: b"edited"})
    deploy_files(A | {later: b"deployed again"})
    assert "There is another backup" in restore()[1]
    assert files_in(drive) == before
