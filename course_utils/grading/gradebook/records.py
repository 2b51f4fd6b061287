"""What is kept about a graded submission besides its scores."""

import json
import sys
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any

from nbgrader import api
from sqlalchemy import Select, delete, insert, select
from sqlalchemy.orm import Session

from course_utils.grading.gradebook.database import RECORDS
from course_utils.grading.gradebook.migrations import FORMAT, Stored, migrated
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.findings import Finding
from course_utils.grading.model.fingerprints import digest

#: "notebook/grade_id", in a query that `by_cell` began.
CELL_KEY = api.Notebook.name + "/" + api.BaseCell.name
_shared_finding = lru_cache(4096)(Finding)  # A class makes the same mistakes many times.


@dataclass
class Record:
    """Stored as JSON, with the number of its format. `migrations` reads the earlier ones."""

    work: str = ""
    master: str = ""
    library: str = ""
    #: The status of a submission that could not be scored; empty if it was.
    unscored: str = ""
    notes: list[str] = field(default_factory=list)
    doubts: list[Cause] = field(default_factory=list)
    accepted: list[Cause] = field(default_factory=list)
    #: The autograded scores that the instructor saw on accepting.
    accepted_scores: dict[str, float | None] | None = None
    #: The limit that a cell ran into, if any did.
    timed_out_after: float | None = None
    #: Something other than the work went wrong, so the next run tries again.
    blocked: bool = False
    #: The ids for which the tests drew a student's own numbers.
    drawn_for: list[str] = field(default_factory=list)
    # By "notebook/grade_id":
    auto_scores: dict[str, float | None] = field(default_factory=dict)
    verdicts: dict[str, list[str]] = field(default_factory=dict)  # Outcome, message and hint.
    findings: dict[str, list[Finding]] = field(default_factory=dict)  # Where points were lost.
    answers: dict[str, str] = field(default_factory=dict)  # Digests.
    analyses: dict[str, str] = field(default_factory=dict)  # Of all else that a marker reads.
    marked_before_change: list[str] = field(default_factory=list)

    @property
    def open_doubts(self) -> list[Cause]:
        """A later grader may see new causes, but the very scores that were accepted still stand."""
        if self.accepted_scores == self.auto_scores and not self.unscored:
            return []
        return [doubt for doubt in self.doubts if doubt not in self.accepted]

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


def by_cell(assignment: str, table: Any, *columns: Any) -> Select:
    """The student, the CELL_KEY and these columns, for each grade or each comment."""
    copy, cell = api.SubmittedNotebook, api.BaseCell
    return (
        submissions(assignment)
        .add_columns(CELL_KEY, *columns)
        .join(api.SubmittedAssignment.notebooks)
        .join(api.Notebook, api.Notebook.id == copy.notebook_id)
        .join(cell, cell.notebook_id == api.Notebook.id)
        .join(table, (table.notebook_id == copy.id) & (table.cell_id == cell.id))
    )


def read_records(db: Session, assignment: str) -> dict[str, Record]:
    query = submissions(assignment).add_columns(RECORDS.c.record)
    query = query.join(RECORDS, RECORDS.c.submission_id == api.SubmittedAssignment.id)
    found = db.execute(query.execution_options(yield_per=100))
    return {student: from_stored(stored) for student, stored in found}


def from_stored(stored: Stored) -> Record:
    stored = _interned(migrated(stored))
    record = Record(**{f.name: stored[f.name] for f in fields(Record) if f.name in stored})
    record.doubts, record.accepted = (
        [Cause(each["code"], each["notebook"], **each["arguments"]) for each in stored[name]]
        for name in ("doubts", "accepted")
    )
    record.findings = {
        key: [_shared_finding(**each) for each in found]
        for key, found in stored.get("findings", {}).items()
    }
    return record


def _interned(value: Any) -> Any:
    """A class's records repeat the same keys and messages, so each is kept once."""
    if isinstance(value, dict):
        return {sys.intern(key): _interned(each) for key, each in value.items()}
    if isinstance(value, list):
        return [*map(_interned, value)]
    return sys.intern(value) if type(value) is str else value


def write_record(db: Session, submission_id: str, record: Record) -> None:
    db.execute(delete(RECORDS).where(RECORDS.c.submission_id == submission_id))
    stored = {"format": FORMAT, **json.loads(json.dumps(record, default=vars))}
    db.execute(insert(RECORDS), {"submission_id": submission_id, "record": stored})
