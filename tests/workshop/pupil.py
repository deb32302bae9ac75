"""What a pupil does with the workshop's page, and sees on it."""

import re
from pathlib import Path

from gbsnake.workshop import lessons
from gbsnake.workshop.libraries import CDN
from library_kit import LIBRARIES
from visiting import ANY_ORIGIN, screen_of

STEPS = {language: lessons.steps(language) for language in lessons.languages()}
EDITORS_TEXT = """async () => {
  const { EditorView } = await import("@codemirror/view");
  return EditorView.findFromDOM(document.querySelector(".cm-editor")).state.doc.toString();
}"""


def from_the_cdn(route):
    """Answers as the CDN would, from the copy that npm made."""
    path = re.sub(r"@[\d.]+/", "/", route.request.url.removeprefix(CDN))
    route.fulfill(path=LIBRARIES / path, headers=ANY_ORIGIN)


class Pupil:
    def __init__(self, page):
        self.page = page

    @property
    def program(self):
        self.page.wait_for_selector(".cm-content")
        return self.page.evaluate(EDITORS_TEXT)

    @property
    def screen(self):
        return screen_of(self.page)

    def write(self, text):
        """Puts this in place of all that the editor holds, as by pasting."""
        self.page.focus(".cm-content")
        self.page.keyboard.press("ControlOrMeta+a")
        if text:
            self.page.keyboard.insert_text(text)
        else:
            self.page.keyboard.press("Delete")

    def play(self, text):
        self.write(text)
        self.page.click("#play")

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def go_to_step(self, number):
        self.page.locator("#steps button").nth(number - 1).click()

    def take_the_solution(self):
        self.page.click("#solution summary")
        self.page.click("#solution button")

    def open_file(self, data, name="code.py"):
        with self.page.expect_file_chooser() as chooser:
            self.page.click("#open")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self):
        with self.page.expect_download() as download:
            self.page.click("#download")
        assert download.value.suggested_filename == "code.py"
        return Path(download.value.path()).read_bytes()

    def earlier_versions(self):
        self.page.click("#versions")
        texts = self.page.locator("dialog pre").all_text_contents()
        self.page.keyboard.press("Escape")
        return texts

    def verdict(self):
        """Has the step checked. Returns whether it passed, and the words."""
        self.page.click("#judge")
        self.page.wait_for_selector("#verdict:is(.passed, .failed)")
        return self.page.is_visible("#verdict.passed"), self.page.inner_text("#verdict")

    def sees(self, selector, text):
        """Waits for an element with this in it, and returns all of its text."""
        return self.page.locator(selector, has_text=text).first.text_content()

    def marked_lines(self):
        marks = """() => [...document.querySelectorAll(".cm-line")].flatMap(
            (line, at) => line.querySelector(".cm-lintRange, .cm-lintPoint") ? [at + 1] : [])"""
        return self.page.evaluate(marks)

    def has_focus_in(self, selector):
        return self.page.evaluate("(part) => !!document.activeElement.closest(part)", selector)
