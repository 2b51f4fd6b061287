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
    reread, is_slip = "", False

    def __init__(self, message: str, *, is_vague: bool = False) -> None:
        super().__init__(str(message))
        vars(self).update(getattr(message, "__dict__", {}), is_vague=is_vague)


class Named(str):
    """A mistake's message, with attributes that the `Mistake` takes over."""


def named(message: str, *, reread: str = "", is_slip: bool = False) -> Named:
    """`message`, for a mistake that has a lecture section of its own, or is a slip."""
    text = Named(message)
    vars(text).update(reread=reread, is_slip=is_slip)
    return text
