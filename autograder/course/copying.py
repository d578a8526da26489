"""Giving staff a course of their own."""

import re
import secrets
import shutil
from pathlib import Path

from autograder.course.course import PACKAGES, Course
from autograder.errors import MelonError


def copy_course(course: Course, folder: Path) -> None:
    """With a new id and a new secret seed, into a folder that only its owner can open."""
    if folder.exists() and (not folder.is_dir() or any(p.name[0] != "." for p in folder.iterdir())):
        raise MelonError(f"{folder} already holds files. Name a new or empty folder.")
    if any(folder.resolve().is_relative_to(course.root / package) for package in PACKAGES):
        raise MelonError(f"{folder} is inside the course that it would copy. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    for package in PACKAGES:
        shutil.copytree(
            course.root / package,
            folder / package,
            ignore=shutil.ignore_patterns("__pycache__"),
            copy_function=shutil.copyfile,
        )
    settings = folder / "assignments" / "course.toml"
    text = settings.read_bytes()
    for key, value in (("id", f"course-{secrets.token_hex(4)}"), ("seed", secrets.token_hex(32))):
        text = re.sub(
            rf"(?m)^\s*{key}\s*=.*".encode(), f'{key} = "{value}"'.encode(), text, count=1
        )
    settings.write_bytes(text)
    if Course.find(folder).settings.seed == course.settings.seed:
        raise MelonError(f"{settings} still has the old seed. Set a new id and seed in it.")
