"""The built site in a real Chromium, under a sub-path. No request leaves this machine."""

import json
import os
import re
from pathlib import Path

import pytest

from tests import browser

from .serving import LOCK, hosting

SITE = Path(os.environ.get("WORDLAB_SITE") or Path(__file__).parents[2] / "site")


@pytest.fixture(scope="module")
def host():
    if not SITE.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `make site` first")
    with hosting(SITE) as host:
        yield host


@pytest.fixture(scope="module")
def distribution(tmp_path_factory):
    """In the place of Pyodide's. It is empty, as if blocked, until a test gives it files."""
    with hosting(tmp_path_factory.mktemp("distribution")) as host:
        yield host


@pytest.fixture
def site(host, distribution):
    host.reset()
    distribution.reset()
    lock = host.json(LOCK)
    for package in lock["packages"].values():
        package["file_name"] = re.sub("^https?://.*/", distribution.url, package["file_name"])
    host.instead[LOCK] = json.dumps(lock).encode()
    return host


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as launched:
        yield launched


@pytest.fixture
def window(chromium, site):
    """Opens a first-time visitor's window."""
    pages, outside = [], []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def open_window(**options):
        pages.append(browser.new_page(chromium, **options))
        pages[-1].context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        pages[-1].on("dialog", lambda dialog: dialog.accept())
        return pages[-1]

    yield open_window
    for page in pages:
        page.context.close()
    assert outside == []


@pytest.fixture
def page(window):
    return window()


@pytest.fixture
def phone(window):
    return window(**browser.PHONE | {"viewport": {"width": 390, "height": 740}})
