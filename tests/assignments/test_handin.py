"""The check before handing in, on a small assignment released by stock nbgrader."""

import copy
import os

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.preprocessors import ComputeChecksums

from course_utils import checks, handin, handin_running
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.handin_outline import outline_of, stored_outline
from course_utils.handin_report import BLANK, DAMAGED, FAILS, PASSES, WRITTEN, examine
from course_utils.publish.release.releasing import stale_releases, write_release
from tests.assignments.masters import ROOT

CHECK = 'from course_utils.handin import check_before_handing_in\ncheck_before_handing_in("hw9")'
STUB = "# YOUR CODE HERE\nraise NotImplementedError()"


def tagged(cell, name, *, grade=False, solution=False):
    tags = {"grade_id": name, "grade": grade, "solution": solution, "locked": not solution}
    cell.metadata.nbgrader = tags | ({"points": 2} if grade else {})
    return cell


def released(*cells):
    return ComputeChecksums().preprocess(new_notebook(cells=list(cells)), {})[0]


def submission(*answers, written="YOUR ANSWER HERE", stub=STUB):
    """Question N asks for `xN = N`, and the last question for words."""
    cells = [tagged(new_code_cell("class NotAttempted(AssertionError): pass"), "setup")]
    for n in range(1, len(answers) + 1):
        test = f"if 'x{n}' not in dir(): raise NotAttempted('No x.')\nassert x{n} == {n}, '<b>no'"
        cells += [
            new_markdown_cell(f"## Question {n}: Count"),
            tagged(new_code_cell(stub), f"q{n}", solution=True),
            tagged(new_code_cell(test), f"q{n}_test", grade=True),
        ]
    last = len(answers) + 1
    cells += [
        new_markdown_cell(f"## Question {last}: Explain"),
        tagged(new_markdown_cell("YOUR ANSWER HERE"), f"q{last}", grade=True, solution=True),
        tagged(new_code_cell(CHECK), "hand_in_check"),
    ]
    notebook = released(*cells)
    for cell, typed in zip(notebook.cells[2::3], [*answers, written], strict=True):
        cell.source = typed
    return notebook


def states(report):
    return [state for _, state, _ in report.rows]


def unrun(cells, outline=None):
    return examine(cells, [None] * len(cells), outline)


@pytest.fixture
def no_kernel(monkeypatch):
    monkeypatch.setattr(handin, "_run_afresh", lambda notebook, _: [None] * len(notebook.cells))


def test_a_student_sees_the_saved_file_not_what_their_kernel_remembers(tmp_path):
    notebook = submission("x1 = 1", "x2 = 0", STUB, "x4 = later", "x5 = (", written="Because.")
    notebook.cells.insert(-1, new_code_cell("later = 4"))
    notebook.cells[6].metadata.tags = ["skip-execution"]
    nbformat.write(notebook, tmp_path / "renamed (1).ipynb")
    nbformat.write(notebook, tmp_path / "renamed.ipynb")
    env = {**os.environ, "JPY_SESSION_NAME": str(tmp_path / "renamed (1).ipynb")}
    manager, client = start_new_kernel(cwd=str(tmp_path), env=env)

    def shown(code, allow_stdin=True):
        messages = []
        client.execute_interactive(
            code, allow_stdin=allow_stdin, output_hook=messages.append, timeout=120
        )
        assert "error" not in [message["msg_type"] for message in messages]
        return [m["content"]["data"] for m in messages if "data" in m["content"]]

    try:
        assert shown(CHECK, allow_stdin=False) == []
        shown("later = 4")
        shown("x4 = later")
        report = shown(CHECK)[-1]
        shown("x2 = 2")
        assert shown(CHECK)[-1]["text/plain"].startswith("Save first")
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)

    verdict, *lines = report["text/plain"].splitlines()
    assert verdict == "2 of 6 questions are ready: 3 failing, 1 blank."
    expected = [PASSES, f"{FAILS}. Assert", BLANK, f"{FAILS}. Name", f"{FAILS}. Syntax", WRITTEN]
    assert all(state in line for state, line in zip(expected, lines, strict=False))
    assert "renamed (1).ipynb" in lines[6] and "Hidden tests" in lines[7]
    assert "&lt;b&gt;no" in report["text/html"] and "<b>" not in report["text/html"]


def test_an_endless_loop_or_a_dead_kernel_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(handin_running, "CELL_SECONDS", 2)
    notebook = submission("import time; time.sleep(99)", "x2 = 2", "import os; os._exit(1)")
    nbformat.write(notebook, tmp_path / "hw9.ipynb")
    report = handin.check_saved("hw9", tmp_path, [""])
    assert states(report) == [FAILS, PASSES, FAILS, BLANK]
    assert "Too slow" in report.rows[0][2] and "kernel died" in report.rows[2][2]


