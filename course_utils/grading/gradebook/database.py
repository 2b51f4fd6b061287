"""Open nbgrader's gradebook, with tables of our own beside nbgrader's."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nbgrader.api import Comment, Grade, Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    Integer,
    MetaData,
    NullPool,
    String,
    Table,
    Text,
    create_engine,
    false,
    insert,
    inspect,
    update,
)
from sqlalchemy.engine import make_url
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from course_utils.errors import CourseError

_tables = MetaData()
#: Where `nbgrader db upgrade` reads which of its migrations a gradebook has had.
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))

#: How each submission was last graded: a `records.Record`.
RECORDS = Table(
    "course_record",
    _tables,
    Column("submission_id", String(32), primary_key=True),
    Column("record", JSON, nullable=False),
)

#: Marks and comments on cells that have left the master. They return if the cell does.
SHELF = Table(
    "course_shelved_mark",
    _tables,
    Column("submission_id", String(32), nullable=False, index=True),
    Column("notebook", String(128), nullable=False),
    Column("cell", String(128), nullable=False),
    Column("manual_score", Float),
    Column("extra_credit", Float),
    Column("manual_comment", Text),
)

#: What each extension was granted as, and the length in seconds that nbgrader was given for it.
EXTENSIONS = Table(
    "course_extension",
    _tables,
    Column("submission_id", String(32), primary_key=True),
    Column("until", String(64), nullable=False),
    Column("seconds", Float, nullable=False),
)

#: The assignments whose feedback is in full, and whether it has the model answers too.
CLOSED = Table(
    "course_closed",
    _tables,
    Column("assignment", String(128), primary_key=True),
    Column("solutions", Boolean, nullable=False),
)

#: A student's other usernames and numbers, and whether a roster listed them.
ENROLMENTS = Table(
    "course_enrolment",
    _tables,
    Column("student_id", String(128), primary_key=True),
    Column("ids", JSON, nullable=False),
    Column("on_roster", Boolean, nullable=False),
)

#: Each student's group. `chosen_over` is set for the member whose work the instructor chose.
MEMBERS = Table(
    "course_group_member",
    _tables,
    Column("assignment", String(128), primary_key=True),
    Column("student_id", String(128), primary_key=True),
    Column("group_name", String(128), nullable=False),
    Column("chosen_over", JSON(none_as_null=True)),
)

#: What a marker can tick: a `rubrics.Item`. `question` is "notebook/grade_id", here and below.
ITEMS = Table(
    "course_rubric_item",
    _tables,
    Column("id", Integer, primary_key=True),
    Column("assignment", String(128), nullable=False),
    Column("question", String(260), nullable=False),
    Column("words", Text, nullable=False),
    Column("points", Float, nullable=False),
    Column("pool", Text, nullable=False),
    Column("cap", Float),
    Column("scheme", String(32), nullable=False),
    Column("removed", Boolean, nullable=False),
    sqlite_autoincrement=True,  # An unsent mark may name an item that has gone.
)

#: The items behind a mark. They hold only while nbgrader's `manual_score` is still `score`.
TICKS = Table(
    "course_rubric_tick",
    _tables,
    Column("question", String(260), primary_key=True),
    Column("submission_id", String(32), primary_key=True),
    Column("item_ids", JSON, nullable=False),
    Column("score", Float, nullable=False),
)

#: Who changed which mark or rubric item. One request may change several.
HISTORY = Table(
    "course_mark_history",
    _tables,
    Column("id", Integer, primary_key=True),
    Column("request", String(64), nullable=False, index=True),
    Column("action", String(16), nullable=False),
    Column("marker", String(128), nullable=False),
    Column("time", Float, nullable=False),
    Column("assignment", String(128), nullable=False),
    Column("question", String(260), nullable=False),
    Column("submission_id", String(32), index=True),
    Column("answer", String(32)),
    Column("before", JSON, nullable=False),
    Column("after", JSON, nullable=False),
    Column("undone", Boolean, nullable=False, default=False),
)

#: Teaching assistants, each with the SHA-256 of the key in their link.
MARKERS = Table(
    "course_marker",
    _tables,
    Column("name", String(128), primary_key=True),
    Column("key_digest", String(64), nullable=False),
)


#: The columns of nbgrader's that hold what a marker gave, as they are also named in SHELF.
MARKS = {Grade: ("manual_score", "extra_credit"), Comment: ("manual_comment",)}


def start_writing(db: Session) -> None:
    """Take SQLite's write lock now, so that what is read next still holds at the commit."""
    db.execute(update(MARKERS).where(false()).values(name=""))


@contextmanager
def open_gradebook(coursedir: CourseDirectory) -> Iterator[Gradebook]:
    root, url = coursedir.root, coursedir.db_url
    # nbgrader puts the path in a URL as it is, and would then open some other file.
    if root in url and root not in (make_url(url).database or ""):
        raise CourseError(f"nbgrader cannot keep grades in {root}: take ? and % out of that path.")
    try:
        _prepare(url)
        with Gradebook(url, coursedir.course_id or "default_course") as gradebook:
            yield gradebook
    except DatabaseError as problem:
        raise CourseError(
            f"The gradebook cannot be used ({problem.orig}): close other programs that have it "
            "open, run `nbgrader db upgrade` if it is old, or restore it from a backup."
        ) from problem


def _prepare(url: str) -> None:
    with create_engine(url, poolclass=NullPool).begin() as connection:
        if not inspect(connection).get_table_names():
            _VERSION.create(connection)
            connection.execute(insert(_VERSION).values(version_num=_newest_revision()))
        _tables.create_all(connection)


def _newest_revision() -> str:
    """nbgrader would ask the `alembic` program, which is slow and often not on PATH."""
    scripts = "\n".join(path.read_text() for path in Path(ALEMBIC_DIR).glob("versions/*.py"))
    made, replaced = (re.findall(rf"(?m)^{k}revision = .(\w+)", scripts) for k in ("", "down_"))
    (newest,) = {*made} - {*replaced}
    return newest
