"""Who may use the page. Each marker's link holds a key, which every request must carry."""

import hashlib
import secrets

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from course_utils.errors import CourseError
from course_utils.grading.gradebook.database import MARKERS
from course_utils.grading.marking.marks import text
from course_utils.grading.model.course import Course

INSTRUCTOR = "Instructor"  # No assistant can take this name.


def instructors_key(course: Course) -> str:
    """It outlives the server, so that an open page can send its marks after a restart."""
    path = course.root / ".course" / "marking.key"
    path.parent.mkdir(exist_ok=True)
    path.touch(mode=0o600)
    if not path.read_text().strip():
        path.write_text(secrets.token_urlsafe(24))
    return path.read_text().strip()


def holder_of(db: Session, key: str, instructors: str) -> str | None:
    if secrets.compare_digest(_digest(key), _digest(instructors)):
        return INSTRUCTOR
    return db.scalar(select(MARKERS.c.name).filter_by(key_digest=_digest(key)))


def assistants(db: Session) -> list[str]:
    return list(db.scalars(select(MARKERS.c.name).order_by(MARKERS.c.name)))


def invite(db: Session, typed: object) -> str:
    """Return the new key. Only its digest is stored."""
    name = text(typed, "A name", 100)
    if not name or name.casefold() in map(str.casefold, [INSTRUCTOR, *assistants(db)]):
        raise CourseError("Give a name that no other marker has.")
    key = secrets.token_urlsafe(24)
    db.execute(insert(MARKERS).values(name=name, key_digest=_digest(key)))
    return key


def revoke(db: Session, name: str) -> None:
    db.execute(delete(MARKERS).filter_by(name=name))


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
