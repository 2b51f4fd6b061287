"""`course grade` against stock nbgrader, and how it grows with the class.

Every time is that of whole commands from a cold start, feedback included. Stock nbgrader runs with
no settings file, and making its release and gradebook beforehand is not counted against it.
"""

import argparse
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import classroom, plain_assignments
from benchmarks.floor import code_alone
from benchmarks.timing import ROOT, print_table, run, seconds
from course_utils.kernels.specs import SETTINGS
from course_utils.publish.release.bank import write_sample_class

ROUNDS = 5
SMALLEST = "new"  # What `course new` writes. Its code is quick, so the grader's own growth shows.
COMPARISON = [
    *("Assignment", "Ours, s", "Code alone, s", "Ours ÷ that (goal: 1.5)"),
    "Bare forks ÷ that",
    *("Stock nbgrader, s", "That ÷ ours (goal: 18)", "Same scores"),
]
SCORES = """select student_id, base_cell.name, auto_score from grade
    join base_cell on cell_id = base_cell.id
    join submitted_notebook on grade.notebook_id = submitted_notebook.id
    join submitted_assignment on submitted_notebook.assignment_id = submitted_assignment.id"""


def make_course(folder: Path, assignment: str, size: int) -> Path:
    if assignment in plain_assignments.ASSIGNMENTS:
        plain_assignments.write_master(folder, assignment)
    elif assignment == SMALLEST:
        (folder / "source").mkdir(parents=True)
        run("course", "new", assignment, cwd=folder)
    else:
        for part in ("source", "tests/answer_bank"):
            shutil.copytree(ROOT / part / assignment, folder / part / assignment)
    run("nbgrader", "generate_assignment", assignment, cwd=folder)
    if assignment in plain_assignments.ASSIGNMENTS:
        plain_assignments.write_class(folder, assignment, size)
    else:
        write_sample_class(folder, assignment, size)
    return folder


def stock(course: Path, assignment: str) -> float:
    steps = ("autograde", "generate_feedback")
    return seconds(lambda: [run("nbgrader", step, assignment, cwd=course) for step in steps])


def ours(course: Path, assignment: str) -> tuple[float, float]:
    """Seconds, and the peak memory in MB of the grader's own process."""
    peak = 0
    with ThreadPoolExecutor(1) as thread:
        timing = thread.submit(seconds, lambda: run("course", "grade", assignment, cwd=course))
        while not timing.done():
            for child in psutil.Process().children():
                with suppress(psutil.Error):
                    peak = max(peak, child.memory_info().rss if "grade" in child.cmdline() else 0)
            time.sleep(0.2)
    return timing.result(), peak / 2**20


def bare_forks(course: Path) -> float:
    command = [sys.executable, "-m", "benchmarks.floor", course]
    environment = {**os.environ, **SETTINGS, "MPLBACKEND": "agg"}
    return seconds(lambda: subprocess.run(command, cwd=ROOT, env=environment, check=True))


def scores(course: Path) -> set[tuple[object, ...]]:
    with closing(sqlite3.connect(course / "gradebook.db")) as gradebook:
        return set(gradebook.execute(SCORES))


def compare(scratch: Path, assignment: str, size: int, with_stock: bool) -> list[object]:
    original = make_course(scratch / assignment / "original", assignment, size)
    rounds = []
    for number in range(ROUNDS):  # In turn, since a shared machine's speed drifts.
        mine = shutil.copytree(original, original.with_name(f"ours{number}"))
        rounds.append((ours(mine, assignment)[0], code_alone(mine), bare_forks(mine)))
    taken, alone, forked = map(statistics.median, zip(*rounds, strict=True))
    row = [assignment, taken, alone, taken / alone, forked / alone]
    if not with_stock:
        return [*row, "", "", ""]
    theirs = stock(original, assignment)
    agreed = f"{len(scores(mine) & scores(original))} of {len(scores(original))}"
    return [*row, theirs, theirs / taken, agreed]


def scale(scratch: Path, assignment: str, size: int, factor: int) -> None:
    rows, around, first = [], {}, None
    for count in (size, size * factor):
        course = make_course(scratch / f"class of {count}", assignment, count)
        taken, memory = ours(course, assignment)
        first = first or taken
        again, _ = ours(course, assignment)
        rows.append([count, taken, taken / first, memory, again, f"{again / taken:.1%}"])
        if assignment == classroom.HW:  # So that the large class is graded only once.
            around[count] = classroom.measure(course, taken)
    print_table(
        f"Growth of `course grade {assignment}`",
        ["Submissions", "Seconds", "× first", "Grader's MB", "Rerun, s", "Rerun's share"],
        rows,
    )
    if around:
        classroom.print_comparison(around)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=60, help="submissions in a class")
    parser.add_argument("--factor", type=int, default=10, help="how much larger the large class is")
    parser.add_argument("--assignments", nargs="+", default=["hw1", *plain_assignments.ASSIGNMENTS])
    parts = ["floor", "stock", "scale"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch, size, assignments = Path(folder), options.size, options.assignments
        with_stock = "stock" in options.parts
        if with_stock or "floor" in options.parts:
            print_table(
                f"Grading {size} submissions, with feedback",
                COMPARISON,
                (compare(scratch, name, size, with_stock) for name in assignments),
            )
        if "scale" in options.parts:
            scale(scratch, assignments[0], size, options.factor)


if __name__ == "__main__":
    main()
