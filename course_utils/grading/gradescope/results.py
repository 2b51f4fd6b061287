"""Gradescope's results.json, from a row of the grade table.

Students may hand in many times. So what they see at once comes from a run that had no hidden test,
and all that comes from the scored run, even that it failed, waits until grades are published.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Any

from course_utils.grading.gradebook.due_dates import Disclosure
from course_utils.grading.model.cells import grade_id
from course_utils.grading.results.feedback import Section, sections_of
from course_utils.grading.results.feedback_markdown import explanation
from course_utils.grading.results.table import GradeRow
from course_utils.grading.run import GradingRun
from course_utils.grading.scoring.explaining import STOPS

REVIEW = "NEEDS REVIEW"
UNFINISHED = "the autograder ran out of time or memory, or could not start"
INTRODUCTION = (
    "The visible checks are those in your notebook, and carry no points. "
    "Your score, from the hidden tests too, appears when grades are published."
)
LOOPING = "Look for a loop that never ends"
#: What a student can put right by handing in again.
THEIRS_TO_MEND = (
    *("foreign_id", "rival_file", "only_checkpoint", "notebook_missing", "rival_answers"),
    *("unlike_release", "missing_package", "missing_file"),
)
TestEntry = dict[str, Any]


@dataclass(frozen=True)
class RunResults:
    """What one run adds to the results."""

    entries: list[TestEntry]
    score: float = 0
    review: tuple[str, ...] = ()  # Why the instructor should look.


def combined(visible: RunResults, scored: RunResults) -> dict[str, Any]:
    review = [_note(REVIEW, list(scored.review), "hidden", "failed")] if scored.review else []
    return {
        "score": scored.score,
        "output": INTRODUCTION,
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"needs_review": bool(scored.review)},
        "tests": [*review, *visible.entries, *scored.entries],
    }


def unfinished() -> dict[str, Any]:
    return combined(not_checked(UNFINISHED), not_scored(UNFINISHED))


def not_checked(why: str) -> RunResults:
    lines = [f"The visible checks did not finish: {why}.", "If your notebook runs, tell the staff."]
    return RunResults([_note("Visible checks", lines, "visible", "failed")])


def not_scored(why: str) -> RunResults:
    """`why` may quote a hidden test, so only the instructor reads it."""
    said = ["This work could not be scored automatically."]
    entry = _note("Not scored", said, "after_published", "failed")
    return RunResults([entry], review=(f"The 0 is not a grade: {why}.",))


def hurried(scored: RunResults, timeout: float) -> RunResults:
    why = f"Grading took too long, so it was done again with {timeout:g} seconds a cell."
    return replace(scored, review=(why, *scored.review))


def visible_part(run: GradingRun) -> RunResults:
    (row,) = run.rows
    if not row.results:
        why = row.notes or ["No notebook was found."]
        return RunResults([_note("Your file could not be graded", why, "visible", "failed")])
    remarks = row.repairs + [str(cause) for cause in row.causes if cause.code in THEIRS_TO_MEND]
    entries = [_note("About your file", remarks, "visible", "passed")] if remarks else []
    has_checks = {
        f"{master.name}/{grade_id(cell)}"
        for master in run.assignment.masters
        for cell in master.released.cells
        if any(line.strip()[:1] not in ("", "#") for line in cell.source.splitlines())
    }
    for section in _tested(run, replace(row, disclosure=Disclosure.TESTS)):
        result = section.result
        if result.question.key in has_checks:
            # A hint or a part's name would only say that it was the visible check which failed.
            findings = tuple(replace(each, part="") for each in result.findings)
            section = replace(section, result=replace(result, hint="", findings=findings))
            entries.append(_entry(f"Visible checks: {section.title}", section, "visible"))
    return RunResults(entries)


def scored_part(run: GradingRun) -> RunResults:
    (row,) = run.rows
    if not row.results:
        return not_scored("; ".join(row.notes) or "nothing was handed in")
    entries, review = [], [str(cause) for cause in row.causes]
    after_a_stop = set(_after_a_stop(run, row))
    for section in _tested(run, row):
        result = section.result
        marks = {"score": result.score or 0, "max_score": result.question.points}
        entries.append(_entry(section.title, section, "after_published") | marks)
        if result.score is None:
            review.append(f"{section.title}: the test gave no score, so mark it by hand")
        elif section.tone != "good" and result.question.key in after_a_stop:
            review.append(
                f"{section.title}: it or an earlier cell was stopped, "
                "and it may pass on a larger machine"
            )
    return RunResults(entries, row.auto_score or 0, tuple(review))


def _after_a_stop(run: GradingRun, row: GradeRow) -> Iterator[str]:
    """The keys of the cells from a notebook's first stop on, as any may lack what that one sets."""
    folder = run.course.folder("autograded", row.author, run.assignment.name)
    for master in run.assignment.masters:
        cells = json.loads((folder / f"{master.name}.ipynb").read_bytes())["cells"]
        for cell in dropwhile(lambda cell: cell["metadata"].get("ended") not in STOPS, cells):
            yield f"{master.name}/{grade_id(cell)}"


def _tested(run: GradingRun, row: GradeRow) -> list[Section]:
    sections = sections_of(run.course, run.assignment, row)
    return [section for section in sections if not section.result.question.manual]


def _entry(name: str, section: Section, visibility: str) -> TestEntry:
    status = "passed" if section.tone == "good" else "failed"
    return _note(name, [explanation(section)], visibility, status) | {"output_format": "md"}


def _note(name: str, lines: list[str], visibility: str, status: str) -> TestEntry:
    """As plain text, since it may hold the names of a student's files."""
    return {
        "name": name,
        "status": status,
        "output": "\n".join(lines),
        "output_format": "text",
        "visibility": visibility,
    }
