import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import nbgrader
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_utils.errors import CourseError
from course_utils.grading.assignment import load_assignment
from course_utils.grading.course import open_course
from course_utils.publish.release import release, stale_releases
from course_utils.publish.release_leaks import find_leaks

ROOT = Path(__file__).resolve().parents[2]
SOLUTION = "    return sum(values) / len(values)"
ANSWER = f"def mean(values):\n    ### BEGIN SOLUTION\n{SOLUTION}\n    ### END SOLUTION"
BEGIN, END = "### BEGIN HIDDEN TESTS", "### END HIDDEN TESTS"
TEST = f"assert mean([1, 3]) == 2\n{BEGIN}\nassert mean([31337, 31339]) == 31338\n{END}"
MODEL, RUBRIC = "It is pulled along by outliers.", "One point for naming outliers."
ESSAY = f"""=== BEGIN SOLUTION ===\n{MODEL}\n=== BEGIN MARK SCHEME ===\n{RUBRIC}
=== END MARK SCHEME ===\n=== END SOLUTION ==="""


def marked(grade_id, solution=False, **points):
    marks = {"grade_id": grade_id, "solution": solution, "grade": bool(points), **points}
    return {"nbgrader": {**marks, "locked": not solution, "schema_version": 3}}


def write_course(root, answer=ANSWER, test=TEST, extra=(), files=(), metadata=()):
    master = new_notebook(metadata=dict(metadata))
    master.cells = [
        new_code_cell(answer, metadata=marked("q1", solution=True)),
        new_code_cell(test, metadata=marked("q1_test", points=2)),
        new_markdown_cell(ESSAY, metadata=marked("q2", solution=True, points=1)),
        *extra,
    ]
    for number, cell in enumerate(master.cells):
        cell.id = f"c{number}"
    folder = root / "source" / "hw1"
    for name, text in {"hw1.ipynb": nbformat.writes(master), **dict(files)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def leaks(root, **changes):
    write_course(root, **changes)
    course = open_course(root)
    return " ".join(find_leaks(load_assignment(course, "hw1"), course.config))


def files_under(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_this_courses_releases_are_up_to_date():
    assert stale_releases(ROOT) == [], "run `course release`"


def test_nbgraders_sample_course_is_released_as_nbgrader_releases_it(tmp_path):
    sample = Path(nbgrader.__file__).parent / "docs/source/user_guide/source"
    ours, stock = tmp_path / "ours", tmp_path / "stock"
    for root in (ours, stock):
        shutil.copytree(sample, root / "source")
        (root / "nbgrader_config.py").write_text(
            "c.IncludeHeaderFooter.header = 'source/header.ipynb'"
        )
    command = [sys.executable, "-m", "nbgrader", "generate_assignment", "ps1", "--no-db"]
    subprocess.run(command, cwd=stock, check=True, capture_output=True)
    assert release(ours, "ps1") == {"ps1": True}
    assert files_under(ours / "release") == files_under(stock / "release")
    assert not (ours / "gradebook.db").exists()


def test_a_release_holds_no_secret_and_is_kept_when_the_next_is_refused(tmp_path):
    shown = new_code_cell("mean([5])", outputs=[new_output("stream", text="SECRET")])
    picture = new_markdown_cell("Read on.", attachments={"SECRET.png": {"image/png": "AAAA"}})
    files = {"data/a.csv": "1", ".ipynb_checkpoints/hw1-checkpoint.ipynb": SOLUTION}
    good = {"extra": [shown, picture], "files": files, "metadata": {"widgets": {"SECRET": 1}}}
    write_course(tmp_path, **good)
    assert stale_releases(tmp_path) == ["hw1"]
    assert release(tmp_path) == {"hw1": True}
    assert stale_releases(tmp_path) == []
    released = files_under(tmp_path / "release" / "hw1")
    assert set(released) == {Path("hw1.ipynb"), Path("data/a.csv")}
    for secret in ("SECRET", "31337", SOLUTION.strip(), MODEL, RUBRIC):
        assert secret.encode() not in released[Path("hw1.ipynb")]

    free = new_code_cell("assert callable(mean)", metadata=marked("free", points=1))
    write_course(tmp_path, test=TEST.replace("== 2", "== 3"), extra=[free])
    with pytest.raises(CourseError) as refusal:
        release(tmp_path, "hw1")
    assert "cell 2 (q1_test): AssertionError" in str(refusal.value)
    assert "the master earns 0 of 2" in str(refusal.value)
    assert "cell 4 (free): a blank notebook earns 1" in str(refusal.value)
    write_course(tmp_path, files={"solutions.py": ""})
    with pytest.raises(CourseError, match="solutions.py"):
        release(tmp_path)
    assert files_under(tmp_path / "release" / "hw1") == released
    assert stale_releases(tmp_path) == ["hw1"]


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("### BEGIN HIDDEN TEST", "### END HIDDEN TEST"),
        ("# begin hidden tests", "# end hidden tests"),
        ("### BEGIN HIDEN TESTS", "### END HIDEN TESTS"),
        ("### BEGIN_HIDDEN_TESTS", "### END_HIDDEN_TESTS"),
        ("### BEGIN  HIDDEN TESTS", END),
        ("### START HIDDEN TESTS", END),
        ("### HIDDEN TESTS BEGIN", "### HIDDEN TESTS END"),
        ("### BEGIN HIDDEN", "### END HIDDEN"),
        ("### HIDDEN TESTS", ""),
        ("", END),
    ],
)
def test_a_misspelt_or_missing_delimiter_is_a_leak(tmp_path, begin, end):
    found = leaks(tmp_path, test=TEST.replace(BEGIN, begin).replace(END, end))
    assert "cell 2 (q1_test)" in found


