"""What the build would publish out of date: a lecture's outputs, or an assignment's release."""

from collections.abc import Iterator
from itertools import zip_longest

from course_utils.errors import CourseError, command_line
from course_utils.publish.contents import Contents, files_in
from course_utils.publish.notebooks import Notebook, course_metadata, refresh_advice
from course_utils.publish.site.cache import Cache, cache_key
from course_utils.publish.storing import code_digest
lazy from course_utils.publish.release.releasing import stale_releases


def refuse_stale(contents: Contents, cache: Cache) -> None:
    """Raise CourseError with all that is out of date, and the command for each."""
    stale = [
        f"{problem}: {refresh_advice(lecture.path)}."
        for lecture in contents.lectures
        if (problem := why_stale(lecture))
    ]
    stale += [
        f"The release of {name} is not what its master now gives: "
        f"run `{command_line('release', name)}`."
        for name in _stale_releases(contents, cache)
    ]
    if stale:
        raise CourseError("\n- ".join(["Nothing was built, as this is out of date:", *stale]))


def why_stale(lecture: Notebook) -> str | None:
    code = [cell for cell in lecture.cells if cell.kind == "code" and cell.source.strip()]
    for cell in code:
        if not cell.outputs and not cell.stored.get("execution_count"):
            return f"{cell.place} has not been run"
    ran = course_metadata(lecture.metadata).get("ran")
    if ran is None:  # Only `course refresh` keeps that record.
        return None
    for now, then in zip_longest(code, str(ran).split()):
        if now is None:
            return f"{lecture.path.name} has lost code since its outputs were stored"
        if code_digest(now.source) != then:
            return f"{now.place} is not the code that ran there when the outputs were stored"
    return None


def _stale_releases(contents: Contents, cache: Cache) -> Iterator[str]:
    """Comparing imports nbgrader, which takes seconds, so what was found fresh is remembered."""
    config = contents.root / "nbgrader_config.py"
    settings = config.read_bytes() if config.exists() else b""
    masters = files_in(contents.masters)  # All of them, as a header may lie beside the folders.
    key = cache_key([settings, *masters, *masters.values()])
    for one in contents.assignments:
        entry = f"release-{cache_key([one.name])}"  # A name that is held back leaves no trace.
        state = cache_key([key, *one.files, *one.files.values()])
        if cache.is_fresh(entry, state) or not any((contents.masters / one.name).glob("*.ipynb")):
            continue
        if stale_releases(contents.root, [one.name]):
            yield one.name
        else:
            cache.stamp(entry, state)
