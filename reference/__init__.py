"""The solutions, one topic a file. A docstring here becomes the stub that students get."""
