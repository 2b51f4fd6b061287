import os
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

os.environ["COURSE_OFFLINE"] = "1"
# Tests run side by side on small arrays, where more threads only fight each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def has_pinned_versions():
    lines = (Path(__file__).parents[1] / "constraints.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if "==" in line)
    shaping_output = ["numpy", "pandas", "scikit-learn", "scipy", "matplotlib", "seaborn"]
    return all(version(name) == pins[name] for name in shaping_output)


def pytest_configure(config):
    """nbval compares stored outputs where they can be reproduced, and otherwise only executes."""
    from course_utils.datasets import published_files

    strict = len(published_files()) == 2 and has_pinned_versions()
    if not strict and os.environ.get("COURSE_NO_SKIPS"):
        raise pytest.UsageError("Comparing outputs needs the published data and pinned versions.")
    config.option.nbval, config.option.nbval_lax = strict, not strict


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Quick tests run every lecture and master already, so nbval's second run can wait."""
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker("slow")


@pytest.fixture(scope="session")
def published():
    """Skip unless the published CDC and pockets files are at hand."""
    from course_utils.datasets import published_files

    if len(published_files()) < 2:
        pytest.skip("the published data is neither cached nor in COURSE_DATA_MIRROR")


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium that can resolve no host but this machine."""
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        pytest.skip("there is no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=[offline])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("COURSE_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"COURSE_NO_SKIPS is set, but this test skipped: {report.longrepr}"
    return report
