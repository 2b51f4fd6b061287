"""The ways in which an answer fails."""


class CheckFailed(AssertionError):
    """An answer did not pass."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through code that is not the student's.
        return [f"\x1b[1;31m{type(self).__name__}:\x1b[0m {self}"]


class NotAttempted(CheckFailed):
    """There is no answer yet."""


class WrongAnswer(CheckFailed):
    """The answer has the wrong type, shape or value."""


class Mistake(CheckFailed):
    """The answer shows a mistake that the test knows by name."""

    # Also for one that was raised in the student's process, and so is made without `__init__`.
    is_vague = False  # Whether it tells only how the answer is off, and not what the student did.
    reread = ""

    def __init__(self, message: str, *, is_vague: bool = False) -> None:
        super().__init__(str(message))
        self.is_vague = is_vague
        self.reread = message.reread if isinstance(message, Named) else ""


class Named(str):
    """A mistake's message, with the lecture section that explains it."""

    reread: str


def named(message: str, *, reread: str) -> Named:
    """`message`, for a mistake that sends the student to a section of its own."""
    text = Named(message)
    text.reread = reread
    return text