LEAKS = {
    "misspelt solution": {"answer": ANSWER.replace("SOLUTION", "SOLUTOIN")},
    "misspelt rubric": {"extra": [new_markdown_cell("=== BEGIN MARKING SCHEME ===\nOne point.")]},
    "copied solution": {"extra": [new_code_cell(f"def trial(values):\n{SOLUTION}")]},
    "copied expression": {"extra": [new_code_cell("print(sum(values) / len(values))")]},
    "second solution": {"extra": [new_code_cell("def mean(v):\n    return sum(v) / len(v)")]},
    "copied hidden test": {"extra": [new_code_cell("assert mean([31337,31339]) == 31338")]},
    "short hidden input": {
        "test": TEST.replace("[31337, 31339]", "[-7]"),
        "extra": [new_code_cell("print(mean( [-7] ))")],
    },
    "scratch": {"extra": [new_code_cell("# scratch: delete later\nprint(31338)")]},
    "model answer": {"extra": [new_markdown_cell(f"Note to self: {MODEL}")]},
    "rubric": {"extra": [new_markdown_cell(RUBRIC)]},
    "cell metadata": {"extra": [new_markdown_cell("", metadata={"note": MODEL})]},
    "notebook metadata": {"metadata": {"answers": {"q1": 2}}},
    "solutions.py": {"files": {"solutions.py": "mean = statistics.mean"}},
    "solution by another name": {"files": {"lib/tools.py": f"def mean(values):\n{SOLUTION}"}},
    "second solution in a file": {"files": {"ref.py": "def mean(v):\n    return fmean(v)"}},
    "second value": {
        "answer": "### BEGIN SOLUTION\nmean = statistics.mean\n### END SOLUTION",
        "extra": [new_code_cell("mean = np.average")],
    },
    "backup": {"files": {"hw1.ipynb.bak": ""}},
    "export": {"files": {"hw1.html": ANSWER}},
    "copy": {"files": {"hw1-Copy1.ipynb": nbformat.writes(new_notebook())}},
}
HONEST = {
    "no delimiters": {"answer": f"def mean(values):\n{SOLUTION}"},
    "prose": {"extra": [new_markdown_cell("## Hidden tests\n## Solution\nEnd of the test.")]},
    "comments": {"test": f"# Hidden tests also run.\n# Visible tests\nend_solution = 1\n{TEST}"},
    "trying it": {"extra": [new_code_cell("mean([1, 2])"), new_code_cell("# Scratch work")]},
    "an input that is public anyway": {
        "test": TEST.replace("[31337, 31339]", "[1,3]"),
        "extra": [new_code_cell("mean([1, 3])")],
    },
    "data": {
        "extra": [new_markdown_cell("Read `survey_answers.csv`.")],
        "files": {"survey_answers.csv": "1", "resolution.png": "", "helpers.py": "x = 1"},
    },
}


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak_is_found(tmp_path, name):
    assert leaks(tmp_path, **LEAKS[name])


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_master_is_not_refused(tmp_path, name):
    assert leaks(tmp_path, **HONEST[name]) == ""


def test_outputs_are_a_leak_if_the_course_keeps_them(tmp_path):
    (tmp_path / "nbgrader_config.py").write_text("c.ClearOutput.enabled = False")
    shown = new_code_cell("mean([5])", outputs=[new_output("stream", text="5")])
    assert "output would be released" in leaks(tmp_path, extra=[shown])


def test_an_unknown_assignment_or_a_broken_master_is_named(tmp_path):
    write_course(tmp_path, test=TEST.replace(END, ""))
    with pytest.raises(CourseError, match="no assignment called 'hw9'"):
        release(tmp_path, "hw9")
    with pytest.raises(CourseError, match="hw1.ipynb"):
        release(tmp_path)
    (tmp_path / "source/hw1/hw1.ipynb").write_text("[1")
    with pytest.raises(CourseError, match="hw1.ipynb"):
        release(tmp_path)
    assert not (tmp_path / "release").exists()
