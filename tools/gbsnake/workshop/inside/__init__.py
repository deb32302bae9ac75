"""The Python that runs inside the workshop's sandbox. It may import only what Pyodide has."""
