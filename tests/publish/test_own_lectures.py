"""Lectures as other instructors name and write them, through `course refresh` and the build."""

import shlex

import pytest
from small_course import code, write_notebook

from course_utils.errors import CourseError
from course_utils.publish.notebooks import read_lectures, refresh_advice
from course_utils.publish.rerunning import find_lectures, rerun_lectures


def test_an_error_that_is_meant_is_stored_and_any_other_is_not(tmp_path):
    path, meant = tmp_path / "notebooks/errors.ipynb", code("1 / 0", tags=["raises-exception"])
    write_notebook(path, [meant, code("print('after')")])
    rerun_lectures(tmp_path)
    error, after = (cell.outputs[0] for cell in read_lectures(tmp_path)[0].cells)
    assert (error["ename"], after["text"]) == ("ZeroDivisionError", ["after\n"])
    write_notebook(path, [meant, code("x = oops"), code("x")])
    with pytest.raises(CourseError, match=r"cell 2 .*'oops' is not defined$"):
        rerun_lectures(tmp_path)


def test_the_advised_command_finds_its_lecture(tmp_path):
    paths = [tmp_path / f"notebooks/Week {number}.ipynb" for number in (1, 10)]
    for path in paths:
        write_notebook(path, [])
    _, _, *names = shlex.split(refresh_advice(paths[0]).split("`")[1])
    assert find_lectures(tmp_path, names) == paths[:1]


def test_a_lecture_whose_kernel_is_missing_is_named(tmp_path):
    write_notebook(path := tmp_path / "notebooks/guest.ipynb", [code("1")])
    path.write_text(path.read_text().replace('"python3"', '"their-kernel"'))
    with pytest.raises(CourseError, match=r"guest\.ipynb: .*their-kernel"):
        rerun_lectures(tmp_path)
