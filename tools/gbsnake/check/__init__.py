"""What to say of a program before it goes to the console."""
