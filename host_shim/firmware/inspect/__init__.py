"""Reads the running firmware from outside: its heap, its Python's calls and its symbols."""
