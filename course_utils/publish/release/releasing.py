"""Turn masters into what students get, if they grade rightly and give nothing away."""

import sys
from concurrent.futures import Executor
from copy import deepcopy
from dataclasses import asdict, replace
from pathlib import Path

lazy import nbformat
lazy from nbformat import NotebookNode

from course_utils.errors import CourseError
from course_utils.files import replace_folder
from course_utils.grading.model.course import Course, open_course
from course_utils.handin_outline import CALL, OUTLINE, mark, outline_of
from course_utils.kernels import kernel_pool
from course_utils.layout import files_under, is_clutter
from course_utils.publish.notebooks import course_metadata, read_notebook
lazy from course_utils.grading.model.assignment import Assignment, load_assignment
lazy from course_utils.grading.model.stubs import stubbed_answers
lazy from course_utils.grading.repair.earlier_releases import stamp_of
lazy from course_utils.grading.repair.reading import STAMP
lazy from course_utils.publish.release.before_release import find_leaks
lazy from course_utils.publish.release.claims import false_claims
lazy from course_utils.publish.release.objections import unwaived
lazy from course_utils.publish.release.trial_grading import find_wrong_marks

WAIVING = (
    'If one is as you intend, add "course": {"waive": ["its word"]} to the metadata of that cell, '
    "or of the notebook if no cell is named."
)


def release(root: Path, name: str | None = None) -> dict[str, bool]:
    """Release one assignment or all, and tell which changed. If one is refused, none is written."""
    course = open_course(root)
    if name is not None:
        course.check_assignment(name)
    names = course.assignment_names() if name is None else [name]
    if not names:
        raise CourseError("There is nothing to release: put a master in a folder under source/.")
    for path in (*course.master_paths(name) for name in names):
        read_notebook(path)  # It names a damaged cell.
    with kernel_pool(preload=course.raw_masters(names)) as pool:
        # nbgrader is imported while the pool imports what the masters need.
        assignments = [load_assignment(course, name) for name in names]
        problems = _problems(course, assignments, pool)
    if problems:
        listed = "".join(f"\n- {problem}" for problem in problems)
        raise CourseError(
            f"Nothing was released. Correct this and release again:{listed}\n{WAIVING}"
        )
    for one in assignments:
        if stubbed := [name for master in one.masters for name in stubbed_answers(master)]:
            untried = f"no solution to {', '.join(stubbed)}, so no test of that was tried"
            print(f"{one.name}: the master has {untried}.", file=sys.stderr)
    return {assignment.name: write_release(course, assignment) for assignment in assignments}


def _problems(course: Course, assignments: list[Assignment], pool: Executor) -> list[str]:
    problems: list[str] = []
    for one in assignments:
        objections = [*find_leaks(one, course.config), *false_claims(one, course.root)]
        problems += unwaived(objections, one, course)
    if not problems:  # Only now, as running the masters takes seconds.
        trials = {one: find_wrong_marks(one, pool, course.root) for one in assignments}
        for one, trial in trials.items():
            found = list(trial)
            problems += unwaived((each for each in found if each.refuses), one, course)
            for advice in unwaived((each for each in found if not each.refuses), one, course):
                print(advice, file=sys.stderr)
    return problems


def stale_releases(root: Path, among: list[str] | None = None) -> list[str]:
    """The assignments whose release is missing, or is not what their masters now give."""
    course = open_course(root)
    loaded = (load_assignment(course, name) for name in among or course.assignment_names())
    # A release that lacks only the stamp, or its outline, is as good as it was when it was made.
    forms = [(True, True), (True, False), (False, False)]
    return [
        one.name
        for one in loaded
        if _released(course, one.name) not in (_contents(course, one, *form) for form in forms)
    ]


def write_release(course: Course, assignment: Assignment) -> bool:
    """With no checks. Tell whether it changed."""
    contents = _contents(course, assignment)
    if contents == _released(course, assignment.name):
        return False
    replace_folder(course.folder("release", ".", assignment.name), contents)
    return True


def _contents(
    course: Course, assignment: Assignment, stamped: bool = True, outlined: bool = True
) -> dict[str, bytes]:
    files = {name: path for name, path in assignment.files.items() if not is_clutter(name)}
    contents = {name: path.read_bytes() for name, path in files.items()}
    marks = {name: mark(data) for name, data in contents.items()}
    books = [f"{master.name}.ipynb" for master in assignment.masters]
    for master in assignment.masters:
        path = course.folder("source", ".", assignment.name) / f"{master.name}.ipynb"
        notebook = _tidied(master.released, path.read_text(encoding="utf-8"))
        notebook.metadata.pop(STAMP, None)
        if stamped:
            notebook.metadata[STAMP] = stamp_of(master, assignment)
        if outlined and any(CALL in cell.source for cell in notebook.cells):
            others = [name for name in books if name != path.name]
            outline = outline_of(notebook.cells)
            outline = replace(outline, notebook=path.name, other_notebooks=others, files=marks)
            notebook.metadata[STAMP][OUTLINE] = asdict(outline)
        contents[path.name] = (nbformat.writes(notebook) + "\n").encode()
    return contents


def _tidied(released: NotebookNode, master_text: str) -> NotebookNode:
    """Drop what the master's last run and its solutions left behind, which nbgrader keeps."""
    notebook = deepcopy(released)
    notebook.metadata.pop("widgets", None)
    for holder in (notebook, *notebook.cells):  # A waiver would tell students where to look.
        course_metadata(holder.metadata).pop("waive", None)
    for number, cell in enumerate(notebook.cells, 1):
        for key in ("execution", "ExecuteTime"):
            cell.metadata.pop(key, None)
        for name in list(cell.get("attachments", {})):
            if not any(form in cell.source for form in (name, name.replace(" ", "%20"))):
                del cell.attachments[name]
        if "id" in cell and cell.id not in master_text:  # nbformat drew it at random.
            cell.id = f"released-{number}"
    return notebook


def _released(course: Course, name: str) -> dict[str, bytes]:
    files = files_under(course.folder("release", ".", name)).items()
    return {inside: path.read_bytes() for inside, path in files if not is_clutter(inside)}
