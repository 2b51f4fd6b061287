import nbformat
import pytest
from kernel_notebooks import notebook

from course_utils.kernels import Job, execute, kernel_pool, why_no_confinement


@pytest.fixture(scope="session")
def pool():
    imports = "import numpy, joblib, matplotlib.pyplot\nfrom course_utils import checks"
    with kernel_pool(2, [notebook(imports)]) as executor:
        yield executor


@pytest.fixture(scope="session")
def run(pool):
    """Execute cells in a warm kernel, confined where possible."""

    def run_cells(*sources, kernel="python3", **options):
        options.setdefault("confined", why_no_confinement() is None)
        executed = pool.submit(execute, Job(notebook(*sources, kernel=kernel), **options)).result()
        nbformat.validate(executed)
        return executed

    return run_cells


@pytest.fixture
def confinement():
    if reason := why_no_confinement():
        pytest.skip(reason)
