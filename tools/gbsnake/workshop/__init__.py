"""The workshop: one web page with lessons, an editor and the console, for beginners."""
