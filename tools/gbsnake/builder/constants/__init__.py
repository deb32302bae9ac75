"""Passes that work out constants at build time, and drop the code that is never used."""
