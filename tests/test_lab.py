"""Real JupyterLab, started by `./course lab`, in real Chromium."""

import re
import shutil
import socket
import subprocess
import time
import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from course_tools.paths import NOTEBOOKS, ROOT

LESSON = "01-feature-maps.ipynb"
PATIENCE = 300_000
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The address and token of a server whose folder holds lesson 00 with its outputs, and 01 without."""
    folder = tmp_path_factory.mktemp("my lessons")
    shutil.copy(NOTEBOOKS / "00-start-here.ipynb", folder / "stored.ipynb")
    notebook = nbformat.read(NOTEBOOKS / LESSON, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    nbformat.write(notebook, folder / LESSON)

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", f"--ServerApp.root_dir={folder}"]
    private = [f"--LabApp.workspaces_dir={folder}/.workspaces", f"--LabApp.user_settings_dir={folder}/.settings"]
    log = folder / ".log"
    with log.open("w") as file:
        server = subprocess.Popen([ROOT / "course", "lab", *flags, *private, "--expose-app-in-browser"], stderr=file)
    try:
        while not (token := re.search(r"token=(\w+)", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}", token[1]
    finally:
        server.terminate()
        server.wait()


def open_notebook(browser, lab, name):
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(PATIENCE)
    page.goto(f"{lab[0]}/lab/tree/{name}?reset&token={lab[1]}")
    page.locator(".jp-Notebook .jp-CodeCell").first.wait_for()
    return page


def command(page, name):
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)


def evaluate(page, code):
    """All that the notebook's kernel says in answer to `code`."""
    script = f"""async code => {{
        const said = [], request = {KERNEL}.requestExecute({{ code }});
        request.onIOPub = message => said.push(message.content.data ?? message.content.evalue);
        await request.done;
        return JSON.stringify(said);
    }}"""
    return page.evaluate(script, code)


def test_the_token_is_on(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{lab[0]}/api/contents")


def test_an_untrusted_notebook_shows_its_figures_and_no_clutter(browser, lab):
    page = open_notebook(browser, lab, "stored.ipynb")
    figure = page.locator(".jp-OutputArea img[alt]:visible").first
    figure.scroll_into_view_if_needed()
    assert figure.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    assert not page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted")
    assert page.evaluate("jupyterapp.listPlugins().filter(name => name.includes('nbgrader'))") == []
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    slider = page.locator(".course-slider")
    expect(slider.locator(".course-frame:visible")).to_have_count(1)
    expect(slider.locator("input")).to_be_hidden()
    page.close()


def test_a_learner_runs_lesson_01_mends_an_exercise_and_restarts(browser, lab):
    page = open_notebook(browser, lab, LESSON)
    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.status == 'idle'")
    command(page, "notebook:run-all-cells")
    outputs = page.locator(".jp-OutputArea")
    assert page.locator(".jp-MarkdownCell mjx-container").count() > 20
    expect(outputs.locator("mjx-container").first).to_be_attached()
    expect(outputs.locator("img[alt]").first).to_be_attached()
    expect(outputs.get_by_text("Passed").first).to_be_attached()
    expect(outputs.get_by_text("Failed")).to_have_count(0)
    expect(page.locator("mjx-merror")).to_have_count(0)

    cells = nbformat.read(NOTEBOOKS / LESSON, 4).cells
    place = next(i for i, cell in enumerate(cells) if "fn features_of_square" in cell.source)
    self_check = next(i for i in range(place + 1, len(cells)) if cells[i].cell_type == "code")
    verdict = page.locator(".jp-Notebook .jp-Cell").nth(self_check).locator(".jp-OutputArea")
    expect(verdict).to_contain_text("not attempted", ignore_case=True)

    for middle, expected in [("", "√2"), ("2.0_f64.sqrt() * ", "right")]:
        editor = page.locator(".jp-Notebook .jp-Cell").nth(place).locator(".cm-content")
        editor.click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(
            f"fn features_of_square(x: &[f64]) -> Vec<f64> {{ vec![x[0] * x[0], {middle}x[0] * x[1], x[1] * x[1]] }}"
        )
        for _ in range(place, self_check + 1):
            page.keyboard.press("Shift+Enter")
        expect(verdict).to_contain_text(expected, ignore_case=True, timeout=PATIENCE)
    expect(verdict).not_to_contain_text("√2")

    # The blank exercises have unused arguments. Warnings about those must not hide a real error.
    assert "is a closure" in evaluate(page, "let square = |t: f64| t * t;")

    page.evaluate(f"{KERNEL}.statusChanged.connect((_, status) => {{ window.died ||= status == 'autorestarting' }})")
    page.evaluate(f"{KERNEL}.restart()")
    assert "42" in evaluate(page, "6 * 7")
    assert not page.evaluate("window.died")
    page.close()
