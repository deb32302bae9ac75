"""`gbsnake workshop`: writes the page of lessons, with its editor and its console."""

from pathlib import Path

from gbsnake.web.page import require_ours, write_page
from gbsnake.workshop.libraries import NPM_COMMAND
from gbsnake.workshop.page import make_page


def workshop(page: Path, libraries: str | None) -> None:
    require_ours(page)
    write_page(make_page(libraries), page)
    print(f"Wrote {page}. Open it in a browser, or put it on a web server.")
    if libraries:
        print(f"It looks in {libraries} for what this command puts into node_modules:")
        print(*NPM_COMMAND)
