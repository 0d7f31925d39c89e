"""A student in the site's lab."""

import nbformat
from playwright.sync_api import expect

from tests import browser
from wordlab import bundled

CURRENT = "jupyterapp.shell.currentWidget"


def address(site, path):
    return f"{site.url}lite/lab/index.html?path={path}"


def worked(name):
    return nbformat.read(bundled.locate("notebooks", name), 4)


def shown(page):
    return page.evaluate(f"{CURRENT}.model.toJSON()")


def set_sources(page, sources):
    page.evaluate(
        f"""sources => {{ for (const [n, source] of sources)
            {CURRENT}.model.cells.get(n).sharedModel.setSource(source) }}""",
        list(sources.items()),
    )


def solve(page, name, count=None):
    """Type in the first `count` answers of the worked edition."""
    cells = enumerate(worked(name).cells)
    answers = [(n, cell.source) for n, cell in cells if "BEGIN SOLUTION" in cell.source]
    set_sources(page, dict(answers[:count]))


def printed(page):
    outputs = [output for cell in shown(page)["cells"] for output in cell.get("outputs", [])]
    return "".join("".join(o.get("text") or o.get("traceback") or "") for o in outputs)


def start(page, *sources):
    """Make these the notebook's cells, and begin to run them."""
    browser.set_cells(page, *sources)
    page.evaluate("void (window.running = jupyterapp.commands.execute('notebook:run-all-cells'))")


def finish(page):
    page.evaluate("void running.finally(() => window.running = null)")
    page.wait_for_function("!running")
    return printed(page)


def run(page, *sources):
    start(page, *sources)
    return finish(page)


def sees(locator, text):
    expect(locator).to_contain_text(text, timeout=browser.PATIENCE)
