"""Finds the English that is left in what an edition shows.

English words are often data: a study may stay in English. What makes them a text is that the
source has them written. So a phrase is reported if it has a word that is only English, and:

- it stands in a paragraph, a comment or a string of the notebook, or in a string of the packages;
- or it is a column's heading or a control's label.

Names in code, the notebook's examples, and what a translator has kept on purpose are not.
"""

import ast
import html
import re
from collections.abc import Iterable, Iterator
from functools import cache

import polib

import wordlab as wl
from wordlab.i18n import LANGUAGE_NAMES
from wordlab_kit.editions.notebooks import Cell, Notebook, text_of
from wordlab_kit.editions.translation import comments, examples, strings, wording

from .catalogues import forms
from .compare import CODE, FORMULA, LINK
from .extract import modules
from .onlooker import SHOWN

Phrase = tuple[str, ...]
_LONGEST = 3  # words: more seldom meet by chance
_CODE_NAME = re.compile(
    r'wordlab \w+|\w+="\w+"|\w*(?:_|\w\.\w|[\\/]\w)[\w.]*|\w+[(=]|\b[a-z]+[A-Z]\w*|<[A-Z]\w*'
)
_UNSEEN = re.compile(r"<(style|code)\b.*?</\1>|</?[a-z]\w*(?: [\w-]+=[^>]*)?/?>", re.S)
_SPOKEN = re.compile(r'(?:title|aria-label|alt)="([^"]*)"')


def english_in(edition: Notebook, language: str, entries: Iterable[polib.POEntry]) -> Iterator[str]:
    """`edition` was made with these `entries`, and has run under the onlooker."""
    written = _in_packages() | _phrases(_written_in(edition))
    kept = list(_kept(entries, language))
    explained = {text.strip('"') for text in kept}
    checked = re.findall(r'wl\.check\("(\w+)"', "\n".join(map(text_of, edition["cells"])))
    names = [*checked, *wl.pot.BOTS, *LANGUAGE_NAMES.values()]
    allowed = _runs([*examples(edition), *names]) | _phrases(kept)
    allowed |= {run for run in _runs(kept) if len(run) > 1}
    for number, cell in enumerate(edition["cells"]):
        texts, labels = _shown(cell)
        for text in texts:
            suspects = _runs([text]) if text in labels else _runs([text]) & written
            found = [run for run in suspects - allowed if _english_words(run, language)]
            if found and text not in explained:
                longest: Phrase = max(sorted(found), key=len)
                yield f"cell {number}: {' '.join(longest)!r} in {text!r:.100}"


def _shown(cell: Cell) -> tuple[list[str], list[str]]:
    """All the texts that a reader sees in a cell, and the labels among them."""
    source = text_of(cell)
    if cell["cell_type"] == "markdown":
        return source.split("\n\n"), []
    texts, labels = [comment.string for comment in comments(source)], []
    texts += _docstrings(ast.parse(source))
    for output in cell["outputs"]:
        data = output.get("data", {})
        texts += data.get(SHOWN, {}).get("texts", [])
        labels += data.get(SHOWN, {}).get("labels", [])
        if page := "".join(data.get("text/html") or data.get("image/svg+xml", "")):
            texts.append(page)
            for head in re.findall(r"<thead>.*?</thead>", page, re.S):
                labels += re.findall(r"<th\b[^>]*>(.*?)</th>", head)
        else:
            texts += "".join(output.get("text") or data.get("text/plain", "")).splitlines()
    return list(dict.fromkeys(texts + labels)), labels


def _written_in(notebook: Notebook) -> Iterator[str]:
    """Even a string that the rule takes for data is a text, if it is printed as it is."""
    for cell in notebook["cells"]:
        source = text_of(cell)
        if cell["cell_type"] == "markdown":
            yield source
        else:
            yield from (comment.string for comment in comments(source))
            yield from map(wording, strings(ast.parse(source)))


@cache
def _in_packages() -> set[Phrase]:
    """One word in small letters is left out: the packages have hundreds, as keys and options."""
    texts = []
    for path in modules():
        tree = ast.parse(path.read_bytes())
        docstrings = set(_docstrings(tree))
        texts += [text for text in map(wording, strings(tree)) if text not in docstrings]
    phrases = _phrases(texts) - {("None",)}  # Python's own word
    return {run for run in phrases if len(run) > 1 or run[0].istitle()}


def _docstrings(tree: ast.AST) -> list[str]:
    values = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    return [wording(value) for value in values if isinstance(value, ast.Constant)]


def _kept(entries: Iterable[polib.POEntry], language: str) -> Iterator[str]:
    """The translations that are mostly not English, or that a translator's comment accounts for."""
    for entry in filter(polib.POEntry.translated, entries):
        for text in forms(entry):
            words = [word for piece in _pieces(text) for word in piece]
            if entry.tcomment or 3 * len(_english_words(words, language)) < len(words):
                yield text.removeprefix('f"')


def _pieces(text: str) -> list[list[str]]:
    """The words of a text, cut at its numbers, fields, tags, formulas, code and names."""
    text = "|".join([_UNSEEN.sub("|", text), *_SPOKEN.findall(text)])
    for pattern in (CODE, FORMULA, LINK, re.compile(r"\{[^{}]*\}"), _CODE_NAME):
        text = pattern.sub("|", text)
    pieces = re.split(r"[|\d]", html.unescape(text))
    return [words for piece in pieces if (words := re.findall(r"[^\W\d_]+", piece))]


def _phrases(texts: Iterable[str]) -> set[Phrase]:
    """Each three words in a row, and each piece that is shorter."""
    pieces = [piece for text in texts for piece in _pieces(text)]
    return {run for piece in pieces for run in _in_a_row(piece, min(len(piece), _LONGEST))}


def _runs(texts: Iterable[str]) -> set[Phrase]:
    """Each one, two or three words in a row."""
    pieces = [piece for text in texts for piece in _pieces(text)]
    sizes = range(1, _LONGEST + 1)
    return {run for piece in pieces for size in sizes for run in _in_a_row(piece, size)}


def _in_a_row(words: list[str], size: int) -> Iterator[Phrase]:
    return zip(*(words[start:] for start in range(size)))


def _english_words(words: Iterable[str], language: str) -> list[str]:
    english, own = wl.Lexicon.load("en"), wl.Lexicon.load(language)
    return [w for w in words if len(w) > 1 and w.isascii() and w in english and w not in own]
