"""`gbsnake build`: a game as files for the console's drive, for its SD card, or as a web page."""

from pathlib import Path

from gbsnake.check.verdict import Verdict
from gbsnake.errors import Failure
from gbsnake.payload.cartridge import write_cartridge
from gbsnake.payload.selection import contents, select_files
from gbsnake.payload.source_maps import maps_of
from gbsnake.profile.growth import heap_news
from gbsnake.project.stamp import is_built
from gbsnake.project.target import Target
from gbsnake.sd.folder import NEEDS_FIRMWARE, write_card_folder
from gbsnake.sd.menu import first_screens, title_picture
from gbsnake.sd.naming import place_on_card
from gbsnake.web.page import make_page, require_ours, write_page
from gbsnake.web.runtime import CDN, pyodide_folder
from host_shim import ProgramError, Screen
from host_shim.firmware.image import required_image
from host_shim.simulator.runner import Simulator


def build(
    target: Target,
    out: Path | None,
    sd: Path | None,
    name: str | None,
    web: Path | None,
    pyodide: str | None,
    lines: bool,
) -> None:
    # What can be refused at once comes first, since a trial on the firmware takes a while.
    if name is not None and not sd:
        raise Failure("--name names a game on the SD card. Add --sd DIR, or leave it out.")
    if pyodide is not None and not web:
        raise Failure("--pyodide is for a web page. Add --web FILE.html, or leave it out.")
    if is_built(target.program.folder):
        raise Failure(f"{target.title} is built already. Name the folder with its source.")
    if sd:
        place_on_card(target, sd, name)
        required_image(NEEDS_FIRMWARE)
    if web:
        require_ours(web)
    pyodide = pyodide_folder(pyodide)
    if out or sd or not web:
        _for_the_console(target, out, sd, name, lines)
    else:
        Verdict(target).require_sound_source()
    if web:
        _for_the_web(target, web, pyodide)


def _for_the_console(
    target: Target, out: Path | None, sd: Path | None, name: str | None, lines: bool
) -> None:
    verdict = Verdict(target)
    try:
        files = verdict.approve(force_build=True, lines=lines).files
    finally:  # what has grown matters most when the heap has run out
        if verdict.payload and verdict.trial:
            for line in heap_news(target, verdict.payload.files, verdict.trial):
                print(line)
    maps_of(target).store(files)
    if sd:
        write_card_folder(target, files, sd, name)
    if out or not sd:
        out = out or target.out
        write_cartridge(files, out)
        print(f"{out}: " + ", ".join(f"{name} ({len(data):,})" for name, data in files.items()))


def _for_the_web(target: Target, path: Path, pyodide: str) -> None:
    files = contents(select_files(target))
    title = title_picture(target.program.folder, _simulated_screens(target))
    write_page(make_page(target, files, title.image, pyodide), path)
    tops = sorted({"".join(name.partition("/")[:2]) for name in files})
    print(f"{path}: {path.stat().st_size:,} bytes, with a title picture from {title.origin}.")
    print(f"Anyone who has the page can read the game's files, as source: {', '.join(tops)}")
    if pyodide == CDN:
        print(f"It needs the internet, to fetch Python from {CDN}")
    elif "://" in pyodide:
        print(f"It fetches Python from {pyodide}")
    else:
        print(f"It fetches Python from {pyodide} on its server, so a double click won't do.")


def _simulated_screens(target: Target) -> list[Screen]:
    simulator = Simulator(target.program, {}, len)
    screens = [Screen(simulator.pixels)]
    try:
        for screen in first_screens(simulator):
            screens.append(screen)
    except ProgramError as error:
        if simulator.frames == 0:
            raise Failure(f"{error}\n{target.title} fails before its first frame.") from None
        print(f"warning: the page will stop with this error as soon as it starts:\n{error}")
    return screens
