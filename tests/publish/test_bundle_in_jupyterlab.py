"""A student's first hour: the unzipped bundle in real JupyterLab, in Chromium."""

import json
import os
import socket
import subprocess
import sys
import time
import zipfile

import pytest
from playwright.sync_api import expect

WAIT = 120_000
TOKEN = "only-for-this-test"


@pytest.fixture
def lab(browser, real_build, tmp_path):
    """The bundle's folder, and a page for the JupyterLab that its start.py has opened."""
    zipfile.ZipFile(real_build.bundle).extractall(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    env = {**os.environ, "COURSE_DATA_MIRROR": "", "JUPYTER_TOKEN": TOKEN}
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        env[name] = str(tmp_path / name)
    command = [sys.executable, tmp_path / "course/start.py", "--no-install", "--no-browser"]
    command += ["--ip=127.0.0.1", f"--port={port}", "--allow-root", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly"]
    server = subprocess.Popen(command, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL)
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    try:
        deadline = time.monotonic() + WAIT / 1000
        while not accepts_connections(port):
            assert server.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.2)
        page = context.new_page()
        page.set_default_timeout(WAIT)
        page.goto(f"http://127.0.0.1:{port}/lab?token={TOKEN}")
        page.wait_for_selector(".jp-Launcher")
        yield tmp_path / "course", page
    finally:
        context.close()
        server.terminate()
        server.wait(60)


def accepts_connections(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def menu(page, command, **arguments):
    """Do what a menu item does, and wait until it is done."""
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [command, arguments])


def open_notebook(page, path):
    menu(page, "docmanager:open", path=path)
    page.wait_for_function(
        """path => {
          const session = jupyterapp.shell.currentWidget?.sessionContext;
          return session?.path === path && session.session?.kernel?.status === 'idle';
        }""",
        arg=path,
    )


def show_cell(page, index):
    page.evaluate(
        """async index => {
          const notebook = jupyterapp.shell.currentWidget.content;
          notebook.activeCellIndex = index;
          await notebook.scrollToItem(index);
        }""",
        index,
    )
    panel = page.evaluate("jupyterapp.shell.currentWidget.id")
    return page.locator(f"[id='{panel}'] .jp-Cell[data-windowed-list-index='{index}']")


def cells_of(path):
    return json.loads(path.read_bytes())["cells"]


def test_a_student_runs_a_lecture_solves_a_question_and_sees_the_check_pass(lab):
    folder, page = lab
    lecture = "notebooks/03_ridge.ipynb"
    open_notebook(page, lecture)
    for command in ("notebook:clear-all-cell-outputs", "notebook:run-all-cells", "docmanager:save"):
        menu(page, command)
    cells = cells_of(folder / lecture)
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output["output_type"] == "error"] == []
    assert any("image/png" in output.get("data", {}) for output in outputs)
    explorable = ["explorable" in cell["metadata"].get("tags", []) for cell in cells].index(True)
    expect(show_cell(page, explorable).locator(".slider-grip-rect")).to_be_visible(timeout=WAIT)

    homework = "assignments/hw1/hw1.ipynb"
    open_notebook(page, homework)
    ids = [
        cell["metadata"].get("nbgrader", {}).get("grade_id") for cell in cells_of(folder / homework)
    ]
    show_cell(page, ids.index("q1"))
    menu(page, "notebook:run-all-above")
    check = show_cell(page, ids.index("q1_test"))
    menu(page, "notebook:run-cell")
    expect(check.locator(".jp-OutputArea")).to_contain_text("NotAttempted", timeout=WAIT)

    answer = show_cell(page, ids.index("q1"))
    answer.locator(".cm-content").fill('brochure_shows = "C"\nimport course_utils\ncourse_utils')
    menu(page, "notebook:run-cell")
    expect(answer.locator(".jp-OutputArea")).to_contain_text(str(folder / "course_utils"))
    check = show_cell(page, ids.index("q1_test"))
    menu(page, "notebook:run-cell")
    expect(check.locator(".jp-OutputArea")).to_contain_text("✓", timeout=WAIT)
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
