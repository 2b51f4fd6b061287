"""What an assignment's tests are made of: type, then shape, then value.

No message holds an expected value, so a failed check never gives the answer away.
"""

from course_utils.checks.answers import answer, answer_in
from course_utils.checks.comparing import agrees, array, equal, matches, number, option, require
from course_utils.checks.diagnoses import DIAGNOSES
from course_utils.checks.failures import CheckFailed, Mistake, NotAttempted, WrongAnswer, named
from course_utils.checks.parts import case, example, last_report, part, passed, slip, test

__all__ = [
    "DIAGNOSES",
    "CheckFailed",
    "Mistake",
    "NotAttempted",
    "WrongAnswer",
    "agrees",
    "answer",
    "answer_in",
    "array",
    "case",
    "equal",
    "example",
    "last_report",
    "matches",
    "named",
    "number",
    "option",
    "part",
    "passed",
    "require",
    "slip",
    "test",
]
