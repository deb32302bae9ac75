"""A trial is played once, and nothing that befalls its file does harm."""

import gzip
import os
import pickle

import pytest

from gbsnake.trial import cache, trial
from host_shim.firmware.image import has_emulator
from support import FOR_EVER, IMPORTS

pytestmark = pytest.mark.skipif(not has_emulator(), reason="needs unicorn")

FILES = {"code.py": b"x = 1"}


def in_a_new_command(*arguments):
    trial._try_out.cache_clear()
    cache._tools.cache_clear()
    try:
        return trial.try_out(*arguments)
    finally:
        trial._try_out.cache_clear()
        cache._tools.cache_clear()


@pytest.fixture
def plays(monkeypatch, tmp_path):
    """Stands in for the emulator and for the tools' source. Says whether a trial was played."""
    played = []

    def play(*_):
        played.append(True)
        return trial.Trial("0.0.2", trial.Meter(), "an error")

    def is_played(image=b"image", files=FILES, frames=300):
        played.clear()
        assert in_a_new_command(image, files, frames).error == "an error"
        return bool(played)

    monkeypatch.setattr(trial, "play", play)
    monkeypatch.setattr(cache, "SOURCE_FOLDERS", [tmp_path])
    return is_played


def test_it_is_played_again_only_after_a_change(plays, tmp_path):
    assert plays()
    assert not plays()
    assert plays(image=b"another image")
    assert plays(files={"code.py": b"x = 2"})
    assert plays(files={"main.py": b"x = 1"})
    assert plays(frames=5)
    assert not plays()
    (tmp_path / "board.py").write_text("# the tools have changed")
    assert plays()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:],
        lambda data: gzip.compress(pickle.dumps([1])),
        lambda data: gzip.compress(pickle.dumps(trial.Trial("", range(3), ""))),
    ],
    ids=["empty", "cut short", "one bit", "no trial", "a class of no trial"],
)
def test_a_damaged_file_is_replaced(plays, data_folder, damage):
    plays()
    (path,) = data_folder.glob("builds/trials/*")
    path.write_bytes(damage(path.read_bytes()))
    assert plays()
    assert not plays()


def test_a_folder_that_cannot_be_written_only_costs_time(plays, data_folder):
    (data_folder / "builds").write_text("in the folder's way")
    assert plays()
    assert plays()


def test_only_the_last_used_are_kept(plays, data_folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_KEPT", 2)
    for frames in (1, 2):
        plays(frames=frames)
        os.utime(cache.path_for(b"image", tuple(FILES.items()), frames), (frames, frames))
    assert not plays(frames=1)
    plays(frames=3)
    assert len(list(data_folder.glob("builds/trials/*"))) == 2
    assert not plays(frames=1)
    assert plays(frames=2)


def test_a_real_trial_comes_back_whole(firmware, monkeypatch):
    source = IMPORTS + "begin()\nrows = [1]\ndef f(a):\n  " + FOR_EVER.replace("\n ", "\n  ")
    arguments = firmware.read_bytes(), {"code.py": (source + "f([2])").encode()}, 3
    played = in_a_new_command(*arguments)
    monkeypatch.setattr(trial, "play", None)
    kept = in_a_new_command(*arguments)
    assert len(kept.meter.census.variables) >= 2
    assert repr(kept) == repr(played)
