"""`course init`, `course lab` and what every command does with bad input."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from course_utils.cli import scaffold
from course_utils.files import replacing
from course_utils.publish.release.term_key import term_keys

ROOT = Path(__file__).parents[2]


def course(*arguments, cwd):
    command = [sys.executable, "-m", "course_utils.cli", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def test_init_makes_a_course_and_never_overwrites_one(tmp_path):
    assert course("init", "mine", cwd=tmp_path).returncode == 0
    for kind in ("notebooks/*.ipynb", "labs/*.ipynb", "source/*/*.ipynb"):
        assert len(list(tmp_path.glob(f"mine/{kind}"))) == len(list(ROOT.glob(kind))) > 0
    (key,) = {key for keys in term_keys(tmp_path / "mine").values() for key in keys}
    assert [key] != term_keys(ROOT)["exam"]
    assert key in (tmp_path / "mine/release/exam/exam.ipynb").read_text(encoding="utf-8")
    again = course("init", "mine", cwd=tmp_path)
    assert again.returncode == 1
    assert again.stderr == "Error: mine exists and is not an empty folder: choose a new name.\n"


def test_the_wheel_carries_what_init_copies():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    places = {part: f"course_utils/template/{part}" for part in scaffold.PARTS}
    assert wheel["sources"] | wheel["force-include"] == places
    assert wheel["only-include"] == ["course_utils", *wheel["sources"]]


def test_lab_opens_the_first_lecture():
    assert any(part.endswith("01_cautionary_tale.ipynb") for part in scaffold.lab_command(ROOT, []))


@pytest.mark.parametrize("command", ["release", "grade", "status"])
def test_an_unknown_assignment_gets_one_sentence(command, tmp_path):
    scaffold.copy_parts(ROOT, tmp_path, ["source/hw1", "nbgrader_config.py"])
    done = course(command, "hw9", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and "hw9" in done.stderr and "hw1" in done.stderr


def test_a_command_loads_only_what_it_uses_and_the_courses_plugins(tmp_path):
    scaffold.copy_parts(ROOT, tmp_path, ["source/hw1"])
    (tmp_path / "submitted/ada/hw1").mkdir(parents=True)
    (tmp_path / "own.py").write_text(
        "import nbgrader.preprocessors\n"
        "class Step(nbgrader.preprocessors.NbGraderPreprocessor):\n"
        "    def preprocess(self, notebook, resources):\n"
        "        print('own step ran')\n"
        "        return notebook, resources\n"
    )
    (tmp_path / "nbgrader_config.py").write_text(
        "import atexit, sys\n"
        "from nbgrader.preprocessors import ClearSolutions\n"
        "c.GenerateAssignment.preprocessors = [ClearSolutions, 'own.Step']\n"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    )
    done = course("status", "hw1", cwd=tmp_path)
    assert "own step ran" in done.stdout and "Next: course grade hw1" in done.stdout
    loaded = set(done.stderr.split())
    assert "nbgrader.api" in loaded
    assert not loaded & {"jupyter_server", "numpy", "pandas", "setuptools"}


def test_a_failed_write_keeps_the_old_folder(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "old").touch()
    with pytest.raises(ZeroDivisionError), replacing(tmp_path / "site") as staged:
        (staged / "new").write_text(str(1 / 0))
    assert [path.name for path in tmp_path.rglob("*")] == ["site", "old"]


def test_the_api_pages_example_runs(capsys):
    import matplotlib.pyplot as plt

    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    with plt.rc_context():
        exec(page.split("```python")[1].split("```")[0], {})
    plt.close("all")
    assert "1000 values of α" in capsys.readouterr().out
