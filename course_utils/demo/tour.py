"""Grade a generated class in a scratch course, to show what an instructor gets."""

import shutil
from pathlib import Path

from course_utils.demo.sample_class import write_sample_class
from course_utils.scaffold import copy_parts, template

ASSIGNMENT = "hw1"
CLASS_SIZE = 24


def make_demo_course(folder: Path) -> None:
    """A fresh copy of the packaged course in `folder`, with submissions and the usual accidents."""
    shutil.rmtree(folder, ignore_errors=True)
    parts = ["source", "release", "tests/answer_bank", "nbgrader_config.py"]
    copy_parts(template(), folder, parts)
    *_, renamed, cut_short = write_sample_class(folder, ASSIGNMENT, CLASS_SIZE)
    renamed.rename(renamed.with_stem(f"{ASSIGNMENT} (1)"))
    cut_short.write_bytes(cut_short.read_bytes()[:2000])
