"""The book: each notebook's text, figures and results, with the student edition's code."""

import base64
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from wordlab import bundled
from wordlab_kit.editions.notebooks import Notebook, notebook_bytes, read_notebook
from wordlab_kit.editions.students import student_edition

from .archives import place
from .downloads import npm_package
from .search import write_index
from .stills import is_panel, sentence_of

MATHJAX = "3.2.2"
HERE = Path(__file__).parent
PROJECT_ORDER = ["ladder", "spelling", "rack", "clues", "pot"]
# Under a panel, a notebook folds away a picture of some game. The book shows the panel itself.
_FOLDED_PICTURE = re.compile(r"<details>(?:(?!</details>).)*pictures/.*?</details>", re.S)
Stills = dict[str, list[str]]  # the HTML of each cell's panels


def pages_of(worked: Path) -> list[str]:
    """The chapters and then the projects. The games have a page of their own."""
    chapters = [path.stem for path in sorted(worked.glob("*.ipynb")) if path.stem != "play"]
    projects = [path.stem for path in sorted(worked.glob("projects/*.ipynb"))]
    projects.sort(key=lambda name: [*PROJECT_ORDER, name].index(name))
    return [*chapters, *(f"projects/{name}" for name in projects)]


@dataclass
class Book:
    worked: Path  # the notebooks, with their outputs
    language: str
    names: dict[str, str]  # the languages to switch to
    texts: dict[str, str]
    work: Path

    def build(self, stills: dict[str, Stills], out: Path, cache: Path) -> None:
        source, pages = self.work / "source", pages_of(self.worked)
        shutil.copytree(self.worked / "pictures", source / "pictures")
        (source / "projects").mkdir()
        for page in pages:
            notebook = self._for_reading(page, stills[page])
            (source / f"{page}.ipynb").write_bytes(notebook_bytes(notebook))
        (source / "index.md").write_text(self._front_page(pages), "utf-8")
        (source / "sources.md").write_text(_sources_page(), "utf-8")
        self._sphinx(source, npm_package("mathjax", MATHJAX, cache) / "es5" / "tex-svg-full.js")
        write_index(self.work / "html", pages)
        shutil.copytree(self.work / "html", out, ignore=shutil.ignore_patterns("_sources"))

    def _sphinx(self, source: Path, mathjax: Path) -> None:
        static = [mathjax, HERE / "book" / "book.css", HERE / "book" / "search.js"]
        settings = {
            "project": "wordlab",
            "language": {"pt": "pt_BR"}.get(self.language, self.language),
            "extensions": ["myst_nb"],
            "nb_execution_mode": "off",
            "nb_code_prompt_show": self.texts["unfold"],
            "nb_code_prompt_hide": self.texts["fold"],
            "myst_enable_extensions": ["dollarmath"],
            "myst_heading_anchors": 3,
            "mathjax_path": mathjax.name,
            "templates_path": [str(HERE / "book")],
            "html_theme": "sphinx_book_theme",
            "html_title": "wordlab",
            "html_static_path": [str(path) for path in static],
            "html_css_files": ["book.css"],
            "html_context": {"default_mode": "auto", "texts": self.texts},
            "html_copy_source": False,
            "html_theme_options": {
                "use_download_button": False,
                "footer_content_items": [],
                "navbar_persistent": [],
            },
        }
        lines = [f"{key} = {value!r}\n" for key, value in settings.items()]
        (source / "conf.py").write_text("".join(lines), "utf-8")
        sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning"]
        folders = ["--doctree-dir", self.work / "trees", source, self.work / "html"]
        if subprocess.call([*sphinx, *map(str, folders)]):
            sys.exit("The book has the faults above.")

    def _for_reading(self, page: str, stills: Stills) -> Notebook:
        worked = read_notebook(self.worked / f"{page}.ipynb")
        notebook = student_edition(worked, language=self.language)
        notebook["metadata"]["language_info"] = {"name": "python", "pygments_lexer": "python"}
        games = rf'<a href="{_up(page)}play.html">\1</a>'
        for cell, original in zip(notebook["cells"], worked["cells"], strict=True):
            source, metadata = "".join(cell["source"]), cell["metadata"]
            if cell["cell_type"] == "markdown":
                source = re.sub(r"\[([^]]+)\]\((?:\.\./)?play.ipynb\)", games, source)
                cell["source"] = _FOLDED_PICTURE.sub("", source).splitlines(keepends=True)
            elif "nbgrader" not in metadata and "wl.marks(" not in source:
                panels = list(stills.get(cell["id"], []))
                cell["outputs"] = [
                    self._still(output, page, cell["id"], panels) for output in original["outputs"]
                ]
            if metadata.get("jupyter", {}).get("source_hidden"):
                cell["metadata"] = metadata | {"tags": ["hide-input"]}
        links = self._links([_button(self._live(page), self.texts["live"])], page)
        notebook["cells"][0]["source"].insert(1, f"\n{links}\n")
        return notebook

    def _still(
        self, output: dict[str, Any], page: str, cell: str, panels: list[str]
    ) -> dict[str, Any]:
        """A widget's output as a picture of it, with a link to its cell in the lab."""
        if (sentence := sentence_of(output)) is not None:
            shown, label = "", self.texts["live_figure"]
            if png := base64.b64decode("".join(output["data"].get("image/png", ""))):
                address = place("figure.png", png, self.work / "html" / "figures")
                shown = f'<img src="{_up(page)}figures/{address}" alt="">'
        elif is_panel(output):
            shown, sentence, label = panels.pop(0) if panels else "", "", self.texts["live_panel"]
        else:
            return output
        address = escape(f"{self._live(page)}&cell={cell}")
        link = f'<a class="wordlab-live" href="{address}">{escape(label)}</a>'
        caption = f"<figcaption><span>{escape(sentence)}</span> {link}</figcaption>"
        html = f'<figure class="wordlab-still">{shown}{caption}</figure>'
        return {"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}

    def _live(self, page: str) -> str:
        return f"../{_up(page)}lite/lab/index.html?path={self.language}/{page}.ipynb"

    def _links(self, buttons: list[str], page: str) -> str:
        others = [
            f'<a href="../{_up(page)}{code}/{page}.html" lang="{code}">{name}</a>'
            for code, name in self.names.items()
            if code != self.language
        ]
        return f'<p class="wordlab-links">{" ".join(buttons + others)}</p>\n'

    def _front_page(self, pages: list[str]) -> str:
        texts = self.texts
        buttons = [
            _button(self._live(pages[0]), texts["start"]),
            _button("play.html", texts["play"]),
        ]
        projects = [page for page in pages if "/" in page]
        return "\n\n".join(
            [
                f"# {texts['title']}",
                texts["welcome"],
                self._links(buttons, "index"),
                "![](pictures/clues.png)",
                _contents(texts["chapters"], [page for page in pages if page not in projects]),
                _contents(texts["projects"], projects),
                f"{texts['credits']} [{texts['data']}](sources.md)",
            ]
        )


def _up(page: str) -> str:
    """The way from a page to its book's folder."""
    return "../" * page.count("/")


def _button(address: str, label: str) -> str:
    return f'<a class="wordlab-button" href="{address}">{escape(label)}</a>'


def _contents(caption: str, pages: list[str]) -> str:
    return "\n".join(["```{toctree}", f":caption: {caption}", ":maxdepth: 1", *pages, "```"])


def _sources_page() -> str:
    """The data's README. The site has the licences that it links to, but not the docs."""
    text = bundled.locate("data", "README.md").read_text("utf-8")
    text = re.sub(r"\[([^]]+)\]\((licences/[^)]+)\)", r'<a href="../credits/\2">\1</a>', text)
    text = re.sub(r"\[([^]]+)\]\(\.\./[^)]+\)", r"\1", text)
    return f'---\norphan: true\n---\n{text}\n<a href="../credits/LICENSE.txt">MIT licence</a>\n'
