"""An edition's code differs only in its texts, and nothing that it shows is left in English."""

import ast
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import wordlab as wl
from tools.translations import pseudo
from tools.translations.editions import faults_of, other_results
from tools.translations.extract import notebook_texts
from wordlab import i18n
from wordlab_kit.editions import NOTEBOOKS
from wordlab_kit.editions.notebooks import fingerprints, read_notebook, text_of
from wordlab_kit.editions.origins import course_names
from wordlab_kit.editions.students import student_edition
from wordlab_kit.editions.translation import is_examples, is_text, translated_by

LANGUAGES = [code for code in i18n.LANGUAGE_NAMES if code != "en"]


def tagged(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def edition(*cells, translate=pseudo.accented, language="fr"):
    """The cells' sources in an edition, and the texts that its translator is given."""
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    notebook = new_notebook(cells=cells)
    sources = [text_of(cell) for cell in translated_by(translate, notebook, language)["cells"]]
    return sources, [text.english for text in notebook_texts(notebook)]


@pytest.mark.parametrize(
    "literal", ['"Steps"', '"one word"', 'f"{a} steps"', '"A beats B"', '"""Add one."""']
)
def test_a_text_is_offered_and_translated(literal):
    assert edition(literal) == ([pseudo.accented(literal)], [literal])


@pytest.mark.parametrize(
    "code",
    [
        'colours = ["C0", "#0072B2", "#CC79A7", "tab:blue"]',
        'axes.legend(loc="upper left"), axes.imshow(x, cmap="Blues")',
        '" ".join(a), ", ".join(b), " → ", "\\n "',
        're.findall(r"[A-Za-z]+ is", text), rf"Case {n}"',
        'wl.check("UnionFind", UnionFind, hidden=True)',
        'toy = {"en": "cold", "fr": "froid"}[LANGUAGE]',
        'normalize("NFKD", "CHOU"), b"Some bytes", f"{Name} {a or b}"',
        "### BEGIN SOLUTION\nx = 1  # noqa: E501\n# NBVAL_IGNORE_OUTPUT\n### END SOLUTION",
    ],
)
def test_data_is_neither_offered_nor_translated(code):
    assert edition(code, translate=lambda text: text[0] + "changed" + text[1:]) == ([code], [])


def test_examples_are_data_in_every_cell_but_their_comments_are_translated():
    toys = tagged('toys = {"Cold words": "cold cord", "n": f"{1.5:.1f}"}  # two', "examples")
    sources, texts = edition(toys, 'toys["Cold words"], {"Steps": 1}', 'table["Steps"]')
    assert sources == [
        toys.source.replace("# two", "# twö"),
        'toys["Cold words"], {"Stéps": 1}',
        'table["Stéps"]',
    ]
    assert texts == ["# two", '"Steps"', '"Steps"']


def test_an_edition_changes_the_line_of_the_language():
    sources, _texts = edition('LANGUAGE = "en"  # x\nstudy = "en"\nwl.use_language(LANGUAGE)')
    assert sources == ['LANGUAGE = "fr"  # x\nstudy = "en"\nwl.use_language(LANGUAGE)']


def test_strings_and_comments_are_replaced_where_they_stand():
    code = 'x = ["Été", "One", ("two "\n  "lines"), "Up"]  # a note\nprint("# a note")  # a note'
    texts = {'"One"': '"U"\n"n"', '"two "\n  "lines"': '"deux"', "# a note": "# \\1 remarque"}
    assert edition(code, translate=lambda text: texts.get(text, text))[0] == [
        'x = ["Été", "U"\n"n", ("deux"), "Up"]  # \\1 remarque\nprint("# a note")  # \\1 remarque'
    ]


@pytest.mark.parametrize(
    ("code", "spoilt"),
    [
        ('"Steps"', "Pas"),
        ('"Steps"', '"Pas'),
        ('"Steps"', '"Pas", "x"'),
        ('"Steps"', '"Pas") + ("x"'),
        ('"Steps"', '"Pas"  # x\n'),
        ('"Steps"', 'f"{words.pop()}"'),
        ('f"Steps: {len(a)}"', 'f"Pas : {len(b)}"'),
        ('f"Steps: {len(a)}"', '"Pas : {len(a)}"'),
        ("f\"Steps: {a['en']}\"", "f\"Pas : {a['fr']}\""),
        ("# steps", "pas"),
        ("# steps", "# pas\nwords.clear()"),
    ],
)
def test_a_translation_that_would_change_the_code_shows_the_english(code, spoilt):
    assert edition(code, translate=lambda text: spoilt)[0] == [code]


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", "3,554,627| 1,234.50|12%|{n:,}|3554627|a.b,c|'a.b"),
        ("fr", "3\u00a0554\u00a0627| 1\u00a0234,50|12\u00a0%|{n:,}|3554627|a.b,c|'a.b"),
        ("pt", "3.554.627| 1.234,50|12%|{n:,}|3554627|a.b,c|'a.b"),
    ],
)
def test_numbers_keep_their_separators(language, shown):
    code = 'f"{n:,}|{x[0:][0]:9,.2f}|{x[1]:.0%}|{{n:,}}|{n}|{s:.5}|{s!r:.4}"'
    (source,), _texts = edition(code, language=language)
    with i18n.speaking(language):
        assert eval(source, {"wl": wl, "n": 3554627, "x": [1234.5, 0.12], "s": "a.b,c"}) == shown


