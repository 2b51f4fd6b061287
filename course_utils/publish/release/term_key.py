"""The term key, which with a student's id decides their own numbers.

It stands in each cell that draws, as `term_key="…"`, so that a notebook needs no other file and a
student who changes it changes no test.
"""

import re
import secrets
from pathlib import Path

from course_utils.errors import CourseError
from course_utils.files import write_atomically
from course_utils.grading.model.course import Course, open_course
from course_utils.publish.release.releasing import stale_releases, write_release
lazy from course_utils.grading.model.assignment import load_assignment

KEY = r"[A-Za-z0-9_-]{1,40}"
# As it is in a notebook's JSON, which is edited as text so that nothing else in it changes.
_IN_A_MASTER = re.compile(rf"""(\bterm_key ?= ?(?:\\"|'))({KEY})(?=\\"|')""")


def term_keys(root: Path) -> dict[str, list[str]]:
    """The keys in use, for each assignment that draws numbers."""
    course = open_course(root)
    texts = {name: "".join(_masters(course, name).values()) for name in course.assignment_names()}
    keys = {name: sorted({key for _, key in _IN_A_MASTER.findall(texts[name])}) for name in texts}
    return {name: found for name, found in keys.items() if found}


def set_term_key(root: Path, key: str | None = None, among: list[str] | None = None) -> list[str]:
    """Put `key`, or a fresh one, in the masters and their releases. Return the assignments.

    A release that was out of date is left for `course release`, which checks what else changed.
    """
    key = secrets.token_hex(4) if key is None else key
    if not re.fullmatch(KEY, key):
        raise CourseError("A term key has up to 40 letters, digits, - or _, such as spring-27.")
    course = open_course(root)
    names = [name for name in term_keys(root) if among is None or name in among]
    stale = stale_releases(root, names) if names else []
    for name in names:
        for path, text in _masters(course, name).items():
            write_atomically(path, _IN_A_MASTER.sub(rf"\g<1>{key}", text))
        if name not in stale:  # A new key cannot fail a check.
            write_release(course, load_assignment(course, name))
    return names


def _masters(course: Course, name: str) -> dict[Path, str]:
    return {path: path.read_text(encoding="utf-8") for path in course.master_paths(name)}
