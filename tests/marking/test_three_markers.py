"""`course mark` itself, under three markers, a regrade and a kill -9."""

import json
import random
import re
import signal
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from itertools import pairwise
from uuid import uuid4

import pytest
from marking_room import ESSAYS, QUESTION

from tests.grading import tiny_course

pytestmark = pytest.mark.slow
SAVES = 1000


def started(room):
    command = [sys.executable, "-m", "course_utils.cli", "mark", "hw1", "--no-browser", "--port"]
    server = subprocess.Popen([*command, str(room.port)], stdout=subprocess.PIPE, text=True)
    link = re.search(r"http://127.0.0.1:(\d+)/#key=(\S+)", server.stdout.readline())
    assert link[2] == room.key
    room.port = int(link[1])
    return server


def test_every_acknowledged_save_is_in_the_gradebook(room):
    room.stop()
    room.port, acknowledged, refused, over = 0, {}, [], []
    handles = {room.handle(student): student for student in ESSAYS}

    def answered(ask):
        """As the page does: the same request, until the server says yes or no."""
        while not over:
            try:
                if (reply := ask())["status"] != 503:
                    return reply
            except OSError, HTTPException, json.JSONDecodeError:
                time.sleep(0.2)

    def save_one(marker, rng):
        place = {"q": QUESTION, "a": rng.choice(list(handles))}
        seen, request = answered(lambda: marker.view(**place)), uuid4().hex
        score = rng.randrange(13) / 4
        reply = answered(lambda: marker.save(seen, request, score=str(score), comment=request))
        if reply["status"] == 200:
            acknowledged[request] = place["a"], score
        else:
            assert reply["status"] == 409 or "graded again" in reply["message"], reply
            refused.append(request)

    def mark(marker, rng):
        while len(acknowledged) < SAVES or not interruptions_are_over:
            save_one(marker, rng)

    def wait_for(count):
        while len(acknowledged) < count and not any(each.done() for each in running):
            time.sleep(0.02)

    server, interruptions_are_over = started(room), False
    with ThreadPoolExecutor(3) as pool:
        try:
            markers = [room.marker(name) for name in ("One", "Two", "Three")]
            running = [pool.submit(mark, m, random.Random(n)) for n, m in enumerate(markers)]
            wait_for(100)
            server.kill()
            server.communicate()
            server = started(room)
            wait_for(200)
            room.resubmit("student01", "Second thoughts.")
            interruptions_are_over = True
            for each in running:
                each.result()
        finally:
            over.append(True)
            server.send_signal(signal.SIGINT)
            server.communicate(timeout=120)
    assert server.returncode == 0 and refused

    with closing(sqlite3.connect(room.root / "gradebook.db")) as db:
        columns = 'request, submission_id, "before", "after"'
        entries = db.execute(f"SELECT {columns} FROM course_mark_history ORDER BY id").fetchall()
    assert {entry[0] for entry in entries} == acknowledged.keys()
    assert len({entry[:2] for entry in entries}) == len(entries)
    saves = defaultdict(list)
    for request, handle, before, _ in entries:
        saves[handle].append((request, json.loads(before)["comment"]))
    for handle, chain in saves.items():
        assert all(later[1] == earlier[0] for earlier, later in pairwise(chain))
        last = chain[-1][0]
        assert room.stored(handles[handle]) == (acknowledged[last][1], None, last)
        assert (
            float(tiny_course.table(room.root)[handles[handle]]["manual_score"])
            == (acknowledged[last][1])
        )
