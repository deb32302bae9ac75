"""A trial run of a program on the real firmware, which measures its heap and speed."""
