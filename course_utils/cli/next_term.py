"""Copy a course for another term: its content and settings, and nothing about its students."""

import re
from pathlib import Path

from course_utils.cli.scaffold import PARTS, copy_parts
from course_utils.errors import CourseError
from course_utils.grading.lms.roster import students_in
from course_utils.grading.model.course import Course, course_settings
from course_utils.layout import CHECKPOINTS, JUNK
from course_utils.publish.release.term_key import set_term_key

CONFIG = "nbgrader_config.py"
STUDENTS_STEPS = ("submitted", "autograded", "feedback")
#: What the tools write, or a term leaves behind. No one needs telling that it was not copied.
OF_THE_TERM = re.compile(
    rf"grades|build|dist|venv|gradebook\.db.*|\.hypothesis|\.\w+_cache|{CHECKPOINTS}|{JUNK.pattern}"
)
#: Grade sheets, downloads and backups, in which a search would miss the names.
SHEETS_AND_BACKUPS = re.compile(
    r"\.(csv|tsv|xlsx?|ods|zip|tar|t?gz|7z|db|sqlite3?|bak|log)$", re.IGNORECASE
)
MOST_BYTES = 50 * 2**20


def copy_course(old: Course, config: Path, folder: Path) -> list[str]:
    """Fill `folder`, and return what the instructor should know of the result."""
    steps = {step: old.folder(step, ".", "") for step in ("source", "release")}
    if any(folder.resolve().is_relative_to(path) for path in steps.values()):
        raise CourseError("The new course cannot lie among the old one's assignments: try ../NAME.")
    private = [old.folder(step, ".", "") for step in STUDENTS_STEPS]
    traces, left = _traces_of_students(old), []
    content = {Path(part).parts[0] for part in PARTS} - {CONFIG}
    for path in sorted(old.root.iterdir()):
        if path in (*private, *steps.values(), config) or OF_THE_TERM.fullmatch(path.name):
            continue
        if path == folder.resolve():
            continue
        if any(each.is_relative_to(path) for each in (*private, folder.resolve())) or (
            path.name not in content and _may_concern_students(path, traces)
        ):
            left.append(path.name)
        else:
            copy_parts(old.root, folder, [path.name])
    if config.is_file():
        copy_parts(config.parent, folder, [CONFIG])
    notes = _keep_inside(folder)
    new = Course(folder.resolve(), course_settings(folder.resolve()))
    for step, path in steps.items():
        if path.is_dir():
            copy_parts(path, new.folder(step, ".", ""), [each.name for each in path.iterdir()])
    set_term_key(folder)
    if left:
        notes.append(f"Left behind, as it may concern students: {', '.join(left)}.")
    publishing = folder / "publish.toml"
    if publishing.is_file() and re.search(r"(?m)^assignments\b", publishing.read_text("utf-8")):
        notes.append("publish.toml still lists last term's assignments as out: shorten the list.")
    return notes


def _traces_of_students(course: Course) -> set[bytes]:
    """Ids and emails. A name is too common a word to go by."""
    traces = {s for name in course.assignment_names() for s in course.students_with_folders(name)}
    database = course.coursedir.db_url.removeprefix("sqlite:///")
    if (course.root / database).is_file():  # Opening it would otherwise make one.
        with course.gradebook() as gradebook:
            for student, person in students_in(gradebook).items():
                traces |= {student, person.email, *person.ids}
    return {trace.lower().encode() for trace in traces if trace}


def _may_concern_students(top: Path, traces: set[bytes]) -> bool:
    for path in [top, *top.rglob("*")]:
        if path.is_symlink() and not path.exists():
            return True
        if not path.is_file():
            continue
        if SHEETS_AND_BACKUPS.search(path.name) or path.stat().st_size > MOST_BYTES:
            return True
        text = path.read_bytes().lower()
        is_handed_in = path.suffix == ".ipynb" and b'"checksum"' in text
        text = bytes(path.relative_to(top.parent)).lower() + b" " + text * (b"\0" not in text)
        words = {*re.findall(rb"[^\W_]+", text), *re.findall(rb"[\w.@+-]*\w", text)}
        if is_handed_in or traces & words:
            return True
    return False


def _keep_inside(folder: Path) -> list[str]:
    """Settings with a full path would have the new course write into the old one."""
    settings, inside = course_settings(folder.resolve()).CourseDirectory, folder.resolve()
    here = "os.path.dirname(os.path.abspath(__file__))"
    own = {f"{step}_directory": repr(step) for step in ("source", "release", *STUDENTS_STEPS)}
    reset = {
        name: value
        for name, value in own.items()
        if not (inside / settings.get(name, "")).resolve().is_relative_to(inside)
    }
    if (inside / settings.get("root", "")).resolve() != inside:
        reset["root"] = here
    url = settings.get("db_url", "sqlite:///gradebook.db")
    database = (inside / url.removeprefix("sqlite:///")).resolve()
    if not (url.startswith("sqlite:///") and database.is_relative_to(inside)):
        reset["db_url"] = f'"sqlite:///" + os.path.join({here}, "gradebook.db")'
    if not reset:
        return []
    with (folder / CONFIG).open("a", encoding="utf-8") as file:
        file.write("\n\n# This term's files and grades stay in this folder.\nimport os\n\n")
        file.writelines(f"c.CourseDirectory.{name} = {value}\n" for name, value in reset.items())
    return [f"{CONFIG} pointed outside the new folder, so its last lines set {', '.join(reset)}."]
