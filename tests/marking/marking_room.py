"""A small graded class, its marking server, and a marker with or without a browser."""

import asyncio
import json
import re
import threading
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

from nbgrader.api import Gradebook
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from course_utils.grading.marking.desk import Desk
from course_utils.grading.marking.handlers import application
from course_utils.grading.marking.markers import instructors_key
from course_utils.grading.model.course import open_course
from tests.grading import tiny_course

QUESTION = "hw1/q4"
SCHEME = """Be kind about wording.

- 1 point: the fit has seen these rows.
- 1 point: it follows their noise, as $\\sum_i e_i^2$ falls.
- 1 point: new rows are needed."""
ACTIVE = r"""The penalty is $\alpha \sum_j b_j^2$.
<script>window.ran = true</script><img src="x" onerror="window.ran = true">
<input id="score" value="3"> <a href="?page=markers" data-key="1">x</a>"""
ESSAYS = {
    "student01": "The training rows were used to choose the fit, noise and all.",
    "student02": "Bananas are yellow, and ripen quickly in a bag.",
    "student03": "The training rows were used to choose the model.",
    "student04": "Bananas are yellow, and ripen slowly in the cold.",
    "student05": "It memorizes.",
    "student06": "It  memorizes.\n",
    "student07": ACTIVE,
}
FIGURE = "import matplotlib.pyplot as plt\nplt.plot([0, 1], [0, 1]);"


def make_class(root):
    cells = tiny_course.master_cells()
    cells[-1]["source"] = cells[-1]["source"].replace("RUBRIC", SCHEME)
    released = tiny_course.make_course(root, cells)
    for student, essay in ESSAYS.items():
        own = {"+q3_test": FIGURE} if student == "student07" else {}
        tiny_course.submit(root, student, tiny_course.answered(released, q4=essay, **own))
    tiny_course.grade(root, jobs=1)
    return released


class Room:
    """The server runs in a thread, which saves each test the seconds of its imports."""

    def __init__(self, root, released=None):
        self.root, self.released, self.port = root, released, 0
        self.course = open_course(root)
        self.key = instructors_key(self.course)
        self._thread = None

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self):
        sockets, ready = bind_sockets(self.port, "127.0.0.1"), threading.Event()
        self.port = sockets[0].getsockname()[1]
        desk = Desk(self.course, ["hw1"], self.address, is_shared=False)

        async def run():
            server = HTTPServer(application(desk))
            server.add_sockets(sockets)
            self._loop, self._stopped = asyncio.get_running_loop(), asyncio.Event()
            ready.set()
            await self._stopped.wait()
            server.stop()
            await server.close_all_connections()

        self._thread = threading.Thread(target=lambda: asyncio.run(run()))
        self._thread.start()
        assert ready.wait(60)
        return self

    def stop(self):
        if self._thread:
            self._loop.call_soon_threadsafe(self._stopped.set)
            self._thread.join()
            self._thread = None

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}")

    def handle(self, student):
        with self.gradebook() as gradebook:
            return gradebook.find_submission("hw1", student).id

    def stored(self, student, cell="q4"):
        """Score, extra credit and comment, as stock nbgrader reads them."""
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade(cell, "hw1", "hw1", student)
            comment = gradebook.find_comment(cell.removesuffix("_test"), "hw1", "hw1", student)
            return grade.manual_score, grade.extra_credit, comment.manual_comment

    def score(self, student):
        return self.stored(student)[0]

    def resubmit(self, student, essay):
        tiny_course.submit(self.root, student, tiny_course.answered(self.released, q4=essay))
        tiny_course.grade(self.root, jobs=1)

    def link(self, student=None, key=None):
        place = urlencode({"q": QUESTION, "a": self.handle(student)}) if student else ""
        return f"{self.address}?{place}#key={key or self.key}"

    def marker(self, name=None):
        instructor = Client(self, self.key)
        if name is None:
            return instructor
        return Client(self, instructor.do("invite", name=name)["link"].partition("#key=")[2])


class Client:
    def __init__(self, room, key):
        self.room, self.key = room, key

    def ask(self, path, body=None):
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        request = Request(self.room.address + path, data, {"X-Marking-Key": self.key})
        try:
            response = build_opener(ProxyHandler({})).open(request, timeout=120)
        except HTTPError as refusal:
            response = refusal
        with response:
            text = response.read()
            is_json = "json" in response.headers["Content-Type"]
            return {"status": response.status, **(json.loads(text) if is_json else {})}

    def view(self, student=None, **place):
        if student:
            place = {"q": QUESTION, "a": self.room.handle(student), **place}
        return self.ask(f"view?{urlencode(place)}")

    def do(self, action, **fields):
        return self.ask(f"do/{action}", {"hw": "hw1", "request": uuid4().hex, **fields})

    def save(self, seen, request=None, **change):
        fields = {"version": seen["version"], "request": request or uuid4().hex, "change": change}
        return self.do("mark", **seen["place"], **fields)

    def tick(self, student, *places, **change):
        seen = self.view(student)
        ids = re.findall(r'id="item-(\d+)"', seen["html"])
        return self.save(seen, items=[int(ids[place - 1]) for place in places], **change)

    def edit_item(self, place, **fields):
        html = self.view("student01")["html"]
        item = re.findall(r'type="hidden" name="item" value="(\w+)"', html)[place - 1]
        return self.do("item", q=QUESTION, item=item, **fields)
