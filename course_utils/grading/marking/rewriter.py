"""Carry marks on to the grade table, feedback and report, without making a marker wait."""

import asyncio
import subprocess
import sys
import time

from course_utils.grading.model.course import Course, open_course
from course_utils.grading.results.rewriting import rewrite_if_graded

PAUSE_SECONDS = 3


class Rewriter:
    """Rewrites them in another process, once the markers have paused."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._changed: set[str] = set()
        self._due = 0.0

    def note_change(self, assignment: str) -> None:
        self._changed.add(assignment)
        self._due = time.monotonic() + PAUSE_SECONDS

    async def keep_up(self) -> None:
        """Until cancelled. `asyncio.run` then waits for a rewriting that has begun."""
        while True:
            await asyncio.sleep(0.5)
            if self._changed and time.monotonic() > self._due:
                command = [sys.executable, "-P", "-m", __name__, *self._changed]
                self._changed = set()
                # In a session of its own, Ctrl+C does not cut it short.
                await asyncio.to_thread(subprocess.run, command, start_new_session=True)

    def finish(self) -> None:
        for name in sorted(self._changed):
            rewrite_if_graded(self._course, name)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        rewrite_if_graded(open_course(), name)
