"""Driving JupyterLab in a real Chromium. Shared by the tests and by tools/pictures.py."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 120_000  # ms; it only matters on a busy machine
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def find_chromium():
    names = [os.environ.get("WORDLAB_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE / 4)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


def new_page(browser, **options):
    page = browser.new_page(**{"viewport": {"width": 1280, "height": 720}, **options})
    page.set_default_timeout(PATIENCE)
    return page


@contextmanager
def server(arguments, scratch, python=sys.executable):
    """Run `python -m ARGUMENTS --port=N` on loopback with settings of its own; yield its URL."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | {name: str(Path(scratch) / name) for name in folders}
    url, log = f"http://127.0.0.1:{port}", Path(scratch) / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [python, "-m", *arguments, f"--port={port}", "--no-browser"],
            env=environment,
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        for _ in range(PATIENCE // 200):
            assert process.poll() is None, log.read_text()
            try:
                urllib.request.urlopen(f"{url}/api", timeout=5).close()
                break
            except urllib.error.HTTPError:
                break
            except OSError:
                time.sleep(0.2)
        yield url
    finally:
        process.terminate()
        process.wait(60)


@contextmanager
def jupyterlab(folder, scratch, python=sys.executable):
    """Run `wordlab lab FOLDER`; yield a function that gives the address of a notebook."""
    token = secrets.token_hex(8)
    settings = Path(scratch, "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension")
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    arguments = [
        *("wordlab", "lab", str(folder), "--ip=127.0.0.1", f"--IdentityProvider.token={token}"),
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with server(arguments, scratch, python) as url:
        yield lambda name: f"{url}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={token}"


def command(page, name, **arguments):
    page.evaluate(
        "([name, arguments_]) => void window.jupyterapp.commands.execute(name, arguments_)",
        [name, arguments],
    )


def open_notebook(page, address):
    page.goto(address)
    page.wait_for_function(
        """() => { const panel = window.jupyterapp?.shell.currentWidget;
            const kernel = panel?.sessionContext?.session?.kernel;
            return panel?.context?.isReady && panel.sessionContext.isReady
                && kernel?.connectionStatus == "connected" && kernel.status == "idle" }"""
    )
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def run_notebook(page, address):
    """Open a notebook and run all its cells to their end."""
    open_notebook(page, address)
    run_all(page)


def run_all(page):
    errors = page.evaluate(
        """async patience => {
            const late = new Promise((_, fail) => setTimeout(fail, patience, "still running"));
            const run = window.jupyterapp.commands.execute("notebook:run-all-cells");
            await Promise.race([run, late]);
            return window.jupyterapp.shell.currentWidget.model.toJSON().cells
                .flatMap(cell => cell.outputs ?? []).filter(output => output.ename) }""",
        PATIENCE,
    )
    assert not errors, errors


def set_cells(page, *sources):
    """Make the open notebook hold just these code cells, with the first one selected."""
    page.evaluate(
        """sources => { const notebook = window.jupyterapp.shell.currentWidget.content;
            const cells = notebook.model.sharedModel, old = cells.cells.length;
            cells.insertCells(0, sources.map(source => ({cell_type: "code", source})));
            cells.deleteCellRange(sources.length, sources.length + old);
            notebook.activeCellIndex = 0 }""",
        sources,
    )


def set_theme(page, theme):
    command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


class Player:
    """Someone at one panel, who knows only what it shows."""

    def __init__(self, page, name, nth=0):
        self.page = page
        self.panel = page.locator(f".wl-panel.wl-{name}").nth(nth)
        self.box = self.panel.locator(".wl-entry input")
        self.message = self.panel.locator(".wl-message")
        self.panel.wait_for(state="attached")
        self.panel.evaluate("panel => panel.scrollIntoView({block: 'center'})")
        self.panel.locator(".wl-message [role=status]").wait_for()

    def text(self, selector):
        return self.panel.locator(selector).first.text_content()

    def texts(self, selector):
        return self.panel.locator(selector).all_text_contents()

    @contextmanager
    def changing(self):
        """Wait until what is done inside has changed the board or the message."""
        shown = (
            "p => [...p.querySelectorAll('.wl-board, .wl-message')].map(e => e.innerHTML).join()"
        )
        before = self.panel.evaluate(shown)
        yield
        self.page.wait_for_function(
            f"([p, before]) => ({shown})(p) !== before", arg=[self.panel.element_handle(), before]
        )
        self.page.wait_for_timeout(60)  # the rest of the same update

    def pause(self):
        """Wait until an empty entry no longer counts as a slip of the finger."""
        self.page.wait_for_timeout(420)

    def enter(self, text=""):
        with self.changing():
            self.box.fill("")
            if not text:
                self.pause()
            self.page.keyboard.type(text + "\n")

    def button(self, label):
        return self.panel.get_by_role("button", name=label, exact=True)

    def click(self, label):
        if self.text(".wl-entry button") == label and not self.box.input_value():
            self.pause()
        with self.changing():
            self.button(label).click()

    def hint(self):
        self.click("Hint")
        return next(iter(self.texts(".wl-message .wl-note b")), "")

    def follow_hint(self):
        """Play what the hint suggests, or else end the turn."""
        if words := self.hint():
            self.enter(words)
        else:
            self.click("End turn")

    def assert_fits(self):
        """The whole panel is in view at once, in JupyterLab."""
        room = self.page.locator(".jp-WindowedPanel-outer").first.bounding_box()
        size = self.panel.bounding_box()
        assert size["height"] <= room["height"] and size["width"] <= room["width"], (size, room)
        assert self.panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")

    def cut_off(self, selector):
        """The texts of the elements that overflow the panel, or that some box round them clips."""
        assert self.texts(selector), selector
        return self.panel.locator(selector).evaluate_all(
            """elements => elements.filter(element => {
                const inner = element.getBoundingClientRect();
                for (let box = element.parentElement; ; box = box.parentElement) {
                    const outer = box.getBoundingClientRect(), last = box.matches(".wl-panel");
                    const out = Math.max(outer.left - inner.left, inner.right - outer.right,
                        outer.top - inner.top, inner.bottom - outer.bottom) > 1;
                    if (out && (last || getComputedStyle(box).overflow != "visible")) return true;
                    if (last) return false;
                }
            }).map(element => element.textContent)"""
        )
