"""`course mark`: serve the marking page until interrupted."""

import asyncio
import errno
import gc
import ipaddress
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from course_utils.errors import CourseError, command_line
from course_utils.grading.marking.desk import Desk
from course_utils.grading.marking.handlers import application
from course_utils.grading.marking.history import latest
from course_utils.grading.model.course import Course

THIS_COMPUTER = "127.0.0.1"
PORTS_TRIED, MAX_REQUEST_BYTES = 20, 2**18


def serve(
    course: Course,
    assignment: str | None,
    port: int,
    browser: bool,
    announce: Callable[[str], None],
    host: str = THIS_COMPUTER,
    url: str | None = None,
) -> None:
    """`announce` gets the instructor's link. `url` is where assistants reach the server."""
    if url and not url.startswith(("http://", "https://")):
        raise CourseError("--url should begin with https:// or http://.")
    names, sockets = _ready(course, assignment), _listen(host, port)
    bound, port = sockets[0].getsockname()[:2]
    listening = ipaddress.ip_address(bound)
    here = THIS_COMPUTER if listening.is_unspecified else host
    there = socket.gethostname() if listening.is_unspecified else host
    address = f"{url.rstrip('/')}/" if url else _address(there, port)
    desk = Desk(course, names, address, is_shared=bool(url) or not listening.is_loopback)
    _prepare(desk)
    gc.freeze()  # Or each collection walks every imported library, while a marker waits.
    link = f"{_address(here, port)}#key={desk.instructors_key}"

    async def run() -> None:
        HTTPServer(application(desk), max_body_size=MAX_REQUEST_BYTES).add_sockets(sockets)
        announce(link)
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        await desk.rewriter.keep_up()

    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(run())
    for each in sockets:
        each.close()
    desk.rewriter.finish()


def _ready(course: Course, assignment: str | None) -> list[str]:
    """The assignments that have been graded, the most recent first."""
    if assignment:
        course.check_assignment(assignment)
    names = [assignment] if assignment else course.assignment_names()
    ready = [n for n in names if course.table_path(n).exists() and course.students_with_folders(n)]
    if not ready:
        raise CourseError(
            f"There is nothing to mark yet: run `{command_line('grade', assignment or 'HW')}`."
        )
    return sorted(ready, key=lambda name: -course.table_path(name).stat().st_mtime)


def _prepare(desk: Desk) -> None:
    """Read the answers before a marker waits for them, and catch up after a killed server."""
    assignment = desk.assignment(desk.names[0])
    with desk.reading() as db:
        for question in assignment.questions:
            if question.manual:
                desk.marking(db, assignment, question.key).in_order()
        for name in desk.names:
            written = desk.course.table_path(name).stat().st_mtime
            if any(change.time > written for change in latest(db, 1, assignment=name)):
                desk.rewriter.note_change(name)


def _listen(host: str, port: int) -> list[socket.socket]:
    for candidate in range(port, min(port + PORTS_TRIED, 2**16)):
        try:
            return bind_sockets(candidate, host)
        except OSError as problem:
            if problem.errno != errno.EADDRINUSE:
                raise CourseError(f"Cannot listen on {host}:{port} ({problem}).") from problem
    raise CourseError(f"Port {port} and those above it are taken: give another with --port.")


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
