"""The generic half of a judge: plain data that says which answers are right."""
