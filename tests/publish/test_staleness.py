"""The build never publishes outputs or releases that are older than their source."""

import nbformat
import pytest
from small_course import MASTER, assignment, code, text, write_notebook

from course_utils.errors import CourseError
from course_utils.publish.release.releasing import release
from course_utils.publish.rerunning import rerun_lectures
from course_utils.publish.site.build import build


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    path = tmp_path_factory.mktemp("refreshed") / "notebooks/sums.ipynb"
    write_notebook(path, [text("# Sums"), code("x = 1"), code("x += 1"), code("x")])
    rerun_lectures(path.parents[1])
    return path


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        (lambda cells: cells[1].update(source="x = 5"), "cell 2 is not the code that ran"),
        (lambda cells: cells.pop(2), "cell 3 is not the code that ran"),
        (lambda cells: cells.insert(3, cells.pop(2)), "cell 3 is not the code that ran"),
        (lambda cells: cells.pop(), "has lost code"),
        (lambda cells: cells[3].update(outputs=[], execution_count=None), "cell 4 has not been"),
    ],
)
def test_code_that_changed_since_it_ran_stops_the_build(refreshed, tmp_path, edit, says):
    notebook = nbformat.read(refreshed, 4)
    edit(notebook.cells)
    (tmp_path / "notebooks").mkdir()
    nbformat.write(notebook, tmp_path / "notebooks/sums.ipynb")
    with pytest.raises(CourseError, match=f"sums.ipynb,? {says}.*`course refresh sums`"):
        build(tmp_path)
    assert not (tmp_path / "build/site").exists()


def test_new_words_need_no_refresh(refreshed):
    notebook = nbformat.read(refreshed, 4)
    notebook.cells[0].source += "\n\nQuokkas."
    nbformat.write(notebook, refreshed)
    assert build(refreshed.parents[1]).rendered == ["sums"]


def test_all_that_is_stale_and_out_is_named_at_once(built_course):
    for name in ("hw1", "hw2"):
        master = assignment("Corrected", MASTER, "02_zeros#Exact zeros")
        write_notebook(built_course / f"source/{name}/{name}.ipynb", master)
    unrun = built_course / "notebooks/03.ipynb"
    write_notebook(unrun, [code("1") | {"execution_count": None}])
    with pytest.raises(CourseError) as raised:
        build(built_course, ["hw1"])
    _, lecture, homework = str(raised.value).splitlines()
    assert "`course refresh 03`" in lecture and "`course release hw1`" in homework
    unrun.unlink()
    release(built_course, "hw1")
    assert "Corrected" in build(built_course, ["hw1"]).site.read_text("utf-8")
