"""Passes that shorten the .mpy after the compiler has made it."""
