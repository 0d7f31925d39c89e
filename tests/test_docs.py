"""The examples in the docs run, their links lead somewhere, and the API page is complete."""

import doctest
import re
from pathlib import Path

import pytest

import wordlab as wl

ROOT = Path(__file__).resolve().parent.parent
PAGES = [
    *sorted(ROOT.glob("README*.md")),
    ROOT / "CHANGELOG.md",
    ROOT / "data" / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
]


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in text(page)], ids=lambda p: p.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.sub("^```.*", "", text(page), flags=re.M)
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_api_page_has_every_public_name():
    words = set(re.findall(r"\w+", text("docs/api.md")))
    assert {*wl.__all__, *wl.pot.__all__, *wl.clues.__all__} <= words
