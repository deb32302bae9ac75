"""The console in plain Python: fast, exact in pixels, blind to heap and time."""