def test_it_does_nothing_outside_a_kernel(capsys):
    handin.check_before_handing_in("hw9")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda cells: cells.pop(2), "answer cell is missing"),
        (lambda cells: cells.pop(3), "test cell is missing"),
        (lambda cells: [cells.pop(1) for _ in range(3)], "answer cell is missing"),
        (lambda cells: cells.insert(3, cells.pop(2)), "below its test"),
        (lambda cells: cells[3].update(source="pass"), "has been changed"),
        (lambda cells: cells[2].update(cell_type="raw"), "changed type"),
        (lambda cells: cells[2].metadata.clear(), "answer cell is missing"),
    ],
)
def test_damage_is_named_on_its_own_question(damage, says):
    cells = submission("x1 = 1", "x2 = 2", written="Because.").cells
    assert unrun(cells).verdict.endswith("no cell is damaged.")
    damage(cells)
    report = unrun(cells)
    assert states(report) == [DAMAGED, PASSES, WRITTEN] and says in report.rows[0][2]


def test_a_changed_given_cell_spoils_the_all_clear():
    cells = submission("x1 = 1", written="Because.").cells
    cells[0].source += "\nx = 1"
    report = unrun(cells)
    assert "see the notes" in report.verdict and "has been changed" in report.problems[0]


@pytest.mark.parametrize(
    "written",
    [
        "YOUR ANSWER HERE",
        "",
        " \nYOUR ANSWER HERE\n",
        "YOUR ANSWER HERE:",
        "**Your answer here:** …",
    ],
)
def test_a_written_answer_is_blank_until_it_has_words(written):
    assert states(unrun(submission(written=written).cells)) == [BLANK]


def test_the_copy_being_worked_on_is_checked_not_the_newest(tmp_path, no_kernel):
    mine = submission("x1 = 1", written="Because.")
    mine.cells[2].execution_count = 2
    (tmp_path / "mine.ipynb").write_text(nbformat.writes(mine), encoding="utf-8-sig")
    os.utime(tmp_path / "mine.ipynb", (1e9, 1e9))
    nbformat.write(submission(STUB), tmp_path / "hw9.ipynb")
    (tmp_path / "broken.ipynb").write_text("<html>")
    report = handin.check_saved("hw9", tmp_path, ["", "x1 = 'an earlier try'", "x1 = 1", CHECK])
    assert states(report) == [PASSES, WRITTEN]
    assert "mine.ipynb" in report.reminders[0] and "hw9.ipynb" in report.reminders[-1]


def test_of_two_copies_the_open_one_is_checked_or_else_neither(tmp_path, no_kernel):
    old = submission("x1 = 1", written="Because.")
    old.cells[0].execution_count = 1
    nbformat.write(submission(STUB), tmp_path / "hw9 (1).ipynb")
    nbformat.write(old, tmp_path / "hw9.ipynb")
    history = ["", old.cells[0].source, CHECK]
    for opened, written in [("hw9 (1).ipynb", BLANK), ("hw9.ipynb", WRITTEN)]:
        report = handin.check_saved("hw9", tmp_path, history, opened)
        assert states(report)[1] == written and f"checked {opened}" in report.reminders[0]
    unnamed = handin.check_saved("hw9", tmp_path, history)
    renamed = handin.check_saved("hw9", tmp_path, [*history, "x1 = 1"], "hw9 (1).ipynb")
    for report in (unnamed, renamed):
        assert not report.rows and "hw9 (1).ipynb or hw9.ipynb" in report.verdict


def test_a_split_or_pasted_cell_is_no_damage():
    cells = submission("one = 1", written="YOUR ANSWER HERE").cells
    for index, source in [(5, "Because."), (3, cells[3].source), (2, "x1 = one")]:
        cells.insert(index + 1, copy.deepcopy(cells[index]))
        cells[index + 1].source = source
    report = unrun(cells)
    assert states(report) == [PASSES, WRITTEN] and "empty it" in report.rows[0][2]


@pytest.mark.parametrize(("place", "state"), [(1, BLANK), (2, WRITTEN), (3, WRITTEN)])
def test_words_in_a_new_cell_under_the_question_are_its_answer(place, state):
    cells = submission().cells
    cells.insert(place, new_markdown_cell("## Memo\n\nDo not buy it."))
    assert states(unrun(cells)) == [state]


@pytest.mark.parametrize(
    ("answer", "added", "state", "says"),
    [
        ("def rsme(y):\n    return 1", "", FAILS, "`rmse`, but you wrote `rsme`"),
        (f"RMSE = 1\n{STUB}", "", FAILS, "you wrote `RMSE`"),
        (None, "def rmse_(y):\n    return 1", FAILS, "you wrote `rmse_`"),
        ("print(1)", "", FAILS, "no value to `rmse`"),
        (None, "", BLANK, ""),
        ("# Later.", "", BLANK, ""),
    ],
)
def test_an_answer_under_another_name_is_not_blank(answer, added, state, says):
    cells = submission(stub := f"rmses = []\n{STUB}", stub=stub).cells
    cells[2].source = answer or cells[2].source
    cells.insert(3, new_code_cell(added))
    with pytest.raises(checks.NotAttempted) as raised:
        checks.answer_in({}, "rmse")
    errors = [f"NotAttempted: {raised.value}" if n == 4 else None for n in range(len(cells))]
    _, found, note = examine(cells, errors).rows[0]
    assert found == state and says in note


