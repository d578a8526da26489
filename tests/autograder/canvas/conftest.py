from tests.support.canvas import site, ta
from tests.support.gradebook import desk

__all__ = ["desk", "site", "ta"]
