"""Judges a pupil's program by playing it. This runs in the page: import only what Pyodide has."""
