"""The catalogues are complete and faithful, and an edition's code differs only in its texts."""

import ast
import re
from functools import cache

import pytest

import wordlab as wl
from tools.translations import catalogues
from tools.translations.compare import differences
from tools.translations.editions import other_results
from tools.translations.extract import Text, domains
from wordlab import bundled, i18n
from wordlab_kit import editions
from wordlab_kit.editions.notebooks import read_notebook
from wordlab_kit.editions.translation import translated, translated_code

LANGUAGES = [code for code in i18n.LANGUAGE_NAMES if code != "en"]
FOLDER = bundled.locate("notebooks")
english = cache(domains)


def faults(find, language):
    return [
        f"{domain}: {fault}"
        for domain, texts in english().items()
        for fault in find(catalogues.read(language, domain), texts)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_is_unfaithful(language):
    assert faults(catalogues.unfaithful, language) == []


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_is_missing_or_stale(language):
    advice = "Run `make translations`, then edit the entries that it lists."
    assert faults(catalogues.stale, language) == [], advice
    wanted = {catalogues.path_of(language, domain) for domain in english()}
    assert set((editions.LOCALES / language).rglob("*.po")) <= wanted


def skeleton(source):
    """The code with every text blanked."""

    class Blank(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.Constant("") if isinstance(node.value, str) else node

        def visit_JoinedStr(self, node):
            fields = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
            return ast.Constant(str(sorted(ast.dump(self.visit(field)) for field in fields)))

    return ast.dump(Blank().visit(ast.parse("".join(source))))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_code_is_the_same_but_for_its_texts(language):
    for name in [domain for domain in english() if (FOLDER / f"{domain}.ipynb").exists()]:
        source = read_notebook(FOLDER / f"{name}.ipynb")
        edition = translated(source, name, language)
        assert re.search(rf'(use_language\(|LANGUAGE = )"{language}"', str(edition)), name
        for old, new in zip(source["cells"], edition["cells"], strict=True):
            assert old["metadata"] == new["metadata"]
            if old["cell_type"] == "code":
                assert skeleton(old["source"]) == skeleton(new["source"]), name


def test_strings_and_comments_are_replaced_where_they_stand():
    code = 'x = ["été", "one", ("two "\n  "lines")]  # a note\nprint(f"{x} one", "# a note")'
    texts = {'"one"': '"un"', '"two "\n  "lines"': '"deux"', "# a note": "# \\1 remarque"}
    assert translated_code(code, lambda text: texts.get(text, text)) == (
        'x = ["été", "un", ("deux")]  # \\1 remarque\nprint(f"{x} one", "# a note")'
    )


@pytest.mark.parametrize(
    ("kind", "source", "right", "wrong"),
    [
        ("markdown", "1,923 words, 7.6 each", "1\u00a0923 mots, 7,6", "1\u00a0932 mots, 7,6"),
        ("markdown", "Call `run`", "Appelez `run`", "Appelez `courir`"),
        ("markdown", r"$n^k \text{so}$", r"$n^k \text{donc}$", r"$k^n \text{donc}$"),
        ("markdown", "[Play](play.ipynb)", "[Jouer](play.ipynb)", "[Jouer](jouer.ipynb)"),
        ("format", "{word!r} twice", "deux fois « {word} »", "deux fois {mot}"),
        ("code", 'f"{len(a)} steps"', 'f"pas : {len(a)}"', 'f"{len(b)} pas"'),
        ("code", '"steps"', '"pas"', "pas"),
        ("code", '"steps"', '"l’un"', '"pas'),
        ("code", "# steps", "# pas", "# pas\nx"),
    ],
)
def test_an_unfaithful_translation_is_noticed(kind, source, right, wrong):
    assert not list(differences(Text(source, kind), right))
    assert list(differences(Text(source, kind), wrong))


def test_an_edited_paragraph_is_listed_and_shows_the_english(tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "LOCALES", tmp_path)
    before, after = [Text("A long ladder.", "markdown")], [Text("A longer ladder.", "markdown")]
    catalogues.update("fr", "x", before)
    catalogue = catalogues.read("fr", "x")
    assert [fault[:7] for fault in catalogues.stale(catalogue, before)] == ["missing"]
    catalogue["A long ladder."].string = "Une longue échelle."
    catalogues.write("fr", "x", catalogue)
    assert [fault[:5] for fault in catalogues.stale(catalogue, after)] == ["missi", "stale"]
    catalogues.update("fr", "x", after)
    catalogue = catalogues.read("fr", "x")
    assert catalogue["A longer ladder."].string == "Une longue échelle."
    assert [fault[:5] for fault in catalogues.stale(catalogue, after)] == ["stale"]
    assert i18n.catalogue(tmp_path / "fr" / "x.po").gettext(after[0].english) == after[0].english


def test_an_edition_with_other_results_is_noticed():
    def printing(text):
        return {"cells": [{"metadata": {}, "source": [], "outputs": [{"text": text}]}]}

    assert not list(other_results(printing("1,923 words"), printing("mots : 1923")))
    assert list(other_results(printing("1,923 words"), printing("mots : 0")))


def test_checks_and_panels_follow_the_language(monkeypatch):
    monkeypatch.setattr(i18n, "language", "en")  # so that it is put back
    assert wl.play("ladder").ui == "en"
    wl.use_language("pt")
    panel = wl.play("ladder")
    assert (panel.ui, panel.game.lexicon.language) == ("pt", "pt")
    with pytest.raises(AssertionError, match="ainda não"):
        wl.check("count_edges", lambda words: -1)
