"""Every word that the player reads on a page. A {name} is filled in by the page's script."""

BROWSERS = "Chrome or Edge 137, Firefox 153, Safari 27 or iOS 27"

# Of the handheld, on whichever page it is.
HANDHELD_WORDS = {
    "screen": "The game's screen",
    "up": "Up",
    "down": "Down",
    "left": "Left",
    "right": "Right",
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
    # What went wrong with a file of Pyodide's.
    "unreached": "No answer came for {file}:\n{address}",
    "refused": "The server gave error {status} for {file}:\n{address}",
    "wrong_size": "{file} has {found} bytes, and should have {size}:\n{address}",
    "damaged": "{file} is damaged, or of another version:\n{address}",
    # Who can mend that, and how.
    "mend_internet": "Python could not be loaded. Check your internet connection. If other sites "
    "open, ask whoever runs this network to allow {host}.",
    "mend_network": "Python could not be loaded. Try again. If it goes on, log in to this "
    "network, or ask whoever runs it to allow {host}.",
    "mend_file": "Python could not be loaded. Whoever runs {host} can mend that: copy the whole "
    "of {file} from Pyodide {version} to this address.",
    "mend_server": "Python could not be loaded. Ask whoever runs {host} to check that the server "
    "is on, and that this computer can reach it.",
    "mend_other_server": "Python could not be loaded. Ask whoever runs {host} to check that the "
    "server is on, has this file, and sends Access-Control-Allow-Origin: * with it.",
    "mend_https": "Python could not be loaded, since a page on https may not fetch from http. "
    "Whoever made this page can mend that: give it an address that starts with https.",
    "mend_disk": "Python could not be loaded, since this page was opened from the disk. Open it "
    "from its web server, or ask whoever made it for one that fetches Python from the internet.",
    "no_storage": "Not saved: this browser's storage is blocked or full. "
    "Records last until the page closes.",
    "other_tab": "Not saved: another tab has saved this game since. "
    "Reload this one to go on from there.",
}
