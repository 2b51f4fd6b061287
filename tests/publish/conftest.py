import os
import shutil

import pytest
from real_course import copy_real_course
from small_course import write_course

from course_utils.publish.release.releasing import release
from course_utils.publish.site.build import build

os.environ.pop("COURSE_PYODIDE", None)  # It is for tests/platforms; these build without it.


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each worker that needs the whole course built spends a while on it."""
    for item in items:
        if "real_build" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def real_build(tmp_path_factory):
    """This course, built in a scratch folder."""
    return build(copy_real_course(tmp_path_factory.mktemp("course")))


@pytest.fixture(scope="session")
def small_build(tmp_path_factory):
    release(root := write_course(tmp_path_factory.mktemp("small")))
    return build(root)


@pytest.fixture
def built_course(small_build, tmp_path):
    """A copy of the small course with its build, to change and build again."""
    return shutil.copytree(small_build.contents.root, tmp_path / small_build.contents.root.name)


@pytest.fixture
def course(tmp_path):
    """The small course, with hand-written releases, not yet built."""
    return write_course(tmp_path)


@pytest.fixture(scope="module")
def watched_tab(browser):
    """One offline tab, shared so that scripts compile once, and a list of what went wrong in it."""
    context = browser.new_context(offline=True, reduced_motion="reduce")
    context.set_default_timeout(60_000)
    faults = []
    context.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    context.on("weberror", lambda thrown: faults.append(str(thrown.error)))
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    return context.new_page(), faults


@pytest.fixture
def page(watched_tab):
    """A 1280 x 720 page that fails the test on a request to the network or on any error."""
    tab, faults = watched_tab
    tab.set_viewport_size({"width": 1280, "height": 720})
    faults.clear()
    yield tab
    for popup in tab.context.pages[1:]:
        popup.close()
    tab.goto("about:blank")
    assert faults == []
