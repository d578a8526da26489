"""Melon's engine. It knows no function of any course by name."""

__version__ = "0.1.0"
