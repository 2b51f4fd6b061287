"""What is declared against what is imported, pinned and installed."""

import ast
import json
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path
from shutil import copy

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from course_utils.layout import package_files, student_library

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = {
    canonicalize_name(package.name): package.specifier
    for group in [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()]
    for package in map(Requirement, group)
}


def imported_modules():
    for path in (ROOT / "course_utils").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.split(".")[0]


def test_every_imported_package_is_declared():
    providers = metadata.packages_distributions()
    modules = set(imported_modules()) - {"course_utils"}
    needed = {canonicalize_name(name) for module in modules for name in providers.get(module, [])}
    assert needed - DECLARED.keys() == set()


@pytest.mark.parametrize("name", ["nbgrader", "ipykernel", "ipython"])
def test_a_package_whose_private_parts_we_use_has_an_upper_bound(name):
    assert "<" in {bound.operator for bound in DECLARED[name]}


def test_every_pin_installs_on_the_oldest_python_that_we_name():
    oldest = PROJECT["requires-python"].removeprefix(">=") + ".0"
    lines = (ROOT / "constraints.txt").read_text().lower().splitlines()
    pinned = [
        each for each in metadata.distributions() if f"{each.name}=={each.version}".lower() in lines
    ]
    limits = {each.name: each.metadata.get("Requires-Python", "") for each in pinned}
    assert limits
    assert [name for name, limit in limits.items() if oldest not in SpecifierSet(limit)] == []


def test_the_linter_keeps_newer_syntax_from_every_file_that_an_older_python_runs(tmp_path):
    files = student_library() | package_files(["kernels/inside"])
    paths = {tmp_path / "course_utils" / name for name in files if name.endswith(".py")}
    for path in {*paths, tmp_path / "course_utils/cli/newest.py"}:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("type Rows[T = int] = list[T]\n")  # From Python 3.13 on.
    copy(ROOT / "pyproject.toml", tmp_path)
    command = [sys.executable, "-m", "ruff", "check", "--output-format=json"]
    found = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert {Path(each["filename"]) for each in found if each["code"] == "invalid-syntax"} == paths


def test_make_setup_refuses_an_old_python_and_replaces_an_environment_made_by_one(tmp_path):
    def script(path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)

    def setup(python):
        command = ["make", "-s", "environment", f"PYTHON={python}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    copy(ROOT / "Makefile", tmp_path)
    old = f"""exec {sys.executable} -c "import sys; sys.version_info = (3, 9); $2" """
    script(tmp_path / "old", old)
    assert "Python 3.15 or later" in setup(tmp_path / "old").stderr
    assert not (tmp_path / ".venv").exists()
    script(tmp_path / ".venv" / "bin" / "python", old)
    assert setup(sys.executable).returncode == 0
    assert (tmp_path / ".venv" / "bin" / "python").resolve() == Path(sys.executable).resolve()
