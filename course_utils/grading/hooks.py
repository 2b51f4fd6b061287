"""What nbgrader_config.py plugs into nbgrader, so that its own commands and Formgrader's buttons
repair, confine and keep hidden tests hidden as `course grade` does."""

import sys
import weakref
from functools import cached_property
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import ExchangeReleaseFeedback
from nbgrader.plugins import CsvExportPlugin
from nbgrader.utils import temp_attrs
from traitlets import Dict, Unicode

from course_utils.errors import CourseError, command_line
from course_utils.grading.gradebook.groups import read_groups
from course_utils.grading.gradebook.syncing import sync_assignment
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import Course, open_course
from course_utils.grading.model.uploads import EXCHANGE_FILES
from course_utils.grading.results.feedback import feedback_page
from course_utils.grading.results.rewriting import rewrite_results
from course_utils.grading.run import grade
from course_utils.grading.scoring.staleness import read_states


class Refusal(SystemExit):
    """Ends an nbgrader command, or a button of Formgrader's, with its message alone.

    Formgrader shows failures only as formatted exceptions, so tracebacks are off while one exists.
    """

    def __init__(self, message: str) -> None:
        super().__init__(message)
        sys.tracebacklimit = 0
        weakref.finalize(self, vars(sys).pop, "tracebacklimit", None)


def before_autograding(assignment: str, student: str, notebooks: list[str]) -> None:
    """nbgrader stops unless the master is in the gradebook and a file has the master's name."""
    course = open_course()  # nbgrader has moved to the course's root.
    loaded = load_assignment(course, assignment)
    with course.lock(), course.gradebook() as gradebook:
        sync_assignment(gradebook, loaded)
    folder = Path(notebooks[0]).parent
    notebooks[:] = [str(folder / f"{master.name}.ipynb") for master in loaded.masters]


class _CourseExporter(Exporter):
    """Stands in for a whole chain of preprocessors, which would never see a damaged file."""

    @cached_property
    def course(self) -> Course:
        converter: Any = self.parent
        coursedir = converter.coursedir
        course = Course(Path(coursedir.root), self.config)
        course.coursedir = coursedir
        return course

    def from_filename(self, filename: str, resources: Any = None, **_: Any) -> Any:
        names = resources["nbgrader"]
        try:
            text = self.make(names["assignment"], names["student"], names["notebook"])
        except CourseError as problem:
            if self.course.coursedir.student_id != names["student"]:
                raise  # nbgrader goes on to the next student.
            raise Refusal(str(problem)) from None
        return text, {**resources, "output_extension": self.file_extension}

    def make(self, assignment: str, student: str, notebook: str) -> str:
        raise NotImplementedError


class Autograded(_CourseExporter):
    file_extension = Unicode(".ipynb")
    _graded = ("", "")

    def make(self, assignment: str, student: str, notebook: str) -> str:
        if self._graded != (assignment, student):  # nbgrader asks twice for each notebook.
            rows = grade(self.course, assignment, student=student).rows
            row = next(row for row in rows if row.student == student)
            if not row.results:
                raise CourseError(f"{student} is {row.status}: {'; '.join(row.notes)}.")
            for note in row.notes:
                self.log.warning("%s: %s", student, note)
            self._graded, self._author = (assignment, student), row.author
        folder = self.course.folder("autograded", self._author, assignment)
        return (folder / f"{notebook}.ipynb").read_text(encoding="utf-8")


class Feedback(_CourseExporter):
    file_extension = Unicode(".html")

    _tables = Dict()  # By assignment: it, and its rows by student.

    def make(self, assignment: str, student: str, notebook: str) -> str:
        if assignment not in self._tables:
            loaded = load_assignment(self.course, assignment)
            rows = {row.student: row for row in rewrite_results(self.course, loaded)}
            self._tables[assignment] = loaded, rows
        loaded, rows = self._tables[assignment]
        if student not in rows or not rows[student].results:
            raise CourseError(
                f"{student} has no current grade: run `{command_line('grade', assignment)}`."
            )
        return feedback_page(self.course, loaded, rows[student])


class ReleaseFeedback(ExchangeReleaseFeedback):
    """The exchange can return feedback only on work that was handed in through it."""

    def copy_files(self) -> None:
        name, asked = self.coursedir.assignment_id, self.coursedir.student_id
        course = Course(Path(self.coursedir.root), self.config)
        course.coursedir = self.coursedir
        everyone = course.students_with_folders(name) if asked in ("", "*") else [asked]
        folders = {student: course.folder("feedback", student, name) for student in everyone}
        folders = {student: path for student, path in folders.items() if any(path.glob("*.html"))}
        outside = [
            s for s, path in folders.items() if not all((path / r).exists() for r in EXCHANGE_FILES)
        ]
        advice = "Send it with `course export`, or send the pages in feedback/."
        if not folders:
            raise Refusal(f"There is no feedback yet: run `{command_line('grade', name)}`.")
        if len(outside) == len(folders):
            raise Refusal(
                "This work was not handed in through nbgrader's exchange, so its feedback cannot "
                f"go back that way. {advice}"
            )
        if outside:
            self.log.warning(
                "Not handed in through the exchange: %s. %s", ", ".join(outside), advice
            )
        excluded = ",".join([self.coursedir.student_id_exclude, *outside])
        with temp_attrs(self.coursedir, student_id_exclude=excluded):
            super().copy_files()


class CsvWithoutFalseZeros(CsvExportPlugin):
    """`nbgrader export`, with no score where work was handed in but could not be scored.

    Each member of a group gets the score of its work.
    """

    def export(self, gradebook: Gradebook) -> None:
        super().export(gradebook)
        path = Path(self.to or "grades.csv")
        lines = path.read_text().splitlines(keepends=True)
        authors = self._authors(gradebook)
        for number, line in enumerate(lines[1:], start=1):
            fields = line.split(",")  # nbgrader quotes nothing.
            try:
                author = authors.get((fields[0], fields[3]))
                work = gradebook.find_submission(fields[0], author or fields[3])
            except MissingEntry, IndexError:
                continue
            if author:
                score, penalty = work.score, work.late_submission_penalty
                fields[-4:-1] = map(str, (score, penalty, max(0.0, score - penalty)))
            grades = [grade for notebook in work.notebooks for grade in notebook.grades]
            if grades and all(g.auto_score is None and g.manual_score is None for g in grades):
                fields[-4] = fields[-2] = ""
            lines[number] = ",".join(fields)
        path.write_text("".join(lines))

    def _authors(self, gradebook: Gradebook) -> dict[tuple[str, str], str]:
        """By assignment and student, the partner under whose id their work is filed."""
        course = Course(Path(CourseDirectory(config=self.config).root), self.config)
        return {
            (name, each.student): each.author
            for name in course.assignment_names()
            if read_groups(gradebook.db, name)
            for each in read_states(course, load_assignment(course, name), gradebook.db)
            if each.author != each.student
        }
