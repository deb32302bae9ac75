"""Finds a pupil's mistakes by reading the source, without running it.

The workshop's page runs this folder in a browser. So it imports neither the compiler, the emulator
nor Pillow, and each message is one whole sentence that goes through gettext.
"""
