"""What runs only on a student's machine, on any operating system."""