def skeleton(source):
    """The code with every text blanked, and without wl.local."""

    class Blank(ast.NodeTransformer):
        def visit_Constant(self, node):
            is_said = isinstance(node.value, str) and is_text(node, source, set())
            return ast.Constant("") if is_said else node

        def visit_JoinedStr(self, node):
            fields = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
            return ast.Constant(
                [re.sub(r"^wl.local\((.*)\)$", r"\1", ast.unparse(f)) for f in fields]
            )

    return ast.dump(Blank().visit(ast.parse(source)))


@pytest.mark.parametrize("name", [name for name in course_names() if name[:2] != "06"])
def test_the_notebook_is_fit_to_be_translated(name):
    source = read_notebook(NOTEBOOKS / name)
    french = translated_by(pseudo.accented, source, "fr")
    pairs = zip(source["cells"], french["cells"], strict=True)
    code = [(old, text_of(new)) for old, new in pairs if old["cell_type"] == "code"]
    assert re.search(r'(use_language\(|LANGUAGE = )"fr"', str(code))
    for old, new in code:
        assert skeleton(text_of(old)) == skeleton(
            re.sub('(LANGUAGE = |use_language\\()"fr"', '\\1"en"', new)
        )
        for field in [] if is_examples(old) else ast.walk(ast.parse(new)):
            if isinstance(field, ast.FormattedValue):
                inside = ast.unparse(field.value)
                form = ast.unparse(field.format_spec or ast.Constant(""))
                if field.conversion < 0 and re.search(r",|\.[1-9]|%", form):
                    assert inside.startswith("wl.local("), f"Name {inside} before the f-string."
                _sources, texts = edition(f"({inside})")
                assert not texts, f"Name {texts} before the f-string, or it stays in English."


@pytest.mark.parametrize(
    ("language", "stubs"),
    [
        ("fr", ["# VOTRE CODE ICI", "VOTRE RÉPONSE ICI"]),
        ("pt", ["# SEU CÓDIGO AQUI", "SUA RESPOSTA AQUI"]),
    ],
)
def test_a_stub_is_translated_and_is_still_the_one_that_nbgrader_writes(language, stubs):
    answer = {"metadata": {"nbgrader": {"solution": True}}}
    worked = new_notebook(cells=[new_code_cell("1", **answer), new_markdown_cell("Yes", **answer)])
    handed_out = student_edition(worked, language=language)
    assert [text_of(cell).splitlines()[0] for cell in handed_out["cells"]] == stubs
    worked.cells[0].source = "# YOUR CODE HERE\nraise NotImplementedError()"
    worked.cells[1].source = "YOUR ANSWER HERE"
    assert fingerprints(handed_out) == fingerprints(worked)


def test_an_edition_with_other_results_is_noticed():
    def printing(text, *tags):
        return {"cells": [tagged("", *tags) | {"outputs": [{"text": text}]}]}

    assert not list(other_results(printing("1,923 words"), printing("mots : 1\u00a0923")))
    assert list(other_results(printing("1,923 words"), printing("mots : 0")))
    for tag in ("own-words", "examples"):
        assert not list(other_results(printing("1,923", tag), printing("0", tag)))
        assert list(other_results(printing("1,923", tag), printing("0", tag), same_words=True))


def test_checks_and_panels_follow_the_language(monkeypatch):
    monkeypatch.setattr(i18n, "language", "en")  # so that it is put back
    assert wl.play("ladder").ui == "en"
    wl.use_language("pt")
    panel = wl.play("ladder")
    assert (panel.ui, panel.game.lexicon.language) == ("pt", "pt")
    with pytest.raises(AssertionError, match="ainda não"):
        wl.check("count_edges", lambda words: -1)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", course_names())
def test_the_edition_has_the_same_numbers_and_no_english(name, language):
    """The site's build uses the same runs."""
    assert faults_of(name, language) == []


SETUP = """import os, ipywidgets as w, pandas as pd, wordlab as wl
LANGUAGE = "en"
wl.use_language(LANGUAGE)"""
FIGURE = """def draw(figure, length):
    figure.subplots().set_title({})
    return {}
wl.live(draw, length=w.IntSlider({}))"""
SOUND = [
    FIGURE.format('"Largest island"', '"It is drawn."', 'description="Length"'),
    'print(*list(wl.Lexicon.load("en"))[:300:7], toy, wl.check.__name__)  # a study of English',
    'pd.DataFrame({"Height": toy.split()})',
    'wl.play("pot", seed=1)',
    'wl.check("count_edges", lambda words: exec(r"raise NotImplementedError"))',
]
PLANTED = {
    "Height": FIGURE.format('r"Height"', "None", 'description="Length"'),
    "drawn": FIGURE.format('"Largest island"', '"drawn"', 'description="Length"'),
    "length": FIGURE.format('"Largest island"', "None", ""),
    "wrong": 'print("wrong")',
    "weight": "pd.DataFrame(dict(weight=[1]))",
    "No such file": "w.Button(tooltip=os.strerror(2))",  # a sentence of the packages
}


@pytest.mark.slow  # it starts a kernel
def test_planted_english_is_found_and_english_data_is_not():
    toy = tagged('toy = "the word is not known"', "examples")
    cells = [new_code_cell(SETUP), toy, *map(new_code_cell, [*SOUND, *PLANTED.values()])]
    notebook = new_notebook(cells=[*cells, new_markdown_cell("Which is the longest?")])
    nbformat.validate(notebook)
    faults = [fault for fault in pseudo.faults_of(notebook, "fr") if "its output" not in fault]
    found = {re.match(r"cell (\d+): '(.*?)'", fault).groups() for fault in faults}
    assert found == {(str(cell), word) for cell, word in enumerate(PLANTED, 2 + len(SOUND))}
