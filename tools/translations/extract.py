"""Finds the English texts: in the notebooks, in the package, and in the site's pages."""

import ast
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import extract_from_dir

from wordlab_kit.editions.notebooks import read_notebook
from wordlab_kit.editions.translation import PARAGRAPH, comments, strings

ROOT = Path(__file__).resolve().parent.parent.parent
_SHOWS = re.compile(
    r"print|title|label|text$|legend|annotate|ticks|DataFrame|Series|rename|Error|Exit"
)
_SHOWN_OPTIONS = re.compile(r"title|label|^columns$|^index$|^names?$")
_PASSES_ON = (
    ast.List,
    ast.Tuple,
    ast.BinOp,
    ast.IfExp,
    ast.Starred,
    ast.ListComp,
    ast.GeneratorExp,
)


class Text(NamedTuple):
    english: str
    kind: str  # "markdown", "code" (a Python literal or comment), or "format" (for str.format)
    plural: str | None = None
    note: str = ""  # for the translator


def domains() -> dict[str, list[Text]]:
    """The texts of each catalogue, in order, each once."""
    site = tomllib.loads((ROOT / "tools" / "site" / "texts.toml").read_text("utf-8"))
    found = {
        "messages": list(_marked_texts()),
        "site": [Text(text, "format") for text in site.values()],
    }
    for path in sorted((ROOT / "notebooks").glob("**/*.ipynb")):
        name = path.relative_to(ROOT / "notebooks").with_suffix("").as_posix()
        if ".ipynb_checkpoints" not in name:
            found[name] = list(_notebook_texts(path))
    return {name: _distinct(texts) for name, texts in found.items()}


def _distinct(texts: list[Text]) -> list[Text]:
    first: dict[str, Text] = {}
    for text in texts:
        first.setdefault(text.english, text)
    return list(first.values())


def _marked_texts() -> Iterator[Text]:
    """The calls of `_`, `N_` and `ngettext` in the two packages."""
    for package in ("wordlab", "wordlab_kit"):
        for file, _line, message, *_rest in extract_from_dir(ROOT / package):
            english, plural = message if isinstance(message, tuple) else (message, None)
            yield Text(english, "format", plural, note=f"{package}/{Path(file).as_posix()}")


def _notebook_texts(path: Path) -> Iterator[Text]:
    for cell in read_notebook(path)["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            for paragraph in PARAGRAPH.findall(source):
                prose = re.sub(r"<.*?>|\$\$.*?\$\$", "", paragraph, flags=re.S)
                if re.search("[a-zA-Z]{2}", prose) or r"\text{" in paragraph:
                    yield Text(paragraph.rstrip(), "markdown")
            continue
        tree = ast.parse(source)
        parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        for node in strings(tree):
            if _may_be_text(node, parents):
                literal = ast.get_source_segment(source, node) or ""
                line = source.splitlines()[node.lineno - 1].strip()
                yield Text(literal, "code", note="" if literal.startswith(line) else line)
        for comment in comments(source):
            if not re.match("###|# noqa", comment):
                yield Text(comment, "code")


def _may_be_text(node: ast.expr, parents: dict[ast.AST, ast.AST]) -> bool:
    """Is this string for people to read, rather than a word to play with or an option's value?

    It errs towards yes. A catalogue keeps a string that must not change by repeating it.
    """
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    text = "".join(str(part.value) for part in parts if isinstance(part, ast.Constant))
    if not re.search("[a-zA-Z]{2}", text):
        return False
    user = parents[node]
    if isinstance(user, ast.IfExp):  # one of two things to say
        return True
    if isinstance(user, ast.Dict) and node in user.keys:  # a heading, unless it is a word's data
        is_data = all(isinstance(value, ast.Tuple | ast.List) for value in user.values)
        return not (is_data and text.isalpha() and text.islower())
    while isinstance(user, _PASSES_ON):
        user = parents[user]
    looks_like_text = " " in text or not text.islower()
    if isinstance(user, ast.keyword):
        return bool(_SHOWN_OPTIONS.search(user.arg or ""))
    if isinstance(user, ast.Call):
        name = ast.unparse(user.func)
        if _SHOWS.search(name.rpartition(".")[2]):
            return True
        return looks_like_text and ("." not in name or isinstance(node, ast.JoinedStr))
    if isinstance(user, ast.Attribute):  # "{} wins".format(...), but not "cold cord".split()
        return user.attr == "format"
    return looks_like_text and not isinstance(user, ast.Compare)
