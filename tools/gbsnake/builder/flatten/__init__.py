"""The pass that turns the instances of a class into lists, and its methods into functions."""
