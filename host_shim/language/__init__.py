"""The rules of the console's Python, shared by the simulator, the build and `check`."""
