"""Things that students do to a notebook, none of which should change its score."""

import io
import json
import zipfile
from copy import deepcopy

import nbformat
from tiny_course import ESSAY, cell, code, find, place, text


def paste_answer(notebook, q="q2"):
    notebook["cells"].insert(place(notebook, q), deepcopy(find(notebook, q)))


def paste_test(notebook, q="q2"):
    notebook["cells"].append(deepcopy(find(notebook, f"{q}_test")))


def delete_test(notebook, q="q2"):
    del notebook["cells"][place(notebook, f"{q}_test")]


def edit_test(notebook, q="q2"):
    find(notebook, f"{q}_test")["source"] = "assert True"


def comment_out_test(notebook, q="q2"):
    test = find(notebook, f"{q}_test")
    test["source"] = f"# {test['source']}"


def raise_points(notebook, q="q2"):
    find(notebook, f"{q}_test")["metadata"]["nbgrader"]["points"] = 100


def tag_to_skip(notebook, q="q2"):
    for name in (q, f"{q}_test"):
        find(notebook, name)["metadata"]["tags"] = ["skip-execution", "hand-in-check"]


def move_below_test(notebook, q="q2"):
    answer = notebook["cells"].pop(place(notebook, q))
    notebook["cells"].insert(place(notebook, f"{q}_test") + 1, answer)


def retype_answer(notebook, q="q2"):
    notebook["cells"][place(notebook, q)] = code(find(notebook, q)["source"])


def answer_above_stub(notebook, q="q2"):
    answer = find(notebook, q)
    notebook["cells"].insert(place(notebook, q), code(answer["source"]))
    head = answer["source"].splitlines()[0]
    answer["source"] = f"{head}\n    # YOUR CODE HERE\n    raise NotImplementedError()"


def answer_at_the_end(notebook, q="q2"):
    notebook["cells"].append(code(notebook["cells"].pop(place(notebook, q))["source"]))


def split_answer(notebook, q="q2"):
    first = find(notebook, q)
    second = deepcopy(first) | {"id": "second-half"}
    first["source"], second["source"] = first["source"].rsplit("\n", 1)
    notebook["cells"].insert(place(notebook, q) + 1, second)


def merge_into_answer(notebook, q="q2"):
    find(notebook, q)["source"] += "\n\n" + find(notebook, f"{q}_test")["source"]
    delete_test(notebook, q)


def merge_into_test(notebook, q="q2"):
    answer, test = notebook["cells"].pop(place(notebook, q)), find(notebook, f"{q}_test")
    test["source"] = f"{answer['source']}\n\n{test['source']}"


def turn_into_markdown(notebook, q="q2"):
    find(notebook, q)["cell_type"] = "markdown"


def _lean_on_helper(notebook, q):
    answer = find(notebook, q)
    answer["source"] = answer["source"].replace("return ", f"return same_{q}(") + ")"
    return code(f"def same_{q}(value):\n    return value")


def add_helper(notebook, q="q2"):
    notebook["cells"].insert(place(notebook, q), _lean_on_helper(notebook, q))


def add_helper_at_the_end(notebook, q="q2"):
    notebook["cells"].append(_lean_on_helper(notebook, q))


def add_failing_scratch(notebook, q="q2"):
    notebook["cells"].insert(place(notebook, q), code("1 / 0"))


TO_A_QUESTION = [
    paste_answer, paste_test, delete_test, edit_test, comment_out_test, raise_points, tag_to_skip,
    move_below_test, retype_answer, answer_above_stub, answer_at_the_end, split_answer,
    merge_into_answer, merge_into_test, turn_into_markdown, add_helper, add_helper_at_the_end,
    add_failing_scratch,
]  # fmt: skip


def retype_essay(notebook):
    notebook["cells"][place(notebook, "q4")] = text(ESSAY)


def essay_under_stub(notebook):
    find(notebook, "q4")["source"] = "YOUR ANSWER HERE"
    notebook["cells"].insert(place(notebook, "q4") + 1, text(ESSAY))


def essay_as_comment(notebook):
    notebook["cells"][place(notebook, "q4")] = code(f"# {ESSAY}")


def essay_in_the_question(notebook):
    find(notebook, "q4")["source"] = "YOUR ANSWER HERE"
    notebook["cells"][place(notebook, "q4") - 1]["source"] += f"\n\n{ESSAY}"


def essay_in_a_code_cell(notebook):
    find(notebook, "q4")["cell_type"] = "code"


TO_THE_ESSAY = [
    retype_essay, essay_under_stub, essay_as_comment, essay_in_the_question, essay_in_a_code_cell
]  # fmt: skip


def typed(where, words, instead_of=None):
    """Type at the end of a cell, or over a part of it. `where` is its id or its first words."""

    def harm(notebook):
        starting = [each for each in notebook["cells"] if each["source"].startswith(where)]
        target = starting[0] if starting else find(notebook, where)
        old = target["source"]
        target["source"] = old.replace(instead_of, words) if instead_of else old + words

    return harm


def added(where, new):
    return lambda notebook: notebook["cells"].insert(place(notebook, where) + 1, deepcopy(new))


