"""Every word that the player reads on a page. A {name} is filled in by the page's script."""

BROWSERS = "Chrome or Edge 137, Firefox 153, Safari 27 or iOS 27"

# Of the handheld, on whichever page it is.
HANDHELD_WORDS = {
    "screen": "The game's screen",
    "up": "Up",
    "down": "Down",
    "left": "Left",
    "right": "Right",
    "space": "Space",
}

# Of the rest of a game's page.
PAGE_WORDS = {
    "no_script": f"This game needs JavaScript, in {BROWSERS}, or a later one.",
    "loading": "Loading… {percent}%",
    "starting": "Starting…",
    "stopped": "The game has stopped.",
    "ended": "The game has ended.",
    "again": "Start again",
    "too_old": f"This browser is too old for the game. It needs {BROWSERS}, or a later one.",
    "failed": "Python has failed in this browser.",
    "not_loaded": "The game could not load Python, which it runs on.",
    # What went wrong with a file of Pyodide's.
    "unreached": "No answer came for {file}:\n{address}",
    "refused": "The server gave error {status} for {file}:\n{address}",
    "wrong_size": "{file} has {found} bytes, and not {size}. It is cut short, or is another "
    "file:\n{address}",
    "damaged": "{file} is damaged, or of another version:\n{address}",
    # Who can mend that, and how.
    "mend_internet": "Check your internet connection. If other sites open, ask whoever runs this "
    "network to allow {host}.",
    "mend_network": "Try again. If it goes on, log in to this network, or ask whoever runs it to "
    "allow {host}.",
    "mend_file": "Whoever runs {host} can mend that: copy the whole of {file} to this address, "
    "from the package that `npm pack pyodide@{version}` fetches.",
    "mend_server": "Ask whoever runs {host} to check that the server is on, and that this "
    "computer can reach it.",
    "mend_other_server": "Ask whoever runs {host} to check that the server is on, has this file, "
    "and sends Access-Control-Allow-Origin: * with it.",
    "mend_https": "A page on https may not fetch from http. "
    "Whoever made this page can mend that: give it an address that starts with https.",
    "mend_disk": "This page was opened from the disk, where a browser lets it read nothing. Open "
    "it from its web server, or ask whoever made it for one that fetches Python from the internet.",
    # Around the handheld.
    "keys": "Keys",
    "pause": "Pause",
    "output": "What the game prints",
    # Standing still.
    "click_to_play": "Click here to play",
    "tap_to_play": "Tap here to play",
    "paused": "Paused",
    "click_to_go_on": "Click here or press Space to go on",
    "tap_to_go_on": "Tap here to go on",
    "get_ready": "Get ready… {number}",
    # The save's panel.
    "save_file": "Save file",
    "about_save": "Your records are kept in this browser, in the same file as on the console. "
    "You can copy it to the console's drive, or load the console's here.",
    "download": "Download",
    "load": "Load…",
    "erase": "Erase",
    "close": "Close",
    "others": "Other saves in this browser",
    "earlier": "An earlier save of this page",
    "of_page": "“{game}” at {address}",
    "of_old_page": "“{game}” on an older page",
    "use": "Use it",
    "no_save": "{file} has {found} bytes, so it cannot be a save. Nothing was changed.",
    "unreadable": "{file} could not be read. Nothing was changed.",
    "odd_size": "{file} has {found} bytes, and this game's save has {size}. It may be cut short, "
    "or another game's. Nothing was changed.",
    "load_anyway": "Load it anyway",
    # Notices about the save.
    "offer": "This browser has a save from {origin}. Is that this game?",
    "erased": "The save is erased.",
    "loaded": "{file} is now the save.",
    "replaced": "The save is replaced.",
    "undo": "Undo",
    "not_stored": "Not saved: this browser's storage is blocked or full. Records last until the "
    "page closes, unless you download them from “Save file”.",
    "other_tab_saved": "Another tab has saved this game since this one started.",
    "use_theirs": "Restart with that save",
    "set_aside": "Another tab has saved this game too, so this tab's save is set aside.",
    "use_mine": "Use this tab's",
    "replaced_other": "This tab's save has replaced another tab's, which is still in “Save file”.",
    "not_kept": "The game wrote {file}, which is not kept. To keep it, write [tool.gbsnake.save] "
    'in the pyproject.toml beside the program, and below that file = "{file}".',
    "second_file": "The game wrote {file}, which is not kept. Only {save} is, the file that "
    "[tool.gbsnake.save] names in its pyproject.toml.",
}
