"""The one error type for problems that the user can fix, and the names of others."""


class CourseError(ValueError):
    """Bad input. The message is one sentence that says what to do."""


def familiar_name(error: str) -> str:
    """An error's name as students know it: Python 3.13 has a private kind of SyntaxError."""
    return error.replace("_IncompleteInputError", "SyntaxError")
