"""The emulated board: the chip, what is wired to it, the screen's panel and USB."""
