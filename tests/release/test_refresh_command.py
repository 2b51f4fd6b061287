import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from course_utils.errors import CourseError
from course_utils.publish.rerunning import rerun_lectures


def write_lecture(root, name, *cells):
    path = root / "notebooks" / name
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def test_outputs_are_stored_with_alt_text_and_nothing_of_this_run(tmp_path):
    path = write_lecture(
        tmp_path,
        "01_first.ipynb",
        new_code_cell("import os\nprint(open('beside.txt').read(), os.getcwd())\nobject()"),
        new_code_cell("display({'image/png': 'AAAA'}, raw=True)", metadata={"alt": "A line."}),
        new_code_cell("print(os.environ['COURSE_REQUIRE_PUBLISHED'])", metadata={"execution": {}}),
    )
    path.with_name("beside.txt").write_text("read")
    assert rerun_lectures(tmp_path, ["01"]) == {path: True}
    first, figure, last = nbformat.read(path, 4).cells
    assert first.outputs[0].text.startswith("read .")
    assert first.outputs[1].data["text/plain"] == "<object>"
    assert figure.outputs[0].metadata["image/png"].alt == "A line."
    assert (last.outputs[0].text, last.metadata) == ("1\n", {})
    assert rerun_lectures(tmp_path) == {path: False}


def test_a_failure_is_named_and_nothing_is_written(tmp_path):
    paths = [
        write_lecture(tmp_path, "01_good.ipynb", new_code_cell("1")),
        write_lecture(tmp_path, "02_bad.ipynb", new_code_cell("x = 0"), new_code_cell("1 / x")),
    ]
    before = [path.read_bytes() for path in paths]
    with pytest.raises(CourseError, match=r"02_bad.ipynb, cell 2 \(1 / x\): ZeroDivisionError"):
        rerun_lectures(tmp_path)
    assert [path.read_bytes() for path in paths] == before


def test_bad_input_is_named(tmp_path):
    with pytest.raises(CourseError, match="no lectures"):
        rerun_lectures(tmp_path)
    write_lecture(tmp_path, "01_a.ipynb").write_text("<html>")
    write_lecture(tmp_path, "02_b.ipynb")
    with pytest.raises(CourseError, match="choose from 01_a, 02_b"):
        rerun_lectures(tmp_path, ["0"])
    with pytest.raises(CourseError, match="01_a.ipynb is not a readable notebook"):
        rerun_lectures(tmp_path, ["01"])
    (tmp_path / "notebooks/02_b.ipynb").write_text('{"cells": [], "nbformat": 4}')
    with pytest.raises(CourseError, match="02_b.ipynb is not a valid notebook"):
        rerun_lectures(tmp_path, ["02"])
