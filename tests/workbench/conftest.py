"""A workbench of the test's own on loopback, and headless Chromium to use it with."""

import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

PATIENCE_MS = 60_000  # only a failure waits this long
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
    assert path, "these tests need chromium on PATH"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def serve(tmp_path):
    """Starts `outplay-sim workbench` and gives its address. It must stop cleanly on Ctrl-C."""
    servers = []

    def start(*arguments):
        command = ["-m", "outplay_sim", "workbench", "--no-browser", "--port", "0", *arguments]
        server = subprocess.Popen(
            [sys.executable, *command],
            stderr=subprocess.PIPE,
            text=True,
            cwd=tmp_path,
            # A shell's background job would pass on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        servers.append(server)
        said = ""
        for line in server.stderr:
            if line.startswith("The workbench is at"):
                return line.split()[-1]
            said += line
        pytest.fail(f"the workbench did not start: {said}")

    yield start
    for server in servers:
        server.send_signal(signal.SIGINT)
        try:
            assert "Traceback" not in (log := server.communicate(timeout=60)[1]), log
        finally:
            server.kill()


@pytest.fixture
def visit(browser, serve, tmp_path):
    """Opens a new workbench. Whatever the test does, the page may ask nothing of another host."""
    context = browser.new_context(viewport={"width": 1366, "height": 1000})
    context.set_default_timeout(PATIENCE_MS)
    foreign = []

    def refuse(route):
        foreign.append(route.request.url)
        route.abort()

    context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", refuse)

    def start(*arguments):
        page = context.new_page()
        page.goto(serve(*arguments))
        return User(page, tmp_path)

    yield start
    context.close()
    assert not foreign


class User:
    """What a person does on the page. Each step waits until it can be done."""

    def __init__(self, page, folder):
        from playwright.sync_api import expect

        self.page, self.folder, self.expect = page, folder, expect

    def sees(self, text, where="body"):
        self.expect(self.page.locator(where)).to_contain_text(text)

    def clicks(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()

    def fills(self, label, number):
        box = self.page.get_by_role("spinbutton", name=label)
        box.fill(number)
        box.press("Enter")

    def uploads(self, path):
        self.clicks("Open")
        self.page.locator("input[type=file]").set_input_files(path)

    def downloads(self, name):
        with self.page.expect_download() as download:
            self.clicks(name)
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    @property
    def grid(self):
        return self.page.locator("[data-testid=stDataFrame]:visible").first

    def cell(self, row, heading):
        """A grid is a canvas; this is the cell in its twin for screen readers."""
        return self.grid.get_by_test_id(f"glide-cell-{self._column(heading)}-{row}")

    def opens(self, row, heading):
        """Clicks the row's number, walks to the cell, and opens its editor."""
        editor = self.page.locator("#portal").locator("input, textarea")
        for _ in range(20):  # the canvas misses what comes while it is being drawn
            self.grid.click(position={"x": 15, "y": 49 + 28 * row}, delay=50)
            for _ in range(self._column(heading)):
                self.page.keyboard.press("ArrowRight", delay=50)
            with suppress(AssertionError):
                cell = self.expect(self.cell(row, heading))
                cell.to_have_attribute("aria-selected", "true", timeout=2000)
                self.page.keyboard.press("Enter")
                self.expect(editor).to_be_focused(timeout=5000)
                return editor
            self.page.keyboard.press("Escape")
        pytest.fail(f"cannot open {heading} in row {row}")

    def types(self, row, heading, text):
        editor = self.opens(row, heading)
        editor.fill(text)
        editor.press("Enter")

    def _column(self, heading):
        header = self.grid.locator("th").get_by_text(heading, exact=True)
        return int(header.get_attribute("aria-colindex")) - 1
