"""The book: each notebook's text, figures and results, with the student edition's code."""

import base64
import re
import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from typing import Any

from wordlab_kit.editions.notebooks import Notebook, notebook_bytes, read_notebook
from wordlab_kit.editions.students import student_edition

from .downloads import npm_package

MATHJAX = "3.2.2"
STATIC = Path(__file__).with_name("static")
_PANEL = re.compile(r"<[^>]*\bwordlab (\w+)[^>]*:[^>]*>$")  # its text, in any language
# Under a panel, a notebook folds away its picture. The book shows the picture in the panel's place.
_FOLDED_PICTURE = re.compile(r"<details>(?:(?!</details>).)*pictures/.*?</details>", re.S)


def build(
    worked: Path,
    language: str,
    names: dict[str, str],
    texts: dict[str, str],
    out: Path,
    work: Path,
    cache: Path,
) -> None:
    """Write the book of the notebooks in `worked`. `names` holds the languages to switch to."""
    pages = [
        path.relative_to(worked).with_suffix("").as_posix()
        for path in sorted(worked.glob("**/*.ipynb"))
    ]
    pages = [page for page in pages if page != "play" and ".ipynb_checkpoints" not in page]
    shutil.copytree(worked / "pictures", work / "pictures")
    (work / "projects").mkdir()
    for page in pages:
        notebook = _for_reading(read_notebook(worked / f"{page}.ipynb"), worked, language)
        up = "../" * (page.count("/") + 1)
        live = _button(f"{up}lite/lab/index.html?path={language}/{page}.ipynb", texts["live"])
        first = notebook["cells"][0]
        first["source"].insert(1, f"\n{_links([live], page, language, names)}\n")
        for cell in notebook["cells"]:  # the games have a page of their own
            cell["source"] = [
                re.sub(r"\[([^]]+)\]\(play.ipynb\)", r'<a href="play.html">\1</a>', line)
                for line in cell["source"]
            ]
        (work / f"{page}.ipynb").write_bytes(notebook_bytes(notebook))
    (work / "index.md").write_text(_front_page(pages, language, names, texts), "utf-8")

    (work / "static").mkdir()
    shutil.copy(STATIC / "book.css", work / "static")
    shutil.copy(npm_package("mathjax", MATHJAX, cache) / "es5" / "tex-svg-full.js", work / "static")
    settings = {
        "project": "wordlab",
        "language": {"pt": "pt_BR"}.get(language, language),
        "extensions": ["myst_nb"],
        "nb_execution_mode": "off",
        "myst_enable_extensions": ["dollarmath"],
        "myst_heading_anchors": 3,
        "mathjax_path": "tex-svg-full.js",
        "html_theme": "sphinx_book_theme",
        "html_title": "wordlab",
        "html_static_path": ["static"],
        "html_css_files": ["book.css"],
        "html_context": {"default_mode": "auto"},
        "html_copy_source": False,
        "html_theme_options": {
            "use_download_button": False,
            "footer_content_items": [],
            "navbar_persistent": [],
        },
    }
    (work / "conf.py").write_text(
        "".join(f"{key} = {value!r}\n" for key, value in settings.items())
    )
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning"]
    if subprocess.call([*sphinx, "--doctree-dir", work / ".trees", work, out]):
        sys.exit("The book has the faults above.")


def _for_reading(worked: Notebook, folder: Path, language: str) -> Notebook:
    notebook, pictures = student_edition(worked, language=language), folder / "pictures"
    notebook["metadata"]["language_info"] = {"name": "python", "pygments_lexer": "python"}
    for cell, original in zip(notebook["cells"], worked["cells"], strict=True):
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            cell["source"] = _FOLDED_PICTURE.sub("", source).splitlines(keepends=True)
        elif "nbgrader" not in cell["metadata"] and "wl.marks(" not in source:
            cell["outputs"] = [_pictured(output, pictures) for output in original["outputs"]]
    return notebook


def _pictured(output: dict[str, Any], pictures: Path) -> dict[str, Any]:
    panel = _PANEL.match("".join(output.get("data", {}).get("text/plain", "")))
    if not panel:
        return output
    picture = base64.b64encode((pictures / f"{panel[1]}.png").read_bytes()).decode()
    return {"output_type": "display_data", "data": {"image/png": picture}, "metadata": {}}


def _button(address: str, label: str) -> str:
    return f'<a class="wordlab-button" href="{address}">{escape(label)}</a>'


def _links(buttons: list[str], page: str, language: str, names: dict[str, str]) -> str:
    up = "../" * (page.count("/") + 1)
    others = [
        f'<a href="{up}{code}/{page}.html" lang="{code}">{name}</a>'
        for code, name in names.items()
        if code != language
    ]
    return f'<p class="wordlab-links">{" ".join(buttons + others)}</p>\n'


def _front_page(
    pages: list[str], language: str, names: dict[str, str], texts: dict[str, str]
) -> str:
    buttons = [
        _button(f"../lite/lab/index.html?path={language}/{pages[0]}.ipynb", texts["start"]),
        _button("play.html", texts["play"]),
    ]
    order = ["ladder", "spelling", "rack", "clues", "pot"]
    projects = sorted(
        (page for page in pages if "/" in page),
        key=lambda page: [*order, Path(page).name].index(Path(page).name),
    )
    parts = {"chapters": [page for page in pages if "/" not in page], "projects": projects}
    return "\n\n".join(
        [
            f"# {texts['title']}",
            texts["welcome"],
            _links(buttons, "index", language, names),
            "![](pictures/clues.png)",
            *(
                "\n".join(
                    ["```{toctree}", f":caption: {texts[part]}", ":maxdepth: 1", *listed, "```"]
                )
                for part, listed in parts.items()
            ),
            f'{texts["credits"]} <a href="../credits/README.txt">{escape(texts["data"])}</a>',
        ]
    )
