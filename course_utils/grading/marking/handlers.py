"""The page's addresses. None takes a path, and all that hold data need a marker's key.

The key travels in a header and never in a cookie, so another site's request carries none.
"""

import asyncio
import json
from pathlib import Path
from typing import Any

from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session
from tornado import web

from course_utils.errors import CourseError
from course_utils.grading.marking import history, markers, review
from course_utils.grading.marking.desk import Desk
from course_utils.grading.marking.marks import Outdated, text
from course_utils.grading.marking.views import Views
from course_utils.grading.model.assignment import Assignment
from course_utils.grading.results.feedback import code_style

HERE = Path(__file__).parent
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
FOR_INSTRUCTOR = {"review", "markers", "settle", "invite", "revoke"}


def application(desk: Desk) -> web.Application:
    static = {path.name: path.read_text("utf-8") for path in HERE.glob("static/[!.]*")}
    shared_style = (HERE.parent / "results" / "templates" / "page.css").read_text("utf-8")
    static["marking.css"] = f"{shared_style}\n{code_style()}\n{static['marking.css']}"
    routes: list[Any] = [
        (r"/(|marking\.css|marking\.js|drafts\.js)", Static, {"files": static}),
        (r"/view", View, {"desk": desk}),
        (r"/do/(mark|item|undo|settle|invite|revoke)", Action, {"desk": desk}),
    ]
    return web.Application(routes, log_function=lambda _: None)


class Guarded(web.RequestHandler):
    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)


class Static(Guarded):
    def initialize(self, files: dict[str, str]) -> None:
        self.files = files

    def get(self, name: str) -> None:
        name = name or "index.html"
        self.set_header("Content-Type", f"{TYPES[Path(name).suffix]}; charset=utf-8")
        self.write(self.files[name])


class Forbidden(CourseError):
    """The key does not allow this."""


class Authenticated(Guarded):
    def initialize(self, desk: Desk) -> None:
        self.desk = desk

    def prepare(self) -> None:
        self.set_header("Cache-Control", "no-store")
        key = self.request.headers.get("X-Marking-Key", "")
        with self.desk.reading() as db:
            marker = markers.holder_of(db, key, self.desk.instructors_key)
        if marker is None:
            raise Forbidden("Open your own marking link. If it was revoked, ask for a new one.")
        self.marker = marker

    def permit(self, what: str) -> None:
        if what in FOR_INSTRUCTOR and self.marker != markers.INSTRUCTOR:
            raise Forbidden("Only the instructor can do that.")

    def log_exception(self, kind: Any, problem: Any, traceback: Any) -> None:
        if not isinstance(problem, CourseError | OperationalError):
            super().log_exception(kind, problem, traceback)

    def write_error(self, status_code: int, **details: Any) -> None:
        problem = details.get("exc_info", (None, None))[1]
        message = "The server failed: see its terminal."
        if isinstance(problem, CourseError):
            self.set_status({Forbidden: 403, Outdated: 409}.get(type(problem), 422))
            message = str(problem)
        elif isinstance(problem, OperationalError):
            self.set_status(503)
            message = f"The gradebook cannot be used just now ({problem.orig})."
        self.finish({"message": message})


class View(Authenticated):
    async def get(self) -> None:
        asked = {name: self.get_query_argument(name) for name in self.request.query_arguments}
        page = asked.get("page", "")
        self.permit(page)
        assignment = self.desk.assignment(asked.get("hw") or self.desk.names[0])

        def show() -> dict[str, Any]:
            with self.desk.reading() as db:
                return Views(self.desk, db, self.marker, assignment, asked).show(page)

        # The review queue waits for a regrade to end, which must not hold up marking.
        self.write(await asyncio.to_thread(show) if page == "review" else show())


class Form(dict[str, Any]):
    def __missing__(self, name: str) -> None:
        raise CourseError(f"The request has no {name}.")


class Action(Authenticated):
    async def post(self, action: str) -> None:
        self.permit(action)
        try:
            form = Form(json.loads(self.request.body))
        except ValueError, TypeError, RecursionError:
            raise CourseError("The request is not a JSON object.") from None
        assignment = self.desk.assignment(form["hw"])
        if action == "settle":
            done = await asyncio.to_thread(review.settle, self.desk.course, assignment, form)
            self.write({"message": done})
            return
        with self.desk.writing() as db:
            if action == "invite":
                link = f"{self.desk.address}#key={markers.invite(db, form['name'])}"
                reply = {"message": "Copy the link now: it is not shown again.", "link": link}
            elif action == "revoke":
                markers.revoke(db, text(form["name"], "A name", 100))
                reply = {"message": "That link no longer works. Its marks stay."}
            else:
                reply = self._change(db, assignment, action, form)
                self.desk.rewriter.note_change(assignment.name)
        self.write(reply)  # Only after the commit.

    def _change(self, db: Session, assignment: Assignment, action: str, form: Form) -> dict:
        name = assignment.name
        if not (request_id := text(form["request"], "A request's id", 64)):
            raise CourseError("The request has no id.")
        request = history.Request(request_id, self.marker, name, action)
        if history.latest(db, 1, request=request.id):
            return {"message": "Saved."}
        if action == history.UNDO:
            if not (entries := request.take_back_last(db)):
                raise CourseError("You have no change to undo.")
            self.desk.marking(db, assignment, entries[0].question).undo(request, entries)
            place = {"q": entries[0].question, "a": entries[0].submission_id or form.get("a", "")}
            return {"message": "Undone.", "place": {"hw": name, **place}}
        marking = self.desk.marking(db, assignment, form["q"])
        if action == history.MARK:
            if not isinstance(form["change"], dict):
                raise CourseError("The request has no change.")
            count = marking.save(request, form["a"], form["version"], form["change"])
            return {"message": f"Saved for {count} students." if count > 1 else "Saved."}
        if "item" not in form:
            marking.add_item(request, form["words"], form["points"])
            return {"message": "The item is added."}
        moved = marking.edit_item(request, form)
        return {"message": f"The item is changed, and {moved} score{'s' * (moved != 1)} with it."}
