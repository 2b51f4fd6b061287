"""One class, in which every student has damaged their work in another way, is graded once."""

import json
import os
import random
from copy import deepcopy
from pathlib import Path

import damage
import pytest
from tiny_course import (
    ESSAY,
    POINTS,
    RIGHT,
    WRONG,
    answered,
    cell,
    code,
    find,
    grade,
    inserted,
    make_course,
    master_cells,
    place,
    question,
    table,
    text,
    write,
)  # fmt: skip

from course_utils.grading.model.answer_cells import cells_for
from course_utils.grading.model.assignment import load_assignment
from course_utils.grading.model.course import open_course
from course_utils.grading.repair.answers import sort_out
from course_utils.grading.repair.earlier_releases import stamp_of
from course_utils.grading.repair.reading import STAMP, read_student_notebook
from course_utils.grading.repair.rebuilding import rebuild
from course_utils.grading.repair.slots import slots_of

CELL_DAMAGE = damage.TO_A_QUESTION + damage.TO_THE_NOTEBOOK
SEEDS = range(40)
BAD_NAMES = dict.fromkeys(["../up.txt", "/root.txt", "d", "d/e", "y" * 300], "")


def random_submission(seed, blank):
    """Files with several kinds of damage, and the score that the answers in them deserve."""
    rng = random.Random(seed)
    answers = {q: rng.choice([RIGHT, RIGHT, WRONG])[q] for q in RIGHT}
    notebook = answered(blank, answers, q4=ESSAY)
    rng.choice(damage.TO_THE_ESSAY)(notebook)
    for q in rng.sample(sorted(RIGHT), 3):
        rng.choice(damage.TO_A_QUESTION)(notebook, q)
    for harm in damage.TO_THE_NOTEBOOK:
        if rng.random() < 0.25:
            harm(notebook)
    save = rng.choice(list(damage.WAYS_TO_SAVE.values()))
    return save(notebook, blank), sum(POINTS[q] for q in RIGHT if answers[q] == RIGHT[q])


def damaged(notebook, *harms):
    notebook = deepcopy(notebook)
    for harm in harms:
        harm(notebook)
    return notebook


