"""A made-up class, for the demo and the benchmark."""
