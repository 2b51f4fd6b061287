"""`course status`: where each assignment stands, and what to run next."""

from course_utils.errors import command_line
from course_utils.grading.gradebook.due_dates import DueDates
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import Course
from course_utils.grading.model.times import local_time
from course_utils.grading.results.report import by_state, report_path
from course_utils.grading.results.rewriting import rewrite_results
from course_utils.grading.results.table import GradeRow


class Progress:
    """One assignment's, with its results rewritten."""

    def __init__(self, course: Course, name: str) -> None:
        course.check_assignment(name)
        with course.gradebook() as gradebook:
            due = DueDates(course, gradebook, name).due
        self.due = local_time(due, course.zone) if due else ""
        has_work = course.submitted_folders(name) or course.table_path(name).exists()
        #: The rows of the grade table, by state.
        self.students = by_state(
            rewrite_results(course, load_assignment(course, name)) if has_work else []
        )
        self.report = report_path(course, name).relative_to(course.root) if self.students else None
        self.next_step = next_step(course, name, self.students)


def next_step(course: Course, name: str, students: dict[str, list[GradeRow]]) -> str:
    if not students and not course.folder("release", ".", name).is_dir():
        return command_line("release", name)
    if "waiting" in students:
        return command_line("grade", name)
    if "needs_marking" in students:
        return command_line("mark", name)
    if "needs_review" in students:
        return students["needs_review"][0].review_step(name)
    if "graded" not in students:
        return command_line("collect", name, "DOWNLOAD.zip")
    return command_line("export", name, "--into", "LMS_SHEET.csv", "--out", f"{name}-upload.csv")
