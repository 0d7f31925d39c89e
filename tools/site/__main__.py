"""Build the static site."""

import argparse
import shutil
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION
from platformdirs import user_cache_path

from wordlab.i18n import LANGUAGE_NAMES, catalogue
from wordlab_kit.editions import NOTEBOOKS
from wordlab_kit.editions.folders import copy_course
from wordlab_kit.editions.notebooks import notebook_bytes, read_notebook

from ..translations.editions import stored_edition
from . import games, lite, runtime
from .book import Book, Stills, pages_of
from .downloads import npm_package, sha256
from .publishing import publish
from .stills import panel_stills

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    add = parser.add_argument
    add("folder", nargs="?", type=Path, default=ROOT / "site")
    add("--language", action="append", choices=LANGUAGE_NAMES, help="only this; may be repeated")
    add("--draft", action="store_true", help="run no notebook: English results, and no new panels")
    add("--distribution", default=PYODIDE_CDN_URL, metavar="URL", help="a mirror of %(default)s")
    add("--no-fetch", action="store_true", help="leave it to browsers to fetch from there")
    options = parser.parse_args()
    out = options.folder.resolve()
    if out.exists() and any(out.iterdir()) and not (out / "lite" / "course.json").exists():
        sys.exit(f"{out} holds something other than a wordlab site. Name a new folder.")
    cache = user_cache_path("wordlab-site", ensure_exists=True)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        build(options, work / "site", work, cache)
        publish(work / "site", out)  # only now, so that a failure leaves the old site
    print(f"The site is in {out}. To try it: python -m http.server --directory {out}")


def build(options: argparse.Namespace, out: Path, work: Path, cache: Path) -> None:
    names = {code: LANGUAGE_NAMES[code] for code in options.language or LANGUAGE_NAMES}
    texts = {code: _texts(code) for code in names}
    editions = {
        code: _draft_edition(code, work / code) if options.draft else stored_edition(code)
        for code in names
    }
    template = Environment(
        loader=FileSystemLoader(HERE / "templates"), autoescape=True
    ).get_template

    lite.build(editions, template("bar.html").render(texts=texts), out / "lite", work / "lite")
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(HERE / "browser", out / "lite" / "wordlab", ignore=ignored)
    pyodide, folder = npm_package("pyodide", PYODIDE_VERSION, cache), out / "lite/static/pyodide"
    wheels = runtime.build(
        ROOT, pyodide, options.distribution, folder, cache, fetch=not options.no_fetch
    )
    downloads = games.build(wheels, pyodide, out, cache)
    package = sha256(wheels["wordlab"].read_bytes())
    for code, worked in editions.items():
        book = Book(worked, code, names, texts[code], work / f"book-{code}")
        book.build(_stills(worked, package, cache, run=not options.draft), out / code, cache)
        page = template("play.html").render(language=code, texts=texts[code], downloads=downloads)
        (out / code / "play.html").write_text(page, "utf-8")
    (out / "index.html").write_text(template("index.html").render(names=names), "utf-8")
    shutil.copytree(ROOT / "data" / "licences", out / "credits" / "licences")
    shutil.copy(ROOT / "LICENSE", out / "credits" / "LICENSE.txt")
    (out / ".nojekyll").touch()  # or GitHub Pages drops the folders whose names start with _


def _texts(language: str) -> dict[str, str]:
    english = tomllib.loads((HERE / "texts.toml").read_text("utf-8"))
    translate = catalogue(HERE / "locales" / f"{language}.po").gettext
    return {key: translate(text) for key, text in english.items()}


def _draft_edition(language: str, folder: Path) -> Path:
    """The worked edition in `language`, with the English edition's outputs."""
    for name in copy_course(folder, language=language).written:
        notebook = read_notebook(folder / name)
        for cell, english in zip(notebook["cells"], read_notebook(NOTEBOOKS / name)["cells"]):
            if "outputs" in english:
                cell["outputs"] = english["outputs"]
        (folder / name).write_bytes(notebook_bytes(notebook))
    return folder


def _stills(worked: Path, package: str, cache: Path, *, run: bool) -> dict[str, Stills]:
    def of(page: str) -> Stills:
        return panel_stills(read_notebook(worked / f"{page}.ipynb"), package, cache, run=run)

    with ThreadPoolExecutor(cpu_count()) as pool:
        return dict(zip(pages_of(worked), pool.map(of, pages_of(worked))))


if __name__ == "__main__":
    main()
