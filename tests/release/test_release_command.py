import io
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from textwrap import indent

import nbformat
import nbgrader
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from course_utils.errors import CourseError
from course_utils.grading.model.archive import zipped
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.publish.contents import read_contents
from course_utils.publish.release.before_build import refuse_secrets
from course_utils.publish.release.before_release import find_leaks
from course_utils.publish.release.claims import false_claims
from course_utils.publish.release.objections import unwaived
from course_utils.publish.release.releasing import release, stale_releases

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


def write_course(root, answer=ANSWER, test=TEST, extra=(), files=(), metadata=(), above=()):
    master = new_notebook(metadata=dict(metadata))
    master.cells = [
        *above,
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
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def leaks(root, **changes):
    write_course(root, **changes)
    course = open_course(root)
    hw1 = load_assignment(course, "hw1")
    findings = [*find_leaks(hw1, course.config), *false_claims(hw1, root)]
    return " ".join(unwaived(findings, hw1, course))


def files_under(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_this_courses_releases_are_up_to_date():
    assert stale_releases(ROOT) == [], "run `course release`"


def test_a_zip_is_searched_and_one_that_cannot_be_is_named(tmp_path):
    write_course(tmp_path)
    path = tmp_path / "source/hw1/extras.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("tools.py", SOLUTION)
    assert "extras.zip: it repeats what is hidden in q1" in leaks(tmp_path)
    path.write_bytes(path.read_bytes().replace(SOLUTION.encode(), SOLUTION.upper().encode()))
    assert "extras.zip: it cannot be searched for answers" in leaks(tmp_path)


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
    for path in (ours / "release").rglob("*.ipynb"):
        notebook = nbformat.read(path, nbformat.NO_CONVERT)
        assert len(notebook.metadata.pop("course_release").digests.split()) > len(notebook.cells)
        nbformat.write(notebook, path)
    assert files_under(ours / "release") == files_under(stock / "release")
    assert stale_releases(ours, ["ps1"]) == []  # As made before releases were stamped.
    assert not (ours / "gradebook.db").exists()


def test_a_release_holds_no_secret_and_is_kept_when_the_next_is_refused(tmp_path):
    shown = new_code_cell("mean([5])", outputs=[new_output("stream", text="SECRET")])
    picture = new_markdown_cell("Read on.", attachments={"SECRET.png": {"image/png": "AAAA"}})
    files = {"data/a.csv": "1", ".ipynb_checkpoints/hw1-checkpoint.ipynb": SOLUTION}
    files[".git/objects/ab"] = ANSWER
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


def solution(code):
    return f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"


def choice(key, above="", hidden="", below=""):
    return {
        "answer": solution(f"pick = {key}"),
        "test": f"{above}\n{BEGIN}\n{hidden}\n{END}\n{below}",
    }


def opening(text):
    return {"above": [new_markdown_cell(text)]}


def tarred(name, text):
    entry, packed = tarfile.TarInfo(name), io.BytesIO()
    entry.size = len(text)
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def second_notebook(answer):
    cell = new_code_cell(answer, metadata=marked("q1", solution=True))
    return {"files": {"hw1 (1).ipynb": nbformat.writes(new_notebook(cells=[cell]))}}


def using(line, name, *, in_answer=False):
    """A file that only a hidden line names."""
    if in_answer:
        return {"answer": ANSWER.replace(SOLUTION, f"    {line}\n{SOLUTION}"), "files": {name: "1"}}
    return {"test": TEST.replace(END, f"{line}\n{END}"), "files": {name: "1"}}


LINE = "squares = [number**2 for number in range(10)]"
STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
LEAKS = {
    "key below the hidden tests": choice("'C'", below="assert pick == 'C'"),
    "key above them": choice("'C'", above="assert pick.lower() == 'c'", hidden="assert pick"),
    "key in a variable": choice("'C'", above="right = 'C'", hidden="assert pick == right"),
    "key of several letters": choice("['A', 'C']", below="assert set(pick) == {'C', 'A'}"),
    "key that is a number": choice("3", hidden="assert pick", below="assert_equal(pick, 3)"),
    "key that is a word": choice("'ridge'", above="assert pick == 'ridge'"),
    "solution under its own heading": opening(f"Solution:\n\n```\n{SOLUTION}\n```"),
    "draft above the answer": {"above": [new_code_cell(f"def trial(values):\n{SOLUTION}")]},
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
    "copy under any name": second_notebook(ANSWER),
    "export as a PDF": {"files": {"hw1.pdf": "%PDF-1.7"}},
    "name in capitals": {"files": {"ModelSolutions.png": ""}},
    "key": {"files": {"hw1_key.txt": "C"}},
    "tar": {"files": {"old.tar.gz": tarred("hw1.py", ANSWER)}},
    "zip in a zip": {"files": {"OLD.ZIP": zipped({"a.zip": zipped({"a.html": ANSWER.encode()})})}},
    "Word": {"files": {"notes.docx": zipped({"a.xml": f"<t>It </t><t>{MODEL[3:]}</t>".encode()})}},
    "UTF-16": {"files": {"notes.txt": ANSWER.encode("utf-16")}},
    "a hidden test's data": using("open('expected.txt')", "expected.txt"),
    "a hidden test's module": using("from lib.oracle import average", "lib/oracle.py"),
    "an answer's module": using("import os, tools", "tools.py", in_answer=True),
    "what an answer wrote": using("table.to_csv('out.csv')", "out.csv", in_answer=True),
    "a model answer's picture": {
        "extra": [new_markdown_cell("![](a%20b.png)", metadata=marked("q3", True, points=1))],
        "files": {"a b.png": ""},
    },
    "solution in an HTML comment": opening(f"Write it.\n<!-- {SOLUTION} -->"),
    "key in an HTML comment": opening("Pick one.\n<!-- Answer: C -->"),
    "note in prose": opening("Add and divide. REMOVE BEFORE RELEASE"),
    "another solution in a comment": {"answer": f"{ANSWER}\n# Alternative solution:\n# fmean(v)"},
    "draft in a comment": {"answer": f"{ANSWER}\n# {SOLUTION}"},
    "draft in a raw cell": {"extra": [new_raw_cell("def mean(v):\n    return fmean(v)")]},
    "tests that a comment calls hidden": {"test": "# hidden tests\nassert mean([7]) == 7"},
    "a test that a comment calls hidden": {"test": "assert mean([7]) == 7  # HIDDEN"},
    "other delimiters": opening("=== BEGIN ANSWER ===\nBecause.\n=== END ANSWER ==="),
    "an answer that is not marked": {
        "extra": [new_markdown_cell("## Question 3 (2 points)"), new_markdown_cell("Because.")]
    },
}
HONEST = {
    "data that the answer reads": using("read_csv('rows.csv')", "rows.csv", in_answer=True),
    "a module of the course's": using("import tools", "tools.py") | opening("Use `tools.load`."),
    "a handout": {"files": {"a.pdf": "%PDF", "b/c.pdf": "%PDF"}, **opening("Read a.pdf and b/.")},
    "a rule of conduct": opening("Do not release your code. <!-- Check the date. -->"),
    "a label over the stub": {"answer": f"# Model answer:\n{solution('mean = fmean')}"},
    "a label over hidden tests": {"test": TEST.replace(BEGIN, f"# hidden tests\n{BEGIN}")},
    "the options": choice("'C'", "assert pick in ['A', 'B', 'C']", "assert pick == 'C'"),
    "the options, one by one": choice("'B'", "assert pick == 'A' or pick == 'B'", "assert pick"),
    "a value that is dictated": choice("5", "assert pick == 5", "assert type(pick) is int"),
    "no hidden tests at all": {"answer": solution("pick = 'C'"), "test": "assert pick == 'C'"},
    "the line to type": {"answer": solution(LINE), **opening(f"Type this:\n\n    {LINE}")},
    "the line to type, as an example": {"answer": solution(LINE), "above": [new_code_cell(LINE)]},
    "a loop variable under unindented markers": {
        "answer": f"total = 0\nfor i in range(3):\n{solution('    total += i')}",
        "test": "assert total == sum(i for i in range(3))",
        "extra": [new_code_cell("for i in range(2):\n    print(i)"), new_code_cell("i = 0")],
    },
    "stubs": {
        "answer": f"def mean(values_to_average):\n{indent(STUB, '    ')}",
        "extra": [new_markdown_cell("Write `def mean(values_to_average):`"), new_code_cell(STUB)],
    },
    "a stub to try things in": {"extra": [new_code_cell("def mean(values):\n    pass")]},
    "trying it before the test": {"above": [new_code_cell("mean([31337, 31339])")]},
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


def test_a_second_notebook_may_use_the_same_ids(tmp_path):
    assert leaks(tmp_path, **second_notebook(solution(LINE))) == ""


def test_a_folder_of_worked_notebooks_is_neither_released_nor_built(tmp_path):
    worked = nbformat.writes(new_notebook(cells=[new_code_cell(f"def mean(values):\n{SOLUTION}")]))
    write_course(tmp_path, files={"../drafts/a.ipynb": worked})
    with pytest.raises(CourseError, match="drafts/a.ipynb: no cell is marked"):
        release(tmp_path)
    shutil.copytree(tmp_path / "source/drafts", tmp_path / "release/drafts")
    with pytest.raises(CourseError, match="drafts/a.ipynb, cell 1: it holds a secret"):
        refuse_secrets(read_contents(tmp_path))


def test_a_master_in_an_archive_beside_the_lectures_stops_the_build(tmp_path):
    write_course(tmp_path, files={"../../notebooks/old.tgz": tarred("hw1.ipynb", ANSWER)})
    release_unchecked(tmp_path)
    with pytest.raises(CourseError, match="notebooks/old.tgz"):
        refuse_secrets(read_contents(tmp_path))


@pytest.mark.parametrize(
    "name", ["notebooks/hw1_solutions.pdf", "labs/HW 01 Key.docx", "notebooks/answers/Hw1.py"]
)
def test_answers_beside_the_lectures_go_out_only_if_a_notebook_names_them(tmp_path, name):
    harmless = ["notebooks/hw10_answers.csv", "notebooks/hw1_data.csv", "labs/solutions.md"]
    write_course(tmp_path, files={f"../../{each}": b"1" for each in [name, *harmless]})
    release_unchecked(tmp_path)
    with pytest.raises(CourseError, match=f"{name} is named like the answers to hw1"):
        refuse_secrets(read_contents(tmp_path))
    review = new_notebook(cells=[new_markdown_cell(f"# Review\n\nSee {name}.")])
    nbformat.write(review, tmp_path / "notebooks/01_review.ipynb")
    refuse_secrets(read_contents(tmp_path))


def test_odd_metadata_gives_no_traceback(tmp_path):
    odd = new_markdown_cell(metadata={"course": {"reread": ["a", "b"], "waive": {"name": True}}})
    write_course(tmp_path, extra=[odd], metadata={"course": "Statistics 101"})
    release(tmp_path)
    refuse_secrets(read_contents(tmp_path))
    write_course(tmp_path, extra=[new_code_cell(metadata=marked("a", points=1) | {"course": "b"})])
    with pytest.raises(CourseError, match='hw1/hw1.ipynb, cell 4: write "course"'):
        release(tmp_path)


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


@pytest.mark.parametrize(
    "text",
    [
        "**After** lecture 1 · **Points:** {} · **Time:** 2 hours",
        "**Points:** 3 (2 autograded, {} written)",
        "Total: {} points",
        "This assignment is worth {} marks.",
        "# Homework 1 ({} points)",
        "# Problem set 1\n{} pts total",
        "# Homework 1\n## Question 1: Means [{} points]",
    ],
)
def test_stated_points_are_the_real_ones(tmp_path, text):
    right = 1 if "written" in text else 3
    assert leaks(tmp_path, **opening(text.format(right))) == ""
    assert f"points, but the cells give {right}" in leaks(tmp_path, **opening(text.format(25)))


@pytest.mark.parametrize(
    "text",
    [
        "Fit 100 points. Each question is worth 5 points. Late work loses 2 points a day.",
        "Number of data points: 100",
        "# Homework\n## Part 1\nTotal: 2 points",
        "## Questions (1.5 points each)",
        "Extra credit: a total of 4 points",
    ],
)
def test_other_points_are_no_total(tmp_path, text):
    assert leaks(tmp_path, **opening(text)) == ""


def test_a_reread_names_a_section_of_a_lecture(tmp_path):
    def found(reread):
        return leaks(tmp_path, extra=[new_markdown_cell(metadata={"course": {"reread": reread}})])

    assert found("Chapter 3") == ""
    (tmp_path / "notebooks").mkdir()
    lecture = new_notebook(cells=[new_markdown_cell("## Outliers"), new_code_cell("## Code")])
    nbformat.write(lecture, tmp_path / "notebooks/01_means.ipynb")
    assert found("01_means#Outliers") == found("01_means") == ""
    for wrong in ("01_means#Outlier", "01_mean#Outliers"):
        assert 'is it "01_means#Outliers"?' in found(wrong)
    assert found("01_means#Code")


def test_a_waiver_covers_one_finding_and_is_not_released(tmp_path):
    def copy(*words):
        return new_markdown_cell(RUBRIC, metadata={"course": {"waive": list(words)}})

    assert 'reword it [waive: "repeats"]' in leaks(tmp_path, extra=[copy("points")])
    found = leaks(tmp_path, extra=[copy("repeats"), copy()])
    assert "cell 5" in found and "cell 4" not in found
    files, waived = {"solutions.py": "", "sol.py": ""}, {"course": {"waive": ["solutions.py"]}}
    found = leaks(tmp_path, files=files, metadata=waived)
    assert "hw1/sol.py" in found and "solutions.py" not in found

    (tmp_path / "source/hw1/sol.py").unlink()
    marks = {**marked("free", points=1), "course": {"waive": ["free-points"]}}
    free = new_code_cell("assert True", metadata=marks)
    write_course(tmp_path, extra=[copy("repeats"), free], metadata=waived)
    assert release(tmp_path) == {"hw1": True}
    assert "waive" not in (tmp_path / "release/hw1/hw1.ipynb").read_text()


def test_a_master_of_stubs_is_released_with_a_word_on_what_was_not_tried(tmp_path, capsys):
    later = new_code_cell("assert mean([2]) == 2", metadata=marked("later", points=1))
    write_course(tmp_path, answer=f"def mean(values):\n{solution('    pass')}", extra=[later])
    assert release(tmp_path) == {"hw1": True}
    assert "no solution to q1" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("draw", "waived", "is_told"),
    [
        ("random.random()", [], True),
        ("random.random()", ["unseeded"], False),
        ("random.Random(0).random()", [], False),
    ],
)
def test_a_master_that_leaves_luck_to_every_student_is_released_with_advice(
    tmp_path, capsys, draw, waived, is_told
):
    marks = {**marked("data"), "course": {"waive": waived}}
    given = new_code_cell(f"import random\nshift = {draw}", metadata=marks)
    test = "assert mean([shift, random.random()]) < 1"  # Its own numbers cost only its own repeats.
    write_course(tmp_path, extra=[given, new_code_cell(test, metadata=marked("later", points=1))])
    assert release(tmp_path) == {"hw1": True}
    said = capsys.readouterr().err
    assert ("(data): it draws unseeded numbers" in said) == is_told and "later" not in said


def test_cell_numbers_do_not_count_the_header(tmp_path):
    (tmp_path / "nbgrader_config.py").write_text("c.IncludeHeaderFooter.header = 'top.ipynb'")
    header = new_notebook(cells=[new_markdown_cell("Name:"), new_markdown_cell("Total: 9 points")])
    nbformat.write(header, tmp_path / "top.ipynb")
    found = leaks(tmp_path, **LEAKS["rubric"])
    assert "hw1.ipynb, cell 4 (One point" in found and "cell 2 of top.ipynb" in found


def test_this_courses_key_is_refused_one_line_below_its_hidden_tests(tmp_path):
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    master = nbformat.read(ROOT / "source/hw1/hw1.ipynb", 4)
    test = next(c for c in master.cells if c.metadata.nbgrader.grade_id == "q1_test")
    lines = test.source.splitlines()
    end = lines.index(f"    {END}")
    lines[end - 1 : end + 1] = lines[end], lines[end - 1]
    test.source = "\n".join(lines)
    test.metadata.nbgrader.points += 2
    test.metadata.course.reread += "x"
    found = leaks(tmp_path, files={"hw1.ipynb": nbformat.writes(master)})
    assert "(q1_test): its visible part shows" in found and "is no section" in found
    assert "states 29 points, but the cells give 31" in found


def test_an_old_schema_names_the_command_that_updates_it(tmp_path):
    write_course(tmp_path)
    path = tmp_path / "source/hw1/hw1.ipynb"
    path.write_text(path.read_text().replace('"schema_version": 3', '"schema_version": 1'))
    with pytest.raises(CourseError, match="run `nbgrader update source`"):
        release(tmp_path)
    command = [sys.executable, "-m", "nbgrader", "update", "source"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert release(tmp_path) == {"hw1": True}


def test_the_build_honours_a_waiver(tmp_path):
    shown = new_markdown_cell("## Begin solution", metadata={"course": {"waive": ["delimiter"]}})
    waived = {"course": {"waive": ["lib.py"]}}
    write_course(tmp_path, extra=[shown], files={"lib.py": ANSWER}, metadata=waived)
    release(tmp_path)
    refuse_secrets(read_contents(tmp_path))
    (tmp_path / "release/hw1/other.py").write_text(ANSWER)
    with pytest.raises(CourseError, match="other.py"):
        refuse_secrets(read_contents(tmp_path))


@pytest.mark.parametrize(
    "name", ["scratch", "second solution", "backup", "second solution in a file"]
)
def test_the_build_refuses_a_leak_that_was_released_by_other_means(tmp_path, name):
    write_course(tmp_path, **LEAKS[name])
    release_unchecked(tmp_path)
    with pytest.raises(CourseError, match="course release hw1"):
        refuse_secrets(read_contents(tmp_path))


@pytest.mark.parametrize("name", HONEST)
def test_the_build_takes_an_honest_release(tmp_path, name):
    write_course(tmp_path, **HONEST[name])
    release_unchecked(tmp_path)
    refuse_secrets(read_contents(tmp_path))


def release_unchecked(root):
    folder = shutil.copytree(root / "source/hw1", root / "release/hw1")
    (master,) = load_assignment(open_course(root), "hw1").masters
    nbformat.write(master.released, folder / "hw1.ipynb")
