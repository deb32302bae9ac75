"""A game's art/ folder: pictures in, sprites.py out. docs/reference/sprites.md is the manual."""