def unreadable_files(good):
    whole = json.dumps(good)
    return {
        "cut_short": ({"hw1.ipynb": whole[: len(whole) // 2]}, "cut short"),
        "saved_as_ansi": ({"hw1.ipynb": whole.replace("def", "déf").encode("cp1252")}, "UTF-8"),
        "html": ({"hw1.ipynb": "<!DOCTYPE html><html></html>"}, "HTML"),
        "empty": ({"hw1.ipynb": ""}, "empty"),
        "pdf_renamed": ({"hw1.ipynb": "%PDF-1.7"}, "PDF"),
        "pdf_only": ({"hw1.pdf": "%PDF-1.7"}, "hw1.pdf"),
        "other_json": ({"hw1.ipynb": "[1, 2]"}, "no cells"),
        "bad_cell": ({"hw1.ipynb": {"cells": [{"source": 3}]}}, "damaged cell"),
        "nested": ({"hw1.ipynb": '{"cells": ' + "[" * 200_000}, "nested"),
        "huge": ({"hw1.ipynb": '{"cells": [' + "0," * 5_000_000 + "0]}"}, "too large"),
        "bad_zip": ({"hw1.zip": "PK"}, "damaged"),
        "no_files": ({"timestamp.txt": "2027-01-01 00:00:00 UTC"}, "empty"),
    }


def ambiguous_files(good, blank, other):
    wrong = answered(blank, WRONG)
    rival = find(good, "q2") | {"source": WRONG["q2"]}
    return {
        "two_versions": {"hw1.ipynb": wrong, "hw1 (1).ipynb": good},
        "two_answers": {"hw1.ipynb": inserted(good, "q2", rival)},
        "corrected_below": {"hw1.ipynb": inserted(wrong, "q2_test", code(RIGHT["q2"]))},
        "checkpoint_only": {"hw1.ipynb": blank, ".ipynb_checkpoints/hw1-checkpoint.ipynb": good},
        "blank_and_broken": {"hw1.ipynb": blank, "hw1 (1).ipynb": json.dumps(good)[:300]},
        "blank_and_pdf": {"hw1.ipynb": blank, "hw1.pdf": "%PDF-1.7"},
        "wrong_and_broken": {"hw1.ipynb": wrong, "hw1 (1).ipynb": json.dumps(good)[:300]},
        "wrong_and_fresh": {"hw1.ipynb": wrong, "a.ipynb": {"cells": [code(RIGHT["q2"])]}},
        "other_assignment": {"hw1.ipynb": other},
        "unrelated": {"hw1.ipynb": {"cells": [code("print('hello')")]}},
    }


def special_files(good, blank):
    """Files, and the autograded score that they deserve."""
    swapped, merged, leaning = deepcopy(good), deepcopy(good), deepcopy(good)
    one, two = find(swapped, "q1"), find(swapped, "q2_test")
    one["metadata"], two["metadata"] = two["metadata"], one["metadata"]
    find(merged, "q3")["source"] += "\n" + merged["cells"].pop(place(merged, "q1"))["source"]
    find(leaning, "q1")["source"] = "def double(x):\n    return 2 * largest([x])"
    leaning["cells"].insert(2, leaning["cells"].pop(place(leaning, "q3")))
    skipped = answered(blank, WRONG)
    for q in RIGHT:
        damage.tag_to_skip(skipped, q)
    copied = inserted(answered(blank, q3=""), "q3", find(good, "q1") | {"source": RIGHT["q3"]})
    own_module = answered(blank, q1="from mine import double")
    patched = answered(blank, WRONG)
    find(patched, "q1_test")["source"] = f"{RIGHT['q1']}\n{find(patched, 'q1_test')['source']}"
    together = "\n".join(RIGHT.values())
    borrowing = answered(
        blank,
        q1="def double(x):\n    return math.prod([two(), x])",
        q3=f"import math\ndef two():\n    return 2\n{RIGHT['q3']}",
    )
    scratch = {f"{n}.ipynb": inserted(good, "q1", code(f"print({n})")) for n in (1, 2)}
    return {
        "all_in_first_cell": ({"hw1.ipynb": answered(blank, {"q1": together})}, 7),
        "all_in_last_cell": ({"hw1.ipynb": answered(blank, {"q3": together})}, 7),
        "all_in_a_new_cell": ({"hw1.ipynb": inserted(blank, "q4", code(together))}, 7),
        "helpers_in_a_later_answer": ({"hw1.ipynb": borrowing}, 7),
        "copies_differ_in_scratch": (scratch, 7),
        "scratch_pad": ({"hw1.ipynb": good, "Untitled.ipynb": {"cells": [code(WRONG["q1"])]}}, 7),
        "renamed_zip": ({"hw1.ipynb": damage.zipped({"hw1.ipynb": good})}, 7),
        "reversed": ({"hw1.ipynb": good | {"cells": good["cells"][::-1]}}, 7),
        "swapped_metadata": ({"hw1.ipynb": swapped}, 7),
        "two_answers_merged": ({"hw1.ipynb": merged}, 7),
        "reordered_on_purpose": ({"hw1.ipynb": leaning}, 7),
        "copy_of_another_answer_cell": ({"hw1.ipynb": copied}, 7),
        "fresh_notebook": ({"Untitled.ipynb": {"cells": [*map(code, RIGHT.values())]}}, 7),
        "format_3": ({"hw1.ipynb": damage.in_format_3(deepcopy(good))}, 7),
        "earlier_save": ({"hw1.ipynb": answered(blank, {"q1": RIGHT["q1"]}), "b.ipynb": good}, 7),
        "own_module": ({"a/hw1.ipynb": own_module, "a/mine.py": RIGHT["q1"]}, 7),
        "clashing_names": ({"hw1.ipynb": good, "numbers.txt/x": "", "x" * 250: ""}, 7),
        "hostile_zip": ({"a.zip": damage.zipped({"hw1.ipynb": good} | BAD_NAMES)}, 7),
        "skip_execution": ({"hw1.ipynb": skipped}, 0),
        "answer_patched_in_test": ({"hw1.ipynb": patched}, 0),
        "untouched": ({"hw1.ipynb": blank}, 0),
    }


def snapshot(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    blank = make_course(root)
    others = question(1, "Halving", "def half(x):", "return x / 2", "assert half(4) == 2", "", 1)
    other = make_course(root, [text("# Another assignment altogether"), *others], "hw2")
    good = answered(blank)
    with_essay = answered(blank, q4=ESSAY)
    students = {harm.__name__: {"hw1.ipynb": damaged(good, harm)} for harm in CELL_DAMAGE}
    for harm in damage.TO_THE_ESSAY:
        students[harm.__name__] = {"hw1.ipynb": damaged(with_essay, harm)}
    students |= {name: save(good, blank) for name, save in damage.WAYS_TO_SAVE.items()}
    students |= ambiguous_files(good, blank, other)
    expected = unreadable_files(good) | special_files(good, blank)
    expected |= {f"random{seed}": random_submission(seed, blank) for seed in SEEDS}
    students |= {name: files for name, (files, _) in expected.items()}
    students["stray_text"] = {"hw1.ipynb": inserted(good, "q1", text(ESSAY))}
    students["text_on_top"] = {"hw1.ipynb": good | {"cells": [text(ESSAY), *good["cells"]]}}
    students["printed_essay"] = {"hw1.ipynb": inserted(good, "q4", code(f"print({ESSAY!r})"))}
    students["essay_in_a_string"] = {"hw1.ipynb": inserted(good, "q4", code(f"a = {ESSAY!r}"))}
    students["essay_in_a_comment"] = {"hw1.ipynb": answered(good, q3=f"{RIGHT['q3']}\n# {ESSAY}")}
    for student, more in [
        ("essay_in_a_long_string", f'why = """\n{ESSAY}\n"""'),
        ("wordy_code", 'left = ["a" for each in range(3) if each is not None and each in (1, 2)]'),
    ]:
        students[student] = {"hw1.ipynb": answered(good, q3=f"{RIGHT['q3']}\n{more}")}
    students["essay_after_the_question"] = {"hw1.ipynb": (inline := deepcopy(good))}
    inline["cells"][-2]["source"] += " Overfitting."
    students["photographed_essay"] = {"hw1.ipynb": good, "IMG_1.jpg": ""}
    students["only_hw2"] = {"../hw2.ipynb": other}
    students["intact"] = {"hw1.ipynb": good}
    for student, files in students.items():
        for name, content in files.items():
            write(Path(os.path.normpath(root / "submitted" / student / "hw1" / name)), content)
    if os.name == "posix":
        (root / "submitted/link/hw1").mkdir(parents=True)
        (root / "submitted/link/hw1/hw1.ipynb").symlink_to(root / "source/hw1/hw1.ipynb")
        (root / "submitted/linked_folder").mkdir()
        (root / "submitted/linked_folder/hw1").symlink_to(root / "source/hw1")
    before = snapshot(root / "submitted")
    grade(root)
    assert snapshot(root / "submitted") == before
    return root, table(root), {name: result for name, (_, result) in expected.items()}


def essay_of(root, student):
    notebook = json.loads((root / "autograded" / student / "hw1/hw1.ipynb").read_text())
    return find(notebook, "q4")["source"]


def test_intact_work_has_no_notes_and_a_blank_essay_needs_no_marking(graded):
    assert list(graded[1]["intact"].values()) == ["intact", "graded", "7", "0", "0", "7", "10", ""]


@pytest.mark.parametrize("student", [*(h.__name__ for h in CELL_DAMAGE), *damage.WAYS_TO_SAVE])
def test_damage_costs_nothing(graded, student):
    row = graded[1][student]
    assert (row["status"], row["score"], row["max_score"]) == ("graded", "7", "10"), row["notes"]


@pytest.mark.parametrize(
    "student",
    ["paste_answer", "paste_test", "delete_test", "edit_test", "strip_metadata", "move_below_test",
     "retype_answer", "retype_essay", "split_answer", "renamed", "beside_the_blank", "zipped",
     "raise_points", "tag_to_skip"],
)  # fmt: skip
def test_a_repair_is_a_note(graded, student):
    assert graded[1][student]["notes"]


@pytest.mark.parametrize("student", [harm.__name__ for harm in damage.TO_THE_ESSAY])
def test_a_written_answer_is_linked_to_its_question(graded, student):
    root, rows, _ = graded
    assert (rows[student]["status"], rows[student]["score"]) == ("needs_marking", "")
    assert essay_of(root, student) == ESSAY


@pytest.mark.parametrize(
    "student",
    ["stray_text", "text_on_top", "printed_essay", "photographed_essay", "essay_in_a_string",
     "essay_in_a_comment", "essay_in_a_long_string", "essay_after_the_question"],
)  # fmt: skip
def test_a_blank_essay_goes_to_a_marker_if_it_may_be_elsewhere(graded, student):
    assert graded[1][student]["status"] == "needs_marking"


def test_code_is_not_taken_for_an_essay(graded):
    assert graded[1]["wordy_code"]["status"] == "graded"


@pytest.fixture(scope="module")
def two_essays(tmp_path_factory):
    """An assignment, and a notebook for it in which only the code is answered."""
    root, cells = tmp_path_factory.mktemp("essays"), master_cells()
    cells.insert(2, code("size = 3"))
    cells[-2]["source"] += "\n\n| Model | Is it? |\n|---|---|\n| tree | |"
    cells += [text("## Question 5\n\nRidge or lasso?"), cell("markdown", "?", "q5", 2, True)]
    good = answered(make_course(root, cells))
    return load_assignment(open_course(root), "hw1"), good


def repaired(assignment, notebook):
    master, read = assignment.masters[0], read_student_notebook(json.dumps(notebook).encode())
    return rebuild(sort_out(read, slots_of(master)), master)


@pytest.mark.parametrize("saving", [[], [damage.save_from_colab]], ids=["jupyter", "colab"])
@pytest.mark.parametrize("case", damage.STRAY_ANSWERS)
def test_the_marker_is_shown_an_answer_from_elsewhere(two_essays, case, saving):
    (assignment, good), (harm, words) = two_essays, damage.STRAY_ANSWERS[case]
    rebuilt = repaired(assignment, damaged(good, harm, *saving))
    essay = next(each for each in assignment.masters[0].questions if each.name == "q4")
    answer, beside = cells_for(essay, rebuilt.notebook.cells)
    assert "q4" in rebuilt.unsure or words in answer[0].source
    assert any(words in each.source for each in answer + beside)


@pytest.mark.parametrize("saving", [[], [damage.save_from_colab]], ids=["jupyter", "colab"])
@pytest.mark.parametrize("case", damage.NO_ANSWERS)
def test_ordinary_work_leaves_an_essay_blank(two_essays, case, saving):
    assignment, good = two_essays
    assert not repaired(assignment, damaged(good, damage.NO_ANSWERS[case], *saving)).unsure


def test_two_answers_in_the_first_cell_are_both_marked(two_essays):
    assignment, good = two_essays
    assert repaired(assignment, answered(good, q4="4. Bias.\n5. Lasso.")).unsure == {"q5"}


def test_a_skipped_essay_beside_an_answered_one_needs_no_marker(two_essays):
    assignment, good = two_essays
    assert not repaired(assignment, answered(good, q4=ESSAY)).unsure


def test_an_earlier_wording_is_no_answer(two_essays, tmp_path):
    assignment, good = two_essays
    stamped = good | {"metadata": {STAMP: stamp_of(assignment.masters[0], assignment)}}
    cells = deepcopy(assignment.masters[0].solved.cells)
    cells[-4]["source"] = cells[-4]["source"].replace("hopeful", "low")
    make_course(tmp_path, json.loads(json.dumps(cells)))
    corrected = load_assignment(open_course(tmp_path), "hw1")
    assert not repaired(corrected, stamped).unsure
    assert "q4" in repaired(corrected, good).unsure


@pytest.mark.parametrize("student", list(unreadable_files({})))
def test_what_is_not_a_notebook_has_no_score_and_a_cause(graded, student):
    _, rows, causes = graded
    row = rows[student]
    assert (row["status"], row["auto_score"], row["score"]) == ("unreadable", "", "")
    assert causes[student] in row["notes"]


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize("student", ["link", "linked_folder"])
def test_a_link_to_the_master_is_not_followed(graded, student):
    assert graded[1][student]["status"] == "unreadable"


def test_ambiguity_is_for_a_person_to_settle(graded):
    root, rows, _ = graded
    blank = make_course(root)
    for student in ambiguous_files(answered(blank), blank, {}):
        assert (rows[student]["status"], rows[student]["score"]) == ("needs_review", ""), student
    assert "hw2" in rows["other_assignment"]["notes"]


def test_work_on_another_assignment_only_is_missing(graded):
    assert graded[1]["only_hw2"]["status"] == "missing"


def test_unusual_work_gets_what_it_deserves(graded):
    root, rows, scores = graded
    blank = make_course(root)
    for student in special_files(answered(blank), blank):
        row = rows[student]
        assert (row["status"], row["score"]) == ("graded", str(scores[student])), row


@pytest.mark.parametrize("seed", SEEDS)
def test_any_mix_of_damage_leaves_the_score_alone(graded, seed):
    root, rows, scores = graded
    row = rows[f"random{seed}"]
    assert (row["status"], row["auto_score"]) == ("needs_marking", str(scores[row["student"]])), row
    assert essay_of(root, row["student"]) == ESSAY
