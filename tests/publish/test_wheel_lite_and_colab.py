"""What the build writes for the browser and for Colab. tests/platforms runs it there."""

import json
import re
import zipfile
from email import message_from_bytes
from urllib.parse import parse_qs, unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from packaging.requirements import Requirement
from real_course import ROOT
from small_course import code, text, write_notebook

from course_utils.errors import CourseError
from course_utils.layout import student_library
from course_utils.publish.contents import read_contents
from course_utils.publish.release.releasing import release
from course_utils.publish.site.build import build
from course_utils.publish.site.bundle import student_requirements
from course_utils.publish.site.colab import write_colab
from course_utils.publish.site.lite import lite_address
from course_utils.publish.site.lite_app import pyodide_address
from course_utils.publish.site.wheels import REQUIREMENTS
from tests.grading.tiny_course import grade, table


def kernel_settings(site):
    settings = json.loads((site / "lite/jupyter-lite.json").read_bytes())["jupyter-config-data"]
    (kernel,) = settings["litePluginSettings"].values()
    return kernel


def test_the_wheel_holds_the_student_library_and_its_tables_alone(real_build):
    (path,) = real_build.site.parent.glob("wheels/*.whl")
    wheel = zipfile.ZipFile(path)
    names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    tables = {name for name in names if name.endswith(".csv.gz")}
    assert "course_utils/datasets/carried/ames.csv.gz" in tables
    assert names - tables == {f"course_utils/{name}" for name in student_library()}
    about = message_from_bytes(wheel.read(next(n for n in wheel.namelist() if "METADATA" in n)))
    assert tuple(about.get_all("Requires-Dist")) == REQUIREMENTS


def test_the_wheel_asks_for_what_the_library_imports_and_accepts_colabs_versions():
    asked = {each.name: each.specifier for each in map(Requirement, REQUIREMENTS)}
    sources = [path.read_text("utf-8") for name, path in student_library().items() if ".py" in name]
    imported = {Requirement(line).name for line in student_requirements(sources)}
    assert imported - set(asked) <= {"jupyterlab", "jupyter_client"}  # nbclient brings the second.
    pins = re.findall(r"(?m)^(\S+)==(\S+)", (ROOT / ".ci/colab-versions.txt").read_text())
    assert [name for name, version in pins if name in asked and version not in asked[name]] == []


def test_each_notebooks_page_opens_it_in_the_browser(small_build):
    site = small_build.site.parent
    for page, path in {
        "lectures/02_zeros": "notebooks/02_zeros.ipynb",
        "labs/01_shrinkage": "labs/01_shrinkage.ipynb",
        "assignments/hw1": "assignments/hw1/hw1.ipynb",
    }.items():
        main = BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser").main
        link = main.find("a", string="Run in the browser")
        assert link.attrs == {"href": f"../lite/lab/index.html?path={path}"}
        nbformat.validate(json.loads((site / "lite/files" / path).read_bytes()))
        folder, _, name = path.rpartition("/")
        listing = json.loads((site / "lite/api/contents" / folder / "all.json").read_bytes())
        assert name in [entry["name"] for entry in listing["content"]]
        assert not main.find("a", string="Download for Colab")  # The site has no address.


def test_an_odd_file_name_survives_the_address():
    (path,) = parse_qs(urlsplit(lite_address("labs/a b&c#é+.ipynb")).query)["path"]
    assert unquote(path) == "labs/a b&c#é+.ipynb"


def test_the_kernel_starts_with_wheels_from_the_site_and_asks_no_registry(small_build):
    site = small_build.site.parent
    kernel = kernel_settings(site)
    assert kernel["disablePyPIFallback"]
    assert kernel["pyodideUrl"] == "https://cdn.jsdelivr.net/pyodide/v0.27.7/full/pyodide.js"
    (script,) = site.glob("lite/extensions/@jupyterlite/*/static")
    wheels = [script / name for name in kernel["loadPyodideOptions"]["packages"] if "/" in name]
    tops = {name.split("/")[0] for wheel in wheels for name in zipfile.ZipFile(wheel).namelist()}
    assert tops >= {"course_utils", "seaborn", "comm", "tqdm", "platformdirs"}


@pytest.mark.parametrize(
    ("version", "files", "problem"),
    [
        ("0.27.7", ["pyodide.js", "numpy.whl"], None),
        ("0.27.7", ["pyodide.js"], "lacks numpy.whl"),
        ("0.29.0", ["pyodide.js", "numpy.whl"], "is Pyodide 0.29.0"),
        (None, [], "no usable lock file"),
    ],
)
def test_pyodide_is_served_from_the_site_if_it_fits(tmp_path, monkeypatch, version, files, problem):
    (source := tmp_path / "mine").mkdir()
    monkeypatch.setenv("COURSE_PYODIDE", str(source))
    lock = {"info": {"version": version}, "packages": {"numpy": {"file_name": "numpy.whl"}}}
    for name in [*files, "pyodide-lock.json"] if version else []:
        (source / name).write_text(json.dumps(lock))
    if problem:
        with pytest.raises(CourseError, match=problem):
            pyodide_address(tmp_path / "lite", ["numpy"])
    else:
        assert (tmp_path / "lite" / pyodide_address(tmp_path / "lite", ["numpy"])).is_file()


@pytest.mark.parametrize("address", ["example.edu", "https://a.edu/$(x)", 'https://a.edu/"'])
def test_an_address_that_is_none_is_refused(course, address):
    (course / "publish.toml").write_text(f"address = {json.dumps(address)}")
    with pytest.raises(CourseError, match="give its web address"):
        read_contents(course)


def test_a_notebook_that_needs_nothing_gets_no_set_up_cell(course, tmp_path):
    write_notebook(course / "notebooks/01_shrinkage.ipynb", [text("# One"), code("1")])
    (course / "publish.toml").write_text('address = "https://example.edu"')
    write_colab(read_contents(course), tmp_path / "site")
    assert "Set-up" not in (tmp_path / "site/colab/assignments/hw1/hw1.ipynb").read_text()


@pytest.mark.slow
def test_the_set_up_cell_costs_nothing_and_gives_no_note(built_course):
    (built_course / "publish.toml").write_text('address = "https://example.invalid/stats/"')
    (built_course / "source/hw1/some data.csv").write_text("x\n1\n")
    release(built_course)
    site = build(built_course).site.parent
    assert "../colab/assignments/hw1/hw1.ipynb" in (site / "assignments/hw1.html").read_text(
        "utf-8"
    )
    copies = {"colab": site / "colab/assignments/hw1", "laptop": built_course / "release/hw1"}
    for student, folder in copies.items():
        notebook = nbformat.read(folder / "hw1.ipynb", 4)
        is_set_up = "https://example.invalid/stats/wheels/" in notebook.cells[0].source
        assert is_set_up == (student == "colab")
        notebook.cells[-3].source = "def double(x):\n    return 2 * x"
        (handed_in := built_course / "submitted" / student / "hw1").mkdir(parents=True)
        nbformat.write(notebook, handed_in / "hw1.ipynb")
    grade(built_course)
    rows = table(built_course)
    for column in ("auto_score", "status", "notes"):
        assert rows["colab"][column] == rows["laptop"][column]
    assert float(rows["colab"]["auto_score"]) == 2
