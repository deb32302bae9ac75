"""Runs at power-on, before USB: lets the game write to the drive, and makes its save file."""

import storage

try:
    storage.remount("/", False, disable_concurrent_write_protection=True)
except TypeError:
    pass  # firmware 0.0.2 has no such option, and lets Python write anyway

# Once a computer has the drive too, it is only safe to overwrite bytes that are already there.
with open("breakout.sav", "ab") as file:
    if file.tell() < 3:
        file.write(bytes(3))
