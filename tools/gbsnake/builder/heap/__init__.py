"""Passes that save heap, by choosing where each value lives and what it is called."""
