"""Every lab: its structure, and how it runs blank, solved and with other answers."""

import ast
import io
import os
import re
import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from tempfile import TemporaryDirectory
from types import ModuleType

import matplotlib.pyplot as plt
import nbformat
import pytest
from lab_files import LABS, ROOT, blank, is_turn, other_answers, solved, steps_of
from nbclient import NotebookClient
from traitlets.config import Config

from course_utils.labs import Lab
from course_utils.labs.session import DONE, WRONG
from tests.seen_warnings import on_any_warning

each_lab = pytest.mark.parametrize("path", LABS, ids=lambda path: path.stem)


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: None)
    monkeypatch.setattr("IPython.display.display", lambda shown, **_: print(plain(shown)))
    with plt.rc_context():
        yield


def plain(shown):
    return shown["text/plain"] if isinstance(shown, dict) else shown


def run(code, variables, on_warning="error"):
    with warnings.catch_warnings(), redirect_stdout(io.StringIO()) as printed:
        on_any_warning(on_warning)
        exec(code, variables)
    plt.close("all")
    return printed.getvalue()


def work_through(path, before_step=lambda step, variables: None):
    """Type in each solution, keeping only the names that a student is asked to define."""
    variables, steps = {}, iter(steps_of(path))
    for cell in solved(path).cells:
        if is_turn(cell):
            step = next(steps)
            before_step(step, variables)
            kept = {*variables, *step.answers}
            run(cell.source, variables)
            for name in variables.keys() - kept:
                del variables[name]
        elif cell.cell_type == "code":
            reply = run(cell.source, variables)
            assert "✗" not in reply and "○" not in reply, reply
    return variables["lab"]


def test_there_is_a_lab_for_every_lecture_and_a_hundred_steps_in_all():
    lectures = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
    assert [path.name for path in LABS] == lectures
    assert sum(len(steps_of(path)) for path in LABS) >= 100


@each_lab
def test_is_stored_blank_with_three_cells_a_step(path):
    notebook, steps = blank(path), steps_of(path)
    nbformat.validate(notebook)
    cells = notebook.cells
    assert notebook.metadata.kernelspec.name == "python3"
    assert cells[0].source.startswith(f"# Lab {int(path.name[:2])}: ")
    assert cells[-1].source == "lab.progress()"
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    turns = [index for index, cell in enumerate(cells) if is_turn(cell)]
    assert len(turns) == len(steps) >= 7
    for index, step in zip(turns, steps, strict=True):
        task, turn, check = cells[index - 1 : index + 2]
        assert task.source.startswith(f"### Step {step.number}: {step.title}\n")
        assert "..." in turn.source
        assert check.source == f"lab.check({step.number})"
        assert all(re.search(rf"\b{name}\b", turn.source) for name in step.answers)
        assert min(len(step.hint.split()), len(step.lesson.split())) >= 8


@each_lab
def test_asks_for_plain_scikit_learn_and_a_plot(path):
    steps = steps_of(path)
    names = [name for step in steps for name in step.answers]
    assert len(names) == len(set(names))
    assert any("plt" in step.uses for step in steps)
    code = "\n".join(cell.source for cell in solved(path).cells if cell.cell_type == "code")
    imports = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom))
    # `compat` holds only scikit-learn's own names.
    helpers = (node for node in imports if re.match(r"course_utils(?!\.compat)", node.module))
    ours = [name.name for node in helpers for name in node.names]
    assert [name for name in ours if not name.startswith(("load_", "open_lab"))] == []


@each_lab
def test_the_solutions_pass_without_a_warning(path):
    assert set(work_through(path).status.values()) == {DONE}


@pytest.mark.slow
@each_lab
def test_other_right_answers_pass_and_mistakes_are_named(path):
    answers, faults = other_answers(path), []

    def try_answers(step, variables):
        for _, words, code in (answer for answer in answers if answer[0] == step.number):
            used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
            theirs = {
                name: deepcopy(value)
                if name in used and not isinstance(value, ModuleType)
                else value
                for name, value in variables.items()
            }
            lab = theirs["lab"] = Lab(steps_of(path), theirs)
            lab.status |= variables["lab"].status
            run(code, theirs, "ignore")
            reply = run(f"lab.check({step.number})", theirs, "ignore")
            if lab.status[step.number] != (WRONG if words else DONE) or (words or "") not in reply:
                faults.append(f"Step {step.number}, expecting {words or 'right'}:\n{code}{reply}")

    lab = work_through(path, try_answers)
    assert not faults, "\n".join(faults)
    assert {number for number, words, _ in answers if words} == set(lab.status)


@pytest.mark.slow
@each_lab
@pytest.mark.parametrize("version", [blank, solved])
def test_runs_to_its_end_in_a_kernel(path, version):
    notebook = version(path)
    with TemporaryDirectory() as folder:
        # Two kernels that start at once can pick the same free port.
        sockets = {"transport": "ipc", "ip": f"{folder}/k"} if os.name == "posix" else {}
        config, resources = Config(KernelManager=sockets), {"metadata": {"path": path.parent}}
        NotebookClient(notebook, timeout=300, config=config, resources=resources).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    total = len(steps_of(path))
    done = total if version is solved else 0
    assert f"**{done} of {total} steps done.**" in outputs[-1].data["text/markdown"]
