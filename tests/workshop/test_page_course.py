"""From the first step to the console, and the page itself from the command line to a school."""

import shutil
import subprocess
import sys

import pytest

from gbsnake.project.settings import tomllib
from gbsnake.web.page import contents_of
from gbsnake.workshop.libraries import NPM_COMMAND
from host_shim import Console
from library_kit import LIBRARIES
from pupil import STEPS
from support import ROOT


@pytest.fixture(scope="module")
def downloaded(attend_long):
    """What a pupil downloads after failing and then passing each step."""
    pupil = attend_long(locale="fr")
    for step in STEPS["fr"]:
        assert pupil.page.inner_text("article h1") == step["title"]
        assert pupil.program == step["start"]
        assert not pupil.verdict()[0], step["id"]
        pupil.write(step["solution"])
        passed, words = pupil.verdict()
        assert passed, words
        assert pupil.page.inner_text("#findings") == ""
        if step is not STEPS["fr"][-1]:
            pupil.click("Étape suivante")
    assert pupil.page.locator("#steps .passed").count() == len(STEPS["fr"])
    data = pupil.download()
    assert pupil.page.locator("dialog li").count() == 3
    return data


@pytest.mark.slow
def test_the_download_is_the_pupils_program(downloaded):
    assert downloaded == STEPS["fr"][-1]["solution"].encode()


@pytest.mark.slow
def test_the_download_plays_on_the_firmware(firmware, downloaded, write):
    console = Console(write(downloaded), firmware=firmware)
    console.advance(10)
    waiting = console.screen
    console.advance(10)
    assert console.screen == waiting
    console.advance(10, "0:UP")
    assert console.running
    assert console.screen != waiting


def test_the_page_follows_the_browsers_language_until_another_is_chosen(attend):
    assert attend(python=False, locale="de").page.inner_text("#next") == "Next step"
    pupil = attend(python=False, locale="fr-BE")
    assert pupil.page.inner_text("#next") == "Étape suivante"
    assert pupil.page.get_attribute("[data-buttons=UP]", "aria-label") == "Haut"
    pupil.page.select_option("#language", "en")
    pupil.page.reload()
    assert pupil.page.inner_text("article h1") == STEPS["en"][0]["title"]


def test_a_library_that_is_missing_or_changed_is_named(attend, gbsnake, school, tmp_path):
    shutil.copytree(LIBRARIES, tmp_path / "libs", ignore=shutil.ignore_patterns("*.wasm"))
    assert gbsnake("workshop", tmp_path / "w.html", "--libraries", "libs")[0] == 0
    pupil = attend(school.address + "w.html")
    pupil.sees("#broken", f"error 404 for {school.address}libs/pyodide/pyodide.asm.wasm")
    changed = tmp_path / "libs/crelt/index.js"
    changed.write_bytes(changed.read_bytes().replace(b"child", b"chile"))
    pupil = attend(school.address + "w.html")
    pupil.sees("#broken", f"{school.address}libs/crelt/index.js is damaged")


def test_a_browser_that_cannot_run_python_is_told_so_in_the_chosen_language(attend):
    pupil = attend(before="delete WebAssembly.Suspending")
    pupil.sees("#broken", "Firefox 153 or Safari")
    pupil.page.select_option("#language", "fr")
    [words] = pupil.page.locator("#broken p").all_inner_texts()
    assert "L'atelier ne peut pas démarrer" in words
    assert "Firefox 153 ou Safari" in words


def test_the_command_writes_the_page_and_says_how_to_copy_the_libraries(gbsnake, tmp_path):
    status, said, _ = gbsnake("workshop", tmp_path / "w.html", "--libraries", "http://school/libs")
    assert status == 0
    assert " ".join(NPM_COMMAND) in said
    page = (tmp_path / "w.html").read_text("utf-8")
    assert "http://school/libs/pyodide/" in page
    assert "jsdelivr" not in page


@pytest.mark.slow
def test_the_command_writes_the_same_page_from_the_wheels_files(workshop_page, tmp_path):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    for package in wheel["packages"]:
        shutil.copytree(ROOT / package, tmp_path / (ROOT / package).name)
    for source, name in wheel["force-include"].items():
        (tmp_path / source).unlink(missing_ok=True)  # a file is in the wheel only once
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(
            ROOT / source, tmp_path / name
        )
    script = "from gbsnake import cli; print(cli.__file__); cli.main(['workshop', 'w.html'])"
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert said.startswith(str(tmp_path.resolve()))
    assert (tmp_path / "w.html").read_text("utf-8") == workshop_page.read_text("utf-8")


def test_the_command_leaves_another_file_alone(gbsnake, tmp_path):
    (page := tmp_path / "mine.html").write_text("mine")
    assert gbsnake("workshop", page)[0] == 1
    assert page.read_text() == "mine"


def test_the_command_refuses_libraries_on_the_disk(gbsnake, tmp_path):
    status, _, said = gbsnake("workshop", tmp_path / "w.html", "--libraries", tmp_path)
    assert status == 1
    assert "web server" in said
    assert not (tmp_path / "w.html").exists()


@pytest.mark.released
def test_the_committed_page_is_up_to_date(workshop_page):
    committed = contents_of((ROOT / "docs/workshop.html").read_bytes())
    fresh = contents_of(workshop_page.read_bytes())
    stale = [name for name in committed | fresh if committed.get(name) != fresh.get(name)]
    assert stale == [], "Run `make build`."


@pytest.mark.released
def test_the_docs_give_the_npm_command_with_the_pinned_versions():
    pages = (path.read_text("utf-8") for path in (ROOT / "docs").rglob("*.md"))
    assert any(" ".join(NPM_COMMAND) in page for page in pages)
