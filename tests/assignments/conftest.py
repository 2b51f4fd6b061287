import shutil

import matplotlib
import pytest

from tests.assignments.masters import ASSIGNMENTS, ROOT

matplotlib.use("agg")


@pytest.fixture(params=ASSIGNMENTS)
def assignment(request):
    return request.param


@pytest.fixture
def folder(assignment, tmp_path):
    """A scratch folder with the assignment's data files."""
    return shutil.copytree(ROOT / "source" / assignment, tmp_path / assignment)
