"""Build the course and grade a generated class, to show what an instructor gets."""

import shutil
from collections import Counter
from pathlib import Path

from course_utils.cli.common import say
from course_utils.cli.scaffold import copy_parts, template
from course_utils.grading.results.feedback import feedback_path
from course_utils.grading.results.report import report_path
from course_utils.grading.run import grade
from course_utils.kernels import why_no_confinement
from course_utils.publish.release.bank import write_sample_class
from course_utils.publish.site.build import build

ASSIGNMENT = "hw1"
CLASS_SIZE = 24


def take_tour(root: Path) -> dict[str, Path]:
    """Write only under `root`/build, and return what is worth opening."""
    say("Building the site, the slides and the student bundle…")
    built = build(root, None)
    say(f"Grading {ASSIGNMENT} for {CLASS_SIZE} generated students, with model-written answers…")
    scratch = root / "build" / "demo"
    _make_demo_course(scratch)
    # The answers are the package's own, so they may run where nothing can confine them.
    run = grade(scratch, ASSIGNMENT, confined=why_no_confinement() is None)
    counts = Counter(row.status for row in run.rows)
    say(", ".join(f"{count} {status}" for status, count in counts.items()))
    first_deck = min(built.site.parent.glob("slides/*.html"), default=None)
    places = {
        "The course site": built.site,
        "The first deck": first_deck,
        "The student bundle": built.bundle,
        "The class report": report_path(run.course, ASSIGNMENT),
        "A student's feedback": feedback_path(run.course, run.assignment, run.rows[0].student),
        "The grade table": run.course.table_path(ASSIGNMENT),
    }
    return {what: path for what, path in places.items() if path}


def _make_demo_course(folder: Path) -> None:
    """A fresh copy of the packaged assignment, with submissions and two usual accidents."""
    shutil.rmtree(folder, ignore_errors=True)
    parts = [f"{step}/{ASSIGNMENT}" for step in ("source", "release", "tests/answer_bank")]
    copy_parts(template(), folder, [*parts, "nbgrader_config.py"])
    *_, renamed, cut_short = write_sample_class(folder, ASSIGNMENT, CLASS_SIZE)
    renamed.rename(renamed.with_stem(f"{ASSIGNMENT} (1)"))
    cut_short.write_bytes(cut_short.read_bytes()[:2000])
