"""Cases, a file for each group of functions that take the same arguments."""
