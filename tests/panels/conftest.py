"""One Chromium and one JupyterLab for all the tests that need them."""

import os

import pytest

from tests import browser


@pytest.fixture(scope="package")
def chromium():
    if browser.find_chromium() is None:
        reason = "no Chromium on PATH: install it, or name a browser in WORDLAB_BROWSER"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with browser.chromium() as running:
        yield running


@pytest.fixture(scope="package")
def course(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="package")
def address(chromium, course, tmp_path_factory):
    with browser.jupyterlab(course, tmp_path_factory.mktemp("lab")) as address:
        yield address
