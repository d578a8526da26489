class MelonError(Exception):
    """Something the user can put right. The message is one line, and says what to do."""


class CourseError(MelonError):
    """A mistake in the course itself, which is never charged to a student."""
