"""Fetching data as a browser does, with a stand-in for the page's JavaScript."""

import sys
from types import SimpleNamespace

import pytest

import wordlab as wl
from tools.site.downloads import sha256
from wordlab.remote import NotDownloaded, fetch_if_listed


@pytest.mark.parametrize("wrong", [b"", b"wor", b"<h1>Blocked</h1>"])
def test_only_the_whole_file_is_kept_and_a_failure_can_be_tried_again(tmp_path, monkeypatch, wrong):
    replies = [b"words", wrong]
    page = SimpleNamespace(download=lambda address, size: SimpleNamespace(to_bytes=replies.pop))
    monkeypatch.setitem(sys.modules, "wordlab_site", page)
    (tmp_path / "words.txt.remote").write_text(f"data/words.txt {sha256(b'words')} 5")
    with pytest.raises(NotDownloaded, match="words.txt could not be downloaded"):
        fetch_if_listed(tmp_path / "words.txt")
    for _ in range(2):
        fetch_if_listed(tmp_path / "words.txt")
    assert (tmp_path / "words.txt").read_bytes() == b"words"


def test_the_page_shows_no_game_under_the_tab_of_one_that_did_not_come(monkeypatch):
    def fail(*arguments, **options):
        raise NotDownloaded("No vectors came.")

    page = wl.play(seed=1, ui="en")
    with monkeypatch.context() as patch:
        patch.setattr(wl.Vectors, "load", fail)
        page.tabs.value = "clues"
    (retry,) = page.children[-1].children
    assert "No vectors came." in page.board.value
    retry.click()
    assert page.children[-1].children == (page.panels["clues", "en"],)
    page.close()