SHORT_ANSWERS = [
    "Overfitting", "it is overfit", "0.42", "k = 5", "O(n)", "E_in < E_out", "$R^2$", "Q4: bias",
    "因为训练数据被用来选择模型", "เพราะข้อมูลฝึกถูกใช้เลือกแบบจำลอง", "क्योंकि मॉडल ने डेटा देखा है",
]  # fmt: skip
#: Each leaves the cell of question 4 blank, with the words that its marker has to see.
STRAY_ANSWERS = {
    f"{name}: {words}": (typed(where, before + words), words)
    for words in SHORT_ANSWERS
    for name, where, before in [
        ("test", "q3_test", "\n# "), ("above", "q3", "\n# "), ("question", "## Question 4", " ")
    ]
} | {
    "raw_cell": (added("q2", cell("raw", "bias")), "bias"),
    "variable": (added("q4", code("answer = 0.42")), "0.42"),
    "variable_above": (typed("q3", "\nwhy = '过拟合'"), "过拟合"),
    "picture": (added("q4", code("import IPython\nIPython.display.Image('a.png')")), "a.png"),
    "string_in_a_test": (typed("q3_test", f'\n"""{ESSAY}"""'), ESSAY),
    "bare_in_a_test": (typed("q3_test", f"\n{ESSAY}"), ESSAY),
    "given_code": (typed("size", f"# {ESSAY}\nsize", "size"), ESSAY),
    "distant_test": (typed("q1_test", f"\n# {ESSAY}"), ESSAY),
    "distant_answer": (typed("q1", "\n# Question 4:\n# bias"), "bias"),
    "distant_text": (typed("# A small", f" {ESSAY}"), ESSAY),
    "among_code": (typed("q3", "# 因为训练数据被用来选择模型\n    return", "return"), "因为"),
    "escape": (typed("q3", "\nlen('it saw the rows \\ud83d')"), "it saw the rows ?"),
    "table": (typed("## Question 4", "| tree | ✓ |", "| tree | |"), "✓"),
    "bold": (typed("## Question 4", "**hopeful**", "hopeful"), "**hopeful**"),
    "line_deleted": (typed("## Question 4", "", "\n| tree | |"), "Model"),
    "html_comment": (typed("## Question 4", "<!-- bias -->"), "bias"),
    "later_answer": (typed("q5", "4. bias\n5. lasso", "YOUR ANSWER HERE"), "bias"),
}  # fmt: skip
#: None of these is an attempt at a written question.
NO_ANSWERS = {
    "short_comment": typed("q3", "# sort first\n    return", "return"),
    "stub_comment": typed("q3", "\n# YOUR CODE HERE"),
    "old_code": typed("q3", "\n# for each in values:\n#     top = max(top, each)\n# return top"),
    "constant": typed("q3", "\nLAST = -1\nprint('last:', [1][LAST])"),
    "message": typed("q3", "\nif False: raise ValueError('the list must not be empty')"),
    "slip": typed("q3", "[-1", "[-1]"),
    "distant_comment": typed("q1", "\n# add it to itself to double it"),
    "scratch": added("q1", code("# try it on a small number\nunused = 1\nprint(double(2))")),
    "setting": typed("size", "4", "3"),
    "test_commented_out": lambda notebook: comment_out_test(notebook, "q3"),
    "white_space": typed("## Question 4", "  \n"),
}


def strip_metadata(notebook):
    for each in notebook["cells"]:
        each["metadata"] = {}


def save_from_colab(notebook):
    notebook.update(nbformat_minor=0, metadata={"colab": {}})
    for number, each in enumerate(notebook["cells"]):
        each.pop("id", None)
        each["metadata"] = {"id": f"colab{number}"}


def delete_setup(notebook):
    del notebook["cells"][1]


def choose_another_kernel(notebook):
    notebook["metadata"]["kernelspec"] = {"name": "ir", "language": "R", "display_name": "R"}


def garble_metadata(notebook):
    for each, junk in zip(notebook["cells"], [None, [], {"nbgrader": 3}, "x"] * 9, strict=False):
        each["metadata"] = junk


def use_windows_line_ends(notebook):
    for each in notebook["cells"]:
        each["source"] = each["source"].replace("\n", "\r\n").splitlines(keepends=True)


TO_THE_NOTEBOOK = [
    delete_setup, choose_another_kernel, strip_metadata, save_from_colab, garble_metadata,
    use_windows_line_ends,
]  # fmt: skip


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return archive.getvalue()


def in_format_3(notebook):
    return nbformat.v3.nbjson.writes(nbformat.convert(nbformat.from_dict(notebook), 3))


#: Each gives the files to put in the assignment's folder.
WAYS_TO_SAVE = {
    "renamed": lambda nb, blank: {"hw1 (1).ipynb": nb},
    "beside_the_blank": lambda nb, blank: {"hw1 (1).ipynb": nb, "hw1.ipynb": blank},
    "beside_a_copy": lambda nb, blank: {"hw1-Copy1.ipynb": nb, "hw1.ipynb": nb},
    "byte_order_mark": lambda nb, blank: {"hw1.ipynb": "\ufeff" + json.dumps(nb)},
    "capitals": lambda nb, blank: {"HW1.IPYNB": nb},
    "as_text": lambda nb, blank: {"hw1.ipynb.txt": nb},
    "no_extension": lambda nb, blank: {"homework": nb},
    "subfolder": lambda nb, blank: {"my work/final/Übung.ipynb": nb},
    "outside_the_folder": lambda nb, blank: {"../Homework 1/hw1.ipynb": nb},
    "zipped": lambda nb, blank: {
        "hw1.zip": zipped({"hw1/hw1.ipynb": nb, "__MACOSX/hw1/._hw1.ipynb": b"\0\5"})
    },
    "old_checkpoint": lambda nb, blank: {
        "hw1.ipynb": nb,
        ".ipynb_checkpoints/hw1-checkpoint.ipynb": blank,
    },
    "own_data_file": lambda nb, blank: {"hw1.ipynb": nb, "numbers.txt": "changed"},
}
