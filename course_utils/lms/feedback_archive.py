"""Pack feedback under the names by which an LMS gives it back to each student."""

import io
import re
import zipfile
from pathlib import Path

from course_utils.files import write_atomically
from course_utils.grading.assignment import Assignment
from course_utils.grading.course import Course
from course_utils.grading.feedback import feedback_notebook, feedback_path
from course_utils.grading.table import Row
from course_utils.lms.attempts import Receipt
from course_utils.lms.formats import MOODLE, Format
from course_utils.lms.names import file_name
from course_utils.lms.person import Person


def write_feedback_archive(
    path: Path,
    course: Course,
    assignment: Assignment,
    system: Format,
    graded: list[tuple[Row, Person]],
    receipts: dict[str, Receipt],
) -> list[str]:
    """Write the zip, unless it would be empty. Return the students who are not in it."""
    left_out, packed = [], io.BytesIO()
    page_name = f"{assignment.name}-feedback.html"
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for row, person in graded:
            label = _label(system, receipts.get(row.student, Receipt()), person)
            page = feedback_path(course, assignment, row.student)
            if not (label and system.takes_feedback):
                left_out.append(row.student)
            elif not system.feedback_replaces_file:
                archive.write(page, _beside(system, label, page_name))
            elif label.lower().endswith(".zip"):
                archive.writestr(label, _zipped(page, page_name))
            else:
                archive.writestr(label, feedback_notebook(course, assignment, row))
    if len(left_out) < len(graded):
        write_atomically(path, packed.getvalue())
    else:
        path.unlink(missing_ok=True)
    return left_out


def _label(system: Format, receipt: Receipt, person: Person) -> str:
    """The name under which the LMS handed over this student's work, a notebook's if possible."""
    if receipt.system == system.name and receipt.labels:
        file = min(receipt.labels, key=lambda file: not file.lower().endswith(".ipynb"))
        return receipt.labels[file]
    if system is MOODLE:
        name = file_name(person.name).replace("_", " ")
        return f"{name}_{person.key.removeprefix(system.key_prefix)}_assignsubmission_file"
    return ""


def _beside(system: Format, label: str, name: str) -> str:
    """A name in the student's folder, or with their prefix where the download had no folders."""
    found = re.fullmatch(system.pattern, label)
    return label[: found.start("file")] + name if found and found["file"] else f"{label}/{name}"


def _zipped(file: Path, name: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(file, name)
    return packed.getvalue()
