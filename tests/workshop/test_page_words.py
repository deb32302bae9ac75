"""Every catalogue is whole, and an error in play is said in a beginner's words."""

import re
import shutil

import polib
import pytest

from beginners_mistakes import IN_PLAY, program_with
from gbsnake.workshop import lessons
from gbsnake.workshop.inside.errors import in_plain_words
from gbsnake.workshop.page import make_page
from host_shim import ProgramError, translation
from host_shim.program import locate
from host_shim.simulator.runner import Simulator
from page_messages import all_messages

TRANSLATED = [language for language in lessons.languages() if language != "en"]


@pytest.fixture(scope="module")
def messages():
    return all_messages()


@pytest.fixture
def in_french():
    translation.install(lessons.catalogue("fr").to_binary())
    yield
    translation.install(None)


def test_messages_are_found_in_each_kind_of_file(messages):
    assert "fr" in TRANSLATED
    assert messages.keys() >= {"Check my program", "Up", "Start afresh", "write elif"}
    assert "The screen's width: 80." in messages


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_catalogue_lacks_no_message(language, messages):
    known = {entry.msgid for entry in lessons.catalogue(language).translated_entries()}
    lacking = [polib.POEntry(msgid=message) for message in messages if message not in known]
    assert not lacking, f"Add to {language}/messages.po:\n\n" + "\n".join(map(str, lacking))


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_catalogue_has_no_message_that_is_never_shown(language, messages):
    assert [each.msgid for each in lessons.catalogue(language) if each.msgid not in messages] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_places_of_its_message(language):
    def places(text):
        return set(re.findall(r"\{\w+\}|[{}]", text))

    for entry in lessons.catalogue(language):
        for words in entry.msgstr_plural.values() or [entry.msgstr]:
            assert places(words) == places(entry.msgid_plural or entry.msgid), entry.msgid


@pytest.mark.parametrize("mistake", [each for each in IN_PLAY if not each.startswith("while")])
def test_an_error_in_play_has_its_line_and_what_to_write(mistake, write, in_french):
    source, line = program_with(mistake)
    with pytest.raises(ProgramError) as failure:
        Simulator(locate(write(source)), {}, print).run_frame()
    found_line, words = in_plain_words(failure.value)
    assert found_line == line
    assert IN_PLAY[mistake] in words


def test_a_third_language_needs_no_code(tmp_path, monkeypatch, attend):
    monkeypatch.setattr(lessons, "FOLDER", shutil.copytree(lessons.FOLDER, tmp_path / "workshop"))
    shutil.copytree(lessons.FOLDER / "fr", lessons.FOLDER / "de")
    german = lessons.catalogue("de")
    german.find("Check my program").msgstr = "Prüfe <mein> Programm"
    german.save()
    (page := tmp_path / "page.html").write_text(make_page(), "utf-8")
    pupil = attend(page.as_uri(), python=False, locale="de-AT")
    assert pupil.page.inner_text("#judge") == "Prüfe <mein> Programm"
    assert pupil.page.inner_text("#language [value=de]") == "Deutsch"
