"""What is kept about a graded submission besides its scores."""

from dataclasses import asdict, dataclass, field, fields

from nbgrader import api
from sqlalchemy import Select, delete, insert, select
from sqlalchemy.orm import Session

from course_utils.grading.database import RECORDS
from course_utils.grading.fingerprints import digest


@dataclass
class Record:
    """Stored as JSON. Every field has a default, so that fields can be added later."""

    work: str = ""
    master: str = ""
    library: str = ""
    #: The status of a submission that could not be scored; empty if it was.
    unscored: str = ""
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    accepted: list[str] = field(default_factory=list)
    #: The limit that a cell ran into, if any did.
    timed_out_after: float | None = None
    #: Something other than the work went wrong, so the next run tries again.
    blocked: bool = False
    # By "notebook/grade_id":
    auto_scores: dict[str, float | None] = field(default_factory=dict)
    verdicts: dict[str, list[str]] = field(default_factory=dict)  # Outcome, message and hint.
    answers: dict[str, str] = field(default_factory=dict)  # Digests.
    marked_before_change: list[str] = field(default_factory=list)

    @property
    def stamp(self) -> str:
        return digest(self.work, self.master, self.library, self.auto_scores)

    @property
    def auto_score(self) -> float | None:
        return None if self.unscored else sum(score or 0 for score in self.auto_scores.values())


def submissions(assignment: str) -> Select:
    return (
        select(api.SubmittedAssignment.student_id)
        .join(api.Assignment, api.Assignment.id == api.SubmittedAssignment.assignment_id)
        .where(api.Assignment.name == assignment)
    )


def read_records(db: Session, assignment: str) -> dict[str, Record]:
    query = submissions(assignment).add_columns(RECORDS.c.record)
    query = query.join(RECORDS, RECORDS.c.submission_id == api.SubmittedAssignment.id)
    known = {each.name for each in fields(Record)}
    return {
        student: Record(**{name: stored[name] for name in known & stored.keys()})
        for student, stored in db.execute(query)
    }


def write_record(db: Session, submission_id: str, record: Record) -> None:
    db.execute(delete(RECORDS).where(RECORDS.c.submission_id == submission_id))
    db.execute(insert(RECORDS).values(submission_id=submission_id, record=asdict(record)))
