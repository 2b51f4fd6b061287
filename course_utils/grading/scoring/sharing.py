"""Which member's submission counts for a group."""

from dataclasses import dataclass
from hashlib import sha256

from course_utils.grading.gradebook.groups import Group
from course_utils.grading.model.causes import Cause
lazy from course_utils.grading.scoring.staleness import StudentState


@dataclass(frozen=True)
class SharedWork:
    group: Group
    #: The member under whose id it is graded and marked.
    author: str
    #: Those who handed in these very files, the author among them.
    copies: list[str]
    #: The fingerprint of each member's upload.
    handed_in: dict[str, str]
    doubts: list[Cause]


def share_work(group: Group, states: dict[str, StudentState]) -> None:
    """Leave one member with the work. What the others have stays stored, and does not count."""
    members = [states[student] for student in group.members if student in states]
    if not members:
        return
    workers = [each for each in members if each.uploads and each.uploads.files]
    # Marks never move to another copy by themselves.
    author = max(
        workers or members,
        key=lambda s: (s.student == group.chosen, bool(_marks(s)), bool(s.record), bool(s.uploads)),
    )
    others = [each for each in workers if each is not author]
    content = _content(author) if others else []
    copies = [each.student for each in others if _content(each) == content]
    rivals = [
        each.student
        for each in others
        if each.student not in copies or _marks(each) not in ({}, _marks(author))
        if not (author.student == group.chosen and each.work in group.passed_over)
    ]
    who = ", ".join(sorted([author.student, *rivals]))
    doubts = [Cause("rival_members", students=who)] if rivals else []
    works = {each.student: each.work for each in workers}
    shared = SharedWork(group, author.student, [author.student, *copies], works, doubts)
    author.ids = author.ids.union(*(each.ids for each in members))
    for each in members:
        each.shared = shared
        if each is not author:
            each.uploads, each.record, each.grades, each.outdated = None, None, {}, ""


def _content(state: StudentState) -> list[bytes]:
    """The same for the same files under other names."""
    files = state.uploads.files if state.uploads and not state.uploads.too_large else {}
    return sorted(sha256(path.read_bytes()).digest() for path in files.values())


def _marks(state: StudentState) -> dict[str, tuple[float | None, float | None]]:
    marks = {key: (grade.manual_score, grade.extra_credit) for key, grade in state.grades.items()}
    return {key: mark for key, mark in marks.items() if mark != (None, None)}
