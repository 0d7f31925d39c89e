"""Today's package keeps what each recorded release promised."""

import doctest
import gzip
import json
from operator import attrgetter
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import wordlab as wl

from . import record

RELEASES = {
    path.name.split(".")[0]: json.loads(gzip.decompress(path.read_bytes()))
    for path in sorted(Path(__file__).parent.glob("*.json.gz"))
}


def each(part):
    """Run a test on each entry of one part of each record."""
    cases = [
        pytest.param(key, value, id=f"{name}-{key}")
        for name, release in RELEASES.items()
        for key, value in release[part].items()
    ]
    assert cases
    return pytest.mark.parametrize(("name", "released"), cases)


def broken_calls(old, new):
    """Why some call that suited the `old` parameters would fail, or mean something else, now."""
    today = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if name not in today:
            yield f"{name} is gone"
            continue
        new_place, new_kind, new_default = today.pop(name)
        if kind != "KEYWORD_ONLY" and (new_place, new_kind) != (place, kind):
            yield f"{name} has moved"
        # `ui` now defaults to the language of `use_language`, which starts as English.
        same_meaning = (name, default, new_default) == ("ui", "'en'", "None")
        if default is not None and new_default != default and not same_meaning:
            yield f"{name} has another default"
    for name, (_, kind, default) in today.items():
        if default is None and not kind.startswith("VAR"):
            yield f"{name} is new and required"


def test_broken_calls_are_noticed():
    a, b = ["a", "POSITIONAL_OR_KEYWORD", None], ["b", "POSITIONAL_OR_KEYWORD", "1"]
    assert not list(broken_calls([a], [a, b]))
    for new in ([a], [b, a], [a, ["b", "KEYWORD_ONLY", "1"]], [a, [*b[:2], "2"]]):
        assert list(broken_calls([a, b], new))
    assert list(broken_calls([], [a]))


@each("api")
def test_names_and_arguments(name, released):
    owner = record.samples()[name]
    assert released and [member for member in released if not hasattr(owner, member)] == []
    for member, old in released.items():
        if old is not None:
            new = record.parameters(getattr(owner, member))
            assert list(broken_calls(old, new)) == [], member


@each("bots")
def test_the_bots_names(name, released):
    assert list(attrgetter(name)(wl))[: len(released)] == released


@each("tables")
def test_a_tournaments_columns(name, released):
    assert set(released) <= set(record.tables()[name])


@each("examples")
def test_the_examples_of_the_docs(name, released, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(released, {}, name, name, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted and not result.failed


@each("data")
def test_the_study_data(name, released):
    assert record.checksum(name) == released


def test_a_seed_gives_the_same_game():
    today = record.seeded_games()
    for release in RELEASES.values():
        assert {name: today[name] for name in release["games"]} == release["games"]


@pytest.mark.slow
@each("notebooks")
def test_a_copied_notebook_still_runs(name, released, tmp_path):
    """Its asserts hold, and its solutions pass today's checks."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, released)))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    for cell in notebook.cells:
        if cell.source.startswith("wl.check("):
            assert "correct on all" in "".join(output.text for output in cell.outputs)
