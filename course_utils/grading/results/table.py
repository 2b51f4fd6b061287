"""The grade table, read from the gradebook as it is now."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache

from nbgrader import api

from course_utils.errors import quoted
from course_utils.grading.gradebook.due_dates import Disclosure, DueDates
from course_utils.grading.gradebook.records import Record, by_cell
from course_utils.grading.gradebook.rubrics import ItemResult, item_results
from course_utils.grading.lateness import Lateness, settle_lateness
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.causes import Cause, first_to_settle
from course_utils.grading.model.course import Course
from course_utils.grading.model.findings import Finding, Outcome, first_mistake
from course_utils.grading.model.questions import Question
from course_utils.grading.model.receipt import read_unplaced
from course_utils.grading.scoring.sharing import SharedWork
from course_utils.grading.scoring.staleness import StoredGrade, StudentState, read_states

MAX_NOTES = 12


class Status(StrEnum):
    GRADED = "graded"
    NEEDS_MARKING = "needs_marking"
    NEEDS_REVIEW = "needs_review"
    UNREADABLE = "unreadable"
    MISSING = "missing"


@dataclass(frozen=True, slots=True)
class QuestionResult:
    question: Question
    score: float | None
    outcome: Outcome
    message: str = ""
    comment: str = ""
    hint: str = ""
    findings: tuple[Finding, ...] = ()
    items: tuple[ItemResult, ...] = ()  # Of the rubric: those earned, and those missed.

    @property
    def mistake(self) -> str:
        named = self.message if self.outcome is Outcome.MISTAKE else ""
        return named or first_mistake(self.findings)


_shared_result = lru_cache(4096)(QuestionResult)  # Most students have one of a few.


@dataclass
class GradeRow:
    student: str
    name: str
    status: Status
    max_score: float
    waiting: bool = False  # For `course grade`.
    auto_score: float | None = None  # From the cells that no one has marked by hand.
    manual_score: float | None = None  # Marks and extra credit so far.
    late_penalty: float | None = None
    score: float | None = None  # Only when it is final.
    #: What stands between this row and a final score, other than marking.
    causes: list[Cause] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # The causes in words, and every remark.
    results: list[QuestionResult] = field(default_factory=list)
    #: The notes that the student may read. A doubt can quote the kernel, and so a hidden test.
    repairs: list[str] = field(default_factory=list)
    stamp: str = ""  # Of the autograded notebooks.
    disclosure: Disclosure = Disclosure.GUARDED
    group: str = ""
    partner: str = ""  # The member under whose id the group's work is filed, if it is another.

    @property
    def state(self) -> str:
        """The status, with work that has only to be graded told apart from real doubt."""
        return "waiting" if self.waiting else str(self.status)

    @property
    def author(self) -> str:
        """Whose folders hold the work."""
        return self.partner or self.student

    @property
    def remedies(self) -> list[str]:
        return list(dict.fromkeys(f"{cause.kind.remedy}." for cause in self.causes))

    def review_step(self, assignment: str) -> str:
        """The command that settles a score under review."""
        return first_to_settle(self.causes).command(assignment, self.student)


def read_table(course: Course, assignment: Assignment) -> list[GradeRow]:
    with course.lock(), course.gradebook() as gradebook:
        db, name = gradebook.db, assignment.name
        states = read_states(course, assignment, db)
        shared = {each.student: each.shared for each in states if each.shared}
        dates = DueDates(course, gradebook, name)
        lateness = settle_lateness(course, dates, shared)
        comments: dict[str, dict[str, str]] = defaultdict(dict)
        said = api.Comment.manual_comment
        for student, key, comment in db.execute(by_cell(name, api.Comment, said).where(said != "")):
            comments[student][key] = comment
        items = item_results(db, name)
        disclosed = dates.disclosure()
    rows = [
        _row(each, assignment, comments[each.student], lateness.get(each.student, Lateness()))
        for each in states
    ]
    candidates = {*students for students in read_unplaced(course, name).values()}
    for row in rows:
        row.disclosure = disclosed
        if mine := items.get(row.student):
            row.results = [replace(r, items=(*mine.get(r.question.key, ()),)) for r in row.results]
        if row.status is Status.MISSING and row.student in candidates:
            row.status, row.causes = Status.NEEDS_REVIEW, [Cause("unplaced")]
            row.notes = _few(row.causes)
    by_id = {row.student: row for row in rows}
    return [_shared_row(row, shared.get(row.student), by_id) for row in rows]


def _shared_row(own: GradeRow, work: SharedWork | None, rows: dict[str, GradeRow]) -> GradeRow:
    """A member of a group has the row of its work, under their own name."""
    if work is None or rows[work.author].status is Status.MISSING:
        return own
    row = replace(rows[work.author], student=own.student, name=own.name, group=work.group.name)
    row.partner = work.author if work.author != own.student else ""
    row.notes = [f"group {work.group.name}, filed under {work.author}", *row.notes]
    if work.doubts:
        row.causes, row.notes = work.doubts + row.causes, _few(work.doubts) + row.notes
        row.status, row.score = Status.NEEDS_REVIEW, None
    return row


def _row(
    each: StudentState, assignment: Assignment, comments: dict[str, str], late: Lateness
) -> GradeRow:
    row = GradeRow(each.student, each.name, Status.NEEDS_REVIEW, assignment.max_score)
    record = each.record
    late_doubts = [late.doubt] if late.doubt else []
    late_notes = [str(note) for note in (late.doubt, late.note) if note]
    if each.outdated:
        why = "not graded yet" if record is None else each.outdated
        row.causes = [Cause("not_graded", why=why, assignment=quoted(assignment.name))]
        row.waiting, row.notes = True, _few(row.causes)
    elif record is None or (record.unscored and not each.uploads):
        row.status = Status.MISSING
    elif record.unscored:
        row.status, row.causes = Status(record.unscored), record.doubts
        row.notes = _few(record.doubts) + late_notes
    else:
        row.results = _results(each, record, assignment, comments)
        doubts = [doubt for doubt in _doubts(each, record) if not _has_lapsed(doubt, row.results)]
        doubts = each.marks_too_high(assignment) + doubts
        row.causes, row.repairs, row.stamp = doubts + late_doubts, _few(record.notes), record.stamp
        accepted = _few([doubt for doubt in record.accepted if doubt in record.doubts])
        row.notes = _few(doubts) + row.repairs + late_notes + [f"accepted: {a}" for a in accepted]
        unmarked = any(result.score is None for result in row.results)
        _add_up(row, list(each.grades.values()), unmarked)
        row.late_penalty = None if late.doubt else round(late.penalty, 6)
        if not row.causes:
            row.status = Status.NEEDS_MARKING if unmarked else Status.GRADED
        if row.status is Status.GRADED:
            earned = (row.auto_score or 0) + (row.manual_score or 0)
            row.score = round(max(0, earned - late.penalty), 6)
    return row


def _add_up(row: GradeRow, grades: list[StoredGrade], unmarked: bool) -> None:
    marks = [m for g in grades for m in (g.manual_score, g.extra_credit) if m is not None]
    row.auto_score = round(sum(g.auto_score or 0.0 for g in grades if g.manual_score is None), 6)
    row.manual_score = round(sum(marks, 0.0), 6) if marks or not unmarked else None


def _few(notes: list[str] | list[Cause]) -> list[str]:
    said = list(dict.fromkeys(map(str, notes)))
    more = len(said) - MAX_NOTES
    return [*said[:MAX_NOTES], f"and {more} more"] if more > 1 else said


def _doubts(each: StudentState, record: Record) -> list[Cause]:
    unstored = [cause for cause in each.unstored_doubts if cause not in record.accepted]
    stale = [
        Cause("stale_mark", question=key.partition("/")[2])
        for key in record.marked_before_change
        if key in each.grades and each.grades[key].needs_manual_grade
    ]
    return record.open_doubts + unstored + stale


def _has_lapsed(doubt: Cause, results: list[QuestionResult]) -> bool:
    return doubt.kind.lapses and any(
        result.question.name == doubt.arguments["question"]
        and doubt.notebook in ("", result.question.notebook)
        and (result.score or 0) >= result.question.points
        for result in results
    )


def _results(
    each: StudentState, record: Record, assignment: Assignment, comments: dict[str, str]
) -> list[QuestionResult]:
    results, unshown = [], dict(comments)
    for question in assignment.questions:
        grade = each.grades.get(question.key)
        outcome, message, hint = record.verdicts.get(question.key, (Outcome.UNMARKED, "", ""))
        findings = tuple(record.findings.get(question.key, ()))
        score = grade.auto_score if grade else None
        if grade and grade.manual_score is not None:
            score = grade.manual_score
            if question.manual or score != grade.auto_score:
                # What the test found still explains the points that a marker did not give.
                if outcome in (Outcome.NOT_ATTEMPTED, Outcome.PARTIAL) or score >= question.points:
                    message = hint = ""
                findings = findings if score < question.points else ()
                outcome = Outcome.MARKED
        if grade and score is not None:
            score += grade.extra_credit or 0
        # Comments are on answer cells, so each goes with the first question about that cell.
        keys = [f"{question.notebook}/{name}" for name in (*question.answers, question.name)]
        said = [unshown.pop(key) for key in keys if key in unshown]
        if question is assignment.questions[-1]:
            said += unshown.values()
        comment = "\n\n".join(said)
        results.append(
            _shared_result(question, score, Outcome(outcome), message, comment, hint, findings)
        )
    return results
