"""Take one student's files to scores. This runs in the pool, and touches no stored result."""

from collections.abc import Callable
from dataclasses import replace

from course_utils.errors import CourseError
from course_utils.grading.gradebook.autograded import for_formgrader
from course_utils.grading.gradebook.records import Record
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.model.causes import Cause
from course_utils.grading.model.uploads import Uploads, shown
from course_utils.grading.repair.finding import find_work
from course_utils.grading.repair.recognizing import Catalogue
from course_utils.grading.scoring.identities import MOST_IDS, ids_drawn_for
from course_utils.grading.scoring.notebook import GradedSubmission, NotebookGrader
from course_utils.kernels import Job

MAX_KEPT = 200  # Notes, and doubts.


class SubmissionGrader:
    def __init__(
        self, assignment: Assignment, catalogue: Catalogue, job: Callable[..., Job]
    ) -> None:
        self.assignment, self.catalogue = assignment, catalogue
        self._notebooks = [NotebookGrader(assignment, each, job) for each in assignment.masters]

    def failures(self) -> set[str]:
        return {test for each in self._notebooks for test in each.failures()}

    def grade(self, uploads: Uploads, record: Record) -> GradedSubmission:
        try:
            return self._grade(
                uploads,
                replace(record, auto_scores={}, verdicts={}, findings={}, answers={}, analyses={}),
            )
        except CourseError:
            raise
        except Exception as problem:  # Whatever one student hands in, the rest are graded.
            doubts = [Cause("grader_failed", error=shown(repr(problem)))]
            return GradedSubmission(
                replace(record, unscored="needs_review", doubts=doubts, blocked=True)
            )

    def _grade(self, uploads: Uploads, record: Record) -> GradedSubmission:
        found = find_work(uploads, self.assignment, self.catalogue)
        broken, foreign = found.broken, found.foreign
        set_aside = found.links + broken + foreign
        others = [
            shown(name)
            for name in found.files
            if name not in self.assignment.files and found.concerns_us(name)
        ]
        graded = GradedSubmission(record)
        if not found.chosen:
            if others and not broken:
                set_aside.append(Cause("no_notebook", files=", ".join(others[:3])))
            record.doubts = set_aside or [
                Cause("unreadable", file="the folder", problem="is empty")
            ]
            record.unscored = "needs_review" if foreign and not broken else "unreadable"
            if not (uploads.has_folder or broken or foreign or others):
                record.unscored, record.doubts = "missing", []
            return graded
        record.notes = [*map(str, found.links), *found.notes, *map(str, broken + foreign)]
        record.doubts = found.doubts
        executed = {each.master: each.grade(found, graded) for each in self._notebooks}
        for master, (notebook, files) in executed.items():
            graded.notebooks[master.name] = for_formgrader(notebook, record.stamp, files)
        ids = {each for notebook, _ in executed.values() for each in ids_drawn_for(notebook)}
        record.drawn_for = sorted(ids)[:MOST_IDS]
        record.notes = list(dict.fromkeys(record.notes))[:MAX_KEPT]
        record.doubts = list(dict.fromkeys(record.doubts))[:MAX_KEPT]
        return graded
