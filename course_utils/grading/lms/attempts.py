"""Keep the latest attempt where nbgrader looks for it, and every earlier one beside it."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from course_utils.grading.model.receipt import RECEIPT, TIMESTAMP, Receipt

EARLIER = ".attempts"


def file_attempt(staged: Path, folder: Path) -> str:
    """Move a staged attempt into place, and say what it was: new, newer, older or unchanged."""
    new = Receipt.of(staged)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        staged.rename(folder)
        return "new"
    current = Receipt.of(folder)
    is_other_work = not all((folder / name).exists() for name in new.labels)
    if current.damaged and is_other_work and not (new.key or new.time):
        # Work that came by another route says nothing of the lost late mark.
        (staged / RECEIPT).write_text("")
    if not new.key and current.key:
        # Work that came by another route still gets its grade and feedback through the LMS.
        route = {name: getattr(current, name) for name in ("system", "key", "labels", "group")}
        replace(new, **route).save(staged)
        # The dates in an LMS's zip may be those of the download, and so later than any email.
        current = replace(current, saved="")
    order = new.order(current, "serial", "time")
    if new.digest == current.digest and (order or new.order(current, "saved")) >= 0:
        # A time that the instructor has corrected stands until the LMS gives another.
        if new.timestamp not in ("", current.timestamp):
            (staged / TIMESTAMP).replace(folder / TIMESTAMP)
        elif order > 0:
            (folder / TIMESTAMP).unlink(missing_ok=True)
        dated = new if new.time else current
        # Work that once counted as submitted stays so.
        draft = current.draft if new.draft is None or current.draft is False else new.draft
        update = replace(Receipt.of(staged), time=dated.time, timestamp=dated.timestamp)
        replace(update, draft=draft).save(folder)
        return "unchanged"
    earlier = (folder.parent / EARLIER / folder.name).glob("[0-9]*")
    known = new.digest in {current.digest, *(Receipt.of(old).digest for old in earlier)}
    if known and (order <= 0 or new.time and new.order(current, "serial", "saved") < 0):
        return "unchanged" if new.digest == current.digest else "older"
    if (order or new.order(current, "saved")) < 0:
        set_aside(staged, folder)
        return "older"
    if new.key and new.time and new.time == current.time:
        # Other work at the very same time: the sheet that gave the time predates the download.
        (staged / TIMESTAMP).unlink()
        replace(new, time="", timestamp="").save(staged)
    set_aside(folder, folder)
    staged.rename(folder)
    return "newer"


def set_aside(attempt: Path, folder: Path) -> None:
    """Move `attempt` to the earlier attempts of the submission `folder`."""
    home = folder.parent / EARLIER / folder.name
    home.mkdir(parents=True, exist_ok=True)
    attempt.rename(next(home / str(n) for n in count(1) if not (home / str(n)).exists()))