def marked_by_hand(name, stub="YOUR ANSWER HERE", make=new_markdown_cell):
    return tagged(make(stub), name, grade=True, solution=True)


def autograded(name):
    answer = tagged(new_code_cell("def f():\n    raise NotImplementedError()"), name, solution=True)
    return [answer, tagged(new_code_cell(""), f"{name}_test", grade=True)]


@pytest.mark.parametrize(
    "asked",
    [
        [marked_by_hand("q4", STUB, new_code_cell)],
        [marked_by_hand("q4", "**Reason:** YOUR ANSWER HERE")],
        [marked_by_hand("q4_a"), marked_by_hand("q4_b")],
        [new_markdown_cell("Say why."), marked_by_hand("q4"), new_markdown_cell("Well done.")],
        [marked_by_hand("q4"), new_markdown_cell("## Bonus"), marked_by_hand("cell-83ab")],
        autograded("q4"),
        [*autograded("Q4a"), *autograded("Q4b")],
        [*autograded("q4"), marked_by_hand("q4_why")],
    ],
)
def test_all_is_well_only_with_every_answer_typed_and_no_cell_gone(asked):
    blank = released(new_markdown_cell("## Question 4: Think"), *copy.deepcopy(asked)).cells
    outline, done = outline_of(blank), copy.deepcopy(blank)
    answers = [n for n, c in enumerate(blank) if c.metadata.get("nbgrader", {}).get("solution")]
    for n in answers:
        done[n].source = "done = True"
    assert unrun(done, outline).verdict.endswith("no cell is damaged.")
    for n in answers:
        assert BLANK in states(unrun([*done[:n], blank[n], *done[n + 1 :]], outline))
        assert DAMAGED in states(unrun(done[:n], outline))


def test_code_that_is_marked_by_hand_must_run():
    cells = released(marked_by_hand("q1", STUB, new_code_cell)).cells
    cells[0].source = "plot(x)"
    assert states(examine(cells, ["NameError: plot"])) == [FAILS]


@pytest.fixture
def handed_out(tmp_path):
    """The folder of an assignment with two notebooks and a data file, from `course release`."""
    (source := tmp_path / "source/hw9").mkdir(parents=True)
    (source / "rows.csv").write_text("1")
    for name in ("one", "two"):
        master = submission("x1 = 1", written="Because.")
        for cell in master.cells:
            cell.metadata.get("nbgrader", {}).update(schema_version=3)
        nbformat.write(master, source / f"{name}.ipynb")
    course = open_course(tmp_path)
    write_release(course, load_assignment(course, "hw9"))
    return tmp_path / "release/hw9"


def test_a_second_notebook_is_to_be_handed_in_and_a_spare_copy_is_not(handed_out, no_kernel):
    (handed_out / "mine.ipynb").write_bytes((handed_out / "one.ipynb").read_bytes())
    report = handin.check_saved("hw9", handed_out, [""], "mine.ipynb")
    assert "also has two.ipynb" in report.verdict
    assert report.reminders[-1].endswith("Not checked: one.ipynb.")


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("open('./rows.csv')\n# open('mine.py')\nimport os", None),
        ("from mine import x1", "mine.py"),
        ("open('{folder}/rows.csv')", "rows.csv"),
        ("open('written.txt', 'w')", None),
    ],
)
def test_a_file_that_the_grader_will_lack_spoils_the_all_clear(
    handed_out, monkeypatch, code, named
):
    def run(notebook, folder):
        os.utime(folder / "written.txt", (1e9, 1e9))
        return [None] * len(notebook.cells)

    monkeypatch.setattr(handin, "_run_afresh", run)
    for name in ("mine.py", "written.txt"):
        (handed_out / name).touch()
    notebook = nbformat.read(handed_out / "one.ipynb", 4)
    notebook.cells[2].source = code.format(folder=handed_out.as_posix())
    notebook.cells[5].source = "Because."
    nbformat.write(notebook, handed_out / "one.ipynb")
    report = handin.check_saved("hw9", handed_out, [""], "one.ipynb")
    assert ("see the notes" in report.verdict) == bool(named)
    assert all(named in problem for problem in report.problems)


def test_a_release_from_before_outlines_is_not_stale(handed_out):
    for path in handed_out.glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        del notebook.metadata.course_release["outline"]
        nbformat.write(notebook, path)
    assert stale_releases(handed_out.parents[1]) == []


def test_no_saved_copy_says_what_to_do(tmp_path):
    assert "Save the notebook" in handin.check_saved("hw9", tmp_path, [""]).verdict


def test_a_fresh_release_shows_no_damage(assignment):
    notebook = nbformat.read(ROOT / "release" / assignment / f"{assignment}.ipynb", 4)
    cells, report = notebook.cells, unrun(notebook.cells, stored_outline(notebook))
    assert report == unrun(cells)
    assert report.rows and DAMAGED not in states(report) and not report.problems
    assert set(states(report)) == {BLANK}
    assert all("checksum" in c.metadata.nbgrader for c in cells if "nbgrader" in c.metadata)
