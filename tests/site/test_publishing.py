import pytest

from tests.stored import contents
from tools.site.publishing import publish


def filled(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_a_build_replaces_the_last_one_and_no_other_file(tmp_path):
    out = tmp_path / "out"
    publish(filled(tmp_path / "a", {"index.html": "first", "en/gone.html": "first"}), out)
    filled(out, {"CNAME": "mine", ".git/HEAD": "mine", "en/notes.html": "mine"})
    publish(filled(tmp_path / "b", {"index.html": "second"}), out)
    before = contents(out)
    assert sorted(before.values()) == [b"index.html", b"mine", b"mine", b"mine", b"second"]
    with pytest.raises(SystemExit, match="notes.html"):
        publish(filled(tmp_path / "c", {"en/notes.html": "third"}), out)
    assert contents(out) == before
