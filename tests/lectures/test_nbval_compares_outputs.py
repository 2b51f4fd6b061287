"""nbval must notice a stored number that the code no longer gives."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

LECTURE = Path(__file__).parents[2] / "notebooks" / "03_ridge.ipynb"


@pytest.mark.slow
def test_changing_a_stored_number_fails_that_cell_and_no_other(tmp_path):
    notebook = nbformat.read(LECTURE, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    last = next(index for index, cell in enumerate(code) if "slope: 2.94" in str(cell.outputs))
    code[last].outputs[0].text = code[last].outputs[0].text.replace("2.94", "2.95")
    notebook.cells = code[: last + 1]
    nbformat.write(notebook, tmp_path / LECTURE.name)

    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", LECTURE.name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert result.returncode == 1
    assert f"1 failed, {last} passed" in result.stdout
    assert "2.95" in result.stdout
