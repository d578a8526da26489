"""Recovering source, calling a function, comparing its answer and choosing a hint.

This package is copied unchanged into each student's folder. So it imports nothing else of the
kit, uses relative imports, and spells out no solution.
"""
