"""The course: one folder an assignment."""
