"""Feedback tells students what went wrong, and neither leaks nor runs anything."""

import base64
import json

import nbformat
import pytest
from nbconvert import HTMLExporter
from nbgrader.server_extensions.formgrader.handlers import template_path
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from tiny_course import (
    RIGHT,
    SECRETS,
    WRONG,
    answered,
    code,
    find,
    grade,
    make_course,
    mark,
    master_cells,
    submit,
    text,
    write,
)  # fmt: skip

from course_utils.grading.results.feedback import feedback_path, show_cell
from course_utils.grading.results.feedback_markdown import feedback_notebook

MISTAKE = "This takes the last value for the largest."
ON_HIDDEN_INPUT = {
    "prints": "print(x)",
    "raises": "raise ValueError(x)",
    "names_the_error": "raise type(f'E{x}', (Exception,), {})",
    "forges_a_name_error": "eval(f'n{x}')",
    "forges_a_mistake": "raise type('Mistake', (Exception,), {})(f'It was {x} here')",
    "opens_a_file": "open(f'{x}.txt')",
    "stashes": "globals()['seen'] = x, In[-1]",
}
NOSY = {
    student: f"def double(x):\n    if x > 2:\n        {deed}\n    return 4"
    for student, deed in ON_HIDDEN_INPUT.items()
}
ATTACK = "document.title='attacked'"
SVG = f'<svg xmlns="http://www.w3.org/2000/svg" onload="{ATTACK}"><script>{ATTACK}</script></svg>'
MARKUP = f"""<script>{ATTACK}</script><img src=x onerror="{ATTACK}">{SVG}
<a href="javascript:{ATTACK}">a</a> <a href="files/javascript:{ATTACK}">b</a>
<iframe srcdoc="<script>parent.{ATTACK}</script>"></iframe><style>* {{ display: none }}</style>

![c](/formgrader?path=submitted/me) [d](/formgrader?path=submitted/me) ![e](attachment:e.svg)
$\\text{{<img src=x onerror="{ATTACK}">}} \\href{{javascript:{ATTACK}}}{{f}}$ </div></textarea>

```mermaid"><script>{ATTACK}</script>
```"""
OUTPUTS = f"""from IPython.display import display
markup, size = {MARKUP!r}, dict(width="1 onload={ATTACK}")
print(markup)
for kind in "text/html text/markdown text/latex image/svg+xml text/plain image/png".split():
    display({{kind: '"> ' + markup}}, raw=True, metadata={{kind: size}})
display({{"application/javascript": {ATTACK!r}}}, raw=True)
raise Exception(markup)"""
PHOTO = base64.b64encode(b"\x89PNG of a derivation").decode()
PICTURED = {
    "attached": "As $p > n$:\n\n![Proof](attachment:image.png)\n\nSo it is exact.",
    "tagged": 'See <img src="attachment:image.png" width=300>',
    "beside": "![](my%20photo.png)",
    "by_label": "![Proof][1]\n\n[1]: attachment:image.png",
    "unmentioned": "",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    cells = master_cells()
    named = f"checks.equal(largest([16180, 5]), 16180, 'It', mistakes={{{MISTAKE!r}: 5}})"
    cells[10]["source"] = cells[10]["source"].replace(
        "assert largest([16180, 5]) == 16180", f"from course_utils import checks\n{named}"
    )
    blank = make_course(root, cells)
    for student, source in NOSY.items():
        later = {"q2": "def mean(values):\n    return 0", "q3": "print(globals().get('seen'))"}
        submit(root, student, answered(blank, later, q1=source))
    essay = r"When $p \ge n$ the fit is *exact*, but not if p<n and n>k."
    submit(root, "honest", answered(blank, {"q1": "def double(x)", "q3": WRONG["q3"]}, q4=essay))
    hostile = answered(blank, q1=f"# </pre><script>{ATTACK}</script>\n{RIGHT['q1']}", q4=MARKUP)
    encoded = base64.b64encode(SVG.encode()).decode()
    find(hostile, "q4")["attachments"] = {"e.svg": {"image/svg+xml": encoded}}
    hostile["cells"] += [code(OUTPUTS), text(MARKUP)]
    hostile["metadata"]["widgets"] = {"x": f"</script><script>{ATTACK}</script>"}
    submit(root, "hostile", hostile, "<img src=x onerror=alert(1)>.ipynb")
    write(root / "submitted/hostile/hw1/page.html", MARKUP)
    for student, typed in PICTURED.items():
        drawn = answered(blank, q4=typed) if typed else answered(blank)
        find(drawn, "q4")["attachments"] = {"image.png": {"image/png": PHOTO}}
        submit(root, student, drawn)
    write(root / "submitted/beside/hw1/my photo.png", base64.b64decode(PHOTO))
    grade(root)
    mark(root, "honest", "q4", 2, r"Good, and say why $\|b\|_2$ grows.")
    return grade(root)


def both_forms(graded, student):
    row = next(row for row in graded.rows if row.student == student)
    page = feedback_path(graded.course, graded.assignment, student).read_text("utf-8")
    return page, feedback_notebook(graded.course, graded.assignment, row)


@pytest.mark.parametrize("student", [*NOSY, "honest"])
def test_nothing_hidden_is_shown(graded, student):
    for form in both_forms(graded, student):
        assert [secret for secret in [*SECRETS, "62674", "HIDDEN"] if secret in form] == []


def test_feedback_says_what_went_wrong_and_what_to_reread(graded):
    page, notebook = both_forms(graded, "honest")
    nbformat.validate(json.loads(notebook))
    for form in (page, notebook):
        for said in (MISTAKE, "Lecture 3: Choosing", "SyntaxError", "Not attempted", "say why"):
            assert said in form
    assert "return values[-1]" in notebook
    assert "<math" in page and "p&lt;n and n&gt;k" in page


@pytest.mark.parametrize("student", PICTURED)
def test_both_forms_show_the_students_pictures(graded, student):
    for form in both_forms(graded, student):
        assert form.count(f"data:image/png;base64,{PHOTO}") == 1


def test_a_picture_keeps_its_place_in_the_notebook(graded):
    cells = json.loads(both_forms(graded, "attached")[1])["cells"]
    shown = PICTURED["attached"].replace("attachment:image.png", f"data:image/png;base64,{PHOTO}")
    assert cells[-1]["source"] == shown


def test_feedback_tells_a_hidden_failure_from_a_visible_one(graded):
    hints = {row.student: [result.hint for result in row.results] for row in graded.rows}
    assert "hidden test" in hints["raises"][0] and "hidden test" in hints["honest"][2]
    assert "visible test" in hints["raises"][1]


def visit(browser, path):
    """The page, and the addresses that it asked for."""
    page, requests = browser.new_page(), []
    page.route("**/*", lambda r: r.continue_() if r.request.url == path.as_uri() else r.abort())
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    return page, requests[1:]


def assert_inert(page, where):
    assert page.title() != "attacked"
    active = (
        "script, iframe, style, svg, a[href]:not([href^='#']), [onerror], [onload], math [href]"
    )
    assert page.locator(where).locator(active).count() == 0
    assert page.locator(where).locator("img:not([src^='data:'])[src]").count() == 0


def test_feedback_runs_nothing_and_asks_for_nothing(graded, browser):
    page, requests = visit(browser, feedback_path(graded.course, graded.assignment, "hostile"))
    assert_inert(page, "main")
    assert requests == [] and page.locator(".written img[src^='data:image/svg']").count() == 1


def test_formgrader_runs_nothing(graded, browser, tmp_path):
    folder = graded.course.folder("autograded", "hostile", "hw1")
    assert sorted(path.name for path in folder.iterdir()) == ["hw1.ipynb", "numbers.txt"]
    nbformat.validate(json.loads((folder / "hw1.ipynb").read_text()))
    exporter = HTMLExporter(template_name="formgrade", extra_template_basedirs=[template_path])
    resources = {"index": 0, "total": 1, "base_url": "", "notebook_path": ""}
    html, _ = exporter.from_filename(str(folder / "hw1.ipynb"), resources=resources)
    page, _ = visit(browser, write(tmp_path / "formgrader.html", html))
    assert page.locator(".output_area").count() > 6
    assert_inert(page, "#notebook-container .cell")


@pytest.mark.parametrize(
    "code",
    ['def f(x):\n    """A <b>\n    if 1\n    """\n    return x \\\n  + 1\n', "\nx = '''a\nif <"],
)
def test_code_is_coloured_as_pygments_colours_the_whole_cell(code):
    whole = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    assert show_cell({"cell_type": "code", "source": code}) == f'<pre class="code">{whole}</pre>'
