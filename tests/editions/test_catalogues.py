"""The catalogues are complete and faithful, and the tool that keeps them so."""

import ast
import gettext
import re
from importlib.resources import files

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.translations import __main__ as tool
from tools.translations import catalogues
from tools.translations.compare import differences
from tools.translations.extract import Text, marked_calls, modules, notebook_texts, texts_of
from wordlab import i18n
from wordlab_kit import editions
from wordlab_kit.cli.lab import _LANGUAGE_PACKS

LANGUAGES = [code for code in i18n.LANGUAGE_NAMES if code != "en"]


def faults(find, language):
    return [
        f"{name}: {why}: {entry.msgid!r:.70}"
        for name in catalogues.chosen([language])
        for entry, why in find(catalogues.read(language, name[3:]), texts_of(name[3:]))
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_is_unfaithful(language):
    assert faults(catalogues.unfaithful, language) == []


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_is_missing_or_stale(language):
    advice = "Run `make translations`, then edit the entries that it lists."
    assert faults(catalogues.stale, language) == [], advice
    wanted = {catalogues.path_of(language, name[3:]) for name in catalogues.chosen([language])}
    assert set((editions.LOCALES / language).rglob("*.po")) <= wanted


@pytest.mark.parametrize(("language", "locale"), _LANGUAGE_PACKS.items())
def test_menus_are_named_as_jupyterlabs_language_pack_shows_them(language, locale):
    folder = files(f"jupyterlab_language_pack_{locale}") / "locale"
    pack = gettext.translation("jupyterlab", folder, [locale])
    named = [
        (f"**{pack.pgettext('menu', menu)} ▸ {pack.gettext(item)}**", entry.msgstr)
        for name in catalogues.chosen([language])
        for entry in catalogues.read(language, name[3:])
        if entry.translated()
        for menu, item in re.findall(r"\*\*(\w+) ▸ (.+?)\*\*", entry.msgid)
    ]
    assert named and [shown for shown, text in named if shown not in text] == []


def test_a_paragraph_names_the_editions_own_stub():
    text = Text("Write under `# YOUR CODE HERE`.", "markdown")
    assert list(differences(text, "Écrivez sous `# YOUR CODE HERE`."))
    assert not list(differences(text, "Écrivez sous `# VOTRE CODE ICI`."))


def test_every_marked_sentence_is_extracted():
    """Even one in an f-string, or among another's facts. One that is put together cannot be."""
    code = """print(f"{_('a')}", _("b {x}", x=_("c")), ngettext("d", "ds", len(N_("e"))))"""
    found = [[node.value for node in texts] for _call, texts in marked_calls(ast.parse(code))]
    assert sorted(found) == [["a"], ["b {x}"], ["c"], ["d", "ds"], ["e"]]
    for path in modules():
        for call, texts in marked_calls(ast.parse(path.read_bytes())):
            built = ast.JoinedStr | ast.BinOp | ast.IfExp
            assert not any(isinstance(text, built) for text in texts), f"{path}:{call.lineno}"


@pytest.mark.parametrize(
    ("kind", "source", "right", "wrong"),
    [
        ("markdown", "1,923 words, 7.6 each", "1\u00a0923 mots, 7,6", "1\u00a0932 mots, 7,6"),
        ("markdown", "Call `run`", "Appelez `run`", "Appelez `courir`"),
        ("markdown", r"$n^k \text{so}$", r"$n^k \text{donc}$", r"$k^n \text{donc}$"),
        ("markdown", "[Play](play.ipynb)", "[Jouer](play.ipynb)", "[Jouer](jouer.ipynb)"),
        ("format", "{word!r} twice", "deux fois « {word} »", "deux fois {mot}"),
        ("format", "{word!r} twice", "deux fois {word!r}", "deux fois « {word!r} »"),
        ("format", "{label} is low", "{label} est bas", "«\u00a0{label}\u00a0» est bas"),
        ("format", "{count:,} tries", "{count:,} essais", "{count} essais"),
        ("code", 'f"{len(a)} steps"', 'f"pas : {len(a)}"', 'f"{len(b)} pas"'),
        ("code", 'f"{count:,} tries"', 'f"{count:,} essais"', 'f"{count} essais"'),
        ("code", '"Steps"', '"Pas"', "Pas"),
        ("code", "# steps", "# pas", "# pas\nx"),
    ],
)
def test_an_unfaithful_translation_is_noticed(kind, source, right, wrong):
    assert not list(differences(Text(source, kind), right))
    assert list(differences(Text(source, kind), wrong))


def test_a_paragraph_beside_the_editions_own_words_may_name_other_words():
    said, own = "Give `cold` to `climb`.", {"tags": ["own-words"]}
    cells = [new_markdown_cell(said), new_code_cell("climb()", metadata=own), new_code_cell("1")]
    beside, far = notebook_texts(new_notebook(cells=[*cells, new_markdown_cell(said)]))
    assert not list(differences(beside, "Donnez `côte` à `climb`."))
    assert list(differences(beside, "Donnez `côte` à `grimper`."))
    assert list(differences(far, "Donnez `côte` à `climb`."))


def test_an_own_example_may_change_the_words_and_numbers_but_not_the_code():
    text = Text('`split("atea")` is `["a", "tea"]`, for 14.', "markdown")
    french = '`split("desucre")` vaut `["de", "sucre"]`, pour 15.'
    assert list(differences(text, french))
    assert not list(differences(text, french, own_example=True))
    assert list(differences(text, french.replace("split", "couper"), own_example=True))


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Two catalogues. Gives a function that sets their English, and returns the tool's lines."""
    monkeypatch.setattr(editions, "LOCALES", tmp_path)
    monkeypatch.setattr(catalogues, "domains", lambda: ["one", "two"])

    def listed(capsys, **texts):
        monkeypatch.setattr(tool, "texts_of", texts.get)
        with pytest.raises(SystemExit) as stop:
            tool.main([f"fr/{domain}" for domain in texts])
        lines = capsys.readouterr().out.splitlines()
        assert bool(lines) == bool(stop.value.code)
        return [line.split(": ")[1] for line in lines]

    return listed


def fill(domain, *translations):
    catalogue = catalogues.read("fr", domain)
    for entry, translation in zip(catalogue, translations, strict=True):
        entry.msgstr, entry.flags = translation, []
    catalogue.save(str(catalogues.path_of("fr", domain)))


def test_an_edited_paragraph_is_offered_its_old_translation_wherever_it_moves(course, capsys):
    before = "A ladder changes one letter at a time, and each step must be a word. " * 6
    after = before.replace("step", "rung").replace("must", "has to")
    assert course(capsys, one=[Text(before, "markdown")]) == ["missing"]
    fill("one", "Une échelle.")
    assert course(capsys, one=[Text(before, "markdown")]) == []

    new = [Text(after, "markdown"), Text("Quite another thing.", "markdown")]
    assert course(capsys, one=[], two=new) == course(capsys, two=new) == ["fuzzy", "missing"]
    entry = catalogues.read("fr", "two")[0]
    assert (entry.previous_msgid, entry.msgstr) == (before, "Une échelle.")
    assert i18n.catalogue(catalogues.path_of("fr", "two")).gettext(after) == after
    fill("two", "Une échelle.", "Autre chose.")
    assert course(capsys, two=new) == []


def test_a_message_that_gains_a_plural_keeps_its_translation(course, capsys):
    course(capsys, one=[Text("{n} words", "format")])
    fill("one", "{n} mots")
    assert course(capsys, one=[Text("{n} word", "format", "{n} words")]) == ["fuzzy"]
    assert catalogues.forms(catalogues.read("fr", "one")[0]) == ["{n} mots", "{n} mots"]


def test_two_labels_cannot_become_one_key(course, capsys):
    labels = [Text('"Seen"', "code"), Text('"Visited"', "code")]
    course(capsys, one=labels)
    fill("one", '"Vus"', '"Vus"')
    assert course(capsys, one=labels) == ['it must differ from the translation of "Seen"']


def test_a_broken_catalogue_is_named_and_is_not_rewritten(course):
    path = catalogues.path_of("fr", "one")
    path.parent.mkdir()
    path.write_text(broken := 'msgid "a"\nmsgstr "le "mot" b"\n')
    with pytest.raises(SystemExit, match=r"fr/one is broken.*line 2"):
        tool.main(["fr/one"])
    assert path.read_text() == broken
