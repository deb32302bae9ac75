"""One file for each kind of picture. A library decodes it, and these files avoid its mistakes."""
