"""Known mistakes. Each docstring is the hint for a student who gives the same answers."""
