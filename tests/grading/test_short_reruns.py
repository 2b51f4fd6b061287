"""A rerun leaves out the cells that cannot matter, and finds what a whole one would."""

import base64
import io
import json

import pytest
from nbformat.v4 import new_code_cell
from PIL import Image
from tiny_course import answered, cell, find, grade, make_course, submit, table

from course_utils.grading.model.dependencies import cut_to
from course_utils.grading.model.reach import out_of_reach
from course_utils.grading.scoring import figures

#: The last cell is the one to rerun. `+` is always kept, `?` only by the cautious, `-` never.
NOTEBOOKS = {
    "chain": ["+a = 1", "-b = 2", "+c = a", "print(c)"],
    "changed_in_place": ["+m = M()", "+m.fit(1)", "+t = {}", "+t['a'] = 1", "print(m, t)"],
    "passed_on": ["+m = M()", "?train(m)", "-train(1)", "print(m)"],
    "alias": ["+m = M()", "?twin = m", "?twin.fit()", "print(m)"],
    "through_a_function": ["+m = []", "?def f(): return m.pop()", "?f()", "print(m)"],
    "set_after_the_function": ["+def f(): return k", "+k = 1", "f()"],
    "asked_by_name": ["+def f(): pass", "-def g(): pass", "checks.answer('f')"],
    "own_name": ["-def check(): pass\ncheck()", "def check(): pass\ncheck()"],
    "shared_module": ["+import np", "-np.mean(1)", "np.mean(2)"],
    "settings": ["+plt.rcParams['a'] = 1", "+np.random.seed(1)", "+%precision 2", "print(1)"],
    "too_deep_to_read": ["+x = " + "1 + " * 900 + "1", "print(1)"],
}


@pytest.mark.parametrize("cautious", [False, True])
@pytest.mark.parametrize("case", NOTEBOOKS)
def test_what_is_kept(case, cautious):
    *marked, last = NOTEBOOKS[case]
    cells = [*(new_code_cell(source[1:]) for source in marked), new_code_cell(last)]
    kept = ["+", "?"] if cautious else ["+"]
    expected = [source[1:] if source[0] in kept else "" for source in marked]
    cut = cut_to([len(marked)], cells, cautious=cautious)
    assert [each.source for each in cut] == [*expected, last]


#: The cell with `draw` draws, and `!` marks a test. From there on, `=` need run only once.
REPEATS = {
    "apart": [" X = 1", " a = draw(X)", "=b = f(X)", "!assert a and b"],
    "downstream": [" a = draw()", " b = f(a)", " c = b", "=d = 1"],
    "fitted_in_place": [" m = M()", " s = m.draw(X).score()", " b = f(m)"],
    "held_earlier": [" m = M()", " p = P(m)", " m.draw()", " b = f(p)"],
    "step_of_a_pipeline": [" m = M()", " p = P(m)", " p.draw()", " b = m.coef_"],
    "item_of_a_loop": [" m = M()", " for each in [m]: each.draw()", " b = m.coef_"],
    "fitted_to_shared_data": [" X = 1", " m = draw().fit(X)\nm.predict(X)", "=b = f(X)"],
    "overwritten": [" a = draw()", " b = 1", "!assert b", " b = 2", "!assert b"],
    "spoilt_by_a_test": [" a = draw()", " b = [1]", "!b.pop()"],
    "own_function": [" def draw(m): m.fit()", " m = M()", " draw(m)", " b = f(m)"],
    "shuffled": [" X = [1]", " draw.shuffle(X)", " b = f(X)"],
    "through_a_file": [" draw().to_csv('a')", " b = read_csv('a')"],
}


@pytest.mark.parametrize("case", REPEATS)
def test_what_need_not_be_repeated(case):
    marked = REPEATS[case]
    test = {"nbgrader": {"grade": True, "locked": True}}
    cells = [new_code_cell(s[1:], metadata=test if s[0] == "!" else {}) for s in marked]
    source = max(place for place, each in enumerate(marked) if "draw" in each)
    once = out_of_reach({*range(source, len(cells))}, {source}, cells)
    assert once == {place for place, each in enumerate(marked) if each[0] == "="}


def questions(*pairs):
    return [
        made
        for number, (answer, test) in enumerate(pairs, 1)
        for made in (
            cell("code", answer, f"q{number}", solution=True),
            cell("code", test, f"q{number}_test", 1, locked=True),
        )
    ]


def test_luck_is_found_behind_cells_that_are_left_out(tmp_path):
    drawing = "import random\nx = random.uniform(-1, 1)\nassert size(x) >= 0"
    right = {"q1": "other = 1", "q2": "size = abs"}
    blank = make_course(tmp_path, questions((right["q1"], "assert other"), (right["q2"], drawing)))
    spoilt = "sign = [1]\ndef size(x): return sign[0] * abs(x) or x"
    changes = {
        "right": {},
        "half_right": {"q2": "size = float"},
        "changed_by_a_call": {"q2": spoilt, "+q2": "list.__setitem__(sign, 0, 0)"},
    }
    for student, changed in changes.items():
        submit(tmp_path, student, answered(blank, right, **changed))
    grade(tmp_path)
    doubted = {name for name, row in table(tmp_path).items() if "other random" in row["notes"]}
    assert doubted == {"half_right", "changed_by_a_call"}


def test_luck_is_followed_from_answer_to_answer(tmp_path):
    right = {"q1": "tosses = [1]", "q2": "other = 1", "q3": "total = sum(tosses)"}
    tests = ["assert tosses", "assert other", "assert total > 0"]
    blank = make_course(tmp_path, questions(*zip(right.values(), tests, strict=True)))
    for student, low in {"safe": 1, "lucky": -1}.items():
        drawing = f"import random\ntosses = [random.uniform({low}, 2)]"
        submit(tmp_path, student, answered(blank, right, q1=drawing))
    grade(tmp_path)
    rows = table(tmp_path)
    assert (rows["safe"]["status"], rows["safe"]["auto_score"]) == ("graded", "3")
    assert "q3_test scores differently" in rows["lucky"]["notes"]


@pytest.mark.parametrize(
    ("widen", "runs"), [("sizes.append(30)", 1), ("list.append(sizes, 30)", 2)]
)
def test_a_plot_is_drawn_again_by_a_short_run_or_else_by_a_whole_one(
    tmp_path, monkeypatch, widen, runs
):
    hidden = "### BEGIN HIDDEN TESTS\nassert {}\n### END HIDDEN TESTS"
    right = {"q1": "other = 1", "q2": "sizes = [20]"}
    cells = questions((right["q1"], hidden.format("other")), (right["q2"], hidden.format("sizes")))
    blank = make_course(tmp_path, [*cells, cell("code", "print()", "q3", 1, solution=True)])
    plot = "from PIL import Image\nImage.new('RGB', (sizes[-1], 10))"
    submit(tmp_path, "student", answered(blank, right, q3=plot, **{"+q2": widen}))
    jobs, execute = [], figures.execute
    monkeypatch.setattr(figures, "execute", lambda job: jobs.append(job) or execute(job))
    grade(tmp_path)
    graded = json.loads((tmp_path / "autograded/student/hw1/hw1.ipynb").read_bytes())
    url = find(graded, "q3")["metadata"]["figures"][0]
    assert Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).width == 30
    assert len(jobs) == runs and find(jobs[0].notebook, "q1").source == ""
