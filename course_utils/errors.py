"""The one error type for problems that the user can fix."""


class CourseError(ValueError):
    """Bad input. The message is one sentence that says what to do."""
